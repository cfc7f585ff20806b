"""All that a round found: its faults, how each requirement fares, and what the tests showed."""

from collections.abc import Iterator

from sverka.evidence.suite import Comparison
from sverka.protocols.review.rounds import Round
from sverka.protocols.review.votes import REQUIREMENT
from sverka.records.finding import Finding, Verdict

TESTS = "test-command"


def findings_of(judged: Round) -> tuple[list[Finding], list[Finding]]:
    """Every finding, and those among them that stand in the way of a pass."""
    blocking = {fault.id for fault in judged.faults if fault.verdict == "refuted"}
    in_the_way = [
        fault
        for fault in judged.faults
        if (fault.cause or fault.id) in blocking
        or (fault.severity == "critical" and fault.verdict == "unchecked")
    ]
    requirements = list(_of_requirements(judged))
    if judged.status == "needs_human":
        in_the_way += [finding for finding in requirements if finding.verdict == "unchecked"]
    tests = [_of_tests(judged.tested)] if judged.tested else []
    in_the_way += [finding for finding in tests if finding.verdict in ("refuted", "unchecked")]
    return [*judged.faults, *requirements, *tests], in_the_way


def _of_requirements(judged: Round) -> Iterator[Finding]:
    """Which check confirmed each. One that is not met is among the faults."""
    for id, text in judged.briefing.requirements.items():
        if any(id in vote.unmet for vote in judged.votes):
            continue
        if shown := [vote.confirmed[id] for vote in judged.votes if id in vote.confirmed]:
            joined = {
                "id": id,
                "role": ", ".join(finding.role for finding in shown),
                "reason": " ".join(f"The {finding.role}: {finding.reason}" for finding in shown),
                "evidence": list({finding.id: finding.evidence[0] for finding in shown}.values()),
            }
            yield shown[0].model_copy(update=joined)
        else:
            reason = "No voter could confirm it." if judged.votes else "No votes were taken."
            yield Finding(id=id, text=text, verdict="unchecked", check=REQUIREMENT, reason=reason)


def _of_tests(tested: Comparison) -> Finding:
    verdict: Verdict = "supported" if tested.after.passed else "qualified"
    if tested.broken:
        verdict = "refuted"
    elif tested.after.problem or tested.inconclusive:
        verdict = "unchecked"
    elif tested.bent or tested.lost:
        verdict = "suspect"
    return Finding(
        id="tests",
        text=f"The change passes `{tested.after.command}`",
        verdict=verdict,
        check=TESTS,
        reason=tested.account,
        evidence=list(tested.observations),
        stakes=1,
    )
