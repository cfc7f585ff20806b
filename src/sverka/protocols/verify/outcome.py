"""What stops a result from passing although no fault was found, and the outcome in words."""

from sverka.checks.claims.stakes import MATTERS
from sverka.checks.patches.verdicts import APPLIES, TESTS
from sverka.evidence.case import Case, Rollout
from sverka.protocols.verify.plan import Plan
from sverka.records.finding import Finding
from sverka.records.result import Result


def doubts(
    case: Case, plan: Plan, delivered: Rollout, findings: list[Finding]
) -> tuple[list[Finding], list[str]]:
    """The unchecked findings that matter, and other reasons why a person must look."""
    settled = {(f.file, f.passage) for f in findings if f.by != "code" and f.verdict != "unchecked"}
    unchecked = [
        finding
        for finding in findings
        if (is_unchecked_figure(finding) and (finding.file, finding.passage) not in settled)
        # No reading of a patch stands in for applying it and running its tests.
        or (finding.verdict == "unchecked" and finding.check in (APPLIES, TESTS))
    ]
    broken = [f for f in plan.findings if is_failure(f)]
    reasons = []
    documents = [*case.sources, *delivered.documents]
    if unread := [d.name for d in documents if any(not gap.minor for gap in d.gaps)]:
        more = f" and {len(unread) - 3} more" if len(unread) > 3 else ""
        reasons.append(f"Not all of {', '.join(unread[:3])}{more} could be read.")
    if all(finding.verdict == "unchecked" for finding in findings):
        mend = "Name its sources with --sources" if not len(case.sources) else "Add --model"
        reasons.append(f"No claim in it could be checked. {mend}, or read it yourself.")
    return unchecked + broken, reasons


def summarise(result: Result, reasons: list[str], *, gate: bool) -> str:
    """The outcome in a few sentences."""
    made = sum(change.state == "applied" for change in result.changes)
    parts = []
    if result.base is None:
        parts.append("No rollout would do, so the result was rebuilt from the sources.")
    elif len(result.ranking) > 1:
        parts.append(f"Picked {result.base} of {len(result.ranking)} rollouts.")
    if made and result.base is not None:
        corrections = _count(made, "correction")
        parts.append(f"It needs {corrections}, made in a copy." if gate else f"Made {corrections}.")
    if result.status == "passed":
        parts.append("No fault was found in what could be checked.")
    left = [(len(result.remaining), "finding"), (len(result.open), "open question")]
    if counted := [_count(number, noun) for number, noun in left if number]:
        parts.append(f"Left for a person: {' and '.join(counted)}.")
    return " ".join(parts + reasons)


def is_failure(finding: Finding) -> bool:
    """Whether it says that a whole check broke, rather than anything about a claim."""
    return finding.by == "code" and not finding.rollout and finding.verdict == "unchecked"


def is_unchecked_figure(finding: Finding) -> bool:
    """Whether it is a central figure that went unchecked."""
    figure = "!" in finding.locator or any(character.isdigit() for character in finding.value)
    return finding.verdict == "unchecked" and finding.stakes >= MATTERS and figure


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
