"""The tie-out of one result.

claims ─► challenger, figures hidden ─► ties ─► prover ─► same value ─► ticked
                                                  └─► differs ─► judge ─► corrected | open
"""

import asyncio
from dataclasses import dataclass

from sverka.checks.inspection import inspect
from sverka.checks.rollouts import claims_by_rollout
from sverka.claims.keep import TieFile
from sverka.claims.reuse import Reused, reuse
from sverka.claims.split import NO_PROSE
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.work import Work
from sverka.records.finding import Finding
from sverka.roles.run import Run
from sverka.skills.loader import load_skills


@dataclass(frozen=True, slots=True)
class TieOut:
    """A result with all the ties that it is going to get."""

    work: Work
    kept: TieFile | None
    unseen: list[str]
    """Sources whose words have changed since the kept ties were made, and that no role has seen."""


async def tie_out(
    run: Run, case: Case, rollout: Rollout, sources: Corpus, mode: Mode, kept: TieFile | None
) -> TieOut:
    """Tie out one rollout. `sources` begin with the task, and `kept` are ties to start from."""
    with run.phase("checks"):
        work = await asyncio.to_thread(_inspected, case, rollout, sources, mode)
        reused = await asyncio.to_thread(reuse, kept, work.claims, sources) if kept else Reused()
        work.ties.update(reused.ties)
    is_seen = False
    if run.has_model and "challenger" not in mode.without:
        from sverka.protocols.verify.challenger import challenge
        from sverka.protocols.verify.judge import judge

        work.skills = [] if "skills" in mode.without else load_skills(mode.skills)
        if reused.is_reworded:
            # The new words may be what was missing.
            work.ties.rulings = {id: r for id, r in work.ties.rulings.items() if id[0] != "M"}
        with run.phase("challenger"):
            is_seen = await challenge(run, work, reused)
        run.stop_if_waiting()
        with run.phase("judge"):
            await judge(run, work)
        run.stop_if_waiting()
    return TieOut(work, kept, [] if is_seen else reused.changed)


def _inspected(case: Case, rollout: Rollout, sources: Corpus, mode: Mode) -> Work:
    claims = case.once(claims_by_rollout)[rollout.name]
    found = [] if "checks" in mode.without else inspect(case, rollout, claims)
    coded = {finding.id: finding for finding in found if finding.id}
    others = [finding for finding in found if not finding.id]
    return Work(case, sources, claims, coded, others or _unrun(rollout))


def _unrun(rollout: Rollout) -> list[Finding]:
    """Code makes no claims to tie out, and must not pass for checked beside a note that does."""
    reason = "Code is checked by running it. Give --test-command, or use `sverka review`."
    return [
        Finding(
            rollout=rollout.name,
            file=d.name,
            text=d.name,
            verdict="unchecked",
            check="tests",
            reason=reason,
        )
        for d in rollout.documents
        if d.format in NO_PROSE and d.passages
    ]
