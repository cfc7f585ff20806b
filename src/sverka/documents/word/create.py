"""A new Word file from Markdown, in our own style or in that of a template."""

import io
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu, Pt, RGBColor

from sverka.documents.composition import MARKER, Block, Chart, Span, blocks_of, clear_properties
from sverka.documents.word.new_chart import COLOURS, add_chart
from sverka.records.errors import UsageError

W = nsdecls("w")
GREY = "6B7280"
LINE_CHARACTERS = 80
"""About so many characters of a table fit across a page."""
TABLE = "Report Table"
# Size, bold, colour, and the space before and after, in points.
STYLES = {
    "Normal": (10, False, "1F2937", 0, 7),
    "Title": (19, True, COLOURS[0], 0, 12),
    "Heading 1": (13, True, COLOURS[0], 14, 5),
    "Heading 2": (11, True, COLOURS[0], 10, 3),
    "Heading 3": (10, True, COLOURS[0], 8, 3),
    "List Bullet": (0, False, "", 0, 4),
    "List Number": (0, False, "", 0, 4),
    "Table Text": (9, False, "", 2, 2),
    "Source Note": (8.5, False, GREY, 3, 8),
    "Bibliography": (8.5, False, GREY, 0, 1),
}
_TABLE_STYLE = f"""<w:style {W} w:type="table" w:customStyle="1" w:styleId="ReportTable">
<w:name w:val="{TABLE}"/><w:tblPr><w:tblBorders>
<w:bottom w:val="single" w:sz="8" w:color="{COLOURS[0]}"/>
<w:insideH w:val="single" w:sz="4" w:color="D9DEE5"/></w:tblBorders><w:tblCellMar>
<w:left w:w="90" w:type="dxa"/><w:right w:w="90" w:type="dxa"/></w:tblCellMar></w:tblPr>
<w:tblStylePr w:type="firstRow"><w:rPr><w:b/></w:rPr><w:tcPr><w:tcBorders>
<w:bottom w:val="single" w:sz="8" w:color="{COLOURS[0]}"/></w:tcBorders>
<w:shd w:val="clear" w:color="auto" w:fill="E8EEF5"/></w:tcPr></w:tblStylePr></w:style>"""


def open_template(template: Path) -> Any:
    """A .docx or .dotx with its styles, page, header and footer, and none of its text."""
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(template) as old, zipfile.ZipFile(copy, "w") as new:
            for name in old.namelist():
                data = old.read(name)
                if name == "[Content_Types].xml":
                    data = data.replace(b".template.main+xml", b".document.main+xml")
                new.writestr(name, data)
        document = docx.Document(copy)
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        cause = "is no Word file" if template.is_file() else "does not exist"
        raise UsageError(f"{template} {cause}. Give --template a .docx or .dotx.") from error
    body = document.element.body
    for element in [child for child in body if child.tag != qn("w:sectPr")]:
        body.remove(element)
    # What only the removed text used must not travel on to a client.
    for id, link in list(document.part.rels.items()):
        if link.reltype.rpartition("/")[2] in ("image", "chart", "comments", "hyperlink"):
            del document.part.rels[id]
    return document


def create_word(
    markdown: str, charts: Mapping[int, Chart], language: str, template: Path | None
) -> bytes:
    """`charts` follow the tables of these numbers, which count from 0."""
    document = open_template(template) if template else _blank(language)
    _add_styles(document, restyle=template is None)
    clear_properties(document.core_properties)
    section = document.sections[-1]
    width = (
        (section.page_width or Cm(21)) - (section.left_margin or 0) - (section.right_margin or 0)
    )
    blocks, tables, numbering = blocks_of(markdown), 0, 0
    for before, block in zip([Block("text"), *blocks], blocks, strict=False):
        if block.kind == "table":
            if before.kind == "text" and document.paragraphs:
                document.paragraphs[-1].paragraph_format.keep_with_next = True
            _table(document, block, width)
            tables += 1
            continue
        paragraph = document.add_paragraph(style=_style_of(block, before))
        _write(paragraph, block.spans)
        if block.kind == "item":
            if before.kind != "item" or bool(before.number) != bool(block.number):
                numbering = _new_list(document, is_numbered=bool(block.number))
            paragraph._p.get_or_add_pPr().get_or_add_numPr().get_or_add_numId().val = numbering
        elif block.kind == "heading" and block.level == 1:
            document.core_properties.title = block.text[:255]
        if before.kind == "table" and tables - 1 in charts:
            add_chart(document, charts[tables - 1], width, language)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _blank(language: str) -> Any:
    document: Any = docx.Document()
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = section.top_margin = Cm(2.2)
    section.bottom_margin = Cm(2.2)
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    look = f'<w:rPr><w:color w:val="{GREY}"/><w:sz w:val="17"/></w:rPr>'
    page = f'<w:fldSimple {W} w:instr="PAGE"><w:r>{look}<w:t>1</w:t></w:r></w:fldSimple>'
    footer._p.append(parse_xml(page))
    for spoken in document.styles.element.iter(qn("w:lang")):
        spoken.set(qn("w:val"), language)
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
    return document


def _add_styles(document: Any, *, restyle: bool) -> None:
    """A template's own styles stay as they are, and only those that it lacks are added."""
    styles = document.styles
    for name, (size, bold, colour, before, after) in STYLES.items():
        if name not in styles:
            style = styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=True)
            style.base_style = styles["Normal"] if name != "Normal" else None
        elif restyle:
            style = styles[name]
            for old in style.element.xpath(
                ".//w:rFonts | .//w:contextualSpacing | w:rPr/w:spacing"
            ):
                old.getparent().remove(old)
        else:
            continue
        style.font.size, style.font.bold = Pt(size) if size else None, bold or None
        if colour:
            style.font.color.rgb = RGBColor.from_string(colour)
        shape = style.paragraph_format
        shape.space_before, shape.space_after = Pt(before), Pt(after)
        shape.keep_with_next = bold or None
        if restyle:
            style.font.name, shape.line_spacing = "Arial", 1.0 if 0 < size < 10 else 1.1
    if TABLE not in styles:
        styles.element.append(parse_xml(_TABLE_STYLE))


def _style_of(block: Block, before: Block) -> str:
    if block.kind == "heading":
        return "Title" if block.level == 1 else f"Heading {min(block.level - 1, 3)}"
    if block.kind == "item":
        return "List Number" if block.number else "List Bullet"
    if MARKER.match(block.text):
        return "Bibliography"
    return "Source Note" if before.kind == "table" else "Normal"


def _write(paragraph: Any, spans: list[Span]) -> None:
    for span in spans:
        for odd, text in enumerate(re.split(f"( ?(?:{MARKER.pattern})+)", span.text)):
            if not text:
                continue
            is_marker = odd % 2 and bool(paragraph.runs)
            run = paragraph.add_run(text.replace(" ", "\u00a0") if is_marker else text)
            run.bold, run.italic = span.bold or None, span.italic or None
            if is_marker:
                run.font.size, run.font.color.rgb = Pt(8), RGBColor.from_string(GREY)


def _new_list(document: Any, *, is_numbered: bool) -> int:
    """A numbering of its own, so that each list starts at 1."""
    from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
    from docx.opc.packuri import PackURI
    from docx.parts.numbering import NumberingPart

    if all(link.reltype != RELATIONSHIP_TYPE.NUMBERING for link in document.part.rels.values()):
        name, empty = PackURI("/word/numbering.xml"), parse_xml(f"<w:numbering {W}/>")
        part = NumberingPart(name, CONTENT_TYPE.WML_NUMBERING, empty, document.part.package)
        document.part.relate_to(part, RELATIONSHIP_TYPE.NUMBERING)
    lists = document.part.numbering_part.element
    id = 1 + max(map(int, lists.xpath("w:abstractNum/@w:abstractNumId")), default=0)
    kind, mark = ("decimal", "%1.") if is_numbered else ("bullet", "•")
    level = (
        f'<w:abstractNum {W} w:abstractNumId="{id}"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
        f'<w:numFmt w:val="{kind}"/><w:lvlText w:val="{mark}"/>'
        '<w:pPr><w:ind w:left="360" w:hanging="360"/></w:pPr></w:lvl></w:abstractNum>'
    )
    lists.insert(len(lists.xpath("w:numPicBullet | w:abstractNum")), parse_xml(level))
    return int(lists.add_num(id).numId)


def _table(document: Any, block: Block, width: int) -> None:
    rows = block.rows
    table = document.add_table(len(rows), len(rows[0]), TABLE)
    table.autofit = False
    widths = [Emu(int(width * share)) for share in _shares(rows)]
    for column, own in zip(table.columns, widths, strict=True):
        column.width = own
    for number, (row, texts) in enumerate(zip(table.rows, rows, strict=True)):
        marks = row._tr.get_or_add_trPr()
        marks.extend(
            parse_xml(f"<w:{m} {W}/>") for m in ["cantSplit", "tblHeader"][: 2 - bool(number)]
        )
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.width, paragraph = widths[column], cell.paragraphs[0]
            paragraph.style = "Table Text"
            paragraph.paragraph_format.keep_with_next = len(rows) <= 16 or not number
            if column in block.right:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            _write(paragraph, [Span(text, bold=not number or (number, column) in block.bold)])


def _shares(rows: list[list[str]]) -> list[float]:
    """Each column's part of the width. Headers and long texts wrap, and figures do not."""
    columns = list(zip(*rows, strict=True))
    least = [
        3 + max(len(word) for cell in own for word in f"{cell} x".split(" ")) for own in columns
    ]
    wished = [
        max(floor, 3 + len(header) / 2, *(3 + min(len(cell), 36) for cell in body))
        for floor, (header, *body) in zip(least, columns, strict=True)
    ]
    # In a crowded table, only the room beyond each column's longest word is rationed.
    spare, more = max(LINE_CHARACTERS - sum(least), 0), sum(wished) - sum(least)
    ration = min(1, spare / more) if more else 0
    needs = [floor + (wish - floor) * ration for floor, wish in zip(least, wished, strict=True)]
    return [need / sum(needs) for need in needs]
