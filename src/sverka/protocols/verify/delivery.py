"""Deliver the base, mended and with its open questions marked, and say how things stand."""

import shutil
from contextlib import suppress
from pathlib import Path

from sverka.checks.coverage import coverage
from sverka.checks.registry import Inspection
from sverka.documents.edit import apply_edits
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.evidence.search import search
from sverka.language.words import language_of
from sverka.protocols.verify.inputs import inputs_of
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.outcome import doubts, summarise
from sverka.protocols.verify.plan import Plan
from sverka.protocols.verify.repair import Draft, Repaired, copy_files, edit_files, repair
from sverka.records.document import Document
from sverka.records.edit import Edit, Remark
from sverka.records.errors import EditError
from sverka.records.result import Change, OpenQuestion, Result, Status

REBUILT = "rebuilt"
OPEN_QUESTION = {
    "en": "Open question",
    "ru": "Открытый вопрос",
    "de": "Offene Frage",
    "zh": "待确认",
}


def deliver(case: Case, inspection: Inspection, plan: Plan, folder: Path, mode: Mode) -> Result:
    """Write the deliverables, and return the result."""
    base = next((r for r in case.rollouts if r.name == plan.base), Rollout(REBUILT, []))
    own = [finding for finding in plan.findings if finding.rollout == base.name]
    faults = [finding for finding in own if finding.is_fault]
    # A resumed run delivers afresh.
    shutil.rmtree(folder, ignore_errors=True)
    if mode.mend:
        repaired = repair(case, mode, plan, base, folder)
        if plan.base is None and not repaired.draft.rollout.documents:
            plan.give_up_rebuilding()
            problem = next((c.problem for c in repaired.changes if c.problem), "none is a document")
            plan.failures.append(f"The builder's files were refused: {problem}")
            return deliver(case, inspection, plan, folder, mode)
        _finish(repaired, plan, folder)
    else:
        copy_files(base, folder)
        repaired = Repaired([], faults, Draft(base, own))
    checked = repaired.draft.findings + [finding for finding in own if finding.by != "code"]
    unchecked, reasons = doubts(case, plan, repaired.draft.rollout, checked)
    remaining = repaired.remaining + unchecked
    status: Status = "passed"
    if plan.failures:
        status = "incomplete"
    elif remaining or reasons or plan.open or (mode.gate and (faults or repaired.changes)):
        status = "needs_human"
    elif any(change.state == "applied" for change in repaired.changes):
        status = "corrected"
    task = [plan.lineup.task] if plan.lineup and plan.lineup.task else []
    result = Result(
        protocol="verify",
        case=case.name,
        status=status,
        task=case.task,
        base=plan.base,
        deliverables=str(folder),
        findings=plan.findings,
        changes=repaired.changes,
        open=plan.open,
        remaining=remaining,
        coverage=coverage(case, plan.findings),
        disputes=inspection.claims,
        ranking=plan.ranking,
        inputs=inputs_of([*case.everything, *task, *repaired.cited]),
        notes=plan.notes,
    )
    if plan.lineup:
        result.details = {"seed": plan.lineup.seed, "letters": dict(plan.lineup.letters)}
    reasons += dict.fromkeys(failure.rstrip(".") + "." for failure in plan.failures)
    result.summary = summarise(result, reasons, gate=mode.gate)
    return result


def _finish(repaired: Repaired, plan: Plan, folder: Path) -> None:
    """Mark the open questions, store workbooks' results, and list what could not be edited."""
    documents = [d for d in repaired.draft.rollout.documents if d.passages]
    delivered = Corpus(documents)
    marks: dict[str, list[tuple[Edit, str]]] = {}
    for question in plan.open if documents else []:
        if plan.homes.get(question.id) != plan.base:
            _move(question, delivered)
        remark = _remark(question, documents)
        marks.setdefault(remark.file, []).append((remark, ""))
    for document in documents:
        if document.name in marks:
            _mark(folder, marks[document.name], plan)
        if document.format == "workbook":
            # A workbook that cannot be saved again is delivered as it came.
            with suppress(EditError):
                apply_edits(folder / document.name, [])
    if listed := [change for change in repaired.changes if change.state == "listed"]:
        (folder.parent / "corrections.txt").write_text(_corrections(listed), encoding="utf-8")


def _move(question: OpenQuestion, delivered: Corpus) -> None:
    """A question that arose in another rollout goes where the base speaks of the same thing."""
    question.file, question.locator, question.passage = "", "", None
    for place in search(delivered, " ".join([question.question, *question.readings]), limit=1):
        if place.passage.kind != "metadata":
            question.file, question.locator = place.document.name, place.passage.locator
            question.passage = place.index


def _remark(question: OpenQuestion, documents: list[Document]) -> Remark:
    document = next((d for d in documents if d.name == question.file), documents[0])
    language = language_of(" ".join(passage.text for passage in document.passages[:50]))
    readings = "".join(f" ({n}) {text}" for n, text in enumerate(question.readings, 1))
    text = f"{OPEN_QUESTION[language]}: {question.question}{readings}"
    index = question.passage
    same = index is not None and index < len(document.passages) and document.name == question.file
    if index is not None and same and document.passages[index].locator == question.locator:
        return Remark(file=document.name, locator=question.locator, passage=index, text=text)
    locator = question.locator if document.name == question.file else ""
    return Remark(file=document.name, locator=locator, text=text)


def _mark(folder: Path, remarks: list[tuple[Edit, str]], plan: Plan) -> None:
    """Edits may have moved a question's passage, and then it is marked at the end."""
    nowhere = {"locator": "", "passage": None}
    problem = ""
    for attempt in (remarks, [(r.model_copy(update=nowhere), why) for r, why in remarks]):
        try:
            edit_files(folder, attempt)
        except EditError as error:
            problem = str(error)
        else:
            return
    plan.notes.append(f"The open questions stand in the report only, since {problem}")


def _corrections(changes: list[Change]) -> str:
    lines = [
        f"{c.file}, {c.locator}: {c.before or '(nothing)'} -> {c.after}\n  {c.reason}\n"
        for c in changes
    ]
    return "Corrections to make by hand\n\n" + "\n".join(lines)
