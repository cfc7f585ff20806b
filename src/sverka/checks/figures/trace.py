"""What became of one figure of a rollout."""

from collections.abc import Hashable
from dataclasses import dataclass, field

from sverka.evidence.figures.derived import identity
from sverka.evidence.figures.figure import Fact, Figure
from sverka.records.citation import Citation
from sverka.records.finding import Verdict


@dataclass(slots=True, eq=False)
class Trace:
    """A figure, what it rests on, and the verdict that follows."""

    figure: Figure
    stakes: float = 0.5
    support: Fact | None = None
    """What gives the figure as it is written, be that a draft or the wrong column."""
    matches: list[Fact] = field(default_factory=list)
    """Every source figure that states it as well as `support` does."""
    hint: Fact | None = None
    """What gives it, but may do so by chance."""
    verdict: Verdict = "unchecked"
    check: str = "figure"
    reason: str = ""
    evidence: list[Citation] = field(default_factory=list)
    binding: bool = False
    correct: Fact | None = None
    """What it should have rested on, where the evidence determines that."""
    right: float | None = None
    """The value to write in its place."""
    turned: bool = False
    """Its sign, or its word of direction, is to be turned round."""
    right_unit: str = ""
    right_currency: str = ""
    is_claim: bool = True
    """False for a formula's result, and for a constant in a line of working."""

    @property
    def key(self) -> Hashable:
        """Equal across rollouts for figures about the same thing, whatever value they give it."""
        about = self.correct or self.support
        return identity(about) if about else None
