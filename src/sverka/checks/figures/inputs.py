"""What a figure may have been worked out from: the rollout's other figures, and the sources'."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from itertools import product

from sverka.checks.figures import lookup
from sverka.checks.figures.lookup import Query
from sverka.checks.figures.trace import Trace
from sverka.evidence.figures import derived as op
from sverka.evidence.figures.candidates import (
    Candidate,
    Term,
    are_alike,
    is_ordered,
    made,
    shortlist,
)
from sverka.evidence.figures.derived import (
    Derived,
    Operation,
    Total,
    core,
    derive,
    in_terms_of,
    leaves,
    mended,
    relabel,
    slips,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import target_of
from sverka.evidence.figures.reading import beside, reading_of
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import terms
from sverka.language.cues import says, without

NEIGHBOURS = 45
"""The figures at the start of a rollout, and this many on each side, are taken as inputs."""


class Inputs:
    """The figures of one rollout that have been dealt with, each as the fact behind it."""

    def __init__(self, traces: list[Trace], sources: SourceFigures) -> None:
        self.traces, self.sources = traces, sources
        self.facts: dict[Figure, Fact] = {}
        self._position = {trace: number for number, trace in enumerate(traces)}
        self._settled: list[int] = []
        self._shown: dict[Figure, Fact] = {}

    def keep(self, trace: Trace) -> None:
        """A traced figure has the exact value of its support. Any other stands for itself."""
        claim, support = trace.figure, trace.support
        self.facts[claim] = claim
        insort(self._settled, self._position[trace])
        if support is None:
            return
        fact = self.facts[claim] = in_terms_of(
            claim, support, target_of(claim).factor(support) or 1
        )
        relabel(fact, claim)
        if support.period and support.period_stated and not claim.period_stated:
            fact.period = support.period
        fact.unit = claim.unit or ("" if support.is_percent else support.unit)
        fact.own, fact.currency = claim, support.currency or claim.currency
        # Figures of one kind under one heading are added up as a column's are.
        kind = (id(claim.place.document), claim.context, claim.is_percent, bool(claim.currency))
        fact.column = claim.column or kind
        if abs(fact.value - claim.value) > 1e-9 * abs(claim.value):
            shown = self._shown[claim] = derive(op.rounded(claim.precision), [fact])
            shown.row, shown.column = (fact.row, "shown"), (fact.column, "shown")

    def count_near(self, trace: Trace) -> int:
        """How many of the figures that could be its inputs have been dealt with."""
        at = self._position[trace]
        first, last = (bisect_left(self._settled, at + n) for n in (-NEIGHBOURS, NEIGHBOURS))
        return last - first

    def own(self, trace: Trace, query: Query, *, untraced: bool = False) -> Iterator[Term]:
        """The nearer another figure stands, the likelier that it is an input."""
        at = bisect_left(self._settled, self._position[trace])
        around = self._settled[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]
        for number in dict.fromkeys(self._settled[:NEIGHBOURS] + around):
            other = self.traces[number]
            figure, fact = other.figure, self.facts[other.figure]
            if other is trace or not (
                other.support or figure.is_computed or (untraced and other.is_claim)
            ):
                continue
            named = max(query.wording.affinity(figure), query.wording.affinity(core(fact)))
            score = min(named, 3) + _nearness(trace.figure, figure) + lookup.timeliness(query, fact)
            yield Term(score, fact)
            if figure in self._shown:
                yield Term(score - 0.8, self._shown[figure])

    def with_sources(self, trace: Trace, query: Query) -> list[Term]:
        """What stands beside the source of a neighbouring figure is a likely input too."""
        own = list(self.own(trace, query))
        near = [
            leaf for _, f in own if f.row == trace.figure.row for leaf in leaves(mended(f) or f)
        ]
        near += [
            leaf for _, f in own if f.row == trace.figure.row and slips(f) for leaf in leaves(f)
        ]
        near += [fact for score, fact in query.totals(self.sources)[:1] if score > 1]
        rows, columns = {leaf.row for leaf in near}, {leaf.column for leaf in near} - {None}
        labels = {leaf.label for leaf in near}
        totals = query.totals(self.sources)
        named = (
            query.found.named[:80] + totals[:40] + [t for t in totals if t.fact.row in rows][:12]
        )
        facts = {fact: score for score, fact in named}
        for other in [*(other for leaf in near for other in same_row(leaf)), *self.sources.prices]:
            facts.setdefault(other, query.wording.affinity(other))
        for fact in facts:
            facts[fact] += lookup.timeliness(query, fact)
            is_whole = not terms(without(("total",), fact.label))
            is_kin = fact.column in columns and (is_whole or fact.label in labels)
            facts[fact] += 0.7 * (fact.row in rows or is_kin) + 0.3 * (fact.column in columns)
        best = shortlist((Term(score, fact) for fact, score in facts.items()), lookup.MOST_TERMS)
        return own + [Term(score, each) for score, fact in best for each in self._versions(fact)]

    def _versions(self, fact: Fact) -> Iterator[Fact]:
        """A fact and, under the same labels, the one that replaced it."""
        yield (marked := self.sources.marked(fact))
        if isinstance(marked, Derived) and marked.slip and marked.slip.right:
            relabel(successor := derive(op.SAME, [marked.slip.right]), fact)
            yield successor

    def parallels(self, trace: Trace, query: Query) -> Iterator[Candidate]:
        """A neighbour's arithmetic, done for another period. Scores count from the best."""
        claim = trace.figure
        yield from self._changes(claim)
        for figure in reading_of(claim.place.document).figures(claim.place.index)[:12]:
            now = self.facts.get(figure, figure)
            done = core(now := mended(now) or now)
            if isinstance(done, Derived) and len(done.operands) == 2:
                firsts, seconds = (self._series(core(fact), query) for fact in done.operands)
                for a, b in product(firsts, seconds):
                    if a.period and b.period and not a.period.clashes(b.period):
                        yield from _compared(claim, now, done.operation, a, b)

    def _changes(self, claim: Figure) -> Iterator[Candidate]:
        """In "fell by 0.6 points to 3.6%", the change is that of the figure next to it."""
        others = [] if claim.column else beside(claim)
        nearest = min(others, key=lambda f: abs(f.number.start - claim.number.start), default=None)
        if (
            not nearest
            or nearest not in self.facts
            or not any(says(n, claim.sentence) for n in ("rise", "fall"))
        ):
            return
        now = self.facts[nearest]
        for then in (
            self.sources.marked(f) for f in same_row(core(now)) if is_ordered(core(now), f)
        ):
            if are_alike(now, then) and claim.is_percent == now.is_percent:
                yield made(0.3, op.DIFFERENCE, now, then)
            if are_alike(now, then) and claim.unit == "%":
                yield made(0.3, op.GROWTH, now, then)

    def _series(self, fact: Fact, query: Query) -> list[Fact]:
        totals = (other for _, other in query.totals(self.sources) if other.row == fact.row)
        others = totals if isinstance(fact, Total) else same_row(fact)
        return [self.sources.marked(other) for other in others if other.value != fact.value][:6]


def _compared(
    claim: Figure, now: Fact, operation: Operation, a: Fact, b: Fact
) -> Iterator[Candidate]:
    """The other period's result itself, and the change since."""
    if not b.value:
        return
    then = derive(operation, [a, b])
    if now.is_percent == claim.is_percent:
        yield made(0, operation, a, b)
    if is_ordered(now, then) and operation.name in ("share", "ratio"):
        if now.is_percent == claim.is_percent:
            yield made(0, op.DIFFERENCE, now, then)
        if claim.is_percent:
            yield made(-now.is_percent, op.GROWTH, now, then)


def same_row(fact: Fact) -> list[Figure]:
    """The figures of a source's row or sentence."""
    if not isinstance(fact, Figure) or fact.place.document.rollout:
        return []
    return [fact, *beside(fact)]


def _nearness(claim: Figure, other: Figure) -> float:
    if other.place.document is not claim.place.document:
        return 0
    if other.row == claim.row:
        just_before = other.clause[0] <= claim.clause[0] <= other.clause[1] + 3
        return 1.3 if just_before and not claim.column else 1.0
    apart = abs(other.place.index - claim.place.index)
    near = 0.8 if not apart else 0.5 if apart <= 3 else 0.2
    same_column = bool(claim.column and other.column == claim.column)
    return near + 0.4 * same_column + 0.4 * bool(says("total", other.label[:40]))
