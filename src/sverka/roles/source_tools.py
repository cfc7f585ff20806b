"""The tools with which a role looks into the sources. None shows the document under check."""

import re
from collections.abc import Iterable

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.places import find_document, places_at, within
from sverka.evidence.search import search as search_corpus
from sverka.evidence.tables import Tables
from sverka.records.document import Document
from sverka.records.errors import UsageError
from sverka.roles.role import Tool, tool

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


class _Sources:
    """The docstrings of the tools are what the model is told."""

    def __init__(self, corpus: Corpus, views: dict[str, str]) -> None:
        self.corpus, self.views = corpus, views

    def search(self, query: str, file: str = "") -> str:
        """Find passages by words or numbers, in one file or all."""
        files = [self._document(file).name] if file else []
        found = search_corpus(self.corpus, query, files=files)
        text = show_sources(self.corpus, within(found, READ_TOKENS)[0])
        if not found:
            text = f"Nothing in {files[0] if files else 'the sources'} matches."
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
            places = places_at(self.corpus, self._document(file), at)
        fitting, following = within(places, READ_TOKENS)
        more = f"\nCut. Read on at @{self.corpus.number(following)}." if following else ""
        return show_sources(self.corpus, fitting) + more or "The file has no text."

    def query(self, sql: str) -> str:
        """Run an SQLite select, or define `view NAME = select ...` for later queries and ties."""
        tables = self.corpus.once(Tables)
        if view := _VIEW.fullmatch(sql):
            name, text = view[1], view[2].strip()
            count = tables.run(f"select count(*) from {name}", {**self.views, name: text})
            self.views[name] = text
            return f"The view {name} has {count.values[0][0]} rows."
        rows = tables.run(sql, self.views)
        cells = [rows.columns, *rows.values[:SHOWN_ROWS]]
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
