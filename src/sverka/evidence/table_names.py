"""The tables of the sources, under the names by which queries know them and their columns."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from sverka.documents.tables import exact_text
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.layout import Block, Row, blocks_of, column_header, side_by_side
from sverka.evidence.sql_text import plain_name
from sverka.records.citation import Quote
from sverka.records.document import Document, Table, column_letters


@dataclass
class SourceTable:
    """One table that a query can name."""

    name: str
    document: Document
    table: Table
    block: Block

    @cached_property
    def headers(self) -> dict[int, str]:
        """The header of each column that holds anything, by its number."""
        used = {cell.column for row in self.block.headers + self.body for cell in row}
        return {n: column_header(self.table, self.block.headers, n) for n in sorted(used)}

    @cached_property
    def columns(self) -> list[str]:
        """The names of its columns. One with no header has its letter."""
        return distinct_names(
            plain_name(header if any(map(str.isalnum, header)) else column_letters(number))
            for number, header in self.headers.items()
        )

    @cached_property
    def body(self) -> list[Row]:
        """Its rows, without the notes under them and without repeats of its header."""
        rows, end = self.block.body, len(self.block.body)
        if max(map(len, rows[:50])) > 1:
            while len(rows[end - 1]) == 1:
                end -= 1
        while end < len(rows) and not _is_note(rows[end], rows[end - 1]):
            end += 1
        header = [cell.text for row in self.block.headers[-1:] for cell in row]
        return [
            row
            for row in rows[:end]
            if header[:1] != [row[0].text] or [cell.text for cell in row] != header
        ]

    @property
    def is_last(self) -> bool:
        """Whether no other table stands under it."""
        return self.block.body[-1][0].row >= blocks_of(self.table)[-1].first.row

    def place(self, row: Row) -> Place:
        return Place(self.document, row[0].passage)

    def quote(self) -> Quote:
        """The table, cited by its header."""
        return self.place(
            (self.block.headers or self.block.body)[-bool(self.block.headers)]
        ).quote()

    def texts(self, rows: Iterable[Row]) -> list[list[str]]:
        """The rows' cells by column, with a sheet's numbers unrounded and its dates as ISO text."""
        rows = list(rows)
        columns = {number: [""] * len(rows) for number in self.headers}
        for at, row in enumerate(rows):
            for cell in row:
                columns[cell.column][at] = exact_text(cell)
        return list(columns.values())


def source_tables(corpus: Corpus) -> dict[str, SourceTable]:
    """Every table of the sources, named after its file or its sheet. Get it with `corpus.once`."""
    found = [pair for d in corpus if not d.rollout for pair in _named(d)]
    uses = Counter(table.name for table, _ in found)
    names = distinct_names(table.name if uses[table.name] == 1 else long for table, long in found)
    for (table, _), name in zip(found, names, strict=True):
        table.name = name
    return {table.name: table for table, _ in found}


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, with a number after each one that repeats."""
    taken: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for name in names:
        free = name
        while free in taken:
            uses[name] += 1
            free = f"{name}_{uses[name] + 1}"
        taken[free] = None
    return list(taken)


def _named(document: Document) -> Iterator[tuple[SourceTable, str]]:
    """Each table under its short name, and the longer one that it takes if that is not unique."""
    path = PurePosixPath(document.name)
    tables = [table for table in document.tables if table.rows]
    for table in tables:
        if len(tables) == 1:
            own, short = "", path.stem
        elif table.is_sheet or (document.format == "json" and table.caption):
            own = short = table.name if table.is_sheet else table.caption
        else:
            paged = document.format in ("pdf", "slides")
            own = document.passages[table.rows[0][0].passage].locator if paged else ""
            short = f"{path.stem} {own}"
        long = plain_name(f"{path.parent.name} {path.stem} {own}")
        for stacked in blocks_of(table):
            for block in side_by_side(stacked) if table.is_sheet else [stacked]:
                if block.body:
                    yield SourceTable(plain_name(short), document, table, block), long


def _is_note(row: Row, above: Row) -> bool:
    text = row[0].text
    return row[0].row > above[0].row + 1 or len(text.split()) > 2 or not any(map(str.isalnum, text))
