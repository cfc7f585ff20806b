"""A former, draft or gross figure is no fault where the rollout gives it as just that."""

import re
from collections.abc import Collection
from dataclasses import replace

from sverka.evidence.case import Case
from sverka.evidence.figures.derived import Derived, Slip, slips
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.figures.wording import place_words, terms
from sverka.language.cues import says
from sverka.language.periods import without_periods
from sverka.language.words import sentences


def excused(claim: Figure, fact: Fact, others: Collection[Figure], case: Case) -> Fact:
    """The fact without the slips that the figure's words excuse, and with the doubtful marked."""
    if not isinstance(fact, Derived) or not slips(fact):
        return fact
    slip = fact.slip and _weighed(claim, fact, fact.slip, others, case)
    # To know of the new rate excuses naming the old one, but not using it for the whole year.
    known = others if fact.operation.name == "same" else ()
    operands = tuple(excused(claim, operand, known, case) for operand in fact.operands)
    return replace(fact, slip=slip, operands=operands)


def _weighed(
    claim: Figure, taken: Fact, slip: Slip, others: Collection[Figure], case: Case
) -> Slip | None:
    words = f"{claim.sentence} | {claim.header}"
    if slip.check == "financial-year":
        return None if says("calendar", f"{words} {claim.context}") else slip
    if slip.check == "void-rows":
        if any(says(name, words) for name in ("including", "void", "credit")):
            return None
        return slip if case.once(_rows_are_ruled) else replace(slip, certain=False)
    if slip.check != "version":
        return slip
    own = without_periods(f"{claim.label} | {claim.header}")
    if says("former", own) or says("withdrawn", words) or says("unapproved", words):
        return None
    if slip.right and not slip.since and _names_its_file(claim, taken, slip.right):
        return None
    if says("the draft", case.task) and not (
        says("approved", case.task) or says("final", case.task)
    ):
        slip = replace(slip, certain=False)
    stating = [figure for figure in others if figure is not claim and _states(figure, slip.right)]
    if slip.since:
        return _by_date(claim, slip, knows=bool(stating))
    # To name the draft as one's source is no excuse. To set it against the right figure is.
    aware = any(says(name, without_periods(words)) for name in ("dismissed", "former"))
    is_compared = any(aware or figure.row == claim.row for figure in stating)
    if is_compared or (aware and not slip.right):
        return None
    # A result that also has the right figure may be telling a history, so a person decides.
    return replace(slip, certain=False) if stating else slip


def _names_its_file(claim: Figure, taken: Fact, right: Fact) -> bool:
    """A losing bidder's price is right as that bidder's."""
    named = place_words(taken) & terms(claim.sentence) - terms(f"{taken.label} {taken.header}")
    # A name is written with a capital. A code only says which version the rollout relied on.
    capitals = terms(" ".join(re.findall(r"(?<=\w )[A-ZА-Я][a-zа-яäöü]{2,}", taken.context[:200])))
    theirs = " ".join(passage.text[:300] for passage in right.place.document.passages[:30])
    return bool(named & capitals - terms(theirs))


def _by_date(claim: Figure, slip: Slip, *, knows: bool) -> Slip | None:
    """The old term is right for the time before the amendment took effect."""
    assert slip.since
    period, since = claim.period, slip.since[0] * 12 + slip.since[1] - 1
    if period is None or period.year <= 0:
        timed = says("until", claim.sentence) or period
        return None if knows or timed else slip
    first = period.year * 12 + period.first - 1
    if first >= since:
        return None if knows and not claim.period_stated and says("until", claim.sentence) else slip
    return None if knows or first + period.months <= since else replace(slip, certain=False)


def _states(figure: Figure, fact: Fact | None) -> bool:
    if fact is None or figure.unit != fact.unit or figure.precision > abs(fact.value) / 20:
        return False
    return abs(figure.value - fact.value) <= figure.precision / 2


def _rows_are_ruled(case: Case) -> bool:
    """Whether the task or a source says to leave out or deduct such rows."""
    rules = f"{case.task} {case.sources.once(SourceFigures).rules}"
    for start, end in sentences(rules):
        rule = rules[start:end]
        is_about = says("void", rule) or says("credit", rule)
        if says("repeated", rule) or (is_about and says("leave out", rule)):
            return True
    return False
