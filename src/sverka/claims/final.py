"""The two forms of a delivered file: marked up for colleagues, and clean."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from sverka.claims.correct import copy_files
from sverka.documents.edit import apply_edits
from sverka.records.document import Document
from sverka.records.edit import Edit, Remark
from sverka.records.errors import EditError
from sverka.records.finding import Finding
from sverka.records.result import Result
from sverka.records.wording import count

COMMENTED = ("word", "slides", "workbook")
MOST_UNCHECKED = 10
"""Beyond this, unchecked claims get one comment in all, so that faults stand out."""


def mark_open(document: Document, result: Result, folder: Path, *, unchecked: bool) -> None:
    """Put what is still open into the corrected copy in `folder`, and store a workbook's results.

    Only questions go into a format with no comments, since a remark there changes the text.
    """
    remarks = [
        Remark(
            file=q.file, locator=q.locator, passage=q.passage, text=_asked(q.question, q.readings)
        )
        for q in result.open
        if q.file == document.name and not q.answer
    ]
    if document.format in COMMENTED:
        remarks += _comments(document, result, unchecked)
    if not remarks and document.format != "workbook":
        return
    target = folder / document.name
    # A file that cannot be saved again is delivered as it is, and the report has the rest.
    with suppress(EditError, FileNotFoundError):
        corrected = target.read_bytes()
        try:
            # Positions refer to the original, so the corrections are made again in the same pass.
            copy_files([document], folder)
            apply_edits(target, [*_made(document, result), *((mark, "") for mark in remarks)])
        except EditError:
            target.write_bytes(corrected)
            raise


def write_clean(document: Document, result: Result, folder: Path) -> Path:
    """Write the file with its corrections, and with no tracked change or comment of ours."""
    from sverka.documents.unmark import without_our_marks

    target = folder / document.name
    copy_files([document], folder)
    if edits := _made(document, result):
        apply_edits(target, edits)
    if document.format in ("word", "slides") and document.sha256:
        target.write_bytes(without_our_marks(target.read_bytes()))
    return target


def _made(document: Document, result: Result) -> list[tuple[Edit, str]]:
    made = (c for c in result.changes if c.state == "applied" and c.file == document.name)
    return [(change.edit, change.reason) for change in made]


def _comments(document: Document, result: Result, unchecked: bool) -> list[Remark]:
    """One for each root cause that is left."""
    asked = {id for question in result.open if not question.answer for id in question.claims}
    left = {f.id: f for f in result.remaining if f.file == document.name}
    followers = Counter(finding.cause for finding in left.values())
    comments = [
        _remark(f, _fault(f, followers[f.id]))
        for f in left.values()
        if f.is_fault and f.cause not in left and f.id not in asked
    ]
    rest = [f for f in left.values() if f.verdict == "unchecked" and unchecked]
    if len(rest) > MOST_UNCHECKED:
        words = f"{count(len(rest), 'claim')} in this file were not checked. See tieout.xlsx."
        return [*comments, _remark(rest[0], words)]
    return comments + [_remark(f, f"Not checked: “{f.value or f.text}”") for f in rest]


def _fault(finding: Finding, followers: int) -> str:
    more = f" It bears on {count(followers, 'other claim')}." if followers else ""
    words = f"“{finding.value or finding.text}”" if finding.locator else finding.text
    return f"Open: {words}. {finding.reason}{more}"


def _remark(finding: Finding, text: str) -> Remark:
    locator = finding.locator if finding.passage is not None else ""
    return Remark(file=finding.file, locator=locator, passage=finding.passage, text=text)


def _asked(question: str, readings: list[str]) -> str:
    return question + "".join(f" ({n}) {text}" for n, text in enumerate(readings, 1))
