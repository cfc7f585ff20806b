import pytest
from support.cases import inspected, verdicts

SALES = {"sales.csv": "Region,2024,2025\nNorth,412300,455900\nSouth,298700,276400\n"}
REFUNDS = "Refunds are paid within 30 days of purchase."


def table(*rows, caption=""):
    lines = [f"| {row} |" for row in rows]
    return "\n".join([caption, "", lines[0], "|---" * (rows[0].count("|") + 1) + "|", *lines[1:]])


def test_a_whole_sentence_is_supported_with_its_figures():
    claims, findings = inspected(f"Data is kept for a year. {REFUNDS}", REFUNDS)
    assert [f.id for f in findings] == [claim.id for claim in claims]
    assert {(f.verdict, f.basis, f.quotes[0].quote) for f in findings} == {
        ("supported", "copied", REFUNDS)
    }


@pytest.mark.parametrize(
    "sources",
    [
        {"a.md": f"It is false that r{REFUNDS[1:]}"},
        {"a.md": REFUNDS, "b.md": REFUNDS.replace("30", "14")},
        {"a.md": REFUNDS, "b.md": REFUNDS.replace("paid", "refused")},
        {"a.md": f"# Basic\n\n{REFUNDS}\n\n# Pro\n\n{REFUNDS.replace('30', '60')}"},
        {"a.html": f"<p>Terms</p><p hidden>{REFUNDS}</p>"},
        {"a.html": f"<p>Terms</p><p><del>{REFUNDS}</del></p>"},
        {"spec/task.md": REFUNDS},
    ],
)
def test_a_sentence_that_is_partial_contested_hidden_or_the_tasks_is_left(sources):
    assert set(verdicts(sources, REFUNDS).values()) == {"unchecked"}


def test_a_copied_table_is_supported_with_its_header():
    note = table("Region | 2025 | 2024", "South | 276,400 | 298,700")
    assert set(verdicts(SALES, note).values()) == {"supported"}


@pytest.mark.parametrize(
    "caption", ["In thousands:", "Sales, $k", "£'000", "(USD thousand)", "TEUR"]
)
def test_a_scale_in_the_caption_counts(caption):
    rows = "Region | 2024", "North | 412.3"
    assert verdicts(SALES, table(*rows, caption=caption))["412.3"] == "supported"
    rows = "Region | 2024", "North | 412,300"
    assert verdicts(SALES, table(*rows, caption=caption))["412,300"] == "unchecked"


def test_a_cell_that_differs_is_suspect_and_is_not_edited():
    _, findings = inspected(SALES, table("Region | 2024 | 2025", "North | 412,300 | 459,500"))
    assert [(f.value, f.verdict, f.fix) for f in findings] == [
        ("412,300", "supported", []),
        ("459,500", "suspect", []),
    ]
    assert findings[1].quotes[0].value == "455900"


@pytest.mark.parametrize(
    ("sources", "caption", "cell"),
    [
        ({**SALES, "new.csv": "Region,2024\nNorth,415000\n"}, "", "412,300"),
        ({"s.csv": "Region,2024\nNorth,412300\nNorth,100\n"}, "", "412,300"),
        ({"s.csv": "Region,2024\nNorth,412300\nEast,n/a\nNorth,100\n"}, "", "412,300"),
        ({"s.csv": "Region,2024\nEast,5\nRegion,2023\nNorth,412300\n"}, "", "412,300"),
        ({"s.csv": "Region,2024\nNorth,$412300\n"}, "", "€412,300"),
        ({"s.csv": "Region,2024\nNorth,12\n"}, "", "12%"),
        ({"q1.csv": SALES["sales.csv"]}, "Sales in Q2:", "412,300"),
        ({**SALES, "readme.md": "All amounts are in thousands."}, "", "€412,300"),
        (SALES, "", "-412,300"),
        (SALES, "", "0.4 million"),
    ],
)
def test_a_cell_is_left_where_anything_says_otherwise(sources, caption, cell):
    note = table("Region | 2024", f"North | {cell}", caption=caption)
    assert set(verdicts(sources, note).values()) == {"unchecked"}


def test_an_amount_beside_the_wrong_name_is_not_supported():
    sources = {"s.csv": "id,customer,amount\nA1,Alder,1000\nA2,Birch,1137\n"}
    found = verdicts(sources, {"note.csv": "id,customer,amount\nA1,Birch,1000\n"})
    assert (found["Birch"], found["1000"]) == ("suspect", "unchecked")


@pytest.mark.parametrize(
    ("total", "faults"),
    [("6,600 | 1,290 | 3.1", []), ("6,601 | 1,290 | 3.1", []), ("6,600 | 1,920 | 3.1", ["1,920"])],
)
def test_a_total_is_known_by_its_sums_in_any_language(total, faults):
    rows = "A | 1,100 | 410 | 2.5", "B | 2,300 | 430 | 3.5", "C | 3,200 | 450 | 3.2"
    rows = [f"{row} | {1000 + n}" for n, row in enumerate(rows)]
    note = table("Osa | a | b | c | d", *rows, f"Yhteensä | {total} | 3003")
    assert [f.value for f in inspected({}, note)[1]] == faults


def test_labels_that_meet_another_table_by_chance_raise_no_alarm():
    sources = {"leases.csv": "Item,2024\nCash,75\nLeases,12\n"}
    note = table("Item | 2024", "Cash | 775", "Stock | 2,439")
    assert set(verdicts(sources, note).values()) == {"unchecked"}
