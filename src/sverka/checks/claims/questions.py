"""Disputes that matter, and that the evidence does not settle, go to a person."""

from collections.abc import Iterable

from sverka.checks.claims.stakes import MATTERS
from sverka.checks.claims.verdicts import Verdicts
from sverka.records.citation import Computation
from sverka.records.claim import Claim, Position
from sverka.records.result import OpenQuestion

MOST_QUESTIONS = 5
"""Disputes follow from one another, so more questions than this tell a person nothing new."""
MOST_READINGS = 4


def open_questions(claims: Iterable[Claim], verdicts: Verdicts, base: str) -> list[OpenQuestion]:
    """What is left to ask if `base` is delivered."""
    unsettled = [
        (claim, standing)
        for claim in claims
        if claim.stakes >= MATTERS and (standing := _standing(claim, verdicts, base))
    ]
    questions = [_ask(*pair, verdicts, base) for pair in unsettled[:MOST_QUESTIONS]]
    if more := [claim.id for claim, _ in unsettled[MOST_QUESTIONS:]]:
        listed = ", ".join(more[:20]) + ", …" * (len(more) > 20)
        questions[-1].question += f" The rollouts also differ on {len(more)} more: {listed}."
    return questions


def _standing(claim: Claim, verdicts: Verdicts, base: str) -> list[Position]:
    """The base's position and the rivals that are as good, if there are any."""
    positions = [position for position in claim.positions if position.value is not None]
    own = next((position for position in positions if base in position.rollouts), None)
    if own is None:
        return []
    strength = verdicts.strength(own)
    # A fault in the base is reported, and mended, as a finding.
    if strength < 0:
        return []
    # Arithmetic that gives a figure shows that it can be had, not that no other reading holds.
    support = verdicts.support(own)
    worked_out = support and any(isinstance(cited, Computation) for cited in support.evidence)
    rivals = [
        position
        for position in positions
        if base not in position.rollouts
        and (
            verdicts.strength(position) >= strength
            or (worked_out and _is_faultless(position, verdicts))
        )
    ]
    return [own, *rivals] if rivals else []


def _is_faultless(position: Position, verdicts: Verdicts) -> bool:
    return verdicts.strength(position) >= 0 and not any(f.is_fault for f in verdicts.of(position))


def _ask(claim: Claim, positions: list[Position], verdicts: Verdicts, base: str) -> OpenQuestion:
    readings, evidence = [], []
    for position in positions[:MOST_READINGS]:
        support = verdicts.support(position)
        names = ", ".join(position.rollouts[:5]) + ", …" * (len(position.rollouts) > 5)
        readings.append(f"{position.value} ({names}). {support.reason if support else ''}".strip())
        evidence += support.evidence if support else []
    backed = all(map(verdicts.support, positions))
    why = "Each has support in the sources" if backed else "Code found nothing that settles it"
    asked = claim.label if claim.is_answer else f"Which is right for “{claim.label}”?"
    mention = next((m for m in positions[0].mentions if m.rollout == base), None)
    return OpenQuestion(
        question=f"{asked} The rollouts differ. {why}.",
        readings=readings,
        file=mention.file if mention else "",
        locator=mention.locator if mention else "",
        passage=mention.passage if mention else None,
        claim=claim.id,
        evidence=evidence,
    )
