"""What code alone can say about the claims of one result. It never proposes an edit."""

from collections.abc import Iterator
from itertools import chain

from sverka.checks.cells import compared_cells
from sverka.checks.formulas.inspection import workbook_faults
from sverka.checks.logs import log_findings
from sverka.checks.patches.verdicts import check_applies, check_old_tests, check_tests
from sverka.checks.sentences import copied_sentences
from sverka.checks.totals import missed_totals
from sverka.claims.split import Claims
from sverka.evidence.case import Case, Rollout
from sverka.records.citation import Observation
from sverka.records.finding import Finding, finding_on

MISSING = "missing-reference"


def inspect(case: Case, rollout: Rollout, claims: Claims) -> list[Finding]:
    """At most one finding for each claim, then those about no claim, such as a test run.

    A claim that code can neither prove nor doubt gets none.
    """
    by_claim: dict[str, Finding] = {}
    others = [f for f in case.once(_patch_findings) if f.rollout == rollout.name]
    # The first finding on a claim stands, so a fault goes before a copy.
    for finding in chain(
        log_findings(case, rollout, claims),
        _missing_references(claims),
        workbook_faults(claims),
        missed_totals(claims),
        compared_cells(claims, case.sources),
        copied_sentences(claims, case.sources),
    ):
        if finding.id:
            by_claim.setdefault(finding.id, finding)
        else:
            others.append(finding)
    return [by_claim[claim.id] for claim in claims if claim.id in by_claim] + others


def _missing_references(claims: Claims) -> Iterator[Finding]:
    for key, reference in claims.references.items():
        if reason := reference.missing:
            seen = Observation(tool="look up", arguments=claims[key].value, result=reason)
            yield finding_on(claims[key], "refuted", MISSING, reason, binding=True, evidence=[seen])


def _patch_findings(case: Case) -> list[Finding]:
    return [*check_applies(case), *check_tests(case), *check_old_tests(case)]
