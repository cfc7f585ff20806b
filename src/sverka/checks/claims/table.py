"""The table of disputes and consensus."""

from collections.abc import Iterable

from sverka.checks.claims.twins import twins
from sverka.checks.task.answering import answering_rollouts
from sverka.evidence.case import Case
from sverka.records.dispute import Dispute, Position

MOST_ROWS = 200


def tabulate(case: Case, claims: Iterable[Dispute]) -> list[Dispute]:
    """Number the weightiest claims, and give each rollout that answers a position in each."""
    # Silence is not yet a position here, so the disputes that go first are clashes of values.
    ranked = sorted(claims, key=lambda claim: -claim.stakes - 0.4 * claim.disputed)[:MOST_ROWS]
    ranked.sort(key=lambda claim: (not claim.is_answer, -claim.stakes))
    order = {rollout.name: n for n, rollout in enumerate(case.rollouts)}
    answering = [rollout.name for rollout in answering_rollouts(case)]
    for number, claim in enumerate(ranked, 1):
        claim.id = f"C{number}"
        speakers = {name for position in claim.positions for name in position.rollouts}
        for position in claim.positions:
            _add_twins(case, position, speakers)
            position.rollouts.sort(key=order.__getitem__)
        claim.positions.sort(key=lambda position: -len(position.rollouts))
        speakers.update(name for position in claim.positions for name in position.rollouts)
        if silent := [name for name in answering if name not in speakers]:
            claim.positions.append(Position(value=None, rollouts=silent))
    return ranked


def _add_twins(case: Case, position: Position, speakers: set[str]) -> None:
    """A rollout that was left out as identical to another holds the same positions."""
    for mention in list(position.mentions):
        for twin in case.once(twins).get(mention.rollout, [])[1:]:
            if twin.name not in speakers:
                file = mention.file if twin.documents[1:] else twin.documents[0].name
                update = {"rollout": twin.name, "file": file}
                position.mentions.append(mention.model_copy(update=update))
    position.rollouts = list({*position.rollouts, *(m.rollout for m in position.mentions)})
