"""Figures with paired bootstrap intervals."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from pydantic import BaseModel

from sverka.evaluation.metrics import METRICS, Row

DRAWS = 2000
TAIL = 0.025
MEAN = ""
"""The name of the set that stands for the mean over all sets."""
Key = tuple[str, str]
"""A metric and a method."""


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
    """The measured method's figure minus this one, over the same resampled cases."""


class _Series:
    """A figure, and what it is in each resample. None where nothing could be counted."""

    def __init__(self, value: float, draws: list[float | None], count: float, of: float) -> None:
        self.value, self.draws, self.count, self.of = value, draws, count, of

    def estimate(self, scale: float) -> Estimate:
        known = sorted(draw for draw in self.draws if draw is not None) or [self.value]
        cut = int(len(known) * TAIL)
        value, low, high = (
            round(n * scale, 1) + 0.0 for n in (self.value, known[cut], known[~cut])
        )
        return Estimate(value=value, low=low, high=high)

    def minus(self, other: "_Series") -> "_Series":
        pairs = zip(self.draws, other.draws, strict=True)
        draws = [None if a is None or b is None else a - b for a, b in pairs]
        return _Series(self.value - other.value, draws, 0, 0)


def figures_of(rows: Iterable[Row], subject: str) -> list[Figure]:
    """Each set's figures. With several sets, also the mean of those that all of them have."""
    by_set: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_set[row.set].append(row)
    sets = {name: _resampled(name, own) for name, own in by_set.items()}
    if len(sets) > 1:
        shared = [key for key in next(iter(sets.values())) if all(key in s for s in sets.values())]
        sets[MEAN] = {key: _mean([series[key] for series in sets.values()]) for key in shared}
    return [_figure(name, key, own, subject) for name, own in sets.items() for key in own]


def _resampled(name: str, rows: Sequence[Row]) -> dict[Key, _Series]:
    """Every method and metric sees the same draws of cases, which is what pairs them."""
    cases = {case: n for n, case in enumerate(sorted({row.case for row in rows}))}
    columns: dict[Key, tuple[list[float], list[float]]] = {}
    for metric in METRICS:
        for row in rows:
            count, of = row.marks.get(metric, (0, 0))
            if of:
                if (key := (metric, row.method)) not in columns:
                    columns[key] = [0.0] * len(cases), [0.0] * len(cases)
                columns[key][0][cases[row.case]], columns[key][1][cases[row.case]] = count, of
    series = {
        key: _Series(sum(counts) / sum(ofs), [], sum(counts), sum(ofs))
        for key, (counts, ofs) in columns.items()
    }
    chance = random.Random(name)
    for _ in range(DRAWS):
        drawn = chance.choices(range(len(cases)), k=len(cases))
        for key, (counts, ofs) in columns.items():
            of = sum(map(ofs.__getitem__, drawn))
            series[key].draws.append(sum(map(counts.__getitem__, drawn)) / of if of else None)
    return series


def _mean(parts: Sequence[_Series]) -> _Series:
    draws = [
        None if None in each else fmean(each)
        for each in zip(*(part.draws for part in parts), strict=True)
    ]
    count, of = sum(part.count for part in parts), sum(part.of for part in parts)
    return _Series(fmean(part.value for part in parts), draws, count, of)


def _figure(name: str, key: Key, own: dict[Key, _Series], subject: str) -> Figure:
    (metric, method), series = key, own[key]
    scale = 100 if METRICS[metric].better else 1
    estimate = series.estimate(scale)
    if scale == 100 and series.count in (0, series.of):
        # Resampling cases that all agree shows no doubt, so the exact binomial bound stands in.
        doubt = round(100 * (1 - TAIL ** (1 / series.of)), 1)
        estimate.low = round(max(0, estimate.value - doubt), 1)
        estimate.high = min(100, estimate.value + doubt)
    rival = own.get((metric, subject)) if method != subject else None
    return Figure(
        **dict(estimate),
        set=name,
        metric=metric,
        method=method,
        count=round(series.count, 3),
        of=series.of,
        lead=rival.minus(series).estimate(scale) if rival else None,
    )
