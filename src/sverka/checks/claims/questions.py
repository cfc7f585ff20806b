"""Disputes that matter, and that the evidence does not settle, go to a person."""

from collections.abc import Iterable

from sverka.checks.claims.stakes import MATTERS
from sverka.checks.claims.verdicts import Verdicts
from sverka.records.citation import Citation
from sverka.records.dispute import Dispute, Position
from sverka.records.result import OpenQuestion

MOST_QUESTIONS = 5
"""Disputes follow from one another, so more questions than this tell a person nothing new."""
MOST_READINGS = 4


def open_questions(claims: Iterable[Dispute], verdicts: Verdicts, base: str) -> list[OpenQuestion]:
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


def _standing(claim: Dispute, verdicts: Verdicts, base: str) -> list[Position]:
    """The base's position and the rivals that are not ruled out, if there are any.

    That code traced the base's figure and not a rival's rules nothing out: the rival may follow
    from another reading, in more steps than code takes.
    """
    positions = [position for position in claim.positions if position.value is not None]
    own = next((position for position in positions if base in position.rollouts), None)
    if own is None:
        return []
    rivals = [position for position in positions if base not in position.rollouts]
    support = verdicts.support(own)
    if verdicts.strength(own) < 0:
        rivals = [r for r in rivals if _is_only_doubted(own, verdicts) and _may_hold(r, verdicts)]
    elif support and not support.value:
        # A source has the whole sentence, so only another such sentence can stand against it.
        rivals = [rival for rival in rivals if verdicts.strength(rival) > 0]
    else:
        rivals = [rival for rival in rivals if verdicts.strength(rival) >= 0]
    return [own, *rivals] if rivals else []


def _may_hold(position: Position, verdicts: Verdicts) -> bool:
    return verdicts.strength(position) >= 0 or _is_only_doubted(position, verdicts)


def _is_only_doubted(position: Position, verdicts: Verdicts) -> bool:
    """A fault that is proved, or that code can mend, is a finding and no question."""
    faults = [finding for finding in verdicts.of(position) if finding.is_fault]
    return bool(faults) and not any(f.fix or f.verdict == "refuted" for f in faults)


def _ask(claim: Dispute, positions: list[Position], verdicts: Verdicts, base: str) -> OpenQuestion:
    readings: list[str] = []
    evidence: list[Citation] = []
    for position in positions[:MOST_READINGS]:
        doubts = (f for f in verdicts.of(position) if f.verdict == "suspect")
        support = verdicts.support(position) or next(doubts, None)
        names = ", ".join(position.rollouts[:5]) + ", …" * (len(position.rollouts) > 5)
        readings.append(f"{position.value} ({names}). {support.reason if support else ''}".strip())
        evidence += [c for c in support.evidence if c not in evidence] if support else []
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
