"""A figure whose digits are right, but whose sign, direction or kind of percentage is not."""

import re

from sverka.checks.figures.trace import Trace
from sverka.evidence.figures.candidates import is_ordered
from sverka.evidence.figures.derived import (
    DIFFERENCE,
    GROWTH,
    Derived,
    cite,
    core,
    derive,
    in_words,
    show,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.reading import beside
from sverka.evidence.figures.wording import terms
from sverka.language.cues import cue, says

REACH = 32
"""A word of direction counts if it stands this near to its figure."""


def direction_word(claim: Figure, kinds: tuple[str, ...]) -> tuple[str, int] | None:
    """The one word of these kinds next to a figure in prose, and where it starts."""
    if claim.column:
        return None
    number = claim.number
    start, end = max(claim.clause[0], number.start - REACH), min(claim.clause[1], number.end + 12)
    found = _words(claim, kinds, start, end)
    # In "rose from 72 to 84, by 17%", the sentence's one verb is the percentage's.
    if not found and claim.is_percent and not terms(claim.label):
        others = beside(claim)
        if others and not any(figure.is_percent for figure in others):
            found = _words(claim, kinds, others[0].clause[0], number.start)
    return found[0] if len({kind for kind, _ in found}) == 1 else None


def _words(claim: Figure, kinds: tuple[str, ...], start: int, end: int) -> list[tuple[str, int]]:
    """ "Over 5 million" gives a bound, and no direction."""
    at = claim.number.start
    return [
        (kind, word.start())
        for kind in kinds
        for word in cue(kind).finditer(claim.place.passage.text, start, end)
        if not (word.start() < at <= word.end() + 1 and says("bound", word[0]))
    ]


def said_sign(claim: Figure) -> int:
    """-1 for a minus, a fall or a shortfall, and otherwise 1."""
    word = direction_word(claim, ("rise", "fall", "above", "below"))
    return -1 if claim.value < 0 or (word and word[0] in ("fall", "below")) else 1


def check_direction(trace: Trace) -> None:
    assert trace.support
    claim, fact = trace.figure, core(trace.support)
    if not fact.value or "?" in claim.sentence:
        return
    said = _said(claim, fact)
    if said is None or (said > 0) == (fact.value > 0):
        return
    way = "positive" if fact.value > 0 else "negative"
    trace.verdict, trace.check, trace.correct = "refuted", "sign", fact
    trace.reason = f"It goes the wrong way: {in_words(fact)} is {way}, {show(fact.value)}."
    trace.right, trace.turned = claim.value, True


def _said(claim: Figure, fact: Fact) -> int | None:
    """The sign that the claim gives, where the sign is a matter of fact and not of convention."""
    sign = claim.number.text[0]
    written = -1 if claim.value < 0 and claim.other is None else 1 if sign == "+" else None
    if isinstance(fact, Derived):
        if fact.operation not in (GROWTH, DIFFERENCE) or not is_ordered(*fact.operands):
            return None
        new, old = fact.operands
        # "From 20.2% to 17.5%, a decrease" speaks of its own two figures, right or wrong.
        own = [f for f in beside(claim) if f.is_percent == new.is_percent and not claim.column]
        if len(own) > 1 and not any(abs(f.value - new.value) <= f.precision for f in own):
            return None
        if min(new.value, old.value) < 0 or not _is_same_series(new, old):
            return None
        over_time = bool(new.period and old.period and new.period.clashes(old.period))
        if (
            over_time
            and claim.period_stated
            and claim.column
            and claim.period
            and old.period
            and claim.period.same(old.period)
        ):
            return None
        word = direction_word(claim, ("rise", "fall") if over_time else ("above", "below"))
        if word and not written:
            return 1 if word[0] in ("rise", "above") else -1
        is_growth = over_time and claim.column and says("rise", f"{claim.header} {claim.label}")
        return written if is_growth else None
    # A cost is as right with a minus as without. A profit is not.
    words = f"{claim.label} {claim.header}"
    if (
        not (says("result", fact.label) and says("result", words))
        or fact.is_percent != claim.is_percent
    ):
        return None
    if (
        says("cost", fact.label)
        or says("cost", words)
        or says("fall", words)
        or says("change", words)
    ):
        return None
    if says("loss", words) and not claim.column:
        return None
    if (says("loss", fact.label) and fact.value > 0) or (isinstance(fact, Figure) and fact.other):
        return None
    return written or (1 if claim.value > 0 and claim.other is None else None)


def _is_same_series(new: Fact, old: Fact) -> bool:
    first, second = core(new), core(old)
    return first.row == second.row or first.column == second.column or new.row == old.row


def check_points(trace: Trace) -> None:
    """From 10% to 12% is up 2 points, or up 20%."""
    assert trace.support
    claim, fact = trace.figure, core(trace.support)
    if trace.verdict != "supported" or not isinstance(fact, Derived):
        return
    if not all(operand.unit == "%" for operand in fact.operands):
        return
    if fact.operation is GROWTH and claim.unit == "pp":
        right = derive(DIFFERENCE, fact.operands)
        trace.verdict, trace.check, trace.correct = "refuted", "points", right
        trace.reason = f"It is the relative change. In points it is {in_words(right)}."
        trace.right = abs(right.value) * (-1 if claim.value < 0 else 1)
        trace.evidence += cite(right)
    elif (
        fact.operation is DIFFERENCE
        and claim.number.unit == "%"
        and is_ordered(*fact.operands)
        and direction_word(claim, ("rise", "fall"))
        and not re.search("[?？=]", claim.sentence)
    ):
        trace.verdict, trace.check, trace.right_unit = "suspect", "points", "pp"
        trace.reason = f"It is {in_words(fact)}: percentage points, not percent."
