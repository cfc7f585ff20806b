"""A file as the checks see it.

These are slotted dataclasses, not pydantic models, since a workbook can hold a million of them.
"""

from dataclasses import dataclass, field
from datetime import date, datetime, time
from pathlib import Path
from typing import Literal

from sverka.records.log import Log

Value = float | str | bool | datetime | date | time | None
PassageKind = Literal[
    "text", "heading", "item", "row", "field", "code", "note", "footnote", "margin", "metadata"
]


@dataclass(slots=True)
class Passage:
    """A paragraph, a table row, a JSON field or a few lines: the smallest thing cited by id."""

    locator: str
    """What a person would say: `L30-L34`, `p12`, `slide 3`. Several passages may share one."""
    text: str
    """The live text alone. A row is its cells joined by ` | `."""
    kind: PassageKind = "text"
    section: str = ""
    """The nearest heading above, or the sheet's name."""
    deleted: str = ""
    """Text that a tracked change removed."""
    revised: bool = False
    remarks: tuple[str, ...] = ()
    hidden: bool = False
    scanned: bool = False
    """Read by OCR, so a digit may be wrong: it never settles a correction."""


@dataclass(slots=True)
class Cell:
    """One non-empty cell. Rows and columns count from 1."""

    row: int
    column: int
    value: Value
    """Typed where the format has types; otherwise the same string as `text`."""
    text: str
    """As shown."""
    passage: int = 0
    """Index of the passage that shows this cell's row."""
    start: int = 0
    """Where `text` starts in that passage."""
    formula: str = ""
    """With its `=`, as Excel shows it."""
    number_format: str = ""
    """Empty for General."""
    comment: str = ""
    state: Literal["", "error", "uncomputed", "stale"] = ""
    """`uncomputed`: we could not work the formula out, so `value` is the stored result or None.
    `stale`: the stored result was outdated, and `value` is the recalculated one."""
    stored: Value = None
    """The outdated result of a stale cell."""


@dataclass(slots=True)
class Table:
    """A sheet, or a table in any other format."""

    name: str
    rows: list[list[Cell]]
    """Non-empty rows in order, each with its non-empty cells in order."""
    is_sheet: bool = False
    """A sheet's cells have locators of their own, such as `Budget!F14`."""
    caption: str = ""
    """Text just above the table, where a scale or a period is often stated."""
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    """First row, first column, last row, last column."""
    hidden: bool = False
    hidden_columns: list[tuple[int, int]] = field(default_factory=list)
    """First and last column of each hidden stretch."""
    arrays: list[tuple[int, int, int, int]] = field(default_factory=list)
    """Areas filled by one array formula, which stands in the first cell of each."""
    more_rows: int = 0
    """How many rows follow `rows` in a table too long to hold. Only queries see them."""
    layout: object = field(default=None, init=False, repr=False, compare=False)
    """Its headers, once they have been found: see `evidence.layout`."""


@dataclass(slots=True)
class Gap:
    """A part of a file that could not be read."""

    locator: str
    reason: str
    minor: bool = False
    """True for a picture beside readable text: listed, but the file still counts as read."""
    picture: str = ""
    """For a pasted picture, the key by which `documents.pictures.picture_png` draws it."""


@dataclass(slots=True)
class Document:
    """Everything read from one file."""

    name: str
    """Path from the sources' or the rollout's root, with forward slashes."""
    path: Path
    sha256: str
    format: str
    """markdown, text, code, csv, json, html, mail, patch, pdf, word, slides, workbook,
    log or other."""
    rollout: str = ""
    """Empty for a source."""
    passages: list[Passage] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    """Title, description, dates, mail headers. Each is also a `metadata` passage, to be cited."""
    gaps: list[Gap] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    """A workbook's defined names and named tables, with what each refers to."""
    page_labels: dict[str, str] = field(default_factory=dict)
    """By a page's locator, the number printed on it, where that is another: `{"p12": "10"}`."""
    masked: list[tuple[str, str]] = field(default_factory=list)
    """The locator and the kind of each secret. A mask of the same length stands in its place."""
    log: Log | None = None
    """The steps of an agent's log."""
    reading: object = field(default=None, init=False, repr=False, compare=False)
    """How it writes numbers, once that is known: see `evidence.numbers`."""

    def locate(self, table: Table, cell: Cell) -> str:
        """The locator of a cell of this document."""
        if table.is_sheet:
            return f"{table.name}!{column_letters(cell.column)}{cell.row}"
        return self.passages[cell.passage].locator


def column_letters(column: int) -> str:
    """1 is A and 27 is AA."""
    letters = ""
    while column:
        column, rest = divmod(column - 1, 26)
        letters = chr(65 + rest) + letters
    return letters
