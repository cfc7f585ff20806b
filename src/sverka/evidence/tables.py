"""Read-only SQL over the tables of the sources."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches

from sverka.evidence.column_types import Value
from sverka.evidence.corpus import Corpus
from sverka.evidence.sql_functions import add_functions
from sverka.evidence.sql_text import (
    TRUE_DIVISION,
    common_tables,
    names_after_from,
    plain_name,
    selections,
    words_of,
)
from sverka.evidence.stray_text import stray_text_problem
from sverka.evidence.table_loading import Loaded, load
from sverka.evidence.table_names import source_tables
from sverka.records.citation import Quote
from sverka.records.errors import UnreadableError, UsageError

SECONDS = 5.0
"""Of processor time for one statement, and as much again for each 250,000 rows loaded."""
MOST_VALUES = 20_000
MOST_CHARACTERS = 2_000_000
LONGEST_VALUE = 200_000
LONGEST_QUERY = 20_000
DEEPEST_VIEWS = 30
SAMPLE_ROWS = 5
_SETTINGS = "cache_size = -100000", "journal_mode = memory", "max_page_count = 1000000"


class QueryError(UsageError):
    """A query cannot be run. The message is one line that says how to mend it."""


@dataclass(frozen=True)
class Rows:
    """The result of a query."""

    columns: list[str]
    values: list[list[Value]]
    tables: list[Quote]
    """The source tables that it read, directly or through views."""
    views: dict[str, str]
    """The views that it read, each after those that it needs."""
    used: int
    """How many rows passed its joins and its WHERE."""


@dataclass(frozen=True)
class Sample:
    """Which rows of one table or view a query or a view used, and which it left out."""

    view: str
    """The view that chose them, or nothing for the query itself."""
    table: str
    selection: str
    """The FROM and WHERE that chose them."""
    columns: list[str]
    used: list[list[Value]]
    used_count: int
    left_out: list[list[Value]]
    left_out_count: int
    merged_count: int = 0
    """How many of the used rows a view dropped as repeats or merged into groups."""


@dataclass
class _Read:
    """A statement that may run, with all that it rests on."""

    words: list[str]
    tables: dict[str, None] = field(default_factory=dict)
    views: dict[str, str] = field(default_factory=dict)
    sizes: dict[str, int] = field(default_factory=dict)
    """The rows of each table and view that it names itself."""
    rows: int = 0
    """For a view, the rows that it holds."""

    @property
    def sql(self) -> str:
        return "".join(self.words)


class Tables:
    """The sources' tables in SQLite, each loaded when first named. Get it with `corpus.once`."""

    def __init__(self, corpus: Corpus) -> None:
        self.sources = corpus.once(source_tables)
        self._loaded: dict[str, Loaded] = {}
        self._views: dict[str, tuple[str, _Read]] = {}
        self._counts: dict[tuple[str, ...], int] = {}
        self._samples: dict[tuple[str, ...], Sample | None] = {}
        self._lock = threading.RLock()
        self._complaint = ""
        # A database with no name is private, and spills to a temporary file when it is large.
        self._db = sqlite3.connect("", check_same_thread=False, cached_statements=0)
        for setting in _SETTINGS:
            self._db.execute(f"pragma {setting}")
        self._functions = add_functions(self._db, self._complain)

    def run(self, sql: str, views: Mapping[str, str] | None = None) -> Rows:
        """Run one SELECT, which may name any source table and any of the `views`."""
        with self._lock:
            read = self._prepare(sql, views or {})
            self._refuse_stray_text(read)
            columns, values = self._fetch(read.sql)
            tables = [self.sources[name].quote() for name in read.tables]
            return Rows(columns, values, tables, read.views, self._used(read))

    def as_stored(self, sql: str) -> list[list[Value]]:
        """Run a SELECT of our own, which allows for text among numbers."""
        with self._lock:
            return self._fetch(self._prepare(sql, {}).sql)[1]

    def sample(self, sql: str, views: Mapping[str, str] | None = None) -> list[Sample]:
        """What each view that a query rests on, and then the query, used and left out."""
        with self._lock:
            read = self._prepare(sql, views or {})
            found, needed = [], list[str]()
            # Each view stands after those that it needs, and many queries share it.
            for name, text in read.views.items():
                needed += [name, text]
                if (key := tuple(needed)) not in self._samples:
                    self._samples[key] = self._sample(name, self._prepare(text, read.views))
                found.append(self._samples[key])
            return [sample for sample in (*found, self._sample("", read)) if sample]

    def loaded(self, name: str) -> Loaded:
        """A source table's columns and size."""
        with self._lock:
            if name not in self._loaded:
                try:
                    with self._db:
                        self._loaded[name] = load(self._db, self.sources[name])
                except (sqlite3.Error, UnreadableError) as error:
                    self._db.execute(f"drop table if exists {name}")
                    raise QueryError(f"The table {name} cannot be loaded: {error}") from error
            return self._loaded[name]

    def _prepare(self, sql: str, views: Mapping[str, str], within: tuple[str, ...] = ()) -> _Read:
        """Check a statement, and load or build whatever it names."""
        if len(sql) > LONGEST_QUERY:
            raise QueryError(f"The query is over {LONGEST_QUERY:,} characters. Use views.")
        read = _Read(words_of(sql))
        if next((w for w in read.words if not w.isspace()), "") not in ("select", "with"):
            raise QueryError("Only one SELECT can be run. Start with select or with.")
        defined = {name.lower(): (name, text) for name, text in views.items()}
        for name in self._views.keys() & read.words:
            text, built = self._views[name]
            needs = [(name, text), *built.views.items()]
            if any(defined.get(n.lower(), ("", None))[1] != t for n, t in needs):
                self._db.execute(f"drop table {name}")
                del self._views[name]
        if clash := sorted(defined.keys() & self.sources.keys() & set(read.words)):
            raise QueryError(f"The view {clash[0]} has a table's name. Give it another.")
        while (named := self._names_in(read, views, within)) is None:
            pass
        for name in named:
            if name in self._views:
                text, built = self._views[name]
                read.tables |= built.tables
                read.views |= built.views | {defined[name][0]: text}
                read.sizes[name] = built.rows
            elif name in self._loaded:
                read.tables[name], read.sizes[name] = None, self._loaded[name].rows
        return read

    def _names_in(
        self, read: _Read, views: Mapping[str, str], within: tuple[str, ...]
    ) -> list[str] | None:
        """The tables that a statement reads, or None after adding one that it lacked."""
        named: list[str] = []

        def authorize(action: int, table: str | None, name: str | None, *_: object) -> int:
            if action == sqlite3.SQLITE_READ:
                named.extend([table] if table and name else [])
                known = table in self._loaded or table in self._views
                allowed = known or not (name or str(table).startswith(("sqlite_", "pragma_")))
            elif action == sqlite3.SQLITE_FUNCTION:
                allowed = name in self._functions
            else:
                allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_RECURSIVE)
            return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

        self._db.set_authorizer(authorize)
        try:
            self._db.execute(f"explain {read.sql}").close()
            # SQLite names no column of a table that is only counted, or joined by USING.
            return named + names_after_from(read.words)
        except (sqlite3.Error, ValueError) as error:
            message = str(error)
        finally:
            self._db.set_authorizer(None)
        missing = message.removeprefix("no such table: ")
        texts = {name.lower(): text for name, text in views.items()}
        if missing in self.sources and missing not in self._loaded:
            self.loaded(missing)
        elif missing in texts and missing not in self._views:
            self._build(missing, texts[missing], views, within)
        else:
            raise QueryError(self._explain(message, read, list(views)))
        return None

    def _build(
        self, name: str, sql: str, views: Mapping[str, str], within: tuple[str, ...]
    ) -> None:
        """Store a view's rows, since hundreds of queries may read it."""
        if name in within or len(within) > DEEPEST_VIEWS:
            raise QueryError(f"The view {name} rests on itself. Give each step its own name.")
        if name.lstrip("_") != plain_name(name).lstrip("_"):
            raise QueryError(f"A view cannot be called {name}. Call it {plain_name(name)}.")
        try:
            read = self._prepare(sql, views, (*within, name))
            self._refuse_stray_text(read)
            with self._limits():
                self._db.execute(f"create table {name} as {read.sql}")
        except QueryError as error:
            raise QueryError(f"In the view {name}: {error}") from error
        read.rows = self._db.execute(f"select count(*) from {name}").fetchone()[0]
        self._views[name] = sql, read

    def _refuse_stray_text(self, read: _Read) -> None:
        tables = {name: self._loaded[name] for name in read.tables}
        if problem := stray_text_problem(
            read.words, read.views.values(), tables, self._may_have_rows
        ):
            raise QueryError(problem)

    def _may_have_rows(self, sql: str) -> bool:
        with suppress(QueryError):
            return bool(self._fetch(f"{sql} limit 1")[1])
        return True

    def _fetch(self, sql: str) -> tuple[list[str], list[list[Value]]]:
        values: list[list[Value]] = []
        size = 0
        with self._limits():
            cursor = self._db.execute(sql)
            columns = [column[0].replace(TRUE_DIVISION, "/") for column in cursor.description]
            for row in cursor:
                values.append([value.hex() if isinstance(value, bytes) else value for value in row])
                size += sum(len(value) for value in values[-1] if isinstance(value, str))
                if len(values) * len(columns) > MOST_VALUES or size > MOST_CHARACTERS:
                    cursor.close()
                    raise QueryError("The result is too large. Aggregate it, or add a limit.")
        return columns, values

    @contextmanager
    def _limits(self) -> Iterator[None]:
        seconds = SECONDS * (1 + sum(table.rows for table in self._loaded.values()) / 250_000)
        end, self._complaint = time.thread_time() + seconds, ""
        self._db.set_progress_handler(lambda: time.thread_time() > end, 5_000)
        longest = self._db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
        try:
            yield
        except (sqlite3.Error, MemoryError) as error:
            if time.thread_time() > end:
                raise QueryError("The query takes too long. Simplify it, or use views.") from error
            raise QueryError(
                self._complaint or f"{str(error) or 'Too many values'}. Mend it."
            ) from error
        finally:
            self._db.set_progress_handler(None, 0)
            self._db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)

    def _complain(self, message: str) -> None:
        self._complaint = message

    def _explain(self, message: str, read: _Read, views: list[str]) -> str:
        """SQLite's complaint, with the names that the query could have used."""
        if message.startswith("no such table"):
            near = get_close_matches(message.split()[-1], [*views, *self.sources], 12, 0)
            return f"{message}. There are: {', '.join(near) or 'no tables'}."
        if message.startswith("no such column"):
            known = [w for w in dict.fromkeys(read.words) if w in self._loaded or w in self._views]
            lists = (
                f"{n}({', '.join(self._fetch(f'select * from {n} limit 0')[0])})" for n in known
            )
            return f"{message}. Put text in single quotes. There are: {'; '.join(lists)}."
        if "authorized" in message or "prohibited" in message or "no such function" in message:
            return f"{message}. Only read, with SQLite's functions that give a fixed result."
        return f"{' '.join(message.split()).rstrip('.')}. Write one SELECT in SQLite's dialect."

    def _used(self, read: _Read) -> int:
        counts = []
        for selection in selections(read.words, read.sizes):
            count = f"{common_tables(read.words)} select count(*) {selection.text}"
            key = (count, *read.views, *read.views.values())
            # A WHERE may use names from around it, and then cannot run alone.
            with suppress(QueryError):
                if key not in self._counts:
                    self._counts[key] = self._count(count)
                counts.append(self._counts[key])
        return max(counts or read.sizes.values(), default=0)

    def _count(self, sql: str) -> int:
        return int(self._fetch(sql)[1][0][0] or 0)

    def _sample(self, view: str, read: _Read) -> Sample | None:
        for selection in selections(read.words, read.sizes):
            alias, table = max(selection.relations.items(), key=lambda pair: read.sizes[pair[1]])
            chosen = f"{common_tables(read.words)} select {alias}.rowid {selection.text}"
            inside = f"from {table} where rowid in ({chosen})"
            outside = f"from {table} where (rowid in ({chosen})) is not true"
            with suppress(QueryError):
                columns, used = self._fetch(f"select * {inside} limit {SAMPLE_ROWS}")
                left_out = self._fetch(f"select * {outside} limit {SAMPLE_ROWS}")[1]
                count = self._count(f"select count(*) {inside}")
                merged = max(0, count - self._views[view.lower()][1].rows) if view else 0
                text, rest = selection.text.replace(TRUE_DIVISION, "/"), read.sizes[table] - count
                return Sample(view, table, text, columns, used, count, left_out, rest, merged)
        return None
