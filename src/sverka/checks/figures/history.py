"""After an edit, find the figures that were worked out from what it changed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sverka.checks.figures.trace import Trace
from sverka.evidence.figures.derived import SAME, Derived, Slip, derive, leaves, parts, redone
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import target_of
from sverka.evidence.figures.wording import terms


class History:
    """The figures of an edited rollout, each beside what it was."""

    def __init__(self, before: Sequence[Trace], after: Sequence[Trace]) -> None:
        then = dict(zip(_places(before), before, strict=True))
        now = zip(_places(after), after, strict=True)
        self._was = {trace: then[key] for key, trace in now if key in then}
        self._now = {old.figure: new.figure for new, old in self._was.items()}
        # What followed from a figure that the checks corrected was recomputed along with it.
        self._changed = {
            old.figure: new.figure
            for new, old in self._was.items()
            if old.figure.value != new.figure.value
            and terms(old.figure.label) == terms(new.figure.label)
            and not (old.correct and target_of(new.figure).factor(old.correct))
        }

    def stale(self) -> Iterator[tuple[Trace, Derived]]:
        """Each figure that still has its old value, with the slip and its value now."""
        for new, old in self._was.items() if self._changed else ():
            if (
                not old.support
                or old.verdict != "supported"
                or old.figure.value != new.figure.value
            ):
                continue
            touched = any(_own(part) in self._changed for part in parts(old.support))
            if not touched or not (right := self._refreshed(old.support)):
                continue
            turns = right.value * old.support.value < 0
            if turns or target_of(new.figure).factor(right) is None:
                reason = "It rests on a figure that has been corrected."
                yield new, derive(SAME, [new.figure], Slip("stale", reason, right, turns=turns))

    def correction(self, trace: Trace) -> Fact | None:
        """The arithmetic by which the figure was corrected, if that is what it now says."""
        old = self._was.get(trace)
        sourced = (
            old and old.correct and not any(f.place.document.rollout for f in leaves(old.correct))
        )
        return (
            old.correct
            if old and old.correct and sourced and target_of(trace.figure).factor(old.correct)
            else None
        )

    def _refreshed(self, fact: Fact) -> Fact | None:
        own = _own(fact)
        if isinstance(own, Figure) and own in self._changed:
            return self._changed[own]
        if isinstance(fact, Derived):
            return redone(fact, [self._refreshed(operand) for operand in fact.operands])
        is_own = isinstance(fact, Figure) and fact.place.document.rollout
        return self._now.get(fact) if isinstance(fact, Figure) and is_own else fact


def _places(traces: Iterable[Trace]) -> Iterator[tuple[str, str, int]]:
    seen: Counter[tuple[str, str]] = Counter()
    for trace in traces:
        place = (trace.figure.place.document.name, trace.figure.locator)
        seen[place] += 1
        yield *place, seen[place]


def _own(fact: Fact) -> Fact | None:
    return fact.own if isinstance(fact, Derived) else fact
