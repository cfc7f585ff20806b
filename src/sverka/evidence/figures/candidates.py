"""Everything that a figure might have been worked out as, each with how plausible it is."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, product
from operator import attrgetter
from typing import NamedTuple

from sverka.evidence.figures import derived as op
from sverka.evidence.figures.derived import Derived, Operation, Total, derive
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.wording import Wording, terms
from sverka.language.cues import says
from sverka.language.units import conversion, is_time

LOOSE = 14
"""Only this many of the best named facts are paired without sharing a row or a column."""
LINE = 14
MOST_RATES = 4
MOST_LINES = 14
_VALUE = attrgetter("value")
_TIME_FACTORS = (12, 1 / 12, 4, 1 / 4, 3, 52, 1 / 365, 365, 6)


class Term(NamedTuple):
    """A possible input, and how well the claim's words and position point to it."""

    score: float
    fact: Fact


class Candidate(NamedTuple):
    score: float
    value: float
    operation: Operation
    operands: tuple[Fact, ...]


def is_ordered(first: Fact, second: Fact) -> bool:
    """Whether `first` is the later period, or the outcome of which `second` is the plan."""
    if first.period and second.period and first.period.clashes(second.period):
        return second.period.precedes(first.period)
    return _is_plan(second) and not _is_plan(first)


def _subject(fact: Fact) -> frozenset[str]:
    """What its row names, in the source."""
    return terms(op.core(fact).label)


def shortlist(inputs: Iterable[Term], count: int) -> list[Term]:
    """The best named, in order, and then a few rates however they are named."""
    ranked = sorted(inputs, key=lambda term: -term.score)
    return ranked[:count] + [term for term in ranked[count:] if _is_rate(term.fact)][:MOST_RATES]


def are_alike(a: Fact, b: Fact) -> bool:
    """Whether they measure one thing. A source may leave its currency unsaid."""
    if a.unit != b.unit or (a.currency and b.currency):
        return a.unit == b.unit and a.currency == b.currency
    if not (a.currency or b.currency):
        return True
    other = b if a.currency else a
    return bool(other.column or other.scale != 1) and not _is_count(other)


def _is_count(fact: Fact) -> bool:
    return bool(says("count", fact.header) or says("count", fact.label[:60]))


def _is_rate(fact: Fact) -> bool:
    """A price or a percentage in a source serves figures that never name it."""
    is_own = isinstance(fact, Total) or (isinstance(fact, Derived) and fact.own)
    return not is_own and bool(fact.is_percent or fact.per or says("price", fact.label[:80]))


def products(score: float, a: Fact, b: Fact) -> Iterator[Candidate]:
    """A price per mile times kilometres is right only with the conversion."""
    rate, quantity = (b, a) if b.per and not a.currency else (a, b)
    factor = conversion(quantity.unit, rate.per)
    if factor in (None, 1) or is_time(rate.per):
        yield made(score + 0.5 * (factor == 1), op.PRODUCT, a, b)
        return
    assert factor
    yield made(score + 0.5, op.converted_product(factor), rate, quantity)
    reason = f"It multiplies a rate per {rate.per} by {quantity.unit}."
    slip = op.Slip("unit", reason, derive(op.restated(factor), [quantity]))
    yield made(score + 0.5, op.PRODUCT, rate, derive(op.SAME, [quantity], slip))


def _is_plan(fact: Fact) -> bool:
    return bool(says("plan", fact.header) or says("plan", fact.label[-40:]))


class Candidates:
    """The arithmetic that one claim's kind and wording allow."""

    def __init__(self, claim: Figure, wording: Wording) -> None:
        self.claim, self.wording = claim, wording
        self.percent = claim.is_percent or claim.unit == "bp"
        self.bare = not (claim.currency or claim.scale != 1 or self.percent)
        moved = max(map(self._cue, ("change", "rise", "fall", "above", "below")))
        self.change = max(moved, 1.5 * (claim.number.text[0] in "+-−"), 2 * (claim.unit == "pp"))
        self.remainder = max(self.change, self._cue("remainder") * 0.7)
        self.total, self.average = self._cue("total"), self._cue("average")
        self.share, self.ratio = (
            self._cue("share"),
            max(self._cue("ratio"), 2 * (claim.unit == "x")),
        )
        if self.change >= 1.5 and self.share and max(self._cue("rise"), self._cue("fall")) > 1:
            self.share = 0.3
        self.recurring = self._cue("recurring")
        self.is_margin = says("margin", wording.text)

    def _cue(self, name: str) -> float:
        if says(name, self.wording.text):
            return 1.5
        return 0.6 if says(name, self.wording.wider) else 0

    def all(self, inputs: Sequence[Term]) -> Iterator[Candidate]:
        """`inputs` are in order of score."""
        lines = _lines(inputs)
        paired = set()
        for (_, is_row), line in lines.items():
            best = sorted(line, key=lambda term: -term.score)[:8]
            for first, second in combinations(best, 2):
                paired.add((first.fact, second.fact))
                yield from self._pair(first, second, "row" if is_row else "column")
            yield from self._runs(line)
        for first, second in combinations(inputs[:LOOSE], 2):
            if (first.fact, second.fact) not in paired:
                yield from self._pair(first, second, "")
        rates = [t for t in inputs[LOOSE:] if _is_rate(t.fact) and not self.percent][:MOST_RATES]
        for first, second in product(inputs[:LOOSE], rates):
            yield from self._pair(first, second, "")
        for term in inputs[:LOOSE]:
            yield from self._single(term)
        yield from self._two_steps(lines)

    def _single(self, term: Term) -> Iterator[Candidate]:
        score, fact = term
        if fact.is_percent and self.percent:
            yield made(score - 0.5, op.REST, fact)
        elif not self.percent and not fact.is_percent:
            for rank, factor in enumerate(_TIME_FACTORS if self.recurring else ()):
                yield made(score + self.recurring / 2 - 0.3 - rank / 6, op.times(factor), fact)

    def _pair(self, first: Term, second: Term, shared: str) -> Iterator[Candidate]:
        a, b = first.fact, second.fact
        if not (a.value and b.value) or op.core(a) is op.core(b):
            return
        score = (first.score + second.score) / 2 + (0.5 if shared else -0.5)
        if is_ordered(b, a):
            a, b = b, a
        if a.is_percent != b.is_percent:
            amount, rate = (b, a) if a.is_percent else (a, b)
            if not self.percent:
                yield made(score + 0.3, op.PART, amount, rate)
                yield made(score + self.change / 2, op.RAISED, amount, rate)
                yield made(score - 0.7, op.LOWERED, amount, rate)
                yield made(score - 1.2, op.BASE, amount, rate)
                yield made(score - 1.2, op.WHOLE, amount, rate)
            return
        alike = are_alike(a, b)
        if alike and (a.is_percent == self.percent or self.bare or (shared and not a.currency)):
            yield from self._like_quantities(score - 0.8 * (a.is_percent != self.percent), a, b)
        if alike and (self.percent or self.bare):
            yield from self._percentages(score - 1.5 * self.bare - a.is_percent, a, b)
        if not self.percent and not a.is_percent and 1 not in (a.value, b.value):
            yield from self._unlike_quantities(score, a, b)

    def _unlike_quantities(self, score: float, a: Fact, b: Fact) -> Iterator[Candidate]:
        asked = max(self.ratio, self.average, self.share * self.bare)
        over_time = bool(a.period and b.period and a.period.clashes(b.period))
        for x, y in ((a, b), (b, a)):
            if self.claim.unit == "day" and x.currency == y.currency and not x.unit:
                yield made(score + 1.5, op.DAYS, x, y)
            fits = self.bare or not y.currency or says("exchange", y.sentence)
            yield made(score + asked - (0.4 if fits else 2) - 0.6 * over_time, op.RATIO, x, y)
        one_table = (
            all(isinstance(f, Total) for f in (a, b)) and a.place.document is b.place.document
        )
        if not one_table and (
            not (a.currency and b.currency) or says("exchange", a.sentence + b.sentence)
        ):
            priced = says("price", f"{a.header} {a.label} | {b.header} {b.label}")
            yield from products(score - (0 if priced else 0.6), a, b)

    def _like_quantities(self, score: float, a: Fact, b: Fact) -> Iterator[Candidate]:
        if not is_ordered(a, b) and (a.value < b.value) != (self.claim.value < 0):
            a, b = b, a
        # A figure that calls itself the total is not the total less some row.
        if self.remainder or self.total < 1 or self._cue("except"):
            yield made(score + self.remainder, op.DIFFERENCE, a, b)
        opposite = (a.value < 0) != (b.value < 0)
        yield made(score + max(self.total, self.remainder * opposite) - 0.3, op.sum_of(2), a, b)
        if self.average:
            yield made(score + self.average + 0.2, op.mean_of(2), a, b)

    def _percentages(self, score: float, a: Fact, b: Fact) -> Iterator[Candidate]:
        ordered = is_ordered(a, b)
        growth = score + self.remainder + (0.5 if ordered else -0.6)
        if ordered and op.core(a).column and op.core(b).column:
            growth += 0.6 if _subject(a) == _subject(b) else -0.6
        if a.period and b.period and not (a.period.is_day or b.period.is_day):
            growth -= 1.5 * (a.period.months != b.period.months)
        if ordered or not self._is_wrong_base(b):
            yield made(growth, op.GROWTH, a, b)
        if not ordered and not self._is_wrong_base(a):
            yield made(growth, op.GROWTH, b, a)
        if ordered and a.period and b.period and (years := a.period.year - b.period.year) > 1:
            yield made(growth - 1, op.compound(years), a, b)
        over_time = bool(a.period and b.period and a.period.clashes(b.period))
        for part, whole in ((a, b), (b, a)):
            if self._is_wrong_base(whole):
                continue
            worth = score + max(self.share, self.remainder / 2) - 1.5 * over_time
            is_all = isinstance(op.core(whole), Total) and not op.core(whole).label
            worth += 0.7 * bool(is_all or says("total", f"{whole.label[-40:]} {whole.header}"))
            if abs(part.value) > abs(whole.value) and not _is_plan(whole):
                worth -= 1
            yield made(worth, op.SHARE, part, whole)

    def _is_wrong_base(self, base: Fact) -> bool:
        """A margin is a share of revenue. The same over cost is a mark-up."""
        return bool(self.is_margin and base.column and says("cost", op.core(base).label[:40]))

    def _is_summand(self, fact: Fact) -> bool:
        """A table often has its percent sign only in the first row."""
        unsigned = isinstance(fact, Figure) and fact.column and abs(fact.value) <= 100 * fact.scale
        if says("to date", fact.header):
            return False
        return fact.is_percent == self.percent or bool(self.percent and unsigned)

    def _runs(self, line: list[Term]) -> Iterator[Candidate]:
        """Sums and averages of a whole line, of its best named members, or of neighbours."""
        line = [term for term in line if self._is_summand(term.fact)]
        line = [t for t in line if not says("total", t.fact.header)] or line
        if len(line) < 3:
            return
        if says("largest", self.wording.text):
            parts = [term for term in line if not says("total", term.fact.label[:60])]
            parts.sort(key=lambda term: -term.fact.value)
            for count in range(2, min(6, len(parts))):
                yield made(parts[0].score + 2, op.sum_of(count), *(t.fact for t in parts[:count]))
        best = sorted(line, key=lambda term: -term.score)
        groups = {tuple(t for t in line if t in best[:n]): 0.0 for n in range(3, min(7, len(line)))}
        for start in range(len(line) - 2):
            for end in range(start + 3, len(line) + 1):
                edges = (start > 0) + (end < len(line))
                groups.setdefault(tuple(line[start:end]), 0.3 - 0.5 * edges)
        for group, bonus in groups.items():
            score = sum(term.score for term in group) / len(group) + bonus + 0.5
            facts = [term.fact for term in group]
            # Some rows of a column make a sum only if a label or a period picks them out.
            left = [
                t.score for t in line if t not in group and not says("total", t.fact.label[:60])
            ]
            is_picked = not left or max(left) < min(term.score for term in group)
            is_source = not any(isinstance(fact, Derived) and fact.own for fact in facts)
            if (
                not is_picked
                and facts[0].column == facts[-1].column
                and (is_source or self.total > 1)
            ):
                continue
            totals = [bool(fact.header and says("total", fact.label[:60])) for fact in facts]
            if any(totals[1:]) and not all(totals):
                continue
            yield made(score + self.total - 0.3, op.sum_of(len(facts)), *facts)
            if self.average:
                yield made(score + self.average + 0.2, op.mean_of(len(facts)), *facts)

    def _two_steps(self, lines: dict[tuple[Hashable, bool], list[Term]]) -> Iterator[Candidate]:
        """A sum, a difference, an average or a share, which is then compared with another."""
        steps: defaultdict[Hashable, list[Term]] = defaultdict(list)
        for (_, is_row), line in list(lines.items())[:8]:
            best = sorted(line, key=lambda term: -term.score)[: 3 if is_row else 4]
            for first, second in combinations([t for t in line if t in best], 2):
                for kind, step in self._steps(first, second, is_row):
                    steps[kind].append(step)
                    others = [term for term in line if term not in (first, second)]
                    if kind[0] in ("sum", "difference"):
                        yield from self._parts_of(step, others)
        for group in steps.values():
            for first, second in combinations(group[:4], 2):
                yield from self._pair(first, second, "row")

    def _parts_of(self, step: Term, wholes: list[Term]) -> Iterator[Candidate]:
        """Two rows together as a share of the total, or debt less cash over earnings."""
        for whole in wholes:
            score = (step.score + whole.score) / 2 + 0.5
            if self.percent and abs(whole.fact.value) > abs(step.fact.value):
                yield made(score + self.share, op.SHARE, step.fact, whole.fact)
            elif self.bare:
                yield made(score + max(self.share, self.ratio), op.RATIO, step.fact, whole.fact)

    def _steps(
        self, first: Term, second: Term, is_row: bool
    ) -> Iterator[tuple[tuple[str, Hashable], Term]]:
        a, b = first.fact, second.fact
        if a.is_percent != b.is_percent or not (a.value and b.value):
            return
        score = min(first.score, second.score) - 0.4
        across = (a.column, b.column) if is_row else (a.row, b.row)
        steps: list[tuple[Derived, float]] = [(derive(op.sum_of(2), [a, b]), self.total / 3)]
        if not is_row:
            steps.append((derive(op.DIFFERENCE, [a, b]), -0.5))
            part, whole = sorted((a, b), key=lambda fact: abs(fact.value))
            steps += [(derive(op.SHARE, [part, whole]), self.share / 2)] * (not a.is_percent)
        for fact, bonus in steps:
            yield (fact.operation.name, across), Term(score + bonus, fact)
        if self.average and self.change:
            mean = Term(
                (first.score + second.score) / 2 + self.average / 2, derive(op.mean_of(2), [a, b])
            )
            yield ("average", across), mean
            yield ("moving average", a.row if is_row else a.column), mean


def made(score: float, operation: Operation, *operands: Fact) -> Candidate:
    try:
        value = operation.apply(*map(_VALUE, operands))
    except (ZeroDivisionError, OverflowError):
        value = math.nan
    return Candidate(score, value, operation, operands)


def _lines(inputs: Sequence[Term]) -> dict[tuple[Hashable, bool], list[Term]]:
    """The best named rows and columns, each in reading order."""
    lines: defaultdict[tuple[Hashable, bool], list[Term]] = defaultdict(list)
    for term in inputs:
        for key, is_row in ((term.fact.row, True), (term.fact.column, False)):
            if key is not None and len(lines[key, is_row]) < LINE:
                lines[key, is_row].append(term)
    kept = [key for key, line in lines.items() if len(line) > 1][:MOST_LINES]
    return {key: sorted(lines[key], key=lambda term: _position(term.fact)) for key in kept}


def _position(fact: Fact) -> tuple[int, int]:
    figure = fact.own if isinstance(fact, Derived) else fact
    return (figure.place.index, figure.number.start) if isinstance(figure, Figure) else (0, 0)
