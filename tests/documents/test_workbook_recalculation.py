"""Formulas give what Excel gives, or are marked as not worked out."""

from datetime import date

from hypothesis import given
from hypothesis import strategies as st
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table
from support.reading import read
from support.workbooks import book, cells_of, respelled

from sverka.documents.workbook import feed, recalculate
from sverka.documents.workbook.formulas import as_shown, as_stored, parse, shift
from sverka.documents.workbook.patterns import Patterns
from sverka.records.document import Cell

ROWS = [
    ["Name", "Units", "Day", "Mixed"],
    ["alpha", 1, date(2024, 1, 4), 1],
    ["beta", 2, date(2024, 2, 5)],
    [" gamma ", 3, date(2024, 2, 9), "x"],
    ["beta", 4, date(2024, 7, 1), "7"],
]
RESULTS = {
    '=XLOOKUP("beta",A2:A5,B2:B5)': 2,
    "=SUM(FILTER(B2:B5,MONTH(C2:C5)=2))": 5,
    "=LET(x,A2:A5,SUM(LEN(x)))": 20,
    "=SUM(Items[Units])*Rate": 5,
    "=SUM(Main:More!B2)": 101,
    '=SUMPRODUCT((TEXT(C2:C5,"yyyy-mm")="2024-02")*B2:B5)': 5,
    '=SUMPRODUCT(--ISNUMBER(SEARCH("ta",A2:A5)))': 2,
    '=SUMPRODUCT(--ISNUMBER(SEARCH({"ta","al"},A2:A5)))': 3,
    '=SUMPRODUCT(--(TRIM(A:A)="gamma"))': 1,
    "=SUMPRODUCT(1/COUNTIF(A2:A5,A2:A5))": 3,
    "=SUMPRODUCT(ROUND(B2:B5/3,0))": 3,
    '=SUM(SUMIFS(B2:B5,A2:A5,{"alpha","beta"}))': 7,
    '=LOOKUP(2,1/(A2:A5="beta"),B2:B5)': 4,
    '=XLOOKUP(1,(A2:A5="beta")*(B2:B5>2),B2:B5)': 4,
    '=XLOOKUP(1,(A2:A5="x")*1,B2:B5,"none")': "none",
    '=AGGREGATE(15,6,B2:B5/(A2:A5="beta"),1)': 2,
    "=SUM(B2:INDEX(B2:B5,3))": 6,
    '="a"&0.1+0.2': "a0.3",
    # D3 is empty, though it has a style.
    '=COUNTA(D2:D5)&"/"&SUMPRODUCT(--ISBLANK(D2:D5))': "3/1",
    '{=AVERAGE(IF(A2:A5="beta",B2:B5))': 3,
    "{=SUM(IFERROR(VALUE(D2:D5),0))": 8,
    "{=COUNT(1/(B2:B5>2))": 2,
    '{=TEXTJOIN(", ",TRUE,IF(B2:B5>2,TRIM(A2:A5),""))': "gamma, beta",
    '{=INDEX(B2:B5,MATCH(1,(A2:A5="beta")*(B2:B5>2),0))': 4,
}


def results(data):
    return {name: (c.value, c.state) for name, c in cells_of(read("a.xlsx", data)).items()}


def test_formulas_that_agents_write():
    def fill(sheet):
        sheet["D3"].number_format = "0.0"
        sheet.add_table(Table(displayName="Items", ref="A1:D5"))
        sheet.parent.defined_names["Rate"] = DefinedName("Rate", attr_text="More!$A$1")
        for row, formula in enumerate(RESULTS, 10):
            array = ArrayFormula(f"H{row}", "=" + as_stored(formula[1:]))
            sheet[f"H{row}"] = array if formula[0] == "{" else formula

    found = results(book(ROWS, then=fill, others={"More": [[0.5], [None, 100]]}))
    assert {formula: found[f"H{row}"][0] for row, formula in enumerate(RESULTS, 10)} == RESULTS


def test_an_array_formula_fills_its_cells():
    found = results(book(ROWS, F1=ArrayFormula("F1:F3", "=_xlfn.UNIQUE(UPPER(A2:A5))"), G1="=F2"))
    assert [found[name][0] for name in ("F1", "F2", "F3", "G1")] == [
        "ALPHA",
        "BETA",
        " GAMMA ",
        "BETA",
    ]


def test_errors_are_results_and_the_unknown_is_not():
    data = book([["=1/0", "=Gone!A1", "=RAND()", "=C1+1", '=IFERROR(CUBEVALUE("a"),0)', "=2*3"]])
    found = results(data)
    assert (found["A1"], found["F1"]) == (("#DIV/0!", "error"), (6, ""))
    assert found["B1"][1] in ("error", "uncomputed")
    assert found["C1"] == found["D1"] == found["E1"] == (None, "uncomputed")


def test_a_stale_result_is_replaced_and_remembered():
    data = respelled(book([[2, "=A1*3"]]), ("<v></v>", "<v>5</v>"))
    cell = cells_of(read("a.xlsx", data))["B1"]
    assert (cell.value, cell.state, cell.stored) == (6, "stale", 5)


def test_zeros_that_a_library_stored_in_place_of_results_are_not_stale():
    assert results(respelled(book([[2, "=A1*3"]]), ("<v></v>", "<v>0</v>")))["B1"] == (6, "")


def test_a_result_of_the_clock_stands_as_stored():
    data = respelled(book([["=TODAY()"]]), ("<v></v>", "<v>45000</v>"))
    assert results(data)["A1"] == (45000, "uncomputed")


def test_engines_that_fail_leave_a_gap(monkeypatch, tmp_path):
    monkeypatch.setattr(recalculate.engines, "__file__", str(tmp_path / "missing.py"))
    document = read("a.xlsx", book([[2, "=A1*3"]]))
    assert cells_of(document)["B1"].state == "uncomputed"
    assert [(gap.locator, gap.minor) for gap in document.gaps] == [("Main!B1", False)]


def test_only_references_are_taken_for_references():
    formula = "=LOG10(A1)&\"B2\"&'Q1 2025'!$C3&Items[Q4]&SUM(D:D)"
    assert [(r.sheet, r.area[:2]) for r in parse(formula).references] == [
        ("", (1, 1)),
        ("Q1 2025", (3, 3)),
        ("", (1, 4)),
    ]
    assert shift(formula, 1, 1) == "=LOG10(B2)&\"B2\"&'Q1 2025'!$C4&Items[Q4]&SUM(E:E)"


def test_newer_functions_are_stored_with_their_prefixes():
    formula = '=LET(x,XLOOKUP(1,A:A,B:B),IF(x,"XLOOKUP(",x))'
    assert (
        as_stored(formula)
        == '_xlfn.LET(_xlpm.x,_xlfn.XLOOKUP(1,A:A,B:B),IF(_xlpm.x,"XLOOKUP(",_xlpm.x))'
    )
    assert as_shown(as_stored(formula)) == formula


@given(st.lists(st.tuples(st.integers(1, 4), st.booleans(), st.booleans()), min_size=1, max_size=8))
def test_a_pattern_gives_back_the_formula_of_each_of_its_cells(choices):
    patterns = Patterns()
    for row, (place, moves, anchored) in enumerate(choices, 1):
        formula = f"=A{row}/SUM({{1}},B{'$' * anchored}{place + row * moves})"
        copy = patterns.of(Cell(row, 3, None, "", formula=formula)).at(row, 3)
        assert copy.replace("$", "") == formula.replace("$", "")


def test_a_large_sheet_is_worked_out_from_the_columns_in_use(monkeypatch):
    monkeypatch.setattr(feed, "LARGE", 0)
    found = results(book(ROWS, F2="=SUM(B:B)", G2="=F2&A2"))
    assert found["G2"] == ("10alpha", "")
    assert results(book(ROWS, F2="=OFFSET(A2,1,1)"))["F2"] == (2, "")
