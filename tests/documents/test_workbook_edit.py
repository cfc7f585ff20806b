"""An edit changes the cells meant and nothing else, and leaves every result stored."""

import io
import shutil

import pytest
from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, InlineFont, TextBlock
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.worksheet.formula import ArrayFormula
from support.office import changed_parts, convert
from support.reading import written
from support.workbooks import SHEET, book, cells_of, respelled

from sverka.documents.edit import apply_edits
from sverka.documents.reader import read_document
from sverka.records.edit import Insert, NewFile, Remark, Replace, SetCell
from sverka.records.errors import EditError

ROWS = [["Rent", 1200], ["Wages", 3400], ["Total", "=SUM(B1:B2)"], ["It came to 4,600 in all."]]


def cell(name, **content):
    return SetCell(file="a.xlsx", locator=f"Main!{name}", **content)


def edited(data, *edits):
    path = written("a.xlsx", data)
    apply_edits(path, [(edit, "a reason") for edit in edits])
    return path.read_bytes()


def opened(data, **options):
    return load_workbook(io.BytesIO(data), **options)["Main"]


def dress(sheet):
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 1, 2, 2))
    sheet.add_chart(chart, "E2")
    sheet["B1"].number_format = "#,##0"
    sheet["B2"].comment = Comment("Gross", "a")


def test_with_no_edit_results_are_stored_once():
    data = book(ROWS, C1='=XLOOKUP("Rent",A1:A2,B1:B2)', C2='="a<b"&A1', C3="=1/0", C4="=B1>0")
    stored = edited(data)
    values = opened(stored, data_only=True)
    names = "B3", "C1", "C2", "C3", "C4"
    assert [values[name].value for name in names] == [4600, 1200, "a<bRent", "#DIV/0!", True]
    assert opened(stored)["C1"].value.startswith("=_xlfn.XLOOKUP")
    assert edited(stored) == stored


def test_only_the_sheets_whose_cells_change_are_rewritten():
    others = {"Sum": [["=Main!B3*2"]], "Other": [["=1+1"]]}
    before = edited(book(ROWS, then=dress, others=others))
    after = edited(before, cell("B1", value=1300))
    assert set(changed_parts(before, after)) == {SHEET, "xl/worksheets/sheet2.xml"}
    assert (opened(after)["B3"].value, opened(after)["B1"].number_format) == (
        "=SUM(B1:B2)",
        "#,##0",
    )
    assert load_workbook(io.BytesIO(after), data_only=True)["Sum"]["A1"].value == 9400


def test_a_result_that_can_no_longer_be_worked_out_is_not_left_behind():
    data = respelled(book([[2, '=A1*CUBEVALUE("a")']]), ("<v></v>", "<v>6</v>"))
    assert opened(edited(data), data_only=True)["B1"].value == 6
    assert opened(edited(data, cell("A1", value=3)), data_only=True)["B1"].value is None


@pytest.mark.parametrize("text", ["=1+1", "</c><f>A1</f>", "_x0041_ \x01", " 007 "])
def test_text_stays_text(text):
    path = written("b.xlsx", edited(book(ROWS), cell("D9", value=text)))
    found = cells_of(read_document(path))["D9"]
    assert (found.value, found.formula) == (text, "")


def test_a_new_workbook_holds_no_formula(tmp_path):
    apply_edits(tmp_path / "a.xlsx", [(NewFile(file="a.xlsx", text='=1+1,"1,200",5%,007'), "")])
    cells = cells_of(read_document(tmp_path / "a.xlsx")).values()
    assert [(c.value, c.formula) for c in cells] == [
        ("=1+1", ""),
        (1200, ""),
        (0.05, ""),
        ("007", ""),
    ]


def test_words_and_shown_numbers_are_replaced():
    rich = CellRichText("It came to ", TextBlock(InlineFont(b=True), "4,600"), " in all.")
    after = edited(
        book(ROWS, then=dress, A4=rich),
        Replace(file="a.xlsx", locator="Main!A4", old="4,600", new="4,700"),
        Replace(file="a.xlsx", locator="Main!A1:B1", old="1,200", new="1,300"),
    )
    runs = opened(after, rich_text=True)["A4"].value
    assert (str(runs), runs[1].font.b) == ("It came to 4,700 in all.", True)
    assert opened(after, data_only=True)["B3"].value == 4700


def test_the_copies_of_a_shared_formula_outlive_its_first_cell():
    data = respelled(
        book([[2, "=A1*2"], [3, "=0"]]),
        ("<f>A1*", '<f t="shared" ref="B1:B2" si="0">A1*'),
        ("<f>0</f>", '<f t="shared" si="0"/>'),
    )
    assert opened(edited(data, cell("B1", formula="=A1*5")))["B2"].value == "=A2*2"


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("then", [None, dress])
def test_remarks_become_comments_that_libreoffice_shows(then, tmp_path):
    after = edited(
        book(ROWS, then=then),
        Remark(file="a.xlsx", locator="Main!B2", text="Gross <or> net?"),
        Remark(file="a.xlsx", locator="Main!B3", text="Two readings."),
        Insert(file="a.xlsx", text="=Added"),
        cell("B3", formula="=B1+B2+1"),
    )
    convert([written("b.xlsx", after)], "xlsx", tmp_path)
    sheet = load_workbook(tmp_path / "b.xlsx", data_only=True)["Main"]
    assert sheet["B2"].comment.text == "Gross\n\n" * bool(then) + "sverka: Gross <or> net?"
    assert sheet["B3"].comment.text == "sverka: Two readings."
    assert (sheet["B3"].value, sheet["A6"].value, len(sheet._charts)) == (
        4601,
        "=Added",
        bool(then),
    )


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (cell("B3", formula="=SUM(B1:"), "not a formula"),
        (cell("B3", formula='=WEBSERVICE("a")'), "outside"),
        (cell("B1:B2", value=1), "more than one cell"),
        (cell("B6", value=1), "merged"),
        (cell("D2", value=1), "array"),
        (SetCell(file="a.xlsx", locator="Gone!A1", value=1), "no cell"),
        (Replace(file="a.xlsx", locator="Main!B3", old="4600", new="1"), "result of a formula"),
    ],
)
def test_an_edit_that_would_do_damage_is_refused(edit, cause):
    data = book(ROWS, then=lambda s: s.merge_cells("A6:B6"), D1=ArrayFormula("D1:D2", "=B1:B2"))
    path = written("a.xlsx", data)
    with pytest.raises(EditError, match=cause):
        apply_edits(path, [(edit, "")])
    assert path.read_bytes() == data
