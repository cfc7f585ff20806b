"""What a person would see decides, in every format that can have the trait."""

import io
import shutil
from email.message import EmailMessage
from pathlib import Path

import docx
import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font
from pptx import Presentation
from support.charts import FRAME
from support.office import convert, paragraph, run, write_word
from support.reading import edited, grid, read, texts, written
from support.workbooks import book, cells_of

from sverka.documents.package import rewrite_package
from sverka.documents.reader import read_document
from sverka.records.edit import Remark, Replace
from sverka.records.errors import EditError

FEE = "The fee is ", "$8,450", " $7,180 a year."
UNITS = [
    ["Region", "Product", "Units"],
    ["North", "Kettles", "4812"],
    ["North", "Toasters", "3571"],
]
HTML_UNITS = (
    "<table>\n<tr><th>Region</th><th>Product</th><th>Units</th></tr>\n"
    '<tr><td rowspan="2">North</td><td>Kettles</td><td>4812</td></tr>\n'
    "<tr><td>Toasters</td>\n<td>3571</td></tr>\n</table>\n"
)
needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")


def saved(file):
    output = io.BytesIO()
    file.save(output)
    return output.getvalue()


def word(*body, **parts):
    return write_word(Path("built.docx"), *body, **parts).read_bytes()


def marked(before, after):
    return f"{FEE[0]}{before}{FEE[1]}{after}{FEE[2]}"


def fee_in_word(look):
    styles = '<w:style w:styleId="Old"><w:rPr><w:strike/></w:rPr></w:style>'
    return word(paragraph(FEE[0], run(FEE[1], look), FEE[2]), styles=styles)


def slide_with(*runs):
    """Each run is its text, and a function that styles it."""
    deck = Presentation()
    shape = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(*FRAME)
    for text, style in runs:
        added = shape.text_frame.paragraphs[0].add_run()
        added.text = text
        if style:
            style(added.font)
    return saved(deck)


def fee_on_slide():
    struck = FEE[1], lambda font: font._element.set("strike", "sngStrike")
    return slide_with((FEE[0], None), struck, (FEE[2], None))


def fee_in_cell():
    return book(A1=CellRichText(FEE[0], TextBlock(InlineFont(strike=True), FEE[1]), FEE[2]))


def mail(html):
    message = EmailMessage()
    message["Subject"] = "Fee"
    message.set_content(html, subtype="html")
    return message.as_bytes()


STRUCK = {
    "strike.docx": lambda: fee_in_word("<w:strike/>"),
    "double.docx": lambda: fee_in_word("<w:dstrike/>"),
    "style.docx": lambda: fee_in_word('<w:rStyle w:val="Old"/>'),
    "run.pptx": fee_on_slide,
    "run.xlsx": fee_in_cell,
    "tag.html": lambda: marked("<s><b>", "</b></s>"),
    "inline.html": lambda: marked('<span style="TEXT-DECORATION: red line-through">', "</span>"),
    "class.html": lambda: (
        "<style>@media screen {p > .was {text-decoration-line: line-through}}"
        "@media print {p {display: none}}</style><p><span></span>"
        + marked('<span class="was">', "</span>")
    ),
    "two.md": lambda: marked("~~", "~~"),
    "one.md": lambda: marked("~", "~"),
    "tag.md": lambda: marked("<del>", "</del>"),
    "class.eml": lambda: mail(
        "<style>i {text-decoration: line-through}</style>" + marked("<i>", "</i>")
    ),
}


def fee_of(document):
    passage = next(p for p in document.passages if "fee" in p.text)
    return " ".join(passage.text.split()), passage.deleted


@pytest.mark.parametrize("name", STRUCK)
def test_struck_text_is_deleted_text(name):
    assert fee_of(read(name, STRUCK[name]())) == ("The fee is $7,180 a year.", "$8,450")


@pytest.mark.parametrize("name", [name for name in STRUCK if not name.endswith(".eml")])
def test_an_edit_beside_struck_text_leaves_it_struck(name):
    place = "Main!A1" if name.endswith(".xlsx") else ""
    edited(name, STRUCK[name](), Replace(file=name, locator=place, old="7,180", new="7,200"))
    text, deleted = fee_of(read_document(name))
    assert text == "The fee is $7,200 a year."
    assert deleted.startswith("$8,450")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "It takes ~5 to ~7 days, or ~5-~7, in `~~code~~` with H~2~O."),
        ("a.html", '<s style="text-decoration: none">It takes 5 days.</s>'),
        ("a.html", "<style>a:hover {text-decoration: line-through}</style><a>It takes 5 days.</a>"),
    ],
)
def test_what_only_looks_like_a_stroke_is_live(name, content):
    assert [passage.deleted for passage in read(name, content).passages] == [""]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "| Item | Fee |\n|-|-|\n| ~~Old~~ | ~~84~~ |\n| New | 71 |\n"),
        (
            "a.html",
            '<table><tr><td>Item<td>Fee<tr style="text-decoration:line-through"><td>Old<td>84'
            "<tr><td>New<td>71</table>",
        ),
        ("a.xlsx", None),
    ],
)
def test_a_struck_row_is_not_among_the_rows(name, content):
    def strike(sheet):
        sheet["A2"].font = sheet["B2"].font = Font(strike=True)

    rows = [["Item", "Fee"], ["Old", 84], ["New", 71]]
    document = read(name, content or book(rows, then=strike))
    assert grid(document.tables[0]) == [["Item", "Fee"], ["New", "71"]]
    assert [p.deleted.replace(" |", "") for p in document.passages if p.deleted] == ["Old 84"]


def test_a_stroke_that_depends_on_a_condition_is_a_gap():
    rule = FormulaRule(formula=["$B1>5"], font=Font(strike=True))
    data = book([["Old", 84]], then=lambda sheet: sheet.conditional_formatting.add("A1:B9", rule))
    assert [(gap.locator, gap.minor) for gap in read("a.xlsx", data).gaps] == [
        ("Main!A1:B9", False)
    ]


def units_in_word():
    file = docx.Document()
    fill(file.add_table(3, 3, style="Table Grid"))
    return saved(file)


def units_on_slide():
    deck = Presentation()
    fill(deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_table(3, 3, *FRAME).table)
    return saved(deck)


def fill(table):
    table.cell(1, 0).merge(table.cell(2, 0))
    for row, column in ((r, c) for r in range(3) for c in range(3) if (r, c) != (2, 0)):
        table.cell(row, column).text = UNITS[row][column]


MERGED = {
    "units.docx": units_in_word,
    "units.pptx": units_on_slide,
    "units.html": lambda: HTML_UNITS,
    "units.md": lambda: f"# Units\n\n{HTML_UNITS}",
    "units.xlsx": lambda: book(UNITS, then=lambda sheet: sheet.merge_cells("A2:A3")),
    "units.eml": lambda: mail(HTML_UNITS),
}


@pytest.mark.parametrize("name", MERGED)
def test_a_merged_label_covers_its_rows(name):
    document = read(name, MERGED[name]())
    assert grid(document.tables[0]) == UNITS
    assert texts(document, "row")[2] == "North | Toasters | 3571"


@pytest.mark.parametrize("name", list(MERGED)[:4])
def test_a_row_under_a_merged_label_can_be_edited_but_not_its_copy_of_the_label(name):
    edited(name, MERGED[name](), ("3571", "3600"))
    assert texts(read_document(name), "row")[2] == "North | Toasters | 3600"
    with pytest.raises(EditError, match="merged"):
        edited(name, MERGED[name](), ("North | Toasters", "East | Toasters"))


def test_a_merged_amount_is_not_counted_twice():
    rows = [["Kettles", 500], ["Toasters"]]
    sheet = read("a.xlsx", book(rows, then=lambda sheet: sheet.merge_cells("B1:B2")))
    page = read("a.html", "<table><tr><td>Kettles<td rowspan=2>$500<tr><td>Toasters</table>")
    assert texts(sheet, "row")[1] == texts(page, "row")[1] == "Toasters"


def signs_in_word():
    minus = '<w:r><w:sym w:font="Symbol" w:char="F02D"/></w:r>'
    micro = run("m", '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>')
    box = '<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>'
    return word(paragraph("At ", minus, "4.7% take 250 ", micro, "g ", box))


def signs_on_slide():
    def font(name):
        return lambda font: setattr(font, "name", name)

    runs = "At ", "\uf02d", "4.7% take 250 ", "m", "g ", "þ"
    return slide_with(
        *zip(runs, [None, font("Symbol")] * 2 + [None, font("Wingdings")], strict=True)
    )


def signs_in_cell():
    def font(name, text):
        return TextBlock(InlineFont(rFont=name), text)

    parts = "At ", font("Symbol", "-"), "4.7% take 250 ", font("Symbol", "m"), "g "
    return book(A1=CellRichText(*parts, font("Wingdings", "þ")))


SIGNS = {
    "signs.docx": signs_in_word,
    "signs.pptx": signs_on_slide,
    "signs.xlsx": signs_in_cell,
    "signs.html": lambda: (
        'At <font face="Symbol">-</font>4.7% take 250 <span style="font-family:Symbol">m</span>g '
        "<span style=\"font-family:'Wingdings', serif\">þ</span>"
    ),
}


@pytest.mark.parametrize("name", SIGNS)
def test_symbol_fonts_are_read_as_they_show(name):
    document = read(name, SIGNS[name]())
    assert (document.passages[0].text, document.gaps) == ("At −4.7% take 250 µg ☑", [])


@pytest.mark.parametrize("name", ["a.docx", "a.pptx", "a.xlsx", "a.html", "a.md", "a.eml"])
def test_an_unknown_glyph_beside_a_figure_is_a_gap(name):
    text = "The margin was \ue0014.7%."
    content = {
        "a.docx": lambda: word(paragraph(text)),
        "a.pptx": lambda: slide_with((text, None)),
        "a.xlsx": lambda: book(A1=text),
        "a.eml": lambda: mail(text),
    }.get(name, lambda: text)()
    (gap,) = read(name, content).gaps
    assert "was \ufffd4.7%" in gap.reason
    assert not gap.minor


def timesheet():
    def elapsed(sheet):
        sheet["B1"].number_format, sheet["B2"].number_format = "[h]:mm", "[mm]:ss"

    return book([["Packing", 137.5 / 24], ["Call", 90.5 / 1440]], then=elapsed)


def test_a_duration_is_one_quantity():
    document = read("a.xlsx", timesheet())
    assert texts(document, "row") == ["Packing | 137.5 hours", "Call | 90.5 minutes"]
    assert cells_of(document)["B1"].value == 137.5


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "- [x] Signed\n- [ ] Paid\n"),
        ("a.html", "<p><input type=checkbox checked>Signed<p><input type=radio> Paid"),
    ],
)
def test_check_boxes_are_read_and_stay_through_an_edit(name, content):
    assert texts(read(name, content)) == ["☒ Signed", "☐ Paid"]
    assert edited(name, content, ("Paid", "Due")) == content.replace("Paid", "Due").encode()


def test_a_check_box_over_a_sheet_is_read():
    noted = edited("a.xlsx", book(A1="Form"), Remark(file="a.xlsx", locator="Main!A1", text="?"))
    drawing = (
        '<xml xmlns:v="v" xmlns:x="x"><v:shape><v:textbox><div>Signed<br/></div></v:textbox>'
        '<x:ClientData ObjectType="Checkbox"><x:Anchor>1, 0, 4, 0, 2, 0, 5, 0</x:Anchor>'
        "<x:Checked>1</x:Checked></x:ClientData></v:shape></xml>"
    )
    document = read(
        "b.xlsx", rewrite_package(noted, {"xl/drawings/vmlDrawing.vml": drawing.encode()})
    )
    assert [(p.locator, p.text) for p in document.passages if p.kind == "note"] == [
        ("Main!B5", "☒ Signed")
    ]


@needs_libreoffice
def test_the_same_is_seen_in_a_pdf_printed_from_word(tmp_path):
    files = [
        written(n, make()) for n, make in {**STRUCK, **MERGED, **SIGNS}.items() if ".docx" in n
    ]
    read_as = {path.stem: read_document(path) for path in convert(files, "pdf", tmp_path / "out")}
    for name in ("strike", "double"):
        assert fee_of(read_as[name]) == ("The fee is $7,180 a year.", "$8,450")
    assert grid(read_as["units"].tables[0]) == UNITS
    assert read_as["signs"].passages[0].text == "At −4.7% take 250 µg ☑"


@needs_libreoffice
@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_the_same_is_seen_in_older_and_open_workbooks(tmp_path, suffix):
    file = openpyxl.load_workbook(io.BytesIO(MERGED["units.xlsx"]()))
    sheet = file.active
    sheet["A4"] = CellRichText(FEE[0], TextBlock(InlineFont(strike=True), FEE[1]), FEE[2])
    sheet["A5"], sheet["A5"].number_format = 137.5 / 24, "[h]:mm"
    document = read_document(*convert([written("a.xlsx", saved(file))], suffix, tmp_path / "out"))
    assert fee_of(document) == ("The fee is $7,180 a year.", "$8,450")
    assert texts(document, "row")[2::2] == ["North | Toasters | 3571", "137.5 hours"]


@needs_libreoffice
def test_without_libreoffice_an_older_workbook_says_what_was_not_read(tmp_path, monkeypatch):
    (path,) = convert([written("a.xlsx", MERGED["units.xlsx"]())], "xls", tmp_path / "out")
    monkeypatch.setattr("sverka.documents.converted.libreoffice", lambda: None)
    document = read_document(path)
    assert grid(document.tables[0]) == UNITS
    assert "struck-out text" in document.gaps[0].reason
