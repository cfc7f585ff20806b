"""Which fact of the sources a figure's words and period name."""

from sverka.checks.figures.lookup import Query
from sverka.evidence.figures.derived import (
    slips,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import level_words, terms, with_synonyms
from sverka.language.cues import says, without

_MOVES = ("rise", "fall", "above", "below", "baseline")
OTHER_TIME = (*_MOVES, "former", "change", "average", "proposal", "opening")
_OTHER_THING = (*OTHER_TIME, "remainder", "ratio", "except", "plan", "including")


class Naming:
    """One figure, and the source figures that may be meant by it."""

    def __init__(self, query: Query, sources: SourceFigures, task: str) -> None:
        self.query, self.claim, self.sources, self.task = query, query.claim, sources, task
        self.near = [
            t for t in query.found.named + query.found.by_digits if isinstance(t.fact, Figure)
        ]
        self.words = level_words(self.claim)

    def _holding(self, fact: Fact) -> bool:
        return not slips(self.sources.marked(fact))

    def _expected(self) -> Figure | None:
        """The one value that the sources give under exactly these words and this period."""
        named = [
            (score, fact)
            for score, fact in self.near
            if score >= 0.1 and isinstance(fact, Figure) and self._names_exactly(fact)
        ]
        named = [(score, fact) for score, fact in named if self._holding(fact)]
        best = [fact for score, fact in named if score >= max(s for s, _ in named) - 0.35]
        finest = min(best, key=lambda fact: fact.precision, default=None)
        if finest and all(abs(abs(f.value) - abs(finest.value)) <= f.precision / 2 for f in best):
            return finest
        return None

    def _names_exactly(self, fact: Figure) -> bool:
        claim = self.claim
        if claim.is_percent != fact.is_percent or not same_period(claim, fact):
            return False
        own = terms(self.words)
        label = terms(level_words(fact)) if not fact.column else terms(fact.label)
        label = label or terms(fact.header)
        # "Sales" alone names the total row of a table of sales.
        is_whole = (
            own
            and fact.column
            and says("total", fact.label)
            and not terms(without(("total",), fact.label))
        )
        if not (is_whole or (label and label <= with_synonyms(own))):
            return False
        theirs = f"{fact.label} | {fact.header} | {fact.context[:200]}"
        if any(says(name, self.words) and not says(name, theirs) for name in _OTHER_THING):
            return False
        if any(says(n, fact.header) and not says(n, self.words) for n in ("plan", "change")):
            return False
        return own <= with_synonyms(terms(theirs) | terms(fact.sentence))

    def _is_named(self, fact: Fact) -> bool:
        return bool(fact.column) and self.query.wording.names(fact.label) and not is_long(fact)

    def _same_series(self, fact: Figure) -> Figure | None:
        """The same row and heading, for the period that the claim names."""
        series = [
            other
            for _, other in self.near
            if isinstance(other, Figure)
            and other.column
            and (other.row == fact.row or other.column == fact.column)
            and (terms(other.label), terms(other.header)) == (terms(fact.label), terms(fact.header))
            and (other.unit, other.scale) == (fact.unit, fact.scale)
            and other.period
            and same_period(self.claim, other)
        ]
        return series[0] if len(set(series)) == 1 else None


def is_long(fact: Fact) -> bool:
    """A long report uses one label for many things: the group's, a segment's, an adjusted one."""
    document = fact.place.document
    return len(document.tables) > 20 or (document.format == "pdf" and len(document.passages) > 150)


def same_period(claim: Figure, fact: Fact) -> bool:
    if claim.period and fact.period:
        return claim.period.same(fact.period)
    return not claim.period_stated and not (
        fact.period_stated and fact.period and fact.period.months < 12
    )
