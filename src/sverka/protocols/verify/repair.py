"""Repair as a transaction: copy the base, edit, reopen, recheck, and undo what makes it worse."""

import os
import shutil
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sverka.documents.edit import apply_edits
from sverka.documents.exclusions import is_secret
from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
from sverka.evidence.case import Case, Rollout
from sverka.evidence.citations import as_figure, holds
from sverka.protocols.verify.changes import describe, explain, new_words
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.outcome import is_failure
from sverka.protocols.verify.plan import Plan, Step
from sverka.records.citation import quotes_in
from sverka.records.document import Document
from sverka.records.edit import Edit
from sverka.records.errors import EditError
from sverka.records.finding import Finding
from sverka.records.result import Change

# A corrected formula changes a total, and then the commentary that repeats it.
ROUNDS = 4
# Each trial rechecks the whole result, so the search for a harmful edit is capped.
TRIALS = 40
LONGEST_NAME = 255


@dataclass(slots=True)
class Draft:
    """The base's files at one stage of the repair, and what code finds in them."""

    rollout: Rollout
    findings: list[Finding]


@dataclass(slots=True)
class Repair:
    """The state of one repair."""

    case: Case
    mode: Mode
    plan: Plan
    base: Rollout
    scratch: Path
    draft: Draft
    changes: list[Change] = field(default_factory=list)
    applied: list[Step] = field(default_factory=list)
    refused: set[tuple[str, ...]] = field(default_factory=set)
    stages: list[Document] = field(default_factory=list)
    """Every edited file that was kept, even if it was then edited again."""
    trials: int = 0

    def mend(self, steps: list[Step]) -> None:
        """Apply as many of `steps` as do no harm. All their positions refer to today's draft."""
        start, kept = self.draft, list[Step]()
        pending = [steps] if steps else []
        while pending:
            group = pending.pop()
            self.trials += 1
            try:
                draft = self._edited(start, kept + group)
                state, problem = "undone", self._harm(start, draft, kept + group)
            except EditError as error:
                state, problem = "listed", str(error)
            if not problem:
                self.draft, kept = draft, kept + group
                self.stages += draft.rollout.documents
                self._note(start, group, "applied", "")
            elif len(group) > 1 and self.trials < TRIALS:
                pending += [group[len(group) // 2 :], group[: len(group) // 2]]
            else:
                self.refused |= {_signature(f) for step in group for f in step.findings}
                self._note(start, group, state, problem)
        self.applied += kept

    def code_steps(self) -> list[Step]:
        """The edits that code's own findings on today's draft determine."""
        known = {_signature(f): f for f in self.plan.findings if f.rollout == self.base.name}
        steps = []
        for finding in self.faults(self.draft):
            if finding.fix and _signature(finding) not in self.refused:
                recorded = known.get(_signature(finding)) or self.plan.add(finding.model_copy())
                steps.append(Step([recorded], finding.fix))
        return steps

    def faults(self, draft: Draft, steps: list[Step] | None = None) -> list[Finding]:
        """Code's faults in a draft, but for those that the judge answered with evidence."""
        proved = [step for step in [*self.applied, *(steps or [])] if step.proof.citations]
        overturned = {_signature(finding) for finding in self.plan.overturned}
        return [
            finding
            for finding in draft.findings
            if finding.is_fault
            and (
                finding.binding
                or not (_signature(finding) in overturned or _is_proved(finding, proved))
            )
        ]

    def _edited(self, start: Draft, steps: list[Step]) -> Draft:
        folder = self.scratch / str(self.trials)
        copy_files(start.rollout, folder)
        edit_files(folder, [(edit, explain(step)) for step in steps for edit in step.edits])
        documents = read_many(list_files(folder, rollout=self.base.name))
        rollout = replace(self.base, documents=documents, before=self.base.documents)
        return Draft(rollout, self.mode.inspect(replace(self.case, rollouts=[rollout])).findings)

    def _harm(self, before: Draft, after: Draft, steps: list[Step]) -> str:
        """Why the edited draft is worse, if it is."""
        failed = {finding.check for finding in self.plan.findings if is_failure(finding)}
        if new_failure := [f for f in after.findings if is_failure(f) and f.check not in failed]:
            return f"It could not be rechecked. {new_failure[0].reason}"
        old, new = self.faults(before, steps), self.faults(after, steps)
        seen = Counter(map(_signature, old))
        arisen = [f for f in new if not seen[_signature(f)]]
        edits = [edit for step in steps for edit in step.edits]
        # A rebuilt result replaces nothing, so its faults are mended or listed, not undone.
        for finding in arisen if before.rollout.documents else []:
            if not finding.fix and any(_wrote(edit, finding) for edit in edits):
                return f"The new text did not pass the recheck: {finding.reason}"
        mended = sum(len(step.findings) for step in steps)
        if before.rollout.documents and _unmendable(new) > _unmendable(old) + mended:
            cause = next((f.reason for f in arisen if not f.fix), "it has more faults")
            return f"The result checked worse with it: {cause}"
        return ""

    def _note(self, start: Draft, steps: list[Step], state: str, problem: str) -> None:
        listed = {change.edit.model_dump_json() for change in self.changes}
        for step in steps:
            for edit in step.edits:
                if (key := edit.model_dump_json()) not in listed:
                    listed.add(key)
                    self.changes.append(describe(edit, step, start.rollout, state, problem))


@dataclass(slots=True)
class Repaired:
    """What a repair changed, and what is still wrong."""

    changes: list[Change]
    remaining: list[Finding]
    draft: Draft
    cited: list[Document] = field(default_factory=list)
    """Edited files that findings quote, kept so that an audit can read them."""


def repair(case: Case, mode: Mode, plan: Plan, base: Rollout, folder: Path) -> Repaired:
    """Write the mended base to `folder`. A model's edits go first, so code has the last word."""
    own = [finding for finding in plan.findings if finding.rollout == base.name]
    with TemporaryDirectory(dir=folder.parent, prefix=".repair-") as scratch:
        work = Repair(
            case, mode, plan, base, Path(scratch), Draft(base, [f for f in own if f.by == "code"])
        )
        work.mend(plan.steps)
        for _ in range(ROUNDS):
            work.mend(work.code_steps())
        copy_files(work.draft.rollout, folder)
        known = {_signature(finding): finding for finding in own}
        faults = work.faults(work.draft)
        left = [known.get(_signature(f)) or plan.add(f.model_copy()) for f in faults]
        left += [f for f in own if f.by != "code" and f.is_fault and not _is_mended(f, work)]
        cited = _keep_cited(work, folder.with_name("stages"))
    return Repaired(work.changes, list({f.id: f for f in left}.values()), work.draft, cited)


def _keep_cited(work: Repair, folder: Path) -> list[Document]:
    quoted = {q.sha256 for f in work.plan.findings for c in f.evidence for q in quotes_in(c)}
    quoted -= {document.sha256 for document in work.base.documents}
    kept = []
    for document in {d.sha256: d for d in work.stages if d.sha256 in quoted}.values():
        own = folder / document.sha256[:12]
        copy_files(Rollout(document.rollout, [document]), own)
        kept.append(replace(document, path=own / document.name))
    return kept


def copy_files(rollout: Rollout, folder: Path) -> None:
    """Copy a rollout's files, as writable ones. A link that leads outside it is left behind."""
    folder.mkdir(parents=True, exist_ok=True)
    for document in rollout.documents:
        if document.sha256 or (document.path.is_file() and not document.path.is_symlink()):
            target = folder / document.name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(document.path, target)
            target.chmod(document.path.stat().st_mode & 0o777 | 0o200)


def edit_files(folder: Path, edits: list[tuple[Edit, str]]) -> None:
    """Apply edits to the files that they name. Several findings may ask for the same edit."""
    by_file: dict[str, dict[str, tuple[Edit, str]]] = {}
    for edit, reason in edits:
        by_file.setdefault(edit.file, {}).setdefault(edit.model_dump_json(), (edit, reason))
    for file, own in by_file.items():
        if problem := _misnamed(folder, file):
            raise EditError(f"{file[:80]!r} {problem}")
        apply_edits(folder / file, list(own.values()))


def _misnamed(folder: Path, file: str) -> str:
    """Why a name, which a model may have made up, cannot be that of a deliverable."""
    path = folder / file
    if "\0" in file or any(len(os.fsencode(part)) > LONGEST_NAME for part in Path(file).parts):
        return "is no possible file name"
    if ".." in Path(file).parts or not path.resolve().is_relative_to(folder.resolve()):
        return "is outside the deliverables"
    if path.is_dir() or any(parent.is_file() for parent in path.parents):
        return "is both a file and a folder"
    return "is a name for secrets" if is_secret(path.name) else ""


def _signature(finding: Finding) -> tuple[str, ...]:
    """What makes it the same finding after an edit has moved it or reworded its sentence."""
    if finding.value and "!" not in finding.locator:
        return finding.check, finding.file, finding.value, finding.reason
    return finding.check, finding.file, finding.locator, finding.value or finding.text


def _unmendable(faults: list[Finding]) -> int:
    return sum(not finding.fix for finding in faults)


def _wrote(edit: Edit, finding: Finding) -> bool:
    """Whether the finding is about what the edit put in."""
    if edit.file != finding.file:
        return False
    if edit.kind == "cell":
        return edit.locator == finding.locator
    old = edit.old if edit.kind == "replace" else ""
    return holds(new_words(edit), finding.value) and not holds(old, finding.value)


def _is_proved(finding: Finding, steps: list[Step]) -> bool:
    """Whether it doubts a figure that a model wrote and backed with evidence that code resolved."""
    number = as_figure(finding.value)
    if number is None or finding.verdict == "refuted":
        return False
    return any(
        step.proof.gives(number) and any(_wrote(edit, finding) for edit in step.edits)
        for step in steps
    )


def _is_mended(finding: Finding, work: Repair) -> bool:
    """Whether its own correction went in, or another edit removed the words that it is about."""
    if any(finding.id == own.id for step in work.applied for own in step.findings):
        return True
    edited = [d for d in work.draft.rollout.documents if d.name == finding.file]
    return bool(finding.value and edited and work.applied) and not any(
        holds(passage.text, finding.value) for passage in edited[0].passages
    )
