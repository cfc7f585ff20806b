"""The prover, on ties written by hand. Passage @1 is the source's first."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cases import case_of

from sverka.claims.hide import hidden
from sverka.claims.prove import Prover
from sverka.claims.split import Claims
from sverka.claims.ties import NotationError, Ties
from sverka.protocols.verify.answers import problem_with

LEDGER = {
    "orders.csv": "id,depot,days,amount,day\n1,York,3,100,2025-03-01\n"
    "2,Hull,40,250,2025-03-09\n3,York,35,51,2025-04-02\n"
}


def prover_of(note, sources, *lines):
    case, ties = case_of(sources, note), Ties()
    for line in lines:
        ties.read(line, "challenger")
    return Prover(Claims(case.rollouts[0].documents, case.sources), case.sources, ties)


@pytest.mark.parametrize(
    ("note", "source", "tie"),
    [
        ("Cash flow was $9.6 billion.", "Cash flow | 9,611", "1 = 9,611@1 / 1000"),
        ("It rose 20.1%.", "From 8,002 to 9,611.", "1 = (9,611@1 / 8,002@1 - 1) * 100"),
        ("It cost about $392,000.", "It cost $392,078.", "1 ~ 392,078@1"),
        ("It came to 2,018.", "The parts are 1,608 and 409.", "1 ~ 1,608@1 + 409@1"),
        ("We have over 500 shops.", "We have 583 shops.", "1 over 583@1"),
        ("The change was -4.7%.", "The change was (4.7)%.", "1 = -4.7@1"),
        (
            "Les vendanges vont du 9 au 26 septembre.",
            "It began on 9 September 2025.",
            '1 = "9 September 2025"@1',
        ),
        ("It covers 6 months.", "Six Months Ended", '1 = "Six"@1'),
        ("It lasts five years.", "The warranty lasts 5 years.", "1 = 5@1"),
        ("It lasts 5 years.", "The warranty lasts five years.", '1 = "five"@1'),
        (
            "It is due on 2025-07-30.",
            "Sent on 30 June 2025, with 30 days to pay.",
            '1 = "30 June 2025"@1 + 30@1',
        ),
        (
            "It ends on 28 February 2026.",
            "It starts on 31 August 2025, for 6 months.",
            '1 = add_months("31 August 2025"@1, 6@1)',
        ),
        ("It opens at 09:30.", "Doors open at 9:30.", "1 = 9:30@1"),
        ("It grew 10.0% a year.", "From 100 to 121.", "1 = ((121@1 / 100@1) ^ (1 / 2) - 1) * 100"),
        ("There are 2 depots.", "We run York and Hull.", '1 = count("York"@1, "Hull"@1)'),
        (
            "Выручка составила 1,2 млн руб.",
            "Выручка за год: 1 204 500 руб.",
            "1 = 1 204 500@1 / 1000000",
        ),
        ("Debt was 0.", "| Item | 2025 | 2024 |\n|---|---|---|\n| Debt | 500 | — |", "1 = 0@2"),
    ],
)
def test_a_right_figure_holds(note, source, tie):
    proof = prover_of(note, source, tie)["F1"]
    assert (proof.state, proof.problem) == ("holds", "")


@pytest.mark.parametrize(
    ("note", "source", "tie", "derived"),
    [
        ("It cost $392,000.", "It cost $392,078.", "1 = 392,078@1", "$392,078"),
        ("It cost about $1,000.", "It cost $1,400.", "1 ~ 1,400@1", "$1,400"),
        ("We have over 500 shops.", "We have 480 shops.", "1 over 480@1", "400"),
        ("The change was -500.", "The change was 500.", "1 = 500@1", "500"),
        ("It went from (169) to nil.", "It was (230).", "1 = -230@1", "230"),
        ("It is $500.", "It is €500.", "1 = 500@1", ""),
        ("It is $500.", "It is 500%.", "1 = 500@1", ""),
        ("It lasts five years.", "It lasts three years.", '1 = "three"@1', "three"),
        (
            "It is due on 13 September 2025.",
            "Due on 2025-09-30.",
            '1 = "2025-09-30"@1',
            "30 September 2025",
        ),
        (
            "Le total s'élève à 4,8 milliards.",
            "Le total s'élève à 4,8 millions.",
            "1 = 4,8@1 / 1000",
            "0,0048 milliards",
        ),
    ],
)
def test_a_wrong_figure_differs_and_is_derived_in_its_own_style(note, source, tie, derived):
    proof = prover_of(note, source, tie)["F1"]
    assert proof.state == "differs"
    assert proof.derived.startswith(derived) if derived else not proof.derived


@pytest.mark.parametrize(
    ("tie", "problem"),
    [
        ("1 = 4821", "rests on no source"),
        ("1 = sum(500@1, 4321)", "4321 is typed"),
        ("1 = 500@1 + 4321", "4321 is typed"),
        ("1 = 500@1 * 9.642", "9.642 is typed"),
        ("1 = 4,821@1", "does not hold 4,821"),
        ("1 = 50@1", "does not hold 50"),
        ("1 = 500@99", "no passage @99"),
        ("1 = [1]", "rests on itself"),
        ("1 = [7]", "no blank [7]"),
        ("1 = 500@1 / 0", "divides by zero"),
        ("1 = __import__('os')", "use only numbers"),
        ("1 = 1.03@1", "only names something"),
        ("1 = 2@1", "not in the scale"),
        ("1 = select 4821", "4821 is typed"),
        ("1 ok @1", "needs a value"),
    ],
)
def test_a_tie_that_proves_nothing_is_refused_without_revealing_the_figure(tie, problem):
    source = "Section 1.03 gives 500 units and $2 million."
    proof = prover_of("It came to $4,821.", source, tie)["F1"]
    assert proof.state == "untied"
    assert problem in proof.problem
    assert "4821" in tie.replace(",", "") or "4821" not in proof.problem.replace(",", "")


def test_other_blanks_take_their_derived_values():
    prover = prover_of(
        "Sales of 90 less costs of 40 leave 50.",
        "Sales 100. Costs 40.",
        "1,2 = 100@1; 40@1",
        "3 = [1] - [2]",
    )
    assert [prover[id].state for id in ("F1", "F2", "F3")] == ["differs", "holds", "differs"]
    assert prover["F3"].derived == "60"
    assert prover.follows("F3")


def test_one_query_fills_a_table_and_names_its_rows():
    note = "| Depot | Orders | Mean |\n|---|---|---|\n| Hull | 1 | 250.0 |\n| York | 2 | 75.5 |"
    line = "1-4 = select depot, count(*), sum(amount) / count(*) from known group by 1"
    prover = prover_of(note, LEDGER, "view known = select * from orders | all of them", line)
    assert [prover[f"F{n}"].state for n in range(1, 5)] == ["holds"] * 4
    query = prover["F4"].worked.evidence[0]
    assert (query.rows, query.tables[0].file, query.result) == (3, "orders.csv", 75.5)


@pytest.mark.parametrize(
    "query",
    [
        "select 401 from orders limit 1",
        "select sum(amount) * 0 + 401 from orders",
        "select count(*) * '401' / 3 from orders",
        "select amount from orders",
        "select sum(amount) from orders where depot = 'Leeds'",
        "with x as (select 1) delete from orders",
    ],
)
def test_a_query_must_take_its_one_value_from_the_rows(query):
    assert prover_of("The total is 401.", LEDGER, f"1 = {query}")["F1"].state == "untied"


def test_a_formula_takes_queries_in_brackets():
    york = "(select sum(amount) from orders where depot in ('York', ')'))"
    lines = f"1 = {york} / (select sum(amount) from orders) * 100", f"S1 if {york} > 250@3"
    prover = prover_of("York led, with 38%.", LEDGER, *lines)
    assert (prover["F1"].state, prover["S1"].state) == ("holds", "differs")


def test_a_query_gives_dates_and_the_text_of_cells():
    note = "| Order | Depot | Day |\n|---|---|---|\n| A | York | 9 March 2025 |"
    prover = prover_of(
        note,
        LEDGER,
        "1 = select day from orders where id = 2",
        "S2 = select depot from orders where id = 2",
    )
    assert prover["F1"].state == "holds"
    assert (prover["S2"].state, prover["S2"].derived) == ("differs", "Hull")


@pytest.mark.parametrize(
    ("line", "state"),
    [
        ("S1 if 120@1 > 100@1", "holds"),
        ("S1 if 100@1 > 120@1", "differs"),
        ("S1 if 2 > 1", "untied"),
        ("S1 if 120@1", "untied"),
        ("S1 ok", "untied"),
        ("S1 ok @1", "holds"),
        ('S1 absent "zebra"', "untied"),
        ('S1 absent "sales"', "untied"),
        ('S1 absent "penalty"; "fine"', "holds"),
        ("S1 bad | rose | fell | why", "untied"),
    ],
)
def test_a_sentence_needs_evidence(line, state):
    assert (
        prover_of("Sales rose with no penalty.", "Sales went from 100 to 120.", line)["S1"].state
        == state
    )


def test_new_words_may_not_type_a_figure():
    def problem(words):
        return problem_with(
            prover_of(
                "Sales were flat.",
                "Sales went from 100 to 125.",
                f"S1 bad @1 | were flat | {words} | why",
            ),
            "S1",
        )

    assert "typed" in problem("rose by 30")
    assert problem("rose to 125") == problem("rose by {125@1 - 100@1}") == ""


def test_no_figure_is_left_in_what_the_challenger_sees():
    note = "# Q3 2025\n\nSales of $4,821 rose 7.5% in five weeks [2].\n\n"
    note += "| A | B |\n|---|---|\n| North | (63) |"
    prover = prover_of(note, "x")
    text = hidden(prover.claims, prover.claims.lines)
    assert not any(figure in text for figure in ("4,821", "7.5", "five", "63"))
    assert "Q3 2025" in text
    assert "North | ([4])" in text


PIECES = [
    "1",
    "S1",
    "2-3",
    " = ",
    " ok",
    " if ",
    " bad ",
    " either ",
    "100@1",
    '"x"@1',
    "[1]",
    "[1-9]",
    "select ",
    "from orders",
]
PIECES += [
    "view a = ",
    "let b = ",
    "b",
    "|",
    ";",
    ":",
    "(",
    ")",
    "^",
    "/",
    "-",
    " ",
    "'",
    "sum(",
    "{",
    "}",
    "@",
    "9" * 30,
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), max_size=5))
def test_any_lines_give_a_verdict_or_a_problem(lines):
    prover = prover_of(
        "Sales rose from 100 to 120 on 1 May 2025.", LEDGER | {"a.md": "It was 100."}
    )
    for line in lines:
        try:
            prover.ties.read(line, "judge")
        except NotationError:
            continue
    for claim in prover.claims:
        assert not problem_with(prover, claim.id) or prover[claim.id].state != "holds"
