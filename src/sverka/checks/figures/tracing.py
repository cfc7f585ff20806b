"""Trace every figure of every rollout: to a source, or through arithmetic to several."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from math import isclose
from pathlib import Path

from sverka.checks.figures import analogies, lookup, sums
from sverka.checks.figures.bases import checked
from sverka.checks.figures.conflicts import check_conflict
from sverka.checks.figures.currency import check_currency
from sverka.checks.figures.excuses import excused
from sverka.checks.figures.history import History
from sverka.checks.figures.inputs import Inputs
from sverka.checks.figures.lookup import CHAINED, DERIVED, POSSIBLE, STATED, SURE, Match, Query
from sverka.checks.figures.qualifiers import is_qualified
from sverka.checks.figures.scope import claimed_figures, stakes_of
from sverka.checks.figures.slips import Diagnosis
from sverka.checks.figures.stated import in_another_period, in_sources, plain_copy
from sverka.checks.figures.trace import Trace
from sverka.checks.figures.verdicts import judge
from sverka.checks.figures.working import is_constant, work_out
from sverka.evidence.case import Case, Rollout
from sverka.evidence.figures.candidates import Term
from sverka.evidence.figures.chains import chained
from sverka.evidence.figures.derived import Derived, core, leaves, slips
from sverka.evidence.figures.equations import Equation, equations
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import significant, target_of
from sverka.evidence.figures.reading import figures_of, reading_of
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import SHORT_TASK, wording_of
from sverka.language.cues import says
from sverka.language.periods import period_of
from sverka.records.document import Document, Passage

PASSES = 3
"""A summary comes before the figures that it rests on, so tracing goes round again."""
MOST_CHAINS = 60
TRIED_IN_COLUMN = 12


def traces(case: Case) -> dict[str, list[Trace]]:
    """Each rollout's figures in reading order. Get it with `case.once`."""
    return {rollout.name: Tracer(case, rollout).run() for rollout in case.rollouts}


def _task_figures(case: Case) -> list[Figure]:
    lines = [Passage("task", line) for line in case.task.splitlines() if line.strip()]
    return figures_of(Document("the task", Path(), "", "text", passages=lines))[:200]


class Tracer:
    """Traces one rollout. A figure that has been traced is an input for the others."""

    def __init__(self, case: Case, rollout: Rollout) -> None:
        self.case, self.rollout = case, rollout
        self.sources = case.sources.once(SourceFigures)
        self.traces = [Trace(f, stakes_of(f, case.task)) for f in claimed_figures(case, rollout)]
        self.by_figure = {trace.figure: trace for trace in self.traces}
        self.columns: defaultdict[Hashable, list[Trace]] = defaultdict(list)
        for trace in self.traces:
            self.columns[trace.figure.column].append(trace)
        self.inputs = Inputs(self.traces, self.sources)
        self.habits = lookup.Habits()
        self.queries: dict[Trace, Query] = {}
        self.equations: dict[Figure, Equation] = {}
        self.mismatched: dict[Trace, Derived] = {}
        self.tried: dict[Trace, int] = {}

    def run(self) -> list[Trace]:
        self._find_equations()
        self._date_by_task()
        for trace in self.traces:
            trace.is_claim = trace.is_claim and not trace.figure.is_computed
            if not trace.is_claim:
                self.inputs.keep(trace)
        history = History(self._unedited(), self.traces)
        for trace, fact in history.stale():
            self._accept(trace, fact)
        for trace in self._waiting():
            self._look_up(trace)
        self._go_round()
        for trace in self._waiting():
            if correct := history.correction(trace):
                self._accept(trace, correct)
        for trace, slipped in self.mismatched.items():
            self._accept(trace, self._weigh_mismatch(trace, slipped))
        for trace in [t for t in self._waiting() if not self._is_hopeless(t)][:MOST_CHAINS]:
            self._derive_in_steps(trace)
        self._go_round()
        self._compare_with_neighbours()
        self._go_round()
        for trace in self._waiting():
            if self._is_hopeless(trace):
                self.inputs.keep(trace)
            else:
                self._derive_from_untraced(trace)
        for trace in self.traces:
            if trace.is_claim:
                judge(trace, self.by_figure, self.case, edited=bool(self.rollout.before))
                check_currency(trace, self.sources, self.case.task)
                check_conflict(trace, self.by_figure, self.sources)
        return self.traces

    def _unedited(self) -> list[Trace]:
        if not (self.rollout.before and self._waiting()):
            return []
        rollout = Rollout(self.rollout.name, self.rollout.before)
        return Tracer(replace(self.case, rollouts=[rollout]), rollout).run()

    def _waiting(self) -> list[Trace]:
        return [t for t in self.traces if t.is_claim and not t.support and t not in self.mismatched]

    def _date_by_task(self) -> None:
        """A result that names no period at all is about the one that the task names."""
        asked = period_of(self.case.task[:SHORT_TASK])
        if asked and asked.year > 0 and not asked.is_day:
            for figure in self.by_figure:
                if not figure.period and not reading_of(figure.place.document).periods:
                    figure.period = asked

    def _find_equations(self) -> None:
        passages = defaultdict(list)
        for trace in self.traces:
            if not trace.figure.column:
                passages[id(trace.figure.place.passage)].append(trace.figure)
        for figures in passages.values():
            for equation in equations(figures):
                self.equations[equation.result] = equation
                for operand in filter(is_constant, equation.operands):
                    self.by_figure[operand].is_claim = operand in self.equations

    def _query(self, trace: Trace) -> Query:
        if trace not in self.queries:
            target, wording = target_of(trace.figure), wording_of(trace.figure, self.case.task)
            found = self.sources.find(target, wording)
            found.named += [Term(wording.affinity(f), f) for f in self.case.once(_task_figures)]
            self.queries[trace] = Query(trace.figure, target, wording, found)
        return self.queries[trace]

    def _accept(self, trace: Trace, fact: Fact, equals: list[Fact] | None = None) -> None:
        if trace.figure not in self.equations and (
            trace in self.queries or fact.per or is_qualified(fact)
        ):
            fact = checked(self._query(trace), fact, self.sources, self.case.task)
        fact = excused(trace.figure, fact, self.by_figure, self.case)
        trace.support, trace.matches = fact, equals or []
        self.habits.note(fact)
        self.inputs.keep(trace)

    def _look_up(self, trace: Trace) -> None:
        """Find the figure itself: in its own workbook's results, a source, or a table's total."""
        if trace.figure in self.equations:
            return
        if copy := plain_copy(trace.figure, self.sources, self.case.task):
            self._accept(trace, copy.fact, copy.equals)
            return
        claim, query = trace.figure, self._query(trace)
        if claim.cell and not claim.column and (result := self._repeated(trace, computed=True)):
            self._accept(trace, result.fact)
            return
        match = in_sources(query, self.sources)
        good = match if match and match.chance <= STATED else None
        slipped = Diagnosis(query, self.sources, self.case.task).slipped(good)
        doubtful = good and any(not slip.certain for slip in slips(good.fact))
        if slipped and slipped.slip and slipped.slip.check == "mismatch":
            self.mismatched[trace] = slipped
        elif (slipped or doubtful) and (other := self._innocent(trace)):
            self._accept(trace, other)
        elif slipped:
            self._accept(trace, slipped)
        elif good := good or in_another_period(query, self.sources):
            self._accept(trace, good.fact, good.equals)
        elif match:
            trace.hint = match.fact

    def _innocent(self, trace: Trace) -> Fact | None:
        """Arithmetic that beyond doubt gives a figure which looks like a slip."""
        query = self._query(trace)
        match = lookup.worked_out(query, self.inputs.with_sources(trace, query), self.habits)
        if not match or match.chance > SURE or significant(trace.figure) < 3 or slips(match.fact):
            return None
        # Arithmetic that only leads back to the figure that was mistaken proves nothing.
        taken = (fact.value for _, fact in query.found.named + query.found.by_digits)
        return None if any(isclose(abs(match.fact.value), abs(v)) for v in taken) else match.fact

    def _weigh_mismatch(self, trace: Trace, slipped: Derived) -> Fact:
        """Under the source's label may stand the same thing with tax, or in another currency."""
        query = self._query(trace)
        terms = self.inputs.with_sources(trace, query)
        match = lookup.worked_out(query, terms, self.habits)
        chain = chained(query.target, terms) if significant(trace.figure) > 3 else None
        if match and _is_regrouping(match.fact, slipped):
            return slipped
        if match and match.chance <= SURE:
            return match.fact
        if chain and chain[1] <= SURE:
            return chain[0]
        if match and match.chance <= DERIVED and slipped.slip:
            slipped.slip = replace(slipped.slip, right=None, certain=False)
        return slipped

    def _go_round(self) -> None:
        for _ in range(PASSES):
            for trace in self._waiting():
                if self.tried.get(trace) != self._known(trace):
                    self._derive(trace)
                    self.tried[trace] = self._known(trace)

    def _known(self, trace: Trace) -> int:
        """Grows whenever there is something new to work a figure out from."""
        return self.inputs.count_near(trace) + (self.habits.count if trace.hint else 0)

    def _is_hopeless(self, trace: Trace) -> bool:
        """If no arithmetic gives the first figures of a column, none is sought for the rest."""
        column = self.columns[trace.figure.column] if trace.figure.column else []
        tried = column[:TRIED_IN_COLUMN]
        return (
            bool(column)
            and trace not in tried
            and not says("total", trace.figure.label)
            and not any(t.support for t in tried)
        )

    def _derive(self, trace: Trace) -> None:
        if self._is_hopeless(trace):
            return
        claim, query, facts = trace.figure, self._query(trace), self.inputs.facts
        if equation := self.equations.get(claim):
            inputs = [facts[figure] for figure in equation.operands if figure in facts]
            if len(inputs) == len(equation.operands) and (result := work_out(equation, inputs)):
                self._accept(trace, result)
            return
        if parts := sums.readings(claim):
            if not all(part in facts for part in parts[0]):
                return
            if total := sums.total(claim, facts):
                self._accept(trace, self._innocent_total(trace, total))
                return
        # Few digits may repeat another figure by chance, so their own arithmetic goes first.
        match = self._repeated(trace) if significant(claim) > 3 else None
        if not match:
            terms, parallels = (
                self.inputs.with_sources(trace, query),
                self.inputs.parallels(trace, query),
            )
            match = lookup.worked_out(query, terms, self.habits, parallels)
        if not match or match.chance > DERIVED:
            # Among the result's own few figures, a match is far less likely to be chance.
            own = lookup.worked_out(query, list(self.inputs.own(trace, query)), self.habits)
            match = own if own and own.chance <= DERIVED else match
        if not match or match.chance > DERIVED:
            match = self._repeated(trace) or match
        if match and match.chance <= DERIVED:
            self._accept(trace, match.fact)
        elif match and match.chance <= POSSIBLE:
            trace.hint = trace.hint or match.fact
            self.habits.note(match.fact)

    def _derive_in_steps(self, trace: Trace) -> None:
        claim, query = trace.figure, self._query(trace)
        if self.tried.get(trace) != self._known(trace):
            self._derive(trace)
            self.tried[trace] = self._known(trace)
        if (
            trace.support
            or claim.is_percent
            or significant(claim) < 4
            or claim in self.equations
            or sums.readings(claim)
        ):
            return
        found = chained(query.target, self.inputs.with_sources(trace, query))
        if found and found[1] <= CHAINED:
            self._accept(trace, found[0])

    def _innocent_total(self, trace: Trace, total: Derived) -> Fact:
        """A total row may hold a ratio of two totals. A sum of only some rows is no excuse."""
        other = self._innocent(trace) if total.slip else None
        plain = other and core(other)
        return (
            other
            if other
            and isinstance(plain, Derived)
            and plain.operation.name not in ("sum", "difference")
            else total
        )

    def _repeated(self, trace: Trace, *, computed: bool = False) -> Match | None:
        """The same figure where the rollout has already accounted for it."""
        claim, query = trace.figure, self._query(trace)
        own = [
            term
            for term in self.inputs.own(trace, query)
            if term.fact.is_computed
            or (not computed and isinstance(term.fact, Derived) and term.fact.own)
        ]
        if computed:
            query = replace(query, claim=replace(claim, period=None))
        elif significant(claim) < 4:
            own = [term for term in own if query.wording.affinity(term.fact) > 0.3]
        match = lookup.stated(query, own, self.sources)
        return match if match and match.chance <= DERIVED and significant(claim) > 1 else None

    def _compare_with_neighbours(self) -> None:
        for trace in self._waiting():
            column = self.columns[trace.figure.column]
            if self._is_hopeless(trace):
                continue
            if trace.figure not in self.equations and (
                fact := analogies.expected(trace, column, self.inputs)
            ):
                self._accept(trace, fact)

    def _derive_from_untraced(self, trace: Trace) -> None:
        """It may at least follow from the rollout's other figures, or fail to."""
        claim, query, facts = trace.figure, self._query(trace), self.inputs.facts
        if equation := self.equations.get(claim):
            result = work_out(equation, [facts.get(f, f) for f in equation.operands])
        else:
            result = sums.total(claim, facts)
        if result:
            self._accept(trace, result)
            return
        match = lookup.worked_out(
            query, list(self.inputs.own(trace, query, untraced=True)), self.habits
        )
        if match and match.chance <= SURE:
            self._accept(trace, match.fact)
        else:
            self.inputs.keep(trace)


def _is_regrouping(fact: Fact, slipped: Derived) -> bool:
    """Other rows of the same column, added up another way, are not the row that was named."""
    right = slipped.slip and slipped.slip.right
    column = core(right).column if right else None
    return bool(column) and all(leaf.column == column for leaf in leaves(fact))
