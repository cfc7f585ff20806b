import random
from datetime import date, timedelta

import pytest

from sverka.language.cues import opposite, says
from sverka.language.dates import find_dates
from sverka.language.periods import Period, fiscal_year_end, period_of


@pytest.mark.parametrize(
    "text",
    [
        "4 March 2025",
        "March 4, 2025",
        "2025-03-04",
        "04.03.2025",
        "4 марта 2025",
        "4. März 2025",
        "2025年3月4日",
    ],
)
def test_a_day_in_each_spelling(text):
    assert [day.readings for day in find_dates(f"({text})")] == [[(2025, 3, 4)]]


def test_a_day_with_slashes_keeps_both_readings_unless_one_is_impossible():
    assert set(find_dates("03/04/2025")[0].readings) == {(2025, 4, 3), (2025, 3, 4)}
    assert find_dates("03/24/2025")[0].readings == [(2025, 3, 24)]
    assert find_dates("31.02.2025") == []


def test_any_day_reads_back():
    rng = random.Random(3)
    for _ in range(300):
        day = date(1990, 1, 1) + timedelta(rng.randrange(20_000))
        text = day.strftime(
            rng.choice(("%Y-%m-%d", "%d.%m.%Y", "%d %B %Y", "%b %d, %Y", "%m/%d/%Y"))
        )
        assert (day.year, day.month, day.day) in find_dates(text)[0].readings, text


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Revenue 2025", "2025"),
        ("FY25", "FY2025"),
        ("2024/25", "FY2025"),
        ("third quarter of 2025", "Q3 2025"),
        ("I квартал 2025", "Q1 2025"),
        ("1П 2025", "H1 2025"),
        ("2. Halbjahr 2025", "H2 2025"),
        ("2025年第三季", "Q3 2025"),
        ("2025年第三季 7月", "2025-07"),
        ("January to June 2025", "H1 2025"),
        ("2024 and 2025", "None"),
        ("contract FSA-2025-014", "None"),
        ("$2025 million", "None"),
    ],
)
def test_the_period_of_a_label(text, name):
    assert str(period_of(text)) == name


def test_last_year_is_settled_by_the_title():
    assert period_of("Vorjahr").within(Period(2025, 7, 3)) == Period(2024, 7, 3)


def test_periods_clash_only_if_they_share_no_month():
    assert Period(2025, 1, 3).clashes(Period(2025, 4, 3))
    assert not Period(2025, 1, 3).clashes(Period(2025))
    assert not Period(2025, 1, 3).same(Period(2025))


@pytest.mark.parametrize(
    ("sentence", "month"),
    [
        ("The financial year ends on 30 June.", 6),
        ("Das Geschäftsjahr beginnt am 1. Oktober.", 9),
        ("Our fiscal year runs from April to March.", 3),
        ("The contract ends on 30 June.", None),
    ],
)
def test_when_the_financial_year_ends(sentence, month):
    assert fiscal_year_end(sentence) == month


def test_a_cue_is_a_whole_word_or_the_start_of_one():
    assert says("total", "Totals") and says("total", "Итого") and says("total", "合計")
    assert not says("total", "totally") and not says("rise", "upper")


def test_a_word_of_direction_is_turned_in_its_own_form():
    assert opposite("Sales rose", 6) == ("rose", "fell")
    assert opposite("Выросла", 0) == ("Выросла", "Снизилась")
    assert opposite("upper", 0) is None
