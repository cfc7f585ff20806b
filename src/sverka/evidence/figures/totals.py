"""Sums, counts and averages over the rows of source tables that a claim's words pick out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from sverka.evidence.figures.adding import Filter, Pick, add_up, count_values, mixture
from sverka.evidence.figures.derived import SAME, Slip, Total, derive, slips, sum_of
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.records import FEW_VALUES, Column, Records, records_of
from sverka.evidence.figures.wording import Wording
from sverka.language.cues import says
from sverka.language.periods import Period
from sverka.records.document import Document

LARGE = 5000
MOST_COLUMNS = 8
MOST_IMPLIED = 10
MOST_TABLES = 5


class Totals:
    """Every table of records in the sources. A total is worked out when it is first asked for."""

    def __init__(
        self,
        documents: Iterable[Document],
        year_end: int,
        named_for_start: bool,
        implied: Callable[[Records], list[Column]],
    ) -> None:
        self.tables = records_of(documents)
        self.year_end, self._named_for_start = year_end, named_for_start
        self._implied = cache(implied)
        self._rows: dict[tuple[Records, Pick], list[int]] = {}
        self._totals: dict[tuple[Records, Pick, Column | None, bool], Total | None] = {}
        self._keys: dict[Total, tuple[Records, Pick, Column | None, bool]] = {}
        self._counts: dict[tuple[Records, int, Period | None], Total] = {}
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
            for period, timely in periods if table.categories else ():
                for score, fact in self._by_category(table, period, columns[0][1], wording):
                    yield score + timely, fact
            for filters, named in self._filters(table, wording):
                for period, timely in periods:
                    pick, score = Pick(filters, period), named + timely
                    if not self._picked(table, pick):
                        continue
                    for worth, column in columns:
                        for average in [False] * column.is_summable + [True] * mean:
                            for fact in self._readings(table, pick, column, average):
                                yield score + worth, fact
                    for clean in dict.fromkeys([False, bool(table.void or table.repeats)]):
                        count = self._total(table, replace(pick, clean=clean), None, False)
                        if count and count.value > 1:
                            yield score - 0.3, count

    def _by_category(
        self, table: Records, period: Period | None, column: Column, wording: Wording
    ) -> Iterator[tuple[float, Fact]]:
        """How many suppliers there are, and what the largest few of them come to."""
        rows = self._picked(table, Pick((), period))
        for at, values in table.categories.items() if rows else ():
            if not (named := wording.cover(table.parts[0].block.header(at))):
                continue
            picks = [Pick((Filter(at, text),), period, clean=True) for text in values]
            if (table, at, period) not in self._counts:
                self._counts[table, at, period] = count_values(table, rows, at, period)
            yield named, self._counts[table, at, period]
            if says("largest", wording.wider) and len(values) * len(rows) < LARGE * 200:
                totals = [t for pick in picks if (t := self._total(table, pick, column, False))]
                totals.sort(key=lambda total: -total.value)
                for count in (n for n in (2, 3, 4, 5, 10) if n < len(totals)):
                    largest = derive(sum_of(count), totals[:count])
                    largest.label, largest.row = f"largest {count}", None
                    yield named + 0.5, largest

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
        if total not in self._keys:
            return None
        table, pick, column, average = self._keys[total]
        if (
            period.is_day
            or period.year < 0
            or not table.months
            or (pick.period and pick.period.same(period))
        ):
            return None
        # A week belongs to the month that most of it is in, whatever day it starts on.
        if any(
            says("week", part.block.header(c))
            for part in table.parts[:1]
            for c in part.block.headers
        ):
            return None
        inside = replace(pick, period=period)
        dated = {row for rows in table.months.values() for row in rows}
        share = len(self._picked(table, inside)) / (
            len(dated.intersection(self._picked(table, pick))) or 1
        )
        # If most rows are from other months, it is a balance that stands in this one.
        if not 0.4 < share < 1 or not (right := self._total(table, inside, column, average)):
            return None
        reason = f"It takes in rows from outside {period}."
        return derive(SAME, [total], Slip("period", reason, right, certain=False))

    def _columns(self, table: Records, wording: Wording) -> list[tuple[float, Column]]:
        def named(column: Column) -> float:
            """A figure that names no column is about the whole, if the table has one."""
            is_whole = says("total", column.sample.header) and not column.implied
            return max(0.9 * bool(is_whole), min(3, wording.affinity(column.sample)))

        def best(columns: list[Column], count: int, cost: float) -> list[tuple[float, Column]]:
            scored = [(named(column) - cost + column.is_row_sum, column) for column in columns]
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
            and says("status", table.parts[0].block.header(column))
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
        if raw and column.former:
            slip, current = column.former
            now = self._total(table, pick, current, average) if current else None
            yield (
                raw
                if now and now.value == raw.value
                else derive(SAME, [raw], replace(slip, right=now))
            )
        elif raw and right and net and abs(net.value) != abs(right.value):
            yield net
            yield derive(
                SAME, [raw], Slip("void-rows", "It adds credits instead of deducting them.", net)
            )
        elif raw and right and (mixed := mixture(table, rows, column)):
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
        shift += 12 * bool(shift and self._named_for_start and not period.spans)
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
            rows_of = partial(self._picked, table)
            total = add_up(table, rows, pick, column, average, rows_of) if rows else None
            self._totals[key] = total
            self._keys |= {total: key} if total else {}
        return self._totals[key]
