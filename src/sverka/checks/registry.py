"""Every check, and one pass of all of them over a case."""

from dataclasses import dataclass

from sverka.checks.check import Check
from sverka.checks.prose import catalogue as prose
from sverka.checks.structured import catalogue as structured
from sverka.checks.task import catalogue as task
from sverka.evidence.case import Case
from sverka.records.claim import Claim
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Standing


@dataclass(frozen=True, slots=True)
class Inspection:
    """All that code can say about a case."""

    findings: list[Finding]
    claims: list[Claim]
    open: list[OpenQuestion]
    ranking: list[Standing]
    """Every rollout, best first."""


def all_checks() -> list[Check]:
    return [*task.CHECKS, *prose.CHECKS, *structured.CHECKS]


def run_checks(case: Case) -> Inspection:
    """Run every check, line up the claims and rank the rollouts."""
    findings = [finding for check in all_checks() for finding in _run(check, case)]
    for number, finding in enumerate(findings, 1):
        finding.id = f"F{number}"
    ranking = []
    for rollout in case.rollouts:
        faults = [f for f in findings if f.rollout == rollout.name and f.is_fault]
        score = -sum(f.stakes for f in faults)
        ranking.append(Standing(rollout=rollout.name, score=score, reason=f"{len(faults)} faults"))
    return Inspection(findings, [], [], sorted(ranking, key=lambda s: -s.score))


def _run(check: Check, case: Case) -> list[Finding]:
    findings: list[Finding] = []
    try:
        findings.extend(check.run(case))
    except Exception as error:
        reason = f"The check failed, so this went unchecked: {type(error).__name__}: {error}"
        findings.append(
            Finding(
                text=check.explanation, verdict="unchecked", check=check.id, reason=reason, stakes=1
            )
        )
    return findings
