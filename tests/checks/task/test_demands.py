"""What the task asks for in so many words."""

import pytest
from support.inspecting import found, verdicts

NOTE = "Sales rose this year. Costs stayed flat. The outlook is good."


@pytest.mark.parametrize(
    "task",
    [
        "Write summary.md from source.md.",
        "Подготовьте summary.md по source.md.",
        "根据 source.md 撰写 summary.md。",
        "Erstellen Sie summary.md aus source.md.",
    ],
)
def test_a_required_file(task):
    assert verdicts("required-file", NOTE, {"summary.md": NOTE}, task) == []
    (finding,) = found("required-file", NOTE, {"report.md": NOTE}, task)
    assert (finding.verdict, finding.file) == ("refuted", "report.md")


def test_a_file_that_is_to_be_read_or_avoided_is_not_required():
    task = "Write a note using old.csv. Do not create extra.txt."
    assert found("required-file", NOTE, NOTE, task) == []


@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("Write a note with a section “Risks”.", "Risks"),
        ("Напишите записку с разделом «Риски».", "Риски"),
        ("撰写说明，必须包含章节「风险」。", "风险"),
        ("Schreiben Sie eine Notiz mit dem Abschnitt „Risiken“.", "Risiken"),
    ],
)
def test_a_required_section(task, name):
    assert verdicts("required-part", NOTE, f"# {name}\n\n{NOTE}", task) == []
    assert verdicts("required-part", NOTE, f"# Other\n\n{NOTE}", task) == ["suspect"]


def test_a_section_of_a_source_is_not_required():
    assert found("required-part", f"# Risks\n\n{NOTE}", NOTE, 'Summarise section "Risks".') == []


@pytest.mark.parametrize(
    ("task", "word"),
    [
        ("Answer in at most 20 words.", "sales "),
        ("Ответьте, не более 20 слов.", "продажи "),
        ("回答不超过20字。", "销"),
        ("Antworten Sie in höchstens 20 Wörtern.", "Umsatz "),
    ],
)
def test_a_length_limit(task, word):
    assert verdicts("length-limit", NOTE, word * 20, task) == []
    assert verdicts("length-limit", NOTE, word * 30, task) == ["refuted"]


def test_limits_from_below_on_sentences_and_on_parts():
    assert verdicts("length-limit", NOTE, NOTE, "Write at least 50 words.") == ["refuted"]
    assert verdicts("length-limit", NOTE, NOTE, "Answer in one sentence.") == ["refuted"]
    assert verdicts("length-limit", NOTE, NOTE, "Keep each bullet under 5 words.") == []


@pytest.mark.parametrize(
    ("task", "two", "third"),
    [
        ("Cover: sales, costs, staffing.", "Sales rose and costs fell.", " Staffing held."),
        ("Опишите: продажи, расходы, персонал.", "Продажи и расходы выросли.", " Персонал тот же."),
        ("请说明：销售、成本、人员。", "销售增长，成本下降。", "人员稳定。"),
        (
            "Berichten Sie über: Umsatz, Kosten, Personal.",
            "Der Umsatz und die Kosten sind gestiegen.",
            " Das Personal blieb.",
        ),
    ],
)
def test_a_listed_item_that_is_left_out_is_a_lead(task, two, third):
    assert verdicts("listed-item", NOTE, two + third, task) == []
    assert verdicts("listed-item", NOTE, two, task) == ["unchecked"]


@pytest.mark.parametrize(
    "text",
    [
        "Sales rose by [insert figure] this year.",
        "Продажи выросли на [укажите сумму].",
        "销售额增长了[请填写金额]。",
        "Der Umsatz stieg um [Betrag einfügen].",
    ],
)
def test_a_placeholder(text):
    assert verdicts("placeholder", NOTE, text) == ["suspect"]
    assert verdicts("placeholder", NOTE, text, "Write a template.") == []


def test_a_reference_in_brackets_is_no_placeholder():
    assert found("placeholder", NOTE, "Sales rose [1], see [Addendum 2] and [Enterprise].") == []


@pytest.mark.parametrize(
    ("used", "other"),
    [
        ("Sales rose sharply.", "Rent doubles in May."),
        ("Продажи резко выросли.", "Аренда удвоится весной."),
        ("销售大幅增长。", "租金将会翻倍。"),
        ("Der Umsatz stieg stark.", "Die Miete verdoppelt sich."),
    ],
)
def test_a_source_that_nobody_used(used, other):
    sources = {"a.md": used, "b.md": other}
    (finding,) = found("unused-source", sources, used)
    assert finding.verdict == "unchecked"
    assert "b.md" in finding.text
    assert found("unused-source", sources, [used, other]) == []
