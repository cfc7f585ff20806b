"""Copy one source table into SQLite, typed, and without its total rows."""

import math
import re
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sverka.documents.long_tables import later_columns
from sverka.documents.tables import collector_paused
from sverka.evidence.column_types import Column, Style, Value
from sverka.evidence.numbers import language_in
from sverka.evidence.table_names import SourceTable, distinct_names
from sverka.language.numbers import find_numbers

MOST_TOTALS = 20_000
_TOTAL_STEMS = ("tota", "summe", "gesamt", "итого", "всего", "计", "計")
_TOTAL = re.compile(
    r"(?:grand |sub-? ?|sous-)?(?:totals?|totale|totaal|summe|gesamt(?:summe)?|итого|всего)\b"
    r".{0,30}|.{1,30} total|[合总小總][计計]",
    re.IGNORECASE,
)


@dataclass
class Loaded:
    """A table as it stands in the database. A row's rowid is its position in the source's body."""

    types: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    """By column, what a reader of its values would not expect."""
    strays: dict[str, str] = field(default_factory=dict)
    """For each column of numbers or dates that also holds other text, one such cell."""
    rows: int = 0
    totals: list[int] = field(default_factory=list)
    """The positions, from 0, of the rows that were left out as totals."""
    labels: set[str] = field(default_factory=set)
    """The first cells that call their row a total."""


@collector_paused()
def load(connection: sqlite3.Connection, source: SourceTable) -> Loaded:
    """Create the table under its name."""
    language = language_in(source.document)
    mark = "," if find_numbers("1,234", language)[0].value < 2 else "."
    columns = [Column(language) for _ in source.columns]
    # Late rows may show that the early ones were misread. The second pass knows every row.
    loaded = _copy(connection, source, columns, mark)
    if loaded is None:
        for column in columns:
            column.is_learnt = True
        loaded = _copy(connection, source, columns, mark)
    assert loaded
    loaded.totals = _totals(connection, source, loaded)
    rowids = [(position + 1,) for position in loaded.totals]
    connection.executemany(f"delete from {source.name} where rowid = ?", rowids)
    loaded.rows -= len(rowids)
    if numbers := [name for name, kind in loaded.types.items() if kind == "number"]:
        # Text sorts after every number.
        greatest = f"select {', '.join(f'max({name})' for name in numbers)} from {source.name}"
        cells = zip(numbers, connection.execute(greatest).fetchone(), strict=True)
        loaded.strays = {name: cell for name, cell in cells if isinstance(cell, str)}
    for name in (name for name, kind in loaded.types.items() if kind == "date"):
        undated = f"select {name} from {source.name} where {is_stray(name, 'date')} limit 1"
        loaded.strays.update((name, cell) for (cell,) in connection.execute(undated))
    return loaded


def is_stray(column: str, kind: str) -> str:
    """The SQL test for a cell that is not of its column's type."""
    if kind == "date":
        return f"{column} is not null and date({column}) is null"
    return f"typeof({column}) = 'text'"


def _copy(
    connection: sqlite3.Connection, source: SourceTable, columns: list[Column], mark: str
) -> Loaded | None:
    loaded, first, agreed, insert = Loaded(), None, True, ""
    for part in _parts(source):
        shapes = [column.learn(cells) for column, cells in zip(columns, part, strict=True)]
        shown = {m for column in columns for m in column.marks if not column.is_text}
        styles = [column.style(min(shown) if len(shown) == 1 else mark) for column in columns]
        if first is None:
            first, loaded.types = styles, _types(source, styles)
            insert = _create(connection, source.name, loaded.types)
        agreed = agreed and styles == first
        if agreed:
            each = zip(columns, part, shapes, styles, strict=True)
            values = [
                found for c, cells, own, style in each for found in c.values(cells, own, style)
            ]
            connection.executemany(insert, zip(*values, strict=True))
            loaded.rows += len(part[0])
            words = " ".join(part[0]).lower()
            if any(stem in words for stem in _TOTAL_STEMS):
                loaded.labels.update(filter(_TOTAL.fullmatch, set(part[0])))
    for name, column, style in zip(source.columns, columns, first or [], strict=False):
        loaded.notes[name] = column.note(style)
    return loaded if agreed else None


def _parts(source: SourceTable) -> Iterator[Sequence[Sequence[str]]]:
    """The table's cells by column, some rows at a time."""
    yield source.texts(source.body)
    if source.table.more_rows and source.is_last:
        yield from later_columns(source.document, source.table, source.headers)


def _types(source: SourceTable, styles: list[Style]) -> dict[str, str]:
    pairs: list[tuple[str, str]] = []
    for name, style in zip(source.columns, styles, strict=True):
        pairs += [(name, style.type)] + [(f"{name}_unit", "text")] * style.units
    return dict(zip(distinct_names(n for n, _ in pairs), (t for _, t in pairs), strict=True))


def _create(connection: sqlite3.Connection, name: str, types: dict[str, str]) -> str:
    """Create the table afresh, and give the statement that adds a row."""
    declared = (f"{column} {'numeric' if t == 'number' else 'text'}" for column, t in types.items())
    connection.execute(f"drop table if exists {name}")
    connection.execute(f"create table {name} ({', '.join(declared)})")
    blanks = ", ".join(["nullif(?, '')"] * len(types))
    return f"insert into {name} values ({blanks})"


def _totals(connection: sqlite3.Connection, source: SourceTable, loaded: Loaded) -> list[int]:
    """The rows that total others. Two signs must agree: a label, a position, a sum."""
    numbers = [name for name, kind in loaded.types.items() if kind == "number"]
    words = [name for name, kind in loaded.types.items() if kind != "number"]
    if not numbers or loaded.rows < 3:
        return []
    first = next(iter(loaded.types))
    labels = sorted(loaded.labels)[:MOST_TOTALS]
    found = connection.execute(
        f"select rowid, {first} is null, {', '.join(numbers + words)} from {source.name}"
        f" where rowid = ? or {first} is null or {first} in ({','.join('?' * len(labels))})"
        f" order by rowid desc limit {MOST_TOTALS}",
        [loaded.rows, *labels],
    ).fetchall()
    sums = f"select count(*), {', '.join(f'total({n})' for n in numbers)} from {source.name}"
    totals: list[int] = []
    so_far, since, previous = [0.0] * (len(numbers) + 1), [0.0] * (len(numbers) + 1), 0
    for rowid, unlabelled, *cells in reversed(found):
        between = connection.execute(f"{sums} where rowid > ? and rowid < ?", (previous, rowid))
        added = between.fetchone()
        so_far, since = _plus(so_far, added), _plus(since, added)
        amounts, texts, previous = cells[: len(numbers)], cells[len(numbers) :], rowid
        is_last, is_bare = rowid == loaded.rows, unlabelled or None in texts
        matches = max(_matches(amounts, so_far), _matches(amounts, since))
        if any(_TOTAL.fullmatch(text or "") for text in texts):
            # A customer may be called Total too, but then its row says more.
            stands_alone = sum(text is not None for text in texts) == 1
            is_total = bool(matches) or (stands_alone and (is_last or len(texts) > 1))
        else:
            # Small numbers add up by chance.
            is_total = matches >= 4 or (matches >= 2 and is_last and is_bare)
        if is_total:
            totals.append(rowid - 1)
            since = [0.0] * len(since)
        else:
            own = [1, *(0 if isinstance(a, str) else a or 0 for a in amounts)]
            so_far, since = _plus(so_far, own), _plus(since, own)
    return totals


def _plus(first: Sequence[float], second: Sequence[float]) -> list[float]:
    return [a + b for a, b in zip(first, second, strict=True)]


def _matches(amounts: Sequence[Value], sums: list[float]) -> int:
    """How many significant digits the amounts have that equal the sums above them."""
    digits = [
        f"{abs(amount):.10g}".replace(".", "").strip("0")
        for amount, total in zip(amounts, sums[1:], strict=True)
        if sums[0] > 1 and isinstance(amount, int | float) and amount
        if math.isclose(amount, total, rel_tol=1e-9, abs_tol=0.005)
    ]
    return len("".join(digits))
