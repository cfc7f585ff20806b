"""The words in which a review reports itself."""

from collections.abc import Iterator

from sverka.protocols.review.answers import STANCES
from sverka.protocols.review.findings import TESTS, findings_of
from sverka.protocols.review.protocol import Review
from sverka.protocols.review.rounds import Round
from sverka.protocols.review.votes import REQUIREMENT
from sverka.records.finding import Finding


def summary(review: Review) -> str:
    """The outcome in a sentence or two."""
    first, fix, second = review.first, review.fix, review.second
    if fix is None:
        return _verdict(first)
    if second is None:
        cause = f"There is no fix: {fix.problem or 'the fixer left every place as it was'}."
        return f"{_verdict(first)} {cause}"
    if second.status == "passed":
        left = f" The fixer left {len(fix.left)} of the places as they were." * bool(fix.left)
        return f"{_verdict(first)} With the fix, round two is dry and both votes are for it.{left}"
    return f"{_verdict(first)} With the fix, in round two: {_verdict(second)}"


def overview(review: Review) -> str:
    """Markdown: who said what, and whatever the list of blocking findings leaves out."""
    findings, in_the_way = findings_of(review.first)
    aside = [finding for finding in findings if finding not in in_the_way]
    sections = {
        "Round one" if review.fix else "Verdicts": list(_voices(review.first, findings)),
        "Requirements": [_line(f) for f in aside if f.check == REQUIREMENT and f.evidence],
    }
    if review.fix:
        by_id = {finding.id: finding for finding in findings}
        left = review.fix.left.items()
        sections["Left by the fixer"] = [f"{_where(by_id[id])}: {why}" for id, why in left]
    if review.second:
        later = findings_of(review.second)[0]
        sections["Round two, with the fix"] = list(_voices(review.second, later))
        sections["After the fix"] = [_line(f) for f in later if f.check != TESTS]
    return "\n\n".join(
        "\n".join([f"## {title}", *(f"- {' '.join(line.split())}" for line in lines)])
        for title, lines in sections.items()
        if lines
    )


def _verdict(judged: Round) -> str:
    said = [f"Against it: {'; '.join(judged.blocks)}."] if judged.blocks else []
    if failures := judged.failures:
        names = list(dict.fromkeys(name for name, _, _ in failures))
        said.append(f"No verdict from {', '.join(names)} ({failures[0][2].rstrip('.')}).")
    if judged.tested and (judged.tested.after.problem or judged.tested.inconclusive):
        said.append("The tests could not tell whether the change breaks anything.")
    if left_out := len(judged.briefing.plan.left_out):
        said.append(f"{left_out} of the changed files could not be reviewed.")
    if judged.status == "needs_human" and judged.unconfirmed:
        said.append(f"Nobody could confirm {', '.join(judged.unconfirmed)}.")
    if said or judged.status != "passed":
        return " ".join(said) or "A part of the document could not be read."
    if not judged.votes:
        files = judged.briefing.change.files
        return "Every changed file is exempt or an asset." if files else "Nothing has changed."
    return f"Both votes are for it, and {judged.decision.reason}."


def _voices(judged: Round, findings: list[Finding]) -> Iterator[str]:
    for stance in STANCES:
        same = [result for result in judged.prism_results if result.stance == stance]
        if stance != "pass":
            yield from (f"{stance}: {h.prism.name}. {h.advice}" for h in same)
        elif same:
            yield f"pass: {', '.join(result.prism.name for result in same)}"
    yield from (f"{v.word}: the {v.role}. {' '.join(v.checked)}" for v in judged.votes)
    yield from (f"tests: {finding.reason}" for finding in findings if finding.check == TESTS)


def _where(finding: Finding) -> str:
    return f"{finding.file} {finding.locator}".strip()


def _line(finding: Finding) -> str:
    if finding.check == REQUIREMENT:
        met = f"Met at {_where(finding)}. " if finding.evidence else ""
        return f"{finding.id}: {finding.text} {met}{finding.reason}"
    return f"{_where(finding)}: {finding.text} [{finding.severity}, {finding.check}]"
