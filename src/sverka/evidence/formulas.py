"""Work out a formula over named quantities, keeping track of their currency, unit and scale."""

import ast
import calendar
import math
import operator
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

LONGEST = 8_000
NO_YEAR = 4
"""Stands for the year of a date that names none. It is a leap year that no source means."""
_CALENDAR = (13, 14, 24, 26, 28, 29, 30, 31, 52, 53, 60, 90, 360, 365, 365.25, 366, 1440, 3600)
# Pound, ounce, mile, foot, inch, two gallons, kilowatt-hour, Fahrenheit, kibibyte, day.
_MEASURES = (0.45359, 28.3495, 1.60934, 0.3048, 2.54, 3.78541, 4.54609, 3.6, 1.8, 1024, 86400)
_TERMS = (0, 1, 100)


class FormulaError(Exception):
    """A formula cannot be worked out. The message says how to mend it."""


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number or a date, with what its source says beside it. Empty or 0 means unknown."""

    value: float | date
    currency: str = ""
    unit: str = ""
    scale: float = 0
    """What 1 stands for: a million, if the source says "4.8 million" and the value is 4.8."""
    typed: bool = False
    """It comes from the formula alone, and from no source."""

    @property
    def number(self) -> float:
        if isinstance(self.value, date):
            raise FormulaError("a date can only be compared, subtracted or moved by days")
        return self.value

    @property
    def stored(self) -> float | str:
        return self.value.isoformat() if isinstance(self.value, date) else self.value


Lookup = Callable[[str], Quantity]


def evaluate(formula: str, lookup: Lookup) -> Quantity:
    """The formula's value. A comparison gives 1 or 0."""
    if len(formula) > LONGEST:
        raise FormulaError("the formula is too long: split it with `let`")
    try:
        result = _value(ast.parse(formula.strip(), mode="eval").body, lookup)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise FormulaError("it is no formula") from error
    except ZeroDivisionError as error:
        raise FormulaError("it divides by zero") from error
    except (ValueError, OverflowError, TypeError, ArithmeticError) as error:
        raise FormulaError("it has no value: check the arguments") from error
    if not isinstance(result.value, date) and not math.isfinite(result.value):
        raise FormulaError("it has no value: words that are no number can only be counted")
    return result


def is_comparison(formula: str) -> bool:
    """Whether a formula that can be worked out gives true or false."""
    return isinstance(ast.parse(formula.strip(), mode="eval").body, ast.Compare | ast.BoolOp)


def is_conversion(number: float) -> bool:
    """Whether a number may be typed as a factor: it converts a scale, a period or a measure."""
    if number <= 0:
        return number == -1
    return any(
        _is_power_of_ten(factor)
        or any(math.isclose(factor, whole) for whole in (*range(2, 13), *_CALENDAR))
        or any(math.isclose(factor, measure, rel_tol=2e-3) for measure in _MEASURES)
        for factor in (number, 1 / number)
    )


def rounded(number: float, decimals: int) -> float:
    """Halves go away from zero, as people and spreadsheets round them."""
    step = Decimal(1).scaleb(-decimals)
    return float((Decimal(f"{number:.15g}") / step).to_integral_value(ROUND_HALF_UP) * step)


def _is_power_of_ten(number: float) -> bool:
    return 0 < number < 1e300 and math.isclose(number, 10.0 ** round(math.log10(number)))


def _value(node: ast.expr, lookup: Lookup) -> Quantity:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Quantity(float(number), typed=True)
        case ast.Name(id=name):
            return lookup(name)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            inner = _value(operand, lookup)
            return replace(inner, value=-inner.number) if isinstance(sign, ast.USub) else inner
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left, lookup), _value(right, lookup))
        case ast.Compare(left=left, ops=ops, comparators=rest):
            sides = [_value(side, lookup) for side in (left, *rest)]
            return Quantity(float(all(list(map(_compared, ops, sides, sides[1:])))))
        case ast.BoolOp(op=op, values=values):
            truths = [_value(value, lookup) for value in values]
            join = all if isinstance(op, ast.And) else any
            return Quantity(
                float(join(t.number for t in truths)), typed=any(t.typed for t in truths)
            )
        case ast.Call(func=ast.Name(id=name), args=[_, *_] as args, keywords=[]):
            return _call(name.lower(), [_value(argument, lookup) for argument in args])
    raise FormulaError("use only numbers from sources, blanks, + - * / ^ and the listed functions")


def _refuse(typed: Quantity) -> FormulaError:
    return FormulaError(f"{typed.number:g} is typed: cite where it stands, as NUMBER@ID")


def _alike(parts: Sequence[Quantity], value: float) -> Quantity:
    """A sum, a mean or the like, which is in the terms that its parts share."""
    cited = [part for part in parts if not part.typed]
    for part in parts:
        if cited and part.typed and abs(part.number) not in _TERMS:
            raise _refuse(part)
    for what in ("currency", "scale"):
        if len({getattr(part, what) for part in cited} - {"", 0}) > 1:
            raise FormulaError(f"it adds or compares amounts that differ in {what}: convert first")
    if not cited:
        return Quantity(value, typed=True)
    first = cited[0]
    return Quantity(
        value,
        first.currency if all(part.currency == first.currency for part in cited) else "",
        first.unit if all(part.unit == first.unit for part in cited) and first.unit != "%" else "",
        first.scale if all(part.scale == first.scale for part in cited) else 0,
    )


def _add(left: Quantity, right: Quantity) -> Quantity:
    if isinstance(right.value, date):
        left, right = right, left
    if not isinstance(left.value, date):
        return _alike([left, right], left.number + right.number)
    if right.typed and right.number and not is_conversion(abs(right.number)):
        raise _refuse(right)
    return Quantity(left.value + timedelta(days=right.number))


def _subtract(left: Quantity, right: Quantity) -> Quantity:
    if isinstance(left.value, date) and isinstance(right.value, date):
        first, second = _in_one_year(left.value, right.value)
        return Quantity(float((first - second).days))
    return _add(left, replace(right, value=-right.number))


def _in_one_year(first: date, second: date) -> tuple[date, date]:
    """Two dates, of which one that names no year takes the other's."""
    year = max(first.year, second.year)
    return (
        first.replace(year=year) if first.year == NO_YEAR else first,
        second.replace(year=year) if second.year == NO_YEAR else second,
    )


def _scaled(amount: Quantity, factor: Quantity, by: float, value: float) -> Quantity:
    """A product or a quotient. Only a typed factor leaves the terms of `amount` known."""
    if not factor.typed:
        return Quantity(value)
    if amount.typed:
        return Quantity(value, typed=True)
    if not is_conversion(abs(factor.number)):
        raise _refuse(factor)
    scale = amount.scale / abs(by) if _is_power_of_ten(abs(by)) else 0
    return Quantity(value, amount.currency, scale=scale)


def _multiply(left: Quantity, right: Quantity) -> Quantity:
    amount, factor = (right, left) if left.typed else (left, right)
    return _scaled(amount, factor, factor.number, left.number * right.number)


def _divide(left: Quantity, right: Quantity) -> Quantity:
    if left.typed and not right.typed and not is_conversion(abs(left.number)):
        raise _refuse(left)
    return _scaled(left, right, 1 / right.number, left.number / right.number)


def _power(base: Quantity, exponent: Quantity) -> Quantity:
    for side, other in ((base, exponent), (exponent, base)):
        if side.typed and not other.typed and not is_conversion(abs(side.number)):
            raise _refuse(side)
    return Quantity(math.pow(base.number, exponent.number), typed=base.typed and exponent.typed)


_OPERATORS: dict[type, Callable[[Quantity, Quantity], Quantity]] = {
    ast.Add: _add,
    ast.Sub: _subtract,
    ast.Mult: _multiply,
    ast.Div: _divide,
    ast.Pow: _power,
}
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
_SUMMARIES: dict[str, Callable[[list[float]], float]] = {
    "sum": math.fsum,
    "avg": statistics.fmean,
    "median": statistics.median,
    "min": min,
    "max": max,
}
_ROUNDINGS: dict[str, Callable[[float], float]] = {
    "abs": abs,
    "floor": math.floor,
    "ceil": math.ceil,
}


def _compared(op: ast.cmpop, left: Quantity, right: Quantity) -> bool:
    """A comparison may type its threshold, as for "more than half", since it gives no figure."""
    if type(op) not in _COMPARISONS or (left.typed and right.typed):
        raise FormulaError("compare values from the sources with < <= > >= == or !=")
    if isinstance(left.value, date) and isinstance(right.value, date):
        return _COMPARISONS[type(op)](*_in_one_year(left.value, right.value))
    if not (left.typed or right.typed):
        _alike([left, right], 0)
    return _COMPARISONS[type(op)](float(f"{left.number:.12g}"), float(f"{right.number:.12g}"))


def _call(name: str, arguments: list[Quantity]) -> Quantity:
    first, *rest = arguments
    if name == "count":
        return Quantity(float(len(arguments)), typed=any(a.typed for a in arguments))
    if isinstance(first.value, date):
        return _dated(name, first.value, rest)
    if name in _SUMMARIES:
        return _alike(arguments, _SUMMARIES[name]([argument.number for argument in arguments]))
    if name in _ROUNDINGS and not rest:
        return replace(first, value=float(_ROUNDINGS[name](first.number)))
    if name == "round" and len(rest) <= 1:
        decimals = int(rest[0].number) if rest else 0
        return replace(first, value=rounded(first.number, max(-15, min(15, decimals))))
    raise FormulaError(f"there is no function {name} for these arguments")


def _dated(name: str, day: date, rest: list[Quantity]) -> Quantity:
    if name in ("min", "max"):
        days: list[Any] = [day, *(other.value for other in rest)]
        return Quantity(min(days) if name == "min" else max(days))
    if name not in ("add_months", "month_end") or len(rest) != (name == "add_months"):
        raise FormulaError(f"there is no function {name} for a date")
    if rest and rest[0].typed and not is_conversion(abs(rest[0].number)):
        raise _refuse(rest[0])
    year, month = divmod(day.year * 12 + day.month - 1 + int(rest[0].number if rest else 0), 12)
    last = calendar.monthrange(year, month + 1)[1]
    return Quantity(date(year, month + 1, min(day.day, last) if rest else last))
