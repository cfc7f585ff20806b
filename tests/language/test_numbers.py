import random
from datetime import date

import pytest
from babel.dates import format_date

from sverka.language.lexicon import may_mean
from sverka.language.numbers import find_numbers, restyle
from sverka.language.numerals import mark_by_groups, write_numeral
from sverka.language.spelled import spelling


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
        ("56 576", "fr", 56576, "", ""),
        ("56\u202f576\u00a0€", "fr", 56576, "EUR", ""),
        ("1 234\u00a0567,5", "fr", 1234567.5, "", ""),
        ("1,2 milliard d'euros", "fr", 1.2e9, "EUR", ""),
        ("3,4 Md€", "fr", 3.4e9, "EUR", ""),
        ("2,5 mil millones de euros", "es", 2.5e9, "EUR", ""),
        ("845 miles de €", "es", 845e3, "EUR", ""),
        ("845 miles", "en", 845, "", "mi"),
        ("3 Billionen", "de", 3e12, "", ""),
        ("3 mil milhões", "pt", 3e9, "", ""),
        ("R$ 1,2 bilhão", "pt", 1.2e9, "BRL", ""),
        ("1.200,- €", "de", 1200, "EUR", ""),
        ("1.234,56-", "de", -1234.56, "", ""),
        ("с 2 миллионами", "ru", 2e6, "", ""),
        ("5 тыс. рублей", "ru", 5e3, "RUB", ""),
        ("+12 345 678 руб.", "ru", 12345678, "RUB", ""),
        ("12 tys. złotych", "pl", 12e3, "PLN", ""),
        ("%12,5", "tr", 12.5, "", "%"),
        ("1兆2000億円", "ja", 1.2e12, "JPY", ""),
        ("3억 5000만 원", "ko", 3.5e8, "KRW", ""),
        ("١٢٬٣٤٥٫٦", "ar", 12345.6, "", ""),
        ("₹5 crore", "en", 5e7, "INR", ""),
        ("£3bn", "en", 3e9, "GBP", ""),
        ("(5)%", "en", -5, "", "%"),
        ("$ (1.2) million", "en", -1.2e6, "USD", ""),
        ("25 basis points", "en", 25, "", "bp"),
        ("1,234 (1)", "en", 1234, "", ""),
        ("Cloud (+21%) grew", "en", 21, "", "%"),
        ("1½ hours", "en", 1.5, "", "h"),
        ("2000 employees", "en", 2000, "", ""),
        ("2,000 units", "en", 2000, "", ""),
        ("in week 3, 12 were late", "en", 12, "", ""),
        ("in the quarter 45 came", "en", 45, "", ""),
        ("a five-year term", "en", 5, "", "year"),
        ("Twenty-three came", "en", 23, "", ""),
        ("two thousand five hundred and six", "en", 2506, "", ""),
        ("one million dollars", "en", 1e6, "USD", ""),
        ("из двадцати трёх", "ru", 23, "", ""),
        ("deux cent cinquante", "fr", 250, "", ""),
        ("centottanta", "it", 180, "", ""),
        ("neuf ans", "fr", 9, "", "year"),
        ("zweihundertfünfzig", "de", 250, "", ""),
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
        "FY2022 and 2024-25, Q3 2024 results",
        "2023 % change",
        "Form 10-K, COVID-19, a V6 and an A320",
        "call (888) 655-9638 or +61 448 881 174",
        "Conference ID: 8080870",
        "7601 Penn Avenue, Richfield, MN 55423",
        "https://example.com/reports/55?page=12",
        "clauses 4.2, 4.3 and 4.7",
        "Page 3 of 15",
        "Revenue (£000) of the two, in litres per 100 km",
        "Adjusted EBITDA (1) was higher",
        "three months ended June 30",
        "one of the Four Seasons hotels",
        "two-thirds, twenty-first, two and a half, a hundred and five",
        "двадцать первый",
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
    assert mark_by_groups(["24.966", "812"]) == ","
    assert mark_by_groups(["24.966", "7.812"]) == ""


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
        ("$(536)", "en", -1540, "$(1,540)"),
        ("−5%", "en", -7, "−7%"),
        ("₹1,23,456.50", "en", 12345678.9, "₹1,23,45,678.90"),
        ("950 €", "fr", 1250, "1\u202f250 €"),
        ("Five years", "en", 23, "Twenty-three years"),
        ("five million", "en", 7e6, "seven million"),
        ("пяти", "ru", 3, "трех"),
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
    ("fr", ",", "\u202f"),
    ("fr", ",", " "),
    ("es", ",", "."),
    ("en", ".", "'"),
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
    pieces += ["five", " hundred ", "½", "h", "pm", "März", "ten", "İ", "年", "月", "日"]
    pieces += ["12", "03", "–"]
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 14)))
        end = 0
        for number in find_numbers(text, rng.choice(("", "en", "ru", "de", "zh", "tr"))):
            assert text[number.start : number.end] == number.text, text
            assert end <= number.start < number.end, text
            end = number.end
            assert restyle(number, number.value)


@pytest.mark.parametrize(
    ("text", "language"),
    [("un bâtiment neuf", "fr"), ("tu sei qui", "it"), ("eine Frage", "de"), ("один из них", "ru")],
)
def test_a_number_word_that_is_mostly_something_else_is_no_figure(text, language):
    assert find_numbers(text, language) == []


@pytest.mark.parametrize(
    ("text", "language", "values"),
    [
        ("$3.8 to $4.0 billion", "en", [3.8e9, 4e9]),
        ("from $900 to $1.2 billion", "en", [900, 1.2e9]),
        ("5%-7%", "en", [5, 7]),
        ("231,0, 143,0 и 108,2 тыс. руб.", "ru", [231e3, 143e3, 108.2e3]),
    ],
)
def test_a_range_or_a_list_shares_its_scale(text, language, values):
    assert [number.value for number in find_numbers(text, language)] == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "language", "value", "new", "expected"),
    [
        ("March 4th, 2025", "en", 20250304, 20241122, "November 22nd, 2024"),
        ("Sept. 4", "en", 904, 502, "May 2"),
        ("4-Mar-25", "en", 20250304, 20261201, "1-Dec-26"),
        ("12/25/2025", "en", 20251225, 20250304, "03/04/2025"),
        ("25/12/2025", "en", 20251225, 20250304, "04/03/2025"),
        ("2025-11-14", "en", 20251114, 20250304, "2025-03-04"),
        ("1er mars 2025", "fr", 20250301, 20250812, "12 août 2025"),
        ("4 de marzo de 2025", "es", 20250304, 20250105, "5 de enero de 2025"),
        ("3. März 2025", "de", 20250303, 20251009, "9. Oktober 2025"),
        ("4 марта 2025", "ru", 20250304, 20250509, "9 мая 2025"),
        ("2025年3月4日", "ja", 20250304, 20251130, "2025年11月30日"),
        ("137:30", "en", 137.5, 140.25, "140:15"),
        ("2:30 p.m.", "en", 14.5, 9, "9:00 a.m."),
        ("9am", "en", 9, 17.5, "5:30pm"),
        ("14h30", "fr", 14.5, 9.25, "09h15"),
    ],
)
def test_dates_and_times_are_read_and_respelled(text, language, value, new, expected):
    (number,) = find_numbers(text, language)
    assert (number.text, number.value, number.other) == (text, value, None)
    assert restyle(number, new, language) == expected


def test_a_date_in_either_order_keeps_both_until_something_settles_it():
    def readings(language, order=""):
        (number,) = find_numbers("03/04/2025", language, order=order)
        return number.value, number.other

    assert readings("en") == (20250304, 20250403)
    assert readings("en", "dm") == readings("fr") == (20250403, None)


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "pt", "nl", "pl", "ru", "sv"])
def test_words_and_dates_read_back_in_any_language(language):
    rng = random.Random(3)
    word = only(spelling(language).write(12, "twelve"), language)
    (day,) = find_numbers(format_date(date(2025, 3, 14), "long", language), language)
    for _ in range(150):
        value = rng.randint(21, 999)
        assert only(restyle(word, value, language) + " €", language).value == value
        digits = int(f"{date.fromordinal(rng.randint(730_000, 745_000)):%Y%m%d}")
        assert [n.value for n in find_numbers(restyle(day, digits, language), language)] == [digits]


def test_a_shared_sign_contradicts_none_of_its_currencies():
    assert may_mean("$", "CAD") and may_mean("元", "TWD")
    assert not may_mean("$", "EUR") and not may_mean("US$", "CAD")
