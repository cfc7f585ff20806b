"""The tools with which a role looks at files. None of them can write."""

import re
from collections import defaultdict
from collections.abc import Iterable

from sverka.claims.working import plain_query
from sverka.evidence.compute import ComputeError, run_python
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.places import find_document, places_at, within
from sverka.evidence.search import PassageIndex
from sverka.evidence.search import search as search_corpus
from sverka.evidence.table_names import source_tables
from sverka.evidence.tables import Tables
from sverka.language.words import content_words
from sverka.records.document import Document
from sverka.records.errors import UsageError
from sverka.roles.role import Tool, tool

LISTED_FILES = 200
READ_TOKENS = 3_000
SHOWN_ROWS = 60
SHOWN_CHARACTERS = 6_000
_VIEW = re.compile(r"\s*view\s+(\w+)\s*=(.*)", re.IGNORECASE | re.DOTALL)
_ID = re.compile(r"@(\d{1,9})(?:\s*-\s*@?(\d{1,9}))?")


def source_tools(sources: Corpus, views: dict[str, str], *, images: bool) -> list[Tool]:
    """Search and read; query if there are tables; view if the model sees. Views go in `views`."""
    shelf = _Sources(sources, views)
    tools = [tool(shelf.search), tool(shelf.read)]
    if any(document.tables for document in sources):
        tools.append(tool(shelf.query, rerun=True))
    if images and any(document.format == "pdf" for document in sources):
        tools.append(tool(shelf.view))
    return tools


def file_tools(sources: Corpus, views: dict[str, str], *, images: bool = False) -> list[Tool]:
    """The same, with a list of the files, for a role whose brief may not name them all."""
    listing = tool(_Sources(sources, views).list_files, name="list")
    return [listing, *source_tools(sources, views, images=images)]


def agent_tools(sources: Corpus, *, images: bool) -> list[Tool]:
    """The same, with Python, for an agent that works with no ties."""
    return [*file_tools(sources, {}, images=images), tool(_Sources(sources, {}).compute)]


def read_file(sources: Corpus, file: str, at: str = "") -> str:
    """What the `read` tool gives."""
    return _Sources(sources, {}).read(file, at)


class _Sources:
    """The docstrings of the tools are what the model is told."""

    def __init__(self, corpus: Corpus, views: dict[str, str]) -> None:
        self.corpus, self.views = corpus, views

    def list_files(self, containing: str = "") -> str:
        """List the files, or those whose path contains some text, with their sizes and tables."""
        tables: defaultdict[str, str] = defaultdict(str)
        for table in self.corpus.once(source_tables).values():
            tables[table.document.name] += f", table {table.name}" * (
                table.document.format != "pdf"
            )
        lines = [
            f"{d.name}: {len(d.passages)} passages"
            + tables[d.name]
            + ", not all of it could be read" * any(not gap.minor for gap in d.gaps)
            for d in sorted(self.corpus, key=lambda d: d.name)
            if containing.lower() in d.name.lower()
        ]
        if rest := lines[LISTED_FILES:]:
            lines[LISTED_FILES:] = [f"... and {len(rest)} more. Narrow the list with `containing`."]
        return "\n".join(lines) or "No file matches."

    def compute(self, code: str) -> str:
        """Run Python and get its last expression and what it prints.

        rows(file, sheet) gives a source's table, by name or index, as lists of values with any
        title and header rows; dates in workbooks are ISO text. You can import math, statistics,
        datetime, re, json and collections, but no numpy, pandas, files or network.
        """
        try:
            computed = run_python(code, {}, self.corpus)
        except ComputeError as error:
            return f"The code failed: {error}"
        value = "" if computed.value is None and computed.printed else repr(computed.value)
        text = computed.printed + value
        return text[:SHOWN_CHARACTERS] + "\n... cut: ask for less." * (len(text) > SHOWN_CHARACTERS)

    def search(self, query: str, file: str = "") -> str:
        """Find passages by words or numbers, in one file or all."""
        files = [self._document(file).name] if file else []
        found = search_corpus(self.corpus, query, files=files)
        text = show_sources(self.corpus, within(found, READ_TOKENS)[0])
        if not found:
            text = f"Nothing in {files[0] if files else 'the sources'} matches."
        elif absent := self._absent(query):
            text += f"\nNo passage has: {' '.join(absent)}"
        searched = [d for d in self.corpus if not files or d.name in files]
        if long := [d.name for d in searched if any(table.more_rows for table in d.tables)]:
            text += f"\nOnly the first rows of {', '.join(long)} were searched. Query the rest."
        return text

    def read(self, file: str, at: str = "") -> str:
        """Read a file, or `at` p12, p12-13, L30-L60, slide 3, Sheet!A10:F40, @431 or @431-460."""
        places: Iterable[Place]
        if ids := _ID.fullmatch(at.strip()):
            if not (start := self.corpus.at(int(ids[1]))):
                raise UsageError(f"There is no passage {at}.")
            stop = start.index + (int(ids[2]) - int(ids[1]) + 1 if ids[2] else 25)
            indexes = range(len(start.document.passages))[start.index : max(stop, start.index + 1)]
            places = (Place(start.document, index) for index in indexes)
        else:
            at = f"p{at.strip()}" if at.strip().isdigit() else at
            document = self._document(file)
            if document.gaps and not document.passages:
                raise UsageError(f"{document.name} was not read: {document.gaps[0].reason}")
            places = places_at(document, at)
        fitting, following = within(places, READ_TOKENS)
        more = f"\nCut. Read on at @{self.corpus.number(following)}." if following else ""
        return show_sources(self.corpus, fitting) + more or "The file has no text."

    def query(self, sql: str) -> str:
        """Run an SQLite select, or define `view NAME = select ...` for later queries and ties."""
        tables = self.corpus.once(Tables)
        if view := _VIEW.fullmatch(sql):
            name, text = view[1], view[2].strip()
            views = {**self.views, name: text}
            count = tables.run(*plain_query(f"select count(*) from {name}", views, self.corpus))
            self.views[name] = text
            return f"The view {name} has {count.values[0][0]} rows."
        rows = tables.run(*plain_query(sql, self.views, self.corpus))
        cells: list[Iterable[object]] = [rows.columns, *rows.values[:SHOWN_ROWS]]
        text = "\n".join("|".join(map(_cell, row)) for row in cells)
        is_cut = len(rows.values) > SHOWN_ROWS or len(text) > SHOWN_CHARACTERS
        return text[:SHOWN_CHARACTERS] + f"\n({len(rows.values)} rows{', cut' * is_cut})"

    def view(self, file: str, page: int) -> bytes:
        """See a page of a PDF."""
        from sverka.documents.pdf.image import page_image

        document = self._document(file)
        if any(locator == f"p{page}" for locator, _ in document.masked):
            raise UsageError("That page holds a secret, so it is not drawn. Read it instead.")
        return page_image(document.path, page)

    def _absent(self, query: str) -> list[str]:
        index = self.corpus.once(PassageIndex)
        stems = {word: content_words(word) for word in query.split() if word.isalpha()}
        return [word for word, own in stems.items() if any(stem not in index for stem in own)]

    def _document(self, file: str) -> Document:
        document = find_document({d.name: d for d in self.corpus}, file)
        if document is None:
            names = ", ".join(d.name for d in list(self.corpus)[:30])
            raise UsageError(f"No one file is named {file}. There are: {names}.")
        return document


def _cell(value: object) -> str:
    if value is None:
        return "null"
    return f"{value:.12g}" if isinstance(value, float) else " ".join(str(value).split())
