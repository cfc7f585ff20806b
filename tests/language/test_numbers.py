import random

import pytest

from sverka.language.numbers import find_numbers, restyle
from sverka.language.numerals import decimal_mark, mark_by_groups, spelled_numbers, write_numeral


def only(text, language=""):
    (number,) = [n for n in find_numbers(text, language) if n.kind == "amount"]
    return number


@pytest.mark.parametrize(
    ("text", "language", "value", "currency", "unit"),
    [
        ("1,204.5", "en", 1204.5, "", ""),
        ("1 204,5", "ru", 1204.5, "", ""),
        ("1.204,5", "de", 1204.5, "", ""),
        ("CHF 1'204.50", "de", 1204.5, "CHF", ""),
        ("12,34,567 rupees", "en", 1234567, "INR", ""),
        ("(1,200)", "en", -1200, "", ""),
        ("$(12,830)", "en", -12830, "USD", ""),
        ("fell by −5", "en", -5, "", ""),
        ("-£3,001", "en", -3001, "GBP", ""),
        ("worth $1.2M today", "en", 1.2e6, "USD", ""),
        ("EUR 3 billion", "en", 3e9, "EUR", ""),
        ("выручка 120 млн руб.", "ru", 120e6, "RUB", ""),
        ("2 685 тыс. ₸", "ru", 2685e3, "KZT", ""),
        ("31,46 Mio. €", "de", 31.46e6, "EUR", ""),
        ("4.807 T€", "de", 4807e3, "EUR", ""),
        ("營收20,016萬元", "zh", 20016e4, "CNY", ""),
        ("1億2000萬", "zh", 1.2e8, "", ""),
        ("up 12.5%", "en", 12.5, "", "%"),
        ("up 1.3 percentage points", "en", 1.3, "", "pp"),
        ("на 2,5 п. п.", "ru", 2.5, "", "pp"),
        ("提高1.3個百分點", "zh", 1.3, "", "pp"),
        ("a 5 m cable", "en", 5, "", "m"),
        ("$5 m of debt", "en", 5e6, "USD", ""),
        ("45 days", "en", 45, "", "day"),
    ],
)
def test_an_amount_has_its_sign_scale_and_measure(text, language, value, currency, unit):
    number = only(text, language)
    assert (number.value, number.currency, number.unit) == (pytest.approx(value), currency, unit)
    assert text[number.start : number.end] == number.text


@pytest.mark.parametrize(
    "text",
    [
        "in 2025",
        "on 3 March 2025",
        "October 20-21, 2023",
        "at 14:30",
        "version 3",
        "v2.1.0",
        "clause 3.1",
        "invoice INV-20410",
        "the 3rd floor",
        "1. First item",
        "Q3",
        "第3季度",
        "see note [4]",
    ],
)
def test_digits_that_name_or_count_off_are_no_amounts(text):
    assert [n.text for n in find_numbers(text) if n.kind == "amount"] == []


def test_an_ambiguous_number_keeps_both_readings_until_the_language_settles_it():
    number = only("1,204")
    assert {number.value, number.other} == {1204, 1.204}
    assert number.matches(1204) and number.matches(1.204) and not number.matches(12.04)
    assert (only("1,204", "en").value, only("1,204", "en").other) == (1204, None)
    assert (only("1,204", "de").value, only("1,204", "de").other) == (1.204, None)


def test_a_range_shares_its_words_and_its_dash_is_no_minus():
    first, second = find_numbers("from 100-120 million euros", "en")
    assert (first.value, first.currency, second.value) == (100e6, "EUR", 120e6)


def test_a_figure_matches_what_rounds_to_it():
    number = only("$1.2M")
    assert number.matches(1_249_000) and not number.matches(1_251_000)


def test_a_column_settles_its_decimal_mark():
    assert decimal_mark(["1,204", "97,8"]) == ","
    assert decimal_mark(["1,204", "3,100"]) == ""
    assert mark_by_groups(["24.966", "812"]) == ","
    assert mark_by_groups(["24.966", "7.812"]) == ""


def test_numbers_in_words():
    text = "Fifteen people, forty-two cars and two hundred bikes"
    assert list(spelled_numbers(text)) == [15, 42, 200]


@pytest.mark.parametrize(
    ("text", "language", "value", "expected"),
    [
        ("$100 million", "en", 120e6, "$120 million"),
        ("$950", "en", 1250, "$1,250"),
        ("54,0 млн ₽", "ru", 62.4e6, "62,4 млн ₽"),
        ("12 800", "ru", 15000, "15 000"),
        ("8.400 €", "de", 8960, "8.960 €"),
        ("+4.2%", "en", -1.25, "-1.3%"),
        ("(1,200)", "en", 300, "300"),
    ],
)
def test_another_value_is_written_in_the_same_style(text, language, value, expected):
    assert restyle(only(text, language), value, language) == expected


STYLES = [
    ("en", ".", ","),
    ("de", ",", "."),
    ("ru", ",", " "),
    ("ru", ",", "\u00a0"),
    ("zh", ".", ","),
]


def test_whatever_is_written_reads_back_and_can_be_restyled():
    rng = random.Random(1)
    for _ in range(600):
        language, mark, group = rng.choice(STYLES)
        decimals = rng.choice((0, 1, 2, 3))
        first, second = (round(10 ** rng.uniform(0, 9), decimals) for _ in range(2))
        number = only(f"x = {write_numeral(first, decimals, mark, group)} €.", language)
        assert number.value == pytest.approx(first)
        assert only(restyle(number, second, language), language).value == pytest.approx(second)


def test_any_text_gives_numbers_in_order_that_stand_where_they_say():
    rng = random.Random(2)
    pieces = [*"0123456789 .,-()%$€:/+'萬億\n", "млн", "k", " May ", "2025", "e-3", "Q", "руб."]
    for _ in range(1500):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 14)))
        end = 0
        for number in find_numbers(text, rng.choice(("", "en", "ru", "de", "zh"))):
            assert text[number.start : number.end] == number.text, text
            assert end <= number.start < number.end, text
            end = number.end
