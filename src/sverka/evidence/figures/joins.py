"""Columns that a table only implies: one column times another, or times a rate given elsewhere."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from sverka.evidence.figures.derived import Slip
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.index import FigureIndex
from sverka.evidence.figures.records import FEW_VALUES, Column, Records
from sverka.evidence.figures.wording import stems, terms
from sverka.language import units
from sverka.language.cues import says
from sverka.language.periods import period_of

MOST_ROWS = 20_000
MOST_KEYS = 40
MOST_FACTORS = 4
MOST_RATES = 6


def implied_columns(
    table: Records, index: FigureIndex, slip_of: Callable[[Figure], Slip | None]
) -> list[Column]:
    """`slip_of` tells the rates of drafts and former versions."""
    if len(table.rows) > MOST_ROWS:
        return []
    sums = list(_across(table.columns))
    across = [*sums, *_net(table.columns)]
    plain = [column for column in table.columns if not (sums and _is_dated(column))]
    products = list(_products([*across, *plain][: MOST_FACTORS + 1]))
    bases = [column for column in across + plain if not column.is_rate][:MOST_FACTORS] + products[
        :2
    ]
    products += across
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
            for rates in list(_rates(table, keys, is_money, index))[:MOST_RATES]:
                slips = {key: slip for key, rate in rates.items() if (slip := slip_of(rate))}
                for base in bases:
                    found += _superseded(base, at, keys, rates, is_money, slips)
    return found


def _is_dated(column: Column) -> bool:
    period = period_of(column.sample.header)
    return bool(period and period.months < 12 and not period.is_day and not column.is_rate)


def _across(columns: list[Column]) -> Iterator[Column]:
    """The sum of each row, in a table with a column for each month or quarter."""
    series = defaultdict(list)
    for column in filter(_is_dated, columns):
        period = period_of(column.sample.header)
        assert period
        series[terms(column.sample.header), period.year, period.months, column.scale].append(column)
    for parts in (parts for parts in series.values() if len(parts) > 2):
        rows = {row for part in parts for row in part.values}
        values = {row: sum(part.values.get(row, 0) for part in parts) for row in rows}
        cells = ", ".join(part.formula for part in parts)
        header = f"{parts[0].sample.header} to {parts[-1].sample.header}"
        sample = replace(parts[0].sample, header=header, period=None, per="")
        formula = f"sum(v for v in ({cells}) if isinstance(v, float))"
        yield Column(sample, formula, parts[0].scale, values, implied=True, is_row_sum=True)


def _net(columns: list[Column]) -> Iterator[Column]:
    """Sold less returned, or ordered less cancelled."""
    for gross, less in pairwise(columns):
        is_less = says("credit", less.sample.header) or says("void", less.sample.header)
        if is_less and gross.scale == less.scale and gross.values.keys() == less.values.keys():
            values = {row: value - abs(less.values[row]) for row, value in gross.values.items()}
            sample = replace(
                gross.sample, header=f"{gross.sample.header} less {less.sample.header}"
            )
            formula = f"({gross.formula} - abs({less.formula}))"
            yield Column(sample, formula, gross.scale, values, implied=True, is_row_sum=True)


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
                if named and figure.column not in places and not (is_money and figure.value == 1):
                    groups[figure.column or figure.place.document.name][key].append(figure)
    for group in sorted(groups.values(), key=lambda g: not next(iter(g.values()))[0].currency):
        single = {key: figures[0] for key, figures in group.items() if len(figures) == 1}
        if len(single) >= len(keys) - is_money:
            yield single


def _superseded(
    base: Column,
    at: int,
    keys: dict[str, set[int]],
    rates: dict[str, Figure],
    is_money: bool,
    slips: dict[str, Slip],
) -> Iterator[Column]:
    """The rated columns. One at former rates is paired with the same at those that hold."""
    current = {key: slips[key].right if key in slips else rate for key, rate in rates.items()}
    known = {key: rate for key, rate in current.items() if isinstance(rate, Figure)}
    rights = _rated(base, at, keys, known, is_money) if len(known) == len(rates) else iter(())
    for column in _rated(base, at, keys, rates, is_money):
        if slips:
            column.former = (next(iter(slips.values())), next(rights, None))
        yield column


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
        sample.per = base.sample.per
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
