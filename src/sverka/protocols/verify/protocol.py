"""Verify: rank the rollouts, tie out the leading one, and deliver it."""

import asyncio
from pathlib import Path

from sverka.checks.disputes import disputes
from sverka.checks.ranking import rank
from sverka.claims.keep import TieFile
from sverka.documents.reader import read_document
from sverka.evidence.case import TASK, Case
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.tieout import tie_out
from sverka.records.result import Result, Standing
from sverka.roles.run import Run


async def verify_case(run: Run, case: Case, mode: Mode, kept: TieFile | None = None) -> Result:
    """Pick the best rollout, correct it, and say what is left for a person."""
    is_pool = len(case.rollouts) > 1
    only = [Standing(rollout=case.rollouts[0].name, score=0, reason="It is the only one.")]
    ranking = await asyncio.to_thread(rank, case) if is_pool else only
    base = next(rollout for rollout in case.rollouts if rollout.name == ranking[0].rollout)
    tied = await tie_out(run, case, base, with_task(case, run.folder), mode, kept)
    with run.phase("delivery"):
        result = await asyncio.to_thread(deliver, run, tied, base, mode)
    result.ranking, result.disputes = ranking, disputes(case) if is_pool else []
    if is_pool:
        result.summary = f"Picked {base.name} of {len(ranking)} rollouts. {result.summary}"
    return result


def with_task(case: Case, folder: Path) -> Corpus:
    """The task and the sources. The task is kept in the run folder, to be cited and audited."""
    if not case.task:
        return case.sources
    path = folder / "task.md"
    path.write_text(case.task, encoding="utf-8")
    return Corpus([read_document(path, name=TASK), *case.sources])
