"""Turn a review into a result."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from pydantic import JsonValue

from sverka.protocols.review.change import between
from sverka.protocols.review.faults import to_mend
from sverka.protocols.review.findings import findings_of
from sverka.protocols.review.overview import overview, summary
from sverka.protocols.review.protocol import Review
from sverka.protocols.review.rounds import Round, Terms
from sverka.records.citation import Quote
from sverka.records.edit import Replace
from sverka.records.finding import Finding
from sverka.records.result import Change, Coverage, FileCoverage, Input, Result, Status, Unread

PATCH = "fix.patch"
ASSET = "It was not reviewed: it is a binary file that does not run."


def result_of(review: Review, terms: Terms, label: str, folder: Path) -> Result:
    """The status is that of the change as given, however well the fix went."""
    first = review.first
    findings, in_the_way = findings_of(first)
    result = Result(
        protocol="review",
        case=label,
        status=_status(review),
        summary=summary(review),
        task="\n".join(f"{id}. {text}" for id, text in terms.requirements.items()),
        findings=findings,
        remaining=in_the_way,
        coverage=_coverage(first, findings),
        inputs=_inputs(terms, first, findings),
        text=overview(review),
        details={
            "base": terms.subject.base,
            "head": terms.subject.head,
            "questions": {prism.name: prism.question for prism in terms.rules.prisms},
            "rounds": [_details(judged) for judged in (first, review.second) if judged],
            "left": dict(review.fix.left) if review.fix else {},
        },
    )
    if review.second:
        before, after = first.briefing.change.head, review.second.briefing.change.head
        (folder / PATCH).write_bytes(before.diff(after, "--binary"))
        result.deliverables = str(folder / PATCH)
        result.changes = list(_changes(first, review.second))
    return result


def _status(review: Review) -> Status:
    if (review.fix and review.fix.problem) or (
        review.second and review.second.status == "incomplete"
    ):
        return "incomplete"
    return review.first.status


def _coverage(judged: Round, findings: list[Finding]) -> Coverage:
    change, plan = judged.briefing.change, judged.briefing.plan
    unread = {
        path: f"It was not reviewed: {why}. Look at it yourself, or exempt it with `skip` in "
        ".prisms/settings.toml."
        for path, why in plan.left_out.items()
    }
    for name, part, why in judged.failures:
        for file in plan.parts[part].files:
            unread.setdefault(file.path, f"It has no verdict from {name}: {why}.")
    states = dict.fromkeys(plan.skipped, "exempt") | dict.fromkeys(
        [*unread, *plan.assets], "not reviewed"
    )
    verdicts: dict[str, Counter[str]] = {file.path: Counter() for file in change.files}
    for finding in findings:
        verdicts.get(finding.file, Counter())[finding.verdict] += 1
    files = [
        FileCoverage(file=path, claims=n.total(), verdicts=n, state=states.get(path, "reviewed"))
        for path, n in verdicts.items()
    ]
    parts = [Unread(file=path, reason=reason) for path, reason in unread.items()]
    parts += [Unread(file=path, reason=ASSET, minor=True) for path in plan.assets]
    if artifact := change.artifact:
        parts += [Unread(file=artifact.name, reason=gap) for gap in artifact.gaps]
    return Coverage(files=files, unread=parts)


def _inputs(terms: Terms, judged: Round, findings: list[Finding]) -> list[Input]:
    """The files that were judged or are quoted, where the user keeps them."""
    root, artifact = Path(terms.subject.root), terms.subject.artifact
    head = judged.briefing.change.head
    judged_paths = [file.path for part in judged.briefing.plan.parts for file in part.files]
    head.load(judged_paths)
    hashes = {path: artifact.sha256 if artifact else head.sha256(path) for path in judged_paths}
    hashes |= {c.file: c.sha256 for f in findings for c in f.evidence if isinstance(c, Quote)}
    paths = {artifact.name: artifact.path} if artifact else {}
    return [
        Input(file=file, path=paths.get(file, str(root / file)), sha256=sha256)
        for file, sha256 in hashes.items()
        if sha256
    ]


def _details(judged: Round) -> JsonValue:
    prisms: dict[str, JsonValue] = {
        result.prism.name: {
            "verdict": result.stance,
            "weight": result.prism.weight,
            "veto": result.prism.veto,
            "trigger": result.trigger,
            "change": result.advice,
        }
        for result in judged.prism_results
    }
    return {
        "status": judged.status,
        "parts": len(judged.briefing.plan.parts),
        "prisms": prisms,
        "synthesis": judged.decision.reason,
        "votes": {v.role: {"vote": v.word, "checked": " ".join(v.checked)} for v in judged.votes},
        "findings": [finding.model_dump(mode="json") for finding in findings_of(judged)[0]],
    }


def _changes(first: Round, second: Round) -> Iterator[Change]:
    """Each stretch of lines that the fix changes, under the nearest place that called for it."""
    places = [place for fault in to_mend(first.faults) for place in fault]
    dry = second.status == "passed"
    for file in between(first.briefing.change.head, second.briefing.change.head).files:
        here = [place for place in places if place.file == file.path] or places[:1]
        for hunk in file.hunks:
            stretches = groupby(hunk.lines, lambda line: line.sign != " ")
            for lines in (list(stretch) for changed, stretch in stretches if changed):
                old, new = ("\n".join(n.text for n in lines if n.sign == s) for s in "-+")
                number = lines[0].number
                near = min(
                    here, key=lambda place: abs(place.locator.lines.start - number), default=None
                )
                yield Change(
                    finding=near.id if near else "tests",
                    file=file.path,
                    locator=f"L{number}",
                    before=old,
                    after=new,
                    reason=near.text if near else "The change breaks the tests.",
                    state="applied" if dry else "listed",
                    problem="" if dry else "Round two did not accept the fix.",
                    edit=Replace(file=file.path, locator=f"L{number}", old=old, new=new),
                )
