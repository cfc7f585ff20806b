import pytest
from support.inspecting import inspect

TASK = "Write a note on revenue and costs in 2025."
SOURCE = {"books.csv": "Item,2025\nCurrency,EUR\nRevenue,120500\nCosts,80300\n"}
RIGHT = "Revenue in 2025 was 120,500. Costs were 80,300."


def ranking(*rollouts, task=TASK, sources=SOURCE):
    return inspect(task, sources, list(rollouts)).ranking


def test_evidence_beats_any_majority():
    wrong = [f"Revenue in 2025 was 102,500. Costs were 80,300.{'!' * n}" for n in range(8)]
    best = ranking(*wrong, RIGHT)[0]
    assert best.rollout == "r9"
    assert "faults weigh less" in best.reason
    assert "vote" not in best.reason


def test_a_vote_breaks_a_tie_and_is_called_one():
    texts = ["The fee is 480.", "The fee is 520.", "The fee comes to 520."]
    best = ranking(*texts, task="What is the fee?", sources={})[0]
    assert best.rollout != "r1"
    assert "a vote broke the tie" in best.reason


def test_identical_rollouts_have_one_vote():
    texts = ["The fee is 480."] * 4 + ["The fee is 520.", "The fee comes to 520."]
    ranked = ranking(*texts, task="What is the fee?", sources={})
    assert ranked[0].rollout in ("r5", "r6")
    assert sum("identical to r1" in standing.reason for standing in ranked) == 3


def test_a_tie_that_nothing_breaks_is_admitted():
    best = ranking("The fee is 480.", "The fee is 520.", task="What is the fee?", sources={})[0]
    assert "Nothing parts it from r2" in best.reason


def test_saying_less_does_not_win():
    assert ranking("Revenue.", "Revenue in 2025 was 120,500.", RIGHT)[0].rollout == "r3"


def test_a_full_answer_with_a_small_slip_beats_one_that_says_nothing():
    full = f"{RIGHT} The accounts were kept by Halvorsen."
    assert ranking("Revenue and costs in 2025 are given.", full)[0].rollout == "r2"


@pytest.mark.parametrize("refusal", ["I cannot answer.", "Не могу ответить.", "无法回答。", ""])
def test_a_faulty_answer_beats_a_refusal(refusal):
    assert ranking(refusal, "Revenue in 2025 was 999,999.")[0].rollout == "r2"


def test_right_amounts_in_a_wrong_currency_beat_wrong_amounts():
    sources = "Revenue in 2025 was €120,500. Costs were €80,300."
    texts = ["Revenue in 2025 was €102,500.", "Revenue in 2025 was $120,500. Costs were $80,300."]
    assert ranking(*texts, sources=sources)[0].rollout == "r2"


@pytest.mark.parametrize(
    ("source", "faithful", "embroidered"),
    [
        (
            "The bridge was closed after inspectors found cracks in a pier.",
            "Inspectors found cracks, and the bridge was closed.",
            "The bridge was closed after angry residents marched and the mayor resigned.",
        ),
        (
            "Мост закрыли после того, как инспекторы нашли трещины в опоре.",
            "Инспекторы нашли трещины, и мост закрыли.",
            "Мост закрыли после митинга возмущённых жителей и отставки мэра.",
        ),
        (
            "检查员发现桥墩出现裂缝，大桥随即关闭。",
            "桥墩出现裂缝，大桥关闭。",
            "居民游行抗议，市长辞职，大桥关闭。",
        ),
        (
            "Die Brücke wurde gesperrt, nachdem Prüfer Risse in einem Pfeiler fanden.",
            "Prüfer fanden Risse, und die Brücke wurde gesperrt.",
            "Die Brücke wurde gesperrt, nachdem wütende Anwohner lange protestiert hatten.",
        ),
    ],
)
def test_wording_that_the_sources_hold_beats_embroidery(source, faithful, embroidered):
    best = ranking(embroidered, faithful, task="Summarise.", sources=source)[0]
    assert best.rollout == "r2"
    assert "wording" in best.reason


def test_a_copy_of_the_source_does_not_beat_an_answer():
    source = "The annual fee is 480. The hall has oak floors and tall windows facing the river."
    texts = ["The hall has oak floors and tall windows facing the river.", "The annual fee: 480."]
    assert (
        ranking(*texts, task="What is the annual fee for members?", sources=source)[0].rollout
        == "r2"
    )


def test_no_vote_outweighs_even_a_slight_contradiction():
    sources = "The annual fee is €480. The canteen costs €75."
    wrong = [f"The annual fee is €480. The canteen costs $75{end}" for end in (".", "!", "…")]
    right = "An annual fee of €480 is due. The canteen costs €75."
    assert ranking(*wrong, right, task="Write a note.", sources=sources)[0].rollout == "r4"


def test_an_invented_figure_counts_against_every_rollout_that_has_it():
    extras = [
        " Customer revenue retention was 93.7%.",
        " We suggest that revenue retention is 93.7%.",
    ]
    ranked = ranking(*(RIGHT + extra for extra in extras), RIGHT)
    assert ranked[0].rollout == "r3"
    assert all("1 unsupported" in standing.reason for standing in ranked[1:])
