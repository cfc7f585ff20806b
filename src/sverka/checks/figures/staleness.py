"""After an edit, find the figures that were worked out from what it changed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sverka.checks.figures.trace import Trace
from sverka.evidence.figures.derived import SAME, Derived, Slip, derive, parts
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import target_of


def stale(before: Sequence[Trace], after: Sequence[Trace]) -> Iterator[tuple[Trace, Derived]]:
    """Each figure that still has its old value, with the slip and the value that it has now."""
    now = dict(zip(_places(after), after, strict=True))
    pairs = [
        (old, now[key]) for key, old in zip(_places(before), before, strict=True) if key in now
    ]
    changed = {
        old.figure: new.figure
        for old, new in pairs
        if old.figure.value != new.figure.value
        and (old.figure.label, old.figure.unit) == (new.figure.label, new.figure.unit)
    }
    kept = {old.figure: new.figure for old, new in pairs}
    for old, new in pairs if changed else ():
        if old.figure in changed or not old.support or old.verdict != "supported":
            continue
        if old.figure.value != new.figure.value or not any(
            _own(p) in changed for p in parts(old.support)
        ):
            continue
        try:
            right = _refreshed(old.support, changed, kept)
        except (ZeroDivisionError, KeyError):
            continue
        turns = right.value * old.support.value < 0
        if turns or target_of(new.figure).factor(right) is None:
            reason = "It was worked out from a figure that has since been corrected."
            yield new, derive(SAME, [new.figure], Slip("stale", reason, right, turns=turns))


def _places(traces: Iterable[Trace]) -> Iterator[tuple[str, str, int]]:
    seen: Counter[tuple[str, str]] = Counter()
    for trace in traces:
        place = (trace.figure.place.document.name, trace.figure.locator)
        seen[place] += 1
        yield *place, seen[place]


def _own(fact: Fact) -> Fact | None:
    return fact.own if isinstance(fact, Derived) else fact


def _refreshed(fact: Fact, changed: dict[Figure, Figure], kept: dict[Figure, Figure]) -> Fact:
    own = _own(fact)
    if isinstance(own, Figure) and own in changed:
        return changed[own]
    if isinstance(fact, Derived):
        operands = tuple(_refreshed(operand, changed, kept) for operand in fact.operands)
        value = fact.operation.apply(*(operand.value for operand in operands))
        return replace(fact, operands=operands, value=value)
    return kept[fact] if isinstance(fact, Figure) and fact.place.document.rollout else fact
