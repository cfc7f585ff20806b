"""A workbook is read as Excel shows it."""

import re
import shutil
from datetime import date, datetime

import pytest
from openpyxl.comments import Comment
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet.table import Table
from support.office import convert
from support.reading import read, texts, written
from support.workbooks import SHEET, book, cells_of, respelled

from sverka.documents import limits
from sverka.documents.package import open_package, rewrite_package
from sverka.documents.reader import read_document
from sverka.documents.workbook.formats import writer
from sverka.records.errors import UnreadableError

ROWS = [["Item", "Amount", "Due"], ["Rent & <fees>", 1200.5, date(2025, 3, 1)], ["Зал", None, True]]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "", "0.3"),
        (2.675, "0.00", "2.68"),
        (0.256, "0.0%", "25.6%"),
        (-1200, "#,##0;(#,##0)", "(1,200)"),
        (0, '#,##0;-#,##0;"-"', "-"),
        (-0.001, "0.00", "0.00"),
        (1234567, '#,##0.0,,"M"', "1.2M"),
        (1234.5, "#,##0.00\\ [$₸-43F]", "1,234.50 ₸"),
        (-5, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$(5)"),
        (1500, '[>=1000]0.0,"k";0', "1.5k"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (12345, "0.00E+00", "1.23E+04"),
        (45717.75, "d mmm yyyy h:mm AM/PM", "1 Mar 2025 6:00 PM"),
        (1.5, "[h]:mm", "36 hours"),
    ],
)
def test_number_formats(value, number_format, shown):
    assert writer(number_format)(float(value)) == shown


def test_rows_are_passages_and_cells_know_their_place_in_them():
    document = read("a.xlsx", book(ROWS))
    rows = [(p.locator, p.text) for p in document.passages if p.kind == "row"]
    assert rows[1:] == [
        ("Main!A2:C2", "Rent & <fees> | 1200.5 | 2025-03-01"),
        ("Main!A3:C3", "Зал |  | TRUE"),
    ]
    assert cells_of(document)["C2"].value == date(2025, 3, 1)
    for cell in cells_of(document).values():
        assert document.passages[cell.passage].text[cell.start :].startswith(cell.text)


def test_what_stands_around_the_cells():
    def dress(sheet):
        sheet["B2"].comment = Comment("In tenge", "a")
        sheet["F9"].comment = Comment("On an empty cell", "a")
        sheet.merge_cells("A5:C5")
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["C"].hidden = True
        sheet.add_table(Table(displayName="Costs", ref="A1:C3"))
        sheet.oddFooter.center.text = "Draft && private"
        sheet.parent["Old"].sheet_state = "veryHidden"
        sheet.parent.properties.description = "Amounts in KZT"

    document = read("a.xlsm", book(ROWS, then=dress, others={"Old": [["gone"]]}, A5="Note"))
    table = document.tables[0]
    assert document.passages[1].remarks == ("In tenge",)
    assert texts(document, "note", "margin") == ["On an empty cell", "Draft & private"]
    assert [p.text for p in document.passages if p.hidden] == ["Зал |  | TRUE", "gone"]
    assert (table.merged, table.hidden_columns) == ([(5, 1, 5, 3)], [(3, 3)])
    assert document.names == {"Costs": "='Main'!A1:C3"}
    assert document.properties["description"] == "Amounts in KZT"


def test_dates_that_count_from_1904():
    def mac(sheet):
        sheet.parent.epoch = CALENDAR_MAC_1904

    moment = datetime(2025, 3, 1, 6, 30)
    assert cells_of(read("a.xlsx", book([[moment]], then=mac)))["A1"].value == moment


@pytest.mark.parametrize(
    "respell",
    [
        lambda xml: re.sub(r"<(/?)(?=\w)", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: re.sub(r'<c (r="\w+") ([^>]*?)(/?)>', r"<c \2 \1\3>", xml),
        lambda xml: re.sub(r"><(?=/?(?:row|c|v|f|is)\b)(?!/[vf])", ">\n  <", xml),
        lambda xml: re.sub(r' r="[A-Z]?[12]"', "", xml),
    ],
    ids=["prefixes", "attributes in another order", "indented", "no addresses"],
)
def test_xml_as_other_programs_write_it(respell):
    data = book(ROWS, D2="=B2*2", D1="Twice")
    other = rewrite_package(
        data, {SHEET: respell(open_package(data).read(SHEET).decode()).encode()}
    )
    assert texts(read("b.xlsx", other), "row") == texts(read("a.xlsx", data), "row")


def test_shared_formulas_are_spelled_out():
    data = respelled(
        book([[2, "=A1*$A$1"], [3, "=0"]]),
        ("<f>A1*", '<f t="shared" ref="B1:B2" si="0">A1*'),
        ("<f>0</f>", '<f t="shared" si="0"/>'),
    )
    cell = cells_of(read("a.xlsx", data))["B2"]
    assert (cell.formula, cell.value) == ("=A2*$A$1", 6)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xls", "ods", "xlsx"])
def test_as_libreoffice_saves_it(kind, tmp_path):
    convert([written("a.xlsx", book(ROWS, B3="=B2*2"))], kind, tmp_path)
    document = read_document(tmp_path / f"a.{kind}")
    values = [cells_of(document)[name].value for name in ("A2", "A3", "B3", "C2")]
    assert values == ["Rent & <fees>", "Зал", 2401, date(2025, 3, 1)]
    assert document.gaps == []


def test_a_damaged_or_oversized_workbook_is_refused(monkeypatch):
    with pytest.raises(UnreadableError, match="damaged"):
        read("a.xlsx", respelled(book(ROWS), ("</worksheet>", "")))
    with pytest.raises(UnreadableError, match="damaged"):
        read("b.xlsx", book(ROWS)[:-200])
    monkeypatch.setattr(limits, "MAX_CELLS", 5)
    with pytest.raises(UnreadableError, match="more than 5 cells"):
        read("c.xlsx", book(ROWS))
