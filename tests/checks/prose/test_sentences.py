"""Sentences against the sources' own sentences, fields and timetables."""

import json

import pytest
from support.inspecting import found, verdicts


@pytest.mark.parametrize(
    ("sentence", "paraphrase"),
    [
        ("The warehouse closes during public holidays.", "On holidays the warehouse stays shut."),
        ("Склад закрывается на время праздников.", "В праздники склад обычно не работает."),
        ("仓库在节假日期间关闭。", "节假日仓库不对外营业。"),
        ("Das Lager schließt während der Feiertage.", "An Feiertagen bleibt das Lager zu."),
    ],
)
def test_only_a_sentence_that_a_source_has_is_supported(sentence, paraphrase):
    assert verdicts("sentence", sentence, sentence) == ["supported"]
    (finding,) = found("sentence", sentence, paraphrase)
    assert finding.verdict == "unchecked"
    assert finding.evidence[0].quote == sentence


def test_part_of_a_sentence_is_not_supported_by_the_whole():
    source = "It is untrue that the warehouse closes during holidays."
    assert verdicts("sentence", source, "The warehouse closes during holidays.") == ["unchecked"]


FLAGS = [
    ("breakfast", "The hotel serves breakfast daily.", "The hotel does not serve breakfast."),
    ("завтрак", "Отель подаёт завтрак гостям.", "Отель не подаёт завтрак гостям."),
    ("早餐", "酒店每天提供早餐。", "酒店不提供早餐服务。"),
    ("Frühstück", "Das Hotel bietet täglich Frühstück.", "Das Hotel bietet Gästen kein Frühstück."),
]


@pytest.mark.parametrize(("key", "affirms", "denies"), FLAGS)
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (True, ["supported", "suspect"]),
        (False, ["suspect", "supported"]),
        (None, ["unsupported", "unsupported"]),
    ],
)
def test_a_sentence_must_agree_with_a_field(key, affirms, denies, value, expected):
    sources = {"hotel.json": json.dumps({"name": "Aster", key: value}, indent=1)}
    assert verdicts("contradicted-field", sources, [affirms, denies]) == expected


def test_each_clause_is_judged_by_itself():
    sources = {"hotel.json": '{"breakfast": true, "sauna": false}'}
    sentence = "The hotel serves breakfast, but it has no sauna."
    assert verdicts("contradicted-field", sources, sentence) == ["supported", "supported"]


def test_a_field_that_is_called_unknown_or_that_free_text_speaks_of_is_left_alone():
    unknown = "It is unknown whether the hotel serves breakfast."
    assert found("contradicted-field", {"h.json": '{"breakfast": null}'}, unknown) == []
    note = "Our guests all praised the breakfast that was served on the terrace."
    sources = {"h.json": json.dumps({"breakfast": None, "note": note})}
    assert found("contradicted-field", sources, "The hotel serves breakfast daily.") == []


def test_a_row_answers_only_for_its_own_record():
    sources = {"vendors.csv": "vendor,certified\nAlder,yes\nBirch,no\n"}
    sentences = ["The vendor Alder is certified.", "The vendor Birch is certified."]
    assert verdicts("contradicted-field", sources, sentences) == ["supported", "suspect"]


HOURS = {"hours.csv": "day,open\nMonday,9:00-17:00\nTuesday,9:00-17:00\nWednesday,10:00-14:00\n"}


@pytest.mark.parametrize(
    "sentence",
    [
        "The desk opens on Monday from 9:00 to {}.",
        "Касса работает в понедельник с 9:00 до {}.",
        "服务台周一的营业时间为9:00至{}。",
        "Der Schalter öffnet am Montag von 9:00 bis {} Uhr.",
    ],
)
def test_a_time_must_stand_in_a_source_for_its_day(sentence):
    assert verdicts("time", HOURS, sentence.format("17:00")) == []
    assert verdicts("time", HOURS, sentence.format("18:30")) == ["unsupported"]
    assert verdicts("time", HOURS, sentence.format("14:00")) == ["suspect"]


def test_a_range_of_days_holds_for_each_of_them():
    sentence = "The desk opens Monday to {} from 9 am to 5 pm."
    assert verdicts("time", HOURS, sentence.format("Tuesday")) == []
    assert verdicts("time", HOURS, sentence.format("Wednesday")) == ["suspect"]


def test_a_ratio_is_no_time():
    assert verdicts("time", HOURS, "Clerks outnumber managers 3:1 at the desk.") == []
