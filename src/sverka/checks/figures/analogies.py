"""Work a figure out as its neighbours or its own sentence show that it was meant to be."""

from collections import Counter
from collections.abc import Hashable, Sequence

from sverka.checks.figures.directions import direction_word
from sverka.checks.figures.inputs import Inputs, same_row
from sverka.checks.figures.trace import Trace
from sverka.evidence.figures.candidates import is_ordered
from sverka.evidence.figures.derived import (
    GROWTH,
    SAME,
    Derived,
    Operation,
    Slip,
    core,
    derive,
    sum_of,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import target_of
from sverka.evidence.figures.reading import beside
from sverka.evidence.figures.wording import terms
from sverka.language.cues import says, without

Recipe = tuple[Operation, tuple[Hashable, ...]]
MOST_SIBLINGS = 30


def expected(trace: Trace, column: Sequence[Trace], inputs: Inputs) -> Derived | None:
    """The arithmetic that gives the figure or, with the slip, that should have."""
    claim = trace.figure
    try:
        found = _like_its_column(claim, column, inputs) if claim.column else None
        right, is_rule = found or (None if claim.column else _growth(claim, inputs), True)
    except ZeroDivisionError:
        return None
    if right is None or target_of(claim).factor(right) is not None:
        return right
    if not is_rule or (says("total", claim.label) and claim.column):
        return None
    reason = (
        "It is not worked out as the rest of its column is."
        if claim.column
        else "It is not the change between the figures that it compares."
    )
    return derive(SAME, [claim], Slip("miscalculation", reason, right))


def _row_facts(claim: Figure, inputs: Inputs) -> dict[Hashable, Fact]:
    """By column: the other figures of its row, and those of the source rows that they are from."""
    own = {f.column: inputs.facts[f] for f in beside(claim) if f in inputs.facts}
    theirs = [other for fact in own.values() for other in same_row(core(fact))]
    theirs = theirs or inputs.sources.labelled(claim.label)
    return own | {other.column: inputs.sources.marked(other) for other in theirs if other.column}


def _like_its_column(
    claim: Figure, column: Sequence[Trace], inputs: Inputs
) -> tuple[Derived, bool] | None:
    """The commonest arithmetic of its column on its own row, and whether nearly all use that."""
    others = [
        trace
        for trace in column[:MOST_SIBLINGS]
        if trace.figure is not claim and not says("total", trace.figure.label)
    ]
    recipes: Counter[Recipe] = Counter()
    fixed: dict[Hashable, Fact] = {}
    rows = {other: _row_facts(other.figure, inputs) for other in others}
    for other in others:
        if other.support and isinstance(fact := core(other.support), Derived):
            keys = {core(f): key for key, f in reversed(rows[other].items())}
            fixed |= {core(operand): operand for operand in fact.operands}
            recipes[fact.operation, tuple(keys.get(core(o), core(o)) for o in fact.operands)] += 1
    for (operation, roles), count in recipes.most_common(1):
        facts = fixed | _row_facts(claim, inputs)
        for role in roles if says("total", claim.label) else ():
            if role not in facts and all(role in row for row in rows.values()):
                facts[role] = derive(sum_of(len(rows)), [row[role] for row in rows.values()])
        varies = any(role not in fixed for role in roles)
        if varies and all(role in facts for role in roles):
            return derive(operation, [facts[r] for r in roles]), count >= max(2, 0.7 * len(others))
    return None


def _growth(claim: Figure, inputs: Inputs) -> Derived | None:
    """ "Revenue was 120 million, up 30% on 2024", where the words leave nothing else to mean."""
    moved = direction_word(claim, ("rise", "fall")) or claim.number.text[0] in "+-−"
    amounts = [f for f in beside(claim) if not f.is_percent]
    if claim.unit != "%" or not moved or not amounts or len(beside(claim)) > len(amounts):
        return None
    if not all(isinstance(inputs.facts.get(figure), Derived) for figure in amounts):
        return None
    facts = [inputs.facts[figure] for figure in amounts]
    subject = terms(" ".join(f"{core(fact).label} {core(fact).header}" for fact in facts))
    if (
        terms(without(("rise", "fall", "baseline", "change"), claim.sentence))
        - subject
        - terms(amounts[0].label)
    ):
        return None
    if len(facts) == 1 and claim.period_stated and claim.period:
        earlier = [f for f in same_row(core(facts[0])) if f.period and f.period.same(claim.period)]
        label = terms(core(facts[0]).header)
        facts += [
            inputs.sources.marked(f)
            for f in earlier
            if terms(f.header) == label and f.unit == facts[0].unit
        ]
    if len(facts) != 2 or core(facts[0]).row != core(facts[1]).row:
        return None
    for new, old in (facts, facts[::-1]):
        if is_ordered(core(new), core(old)) and old.value > 0:
            return derive(GROWTH, [new, old])
    return None
