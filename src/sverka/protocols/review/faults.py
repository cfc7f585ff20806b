"""Turn the roles' objections into findings: placed, merged, and with the rest of each class."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sverka.protocols.review.anchors import AnchorError, on_line, placed
from sverka.protocols.review.answers import SEVERITIES, Objection, Shape
from sverka.protocols.review.change import Change
from sverka.protocols.review.shapes import MAX_PLACES, ShapeError, find_shape, matches_in
from sverka.records.citation import Quote
from sverka.records.edit import Replace
from sverka.records.finding import Finding

_STAKES = {"critical": 1.0, "major": 0.7, "minor": 0.3}


def finding_of(change: Change, role: str, objection: Objection, blocks: bool = False) -> Finding:
    """`refuted` if it blocks and otherwise `suspect`, or `unchecked` if its quote is not found."""
    finding = Finding(
        id="unanchored",
        file=objection.file,
        text=objection.title,
        verdict="unchecked",
        check=role,
        reason=objection.reason,
        by="model",
        role=role,
        severity=objection.severity,
        stakes=_STAKES[objection.severity],
    )
    try:
        finding = placed(change, finding, objection.line, objection.quote)
    except AnchorError as error:
        finding.reason += f" It could not be tied to a line: {str(error).split('. ')[0]}."
        return finding
    finding.verdict = "refuted" if blocks else "suspect"
    finding.fix = list(_suggested(change, finding, objection))
    return finding


def is_shown(change: Change, objection: Objection) -> bool:
    """Whether the objection's quote is found."""
    return finding_of(change, "", objection).is_fault


def problems_of(change: Change, objections: Iterable[Objection]) -> list[str]:
    """What a role is asked to correct."""
    problems = []
    for objection in objections:
        finding = finding_of(change, "", objection)
        try:
            placed(change, finding, objection.line, objection.quote, strict=True)
            _can_search(change, finding, objection.shape)
        except (AnchorError, ShapeError) as error:
            problems.append(f"Finding {objection.title[:60]!r}: {error}")
    return problems


def settle(change: Change, raised: Iterable[tuple[Finding, Shape | None]]) -> list[Finding]:
    """Gravest first. What several roles say of one line is one finding, followed by its class."""
    kept: dict[str, Finding] = {}
    shapes: dict[str, Shape | None] = {}
    seen: Counter[tuple[str, str]] = Counter()
    for finding, shape in sorted(raised, key=lambda pair: _rank(pair[0])):
        # A role's second finding on one line is about another fault.
        seen[key := (finding.id, finding.role if finding.is_fault else "")] += 1
        finding.id += f"-{seen[key]}" if seen[key] > 1 else ""
        if (first := kept.setdefault(finding.id, finding)) is not finding:
            first.role += f", {finding.role}"
            first.reason += f" Also found by {finding.role}: {finding.text.rstrip('.')}."
            first.verdict = "refuted" if finding.verdict == "refuted" else first.verdict
        shapes[first.id] = shapes.get(first.id) or shape
    taken = {(f.check, f.file, f.locator.lines.start) for f in kept.values()}
    return [f for id, own in kept.items() for f in (own, *_kin(change, own, shapes[id], taken))]


def to_mend(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Each serious fault, followed by the other places of its class."""
    classes: dict[str, list[Finding]] = {}
    for finding in findings:
        if finding.is_fault and finding.severity != "minor":
            classes.setdefault(finding.cause or finding.id, []).append(finding)
    return list(classes.values())


def _rank(finding: Finding) -> tuple[object, ...]:
    gravity = SEVERITIES.index(finding.severity), finding.verdict != "refuted"
    return *gravity, finding.file, finding.locator.lines.start, finding.role, finding.text


def _suggested(change: Change, finding: Finding, objection: Objection) -> Iterator[Replace]:
    """The role's replacement as whole lines, if it is plain which words it replaces."""
    words, new, first = (
        objection.quote.strip(),
        objection.replacement.strip(),
        finding.locator.lines.start,
    )
    last = first + words.count("\n")
    if new and new != words and isinstance(finding.evidence[0], Quote) and not change.artifact:
        old = "\n".join(change.head.lines(finding.file)[first - 1 : last])
        if old.count(words) == 1:
            locator = f"L{first}-L{last}" if last > first else f"L{first}"
            yield Replace(file=finding.file, locator=locator, old=old, new=old.replace(words, new))


def _can_search(change: Change, finding: Finding, shape: Shape | None) -> bool:
    """Whether there is a shape to search for. One that misses its own fault is an error."""
    is_in_tree = not change.artifact and any(isinstance(c, Quote) for c in finding.evidence)
    if not (shape and (shape.pattern or shape.contains) and is_in_tree):
        return False
    matches = matches_in(change.head, shape, finding.file)
    if not any(match.first <= finding.locator.lines.start <= match.last for match in matches):
        raise ShapeError("its shape does not match the quoted line. Mend the shape, or drop it.")
    return True


def _kin(
    change: Change, fault: Finding, shape: Shape | None, taken: set[tuple[str, str, int]]
) -> Iterator[Finding]:
    """The other places of the same shape. `taken` holds those that a role has named already."""
    try:
        if not (shape and _can_search(change, fault, shape)):
            return
        matches = find_shape(change.head, shape, fault.file)
    except ShapeError as error:
        fault.reason += f" Its class was not searched for: {str(error).split('. ')[0]}."
        return
    others = [
        match
        for match in matches
        if not any(
            (fault.check, match.path, n) in taken for n in range(match.first, match.last + 1)
        )
    ]
    if len(others) > MAX_PLACES:
        fault.reason += f" {len(others)} more places have its shape; {MAX_PLACES} are listed."
    reason = f"This has the same shape as the fault at {fault.file} {fault.locator}."
    alike = {"text": f"Likewise: {fault.text}", "verdict": "suspect", "by": "code", "fix": []}
    for match in others[:MAX_PLACES]:
        taken.add((fault.check, match.path, match.first))
        found = fault.model_copy(update={**alike, "file": match.path, "reason": reason})
        found = on_line(change, found, change.lines_of(match.path)[match.first - 1])
        yield found.model_copy(update={"id": f"{fault.id}.{found.id}", "cause": fault.id})
