"""The judge: accept, recheck or escalate, from the records alone."""

from sverka.evidence.excerpts import show_sources
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.premises import premises
from sverka.protocols.research.schemas import MAX_OPEN, Decision
from sverka.protocols.research.standing import Lane, listed
from sverka.roles.role import Role


async def judge(stage: Stage, lanes: list[Lane], round: int, *, last: bool) -> Decision | None:
    """The decision, with the contested claims marked. None if the judge gave none."""
    claims = {(claim.subject, claim.id): claim for lane in lanes for claim in lane.claims}

    def problems(decision: Decision) -> list[str]:
        found = [
            f"the subject {pair.subject!r} has no claim {pair.claim!r}"
            for pair in decision.contested
            if (pair.subject, pair.claim) not in claims
        ]
        if decision.decision == "recheck" and not decision.contested:
            found.append("recheck needs at least one contested claim")
        if decision.decision == "accept" and decision.contested:
            found.append("accept leaves no claim contested")
        return found

    instructions = stage.prompt("judge", most=MAX_OPEN)
    role = Role("judge", instructions, Decision, check=problems, essential=True)
    outcome = await stage.play(role, await _brief(stage, lanes, last), round=round)
    decision = outcome.value
    if decision is None:
        return None
    for pair in decision.contested:
        if claim := claims.get((pair.subject, pair.claim)):
            claim.contested = True
    if outcome.problems:
        reason = f"The judge's answer is unclear: {'; '.join(outcome.problems)}."
    elif last and decision.decision == "recheck":
        reason = f"Claims are still contested after the last round. {decision.reason}".strip()
    else:
        return decision
    return decision.model_copy(update={"decision": "escalate", "reason": reason})


async def _brief(stage: Stage, lanes: list[Lane], last: bool) -> str:
    return stage.prompt(
        "judge_brief",
        question=stage.question,
        last=last,
        premises=show_sources(stage.library.corpus, await premises(stage, lanes, "judge")),
        reports=[
            (
                lane.subject,
                listed(lane.claims),
                [c.id for c in lane.claims if c.state == "unchecked"],
                lane.gap_lines,
            )
            for lane in lanes
        ],
        # Without their causes, which hold times and addresses that would keep this from replaying.
        failures=sorted(f"{f.role} of {f.lane}, round {f.round}" for f in stage.run.failures),
    )
