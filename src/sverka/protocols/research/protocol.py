"""The research protocol.

researchers ─► critics ─► judge ─ accept ─► synthesis ─► a person, only if something is open
     ▲── contested only ───┘ recheck (two rounds at most, then escalate)
"""

from collections.abc import Sequence

from sverka.protocols.cited.ending import Ending, conclude
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.independence import shared_models
from sverka.protocols.research.judging import judge
from sverka.protocols.research.lane import run_lane
from sverka.protocols.research.premises import premises
from sverka.protocols.research.schemas import MAX_SPLIT, Decision, Split
from sverka.protocols.research.standing import Lane, by_state
from sverka.protocols.research.synthesis import Survivors, synthesise
from sverka.records.result import Result
from sverka.roles.role import Role

ROUNDS = 2


async def research(stage: Stage, subjects: Sequence[str], wait: int) -> Result:
    """Answer the stage's question from the claims that survive."""
    lanes = [Lane(subject) for subject in _distinct(subjects) or await _split(stage)]
    decisions: list[Decision] = []
    due = lanes
    for round in range(1, ROUNDS + 1):
        with stage.run.phase(f"research and criticism, round {round}"):
            await stage.run.play_all(run_lane(stage, lane, round) for lane in due)
        if stage.run.waiting or not any(lane.claims for lane in lanes):
            return await _end(stage, lanes, decisions, None, wait)
        with stage.run.phase(f"judging, round {round}"):
            decision = await judge(stage, lanes, round, last=round == ROUNDS)
        if decision:
            decisions.append(decision)
        if decision is None or decision.decision != "recheck":
            break
        due = [lane for lane in lanes if any(claim.contested for claim in lane.claims)]
    return await _end(stage, lanes, decisions, decision, wait)


async def _split(stage: Stage) -> list[str]:
    role = Role("splitter", stage.prompt("splitter", most=MAX_SPLIT), Split)
    with stage.run.phase("splitting"):
        split = (await stage.play(role, f"Question: {stage.question}")).value
    return (_distinct(split.subjects) or _distinct([stage.question])) if split else []


def _distinct(subjects: Sequence[str]) -> list[str]:
    """The judge names claims by subject, so no two may look alike."""
    tidy: dict[str, str] = {}
    for subject in subjects:
        if words := " ".join(subject.split()):
            tidy.setdefault(words.casefold(), words)
    return list(tidy.values())


async def _end(
    stage: Stage, lanes: list[Lane], decisions: list[Decision], last: Decision | None, wait: int
) -> Result:
    """With no `last` decision nothing can be published, so no synthesis is paid for."""
    claims = [claim for lane in lanes for claim in (*lane.claims, *lane.withdrawn)]
    stage.run.stop_if_waiting()
    survivors, fallen = Survivors(stage, lanes), [c.finding() for c in claims if not c.survives]
    if last and survivors.claims:
        with stage.run.phase("synthesis"):
            own = await premises(stage, lanes, "synthesis")
            manuscript, removed = await synthesise(stage, survivors, own)
    else:
        manuscript, removed = survivors.as_they_stand(), []
    bare = [lane.subject for lane in lanes if not any(claim.survives for claim in lane.claims)]
    ending = Ending(
        stage.composer("synthesis", final=True),
        manuscript,
        left_out=[*fallen, *removed],
        notes=[
            *shared_models(stage.run),
            *(f"Gap in {lane.subject}, {gap}" for lane in lanes for gap in lane.gap_lines),
        ],
        details={
            "subjects": [lane.subject for lane in lanes],
            "decision": last.decision if last else None,
            "decisions": [decision.model_dump() for decision in decisions],
            "gaps": [{"subject": n.subject, **gap.model_dump()} for n in lanes for gap in n.gaps],
            **by_state(claims),
        },
    )
    if last:
        ending.questions = last.open_questions
        ending.notes += [f"No claim about {subject} survived." for subject in bare]
        if last.decision == "escalate":
            ending.objection = f"{stage.words.escalated} {last.reason}".strip()
    return await conclude(stage, ending, wait)
