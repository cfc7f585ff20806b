"""Verify: pick the best rollout, tie it out, and deliver it.

rollouts ─► code ranks them ─┬─► resolver   (the disputes) ─┬─► judge ─► delivery
                             └─► challenger (the leader)   ─┘
"""

import asyncio
from dataclasses import replace
from pathlib import Path

from sverka.checks.disputes import disputes
from sverka.checks.ranking import rank
from sverka.checks.rollouts import claims_by_rollout
from sverka.claims.hide import wording
from sverka.claims.keep import TieFile
from sverka.documents.reader import read_document
from sverka.evidence.case import TASK, Case
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.candidates import Contest
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.lineup import line_up
from sverka.protocols.verify.logs import pick_by_logs
from sverka.protocols.verify.losers import add_losers
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.pick import Pick, pick
from sverka.protocols.verify.rebuild import PLAIN, rebuild
from sverka.protocols.verify.resolver import Resolution, resolve
from sverka.protocols.verify.tieout import TieOut, challenged, judged, prepare, tie_out
from sverka.records.result import Result, Standing
from sverka.records.status import status_of
from sverka.roles.run import Run

NOT_REBUILT = "The judge found that no rollout will do, and the result could not be rebuilt."


async def verify_case(run: Run, case: Case, mode: Mode, kept: TieFile | None = None) -> Result:
    """Pick the best rollout, correct it, and say what is left for a person."""
    sources = with_task(case, run.folder)
    if len(case.rollouts) == 1:
        tied = await tie_out(run, case, case.rollouts[0], sources, mode, kept)
        result = await _delivered(run, tied, mode)
        result.ranking = rank(case)
        return result

    contest = await asyncio.to_thread(_contest, case, kept)
    if run.has_model and len(contest.ranked) > 1 and all(r.is_only_log for r in case.rollouts):
        return await _by_logs(run, contest, sources, mode, kept)
    leader = await prepare(run, case, contest.ranked[0], sources, mode, kept)
    leader, picked = await _compared(run, contest, leader, mode)
    if picked.base is None and (rebuilt := await _rebuilt(run, leader, picked, mode)):
        result = await _delivered(run, rebuilt, mode)
        result.status = status_of(corrected=True) if result.status == "passed" else result.status
    else:
        picked = replace(picked, base=picked.base or leader.rollout)
        tied = leader
        if picked.base and picked.base is not leader.rollout:
            tied = await prepare(run, case, picked.base, sources, mode, kept)
            await asyncio.to_thread(tied.take_over, leader)
            tied = await challenged(run, tied, mode)
        tied.suspect(picked.faults)
        result = await _delivered(run, await judged(run, tied, mode), mode)
    await asyncio.to_thread(add_losers, result, contest, picked, leader.work)
    return result


async def _by_logs(
    run: Run, contest: Contest, sources: Corpus, mode: Mode, kept: TieFile | None
) -> Result:
    """Logs are picked by what was done, so the final messages are neither resolved nor rebuilt."""
    with run.phase("pick"):
        base, reason = await pick_by_logs(run, contest)
    leader = tied = await prepare(run, contest.case, contest.ranked[0], sources, mode, kept)
    if base is not leader.rollout:
        tied = await prepare(run, contest.case, base, sources, mode, kept)
    if mode.mend:
        tied = await judged(run, await challenged(run, tied, mode), mode)
    result = await _delivered(run, tied, mode)
    await asyncio.to_thread(add_losers, result, contest, Pick(base, reason), leader.work)
    return result


async def _compared(run: Run, contest: Contest, leader: TieOut, mode: Mode) -> tuple[TieOut, Pick]:
    """The resolver and the challenger at once, and then the judge's pick."""
    has_choice = run.has_model and len(contest.ranked) > 1
    resolutions: list[Resolution] = []

    # The leader's own log is no evidence about the others.
    own = leader.rollout.evidence
    shared = Corpus(d for d in leader.work.sources if d is not own) if own else leader.work.sources
    common = replace(leader.work, sources=shared)

    async def resolved() -> TieOut:
        if has_choice and "resolver" not in mode.without:
            resolutions.extend(await resolve(run, contest, common))
        return leader

    _, tied = await run.play_all([resolved(), challenged(run, leader, mode)])
    run.stop_if_waiting()
    if not has_choice:
        return tied, Pick(tied.rollout)
    with run.phase("pick"):
        picked = await pick(run, contest, resolutions, tied.work, mode)
    run.stop_if_waiting()
    return tied, picked


async def _rebuilt(run: Run, leader: TieOut, picked: Pick, mode: Mode) -> TieOut | None:
    """A result written from the sources, and tied out like any other."""
    with run.phase("rebuild"):
        rollout = await rebuild(run, leader.work, picked)
    run.stop_if_waiting()
    if rollout is None:
        leader.work.doubts.append(NOT_REBUILT)
        return None
    case = replace(leader.work.case, rollouts=[rollout])
    tied = await tie_out(run, case, rollout, leader.work.sources, mode, None)
    files = [document.name for document in leader.rollout.documents]
    if len(files) > 1 or not all(name.endswith(PLAIN) for name in files):
        tied.work.doubts.append(f"It is in Markdown, and has yet to be made into {files[0]}.")
    return tied


async def _delivered(run: Run, tied: TieOut, mode: Mode) -> Result:
    with run.phase("delivery"):
        return await asyncio.to_thread(deliver, run, tied, tied.rollout, mode)


def _contest(case: Case, kept: TieFile | None) -> Contest:
    """Rank the rollouts. Kept ties were made for one of them, which therefore leads."""
    known = {(line.words, *(c.value for c in line.claims)) for line in (kept.lines if kept else ())}

    def is_tied(standing: Standing) -> bool:
        claims = case.once(claims_by_rollout)[standing.rollout]
        lines = ((wording(claims, o), *(c.value for c in o.claims)) for o in claims.lines)
        return bool(known and claims.lines) and known.issuperset(lines)

    ranking = sorted(rank(case), key=lambda standing: not is_tied(standing))
    return Contest(case, line_up(case), ranking, disputes(case))


def with_task(case: Case, folder: Path) -> Corpus:
    """The task and the sources. The task is kept in the run folder, to be cited and audited."""
    if not case.task:
        return case.sources
    path = folder / "task.md"
    path.write_text(case.task, encoding="utf-8")
    return Corpus([read_document(path, name=TASK), *case.sources])
