import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.inspecting import clashes, inspect, sides

TASK = "Write a note on revenue and costs."
NO_FIGURES = "The figures are kept elsewhere."


def table(*rollouts, task=TASK, sources=NO_FIGURES):
    return inspect(task, sources, list(rollouts))


@pytest.mark.parametrize(
    "texts",
    [
        ("Revenue was €1,204,500.", "We earned EUR 1.2 million in revenue.", "Revenue: 1,205k EUR"),
        ("Revenue was €1,204,500.", "Выручка составила 1 204,5 тыс. евро.", "收入为120.45万欧元。"),
        ("Der Umsatz lag bei 1,2 Mio. €.", "Выручка — 1,2 млн евро.", "Revenue was €1.2 million."),
        ("The load weighs 2.5 tonnes.", "The load weighs 2,500 kg.", "Die Ladung wiegt 2.500 kg."),
        ("Revenue was $118,400.", "Revenue was about $120,000.", "| Revenue | $118.4k |\n|-|-|"),
        ("Costs were €74,181.", "Costs were €74,200.", "Costs were €74.2k."),
        ("It was signed on 14 March 2025.", "Он подписан 14.03.2025.", "于2025年3月14日签署。"),
    ],
)
def test_one_value_in_any_wording_language_rounding_or_unit(texts):
    first = table(*texts).claims[0]
    assert list(sides(first).values()) == [["r1", "r2", "r3"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "Revenue was €120 million. Costs were €80 million.",
            "Revenue came to €100 million. Costs: €80m.",
        ),
        (
            "Выручка составила 120 млн руб. Расходы — 80 млн руб.",
            "Расходы: 80 млн руб. Выручка — 100 млн руб.",
        ),
        ("营业收入为120万元。成本为80万元。", "成本是80万元。营业收入达到100万元。"),
        (
            "Der Umsatz betrug 120 Mio. €. Die Kosten: 80 Mio. €.",
            "Die Kosten lagen bei 80 Mio. €. Der Umsatz: 100 Mio. €.",
        ),
    ],
)
def test_two_values_of_one_thing_are_a_dispute(first, second):
    (claim,) = clashes(table(first, second))
    assert ["120" in value for value in sides(claim)].count(True) == 1
    assert ["100" in value for value in sides(claim)].count(True) == 1


def test_values_in_two_languages_meet_through_the_source():
    sources = {"sales.csv": "Item,2025\nRevenue,120500\nCosts,80300\n"}
    texts = ["Revenue in 2025 was 125,000.", "Выручка за 2025 год составила 120 500."]
    (claim,) = clashes(table(*texts, sources=sources))
    assert sorted(sides(claim).values()) == [["r1"], ["r2"]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Revenue was $120 million.", "Revenue was €120 million."),
        ("Revenue rose 4.5% on the year.", "Revenue fell 4.5% on the year."),
        ("The lease ends on 14 March 2027.", "The lease ends on 14 May 2027."),
        ("The accounts were audited by Halvorsen.", "The accounts were audited by Okafor."),
        (
            "The lease allows subletting of the hall.",
            "The lease does not allow subletting the hall.",
        ),
        ("Договор разрешает субаренду зала.", "Договор не разрешает субаренду зала."),
        ("Der Vertrag erlaubt die Untermiete.", "Der Vertrag erlaubt die Untermiete nicht."),
        ("合同允许承租人转租大厅。", "合同不允许承租人转租大厅。"),
    ],
)
def test_a_currency_direction_date_name_or_denial_is_a_dispute(first, second):
    assert len(clashes(table(first, second))) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Revenue was €120 million.", "Costs were €80 million."),
        ("Revenue in 2025 was €120 million.", "Revenue in 2024 was €96 million."),
        ("Revenue was €120 million.", "Revenue grew 25%."),
        ("Online revenue was €48m. Store revenue was €72m.", "Store revenue was €72m."),
        ("Revenue was €120m, not the €100m of the draft.", "Revenue was €120m."),
    ],
)
def test_different_things_are_no_dispute(first, second):
    assert clashes(table(first, second)) == []


def test_silence_is_a_position_and_a_refusal_is_none():
    texts = ["Revenue was €120m.", "Business went well this year.", "I'm sorry, I cannot answer."]
    assert sides(table(*texts).claims[0]) == {"€120m": ["r1"], None: ["r2"]}


def test_identical_rollouts_hold_the_same_positions_in_their_own_files():
    text = "Revenue was €120m."
    claim = table({"a.md": text}, {"b.md": text + "\n"}, "Revenue was €100m.").claims[0]
    assert sides(claim) == {"€120m": ["r1", "r2"], "€100m": ["r3"]}
    assert [mention.file for mention in claim.positions[0].mentions] == ["a.md", "b.md"]


def test_what_the_task_asks_about_comes_first():
    text = "The canteen has 45 seats. Revenue was €120m."
    claims = table(text, text + " So it goes.").claims
    assert "Revenue" in claims[0].label
    assert claims[0].stakes > claims[1].stakes


def test_a_finding_knows_its_row():
    inspection = table("Revenue was €120m.", "Revenue was €100m.", sources="Revenue was €120m.")
    assert {f.claim for f in inspection.findings if f.value} == {inspection.claims[0].id}


def test_json_and_csv_are_lined_up_by_record_and_field():
    rows = [{"store": "Birch", "Rent": "1,200.00"}, {"store": "Alder", "Rent": 950}]
    first = {
        "out.json": json.dumps([{"store": "Alder", "rent": 900}, {"store": "Birch", "rent": 1200}])
    }
    (claim,) = clashes(table(first, {"result.json": json.dumps(rows)}))
    assert "Alder" in claim.label
    assert sides(claim) == {"900": ["r1"], "950": ["r2"]}


def test_a_file_that_only_some_deliver():
    claims = table({"a.md": "Fine.", "b.md": "Also."}, {"a.md": "Fine."}).claims
    assert [(c.label, sides(c)) for c in claims] == [
        ("The file b.md", {"delivered": ["r1"], None: ["r2"]})
    ]


def test_the_answer_is_the_figure_that_the_working_ends_on():
    texts = [
        "Profit was $30m and sales were $120m. So the margin is 30 / 120 = 25%.",
        "The profit margin was 0.25.",
        "The profit margin is 20%, on sales of $150m.",
    ]
    answer = table(*texts, task="What was the profit margin?").claims[0]
    assert answer.is_answer
    assert list(sides(answer).values()) == [["r1", "r2"], ["r3"]]


@pytest.mark.parametrize(
    ("task", "yes", "no"),
    [
        ("Is the lease renewable?", "Yes, it is.", "The lease is not renewable at all."),
        ("Можно ли продлить аренду?", "Да, можно.", "Нет, нельзя."),
        ("租约可以续签吗？", "是的，可以续签。", "不是，到期即终止。"),
        ("Ist der Vertrag verlängerbar?", "Ja, um ein Jahr.", "Nein, er endet."),
    ],
)
def test_the_answer_yes_or_no(task, yes, no):
    assert sides(table(yes, no, task=task).claims[0]) == {"yes": ["r1"], "no": ["r2"]}


SENTENCES = st.builds(
    "{} {} {}.".format,
    st.sampled_from(["Revenue", "Online revenue", "Costs in 2024", "Выручка", "收入"]),
    st.sampled_from(["was", "was not", "fell", "was about"]),
    st.sampled_from(["0", "0%", "€1.2m", "$1,204,000", "-7%", "12 kg", "3 May 2025", "good"]),
)


@settings(max_examples=25)
@given(st.lists(st.lists(SENTENCES, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=4))
def test_every_rollout_has_a_place_in_every_row_and_in_the_ranking(texts):
    inspection = table(*texts, task="What was the revenue?")
    names = {f"r{number}" for number in range(1, len(texts) + 1)}
    assert sorted(standing.rollout for standing in inspection.ranking) == sorted(names)
    for claim in inspection.claims:
        assert {name for position in claim.positions for name in position.rollouts} == names
        assert 0 <= claim.stakes <= 1


def test_one_clash_among_many_fields_keeps_its_row():
    rows = "site,state\n" + "".join(f"S{number},open\n" for number in range(400))
    inspection = table({"a.csv": rows}, {"a.csv": rows.replace("S399,open", "S399,shut")})
    assert len(inspection.claims) == 200
    assert [sides(claim) for claim in clashes(inspection)] == [{"open": ["r1"], "shut": ["r2"]}]


@settings(max_examples=40)
@given(st.lists(st.text("0159.,:%€$ -–“”\n|#?aАB年月日", max_size=40), min_size=2, max_size=3))
def test_no_text_breaks_a_check(texts):
    task, *rollouts = texts
    inspection = inspect(f"What is:\n- {task}?", f"x {task}", [f"x {text}" for text in rollouts])
    assert len(inspection.ranking) == len(rollouts)
