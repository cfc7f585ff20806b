"""Each check of a workbook by itself: where it fires, what it mends, and where it must not."""

import pytest
from openpyxl.comments import Comment
from support.workbooks import book, faults_of, findings_of, respelled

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
    "an of-which line": [
        *([n, v] for n, v, *_ in ITEMS),
        ["of which cloud", 9],
        ["Total", "=SUM(B1:B5)"],
    ],
    "a budget between the quarters and their total": [
        ["Item", "Q1", "Q2", "Q3", "Budget", "Total"],
        *([*item, "=SUM(B§:D§)"] for item in ITEMS),
    ],
    "a rate for each item": [
        [f"Item {n}", 100 + n, f"=B§*{rate}"]
        for n, rate in enumerate([0.2, 0.2, 0.1, 0.1, 0.2, 0.2, 0.2])
    ],
    "no total of prices": [*ORDERS, ["Total", "=SUM(B2:B7)", None, "=SUM(D2:D7)"]],
    "a blank form": [
        ["Product", "Units", "Price", "Amount", "Each"],
        *[["x", None, None, "=B§*C§", "=D§/B§"]] * 4,
    ],
    "a corner that adds up the other way": [*BUDGET[:6], [*BUDGET[6][:5], "=SUM(B7:E7)"]],
    "profit before a cost": [
        ["Line", 2024, 2025],
        ["Operating profit", 50, 60],
        ["Depreciation expense", 5, 6],
        ["EBITDA", "=B2+B3", "=C2+C3"],
    ],
    "a rate for each currency": [
        [kind, 100 + n, "=B§" if kind == "USD" else "=B§*1.1"]
        for n, kind in enumerate(["EUR", "EUR", "USD", "EUR", "EUR"])
    ],
    "a fixed fee among hourly ones": [
        [kind, 4 + n, 500 if kind == "Fixed" else "=B§*80"]
        for n, kind in enumerate(["Hourly", "Hourly", "Fixed", "Hourly", "Hourly"])
    ],
    "a terminal value in the last year": [
        ["Cash flow", 10, 11, 12, 13],
        ["Discounted", "=B1*0.9", "=C1*0.9", "=D1*0.9", "=(E1+B3)*0.9"],
        ["Terminal value", 150],
    ],
    "expenses that are paid back": [
        ["Name", "Base", "Expenses", "Tax", "Net pay"],
        *[["A", 500, 20, 100, "=B§+C§-D§"]] * 2,
    ],
    "cheques": [["Per bank", 100], ["Per books", 90], ["Outstanding checks", "=B1-B2"]],
    "a variance that is no check": [["Plan", 100], ["Actual", 90], ["Difference", "=B1-B2"]],
}


@pytest.mark.parametrize("rows", SOUND.values(), ids=SOUND)
def test_a_sound_workbook_has_no_fault(rows):
    assert faults_of(book(rows)) == {}


def test_a_formula_is_vouched_for_unless_it_rests_on_a_fault():
    findings = findings_of(book(BUDGET, D8=35))
    supported = {f.locator for f in findings if f.verdict == "supported"}
    assert {"Main!B7:F7", "Main!F2:F6"} <= supported
    assert not any("F8" in locator or "F9" in locator for locator in supported)


def test_totals_that_all_stop_a_row_short():
    data = book(BUDGET, **{f"{c}7": f"=SUM({c}2:{c}5)" for c in "BCDEF"})
    assert faults_of(data) == {f"{c}7": ("short-range", f"=SUM({c}2:{c}6)") for c in "BCDEF"}


@pytest.mark.parametrize(
    ("cell", "wrong", "check", "right"),
    [
        ("C7", "=SUM(C3:C6)", "short-range", "=SUM(C2:C6)"),
        ("C7", "=C2+C3+C5+C6", "short-range", "=SUM(C2:C6)"),
        ("F4", "=SUM(B4:D4)", "short-range", "=SUM(B4:E4)"),
        ("D8", 35, "typed-number", "=D7*$B$11"),
        ("E8", 35, "typed-number", "=E7*$B$11"),
        ("C8", "=C7*0.03", "broken-pattern", "=C7*$B$11"),
        ("C8", "=B7*$B$11", "broken-pattern", "=C7*$B$11"),
        ("C8", "=C7*C11", "broken-pattern", "=C7*$B$11"),
        ("C8", "=C7*$B$11+50", "broken-pattern", None),
        ("D9", "=D7-D8", "broken-pattern", None),
        ("D7", "=SUM(C2:C6)", "broken-pattern", "=SUM(D2:D6)"),
        ("F4", None, "missing-formula", None),
    ],
)
def test_one_slip_is_found_and_mended_only_where_that_is_certain(cell, wrong, check, right):
    assert faults_of(book(BUDGET, **{cell: wrong})) == {cell: (check, right)}


def test_the_short_totals_are_at_fault_even_if_they_are_the_many():
    data = book(BUDGET, **{f"{c}7": f"=SUM({c}3:{c}6)" for c in "BCDE"})
    assert set(faults_of(data)) == {"B7", "C7", "D7", "E7"}


def test_a_total_that_will_miss_an_entry_weighs_little():
    found = [f for f in findings_of(book(BUDGET, C2=None, C7="=SUM(C3:C6)")) if f.is_fault]
    assert "does not read C2" in next(f.reason for f in found if f.locator == "Main!C7")
    assert all(f.check == "uneven-totals" and f.stakes < 0.3 and not f.fix for f in found)


def test_an_override_with_an_explanation_is_reported_but_left_alone():
    def explain(sheet):
        sheet["D8"].comment = Comment("Agreed with the board", "a")

    assert faults_of(book(BUDGET, D8=35, then=explain)) == {"D8": ("typed-number", None)}
    sources = {"mail.txt": "Fix the third quarter's reserve at 35."}
    assert faults_of(book(BUDGET, D8=35), sources=sources) == {"D8": ("typed-number", None)}


def test_a_right_typed_number_is_a_fault_only_where_formulas_were_asked_for():
    data = book(ORDERS, D4=98)
    assert [f.verdict for f in findings_of(data) if f.check == "typed-number"] == ["qualified"]
    assert faults_of(data, task="Use live formulas.") == {"D4": ("typed-number", "=B4*C4")}


def test_a_grand_total_over_its_subtotals():
    rows = [["a", 1], ["b", 2], ["Subtotal", "=SUM(B1:B2)"], ["c", 3], ["d", 4]]
    rows += [["Subtotal", "=SUM(B4:B5)"], ["Total", "=SUM(B1:B6)"]]
    assert faults_of(book(rows)) == {"B7": ("counted-twice", "=B3+B6")}
    assert faults_of(book(rows, B7="=SUM(B1:B6)/2")) == {}


def test_a_number_stored_as_text():
    assert faults_of(book([["a", 1], ["b", "1,200"], ["c", 2], ["Total", "=SUM(B1:B3)"]])) == {
        "B4": ("number-as-text", None)
    }


def test_a_conditional_sum_that_stops_before_its_list_does():
    whole = "=SUMIF(Data!$A$2:$A$13,A§,Data!$B$2:$B$13)"
    assert faults_of(summary(whole)) == {}
    assert faults_of(summary(whole.replace("13", "12"))) == {
        f"B{n}": ("short-range", whole.replace("§", str(n))) for n in (2, 3, 4)
    }


def test_a_list_that_is_added_up_in_parts():
    rows = [["Total H1", "=SUMIF(Data!A2:A7,A3,Data!B2:B7)"], ["Total H2", "=SUM(Data!B8:B13)"]]
    assert faults_of(book([*rows, ["North"]], others={"Data": LEDGER})) == {}


def test_a_range_that_slides_as_it_is_copied():
    rows = [
        [r, f"=SUMIF(Data!A{n}:A{n + 11},A§,Data!B{n}:B{n + 11})"] for n, r in enumerate(REGIONS, 2)
    ]
    assert faults_of(book(rows, others={"Data": LEDGER})) == {
        f"B{n}": ("sliding-range", f"=SUMIF(Data!A2:A13,A{n},Data!B2:B13)") for n in (2, 3)
    }


def test_a_nearest_match_in_an_unsorted_list():
    assert set(faults_of(summary("=VLOOKUP(A§,Data!$A$2:$B$13,2)")).values()) == {
        ("loose-lookup", None)
    }
    assert faults_of(summary("=VLOOKUP(A§,Data!$A$2:$B$13,2,FALSE)")) == {}
    bands = {"Bands": [["From", "Rate"], [0, 0.1], [50, 0.2], [90, 0.3]]}
    assert faults_of(book([[60, "=VLOOKUP(A1,Bands!A1:B4,2)"]], others=bands)) == {}


def test_a_rate_copied_without_its_anchor():
    rows = [[n, v, "=B§*F§"] for n, v, *_ in ITEMS[:3]]
    assert faults_of(book(rows, E1="Rate", F1=0.2)) == {
        "C2": ("empty-reference", "=B2*F1"),
        "C3": ("empty-reference", "=B3*F1"),
    }


def test_a_factor_that_was_never_filled_in():
    assert set(faults_of(book(BUDGET, B11=None))) == {"B8", "C8", "D8", "E8"}


@pytest.mark.parametrize(
    "headers",
    [
        ("Sales", "Refunds", "Net sales"),
        ("Umsatz", "Retouren", "Nettoumsatz"),
        ("销售额", "退款", "净收入"),
    ],
)
def test_negative_deductions_that_are_subtracted(headers):
    def shops(sign, formula):
        return book(
            [["Shop", *headers], ["A", 90, sign * 4, formula], ["B", 70, sign * 3, formula]]
        )

    assert faults_of(shops(-1, "=B§-C§")) == {
        f"D{n}": ("wrong-sign", f"=B{n}+C{n}") for n in (2, 3)
    }
    assert faults_of(shops(-1, "=B§+C§")) == faults_of(shops(1, "=B§-C§")) == {}


def test_a_cell_that_fetches_another_item():
    data = {"Data": [[name, value] for name, value, *_ in ITEMS[:3]]}
    rows = [["Power", "=Data!B3"], ["Rent", "=Data!B1"], ["Wages", "=Data!B2"]]
    assert faults_of(book(rows, others=data)) == {}
    assert faults_of(book(rows, others=data, B3="=Data!B3")) == {"B3": ("wrong-label", "=Data!B2")}


def test_an_average_of_ratios_in_the_row_of_totals():
    rows = [
        ["Shop", "Sales", "Profit", "Margin"],
        ["A", 1000, 100, "=C§/B§"],
        ["B", 10, 5, "=C§/B§"],
    ]
    rows.append(["Total", "=SUM(B2:B3)", "=SUM(C2:C3)", "=AVERAGE(D2:D3)"])
    assert faults_of(book(rows)) == {"D4": ("total-of-ratios", "=C4/B4")}
    assert faults_of(book(rows, A4="Average")) == {}


def test_an_error_is_reported_where_it_starts():
    found = [f for f in findings_of(book([[5, 0, "=A1/B1", "=C1*2", "=NA()"]])) if f.is_fault]
    assert [(f.locator, f.verdict, f.binding) for f in found] == [("Main!C1", "refuted", True)]


def test_what_cannot_be_computed_is_no_fault():
    findings = findings_of(book([[2, '=CUBEVALUE("a","b")', "=B1+A1", "=A1*2"]]))
    assert {f.locator: f.verdict for f in findings} == {
        "Main!B1": "unchecked",
        "Main!C1": "unchecked",
        "Main!D1": "supported",
    }


@pytest.mark.parametrize("formula", ["=ROUND(B1-B2,2)", "=B1=B2", '=IF(B1=B2,"OK","ERROR")'])
def test_the_workbooks_own_check(formula):
    rows = [["Assets", 100], ["Claims", 100], ["Balance check", formula]]
    assert faults_of(book(rows)) == {}
    assert faults_of(book(rows, B2=97)) == {"B3": ("failed-check", None)}


def test_a_stored_result_that_is_out_of_date():
    data = respelled(book([[2, "=A1*3"]]), ("<v></v>", "<v>5</v>"))
    assert faults_of(data) == {"B1": ("stale-result", "=A1*3")}


def test_one_odd_rate_among_equal_ones():
    rows = [[f"Item {n}", 100 + n, "=B§*0.2"] for n in range(5)]
    assert faults_of(book(rows, C3="=B3*0.02")) == {"C3": ("broken-pattern", None)}


def test_a_range_that_slipped_onto_its_heading_is_mended_by_its_neighbours():
    data = book(BUDGET, B1=2021, C1=2022, D1=2023, E1=2024, D7="=SUM(D1:D5)")
    assert faults_of(data) == {"D7": ("short-range", "=SUM(D2:D6)")}


@pytest.mark.parametrize(
    ("taken", "result", "formula", "expected"),
    [
        ("Breakage", "Stock less breakage", "=B§-C§", ("wrong-sign", "=B2+C2")),
        (
            "COGS",
            "Gross profit",
            "=ROUND(B§-SUM(C§:C§),2)",
            ("wrong-sign", "=ROUND(B2+SUM(C2:C2),2)"),
        ),
        ("Outgoing", "Closing", "=B§-C§", ("wrong-sign", None)),
        ("Lowest", "Range", "=B§-C§", None),
        ("Depreciation", "EBITDA", "=B§-C§", None),
        ("Returns", "Gross sales", "=B§-C§", None),
    ],
)
def test_a_line_of_negative_amounts_that_is_subtracted(taken, result, formula, expected):
    rows = [["Shop", "Amount", taken, result], ["A", 90, -4, formula], ["B", 70, -3, formula]]
    assert faults_of(book(rows)).get("D2") == expected


def test_totals_that_all_stop_short_of_a_named_column_or_row():
    rows = [["Item", *REGIONS, "East", "Total"], *([*item, "=SUM(B§:D§)"] for item in ITEMS[:2])]
    assert faults_of(book(rows)) == dict.fromkeys(["F2", "F3"], ("short-range", None))
    rows = [["Rent", 5], ["Power", 6], ["Wages", 9], ["Travel budget", 7], ["Total", "=SUM(B1:B3)"]]
    assert faults_of(book(rows)) == {"B5": ("short-range", "=SUM(B1:B4)")}


def test_averages_side_by_side_cover_the_same_rows():
    rows = [*BUDGET[:6], ["Mean", *(f"=AVERAGE({c}2:{c}6)" for c in "BCDEF")]]
    assert faults_of(book(rows)) == {}
    assert faults_of(book(rows, C7="=AVERAGE(C3:C6)")) == {"C7": ("short-range", None)}


def test_a_balance_among_flows_is_not_their_sum():
    for balance in ("=E4", 45):
        assert faults_of(book(BUDGET[:6], A4="Cash", F4=balance)) == {}


def test_a_total_left_behind_among_the_items():
    assert faults_of(book(ORDERS, D5="=SUM(D2:D4)")) == {"D5": ("broken-pattern", None)}


def test_no_stored_result_where_calculation_is_switched_off():
    def by_hand(sheet):
        sheet.parent.calculation.calcMode = "manual"

    assert faults_of(book([[2, "=A1*3"]], then=by_hand)) == {"B1": ("stale-result", "=A1*3")}
