"""Turn the prisms' verdicts into one. A pure function: no model has a say in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sverka.protocols.review.answers import Stance


@dataclass(frozen=True, slots=True)
class Voice:
    """One prism's verdict on the whole change."""

    prism: str
    weight: int
    veto: bool
    stance: Stance | None
    """None if the prism gave no usable verdict."""
    critical: bool = False
    """It has a critical finding that code anchored."""
    failed: bool = False
    """It left some part of the change unjudged."""


@dataclass(frozen=True, slots=True)
class Decision:
    """Whether the change is blocked, and whether every prism was heard."""

    blocked: bool
    complete: bool
    reason: str


def synthesize(voices: Sequence[Voice], threshold: int = 1) -> Decision:
    """A veto blocks. So do block votes that reach the threshold, or that tie with pass votes."""
    complete = not any(voice.failed for voice in voices)
    vetoes = sorted(voice.prism for voice in voices if voice.veto and voice.critical)
    blockers = ", ".join(sorted(voice.prism for voice in voices if voice.stance == "block"))
    against = sum(voice.weight for voice in voices if voice.stance == "block")
    in_favour = sum(voice.weight for voice in voices if voice.stance == "pass")
    if vetoes:
        return Decision(True, complete, f"veto by {', '.join(vetoes)}")
    if against >= threshold:
        reason = f"block by {blockers} (weight {against}, threshold {threshold})"
        return Decision(True, complete, reason)
    # Outweighing the pass votes cannot count for less than equalling them.
    if against and against >= in_favour:
        reason = f"block by {blockers} (weight {against}, against {in_favour} for pass)"
        return Decision(True, complete, reason)
    reason = f"the block by {blockers} is under the threshold" if against else "no prism blocks"
    return Decision(False, complete, reason)
