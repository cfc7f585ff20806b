"""What a PDF draws through, beside and around its words."""

import shutil

import pytest
from support.pdfs import HEIGHT, figure, pdf, put, statement
from support.reading import grid, read, texts

from sverka.documents.pdf.glyphs import spellings

FEE = [put(72, 100, "The fee is"), put(119, 100, "$8,450"), put(152.5, 100, "$7,180 a year.")]


def line(left, right, y, to_y=None):
    return f"0.5 w {left} {HEIGHT - y} m {right} {HEIGHT - (to_y or y)} l S"


def annotation(kind, more=""):
    return f"/Annots [<< /Subtype /{kind} /Rect [118 689 150 701] {more} >>]"


@pytest.mark.parametrize(
    ("drawn", "page"),
    [
        (line(119, 150, 97), ""),
        (line(118, 151, 99, 94), ""),
        ("119 694.6 31 0.6 re f", ""),
        ("", annotation("StrikeOut", "/QuadPoints [118 701 150 701 118 689 150 689]")),
        ("", annotation("Line")),
    ],
)
@pytest.mark.parametrize("turn", [0, 90])
def test_a_line_through_words_deletes_them(drawn, page, turn):
    data = pdf([*FEE, drawn], page=page, turn=0 if page else turn)
    (passage,) = read("a.pdf", data).passages
    assert (passage.text, passage.deleted) == ("The fee is $7,180 a year.", "$8,450")


@pytest.mark.parametrize("drawn", [line(119, 150, 101.5), line(119, 150, 91), line(20, 590, 97)])
def test_an_underline_or_a_grid_deletes_nothing(drawn):
    assert texts(read("a.pdf", pdf([*FEE, drawn]))) == ["The fee is $8,450 $7,180 a year."]


def test_a_struck_figure_leaves_its_row():
    rows = statement([["", "2025", "2024"], ["Fees", "8,450", "7,180"], ["Rent", "300", "200"]])
    document = read("a.pdf", pdf([*(cell for row in rows for cell in row), line(374, 400, 151)]))
    assert [(p.text, p.deleted) for p in document.passages][1] == ("Fees |  | 7,180", "8,450")


def test_drawn_check_boxes_are_read_and_a_legend_is_not():
    boxes = [f"0.7 w 72 {y} 9 9 re S" for y in (691, 671)]
    cross = "73 692 m 80 699 l S 73 699 m 80 692 l S"
    words = [put(86, y, word) for y, word in ((100, "Signed"), (120, "Paid"), (140, "North"))]
    document = read("a.pdf", pdf([*boxes, cross, "72 651 9 9 re f", *words]))
    assert texts(document) == ["☒ Signed", "☐ Paid", "North"]


def test_a_pale_square_is_a_check_box_only_in_a_frame():
    tints = [f"q 0.95 g 72 {y} 9 9 re f Q" for y in (691, 671)]
    sides = ("72 691 9 0.7", "72 699.3 9 0.7", "72 691 0.7 9", "80.3 691 0.7 9")
    words = [put(86, 100, "Signed"), put(86, 120, "Shaded")]
    document = read("a.pdf", pdf([*tints, *(f"{side} re f" for side in sides), *words]))
    assert texts(document) == ["☐ Signed", "Shaded"]


def test_a_check_box_of_a_form_is_read_when_empty_too():
    field = "/Annots [<< /Subtype /Widget /FT /Btn /T (paid) /AS /Off /Rect [72 691 81 700] >>]"
    assert texts(read("a.pdf", pdf([put(86, 100, "Paid")], page=field))) == ["☐ Paid", "paid: ☐"]


def test_a_glyph_with_no_character_is_a_gap():
    data = pdf([put(72, 100, "The margin of the year was ~4.7%.")])
    custom = b"<< /Differences [126 /g7] >>"
    (gap,) = read("a.pdf", data.replace(b"/WinAnsiEncoding", custom, 1)).gaps
    assert ("was \ufffd4.7%" in gap.reason, gap.minor) == (True, False)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_ligature_with_no_character_is_read_from_its_look():
    data, place = pdf([put(72, 100, "flow", size=12)]), (0, (72, 689, 95, 703))
    assert spellings(data, {"\ufffdow": place, "\ufffdle": place}) == {"\ufffdow": "flow"}


def test_a_header_covers_the_columns_that_its_line_spans_and_a_unit_covers_all():
    rights = (380, 440, 500, 560)
    rows = statement(
        [["Sales", "1,100", "900", "800", "22%"], ["Rent", "30", "20", "10", "50%"]], rights=rights
    )
    years = [
        figure(x, 112, year) for x, year in zip(rights, ("2025", "2024", "2023"), strict=False)
    ]
    head = [put(392, 98, "Year ended"), line(330, 503, 102), *years, put(526, 112, "Change")]
    document = read("a.pdf", pdf([*head, put(425, 125, "(in thousands)"), *rows[0], *rows[1]]))
    dated = [f"Year ended {year}" for year in (2025, 2024, 2023)]
    assert grid(document.tables[0])[0] == ["(in thousands)", *dated, "Change"]


@pytest.mark.parametrize(
    ("rest", "page"), [("that was planned for it.", "p1"), ("of $40 million planned.", "p2")]
)
def test_a_sentence_over_a_page_break_is_whole_and_its_figure_keeps_its_page(rest, page):
    start = "The works are finished and open. The new plant in the north cost more than the sum"
    document = read("a.pdf", pdf([put(72, 700, start)], [put(72, 90, f"{rest} It is open.")]))
    assert [p.locator for p in document.passages if f"than the sum {rest}" in p.text] == [page]


def test_a_drawn_chart_is_a_picture_and_shaded_rows_are_not():
    bars = [f"{100 + 40 * n} 400 25 {height} re f" for n, height in enumerate((50, 90, 70))]
    rows = [f"72 {300 + 28 * n} 400 14 re f" for n in range(4)]
    document = read("a.pdf", pdf([*FEE, *bars], [*FEE, *rows]))
    assert [(gap.locator, bool(gap.picture)) for gap in document.gaps] == [("p1", True)]


def test_lines_part_tight_cells_and_show_which_rows_a_label_covers():
    walls = [f"{x} {HEIGHT - 90} m {x} {HEIGHT - 132} l S" for x in (70, 104, 146, 174)]
    rules = [line(104 if y == 118 else 70, 174, y) for y in (90, 104, 118, 132)]
    words = [(71, 101, "Region"), (105, 101, "Product"), (147, 101, "Units"), (71, 122, "North")]
    words += [
        (105, 115, "Kettles"),
        (147, 115, "4,812"),
        (105, 129, "Toasters"),
        (147, 129, "3,571"),
    ]
    document = read("a.pdf", pdf([*walls, *rules, *(put(*word) for word in words)]))
    assert texts(document)[1:] == ["North | Kettles | 4,812", "North | Toasters | 3,571"]
