"""Compare a derived value with a figure: sign, unit, currency, scale and the rounding shown."""

import math
from dataclasses import dataclass
from datetime import date

from sverka.claims.inputs import NAME
from sverka.evidence.formulas import NO_YEAR, FormulaError, Quantity, rounded
from sverka.language.lexicon import may_mean
from sverka.language.numbers import Number, restyle

MOST_DECIMALS = 8
_RATES = ("%", "pp")


@dataclass(frozen=True, slots=True)
class Comparison:
    same: bool
    derived: str
    """The derived value in the figure's own style. Empty if only its unit differs."""
    remark: str = ""
    """Why it differs in more than its digits, or the caveat with which it is the same."""


def compare(
    number: Number, value: Quantity, verb: str, language: str, *, in_table: bool
) -> Comparison:
    """Whether `value`, in the unit that `number` shows, bears it out.

    Raises FormulaError if the tie is at fault whatever the figure is, so that telling a model so
    reveals nothing.
    """
    if isinstance(value.value, date) and number.text.isdecimal() and len(number.text) <= 2:
        # The first day in "from 9 to 26 September" stands alone.
        value = Quantity(float(value.value.day))
    if isinstance(value.value, date) != (number.kind == "date"):
        raise FormulaError("this blank is a date" if number.kind == "date" else "it is no date")
    if isinstance(value.value, date):
        return _dates(number, value.value, language)
    if value.unit == NAME and (number.currency or number.unit or number.scale != 1):
        raise FormulaError("the number that it cites only names something, such as a clause")
    # A table may state its scale in a header, and a sentence states it at the figure.
    is_scale_shown = number.scale != 1 or (number.currency and not in_table)
    if value.scale and is_scale_shown and not math.isclose(value.scale, number.scale):
        factor = value.scale / number.scale
        raise FormulaError(f"it is not in the scale that the blank shows: multiply by {factor:g}")
    derived = value.number * number.scale
    readings = [(number.value, number.precision)]
    if number.other is not None and number.value:
        readings.append((number.other, number.precision * abs(number.other / number.value)))
    same = any(_holds(shown, step, derived, verb) for shown, step in readings)
    written = _written(number, derived, verb, language)
    if terms := _other_terms(number, value):
        return Comparison(False, "" if same else written, terms)
    return Comparison(same, written)


def _other_terms(number: Number, value: Quantity) -> str:
    ours, theirs = number.currency, value.currency
    if (
        ours
        and theirs
        and ours != theirs
        and not may_mean(number.part(number.currency_span), theirs)
    ):
        return f"The source gives it in {theirs}."
    ours, theirs = ours or number.unit, theirs or value.unit
    is_money = bool(number.currency), bool(value.currency)
    if ours and theirs not in ("", NAME) and ours != theirs and not all(is_money):
        is_rate = number.unit in _RATES or value.unit in _RATES
        if is_rate or any(is_money) or number.unit != value.unit:
            return f"The source gives it in {theirs}."
    return ""


def _holds(shown: float, step: float, derived: float, verb: str) -> bool:
    slack = abs(shown) * 1e-12
    if verb in ("over", "under"):
        # A bound that is far off is true, but any large number of a source would prove it.
        low, high = (shown, derived) if verb == "over" else (derived, shown)
        return low <= high + slack and abs(derived - shown) <= abs(shown)
    if verb == "~":
        # A sum of rounded parts may be off by one in its last digit.
        is_off_by_one = abs(shown) >= 100 * step and abs(derived - shown) <= step + slack
        return is_off_by_one or abs(derived - shown) <= _rough_step(shown, step) / 2 + slack
    return abs(derived - shown) <= step / 2 + slack


def _rough_step(shown: float, step: float) -> float:
    """In "about 392,000", the zeros at the end are rounding. At least a tenth is kept."""
    while shown and round(shown / step) % 10 == 0 and step * 10 <= abs(shown) / 2:
        step *= 10
    return step


def _written(number: Number, derived: float, verb: str, language: str) -> str:
    step = number.precision if verb == "=" else _rough_step(number.value, number.precision)
    if verb in ("over", "under"):
        derived = (math.floor if verb == "over" else math.ceil)(derived / step) * step
    elif verb == "~":
        derived = rounded(derived / step, 0) * step or derived
    if number.other == -number.value and derived * number.value < 0:
        # The brackets around it in the sentence already show the minus.
        derived = -derived
    decimals = -1
    if derived and abs(derived) < number.precision / 2 and number.kind == "amount":
        # It would read as nothing at all, so it gets two digits of its own.
        decimals = min(MOST_DECIMALS, 1 - math.floor(math.log10(abs(derived) / number.scale)))
    return restyle(number, derived, language, decimals=decimals)


def _dates(number: Number, day: date, language: str) -> Comparison:
    year = 0 if day.year == NO_YEAR else day.year
    shown_year = int(number.value) // 10_000
    value = (year or shown_year) * 10_000 + day.month * 100 + day.day
    readings = [int(reading) for reading in (number.value, number.other) if reading]
    same = any(value == r or (not shown_year and value % 10_000 == r) for r in readings)
    remark = "The source names no year." if same and shown_year and not year else ""
    return Comparison(same, restyle(number, float(value), language), remark)
