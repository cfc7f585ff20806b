"""What floats over a sheet: text boxes, charts, pictures and check boxes."""

from lxml import etree

from sverka.documents.charts import add_chart
from sverka.documents.drawings import A, add_drawn_text, picture_key
from sverka.documents.graphics import add_graphic
from sverka.documents.package import R, read_part, whole_number
from sverka.documents.pieces import PassageBuilder
from sverka.documents.symbols import TICKED, UNTICKED
from sverka.documents.tables import add_picture
from sverka.documents.workbook.addresses import address
from sverka.documents.workbook.parts import Book, Sheet
from sverka.records.document import Document, Passage


def add_drawings(document: Document, book: Book, sheet: Sheet) -> None:
    """Add their words as notes, and name what cannot be read."""
    builder, first, tables = PassageBuilder(document), len(document.passages), len(document.tables)
    builder.section = sheet.name
    for part in book.parts(sheet.part, "drawing"):
        for anchor in book.tree(part):
            corner = (anchor.findtext(f".//{{*}}from/{{*}}{name}") for name in ("row", "col"))
            locator = _locator(sheet, *corner)
            # A fallback repeats its shape for older programs. A control's shape repeats its label.
            etree.strip_elements(anchor, "{*}Fallback")
            if anchor.find(".//{*}compatExt") is None:
                add_drawn_text(builder, anchor.iter(f"{A}p"), locator, "note")
            for data in anchor.iter(f"{A}graphicData"):
                link = data.find("{*}chart")
                if link is not None and (chart := book.target(part, link.get(f"{R}id"))):
                    add_chart(builder, book, chart, locator, _is_own_cells)
                elif data.find("{*}relIds") is not None:
                    add_graphic(builder, book, part, data, locator)
            for picture in anchor.iter("{*}pic"):
                add_picture(document, locator, picture_key(book, part, picture))
    _add_check_boxes(document, book, sheet)
    if any(
        link.kind in ("control", "oleObject", "package") for link in book.links(sheet.part).values()
    ):
        reason = "An ActiveX control or embedded object was not read. Put what it shows in cells."
        builder.add_gap(sheet.name, reason)
    # A workbook's tables are its sheets.
    del document.tables[tables:]
    for passage in document.passages[first:]:
        passage.kind, passage.hidden = "note", sheet.hidden


def _is_own_cells(formula: str) -> bool:
    return "!" in formula and not formula.lstrip("('").startswith("[")


def _locator(sheet: Sheet, row: str | None, column: str | None) -> str:
    """From a row and a column that count from 0."""
    place = (max(whole_number((number or "").strip()), 0) + 1 for number in (row, column))
    return f"{sheet.name}!{address(*place)}"


def _add_check_boxes(document: Document, book: Book, sheet: Sheet) -> None:
    for part in book.parts(sheet.part, "vmlDrawing"):
        # Excel's VML is not always well-formed.
        parser = etree.XMLParser(recover=True, resolve_entities=False)
        root = etree.fromstring(read_part(book.archive, part) or b"<xml/>", parser)
        for data in () if root is None else root.iter("{*}ClientData"):
            if data.get("ObjectType") in ("Checkbox", "Radio"):
                column, _, row, *_ = (data.findtext("{*}Anchor") or "").split(",") + [""] * 3
                boxes = data.itersiblings("{*}textbox", preceding=True)
                label = "".join(str(text) for box in boxes for text in box.itertext())
                mark = TICKED if (data.findtext("{*}Checked") or "").strip() == "1" else UNTICKED
                text = " ".join([mark, *label.split()])
                document.passages.append(
                    Passage(_locator(sheet, row, column), text, "note", sheet.name)
                )
