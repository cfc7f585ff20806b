"""Every check, and one pass of all of them over a case."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sverka.checks.check import Check
from sverka.checks.claims.answers import answer_claims
from sverka.checks.claims.fields import field_claims, file_claims
from sverka.checks.claims.figures import figure_claims
from sverka.checks.claims.questions import open_questions
from sverka.checks.claims.sentences import sentence_claims
from sverka.checks.claims.table import tabulate
from sverka.checks.claims.verdicts import Verdicts
from sverka.checks.figures import catalogue as figures
from sverka.checks.patches import catalogue as patches
from sverka.checks.patches.claims import claims as patch_claims
from sverka.checks.pick.ranking import rank
from sverka.checks.prose import catalogue as prose
from sverka.checks.scans import doubt_scans
from sverka.checks.structured import catalogue as structured
from sverka.checks.task import catalogue as task
from sverka.checks.workbooks import catalogue as workbooks
from sverka.checks.workbooks.claims import cell_claims
from sverka.evidence.case import Case
from sverka.records.dispute import Dispute
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Standing


@dataclass(frozen=True, slots=True)
class Inspection:
    """All that code can say about a case."""

    findings: list[Finding]
    claims: list[Dispute]
    open: list[OpenQuestion]
    ranking: list[Standing]
    """Every rollout, best first."""


def all_checks() -> list[Check]:
    return [
        *task.CHECKS,
        *figures.CHECKS,
        *prose.CHECKS,
        *structured.CHECKS,
        *workbooks.CHECKS,
        *patches.CHECKS,
    ]


def claim_sources() -> list[Callable[[Case], Iterable[Dispute]]]:
    """What lines up the rollouts, for each kind of content."""
    return [
        answer_claims,
        figure_claims,
        sentence_claims,
        field_claims,
        file_claims,
        cell_claims,
        patch_claims,
    ]


def run_checks(case: Case) -> Inspection:
    """Run every check, line up the claims and rank the rollouts."""
    findings: list[Finding] = []
    for check in all_checks():
        with _guard(findings, check.id, check.explanation):
            findings.extend(check.run(case))
    doubt_scans(case, findings)
    rows: list[Dispute] = []
    for source in claim_sources():
        with _guard(findings, "claims", "The rollouts' claims are lined up."):
            rows.extend(source(case))
    for number, finding in enumerate(findings, 1):
        finding.id = f"F{number}"
    claims, verdicts = tabulate(case, rows), Verdicts(case, findings)
    verdicts.link(claims)
    ranking = rank(case, findings, claims, verdicts)
    return Inspection(
        findings, claims, open_questions(claims, verdicts, ranking[0].rollout), ranking
    )


@contextmanager
def _guard(findings: list[Finding], check: str, subject: str) -> Iterator[None]:
    """A check that breaks loses no other check's work, and never reads as passed."""
    try:
        yield
    except Exception as error:
        reason = f"The check failed, so this went unchecked: {type(error).__name__}: {error}"
        findings.append(
            Finding(text=subject, verdict="unchecked", check=check, reason=reason, stakes=1)
        )
