"""Columns that a table only implies: one column times another, or times a rate given elsewhere."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import combinations

from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.index import FigureIndex
from sverka.evidence.figures.records import FEW_VALUES, Column, Records
from sverka.evidence.figures.wording import stems, terms
from sverka.language import units
from sverka.language.cues import says

MOST_ROWS = 20_000
MOST_KEYS = 40
MOST_FACTORS = 4


def implied_columns(
    table: Records, index: FigureIndex, holds: Callable[[Figure], bool]
) -> list[Column]:
    """`holds` keeps out the rates of drafts and former versions."""
    if len(table.rows) > MOST_ROWS:
        return []
    products = list(_products(table.columns[: MOST_FACTORS + 1]))
    bases = [column for column in table.columns if not column.is_rate][:MOST_FACTORS] + products[:2]
    found = [
        *products,
        *(_other_reading(c) for c in table.columns if c.sample.other and c.sample.value),
    ]
    for at, keys in table.categories.items():
        is_money = at == table.currency_column
        if credits := [key for key in keys if says("credit", key) and 1 < len(keys) <= FEW_VALUES]:
            for base in bases:
                _add_signed(base, at, keys, credits)
        if at == table.unit_column:
            found += [c for base in bases for c in _converted(base, at, keys)]
        elif 1 < len(keys) <= MOST_KEYS:
            for rates in list(_rates(table, keys, is_money, index, holds))[:MOST_FACTORS]:
                for base in bases:
                    found += _rated(base, at, keys, rates, is_money)
    return found


def _other_reading(column: Column) -> Column:
    """A column of numbers such as 24.966 keeps both of its readings."""
    factor = abs((column.sample.other or 0) / column.sample.value)
    return replace(column, scale=column.scale * factor, keys=set(), implied=True)


def _products(columns: list[Column]) -> Iterator[Column]:
    for first, second in combinations(columns, 2):
        if second.sample.currency or first.is_rate:
            first, second = second, first
        a, b = first.sample, second.sample
        if b.currency or first.is_rate or terms(a.header) == terms(b.header):
            continue
        values = {r: v * second.values[r] for r, v in first.values.items() if r in second.values}
        unit = "" if a.currency or (a.unit and b.unit and not second.is_rate) else a.unit or b.unit
        timed = [figure.per for figure in (a, b) if figure.per in ("week", "month", "year")]
        sample = replace(a, header=f"{a.header} × {b.header}", unit=unit * (unit != "%"))
        # A price a month times seats is an amount a month. Times months, it is not.
        is_kept = len(timed) == 1 and not all(says("recurring", f.header) for f in (a, b))
        sample.per = timed[0] if is_kept else ""
        scale = first.scale * second.scale / (100 if second.is_rate else 1)
        yield Column(sample, f"{first.formula} * {second.formula}", scale, values, implied=True)


def _add_signed(base: Column, at: int, keys: dict[str, set[int]], credits: list[str]) -> None:
    """Credit notes and refunds that are listed without a minus are still taken away."""
    if all(base.values.get(row, 0) >= 0 for key in credits for row in keys[key]):
        base.signed = _scaled(base, base.sample, at, keys, dict.fromkeys(credits, -1), "*")


def _rates(
    table: Records,
    keys: dict[str, set[int]],
    is_money: bool,
    index: FigureIndex,
    holds: Callable[[Figure], bool],
) -> Iterator[dict[str, Figure]]:
    """Each column or text that gives one figure for every key. The home currency needs none."""
    places = {place for column in table.columns for place in column.keys}
    groups: defaultdict[Hashable, defaultdict[str, list[Figure]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for key in keys:
        words = stems(key)
        scores = index.scores(dict.fromkeys(words, 1))
        others = [n for n in scores if not table.has(index.places[n])]
        for number in index.best(scores, others, 8) if words else ():
            for figure in index.figures(number):
                named = words <= stems(f"{figure.label} {figure.sentence}")
                if (
                    named
                    and figure.column not in places
                    and holds(figure)
                    and not (is_money and figure.value == 1)
                ):
                    groups[figure.column or figure.place.document.name][key].append(figure)
    for group in groups.values():
        single = {key: figures[0] for key, figures in group.items() if len(figures) == 1}
        if len(single) >= len(keys) - is_money:
            yield single


def _rated(
    base: Column, at: int, keys: dict[str, set[int]], rates: dict[str, Figure], is_money: bool
) -> Iterator[Column]:
    rate = next(iter(rates.values()))
    if base.sample.currency and rate.currency and not is_money:
        return
    factors = {key: f.value / (100 if f.is_percent else 1) for key, f in rates.items()}
    currency = "" if is_money else base.sample.currency or rate.currency
    name = rate.header or "the rate"
    for sign in "*/" if is_money and all(factors.values()) else "*":
        sample = replace(
            base.sample,
            header=f"{base.sample.header} {sign.replace('*', '×')} {name}",
            currency=currency,
            unit="",
        )
        column = _scaled(base, sample, at, keys, factors, sign)
        column.cited = [figure.place for figure in rates.values()]
        column.converts = is_money
        yield column


def _converted(base: Column, at: int, keys: dict[str, set[int]]) -> Iterator[Column]:
    named = {key: units.unit_of(m) for key in keys if (m := units.unit_pattern().fullmatch(key))}
    for unit in dict.fromkeys(named.values()):
        factors = {key: f for key, own in named.items() if (f := units.conversion(own, unit))}
        if len(factors) == len(keys) and not base.sample.currency:
            column = _scaled(base, replace(base.sample, unit=unit), at, keys, factors, "*")
            column.converts = True
            yield column


def _scaled(
    base: Column,
    sample: Figure,
    at: int,
    keys: dict[str, set[int]],
    factors: dict[str, float],
    sign: str,
) -> Column:
    values = {
        row: base.values[row] * factor if sign == "*" else base.values[row] / factor
        for key, rows in keys.items()
        for factor in [factors.get(key, 1)]
        for row in rows
        if row in base.values
    }
    formula = f"{base.formula} {sign} {factors!r}.get(r[{at - 1}].strip(), 1)"
    return Column(sample, formula, base.scale, values, implied=True)
