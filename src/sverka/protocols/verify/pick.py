"""The judge picks the base, and rules on what the resolver holds against the candidates."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel

from sverka.claims.split import NO_PROSE
from sverka.claims.ties import cited_passages
from sverka.evidence.case import TASK, Rollout
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.protocols.verify.candidates import Contest, is_cut
from sverka.protocols.verify.logs import log_tools
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.resolver import Resolution
from sverka.protocols.verify.work import Work
from sverka.records.finding import Finding
from sverka.roles.prompts import render
from sverka.roles.role import Role, tool
from sverka.roles.run import Run

ROLE = "judge"
NONE = "none"
MOST_FINALISTS, MOST_DOUBTS = 4, 8


class Choice(BaseModel):
    why: str
    base: str
    confirmed: list[int] = []
    overturned: list[int] = []


@dataclass(frozen=True, slots=True)
class Pick:
    base: Rollout | None
    """None if no rollout will do."""
    reason: str = ""
    faults: list[Finding] = field(default_factory=list)
    """What the resolver holds against any rollout, and the judge did not overturn."""


async def pick(
    run: Run, contest: Contest, resolutions: list[Resolution], leader: Work, mode: Mode
) -> Pick:
    """The judge's pick. The leader stays, with no call, if nothing speaks for another."""
    first = contest.ranked[0]
    doubts = await asyncio.to_thread(lambda: list(_doubts(leader)))

    def against(rollout: Rollout) -> int:
        return sum(rollout.name in r.faults and not r.point.open for r in resolutions)

    abilities = await run.abilities(ROLE)
    rivals = [r for r in contest.shortlist(abilities.context_tokens) if r is not first]
    rivals.sort(key=lambda rollout: (against(rollout), contest.ranked.index(rollout)))
    if "resolver" not in mode.without:
        if not (against(first) or (doubts and not against(rivals[0]))):
            return Pick(first, faults=_standing(resolutions, Choice(why="", base="")))
        rivals = rivals[: MOST_FINALISTS - 1]
    finalists = [first, *rivals]
    may_rebuild = mode.mend and all(d.format not in NO_PROSE for d in first.documents)
    candidates = await asyncio.to_thread(contest.show, finalists)
    skills, tools = leader.equipment(ROLE, abilities, {})
    tools += [tool(contest.candidate)] * (abilities.tools and is_cut(candidates))
    tools += log_tools(contest) * abilities.tools
    points = [_point(n, r, contest, finalists) for n, r in enumerate(resolutions, 1)]
    brief = render(
        __package__,
        "finalists",
        passages=show_sources(leader.sources, _cited(leader, resolutions, doubts[:MOST_DOUBTS])),
        candidates=candidates,
        points=points,
        leader=contest.letter(first),
        doubts=doubts[:MOST_DOUBTS],
    )

    def check(choice: Choice) -> list[str]:
        if contest.named(choice.base, finalists) or (may_rebuild and _is_none(choice)):
            return []
        return [f"base must be one of {', '.join(sorted(map(contest.letter, finalists)))}"]

    instructions = render(
        __package__, "pick", skills=skills, mends=mode.mend, may_rebuild=may_rebuild
    )
    role = Role(ROLE, instructions, Choice, tools, check, essential=True)
    outcome = await run.play(role, brief, lane="pick")
    if (choice := outcome.value) is None or outcome.problems:
        leader.doubts += ["The judge named no candidate, so none was compared."] * bool(choice)
        return Pick(first, faults=_standing(resolutions, Choice(why="", base="")))
    base = None if _is_none(choice) else contest.named(choice.base, finalists)
    return Pick(base, leader.verdicts().plain(choice.why), _standing(resolutions, choice))


def _is_none(choice: Choice) -> bool:
    return choice.base.strip().lower() == NONE


def _standing(resolutions: list[Resolution], choice: Choice) -> list[Finding]:
    """A fault is refuted once the judge confirms it, and stays suspect until then."""
    return [
        fault.model_copy(update={"verdict": "refuted"})
        if number in choice.confirmed and not resolution.point.open
        else fault
        for number, resolution in enumerate(resolutions, 1)
        if number not in choice.overturned
        for fault in resolution.faults.values()
    ]


def _doubts(leader: Work) -> Iterator[str]:
    """Where the challenger's ties part from the leader, without what merely follows."""
    verdicts = leader.verdicts()
    for claim in leader.claims:
        proof = verdicts.prover[claim.id]
        is_root = not (proof.waits_on or verdicts.wrong_inputs(claim.id))
        if proof.state in ("differs", "none") and is_root:
            gives = f" => {proof.derived}" * bool(proof.derived)
            words = f"“{(claim.value or claim.text)[:80]}” {str(proof.tie)[:200]}{gives}"
            yield " ".join(words.split())
    yield from (f"missing | {leader.ties.of[id][0].why}" for id in leader.ties.missing)


def _point(number: int, resolution: Resolution, contest: Contest, shown: list[Rollout]) -> str:
    point, worked = resolution.point, resolution.worked
    gives = f" => {worked.value.stored}" * bool(worked.words)
    letters = sorted(contest.letter(r) for r in shown if r.name in resolution.faults)
    whom = "Open" if point.open else f"Wrong: {', '.join(letters) or 'none of these'}"
    return " ".join(f"{number}. {point.finding} [{point.evidence}{gives}] {whom}".split())


def _cited(leader: Work, resolutions: list[Resolution], doubts: list[str]) -> list[Place]:
    """The task, and the passages that the records cite."""
    task = leader.sources.get(TASK)
    places = [Place(task, index) for index in range(len(task.passages))] if task else []
    cited = "\n".join([*(f"{r.point.evidence} {r.point.finding}" for r in resolutions), *doubts])
    numbers = cited_passages(cited)
    return places + list(filter(None, map(leader.sources.at, numbers)))
