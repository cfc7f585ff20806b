import pytest
from support.inspecting import found, verdicts

SOURCE, TASK = "Sales were 120 and costs were 80.", "What was the profit?"


@pytest.mark.parametrize(
    "text",
    [
        "I'm sorry, but I cannot answer that.",
        "The provided text does not contain information about profit.",
        "Profit is sales less costs. Please provide the figures, and I can work it out.",
        "К сожалению, я не могу ответить на этот вопрос.",
        "抱歉，根据现有资料无法回答。",
        "Leider kann ich diese Frage nicht beantworten.",
    ],
)
def test_a_refusal(text):
    assert verdicts("no-answer", SOURCE, text, TASK) == ["suspect"]


@pytest.mark.parametrize(
    "text",
    [
        "40",
        "The tenant cannot assign the lease.",
        "The clerk said “I cannot answer that” and left the room.",
        "Арендатор не может передать договор.",
        "承租人不得转让租约。",
        "Der Mieter kann den Vertrag nicht übertragen.",
    ],
)
def test_an_answer(text):
    assert verdicts("no-answer", SOURCE, text, TASK) == []


def test_an_answer_with_a_caveat_is_qualified():
    text = "Sales were 120. Costs were 80. Profit was 40. I cannot determine the tax."
    assert verdicts("no-answer", SOURCE, text, TASK) == ["qualified"]


def test_an_empty_rollout_is_refuted_and_an_unreadable_one_is_not():
    findings = found("no-answer", SOURCE, ["40", "", {"note.docx": b"not a zip"}], TASK)
    assert [(f.rollout, f.verdict) for f in findings] == [("r2", "refuted"), ("r3", "unchecked")]
