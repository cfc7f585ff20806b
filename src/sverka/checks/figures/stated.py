"""Find the figure itself in the sources: as it stands, or as a total of some rows."""

from dataclasses import replace

from sverka.checks.figures import lookup
from sverka.checks.figures.lookup import DERIVED, STATED, Match, Query
from sverka.checks.figures.slips import Diagnosis
from sverka.evidence.figures.candidates import Term
from sverka.evidence.figures.derived import Total, slips
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.matching import significant, target_of
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import wording_of
from sverka.language.cues import says

MANY_PASSAGES = 300


def plain_copy(claim: Figure, sources: SourceFigures, task: str) -> Match | None:
    """In large sources, most figures are found at a glance, with nothing to doubt."""
    is_commentary = claim.cell and not claim.column
    if len(sources.index.places) < MANY_PASSAGES or significant(claim) < 3 or is_commentary:
        return None
    target, wording = target_of(claim), wording_of(claim, task)
    query = Query(claim, target, wording, sources.find(target, wording, glance=True))
    match = lookup.stated(query, query.found.by_digits, sources)
    if not match or match.chance > DERIVED or not isinstance(fact := match.fact, Figure):
        return None
    fiscal = claim.period and claim.period.fiscal and says("total", fact.label)
    if fiscal and claim.period and sources.totals.calendar_slip(fact, claim.period):
        return None
    is_named = wording.cover(fact.label) >= 0.9
    return match if is_named and not Diagnosis(query, sources, task).slipped(match) else None


def in_sources(query: Query, sources: SourceFigures) -> Match | None:
    claim = query.claim
    match = lookup.stated(query, query.found.named + query.found.by_digits, sources)
    if match and isinstance(match.fact, Figure) and claim.period and claim.period.fiscal:
        match.fact = sources.totals.calendar_slip(match.fact, claim.period) or match.fact
    if match and match.chance <= STATED and not slips(match.fact):
        return match
    total = lookup.stated(query, query.totals(sources), sources)
    if total and total.chance <= DERIVED and significant(claim) > 1:
        spans = says("cumulative", query.wording.wider) or len(query.wording.periods) > 1
        if isinstance(total.fact, Total) and claim.period and not spans:
            total.fact = sources.totals.cutoff_slip(total.fact, claim.period) or total.fact
        # A draft's figure is cleared only by a sound total that is named as well as it is.
        is_outnamed = (
            match and slips(match.fact) and (slips(total.fact) or total.score < match.score - 0.3)
        )
        return match if is_outnamed else total
    return match


def in_another_period(query: Query, sources: SourceFigures) -> Match | None:
    """A figure that only inherits its period from a title may be about another."""
    claim, named = query.claim, query.wording.periods
    terms = query.found.named + query.found.by_digits
    if claim.period_stated and not says("baseline", claim.label):
        terms = [
            Term(score, fact)
            for score, fact in terms
            if not (fact.period and fact.period_stated)
            or fact.period.is_day
            or (not claim.column and any(fact.period.same(period) for period in named))
        ]
    elif not claim.period_stated and claim.period:
        terms = terms + query.totals(sources)
    match = lookup.stated(replace(query, claim=replace(claim, period=None)), terms, sources)
    return match if match and match.chance <= DERIVED else None
