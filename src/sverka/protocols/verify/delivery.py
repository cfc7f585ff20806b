"""Turn a finished tie-out into findings, a corrected copy, kept ties and a status."""

import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

from sverka.claims.causes import link_causes, open_questions
from sverka.claims.correct import copy_files, correct
from sverka.claims.keep import NAME, keep, write_ties
from sverka.claims.leads import leads_for
from sverka.claims.verdicts import Verdicts, omissions
from sverka.documents.edit import apply_edits
from sverka.evidence.case import Rollout
from sverka.protocols.verify.coverage import coverage
from sverka.protocols.verify.inputs import inputs_of
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.tieout import TieOut
from sverka.protocols.verify.work import Work
from sverka.records.edit import Edit, Remark
from sverka.records.errors import EditError
from sverka.records.finding import Finding
from sverka.records.result import Change, Result
from sverka.records.status import status_of
from sverka.records.wording import count
from sverka.roles.run import Run

NO_SOURCES = "No sources were given, so only its own consistency is in question."


def deliver(run: Run, tied: TieOut, base: Rollout, mode: Mode) -> Result:
    """Write the deliverables and `ties.json`, and return the result."""
    work, folder = tied.work, run.folder / "deliverables"
    verdicts = work.verdicts()
    findings = _findings(work, verdicts)
    # A resumed run delivers afresh.
    shutil.rmtree(folder, ignore_errors=True)
    copy_files(base.documents, folder)
    confirmed = {f.id for f in findings if f.is_fault and _is_confirmed(verdicts, f.id)}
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
        open=open_questions(verdicts),
        remaining=[f for f in findings if not f.holds and f.id not in mended],
        coverage=coverage(work.case, findings),
        inputs=inputs_of([*work.sources, *(d for r in work.case.rollouts for d in r.documents)]),
    )
    if mode.mend:
        _finish(result, base, folder)
    models = _keep_ties(run, tied, verdicts)
    if saved := sum(finding.saved for finding in findings):
        makers = f", which {' and '.join(models)} made" * bool(models)
        result.notes.append(
            f"{count(saved, 'verdict')} rest on saved ties{makers}. Code proved them again."
        )
    doubts = _doubts(tied, base, findings)
    failures = [f"The {r.role} did not finish: {r.error}" for r in run.failures]
    result.status = status_of(
        findings if mode.gate else result.remaining,
        failed=bool(failures),
        doubts=bool(doubts or result.open),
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


def _keep_ties(run: Run, tied: TieOut, verdicts: Verdicts) -> list[str]:
    """Write `ties.json`. Gives the models that made the ties that the run started from."""
    earlier = tied.kept.models if tied.kept else []
    own = [record.model for record in run.records.values() if record.status == "done"]
    kept = keep(verdicts, list(dict.fromkeys([*earlier, *own])))
    # Until a role has seen what changed in a source, the next run must find that change too.
    for name in tied.unseen:
        kept.sources.pop(name, None)
        if tied.kept and name in tied.kept.sources:
            kept.sources[name] = tied.kept.sources[name]
    write_ties(kept, run.folder / NAME)
    return earlier


def _doubts(tied: TieOut, base: Rollout, findings: list[Finding]) -> list[str]:
    """Why a person must look, although no claim may be at fault."""
    doubts = list(tied.work.doubts)
    documents = [*tied.work.sources, *base.documents]
    if unread := [d.name for d in documents if any(not gap.minor for gap in d.gaps)]:
        doubts.append(f"Not all of {_named(unread)} could be read.")
    if tied.unseen:
        doubts.append(
            f"The words of {_named(tied.unseen)} have changed since the ties were made, and may "
            "overrule any of them. It takes a model to tell."
        )
    if not findings:
        doubts.append("No claim was found in it.")
    return doubts


def _named(files: list[str]) -> str:
    return ", ".join(files[:3]) + f" and {len(files) - 3} more" * (len(files) > 3)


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
        count(n, noun) for n, noun in ((len(left), "fault"), (len(result.open), "question")) if n
    ]
    if waiting:
        said.append(f"Left for a person: {' and '.join(waiting)}.")
    if result.findings and not (causes or result.open):
        is_whole = not result.remaining
        said.append("Every claim holds or is an opinion." if is_whole else "No fault was found.")
    return said


def _finish(result: Result, base: Rollout, folder: Path) -> None:
    """Mark the open questions, store workbooks' results, and list what could not be edited."""
    for document in base.documents:
        remarks: list[tuple[Edit, str]] = [
            (Remark(file=q.file, locator=q.locator, text=_asked(q.question, q.readings)), "")
            for q in result.open
            if q.file == document.name
        ]
        if remarks or document.format == "workbook":
            # A file that cannot be saved again is delivered as it is, and the report has the rest.
            with suppress(EditError):
                apply_edits(folder / document.name, remarks)
    if listed := [change for change in result.changes if change.state == "listed"]:
        (folder.parent / "corrections.txt").write_text(_corrections(listed), encoding="utf-8")


def _asked(question: str, readings: list[str]) -> str:
    return question + "".join(f" ({n}) {text}" for n, text in enumerate(readings, 1))


def _corrections(changes: list[Change]) -> str:
    lines = [
        f"{c.file}, {c.locator}: {c.before or '(nothing)'} -> {c.after}\n  {c.reason}\n"
        for c in changes
    ]
    return "Corrections to make by hand\n\n" + "\n".join(lines)
