"""What a result does and does not speak for."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from sverka.evidence.case import Case
from sverka.records.finding import Finding
from sverka.records.result import Coverage, FileCoverage, Unread


def coverage(case: Case, findings: Iterable[Finding]) -> Coverage:
    """The verdicts on each delivered file, and every part of any file that went unread."""
    verdicts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for finding in findings:
        verdicts[finding.rollout, finding.file][finding.verdict] += 1
    files = []
    for rollout in case.rollouts:
        for document in rollout.documents:
            counts = verdicts[rollout.name, document.name]
            files.append(
                FileCoverage(
                    file=document.name,
                    rollout=rollout.name,
                    claims=counts.total(),
                    verdicts=dict(sorted(counts.items())),
                )
            )
    unread = [
        Unread(file=d.name, rollout=d.rollout, locator=g.locator, reason=g.reason, minor=g.minor)
        for d in case.everything
        for g in d.gaps
    ]
    return Coverage(files=files, unread=unread)
