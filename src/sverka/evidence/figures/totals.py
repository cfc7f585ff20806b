"""Sums, counts and averages over the rows of source tables that a claim's words pick out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, groupby

from sverka.evidence.corpus import Place
from sverka.evidence.figures.derived import SAME, Slip, Total, derive, slips
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.records import FEW_VALUES, Column, Records, records_of
from sverka.evidence.figures.wording import Wording
from sverka.language.cues import says
from sverka.language.periods import Period, period_of
from sverka.records.document import Document

LARGE = 5000
MOST_COLUMNS = 8
MOST_IMPLIED = 10
MOST_TABLES = 5


@dataclass(frozen=True, slots=True)
class Filter:
    """Keep the rows with this text in a column, or those without it."""

    column: int
    text: str
    keep: bool = True


@dataclass(frozen=True, slots=True)
class Pick:
    """Some rows of a table."""

    filters: tuple[Filter, ...]
    period: Period | None
    clean: bool = False
    """Without the void and the repeated rows."""


class Totals:
    """Every table of records in the sources. A total is worked out when it is first asked for."""

    def __init__(
        self,
        documents: Iterable[Document],
        year_end: int,
        implied: Callable[[Records], list[Column]],
    ) -> None:
        self.tables = records_of(documents)
        self.year_end = year_end
        self._implied = cache(implied)
        self._rows: dict[tuple[Records, Pick], list[int]] = {}
        self._totals: dict[tuple[Records, Pick, Column | None, bool], Total | None] = {}
        self._keys: dict[Total, tuple[Records, Pick, Column | None, bool]] = {}
        self._facts: dict[tuple[Records, Pick, Column, bool], list[Fact]] = {}
        self._by_word: defaultdict[str, list[Records]] = defaultdict(list)
        for table in self.tables:
            for word in table.words:
                self._by_word[word].append(table)

    def named(self, claim: Figure, wording: Wording) -> Iterator[tuple[float, Fact]]:
        """The totals that the claim may state or rest on, each with how well it is named."""
        mean = bool(says("average", wording.wider))
        for table in self._likely(wording):
            columns = self._columns(table, wording)
            periods = list(self._periods(table, claim, wording))
            for filters, named in self._filters(table, wording):
                for period, timely in periods:
                    pick, score = Pick(filters, period), named + timely
                    if not self._picked(table, pick):
                        continue
                    for worth, column in columns:
                        for average in [False] * (not column.is_rate) + [True] * mean:
                            for fact in self._readings(table, pick, column, average):
                                yield score + worth, fact
                    for clean in dict.fromkeys([False, bool(table.void or table.repeats)]):
                        count = self._total(table, replace(pick, clean=clean), None, False)
                        if count and count.value > 1:
                            yield score - 0.3, count

    def calendar_slip(self, fact: Figure, period: Period) -> Fact | None:
        """A table's own total of a calendar year, if it is taken for the financial year's."""
        if not period.fiscal or self.year_end == 12 or not says("total", fact.label):
            return None
        for table in self.tables:
            for column in (column for column in table.columns if fact.column in column.keys):
                for other in self._readings(table, Pick((), period), column, False):
                    if slips(other) and abs(other.value - fact.value) <= fact.precision:
                        return other
        return None

    def cutoff_slip(self, total: Total, period: Period) -> Fact | None:
        """A total that is given for a period, but takes in rows from outside it."""
        table, pick, column, average = self._keys[total]
        if (
            period.is_day
            or period.year < 0
            or not table.months
            or (pick.period and pick.period.same(period))
        ):
            return None
        inside = replace(pick, period=period)
        share = len(self._picked(table, inside)) / len(self._picked(table, pick))
        # If most rows are from other months, it is a balance that stands in this one.
        if not 0.4 < share < 1 or not (right := self._total(table, inside, column, average)):
            return None
        reason = f"It takes in rows from outside {period}."
        return derive(SAME, [total], Slip("period", reason, right, certain=share > 0.75))

    def _columns(self, table: Records, wording: Wording) -> list[tuple[float, Column]]:
        def best(columns: list[Column], count: int, cost: float) -> list[tuple[float, Column]]:
            scored = [(min(3, wording.affinity(c.sample)) - cost, c) for c in columns]
            return sorted(scored, key=lambda pair: -pair[0])[:count]

        return best(table.columns, MOST_COLUMNS, 0.1) + best(
            self._implied(table), MOST_IMPLIED, 0.7
        )

    def _likely(self, wording: Wording) -> list[Records]:
        if len(self.tables) <= MOST_TABLES:
            return self.tables
        scores: defaultdict[Records, float] = defaultdict(float)
        for word, weight in wording.weights.items():
            tables = self._by_word.get(word, [])
            for table in tables[:200]:
                scores[table] += weight / len(tables)
        return sorted(scores, key=lambda table: -scores[table])[:MOST_TABLES]

    def _filters(
        self, table: Records, wording: Wording
    ) -> Iterator[tuple[tuple[Filter, ...], float]]:
        found = {key for word in wording.weights for key in table.by_word.get(word, ())[:300]}
        covers = {key: min(1.5, wording.cover(key[1])) for key in found}
        best = sorted((k for k in covers if covers[k] >= 0.3), key=lambda k: (-covers[k], k))[:4]
        named = [
            (tuple(Filter(*key) for key in keys), sum(covers[key] for key in keys))
            for count in range(4)
            for keys in combinations(best, count)
            if len({column for column, _ in keys}) == count
        ]
        implied = [
            (Filter(column, text, keep), -0.6)
            for column, values in table.categories.items()
            if 1 < len(values) <= FEW_VALUES < len(table.rows) <= LARGE
            for text in values
            for keep in ((True, False) if len(values) > 2 else (True,))
        ]
        for filters, score in named:
            yield filters, score
            for extra, cost in implied:
                if all(extra.column != other.column for other in filters):
                    yield (*filters, extra), score + cost

    def _periods(
        self, table: Records, claim: Figure, wording: Wording
    ) -> Iterator[tuple[Period | None, float]]:
        yield None, 0.2
        if not table.months:
            return
        own = claim.period
        found = {period: 0.5 for period in wording.periods if period.year >= 0}
        if own and own.year >= 0:
            found[own] = 1.0 if claim.period_stated else 0.6
        for period, score in list(found.items()):
            if period.year:
                found.setdefault(replace(period, year=period.year - 1), score / 2)
                found.setdefault(replace(period, year=period.year + 1), 0)
                found.setdefault(replace(period, first=1, months=12, is_day=False), score / 2)
            if period.first > period.months:
                found.setdefault(replace(period, first=period.first - period.months), score / 3)
        yield from found.items()

    def _readings(self, table: Records, pick: Pick, column: Column, average: bool) -> list[Fact]:
        """The total that is right, and those that are mistaken for it, each with its slip."""
        key = (table, pick, column, average)
        if key not in self._facts:
            self._facts[key] = list(self._right_and_wrong(*key))
        return self._facts[key]

    def _right_and_wrong(
        self, table: Records, pick: Pick, column: Column, average: bool
    ) -> Iterator[Fact]:
        rows, period = self._picked(table, pick), pick.period
        # A table's one row is found as a figure, with all that is known about it.
        if len(rows) == 1 and not column.implied:
            return
        raw = self._total(table, pick, column, average)
        right = self._total(table, replace(pick, clean=True), column, average) or raw
        net = column.signed and self._total(
            table, replace(pick, clean=True), column.signed, average
        )
        if raw and right and net and abs(net.value) != abs(right.value):
            yield net
            yield derive(
                SAME, [raw], Slip("void-rows", "It adds credits instead of deducting them.", net)
            )
        elif raw and right and (mixed := _mixture(table, rows, column)):
            yield derive(SAME, [raw], Slip(*mixed))
        elif raw and right and raw.value != right.value:
            what = "are cancelled or rejected" if table.void.intersection(rows) else "are repeated"
            yield right
            yield derive(SAME, [raw], Slip("void-rows", f"It counts rows that {what}.", right))
        elif raw:
            yield raw
        if not (
            period and period.fiscal and period.months > table.step == 1 and self.year_end != 12
        ):
            return
        calendar = replace(pick, period=replace(period, fiscal=False))
        wrong = self._total(table, calendar, column, average)
        if wrong and (not right or right.value != wrong.value):
            reason = (
                f"It adds up the calendar months of {wrong.period}, "
                f"but the financial year ends with month {self.year_end}."
            )
            whole = set(self._months(period)) <= set(table.months)
            slipped = derive(
                SAME, [wrong], Slip("financial-year", reason, right if whole else None)
            )
            slipped.period, slipped.row = period, (table, calendar, "fiscal")
            yield slipped

    def _months(self, period: Period) -> range:
        """Months counted from year 0."""
        shift = self.year_end - 12 if period.fiscal and period.months > 1 else 0
        first = period.year * 12 + period.first - 1 + shift
        return range(first, first + period.months)

    def _picked(self, table: Records, pick: Pick) -> list[int]:
        if (table, pick) not in self._rows:
            filters, period = pick.filters, pick.period
            if pick.clean:
                rows = self._picked(table, replace(pick, clean=False))
                rows = [row for row in rows if row not in table.void and row not in table.repeats]
            elif filters:
                rows, last = self._picked(table, Pick(filters[:-1], period)), filters[-1]
                having = table.categories[last.column][last.text]
                rows = [row for row in rows if (row in having) == last.keep]
            elif period:
                months = self._months(period if table.step == 1 else replace(period, fiscal=False))
                months = months if period.months >= table.step else range(0)
                wanted = [m for m in table.months if (m if period.year else m % 12) in months]
                rows = sorted(row for month in wanted for row in table.months[month])
            else:
                rows = list(range(len(table.rows)))
            self._rows[table, pick] = rows
        return self._rows[table, pick]

    def _total(
        self, table: Records, pick: Pick, column: Column | None, average: bool
    ) -> Total | None:
        if pick.clean and not (table.void or table.repeats):
            pick = replace(pick, clean=False)
        key = (table, pick, column, average)
        if key not in self._totals:
            rows = self._picked(table, pick)
            rows = [row for row in rows if row in column.values] if column else rows
            total = self._totals[key] = (
                _add_up(table, rows, pick, column, average) if rows else None
            )
            self._keys |= {total: key} if total else {}
        return self._totals[key]


def _mixture(table: Records, rows: list[int], column: Column) -> tuple[str, str] | None:
    """The check and the reason, if the rows are in several currencies or units."""
    if column.converts or column.is_rate or column.sample.unit:
        return None
    for at, check in ((table.currency_column, "currency"), (table.unit_column, "unit")):
        # A header that names its currency has been converted already, and a count has none.
        own = column.sample.currency or (
            check == "currency" and says("count", column.sample.header)
        )
        if at and not (own and column.one_currency):
            named = [key for key, held in table.categories[at].items() if not held.isdisjoint(rows)]
            if len(named) > 1:
                return check, f"It adds up {' and '.join(named[:4])} without converting them."
    return None


def _members(table: Records, rows: list[int], column: Column) -> list[Figure]:
    records = [table.rows[row] for row in rows] if len(rows) <= LARGE // 10 else []
    return [
        figure
        for record in records
        for figure in reading_of(record.part.document).in_row(
            record.part.block.table.rows[record.index]
        )
        if figure.column in column.keys
    ]


def _add_up(
    table: Records, rows: list[int], pick: Pick, column: Column | None, average: bool
) -> Total:
    filters, period = pick.filters, pick.period
    sample = (column or table.columns[0]).sample
    value = sum(column.values[row] for row in rows) * column.scale if column else len(rows)
    how = "number" if not column else "average" if average else "sum"
    kept = [f"{'' if f.keep else 'not '}{f.text}" for f in filters] + [str(period)] * bool(period)
    kept += ["no void or repeated rows"] * pick.clean
    tables = dict.fromkeys(table.rows[row].part for row in (rows[0], rows[-1]))
    files = " and ".join(dict.fromkeys(part.document.name for part in tables))
    subject = f"{sample.header} over {len(rows)} rows" if column else "rows"
    total = Total(
        place=Place(sample.place.document, sample.place.index),
        value=value / len(rows) if average else value,
        label=" ".join(f.text for f in filters if f.keep),
        context=sample.context,
        period=period or table.period,
        period_stated=period is not None,
        row=(table, pick),
        members=lambda: _members(table, rows, column) if column and not average else [],
        column=(table, column, average),
        source=lambda: _expression(table, rows, column, average),
        description=f"the {how} of {subject} of {files}" + f" ({', '.join(kept)})" * bool(kept),
    )
    if column:
        if headed := period_of(sample.header):
            total.period, total.period_stated = period or headed.within(table.period), True
        total.per = sample.per if not table.months else ""
        total.header, total.scale, total.stated_at = sample.header, sample.scale, sample.stated_at
        total.currency, total.unit = sample.currency if column.one_currency else "", sample.unit
    return total


def _expression(
    table: Records, rows: Sequence[int], column: Column | None, average: bool
) -> tuple[str, list[Place]]:
    """Python that gives the total again, and the tables that it reads."""
    sums, places = [], []
    for part, group in groupby((table.rows[row] for row in rows), key=lambda row: row.part):
        read = f"rows({part.document.name!r}, {part.number})"
        cell = column.formula if column else "1"
        sums.append(f"sum({cell} for t in [{read}] for r in {_slices([r.index for r in group])})")
        places.append(Place(part.document, part.block.table.rows[0][0].passage))
    expression = " + ".join(sums)
    scale = column.scale if column else 1
    if len(sums) > 1 and (average or scale != 1):
        expression = f"({expression})"
    expression += f" * {scale:.12g}" * (scale != 1) + f" / {len(rows)}" * average
    return expression, places + (column.cited if column else [])


def _slices(indexes: list[int]) -> str:
    runs = [[i for _, i in run] for _, run in groupby(enumerate(indexes), lambda p: p[1] - p[0])]
    if len(runs) <= 4:
        return " + ".join(f"t[{run[0]}:{run[-1] + 1}]" for run in runs)
    return f"[t[i] for i in {indexes}]"
