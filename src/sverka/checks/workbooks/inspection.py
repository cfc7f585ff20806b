"""Run the checks of formulas over a result's workbooks."""

from collections.abc import Iterator

from sverka.checks.workbooks.findings import flags
from sverka.checks.workbooks.sheets import Workbook
from sverka.claims.split import Claims
from sverka.evidence.case import Case
from sverka.records.claim import Claim
from sverka.records.finding import FAULTS, Finding, finding_on


def workbook_faults(case: Case, claims: Claims) -> Iterator[Finding]:
    """A finding for each cell that shows an error or breaks a pattern."""
    by_cell = {id(cell): claims[key] for key, cell in reversed(claims.cells.items())}
    for document in (d for d in claims.documents if d.format == "workbook" and d.tables):
        for flag in flags(Workbook(case, document)).values():
            if flag.verdict not in FAULTS:
                continue
            sheet = flag.sheet
            claim = by_cell.get(id(sheet.at(flag.row, flag.column))) or Claim(
                rollout=document.rollout,
                file=document.name,
                locator=sheet.locator(flag.row, flag.column),
                text=sheet.describe(flag.row, flag.column),
            )
            binding = flag.verdict == "refuted"
            yield finding_on(
                claim,
                flag.verdict,
                flag.check,
                flag.reason,
                evidence=flag.evidence,
                binding=binding,
            )
