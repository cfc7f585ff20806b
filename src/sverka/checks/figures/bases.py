"""Arithmetic that comes out, but on the wrong row or for the wrong unit of time."""

from sverka.checks.figures.lookup import Query
from sverka.checks.figures.qualifiers import other_column, other_place
from sverka.evidence.figures.derived import (
    SAME,
    Derived,
    Slip,
    core,
    derive,
    in_words,
    redone,
    slips,
    times,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import significant
from sverka.evidence.figures.reading import beside
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import terms, with_synonyms
from sverka.language.cues import without
from sverka.language.rates import rate_factor, stated_per


def checked(query: Query, fact: Fact, sources: SourceFigures, task: str) -> Fact:
    """The fact, with a slip if the figure's words ask for another."""
    if slips(fact):
        return fact
    slip = _other_basis(query.claim, fact) or _other_row(query, fact)
    slip = slip or other_column(query, fact, sources, task) or other_place(query, fact)
    return derive(SAME, [fact], slip) if slip else fact


def _other_basis(claim: Figure, fact: Fact) -> Slip | None:
    """A monthly amount that is given as a yearly one."""
    factor = rate_factor(fact.per, claim.per) if fact.per and claim.per else None
    if not factor or factor == 1 or claim.is_percent:
        return None
    # "A year" right after a figure is surely about it. "Annual" may be about another word.
    certain = bool(stated_per(claim.after[:24]))
    right = derive(times(factor), [fact])
    reason = f"It is per {fact.per} in {in_words(fact)}, not per {claim.per}."
    return Slip("unit", reason, right if certain else None, certain=certain)


def _other_row(query: Query, fact: Fact) -> Slip | None:
    """One row's share or growth, under the name of another."""
    claim, done = query.claim, core(fact)
    if not isinstance(done, Derived) or significant(claim) < 3:
        return None
    operands = [core(operand) for operand in done.operands]
    taken = operands[0]
    words = terms(without(("rise", "fall", "share", "change"), claim.label))
    if not (isinstance(taken, Figure) and taken.column and terms(taken.label)) or terms(
        taken.label
    ) & with_synonyms(query.wording.own):
        return None
    named = [
        other
        for _, other in query.found.named
        if isinstance(other, Figure)
        and other.column == taken.column
        and terms(other.label)
        and terms(other.label) <= words <= with_synonyms(terms(f"{other.label} {other.header}"))
    ]
    if len(named) != 1 or any(operand.row == named[0].row for operand in operands):
        return None
    row = {figure.column: figure for figure in (named[0], *beside(named[0]))}
    right = redone(done, [row.get(o.column) if o.row == taken.row else o for o in operands])
    if right is None or query.target.factor(right) is not None:
        return None
    return Slip("row", f"It is worked out from the row of {taken.label}.", right)
