"""Figures with paired bootstrap intervals."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean

from pydantic import BaseModel

from sverka.evaluation.metrics import METRICS, Row

DRAWS = 2000
TAIL = 0.025
MEAN = ""
"""The name of the set that stands for the mean over all sets."""
Key = tuple[str, str]
"""A metric and a method."""
Column = tuple[tuple[float, float], ...]
"""The mark of each case."""
NONE = (0.0, 0.0)


class Estimate(BaseModel):
    """In percent for a rate, with a 95% interval."""

    value: float
    low: float
    high: float


class Figure(Estimate):
    set: str
    metric: str
    method: str
    count: float
    of: float
    lead: Estimate | None = None
    """The measured method's figure minus this one, over the cases that count for both."""


class _Series:
    """A figure, and what it is in each resample. None where nothing could be counted."""

    def __init__(self, value: float, draws: list[float | None], count: float, of: float) -> None:
        self.value, self.draws, self.count, self.of = value, draws, count, of

    def estimate(self, is_rate: bool, least: float) -> Estimate:
        known = sorted(draw for draw in self.draws if draw is not None) or [self.value]
        cut = int(len(known) * TAIL)
        low, high = known[cut], known[~cut]
        if is_rate and math.isclose(low, high, abs_tol=1e-9):
            # Resampling cases that all agree shows no doubt, yet this share of others may exist.
            unseen = 1 - TAIL ** (1 / self.of)
            low, high = low - unseen * (low - least), high + unseen * (1 - high)
        scale = 100 if is_rate else 1
        value, low, high = (round(n * scale, 1) + 0.0 for n in (self.value, low, high))
        return Estimate(value=value, low=low, high=high)

    def minus(self, other: "_Series") -> "_Series":
        pairs = zip(self.draws, other.draws, strict=True)
        draws = [None if a is None or b is None else a - b for a, b in pairs]
        return _Series(self.value - other.value, draws, 0, min(self.of, other.of))


def figures_of(rows: Iterable[Row], subject: str) -> list[Figure]:
    """Each set's figures. With several sets, also the mean of those that all of them have."""
    by_set: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_set[row.set].append(row)
    own: dict[str, dict[Key, _Series]] = {}
    leads: dict[str, dict[Key, _Series]] = {}
    for name, part in by_set.items():
        own[name], leads[name] = _of_set(name, part, subject)
    if len(by_set) > 1:
        own[MEAN], leads[MEAN] = _means(list(own.values())), _means(list(leads.values()))
    return [
        _figure(name, key, series, leads[name].get(key))
        for name in own
        for key, series in own[name].items()
    ]


def _of_set(
    name: str, rows: Sequence[Row], subject: str
) -> tuple[dict[Key, _Series], dict[Key, _Series]]:
    """Each method's figures, and the subject's lead over it on the cases that count for both."""
    cases = sorted({row.case for row in rows})
    marks = {(row.method, row.case): row.marks for row in rows}
    columns = {
        (metric, method): column
        for metric in METRICS
        for method in dict.fromkeys(row.method for row in rows)
        for column in [tuple(marks.get((method, c), {}).get(metric, NONE) for c in cases)]
        if any(of for _, of in column)
    }
    pairs = {
        key: (_where_counted(ours, theirs), _where_counted(theirs, ours))
        for key, theirs in columns.items()
        if key[1] != subject and (ours := columns.get((key[0], subject)))
        if any(a[1] and b[1] for a, b in zip(ours, theirs, strict=True))
    }
    series = _resampled(name, {*columns.values(), *chain.from_iterable(pairs.values())})
    return (
        {key: series[column] for key, column in columns.items()},
        {key: series[ours].minus(series[theirs]) for key, (ours, theirs) in pairs.items()},
    )


def _where_counted(column: Column, other: Column) -> Column:
    return tuple(mark if of else NONE for mark, (_, of) in zip(column, other, strict=True))


def _resampled(seed: str, columns: set[Column]) -> dict[Column, _Series]:
    """Every column sees the same draws of cases, which is what pairs them."""
    found = {}
    for column in columns:
        counts, ofs = zip(*column, strict=True)
        found[column] = counts, ofs, _Series(sum(counts) / sum(ofs), [], sum(counts), sum(ofs))
    chance, size = random.Random(seed), max(map(len, columns), default=0)
    for _ in range(DRAWS):
        drawn = chance.choices(range(size), k=size)
        for counts, ofs, series in found.values():
            of = sum(map(ofs.__getitem__, drawn))
            series.draws.append(sum(map(counts.__getitem__, drawn)) / of if of else None)
    return {column: series for column, (_, _, series) in found.items()}


def _means(sets: Sequence[dict[Key, _Series]]) -> dict[Key, _Series]:
    shared = (key for key in sets[0] if all(key in each for each in sets))
    return {key: _mean([each[key] for each in sets]) for key in shared}


def _mean(parts: Sequence[_Series]) -> _Series:
    draws = [
        None if None in each else fmean(each)
        for each in zip(*(part.draws for part in parts), strict=True)
    ]
    count, of = sum(part.count for part in parts), sum(part.of for part in parts)
    return _Series(fmean(part.value for part in parts), draws, count, of)


def _figure(name: str, key: Key, series: _Series, lead: _Series | None) -> Figure:
    metric, method = key
    is_rate = bool(METRICS[metric].better)
    return Figure(
        **dict(series.estimate(is_rate, least=0)),
        set=name,
        metric=metric,
        method=method,
        count=round(series.count, 3),
        of=series.of,
        lead=lead.estimate(is_rate, least=-1) if lead else None,
    )
