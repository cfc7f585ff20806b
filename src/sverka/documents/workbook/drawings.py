"""What floats over a sheet: text boxes, charts and pictures."""

from sverka.documents.drawings import picture_key
from sverka.documents.package import Element, R, whole_number
from sverka.documents.tables import add_picture
from sverka.documents.workbook.addresses import address
from sverka.documents.workbook.parts import Book, Sheet
from sverka.records.document import Document, Passage


def add_drawings(document: Document, book: Book, sheet: Sheet) -> None:
    """Add the text of boxes and of charts' titles, and list the pictures as unread."""
    for part in book.parts(sheet.part, "drawing"):
        for anchor in book.tree(part):
            row = whole_number(anchor.findtext(".//{*}from/{*}row")) + 1
            column = whole_number(anchor.findtext(".//{*}from/{*}col")) + 1
            locator = f"{sheet.name}!{address(max(row, 1), max(column, 1))}"
            texts = _paragraphs(anchor)
            for chart in anchor.iter("{*}chart"):
                if target := book.target(part, chart.get(f"{R}id")):
                    texts += _paragraphs(book.tree(target))
            document.passages += [
                Passage(locator, text, "note", sheet.name, hidden=sheet.hidden) for text in texts
            ]
            for picture in anchor.iter("{*}pic"):
                add_picture(document, locator, picture_key(book, part, picture))


def _paragraphs(element: Element) -> list[str]:
    # A fallback repeats its shape for older programs, or asks for a newer one.
    shown = (p for p in element.iter("{*}p") if next(p.iterancestors("{*}Fallback"), None) is None)
    texts = ("".join(run.text or "" for run in paragraph.iter("{*}t")) for paragraph in shown)
    return [text.strip() for text in texts if text.strip()]
