import pytest

from sverka.language.phrasing import currency_like, scale_like
from sverka.language.rates import implied_per, rate_factor, stated_per
from sverka.language.units import conversion, may_mean, stated_measure


@pytest.mark.parametrize(
    ("text", "scale", "currency", "unit"),
    [
        ("(in thousands of euros)", 1e3, "EUR", ""),
        ("Выручка, тыс. руб.", 1e3, "RUB", ""),
        ("單位：新台幣萬元", 1e4, "TWD", ""),
        ("Alle Beträge in TEUR", 1e3, "EUR", ""),
        ("FY2025 ($M)", 1e6, "USD", ""),
        ("£'000", 1e3, "GBP", ""),
        ("open_amount_gbp", None, "GBP", ""),
        ("weight_kg", None, "", "kg"),
        ("Площадь, га", None, "", "ha"),
        ("Terms of a $5 million loan", None, "", ""),
        ("Rates for USD and EUR", None, "", ""),
        ("Price per km", None, "", ""),
    ],
)
def test_a_header_states_the_measure_of_its_figures(text, scale, currency, unit):
    measure = stated_measure(text)
    assert (measure.scale, measure.currency, measure.unit) == (scale, currency, unit)


def test_only_units_of_one_dimension_convert():
    assert conversion("t", "kg") == 1000
    assert conversion("mi", "km") == pytest.approx(1.609344)
    assert conversion("kg", "km") is None


def test_a_shared_sign_contradicts_none_of_its_currencies():
    assert may_mean("$", "CAD") and may_mean("元", "TWD") and not may_mean("$", "EUR")


@pytest.mark.parametrize(
    ("text", "per"),
    [
        (" per mile", "mi"),
        (" a month", "month"),
        (" im Jahr", "year"),
        (" в месяц", "month"),
        ("/km", "km"),
        (" a year ago", ""),
        (" per guest", ""),
    ],
)
def test_what_a_rate_is_per(text, per):
    assert stated_per(text) == per


def test_a_monthly_rate_becomes_a_yearly_one():
    assert rate_factor(implied_per("The monthly fee is"), "year") == 12


def test_a_correction_keeps_the_form_of_what_it_replaces():
    assert [currency_like(w, "EUR", "en") for w in ("$", "USD", "dollars")] == ["€", "EUR", "euros"]
    assert currency_like("руб.", "KZT", "ru") == "тенге"
    assert (scale_like("K", 1e6, "en"), scale_like("Tsd.", 1e6, "de")) == ("M", "Mio.")
