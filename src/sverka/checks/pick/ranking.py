"""Rank the rollouts by evidence."""

from collections import defaultdict

from sverka.checks.task.answering import stances
from sverka.evidence.case import Case
from sverka.records.claim import Claim
from sverka.records.finding import Finding
from sverka.records.result import Standing


def rank(case: Case, findings: list[Finding], claims: list[Claim]) -> list[Standing]:
    """Every rollout, best first."""
    faults: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.is_fault:
            faults[finding.rollout].append(finding)
    ranking = [
        Standing(
            rollout=r.name,
            score=-sum(f.stakes for f in faults[r.name]),
            reason=f"Faults found: {len(faults[r.name])}.",
        )
        for r in case.rollouts
    ]
    return sorted(ranking, key=lambda s: (not case.once(stances)[s.rollout].answers, -s.score))
