"""How far each rollout agrees with the others. This is no evidence, and only breaks ties."""

from collections import Counter, defaultdict

from sverka.checks.claims.twins import distinct_answers, twins
from sverka.checks.claims.verdicts import Verdicts
from sverka.checks.task.content import words_by_rollout
from sverka.evidence.case import Case
from sverka.records.dispute import Dispute


def votes(case: Case, claims: list[Dispute], verdicts: Verdicts) -> dict[str, float]:
    """From 0 to 1, for each rollout that answers. Identical rollouts have one vote between them."""
    voters = [rollout.name for rollout in distinct_answers(case)]
    if len(voters) < 2:
        return {}
    words = {name: case.once(words_by_rollout)[name] for name in voters}
    figures = {name: frozenset(w for w in words[name] if w[0].isdigit()) for name in voters}
    # Where the task is a question, the answer to it counts as much as all the rest.
    ballots = [_nearness(words), _nearness(figures), _backing(claims, verdicts, voters)]
    answer = _backing([claim for claim in claims if claim.is_answer], verdicts, voters)
    return {
        twin.name: (sum(ballot[name] for ballot in ballots) / len(ballots) + answer[name]) / 2
        for name in voters
        for twin in case.once(twins)[name]
    }


def _nearness(sets: dict[str, frozenset[str]]) -> dict[str, float]:
    """What each set has in common with the others, against its size and theirs."""
    holders = Counter(member for members in sets.values() for member in members)
    total, others = holders.total(), len(sets) - 1
    return {
        name: 2 * sum(holders[m] - 1 for m in own) / (len(own) * (others - 1) + total or 1)
        for name, own in sets.items()
    }


def _backing(claims: list[Dispute], verdicts: Verdicts, voters: list[str]) -> dict[str, float]:
    """The share of the others that hold a rollout's positions. A refuted position gets none."""
    backed: defaultdict[str, float] = defaultdict(float)
    stated: defaultdict[str, float] = defaultdict(float)
    for claim in claims:
        for position in (p for p in claim.positions if p.value is not None):
            holders = set(position.rollouts).intersection(voters)
            share = (
                (len(holders) - 1) / (len(voters) - 1) if verdicts.strength(position) >= 0 else 0
            )
            for name in holders:
                backed[name] += claim.stakes * share
                stated[name] += claim.stakes
    return {name: backed[name] / max(1, stated[name]) for name in voters}
