"""A round's faults, requirements and test runs as findings."""

from collections.abc import Iterator

from sverka.protocols.review.anchors import Anchor, cite, locator_of
from sverka.protocols.review.change import Change
from sverka.protocols.review.faults import Fault
from sverka.protocols.review.rounds import Round
from sverka.protocols.review.testing import Tested
from sverka.records.finding import Finding, Verdict

REQUIREMENT = "requirement"
TESTS = "test-command"
_STAKES = {"critical": 1.0, "major": 0.7, "minor": 0.3}


def findings_of(judged: Round) -> tuple[list[Finding], list[Finding]]:
    """Every finding, and those among them that stand in the way of a pass."""
    findings, in_the_way = [], []
    for fault in judged.faults:
        found = list(_of_fault(judged.briefing.change, fault))
        findings += found
        if fault.blocking or (fault.critical and not fault.anchor):
            in_the_way += found
    requirements = list(_of_requirements(judged))
    findings += requirements
    if judged.status == "needs_human":
        in_the_way += [finding for finding in requirements if finding.verdict == "unchecked"]
    if judged.tested:
        findings.append(tests := _of_tests(judged.tested))
        in_the_way += [tests] * (tests.verdict in ("refuted", "unchecked"))
    return findings, in_the_way


def _of_fault(change: Change, fault: Fault) -> Iterator[Finding]:
    objection = fault.objection
    notes = [
        objection.reason,
        f"Also found by {', '.join(fault.also)}." if fault.also else "",
        f"It could not be tied to a line: {fault.problem.split('. ')[0]}." if fault.problem else "",
        "The same line stands elsewhere too." if fault.anchor and fault.anchor.ambiguous else "",
        fault.class_note,
    ]
    finding = Finding(
        id=fault.id,
        file=objection.file,
        text=objection.title,
        verdict="unchecked",
        check=fault.role,
        reason=" ".join(filter(None, notes)),
        by="model",
        role=fault.role,
        severity=objection.severity,
        stakes=_STAKES[objection.severity],
    )
    if fault.anchor is None:
        yield finding
        return
    yield _at(change, fault.anchor, finding, verdict="refuted" if fault.blocking else "suspect")
    origin = f"{fault.anchor.path} {locator_of(change, fault.anchor)}"
    for id, place in list(fault.places.items())[1:]:
        reason = f"This has the same shape as the fault at {origin}."
        found = _at(change, place, finding, id=id, verdict="suspect", by="code", reason=reason)
        found.text = f"Likewise: {found.text}"
        yield found


def _of_requirements(judged: Round) -> Iterator[Finding]:
    """Which check confirmed each. One that is not met is among the faults."""
    for id, text in judged.briefing.requirements.items():
        if any(id in vote.unmet for vote in judged.votes):
            continue
        reason = "No voter could confirm it." if judged.votes else "No votes were taken."
        finding = Finding(id=id, text=text, verdict="unchecked", check=REQUIREMENT, reason=reason)
        shown = {vote.role: vote.confirmed[id] for vote in judged.votes if id in vote.confirmed}
        if shown:
            change, places = judged.briefing.change, [place for _, place in shown.values()]
            reason = " ".join(f"The {role}: {how}" for role, (how, _) in shown.items())
            finding = _at(change, places[0], finding, verdict="supported", reason=reason)
            finding.by, finding.role = "model", ", ".join(shown)
            finding.evidence = [cite(change, place) for place in dict.fromkeys(places)]
        yield finding


def _of_tests(tested: Tested) -> Finding:
    verdict: Verdict = "supported" if tested.after.passed and not tested.found.lost else "qualified"
    if tested.broken:
        verdict = "refuted"
    elif tested.problem or tested.inconclusive:
        verdict = "unchecked"
    runs = {"the changed tree": tested.after, "the untouched tree": tested.before}
    return Finding(
        id="tests",
        text=f"The change passes `{tested.after.command}`",
        verdict=verdict,
        check=TESTS,
        reason=f"It {tested.verdict}",
        evidence=[run.observation(tree) for tree, run in runs.items() if not run.problem],
        stakes=1,
    )


def _at(change: Change, place: Anchor, finding: Finding, **fields: object) -> Finding:
    where = {"file": place.path, "locator": locator_of(change, place)}
    return finding.model_copy(update={**where, "evidence": [cite(change, place)], **fields})
