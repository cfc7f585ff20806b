"""Mask the secrets in a document as it is read, and keep count of them for the result."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, TypeVar

from pydantic import BaseModel

from sverka.documents.tables import CAPTION_PASSAGES, SEPARATOR
from sverka.documents.text.decoding import decode
from sverka.language.secrets import (
    Secret,
    covered,
    find_secrets,
    is_program,
    kind_of,
    merged,
    numbered,
)
from sverka.language.secrets.columns import CELL_END
from sverka.language.secrets.labels import is_lone_value, label_of, possible_labels, secret_column
from sverka.records.document import Cell, Document, Passage, Table
from sverka.records.locator import Locator
from sverka.records.result import Masked

T = TypeVar("T")
Found = dict[int, list[Secret]]
"""Secrets by the index of the text that holds them."""

TITLE_ROWS = 10
PLACES_LISTED = 10
_tally: ContextVar[dict[tuple[str, str, str], dict[str, None]] | None] = ContextVar(
    "tally", default=None
)


@contextmanager
def tallied() -> Iterator[list[Masked]]:
    """Fill a list with all that is masked inside the block, in its tasks and threads too."""
    places: dict[tuple[str, str, str], dict[str, None]] = defaultdict(dict)
    token, listed = _tally.set(places), list[Masked]()
    try:
        yield listed
    finally:
        _tally.reset(token)
    listed += [
        Masked(
            file=file, rollout=rollout, kind=kind, places=len(at), locators=[*at][:PLACES_LISTED]
        )
        for (rollout, file, kind), at in sorted(places.items())
    ]


def note(file: str, places: Iterable[tuple[str, str]], rollout: str = "") -> None:
    """Count these locators, each with its kind of secret, towards the run's result."""
    if (tally := _tally.get()) is not None:
        for locator, kind in places:
            tally[rollout, file, kind][locator] = None


def masking_note(secrets: list[Masked]) -> str:
    """What was masked, in a sentence for the reports."""
    parts = [
        f"{each.kind} in {each.file} ({each.locators[0]}"
        + (f" and {each.places - 1:,} more)" if each.places > 1 else ")")
        for each in secrets[:PLACES_LISTED]
    ]
    parts += [f"and {len(secrets) - len(parts):,} more"] * (len(secrets) > len(parts))
    return f"Secrets were masked, and so not checked: {'; '.join(parts)}." if parts else ""


def masked(text: str, source: str = "", *, is_code: bool = True) -> str:
    """Text that is no document, masked. It is counted under `source`, if there is one."""
    secrets = find_secrets(text, is_code=is_code)
    if source:
        note(source, ((f"L{line}", secret.kind) for line, secret in numbered(text, secrets)))
    return covered(text, secrets)


def masked_file(text: str, name: str, *, counted: bool = True) -> str:
    """The whole text of a file with this name, masked."""
    return masked(text, name if counted else "", is_code=is_program(name))


def mask_request(request: dict[str, Any]) -> None:
    """Mask the user's own words. Addresses and commands must stay whole, to work on resuming."""
    for name in ("task", "question", "requirements"):
        if name in request:
            mask = partial(masked, source=f"the {name}", is_code=False)
            request[name] = _replace_strings(request[name], mask)


def mask_record(record: T) -> T:
    """Mask every string in a record and in those that it holds, in place."""
    texts: dict[str, str] = {}
    _replace_strings(record, lambda text: texts.setdefault(text, text))
    listed = list(texts)
    found = _find_in(listed, is_code=True)
    texts |= {listed[n]: covered(listed[n], secrets) for n, secrets in found.items()}
    if found:
        _replace_strings(record, texts.__getitem__)
    return record


def mask_document(document: Document, data: bytes) -> None:
    """Mask every part of a document that was read from `data`, and list the places in `masked`."""
    passages, is_code = document.passages, is_program(document.name)
    texts = [passage.text for passage in passages]
    whole = "\n".join(texts)
    searched = whole.replace(SEPARATOR, f" {CELL_END} ") if document.tables else whole
    found = _by_text(find_secrets(searched, is_code=is_code), texts, 1)
    for index, secret in _labelled(document, texts, whole):
        found[index].append(secret)
    if document.format in ("text", "markdown") and any(possible_labels(whole)):
        for index, secret in _as_written(document, decode(data).text):
            found[index].append(secret)
    hidden: dict[str, str] = {}
    for index in sorted(found):
        secrets = merged(found[index])
        passages[index].text = hidden[texts[index]] = covered(texts[index], secrets)
        document.masked += [(passages[index].locator, secret.kind) for secret in secrets]
    for table in document.tables if found else ():
        first = table.rows[0][0].passage if table.rows else 0
        for index in found.keys() & range(first - CAPTION_PASSAGES - 1, first):
            for start, end, _ in found[index]:
                mask = passages[index].text[start:end]
                table.caption = table.caption.replace(texts[index][start:end], mask)
        for cell in (cell for row in table.rows for cell in row if cell.passage in found):
            _mask_cell(cell, texts[cell.passage], passages[cell.passage].text)
    _mask_the_rest(document, hidden, is_code)


def _find_in(texts: list[str], is_code: bool) -> Found:
    """Search many unrelated texts at once, which is far quicker than one by one."""
    return _by_text(find_secrets("\n\n".join(texts), is_code=is_code), texts, 2)


def _by_text(secrets: list[Secret], texts: list[str], between: int) -> Found:
    """Share out the secrets of joined texts. A private key may run over several of them."""
    found: Found = defaultdict(list)
    starts = [0, *accumulate(len(text) + between for text in texts)] if secrets else []
    for start, end, kind in secrets:
        for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            first, size = starts[index], len(texts[index])
            found[index].append(Secret(max(start - first, 0), min(end - first, size), kind))
    return found


def _as_written(document: Document, text: str) -> Iterator[tuple[int, Secret]]:
    """The secrets that the file's own lines give away, which joining them into prose may hide."""
    by_line = defaultdict(list)
    for line, (start, end, kind) in numbered(text, find_secrets(text, is_code=False)):
        by_line[line].append((text[start:end], kind))
    for index, passage in enumerate(document.passages if by_line else ()):
        lines = () if passage.kind == "row" else Locator(passage.locator).lines
        for value, kind in {secret for line in lines for secret in by_line.get(line, ())}:
            for hit in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", passage.text):
                yield index, Secret(*hit.span(), kind)


def _labelled(document: Document, texts: list[str], whole: str) -> Iterator[tuple[int, Secret]]:
    """The secrets that a field's name, a column's heading or the cell on the left points to."""
    ends = [start for start, _ in possible_labels(whole)]
    starts = [0, *accumulate(len(text) + 1 for text in texts)] if ends else []
    suspects = {bisect_right(starts, start) - 1 for start in ends}
    for index in suspects:
        name, _, value = texts[index].partition(": ")
        label = label_of(name) if document.passages[index].kind == "field" else None
        if label and is_lone_value(label, value):
            yield index, Secret(len(name) + 2, len(texts[index]), kind_of(label))
    for table in document.tables if suspects else ():
        for cell, label_cell in _labelled_cells(table, suspects):
            kind = kind_of(label_of(label_cell.text) or "")
            if texts[cell.passage].startswith(cell.text, cell.start):
                yield cell.passage, Secret(cell.start, cell.start + len(cell.text), kind)


def _labelled_cells(table: Table, suspects: set[int]) -> Iterator[tuple[Cell, Cell]]:
    rows, headings = table.rows, dict[int, list[int]]()
    for number, row in enumerate(rows):
        if row[0].passage not in suspects and row[-1].passage not in suspects and number:
            continue
        is_header = _is_header(rows, number)
        for cell, right in pairwise([*row, None]):
            if cell is None or not (label := label_of(cell.text)):
                continue
            is_pair = right and " " not in right.text and is_lone_value(label, right.text)
            if right and right.text.isdigit():
                # Among other counts, a number beside "Password" is a count too.
                near = (c for r in rows[max(number - 1, 0) : number + 2] if r is not row for c in r)
                is_pair = is_pair and not any(
                    c.column == right.column and c.text[:1].isdigit() for c in near
                )
            is_first_pair = len(row) == 2 and right and not right.text.replace("_", "").isalpha()
            if right and is_pair and (is_first_pair or (not is_header and cell is row[0])):
                yield right, cell
            elif is_header:
                headings.setdefault(cell.column, []).append(number)
            elif right and is_pair and any(map(str.isdigit, right.text)) and len(row) <= 4:
                yield right, cell
    for column, numbers in headings.items():
        for first, end in pairwise([*numbers, len(rows)]):
            heading, *cells = (c for row in rows[first:end] for c in row if c.column == column)
            hits = secret_column(heading.text, [cell.text for cell in cells])
            yield from ((cell, heading) for cell, hit in zip(cells, hits, strict=True) if hit)


def _is_header(rows: list[list[Cell]], number: int) -> bool:
    """A row of words at the top, under nothing but narrower titles, or after an empty row."""
    row = rows[number]
    if number == 0:
        return True
    under_titles = number < TITLE_ROWS and all(len(above) < len(row) for above in rows[:number])
    after_gap = row[0].row > rows[number - 1][0].row + 1 or len(rows[number - 1]) == 1 < len(row)
    return (under_titles or after_gap) and all(isinstance(cell.value, str) for cell in row)


def _mask_cell(cell: Cell, before: str, after: str) -> None:
    shown = after[cell.start : cell.start + len(cell.text)]
    if before.startswith(cell.text, cell.start) and shown != cell.text:
        cell.text = cell.value = shown
        cell.formula, cell.stored = "", None


def _mask_the_rest(document: Document, hidden: dict[str, str], is_code: bool) -> None:
    """Comments, deleted text, formulas, and the copies of passages in headings and captions."""
    cells = [
        c
        for t in document.tables
        if t.is_sheet
        for r in t.rows
        for c in r
        if c.formula or c.comment
    ]
    places: list[tuple[str, Passage | Cell]]
    places = [(p.locator, p) for p in document.passages if p.deleted or p.remarks]
    places += [
        (document.passages[c.passage].locator, c) for c in cells if c.comment or '"' in c.formula
    ]
    texts = {p.section: "" for p in document.passages} | {t.caption: "" for t in document.tables}
    for locator, record in places:
        for name in ("deleted", "remarks", "comment", "formula"):
            value = getattr(record, name, "")
            texts |= dict.fromkeys(value if isinstance(value, tuple) else [value], locator)
    texts |= dict.fromkeys([gap.reason for gap in document.gaps], "")
    listed = list(texts)
    for index, secrets in _find_in(listed, is_code).items():
        hidden.setdefault(listed[index], covered(listed[index], secrets))
        document.masked += [(at, secret.kind) for secret in secrets if (at := texts[listed[index]])]
    if not hidden:
        return

    def swap(text: str) -> str:
        return hidden.get(text, text)

    for passage in document.passages:
        passage.section = swap(passage.section)
    for table in document.tables:
        table.caption = swap(table.caption)
    _replace_strings([record for _, record in places] + [*document.gaps], swap)
    for values in (document.properties, document.names):
        for key, value in values.items():
            values[key] = masked(f"{key}: {value}", is_code=False)[len(key) + 2 :]


def _replace_strings(value: Any, swap: Any) -> Any:
    if isinstance(value, str):
        changed = swap(value)
        return value if changed == value else type(value)(changed)
    if type(value) in (list, tuple):
        return type(value)(_replace_strings(item, swap) for item in value)
    if isinstance(value, dict):
        value.update({key: _replace_strings(item, swap) for key, item in value.items() if item})
    elif isinstance(value, BaseModel):
        _replace_strings(vars(value), swap)
    elif is_dataclass(value):
        for name in (field.name for field in fields(value)):
            object.__setattr__(value, name, _replace_strings(getattr(value, name), swap))
    return value
