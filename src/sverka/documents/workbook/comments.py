"""Add notes to cells. Excel shows one only if the sheet also has a shape for it, drawn in VML."""

import re

from lxml import etree

from sverka.documents.package import Element, R, read_part
from sverka.documents.workbook.addresses import Spot, address
from sverka.documents.workbook.parts import Book, Sheet
from sverka.documents.workbook.patch import xml_text
from sverka.records.errors import EditError

AUTHOR = "sverka"

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_TYPES = "application/vnd.openxmlformats-officedocument"
_NAMESPACES = (
    'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" '
    'xmlns:x="urn:schemas-microsoft-com:office:excel"'
)
_DRAWING = f"""<xml {_NAMESPACES}>
<o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{{block}}"/></o:shapelayout>
<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe">
<v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>
</xml>"""
_SHAPE = f"""<v:shape {_NAMESPACES} id="_x0000_s{{id}}" type="#_x0000_t202" fillcolor="#ffffe1"
 style="position:absolute;width:300pt;height:120pt;visibility:hidden" o:insetmode="auto">
<v:textbox/><x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/>
<x:AutoFill>False</x:AutoFill><x:Row>{{row}}</x:Row><x:Column>{{column}}</x:Column></x:ClientData>
</v:shape>"""
# What must follow `legacyDrawing` in a sheet. Excel refuses any other order.
_LATER = re.compile(
    r"<(?:legacyDrawingHF|drawingHF|picture|oleObjects|controls|webPublishItems|tableParts|extLst"
    r"|mc:AlternateContent)\b|</worksheet>"
)


def add_notes(book: Book, sheet: Sheet, xml: str, notes: dict[Spot, list[str]]) -> str:
    """Add the notes, after any that the cells have. Returns the sheet's XML, linked to them."""
    if not book.linked(sheet.part, "comments"):
        empty = etree.fromstring(f'<comments xmlns="{_MAIN}"><authors/><commentList/></comments>')
        content_type = f"{_TYPES}.spreadsheetml.comments+xml"
        book.add(sheet.part, "comments", "xl/comments{}.xml", content_type, empty)
    root = book.tree(book.linked(sheet.part, "comments"))
    book.touch(root)
    new = [spot for spot, texts in notes.items() if _write(root, spot, "\n".join(texts))]
    return _draw(book, sheet, xml, new) if new else xml


def _write(root: Element, spot: Spot, text: str) -> bool:
    """True if the cell had no note before."""
    authors, listing = root.find("{*}authors"), root.find("{*}commentList")
    if authors is None or listing is None:
        raise EditError("The sheet's comments are damaged. Open it in Excel and save it again.")
    body = listing.find(f"{{*}}comment[@ref='{address(*spot)}']/{{*}}text")
    is_new = body is None
    if body is None:
        if AUTHOR not in (author.text for author in authors):
            etree.SubElement(authors, f"{{{_MAIN}}}author").text = AUTHOR
        number = str([author.text for author in authors].index(AUTHOR))
        note = etree.SubElement(listing, f"{{{_MAIN}}}comment", ref=address(*spot), authorId=number)
        body = etree.SubElement(note, f"{{{_MAIN}}}text")
    words = xml_text(f"{AUTHOR}: {text}" if is_new else f"\n\n{AUTHOR}: {text}")
    run = etree.fromstring(f'<r xmlns="{_MAIN}"><t xml:space="preserve">{words}</t></r>')
    # The schema puts all runs before the phonetic guides.
    body.insert(len(body.findall("{*}t") + body.findall("{*}r")), run)
    return is_new


def _draw(book: Book, sheet: Sheet, xml: str, spots: list[Spot]) -> str:
    link = re.search(r'<legacyDrawing\b[^<>]*?:id="([^"]*)"', xml)
    part = book.target(sheet.part, link[1]) if link else ""
    # Shapes are numbered in blocks of 1,024, a block to a sheet.
    block = book.sheets.index(sheet) + 1
    # Excel's VML is not always well-formed, so it is extended as text.
    drawing = read_part(book.archive, part) if part else _DRAWING.format(block=block).encode()
    last = max(map(int, re.findall(rb"_x0000_s(\d{1,9})", drawing)), default=block * 1024)
    shapes = "".join(
        _SHAPE.format(id=number, row=row - 1, column=column - 1)
        for number, (row, column) in enumerate(spots, last + 1)
    )
    head, end, tail = drawing.rpartition(b"</")
    drawing = head + shapes.encode() + end + tail
    if part:
        book.put(part, drawing)
        return xml
    known, name = set(book.links(sheet.part)), "xl/drawings/vmlDrawing{}.vml"
    book.add(sheet.part, "vmlDrawing", name, f"{_TYPES}.vmlDrawing", etree.fromstring(drawing))
    (link_id,) = set(book.links(sheet.part)) - known
    return _with_link(xml, f'<legacyDrawing xmlns:r="{R[1:-1]}" r:id="{link_id}"/>')


def _with_link(xml: str, link: str) -> str:
    """Put the link before the first later element that is a child of the sheet itself."""
    position, depth = xml.rindex("</sheetData>") + len("</sheetData>"), 0
    for tag in re.compile(r"<(/?)[^<>]*?(/?)>").finditer(xml, position):
        if depth == 0 and _LATER.match(tag[0]):
            return xml[: tag.start()] + link + xml[tag.start() :]
        depth += -1 if tag[1] else 0 if tag[2] else 1
    raise EditError("The sheet is damaged. Open it in Excel and save it again.")
