"""A table in a few lines: enough to write a right query without looking at its rows."""

from sverka.evidence.column_types import Value
from sverka.evidence.corpus import Corpus
from sverka.evidence.table_loading import is_stray
from sverka.evidence.tables import QueryError, Tables

MOST_DISTINCT = 16
"""A column with no more values than this has them all listed."""
LONGEST_VALUE = 40
MOST_COLUMNS = 60


def heading_of(sources: Corpus, name: str) -> str:
    """A small table's name and columns, and what a query of it would not show."""
    tables = sources.once(Tables)
    source = tables.sources[name]
    try:
        loaded = tables.loaded(name)
    except QueryError as error:
        return str(error)
    as_printed = list(loaded.types) == [header.lower() for header in source.headers.values()]
    columns = "" if as_printed else f"({', '.join(loaded.types)})"
    notes = [f"{column}: {note}" for column, note in loaded.notes.items() if note]
    return "; ".join([f"table {name}{columns}", *notes, *_totals(sources, name)])


def summary_of(sources: Corpus, name: str) -> str:
    """A large table's size, repeats and columns, each with its range or values, and its blanks."""
    tables = sources.once(Tables)
    try:
        loaded = tables.loaded(name)
        counts = {c: _distinct(tables, name, c) for c in list(loaded.types)[:MOST_COLUMNS]}
        columns = [_column(tables, name, *pair) for pair in counts.items()]
        distinct = max(counts.values())
        if distinct < loaded.rows:
            distinct = _value(tables, f"select count(*) from (select distinct * from {name})")
    except QueryError as error:
        return str(error)
    repeats = f"{loaded.rows - distinct} exact repeats" if distinct < loaded.rows else "no repeats"
    if more := list(loaded.types)[MOST_COLUMNS:]:
        columns.append(f"also: {', '.join(more)}")
    head = "; ".join([f"table {name}: {loaded.rows} rows, {repeats}", *_totals(sources, name)])
    return "\n".join([head, *columns])


def _totals(sources: Corpus, name: str) -> list[str]:
    tables = sources.once(Tables)
    source, totals = tables.sources[name], tables.loaded(name).totals
    held = [source.body[at] for at in totals[:8] if at < len(source.body)]
    ids = "".join(f" @{sources.number(source.place(row))}" for row in held)
    return [f"queries leave out {len(totals)} total row(s){ids}"] if totals else []


def _distinct(tables: Tables, table: str, column: str) -> int:
    """How many values a column has. Of numbers and dates it only matters whether they are few."""
    limit = -1 if tables.loaded(table).types[column] == "text" else MOST_DISTINCT
    values = f"select distinct {column} from {table} limit {limit}"
    return _value(tables, f"select count({column}) from ({values})")


def _column(tables: Tables, table: str, column: str, distinct: int) -> str:
    loaded = tables.loaded(table)
    kind = loaded.types[column]
    is_mixed = column in loaded.strays
    typed = f"iif({is_stray(column, kind)}, null, {column})" if is_mixed else column
    extent = f"select count({column}), min({typed}), max({typed}) from {table}"
    filled, least, most = tables.as_stored(extent)[0]
    assert isinstance(filled, int)
    if distinct <= (MOST_DISTINCT if kind == "text" else MOST_DISTINCT // 4):
        counts = f"select {column}, count(*) from {table} where {column} is not null group by 1"
        parts = [", ".join(f"{_shown(v)} {n}" for v, n in tables.as_stored(counts))]
    else:
        parts = [f"{_shown(least)}..{_shown(most)}"]
        if kind == "text":
            parts.append("unique" if distinct == loaded.rows else f"{distinct} distinct")
            parts += _spellings(tables, table, column, distinct)
    parts += [f"{loaded.rows - filled} null"] * (filled < loaded.rows)
    return f"{column} {kind}: {', '.join(filter(None, [*parts, loaded.notes.get(column)]))}"


def _spellings(tables: Tables, table: str, column: str, distinct: int) -> list[str]:
    if distinct > 10_000:
        return []
    values = f"(select distinct {column} from {table})"
    folded = _value(tables, f"select count(distinct lower({column})) from {values}")
    return [f"{folded} if case is ignored"] if folded < distinct else []


def _value(tables: Tables, sql: str) -> int:
    return int(tables.as_stored(sql)[0][0] or 0)


def _shown(value: Value) -> str:
    if isinstance(value, str):
        text = " ".join(value.split())
        return f"'{text[:LONGEST_VALUE]}{'…' * (len(text) > LONGEST_VALUE)}'"
    return f"{value or 0:.10g}"
