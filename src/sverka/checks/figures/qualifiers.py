"""Gross for net, the forecast for the outcome, the year to date for a quarter, or another site."""

from sverka.checks.figures.lookup import Query
from sverka.evidence.figures.derived import Slip, Total, cite, core, in_words
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import significant
from sverka.evidence.figures.reading import beside
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import place_words, terms
from sverka.language.cues import says, without

_QUALIFIERS = ("gross", "net", "plan", "actual", "to date")


def is_qualified(fact: Fact) -> bool:
    return any(says(name, fact.header) for name in _QUALIFIERS)


def other_column(query: Query, fact: Fact, sources: SourceFigures, task: str) -> Slip | None:
    """The figure is from a column whose header has a word that the figure's own words lack."""
    claim, taken = query.claim, core(fact)
    if not taken.column or taken.place.document.rollout or significant(claim) < 2:
        return None
    if not is_qualified(taken):
        return None
    if isinstance(taken, Total):
        row = [other for _, other in query.totals(sources) if other.row == taken.row]
    else:
        row = list(beside(taken)) if isinstance(taken, Figure) else []
    row = [other for other in dict.fromkeys(row) if _is_rival(taken, other)]
    if any(query.target.factor(other) for other in row):
        return None
    meant = [other for other in row if _is_meant(claim, taken, other, task)]
    if len(meant) != 1:
        return None
    evidence = (taken.quote(),) if isinstance(taken, Figure) else ()
    return Slip("column", f"It is the figure of {in_words(taken)}.", meant[0], evidence)


def other_place(query: Query, fact: Fact) -> Slip | None:
    """The figure is from one site's sheet or file, and its words name another's."""
    claim, taken = query.claim, core(fact)
    if (
        not isinstance(taken, Figure)
        or taken.place.document.rollout
        or says("baseline", claim.label)
    ):
        return None
    said, own = terms(f"{claim.sentence} {claim.label} {claim.header}"), place_words(taken)
    for _, other in query.found.named:
        is_twin = (
            isinstance(other, Figure)
            and other.place.document.format == taken.place.document.format != "pdf"
            and terms(other.label) | terms(other.header) == terms(taken.label) | terms(taken.header)
            and (other.period, other.unit) == (taken.period, taken.unit)
        )
        theirs = place_words(other) if is_twin else own
        if own - theirs and (theirs - own) & said and not (own - theirs) & said:
            is_given = any(
                abs(f.value - other.value) <= f.precision / 2 for f in (claim, *beside(claim))
            )
            reason = f"It is from {in_words(taken)}, but its words name {in_words(other)}."
            return (
                None if is_given else Slip("place", reason, None, tuple(cite(other)), certain=False)
            )
    return None


def _is_rival(taken: Fact, other: Fact) -> bool:
    """The same measure of the same thing, under another qualifier."""
    first, second = (terms(without(_QUALIFIERS, fact.header)) for fact in (taken, other))
    alike = (taken.currency, taken.unit) == (other.currency, other.unit)
    clash = taken.period and other.period and taken.period.clashes(other.period)
    return other is not taken and alike and not clash and (first <= second or second <= first)


def _is_meant(claim: Figure, taken: Fact, other: Fact, task: str) -> bool:
    own = f"{claim.label} | {claim.header}"
    first = claim.place.document.passages[0]
    title = first.text[:200] if first.kind != "text" else ""
    around = f"{own} | {claim.sentence} | {claim.context[:200]} | {title}"
    for had, wanted in (("gross", "net"), ("net", "gross")):
        if says(had, taken.header) and says(wanted, other.header):
            return bool(says(wanted, own)) and not says(had, claim.sentence + own)
    if says("plan", taken.header) and says("actual", other.header):
        is_asked = says("actual", own) or (says("actual", task) and not says("plan", task))
        return bool(is_asked) and not says("plan", around) and not says("proposal", around)
    if says("to date", taken.header) and claim.period and other.period and claim.period_stated:
        is_part = claim.period.months < 12 and claim.period.same(other.period)
        return is_part and not says("to date", around) and not says("cumulative", around)
    return False
