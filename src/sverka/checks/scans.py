"""OCR can mistake a digit, so a scan may raise a doubt but never settles a correction."""

from sverka.evidence.case import Case
from sverka.records.finding import Finding


def doubt_scans(case: Case, findings: list[Finding]) -> None:
    """Leave to a person each fault whose evidence was read by OCR."""
    scanned = {(d.sha256, p.locator) for d in case.sources for p in d.passages if p.scanned}
    for finding in findings if scanned else ():
        if finding.is_fault and any((q.sha256, q.locator) in scanned for q in finding.quotes):
            finding.verdict = "suspect" if finding.verdict == "refuted" else finding.verdict
            finding.fix, finding.binding = [], False
            finding.reason += " The source was read by OCR, so look at the page itself."
