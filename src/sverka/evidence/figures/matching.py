"""When a fact is the claimed figure, and how likely that is to be chance."""

import math
import re
from dataclasses import dataclass

from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.reading import reading_of
from sverka.language import units
from sverka.language.cues import says

NEAR = 3
"""Values within this factor of a figure might as well have matched it."""


@dataclass(frozen=True, slots=True)
class Target:
    """The sizes that a written figure stands for. Signs are judged apart."""

    claim: Figure
    spans: tuple[tuple[float, float], ...]
    step: float
    """What it is rounded to."""

    def holds(self, value: float) -> bool:
        size = abs(value)
        return any(low <= size <= high for low, high in self.spans)

    def factor(self, fact: Fact) -> float | None:
        """The harmless change of scale or unit under which the fact is this figure."""
        return next((f for f in factors(self.claim, fact) if self.holds(fact.value * f)), None)

    @property
    def odds(self) -> float:
        """The chance that one unrelated value of about its size matches it."""
        low, high = self.spans[0]
        return min(1, (high - low) / (high + low) / math.log(NEAR)) if low > 0 else 1


def target_of(claim: Figure) -> Target:
    """ "About 418,000" is rounded to its zeros, and "over 20 million" is a little more."""
    size, step = abs(claim.value), claim.precision
    hedge = claim.before[-20:] if not claim.column else ""
    bound = says("bound", hedge)
    if bound and len(hedge) - bound.end() > 4:
        bound = None
    digits = f"{claim.number.numeral.value:.0f}" if not claim.number.numeral.decimals else ""
    zeros = len(digits) - len(digits.rstrip("0")) if size else 0
    if bound or says("about", hedge) or (zeros >= 3 and len(digits) - zeros >= 3):
        step *= 10 ** max(0, min(zeros, len(digits) - (1 if zeros > 2 else 2)))
    slack = step / 2 + size * 1e-12
    low, high = size - slack, size + slack
    if bound:
        is_over = says("more than", bound[0])
        low, high = (size, size + 2 * slack) if is_over else (size - 2 * slack, size)
    spans = [(low, high)]
    if claim.other and abs(claim.other) != size and size:
        spans.append((low * abs(claim.other) / size, high * abs(claim.other) / size))
    return Target(claim, tuple(spans), step)


def significant(claim: Figure) -> int:
    """How many of its digits carry information."""
    digits = re.sub(r"\D", "", claim.number.part(claim.number.digits)).lstrip("0")
    return len(digits if claim.number.numeral.decimals else digits.rstrip("0"))


def factors(claim: Figure, fact: Fact) -> list[float]:
    """What the fact's value may be multiplied by and still say the same."""
    bare = not (claim.currency or claim.unit or claim.scale != 1)
    if claim.is_percent or claim.unit == "bp":
        points = 100 if claim.unit == "bp" else 1
        if fact.is_percent or fact.unit == "bp":
            return [points / (100 if fact.unit == "bp" else 1)]
        if fact.currency or fact.unit or not (fact.column or fact.place.passage.kind == "field"):
            return []
        return [points / fact.scale, 100 * points]
    if fact.is_percent:
        return [1, 0.01] if bare or claim.unit == "x" else []
    if claim.unit and fact.unit and claim.unit != fact.unit:
        conversion = units.conversion(fact.unit, claim.unit)
        return [conversion] if conversion else []
    if (claim.currency and fact.unit) or (claim.unit and fact.currency and not claim.column):
        return []
    found = [1.0]
    if fact.scale != 1 and claim.scale == 1 and _leaves_scale_out(claim, fact.scale):
        found.append(1 / fact.scale)
    if fact.scale == 1 and claim.scale != 1 and fact.column:
        # The table does not state its scale. Another place in the file may.
        found += dict.fromkeys([claim.scale, *reading_of(fact.place.document).scales])
    return found


def _leaves_scale_out(claim: Figure, scale: float) -> bool:
    """A number with no currency, or one in a line of working, may be in the source's scale."""
    if not claim.currency and not claim.column:
        return True
    if re.search("[=÷]| / ", claim.sentence):
        return True
    return not claim.stated_at and scale in reading_of(claim.place.document).noted_scales
