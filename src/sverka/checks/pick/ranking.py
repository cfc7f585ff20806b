"""Rank the rollouts by evidence, let a vote break near ties, and say why."""

from collections import Counter

from sverka.checks.claims.answers import question_of
from sverka.checks.claims.twins import twins
from sverka.checks.claims.verdicts import Verdicts
from sverka.checks.pick.evidence import Evidence, weigh
from sverka.checks.pick.vote import votes
from sverka.evidence.case import Case
from sverka.records.dispute import Dispute
from sverka.records.finding import Finding
from sverka.records.result import Standing

TIE = 0.9
"""Scores nearer than this are a tie. It is less than one unsupported claim costs."""
VOTE, VOTE_ON_A_QUESTION = 5, 10
"""Within a tie, what agreement with every other rollout adds to a score.

A question has one right answer, so there agreement tells more than on what goes into a summary.
"""
WORTH_TELLING = 0.4
NO_ANSWER = {
    "refuses": "It declines to answer.",
    "unreadable": "None of its files could be read.",
    "empty": "It delivers nothing.",
}
_CAUSES = {
    "faults": "its faults weigh less",
    "wording": "more of its wording is in the sources",
    "omissions": "it leaves out less",
    "answer": "its answer is better founded",
    "topic": "it keeps closer to the task",
    "hedge": "it answers in full",
}


def rank(
    case: Case, findings: list[Finding], claims: list[Dispute], verdicts: Verdicts
) -> list[Standing]:
    """Every rollout, best first."""
    evidence = weigh(case, findings, claims, verdicts)
    vote = votes(case, claims, verdicts)
    first_of = {twin.name: name for name, group in case.once(twins).items() for twin in group}
    order = sorted(evidence, key=lambda name: (_tier(evidence[name]), -evidence[name].score))
    best = evidence[order[0]]
    tied = [name for name in order if _is_tied(evidence[name], best)]
    weight = VOTE_ON_A_QUESTION if case.once(question_of) else VOTE
    base = max(tied, key=lambda name: evidence[name].score + weight * vote.get(name, 0))
    order.sort(key=lambda name: first_of[name] != first_of[base])
    rival = next((name for name in order if first_of[name] != first_of[base]), None)
    reasons = {name: _account(evidence[name]) for name in order}
    if rival:
        by_vote = rival in tied and vote.get(base, 0) > vote.get(rival, 0)
        reasons[base] += f" {_lead(evidence[base], evidence[rival], rival, by_vote)}"
    for name in order:
        if first_of[name] != name:
            reasons[name] += f" It is identical to {first_of[name]}."
    return [
        Standing(rollout=name, score=round(evidence[name].score, 2), reason=reasons[name])
        for name in order
    ]


def _tier(evidence: Evidence) -> int:
    """Any answer goes before a refusal, which has no faults only because it says nothing."""
    return 0 if evidence.stance.answers else 1 + list(NO_ANSWER).index(evidence.stance.state)


def _is_tied(evidence: Evidence, best: Evidence) -> bool:
    """However slight it is, no vote makes up for a contradiction that the best does not have."""
    if _is_contradicted(evidence) and not _is_contradicted(best):
        return False
    return _tier(evidence) == _tier(best) and best.score - evidence.score <= TIE


def _is_contradicted(evidence: Evidence) -> bool:
    return any(finding.verdict != "unsupported" for finding in evidence.faults)


def _lead(base: Evidence, rival: Evidence, name: str, by_vote: bool) -> str:
    if _tier(base) < _tier(rival):
        return "No other rollout gives an answer." if base.stance.answers else "None answers."
    leads = {cause: rival.parts[cause] - lost for cause, lost in base.parts.items()}
    if sum(leads.values()) > 0.01:
        return f"It goes before {name} since {_CAUSES[max(leads, key=leads.__getitem__)]}."
    if by_vote:
        return (
            f"The evidence for it and for {name} is too close, so a vote broke the tie: "
            "more rollouts agree with it. Agreement is not evidence."
        )
    return f"Nothing parts it from {name}, so the first in order is taken."


def _account(evidence: Evidence) -> str:
    if not evidence.stance.answers:
        return NO_ANSWER[evidence.stance.state]
    counts = Counter(finding.verdict for finding in evidence.faults)
    found = ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items()))
    supported = f"{evidence.supported} claim{'s' * (evidence.supported != 1)} supported"
    parts = [f"{supported}, {found or 'no fault found'}."]
    if evidence.stance.state == "hedges":
        parts.append("It says that it cannot answer in full.")
    if evidence.answer is None:
        parts.append("Code found no plain answer to the question in it.")
    if (omitted := evidence.omitted) and evidence.omitted_share > WORTH_TELLING:
        more = f" and {len(omitted) - 1} more" if omitted[1:] else ""
        parts.append(f"Code did not find “{omitted[0].label}”{more} in it.")
    return " ".join(parts)
