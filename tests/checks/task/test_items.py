"""Items that a task lists, and the rows that they pick from a table."""

import pytest
from support.inspecting import found, verdicts

CASES = {
    "en": (
        "Write a note with:\n- the number of staff\n- permits that expire before 30 June 2026",
        "Permit,Holder,Expires\nCrane,{0},2026-02-28\nGas,{1},2027-08-31\nLift,{2},2026-05-15\n",
        "We have a staff of 57.",
    ),
    "ru": (
        "Укажите:\n1. численность штата;\n2. лицензии, срок которых истекает до 30 июня 2026 года.",
        "Лицензия,Владелец,Срок\nКран,{0},28.02.2026\nГаз,{1},31.08.2027\nЛифт,{2},15.05.2026\n",
        "В штате 57 человек.",
    ),
    "zh": (
        "须包含：\n\n员工人数；\n\n2026年6月30日前到期的许可证。",
        "许可证,持有人,到期日\n起重,{0},2026-02-28\n燃气,{1},2027-08-31\n电梯,{2},2026-05-15\n",
        "现有员工57人。",
    ),
    "de": (
        "Die Notiz nennt:\n- die Zahl der Mitarbeiter\n- Lizenzen mit Ablauf vor dem 30.06.2026",
        "Lizenz,Inhaber,Ablauf\nKran,{0},28.02.2026\nGas,{1},31.08.2027\nLift,{2},15.05.2026\n",
        "Wir haben in diesem Jahr 57 Mitarbeiter.",
    ),
}
PERMITS = {"permits.csv": CASES["en"][1].format("Alder", "Birch", "Cedar")}
STAFF = CASES["en"][2]


@pytest.mark.parametrize("language", CASES)
def test_rows_that_an_unanswered_item_picks_are_added(language):
    task, table, note = CASES[language]
    sources = {"permits.csv": table.format("Alder", "Birch", "Cedar")}
    (finding,) = found("listed-item", sources, note, task)
    assert finding.verdict == "suspect"
    assert [quote.locator for quote in finding.evidence] == ["L2", "L4"]
    (insert,) = finding.fix
    assert all(quote.value in insert.text for quote in finding.evidence)
    assert "2027" not in insert.text
    assert found("listed-item", sources, f"{note}\n\n{insert.text}", task) == []


def test_rows_given_in_other_words_answer_the_item():
    note = f"{STAFF} Renew Crane by 28 February 2026 and Lift by 15 May 2026."
    assert found("listed-item", PERMITS, note, CASES["en"][0]) == []


def test_the_end_of_the_year_is_a_bound_where_the_year_is_known():
    task = "Cover:\n- staff\n- permits that expire before the end of the year"
    assert found("listed-item", PERMITS, STAFF, task)[0].fix == []
    sources = {**PERMITS, "log.md": "Inspected on 3 February 2026."}
    assert len(found("listed-item", sources, STAFF, task)[0].evidence) == 2


def test_an_amount_picks_rows_too():
    sources = {"q.csv": "Supplier,Pass rate\nAlder,99.1%\nBirch,96.4%\nCedar,98.6%\n"}
    task = "Cover:\n- staff\n- suppliers with a pass rate below 98%"
    (finding,) = found("listed-item", sources, STAFF, task)
    assert finding.fix[0].text.endswith(": Birch (96.4%).")


@pytest.mark.parametrize(
    "item",
    [
        "permits that expire by 15 May 2026",
        "permits that do not expire before 30 June 2026",
        "how many permits expire before 30 June 2026",
        "permits that expire after 1 March 2026 and before 30 June 2026",
        "permits that expire before 30 June",
        "our appetite for risk",
    ],
)
def test_a_doubtful_selection_is_left_to_a_person(item):
    (finding,) = found("listed-item", PERMITS, STAFF, f"Cover:\n- staff\n- {item}")
    assert (finding.verdict, finding.fix) == ("suspect", [])


@pytest.mark.parametrize(
    "item", ["Use plain language", "Exclude lapsed permits", "Amounts must be in euros"]
)
def test_a_rule_of_manner_need_not_be_mentioned(item):
    assert found("listed-item", PERMITS, STAFF, f"Rules:\n- {item}\n- mention staff") == []


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("the change on the year before", "That is 4% more."),
        ("when payment is due", "Pay by 3 May 2026."),
        ("outlook", "Next year looks good."),
    ],
)
def test_an_item_that_may_be_answered_in_other_words_is_no_fault(item, words):
    task = f"Cover:\n- staff\n- {item}"
    assert "suspect" not in verdicts("listed-item", PERMITS, f"{STAFF} {words}", task)


def test_a_figure_that_is_traced_to_the_item_answers_it():
    sources = {"hr.csv": "Item,2025\nAttrition,11.4%\nHeadcount,570\n"}
    task, note = "Cover:\n- attrition\n- headcount", "Attrition was 11.4% in 2025."
    assert verdicts("listed-item", sources, note, task) == ["suspect"]
    assert verdicts("listed-item", sources, f"{note} We employed 570 in 2025.", task) == []
