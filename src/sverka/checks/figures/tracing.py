"""Trace every figure of every rollout: to a source, or through arithmetic to several."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from sverka.checks.figures import lookup
from sverka.checks.figures.currency import check_currency
from sverka.checks.figures.lookup import Match, Query
from sverka.checks.figures.scope import claimed_figures, stakes_of
from sverka.checks.figures.slips import Diagnosis
from sverka.checks.figures.trace import Trace
from sverka.checks.figures.verdicts import judge
from sverka.checks.figures.working import is_constant, work_out
from sverka.evidence.case import Case, Rollout
from sverka.evidence.figures import derived as op
from sverka.evidence.figures.candidates import Term
from sverka.evidence.figures.derived import Derived, core, derive, relabel, slips
from sverka.evidence.figures.equations import Equation, equations
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import significant, target_of
from sverka.evidence.figures.reading import figures_of
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import wording_of
from sverka.language.cues import says
from sverka.records.document import Document, Passage

PASSES = 4
"""A summary comes before the figures that it rests on, so tracing goes round again."""
NEIGHBOURS = 45
SURE = 0.004


def traces(case: Case) -> dict[str, list[Trace]]:
    """Each rollout's figures in reading order. Get it with `case.once`."""
    return {rollout.name: Tracer(case, rollout).run() for rollout in case.rollouts}


def _task_figures(case: Case) -> list[Figure]:
    lines = [Passage("task", line) for line in case.task.splitlines() if line.strip()]
    return figures_of(Document("the task", Path(), "", "text", passages=lines))


class Tracer:
    """Traces one rollout. A figure that has been traced is an input for the others."""

    def __init__(self, case: Case, rollout: Rollout) -> None:
        self.case = case
        self.sources = case.sources.once(SourceFigures)
        self.traces = [Trace(f, stakes_of(f, case.task)) for f in claimed_figures(case, rollout)]
        self.by_figure = {trace.figure: trace for trace in self.traces}
        self.position = {trace: number for number, trace in enumerate(self.traces)}
        self.inputs: dict[Figure, Fact] = {}
        self.settled: list[int] = []
        self.queries: dict[Trace, Query] = {}
        self.equations: dict[Figure, Equation] = {}

    def run(self) -> list[Trace]:
        self._find_equations()
        for trace in self.traces:
            if trace.figure.is_computed or not trace.is_claim:
                trace.is_claim = False
                self._keep(trace, trace.figure)
        waiting = [trace for trace in self.traces if trace.is_claim and not self._look_up(trace)]
        waiting = self._go_round(waiting)
        for trace in waiting:
            if not trace.support and not self._derive(trace, loosely=True):
                self._keep(trace, trace.figure)
        for trace in self.traces:
            if trace.is_claim:
                judge(trace, self.by_figure, self.case)
                check_currency(trace, self.sources)
        return self.traces

    def _find_equations(self) -> None:
        passages = defaultdict(list)
        for trace in self.traces:
            if not trace.figure.column:
                passages[id(trace.figure.place.passage)].append(trace.figure)
        for figures in passages.values():
            for equation in equations(figures):
                self.equations[equation.result] = equation
                for operand in filter(is_constant, equation.operands):
                    self.by_figure[operand].is_claim = False

    def _go_round(self, waiting: list[Trace]) -> list[Trace]:
        tried: dict[Trace, int] = {}
        for _ in range(PASSES):
            for trace in waiting:
                if tried.get(trace) != len(self.settled):
                    tried[trace] = len(self.settled)
                    self._derive(trace)
            waiting = [trace for trace in waiting if not trace.support]
        return waiting

    def _query(self, trace: Trace) -> Query:
        if trace not in self.queries:
            target, wording = target_of(trace.figure), wording_of(trace.figure, self.case.task)
            found = self.sources.find(target, wording)
            found.named += [Term(wording.affinity(f), f) for f in self.case.once(_task_figures)]
            self.queries[trace] = Query(trace.figure, target, wording, found)
        return self.queries[trace]

    def _totals(self, query: Query) -> list[Term]:
        if query.totals is None:
            named = self.sources.totals.named(query.claim, query.wording)
            query.totals = sorted((Term(*pair) for pair in named), key=lambda term: -term.score)
        return query.totals

    def _look_up(self, trace: Trace) -> bool:
        """Find the figure itself: in its own workbook's results, a source, or a table's total."""
        claim, query = trace.figure, self._query(trace)
        if claim in self.equations:
            return False
        if claim.cell and not claim.column and (result := self._own_result(trace)):
            return self._accept(trace, result)
        terms = query.found.named + query.found.by_digits
        match = lookup.stated(query, terms, self.sources)
        if not match or match.chance > lookup.STATED or slips(match.fact):
            total = lookup.stated(query, self._totals(query), self.sources)
            better = total and (not match or not slips(match.fact) or not slips(total.fact))
            if total and better and total.chance <= lookup.DERIVED and significant(claim) > 1:
                return self._accept(trace, total)
        elif isinstance(match.fact, Figure) and claim.period and claim.period.fiscal:
            if calendar := self.sources.totals.calendar_slip(match.fact, claim.period):
                return self._accept(trace, replace(match, fact=calendar))
        good = match if match and match.chance <= lookup.STATED else None
        slipped = Diagnosis(query, self.sources, self.case.task).slipped(good)
        doubtful = good and any(not slip.certain for slip in slips(good.fact))
        if slipped or doubtful:
            other = self._worked_out(trace)
            if other and other.chance <= SURE and not slips(other.fact) and significant(claim) > 2:
                return self._accept(trace, other)
        if slipped:
            return self._accept(trace, Match(slipped, 0, 0))
        trace.hint = match.fact if match else None
        return self._accept(trace, good) if good else self._other_period(trace)

    def _other_period(self, trace: Trace) -> bool:
        """A figure that only inherits its period from a title may be about another."""
        claim, query = trace.figure, self._query(trace)
        terms = query.found.named + query.found.by_digits
        named = query.wording.periods
        if claim.period_stated:
            terms = [
                term
                for term in terms
                if not (term.fact.period and term.fact.period_stated)
                or term.fact.period.is_day
                or (not claim.column and any(term.fact.period.same(period) for period in named))
                or says("baseline", claim.label)
            ]
        undated = replace(query, claim=replace(claim, period=None))
        match = lookup.stated(undated, terms, self.sources)
        if match and match.chance <= lookup.DERIVED:
            return self._accept(trace, match)
        trace.hint = trace.hint or (match and match.fact) or None
        return False

    def _own_result(self, trace: Trace) -> Match | None:
        query = self._query(trace)
        results = [
            t for t in self._own_terms(trace) if isinstance(t.fact, Figure) and t.fact.is_computed
        ]
        match = lookup.stated(
            replace(query, claim=replace(trace.figure, period=None)), results, self.sources
        )
        return match if match and match.chance <= lookup.DERIVED else None

    def _derive(self, trace: Trace, *, loosely: bool = False) -> bool:
        """`loosely` lets it rest on figures that could not be traced themselves."""
        if equation := self.equations.get(trace.figure):
            inputs = [self.inputs.get(figure, figure) for figure in equation.operands]
            if not loosely and any(figure not in self.inputs for figure in equation.operands):
                return False
            result = work_out(equation, inputs)
            return self._accept(trace, Match(result, 0, 0)) if result else False
        match = self._repeated(trace, loosely) or self._worked_out(trace, loosely)
        if match and match.chance <= (SURE if loosely else lookup.DERIVED):
            return self._accept(trace, match)
        if match and match.chance <= lookup.POSSIBLE and not loosely:
            trace.hint = trace.hint or match.fact
        return False

    def _repeated(self, trace: Trace, loosely: bool) -> Match | None:
        """The same figure where the rollout has already accounted for it."""
        query = self._query(trace)
        own = [
            t
            for t in self._own_terms(trace, loosely)
            if isinstance(t.fact, Derived) or t.fact.is_computed
        ]
        own = [t for t in own if not isinstance(t.fact, Derived) or t.fact.own]
        match = lookup.stated(query, own, self.sources)
        return (
            match
            if match and match.chance <= lookup.DERIVED and significant(trace.figure) > 1
            else None
        )

    def _worked_out(self, trace: Trace, loosely: bool = False) -> Match | None:
        query = self._query(trace)
        terms = list(self._own_terms(trace, loosely))
        if not loosely:
            facts = [*query.found.named[:80], *self._totals(query)[:30]]
            timed = [Term(s + lookup.timeliness(query, fact), fact) for s, fact in facts]
            timed.sort(key=lambda term: -term.score)
            terms += [Term(s, self.sources.marked(fact)) for s, fact in timed[: lookup.MOST_TERMS]]
        return lookup.worked_out(query, terms)

    def _own_terms(self, trace: Trace, loosely: bool = False) -> Iterator[Term]:
        """The rollout's other figures. The nearer, the likelier that they are the inputs."""
        claim, query = trace.figure, self._query(trace)
        at = bisect_left(self.settled, self.position[trace])
        near = dict.fromkeys(
            [*self.settled[:NEIGHBOURS], *self.settled[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]]
        )
        for number in near:
            other = self.traces[number]
            figure, fact = other.figure, self.inputs[other.figure]
            if other is trace or not (
                other.support or figure.is_computed or (loosely and other.is_claim)
            ):
                continue
            named = max(query.wording.affinity(figure), query.wording.affinity(core(fact)))
            score = min(named, 3) + _nearness(claim, figure) + lookup.timeliness(query, figure)
            yield Term(score, fact)
            if (
                abs(abs(fact.value) - abs(figure.value)) > 1e-9 * abs(figure.value)
                and other.support
            ):
                shown = derive(op.rounded(figure.precision), [fact])
                shown.row, shown.column = (shown.row, "shown"), (shown.column, "shown")
                yield Term(score - 0.8, shown)

    def _accept(self, trace: Trace, match: Match) -> bool:
        claim = trace.figure
        trace.support, trace.matches = match.fact, match.equals
        factor = self._query(trace).target.factor(match.fact) or 1
        if claim.value * match.fact.value < 0 and core(match.fact) is not claim:
            factor = -factor
        fact = derive(op.SAME if factor == 1 else op.restated(factor), [match.fact])
        relabel(fact, claim)
        fact.own, fact.currency = claim, match.fact.currency or claim.currency
        fact.column = claim.column or (
            id(claim.place.document),
            claim.context,
            claim.is_percent,
            bool(claim.currency),
        )
        self._keep(trace, fact)
        return True

    def _keep(self, trace: Trace, fact: Fact) -> None:
        self.inputs[trace.figure] = fact
        insort(self.settled, self.position[trace])


def _nearness(claim: Figure, other: Figure) -> float:
    if other.place.document is not claim.place.document:
        return 0
    if other.row == claim.row:
        return 1.0
    apart = abs(other.place.index - claim.place.index)
    near = 0.8 if not apart else 0.5 if apart <= 3 else 0.2
    return (
        near
        + 0.4 * bool(claim.column and other.column == claim.column)
        + 0.4 * bool(says("total", other.label[:40]))
    )
