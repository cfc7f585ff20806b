"""Make the confirmed corrections in a copy, and undo any that does not read back as intended."""

import re
import shutil
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal

from sverka.claims.rewording import least
from sverka.claims.verdicts import Verdicts
from sverka.documents.edit import apply_edits
from sverka.documents.listing import File
from sverka.documents.reader import load, read_document
from sverka.evidence.corpus import Place
from sverka.evidence.formulas import is_conversion
from sverka.evidence.numbers import numbers_at
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert, Replace, SetCell
from sverka.records.errors import EditError, UnreadableError
from sverka.records.finding import Finding
from sverka.records.result import Change

TRIALS = 40
"""Each trial writes and reads the whole file, so the search for a failing edit is capped."""
_NEXT_WORD = re.compile(r"[\s-]*([^\W\d]+)")
_FACTOR = re.compile(r"[*/]\s*[\d.]+\s*$")
UNCONFIRMED = "No judge or person has confirmed it."


def copy_files(documents: Iterable[Document], folder: Path) -> None:
    """Copy a result's files, as writable ones. One that was not read is left behind."""
    folder.mkdir(parents=True, exist_ok=True)
    for document in documents:
        path, target = document.path, folder / document.name
        if document.sha256 or (path.is_file() and not path.is_symlink()):
            target.parent.mkdir(parents=True, exist_ok=True)
            if path.is_file():
                shutil.copyfile(path, target)
                target.chmod(path.stat().st_mode & 0o777 | 0o200)
            else:
                target.write_bytes(load(File(path, document.name)))


def correct(
    verdicts: Verdicts, findings: list[Finding], confirmed: set[str], folder: Path
) -> tuple[list[Change], set[str]]:
    """Edit the copies in `folder`. Gives every change, and the ids of the findings now mended."""
    changes = [_change(verdicts, f, edit) for f in findings if f.is_fault for edit in f.fix]
    for change in changes:
        if (id := change.finding) not in confirmed:
            change.problem = (id in verdicts.claims.all and verdicts.obstacle(id)) or UNCONFIRMED
    covered = _merge_overlaps(verdicts, [c for c in changes if not c.problem])
    changes = [change for change in changes if all(change is not c for c, _ in covered)]
    roots = {finding.id: finding.cause or finding.id for finding in findings}
    mended: set[str] = set()
    for document in verdicts.claims.documents:
        groups: defaultdict[str, list[Change]] = defaultdict(list)
        for change in changes:
            if change.file == document.name and not change.problem:
                groups[roots[change.finding]].append(change)
        if groups and (edited := _apply(verdicts, document, list(groups.values()), folder)):
            recalculated = (f for f in findings if f.id in confirmed and f.file == document.name)
            mended |= {f.id for f in recalculated if not f.fix and _shows(verdicts, edited, f.id)}
    mended |= {change.finding for change in changes}
    mended |= {change.finding for change, words in covered if words.state == "applied"}
    for finding in findings:
        # A figure in the wrong currency or unit is mended only by words that replace that.
        if finding.id in verdicts.claims.numbers and verdicts.prover[finding.id].remark:
            if not _has_new_unit(verdicts, finding.id, changes):
                mended.discard(finding.id)
            elif finding.is_fault and not verdicts.prover[finding.id].derived:
                mended.add(finding.id)
    return changes, mended - {change.finding for change in changes if change.state != "applied"}


def _has_new_unit(verdicts: Verdicts, id: str, changes: list[Change]) -> bool:
    claim, number = verdicts.claims[id], verdicts.claims.numbers[id]
    span = number.currency_span or number.unit_span
    return bool(span) and any(
        isinstance(edit := change.edit, Replace)
        and (edit.file, edit.passage, change.state) == (claim.file, claim.passage, "applied")
        and _meets(edit, *(span or (0, 0)))
        and number.part(span) not in edit.new
        for change in changes
    )


def _change(verdicts: Verdicts, finding: Finding, edit: Edit) -> Change:
    before, after = finding.value, finding.derived
    if isinstance(edit, Replace):
        before, after = edit.old, edit.new
    elif isinstance(edit, Insert):
        before, after = "", edit.text
    elif isinstance(edit, SetCell) and edit.formula:
        before, after = verdicts.claims.cells[finding.id].formula or before, edit.formula
    return Change(
        finding=finding.id,
        file=edit.file,
        locator=edit.locator,
        before=before,
        after=after,
        reason=finding.reason,
        state="listed",
        edit=edit,
    )


def _merge_overlaps(verdicts: Verdicts, changes: list[Change]) -> list[tuple[Change, Change]]:
    """Make edits of one passage fit together. Gives each that another's words make needless."""
    by_passage: defaultdict[object, list[tuple[Change, Replace]]] = defaultdict(list)
    for change in changes:
        if isinstance(edit := change.edit, Replace):
            start, old, new = least(edit.start or 0, edit.old, edit.new)
            change.edit = edit.model_copy(update={"start": start, "old": old, "new": new})
            by_passage[edit.file, edit.passage].append((change, change.edit))
    covered: list[tuple[Change, Change]] = []
    for edits in by_passage.values():
        words = [(c, e) for c, e in edits if _is_rewording(verdicts, c)]
        for change, edit in edits:
            for other, wider in words:
                is_settled = other is change or any(other is c for c, _ in covered)
                fit = "apart" if is_settled else _fit(verdicts, change.finding, edit, wider)
                if fit == "mends":
                    covered.append((change, other))
                elif fit == "clashes":
                    change.problem = other.problem = "Two corrections differ about these words."
    return covered


def _is_rewording(verdicts: Verdicts, change: Change) -> bool:
    is_value = change.after == verdicts.prover[change.finding].derived
    return bool(verdicts.prover.ties.find(change.finding, "bad")) and not is_value


def _fit(
    verdicts: Verdicts, id: str, edit: Replace, words: Replace
) -> Literal["apart", "mends", "clashes"]:
    """How new words bear on another claim's edit."""
    is_touched = _meets(words, edit.start or 0, (edit.start or 0) + len(edit.old))
    number = verdicts.claims.numbers.get(id)
    if number and number.kind == "amount" and _meets(edit, *number.digits):
        # The derived value is in the unit that the author wrote, so it is void if that unit goes.
        # "98 weeks" is mended by "14 weeks" or by "98 days", and never by "14 days".
        unit = _NEXT_WORD.match(verdicts.claims.line_of[id].place.passage.text, number.digits[1])
        worked = verdicts.prover[id].worked
        is_converted = bool(number.scale_span or _FACTOR.search(worked.words))
        if unit and is_converted and _meets(words, *unit.span(1)) and unit[1] not in words.new:
            ratio = worked.value.number * number.scale / number.value if number.value else 0
            return "mends" if is_conversion(ratio) and not is_touched else "clashes"
    return ("mends" if edit.new in words.new else "clashes") if is_touched else "apart"


def _meets(edit: Replace, start: int, end: int) -> bool:
    return (edit.start or 0) < end and start < (edit.start or 0) + len(edit.old)


def _apply(
    verdicts: Verdicts, document: Document, groups: list[list[Change]], folder: Path
) -> Document | None:
    """Make as many groups of changes as read back. A cause and all that follows go in together."""
    kept: list[Change] = []
    edited, pending = None, [groups]
    for trial in range(2 * len(groups)):
        if not pending:
            break
        part = pending.pop()
        tried = [change for group in part for change in group]
        try:
            draft = _edited(document, kept + tried, folder)
            problem = next(_misreadings(verdicts, document, draft, kept + tried), "")
            state = "undone" if problem else "applied"
        except (EditError, UnreadableError) as error:
            state, problem = "listed", str(error)
        if problem and len(part) > 1 and trial < TRIALS:
            pending += [part[len(part) // 2 :], part[: len(part) // 2]]
            continue
        for change in tried:
            change.state, change.problem = state, problem  # type: ignore[assignment]
        if not problem:
            kept, edited = kept + tried, draft
    if problem:
        _edited(document, kept, folder)
    return edited


def _edited(document: Document, changes: list[Change], folder: Path) -> Document:
    copy_files([document], folder)
    apply_edits(folder / document.name, [(change.edit, change.reason) for change in changes])
    return read_document(folder / document.name, name=document.name, rollout=document.rollout)


def _misreadings(
    verdicts: Verdicts, before: Document, after: Document, changes: list[Change]
) -> Iterator[str]:
    """Each way in which the edited file is not what was meant."""
    texts = "\n".join(" ".join(passage.text.split()) for passage in after.passages)
    meant: dict[int, str] = {}
    replaces = [c.edit for c in changes if isinstance(c.edit, Replace)]
    for edit in sorted(replaces, key=lambda edit: -(edit.start or 0)):
        index, start = edit.passage or 0, edit.start or 0
        text = meant.get(index, before.passages[index].text)
        meant[index] = text[:start] + edit.new + text[start + len(edit.old) :]
    if before.format == "workbook":
        # A row's other cells may be recalculated, so only the new words are looked for.
        meant = dict(enumerate(edit.new for edit in replaces))
    if any(" ".join(text.split()) not in texts for text in meant.values()):
        yield "The edited file did not read back as intended."
    for change in changes:
        if isinstance(change.edit, SetCell) and not _shows(verdicts, after, change.finding):
            yield f"{change.locator} did not come to the value that the sources give."


def _shows(verdicts: Verdicts, document: Document, id: str) -> bool:
    """Whether a workbook's cell now has its derived value."""
    claim, number = verdicts.claims.all.get(id), verdicts.claims.numbers.get(id)
    if not (claim and number and claim.locator.sheet and number.kind == "amount"):
        return False
    derived = verdicts.prover[id].worked.value.number * number.scale
    row, column = claim.locator.cell or (0, 0)
    rows = next((t.rows for t in document.tables if t.name == claim.locator.sheet), [])
    at = bisect_left(rows, row, key=lambda cells: cells[0].row)
    for cell in (
        c for cells in rows[at : at + 1] for c in cells if (c.row, c.column) == (row, column)
    ):
        numbers = numbers_at(Place(document, cell.passage))
        own = (n for n in numbers if cell.start <= n.start < cell.start + len(cell.text))
        return any(n.matches(derived) for n in own)
    return False
