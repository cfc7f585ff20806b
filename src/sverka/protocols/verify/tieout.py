"""The tie-out of one result.

claims ─► challenger, figures hidden ─► ties ─► prover ─► same value ─► ticked
                                                  └─► differs ─► judge ─► corrected | open
"""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sverka.checks.inspection import inspect
from sverka.checks.rollouts import claims_by_rollout
from sverka.claims.keep import TieFile, keep
from sverka.claims.reuse import Reused, reuse
from sverka.claims.split import NO_PROSE
from sverka.claims.ties import Tie, Ties
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.work import Work
from sverka.records.finding import Finding
from sverka.roles.run import Run
from sverka.skills.loader import load_skills

OMISSION = "omission"


@dataclass(frozen=True, slots=True)
class TieOut:
    """A rollout with the ties that it has so far."""

    rollout: Rollout
    work: Work
    kept: TieFile | None
    reused: Reused
    unseen: list[str]
    """Sources whose words have changed since the kept ties were made, and that no role has seen."""

    def take_over(self, other: "TieOut") -> None:
        """Take the challenger's ties on another rollout, for each line that has the same words."""
        work = self.work
        carried = reuse(keep(other.work.verdicts(), []), work.claims, work.sources)
        ties = carried.ties
        # That a tie gave another author's value settles nothing here: the judge must still rule.
        for tie in ties.every():
            tie.saved = tie.held = False
        ties.rulings = {}
        ties.of = {
            id: own
            for id, own in ties.of.items()
            if own[0].role != "judge" and not (id[0] == "M" and carried.is_reworded)
        }
        ties.update(work.ties)
        work.ties = ties

    def suspect(self, faults: Iterable[Finding]) -> None:
        """Put before the judge what another role holds against this rollout."""
        work = self.work
        prover, lacks_more = work.prover(), bool(work.ties.missing)
        for fault in (fault for fault in faults if fault.rollout == self.rollout.name):
            if fault.check == OMISSION:
                # The challenger's own list would have the same thing in other words.
                tie = Tie(verb="missing", notes=[fault.reason], role=fault.role)
                work.ties.update(Ties({} if lacks_more else {"M1": [tie]}))
            elif not fault.id:
                work.others.append(fault)
            elif not (fault.id in work.coded and work.coded[fault.id].binding):
                beside = work.claims.line_of[fault.id].figures * (fault.kind != "figure")
                if all(prover[figure.id].state != "differs" for figure in beside):
                    work.coded[fault.id] = fault


async def tie_out(
    run: Run, case: Case, rollout: Rollout, sources: Corpus, mode: Mode, kept: TieFile | None
) -> TieOut:
    """Tie out one rollout. `sources` begin with the task, and `kept` are ties to start from."""
    tied = await prepare(run, case, rollout, sources, mode, kept)
    return await judged(run, await challenged(run, tied, mode), mode)


async def prepare(
    run: Run, case: Case, rollout: Rollout, sources: Corpus, mode: Mode, kept: TieFile | None
) -> TieOut:
    """All that needs no model: the claims, what code finds, and the kept ties that still apply."""
    with run.phase("checks"):
        work = await asyncio.to_thread(_inspected, case, rollout, sources, mode)
        reused = (
            await asyncio.to_thread(reuse, kept, work.claims, work.sources) if kept else Reused()
        )
        work.ties.update(reused.ties)
    if run.has_model and "skills" not in mode.without:
        work.skills = load_skills(mode.skills)
    return TieOut(rollout, work, kept, reused, reused.changed)


async def challenged(run: Run, tied: TieOut, mode: Mode) -> TieOut:
    """Have the challenger tie the claims that have no tie yet."""
    if not run.has_model or "challenger" in mode.without:
        return tied
    from sverka.protocols.verify.challenger import challenge

    work = tied.work
    if tied.reused.is_reworded:
        # The new words may be what was missing.
        work.ties.rulings = {id: r for id, r in work.ties.rulings.items() if id[0] != "M"}
    with run.phase("challenger"):
        is_seen = await challenge(run, work, tied.reused)
    return replace(tied, unseen=[]) if is_seen else tied


async def judged(run: Run, tied: TieOut, mode: Mode) -> TieOut:
    """Have the judge rule on what is in doubt."""
    run.stop_if_waiting()
    if run.has_model and "challenger" not in mode.without:
        from sverka.protocols.verify.judge import judge

        with run.phase("judge"):
            await judge(run, tied.work)
        run.stop_if_waiting()
    return tied


def _inspected(case: Case, rollout: Rollout, sources: Corpus, mode: Mode) -> Work:
    claims = case.once(claims_by_rollout)[rollout.name]
    found = [] if "checks" in mode.without else inspect(case, rollout, claims)
    coded = {finding.id: finding for finding in found if finding.id}
    others = [finding for finding in found if not finding.id]
    return Work(case, rollout.beside(sources), claims, coded, others or _unrun(rollout))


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
