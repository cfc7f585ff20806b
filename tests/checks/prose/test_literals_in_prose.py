"""Quotes, names, dates, versions and cited files."""

import pytest
from support.inspecting import found, verdicts

QUOTES = {
    "en": (
        "The chair opened the meeting. We will not raise prices before the summer, she said.",
        "The chair said “we will not raise prices before the summer”.",
        "The chair said “we will certainly double prices before the winter”.",
    ),
    "ru": (
        "Директор открыл встречу. Мы не будем повышать цены до конца лета.",
        "Директор заявил: «мы не будем повышать цены до конца лета».",
        "Директор заявил: «мы обязательно удвоим цены уже этой зимой».",
    ),
    "zh": (
        "总经理主持了会议。我们在夏天结束之前不会提高产品价格。",
        "总经理表示“我们在夏天结束之前不会提高产品价格”。",
        "总经理表示“我们今年冬天一定会把所有价格翻倍”。",
    ),
    "de": (
        "Die Chefin eröffnete die Sitzung. Wir werden die Preise vor dem Sommer nicht erhöhen.",
        "Die Chefin sagte: „Wir werden die Preise vor dem Sommer nicht erhöhen“.",
        "Die Chefin sagte: „Wir werden die Preise im Winter sicher verdoppeln“.",
    ),
}


@pytest.mark.parametrize("language", QUOTES)
def test_a_quote_must_stand_in_a_source(language):
    source, real, invented = QUOTES[language]
    assert verdicts("quote", source, real) == ["supported"]
    assert verdicts("quote", source, invented) == ["unsupported"]


def test_a_quote_may_leave_words_out_and_a_term_is_no_quote():
    source = QUOTES["en"][0]
    assert verdicts("quote", source, 'She said "we will not raise … the summer".') == ["supported"]
    assert verdicts("quote", source, 'This is the so-called "price freeze" policy.') == []


def test_a_translated_quote_is_unchecked():
    assert verdicts("quote", QUOTES["ru"][0], QUOTES["en"][1]) == ["unchecked"]


def test_an_absence_proves_nothing_while_a_source_is_unread():
    sources = {"minutes.md": QUOTES["en"][0], "scan.pdf": b"%PDF-1.4 broken"}
    (finding,) = found("quote", sources, QUOTES["en"][2])
    assert finding.verdict == "unchecked"
    assert "scan.pdf" in finding.reason


@pytest.mark.parametrize(
    ("source", "sentence", "real", "invented"),
    [
        ("Marta Okafor signed the lease.", "The lease was signed by {}.", "Okafor", "Lindqvist"),
        ("Договор подписал Сергей Петров.", "Договор был подписан {}.", "Петровым", "Кузнецовым"),
        ("Den Vertrag hat Eva Brandt.", "Den Vertrag hat Frau {} geprüft.", "Brandt", "Keller"),
        ("租约由王建国签署。", "这份租约由总经理{}先生签署。", "王建国", "李志强"),
    ],
)
def test_a_name_must_stand_in_a_source(source, sentence, real, invented):
    assert found("name", source, sentence.format(real)) == []
    (finding,) = found("name", source, sentence.format(invented))
    assert finding.verdict == "unsupported"
    assert finding.value
    assert finding.value in invented


@pytest.mark.parametrize(
    "sentence",
    [
        "The office moved to New York on a Monday in March.",
        "The office has many Kenyan customers.",
        "The office is kept at twenty degrees Celsius.",
        "The office figures are in the Summary sheet.",
    ],
)
def test_capitals_that_are_no_new_name(sentence):
    assert found("name", "The office in NY serves customers from Kenya.", sentence) == []


def test_a_misspelt_name_is_shown_beside_the_right_one():
    (finding,) = found("name", "It was sold to Halvorsen.", "The firm was sold to Halversen.")
    assert "Halvorsen" in finding.reason


@pytest.mark.parametrize(
    "sentence",
    [
        "The lease was signed on March {}, 2025.",
        "Договор аренды подписан {} марта 2025 года.",
        "租约于2025年3月{}日签署。",
        "Der Vertrag wurde am {}.03.2025 unterschrieben.",
    ],
)
def test_a_date_must_stand_in_a_source_in_any_spelling(sentence):
    source = "The lease was signed on 2025-03-14."
    assert verdicts("date", source, sentence.format(14)) == ["supported"]
    assert verdicts("date", source, sentence.format(17)) == ["unsupported"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Notice is due 30 days later, on April 13, 2025.",
        "The quarter closed on March 31, 2025.",
        "We propose to meet on May 6, 2025.",
    ],
)
def test_a_date_that_may_be_worked_out_is_unchecked(sentence):
    assert verdicts("date", "The lease was signed on 2025-03-14.", sentence) == ["unchecked"]


def test_a_year_far_from_those_of_the_sources():
    source = "The lease was signed in 2025."
    assert verdicts("date", source, "The firm was founded in 1987.") == ["unsupported"]
    assert verdicts("date", source, "The lease runs until 2028.") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "It needs version {}.",
        "Нужна версия {}.",
        "需要版本{}。",
        "Es braucht die Version {} dafür.",
    ],
)
def test_a_version_must_stand_in_a_source(sentence):
    source = "The service runs on Python 3.11.4."
    assert verdicts("version-number", source, sentence.format("3.11")) == ["supported"]
    assert verdicts("version-number", source, sentence.format("3.1")) == ["unsupported"]


@pytest.mark.parametrize(
    "sentence",
    ["The rate is in {}.", "Ставка взята из {}.", "费率来自 {}。", "Der Satz steht in {}."],
)
def test_a_cited_file_must_exist(sentence):
    sources = {"terms/rates.md": "The rate is fixed."}
    assert verdicts("cited-file", sources, sentence.format("rates.md")) == []
    assert verdicts("cited-file", sources, sentence.format("tariff.xlsx")) == ["unsupported"]


def test_a_cited_line_must_exist():
    sources = {"app.py": "a = 1\nb = 2\n"}
    assert verdicts("cited-file", sources, "The value is set in app.py:2.") == []
    (finding,) = found("cited-file", sources, "The value is set in app.py:40.")
    assert "ends at line 2" in finding.reason


def test_a_proposed_or_missing_file_is_not_cited():
    assert found("cited-file", "Terms.", "We should add a glossary.md. There is no log.txt.") == []
