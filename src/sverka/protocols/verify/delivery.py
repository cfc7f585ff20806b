"""Turn a finished tie-out into findings, a corrected copy, kept ties and a status."""

import shutil
from collections import Counter
from pathlib import Path

from sverka.claims.causes import link_causes
from sverka.claims.correct import copy_files, correct
from sverka.claims.decision_keys import Undecided, read_decisions
from sverka.claims.decisions import apply_decisions
from sverka.claims.final import mark_open
from sverka.claims.keep import NAME, keep, write_ties
from sverka.claims.leads import leads_for
from sverka.claims.unrelated import unrelated
from sverka.claims.verdicts import Verdicts, omissions
from sverka.evidence.case import Rollout
from sverka.protocols.verify.coverage import coverage
from sverka.protocols.verify.inputs import inputs_of
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.raised import write_raised
from sverka.protocols.verify.tieout import TieOut
from sverka.protocols.verify.work import Work
from sverka.records.decision import Decision
from sverka.records.finding import Finding
from sverka.records.result import Change, Result
from sverka.records.status import status_of
from sverka.records.wording import count, first_few
from sverka.roles.run import Run

NO_SOURCES = "No sources were given, so only its own consistency is in question."


def deliver(
    run: Run, tied: TieOut, base: Rollout, mode: Mode, before: Undecided | None = None
) -> Result:
    """Write the deliverables and `ties.json`, and return the result.

    `before` is `undecided(tied.work)`, for a caller that delivers again after each decision.
    """
    work, folder = tied.work, run.folder / "deliverables"
    run.tied_out = base.documents, work.sources
    before = before or undecided(work)
    stored = read_decisions(run.folder) if mode.writes else None
    carried = tied.kept.decisions if tied.kept and stored is None else []
    decided = apply_decisions(before, earlier := stored or carried)
    verdicts, findings = decided.verdicts, decided.findings
    if mode.writes:
        # A resumed run delivers afresh.
        shutil.rmtree(folder, ignore_errors=True)
        copy_files(base.documents, folder)
        write_raised(work, run.folder)
    confirmed = {f.id for f in findings if f.is_fault and _is_confirmed(verdicts, f.id)}
    confirmed |= decided.accepted
    changes, mended = correct(verdicts, findings, confirmed, folder) if mode.mend else ([], set())
    result = Result(
        protocol="verify",
        case=work.case.name,
        status="needs_human",
        task=work.case.task,
        base=base.name,
        deliverables=str(folder),
        findings=findings,
        changes=changes,
        open=decided.questions,
        decisions=decided.decisions,
        remaining=[f for f in findings if not f.holds and f.id not in mended],
        coverage=coverage(work.case, findings),
        inputs=inputs_of([*work.sources, *(d for r in work.case.rollouts for d in r.documents)]),
    )
    if mode.mend:
        _finish(result, base, folder, mode)
    models = _keep_ties(run, tied, before, decided.decisions) if mode.writes else []
    if saved := sum(finding.saved for finding in findings):
        named = " and ".join("a host agent" if model == "host" else model for model in models)
        makers = f", which {named} made" * bool(models)
        result.notes.append(
            f"{count(saved, 'verdict')} rest on saved ties{makers}. Code proved them again."
        )
    if carried or len(earlier) > len(decided.decisions):
        result.notes.append(
            f"Earlier decisions that still stand: {len(decided.decisions)} of {len(earlier)}. One "
            "lapses when its correction is made, or when its words or its evidence change."
        )
    result.doubts = doubts = list(dict.fromkeys(_doubts(tied, base, findings)))
    failures = [f"The {r.role} did not finish: {r.error}" for r in run.failures]
    result.status = status_of(
        findings if mode.gate else result.remaining,
        failed=bool(failures),
        doubts=bool(doubts or result.unanswered),
        corrected=bool(mended),
        allow_unchecked=mode.allow_unchecked,
    )
    said = [
        *_outcome(result, mended, mode),
        *doubts,
        *failures,
        NO_SOURCES * (not work.has_sources),
    ]
    result.summary = " ".join(dict.fromkeys(filter(None, said)))
    return result


def undecided(work: Work) -> Undecided:
    """The findings as they are before any person decides."""
    verdicts = work.verdicts()
    return Undecided(verdicts, _findings(work, verdicts))


def _findings(work: Work, verdicts: Verdicts) -> list[Finding]:
    """One for each claim, then those about no claim."""
    others = [f.model_copy(update={"id": f"C{n}"}) for n, f in enumerate(work.others, 1)]
    findings = [*(verdicts[claim.id] for claim in work.claims), *omissions(verdicts), *others]
    link_causes(verdicts, findings)
    unproved = [f.id for f in findings if f.kind == "figure" and not (f.holds or f.derived)]
    for id, leads in leads_for(work.claims, unproved, work.sources).items():
        verdicts[id].leads = leads
    return findings


def _is_confirmed(verdicts: Verdicts, id: str) -> bool:
    if id in verdicts.claims.all:
        return verdicts.is_confirmed(id)
    return bool(verdicts.prover.ties.find(id, "add"))


def _keep_ties(run: Run, tied: TieOut, before: Undecided, decisions: list[Decision]) -> list[str]:
    """Write `ties.json`. Gives the models that made the ties that the run started from."""
    earlier = tied.kept.models if tied.kept else []
    own = [record.model for record in run.records.values() if record.status == "done"]
    models = list(dict.fromkeys([*earlier, *own]))
    before.kept = kept = before.kept or keep(before.verdicts, models, tied.work.manuscript)
    kept.task = tied.work.case.task if kept.manuscript or (tied.kept and tied.kept.task) else ""
    kept.decisions = decisions
    # Until a role has seen what changed in a source, the next run must find that change too.
    for name in tied.unseen:
        kept.sources.pop(name, None)
        if tied.kept and name in tied.kept.sources:
            kept.sources[name] = tied.kept.sources[name]
    write_ties(kept, run.folder / NAME)
    return earlier


def _doubts(tied: TieOut, base: Rollout, findings: list[Finding]) -> list[str]:
    """Why a person must look, although no claim may be at fault."""
    doubts = [*unrelated(tied.work.claims, findings, tied.work.sources), *tied.work.doubts]
    documents = [*tied.work.sources, *base.documents]
    if unread := {d.name: gap for d in documents for gap in d.gaps[::-1] if not gap.minor}:
        name, gap = next(iter(unread.items()))
        where = f"{name}: " * (len(unread) > 1)
        doubts.append(f"Not all of {first_few(list(unread))} could be read. {where}{gap.reason}")
    if tied.unseen:
        doubts.append(
            f"The words of {first_few(tied.unseen)} have changed since the ties were made, and may "
            "overrule any of them. It takes a model to tell."
        )
    if not findings:
        doubts.append("No claim was found in it.")
    return doubts


def _outcome(result: Result, mended: set[str], mode: Mode) -> list[str]:
    """What was found and what was done about it, counting each root cause once."""
    causes = Counter(f.cause or f.id for f in result.findings if f.is_fault)
    left = {f.cause or f.id for f in result.remaining if f.is_fault}
    said = []
    if made := causes.keys() - left:
        places = count(sum(change.state == "applied" for change in result.changes), "place")
        where = " of a copy" if mode.gate else ""
        said.append(f"Corrected {count(len(made), 'fault')}, in {places}{where}.")
    waiting = [
        count(n, noun)
        for n, noun in ((len(left), "fault"), (len(result.unanswered), "question"))
        if n
    ]
    if waiting:
        said.append(f"Left for a person: {' and '.join(waiting)}.")
    if any(finding.holds for finding in result.findings) and not (causes or result.unanswered):
        is_whole = not result.remaining
        said.append(
            "Every claim holds or is an opinion." if is_whole else "No fault was found so far."
        )
    return said


def _finish(result: Result, base: Rollout, folder: Path, mode: Mode) -> None:
    """Mark what is open, store workbooks' results, and list what could not be edited."""
    for document in base.documents:
        mark_open(document, result, folder, unchecked=not mode.allow_unchecked)
    by_hand = folder.parent / "corrections.txt"
    by_hand.unlink(missing_ok=True)
    if listed := [change for change in result.changes if change.state == "listed"]:
        by_hand.write_text(_corrections(listed), encoding="utf-8")


def _corrections(changes: list[Change]) -> str:
    lines = [
        f"{c.file}, {c.locator}: {c.before or '(nothing)'} -> {c.after}\n  {c.reason}\n"
        for c in changes
    ]
    return "Corrections to make by hand\n\n" + "\n".join(lines)
