"""Each check of a workbook: where it fires, and where it must not."""

import pytest
from support.cases import inspected
from support.workbooks import book, respelled

ITEMS = [("Rent", 120, 125, 130, 128), ("Wages", 900, 910, 950, 940), ("Power", 40, 35, 30, 45)]
ITEMS += [("Travel", 60, 75, 20, 55), ("Software", 33, 34, 36, 38)]
BUDGET = [
    ["Item", "Q1", "Q2", "Q3", "Q4", "Total"],
    *([*item, "=SUM(B§:E§)"] for item in ITEMS),
    ["Total", *(f"=SUM({c}2:{c}6)" for c in "BCDEF")],
    ["Reserve", *(f"={c}7*$B$11" for c in "BCDE"), "=SUM(B8:E8)"],
    ["With reserve", *(f"={c}7+{c}8" for c in "BCDEF")],
    [],
    ["Reserve rate", 0.04],
]
ORDERS = [
    ["Product", "Units", "Price", "Amount"],
    *([f"Product {n}", 3 * n + 1, 10 + n * n, "=B§*C§"] for n in range(6)),
]
LEDGER = [["Region", "Amount"], *([["North", "South", "West"][n % 3], 10 + n] for n in range(12))]
REGIONS = "North", "South", "West"


def summary(formula):
    return book([["Region", "Sales"], *([r, formula] for r in REGIONS)], others={"Data": LEDGER})


SOUND = {
    "a budget": BUDGET,
    "shares with no anchor": [*([n, v, "=B§/B6"] for n, v, *_ in ITEMS), ["Total", "=SUM(B1:B5)"]],
    "a running balance from a typed seed": [
        ["Day", "In", "Balance"],
        ["Opening", 5, 100],
        *([f"Day {n}", n + 2, f"=C{n + 1}+B§"] for n in range(1, 7)),
    ],
    "a moving average": [
        [f"Week {n}", n * n, f"=AVERAGE(B{n - 2}:B§)" if n > 2 else None] for n in range(1, 9)
    ],
    "typed history and a forecast": [
        ["Year", 2021, 2022, 2023, 2024, 2025, 2026],
        ["Sales", 100, 104, 111, "=D2*1.05", "=E2*1.05", "=F2*1.05"],
    ],
    "subtotals of equal blocks": [
        *(
            [["a", 5], ["b", 7], ["Subtotal", f"=SUM(B{n}:B{n + 1})"]][k]
            for n in (1, 4, 7, 10)
            for k in range(3)
        ),
        ["Total", "=B3+B6+B9+B12"],
    ],
    "costs under revenue": [
        ["Line", "Amount"],
        ["Revenue", 500],
        *([n, v] for n, v, *_ in ITEMS),
        ["Total", "=SUM(B3:B7)"],
        ["Profit", "=B2-B8"],
    ],
    "a budget between the quarters and their total": [
        ["Item", "Q1", "Q2", "Q3", "Budget", "Total"],
        *([*item, "=SUM(B§:D§)"] for item in ITEMS),
    ],
    "a rate for each kind of item": [
        [f"Item {n}", 100 + n, f"=B§*{rate}"]
        for n, rate in enumerate([0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.2])
    ],
    "no total of prices": [*ORDERS, ["Total", "=SUM(B2:B7)", None, "=SUM(D2:D7)"]],
    "a corner that adds up the other way": [*BUDGET[:6], [*BUDGET[6][:5], "=SUM(B7:E7)"]],
}


def faults_of(data):
    findings = inspected({}, {"book.xlsx": data})[1]
    assert not any(finding.fix for finding in findings)
    return {f.locator.removeprefix("Main!"): f.check for f in findings}


@pytest.mark.parametrize("rows", SOUND.values(), ids=SOUND)
def test_a_sound_workbook_has_no_fault(rows):
    assert faults_of(book(rows)) == {}


@pytest.mark.parametrize(
    ("cell", "wrong", "check"),
    [
        ("C7", "=SUM(C3:C6)", "short-range"),
        ("C7", "=C2+C3+C5+C6", "short-range"),
        ("F4", "=SUM(B4:D4)", "short-range"),
        ("D8", 35, "typed-number"),
        ("E8", 35, "typed-number"),
        ("C8", "=C7*0.03", "broken-pattern"),
        ("C8", "=B7*$B$11", "broken-pattern"),
        ("C8", "=C7*C11", "broken-pattern"),
        ("D9", "=D7-D8", "broken-pattern"),
        ("D7", "=SUM(C2:C6)", "broken-pattern"),
    ],
)
def test_one_slip_is_found(cell, wrong, check):
    assert faults_of(book(BUDGET, **{cell: wrong})) == {cell: check}


def test_totals_that_all_stop_a_row_short():
    data = book(BUDGET, **{f"{c}7": f"=SUM({c}2:{c}5)" for c in "BCDEF"})
    assert faults_of(data) == {f"{c}7": "short-range" for c in "BCDEF"}


def test_the_short_totals_are_at_fault_even_if_they_are_the_many():
    data = book(BUDGET, **{f"{c}7": f"=SUM({c}3:{c}6)" for c in "BCDE"})
    assert set(faults_of(data)) == {"B7", "C7", "D7", "E7"}


def test_a_typed_number_that_the_formula_would_give_raises_no_alarm():
    assert faults_of(book(ORDERS, D4=98)) == {}


def test_a_grand_total_over_its_subtotals():
    rows = [["a", 1], ["b", 2], ["Subtotal", "=SUM(B1:B2)"], ["c", 3], ["d", 4]]
    rows += [["Subtotal", "=SUM(B4:B5)"], ["Total", "=SUM(B1:B6)"]]
    assert faults_of(book(rows)) == {"B7": "counted-twice"}
    assert faults_of(book(rows, B7="=SUM(B1:B6)/2")) == {}


def test_a_number_stored_as_text():
    rows = [["a", 1], ["b", "1,200"], ["c", 2], ["Total", "=SUM(B1:B3)"]]
    assert faults_of(book(rows)) == {"B4": "number-as-text"}


def test_a_rate_or_a_list_copied_without_its_anchor():
    rows = [[n, v, "=B§*F§"] for n, v, *_ in ITEMS[:3]]
    assert faults_of(book(rows, E1="Rate", F1=0.2)) == {"C2": "unanchored", "C3": "unanchored"}
    rows = [
        [r, f"=SUMIF(Data!A{n}:A{n + 11},A§,Data!B{n}:B{n + 11})"] for n, r in enumerate(REGIONS, 2)
    ]
    assert set(faults_of(book(rows, others={"Data": LEDGER}))) == {"B2", "B3"}
    assert faults_of(summary("=SUMIF(Data!$A$2:$A$13,A§,Data!$B$2:$B$13)")) == {}


def test_an_error_is_refuted_and_binding_unless_it_was_asked_for():
    claims, findings = inspected({}, {"book.xlsx": book([[5, 0, "=A1/B1", "=NA()"]])})
    assert [(f.locator, f.verdict, f.binding) for f in findings] == [("Main!C1", "refuted", True)]
    assert claims.cells[findings[0].id].text == "#DIV/0!"


def test_a_stored_result_that_is_out_of_date():
    data = respelled(book([[2, "=A1*3"]]), ("<v></v>", "<v>5</v>"))
    assert faults_of(data) == {"B1": "stale-result"}
