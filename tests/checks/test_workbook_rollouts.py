"""Workbooks against the task, their input and each other."""

from datetime import date

import pytest
from openpyxl import load_workbook
from support.verifying import write_case
from support.workbooks import book, case_of, faults_of, findings_of

import sverka
from sverka.checks.workbooks.claims import cell_claims
from sverka.checks.workbooks.request import answer_ranges
from sverka.checks.workbooks.sheets import delivered

GIVEN = [["Item", "Units", "Price", "Amount"], ["Nails", 4, 2.5], ["Glue", 2, 7], ["Tape", 5, 1.2]]
ANSWER = {f"D{n}": f"=B{n}*C{n}" for n in (2, 3, 4)}
TASK = "Work out each amount in input.xlsx, with the answer in D2:D4."


def edit(task=TASK, rows=GIVEN, **more):
    return {"task": task, "sources": {"input.xlsx": book(rows, **more)}}


def disputes(case):
    return {
        claim.label.partition(" (")[0]: sorted(p.rollouts for p in claim.positions)
        for claim in cell_claims(case)
        if claim.disputed
    }


def test_where_a_task_wants_the_answer():
    case = case_of(book(GIVEN, others={"My report": [[1]]}))
    for task, wanted in {
        "Put the results in cells D2:D4 and F1.": ["Main D2:D4", "Main F1"],
        "Like B2, with the answer in 'My report'!A1:A3.": ["My report A1:A3"],
        "Заполните диапазон D2:D4.": ["Main D2:D4"],
        "Fülle D2:D4 aus.": ["Main D2:D4"],
        "请填写D2:D4。": ["Main D2:D4"],
        "Summarise the results in Q3. The price is in C2.": [],
    }.items():
        case.task = task
        assert [f"{s.name} {area}" for s, area in answer_ranges(delivered(case)[0])] == wanted


def test_an_answer_that_is_there_and_one_that_is_not():
    assert faults_of(book(GIVEN, **ANSWER), **edit()) == {}
    (empty,) = findings_of(book(GIVEN), **edit())
    assert (empty.check, empty.verdict, empty.locator) == ("unfilled-answer", "refuted", "Main!D2")
    short = book(GIVEN, D2="=B2*C2", D3="=B3*C3")
    assert faults_of(short, **edit()) == {"D4": ("unfilled-answer", None)}


def test_given_cells_that_were_changed_or_cleared():
    data = book(GIVEN, **ANSWER, B3=20, A4=None, F1="A note of my own")
    assert faults_of(data, **edit()) == dict.fromkeys(["B3", "A4"], ("unasked-change", None))


@pytest.mark.parametrize("wish", ["Set B3 to 20.", "We now need 20 of glue.", "Sort the items."])
def test_a_change_that_the_task_may_ask_for(wish):
    assert faults_of(book(GIVEN, **ANSWER, B3=20), **edit(f"{wish} {TASK}")) == {}


def test_a_given_formula_that_became_its_value_and_a_lost_sheet():
    given = edit(F1="=B2+B3", others={"Notes": [["Keep me"]]})
    found = [f for f in findings_of(book(GIVEN, **ANSWER, F1=6), **given) if f.is_fault]
    assert [f.locator or f.text for f in found] == ["Main!F1", "The sheet Notes"]


def test_a_new_workbook_may_do_as_it_likes_with_a_copied_sheet():
    given = edit("Build a summary of the orders.", A5="Total", B5="=SUM(B2:B4)")
    assert faults_of(book(GIVEN), **given) == {}


def test_a_fault_of_the_input_counts_only_in_an_audit():
    broken = {"F1": "=B2/0"}
    data = book(GIVEN, **ANSWER, **broken)
    assert faults_of(data, **edit(**broken)) == {}
    assert set(faults_of(data, **edit(f"Fix the errors. {TASK}", **broken))) == {"F1"}


def test_results_are_compared_and_not_formulas():
    case = case_of(
        book(GIVEN, **ANSWER),
        book(GIVEN, **{f"D{n}": f"=PRODUCT(B{n}:C{n})" for n in (2, 3, 4)}, H1="=B2+1"),
        book(GIVEN, D2=10, D3="14", D4=6),
        book(GIVEN, D2=10, D3=41),
        **edit(),
    )
    assert disputes(case) == {"Main!D3 and D4": [["r1", "r2", "r3"], ["r4"]]}
    assert [claim.stakes for claim in cell_claims(case)] == [1, 1]


def test_rounding_dates_and_empty_text_make_no_dispute():
    first = book(GIVEN, D2="=10/3", D3="=DATE(2025,1,31)", D4='=""')
    assert disputes(case_of(first, book(GIVEN, D2=3.33, D3=date(2025, 1, 31)), **edit())) == {}
    assert disputes(case_of(first, book(GIVEN, D2=3, D3=date(2025, 1, 31)), **edit()))


def test_new_workbooks_are_lined_up_by_their_labels():
    head = ["Shop", "Sales", "Refunds", "Net"]
    first = [head, ["North", 90, -4, "=B§+C§"], ["South", 70, -3, "=B§+C§"]]
    second = [["Report"], [], head, ["South", 70, 3, "=B§-C§"], ["North", 90, 4, "=B§-C§"]]
    assert disputes(case_of(book(first), book(second))) == {}
    assert list(disputes(case_of(book(first), book(second, B5=95)))) == ["Main!B2 and D2"]


def test_a_dispute_that_code_cannot_settle_goes_to_a_person(tmp_path):
    sums = {name: formula.replace("*", "+") for name, formula in ANSWER.items()}
    rollouts = {"r1": book(GIVEN, **ANSWER), "r2": book(GIVEN, **sums)}
    case = write_case(tmp_path / "case", TASK, edit()["sources"], rollouts, name="out.xlsx")
    result = sverka.verify(case, out=tmp_path / "run")
    assert result.status == "needs_human"
    assert [question.locator for question in result.open] == ["Main!D2"]


def test_a_fault_that_all_share_is_mended_and_its_results_are_stored(tmp_path):
    rows = [[*row[:3], "=B§*C§"] for row in GIVEN[1:]] + [["Saw", 1, 30, "=B§*C§"]]
    data = book([GIVEN[0], *rows, ["Total", None, None, "=SUM(D2:D4)"]])
    orders = "Item,Units,Price\nNails,4,2.5\nGlue,2,7\nTape,5,1.2\nSaw,1,30\n"
    rollouts = {"r1": data, "r2": data}
    case = write_case(tmp_path / "case", "Price it.", {"o.csv": orders}, rollouts, name="out.xlsx")
    result = sverka.verify(case, out=tmp_path / "run")
    path = f"{result.deliverables}/out.xlsx"
    assert result.status == "corrected"
    assert load_workbook(path)["Main"]["D6"].value == "=SUM(D2:D5)"
    assert load_workbook(path, data_only=True)["Main"]["D6"].value == 60
