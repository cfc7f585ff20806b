"""Evidence as the page shows it: quotes in their context, calculations, and queries' rows."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from sverka.documents.tables import SEPARATOR
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.layout import block_of, cell_at, row_at
from sverka.evidence.tables import QueryError, Tables
from sverka.records.citation import Citation, Computation, Query, Quote, Search
from sverka.records.document import Cell, Table, column_letters
from sverka.report.highlight import AROUND, marked
from sverka.report.snips import Snips, page_of
from sverka.report.wording import figure, one_line, searched

Json = dict[str, Any]
MOST_PICTURE_BYTES = 6_000_000
MOST_SAMPLED_ROWS = 500_000
"""Sampling reads a query's rows again. Beyond so many in all, it is left to `sverka open`."""
ROWS_AROUND = 2
MOST_COLUMNS = 16
_TERM = re.compile(r"\*\*|[<>=!]=|[^\W\d]\w*|[\d.]+|\S")
_STOP = re.compile(r"[.;,](?: |$)")
_SIGNS = {"*": "×", "/": "÷", "-": "−", "**": "^", "==": "=", "<=": "≤", ">=": "≥", "!=": "≠"}


class Exhibits:
    """Each quote, table and query once, for claims to refer to by number."""

    def __init__(self, sources: Corpus, labels: Mapping[str, str]) -> None:
        """`labels` say in a few words what each claim's figure is."""
        self._sources, self.labels = sources, labels
        self.quotes: list[Json] = []
        self.tables: list[Json] = []
        self.queries: list[Json] = []
        self.pages: dict[str, str] = {}
        self._numbers: dict[tuple[object, ...], int] = {}
        self._asked: list[Query] = []
        self._places: dict[int, Place] = {}

    def shown(self, citation: Citation) -> Json:
        if isinstance(citation, Quote):
            return {"kind": "quote", "quote": self.quote(citation)}
        if isinstance(citation, Computation):
            return self._calculation(citation)
        if isinstance(citation, Query):
            inputs = [self.quote(quote) for quote in citation.inputs]
            found = {"query": self._query(citation), "result": figure(citation.result)}
            return {"kind": "query", "inputs": inputs} | found
        if isinstance(citation, Search):
            return {"kind": "note", "title": searched(citation)}
        title = f"Ran {citation.tool} {citation.arguments}"
        return {"kind": "note", "title": title, "text": citation.result[:4000]}

    def quote(self, quote: Quote) -> int:
        key = (quote.rollout, quote.file, quote.locator, quote.quote, quote.value, quote.start)
        if key not in self._numbers:
            self._numbers[key] = len(self.quotes)
            self.quotes.append(self._quote(quote))
        return self._numbers[key]

    def draw_pages(self) -> None:
        """Add the pages of the quotes so far, in their order, while the report stays small."""
        snips, size = self._sources.once(Snips), 0
        for number, place in self._places.items():
            shown, name = self.quotes[number], f"{place.document.name} {page_of(place)}"
            if name in self.pages or size < MOST_PICTURE_BYTES:
                image, shown["boxes"] = snips.snip(place, *shown["snip"][2:])
                size += len(image) * (name not in self.pages)
                shown["page"], self.pages[name] = name, image

    def _quote(self, quote: Quote) -> Json:
        shown: Json = {
            "file": "The task" if quote.file == TASK else quote.file,
            "locator": quote.locator,
            "label": label_of(quote.quote, quote.value, quote.start, quote.header),
            "words": marked(quote.quote, quote.value, quote.start),
        }
        document, index = self._sources.get(quote.file, quote.rollout), quote.passage
        if not (document and document.sha256 == quote.sha256 and index is not None):
            return shown
        place, text = Place(document, index), document.passages[index].text
        start = text.find(quote.value) if quote.start is None else quote.start
        span = (start, start + len(quote.value)) if quote.value and start >= 0 else (0, len(text))
        if row := row_at(place):
            cell = cell_at(row[1], span[0])
            shown["table"] = self._table(place, *row, cell)
            shown["column"] = cell.column if quote.value else 0
        else:
            shown["before"], shown["after"] = (_neighbour(place, step) for step in (-1, 1))
        head = (f"{k}: {v}" for k, v in document.properties.items() if document.format == "mail")
        shown["head"] = [one_line(line, 160) for line in (*head, place.passage.section) if line]
        if page_of(place):
            shown["snip"] = [quote.file, index, *span]
            self._places[len(self.quotes)] = place
        return shown

    def _table(self, place: Place, table: Table, row: list[Cell], cell: Cell) -> int:
        """The row among its neighbours, under its headers."""
        window = (cell.column - 1) // MOST_COLUMNS
        if (key := (id(place.document), place.index, window)) not in self._numbers:
            block = block_of(table, cell)
            headers = [header for header in block.headers if header[0].row < cell.row]
            at = bisect_left(block.body, cell.row, key=lambda cells: cells[0].row)
            rows = block.body[max(at - ROWS_AROUND, 0) : at + ROWS_AROUND + 1]
            rows = rows if any(other is row for other in rows) else [row, *rows[:ROWS_AROUND]]
            used = {c.column for cells in (*headers, *rows) for c in cells}
            near = {column for column in used if (column - 1) // MOST_COLUMNS == window}
            columns = sorted(near | {row[0].column})
            self._numbers[key] = len(self.tables)
            self.tables.append(
                {
                    "columns": columns,
                    "letters": [column_letters(column) for column in columns] * table.is_sheet,
                    "numbers": [cells[0].row for cells in (*headers, *rows)] * table.is_sheet,
                    "caption": one_line(table.caption, 200),
                    "headers": [_spread(cells, columns) for cells in headers],
                    "rows": [_spread(cells, columns) for cells in rows],
                    "cited": next(n for n, other in enumerate(rows) if other is row),
                }
            )
        return self._numbers[key]

    def _calculation(self, computed: Computation) -> Json:
        terms: dict[str, Json] = {
            name: {"value": figure(value), "label": name.replace("_", " ")}
            for name, value in computed.values.items()
        }
        for name in terms.keys() & self.labels.keys():
            terms[name] |= {"label": self.labels[name], "claim": name}
        for operand in computed.inputs:
            number = self.quote(operand.source)
            is_words = not any(map(str.isdigit, operand.source.value))
            value = operand.source.value if is_words else figure(operand.value)
            terms[operand.name] = {
                "value": value or "a passage",
                "label": self.quotes[number]["label"] or operand.source.file,
                "quote": number,
            }
        parts: list[Json | str] = [computed.expression, *terms.values()]
        if computed.language == "formula":
            found = _TERM.findall(computed.expression)
            parts = [terms.get(part) or _SIGNS.get(part, part) for part in found]
        result = figure(computed.result)
        if re.search(r"[<>=]", computed.expression) and computed.result in (0, 1):
            result = "holds" if computed.result else "does not hold"
        return {"kind": "calculation", "parts": parts, "result": result}

    def _query(self, query: Query) -> int:
        if (key := (query_key(query),)) not in self._numbers:
            self._numbers[key] = len(self.queries)
            files = list(dict.fromkeys(quote.file for quote in query.tables))
            self.queries.append(
                {"key": key[0], "sql": query.sql, "views": query.views, "files": files}
                | {"rows": query.rows}
            )
            self._asked.append(query)
        return self._numbers[key]

    def sample_queries(self) -> None:
        """Add the rows of the queries so far, in their order, while that stays quick."""
        rows = 0
        for query, shown in zip(self._asked, self.queries, strict=True):
            if rows < MOST_SAMPLED_ROWS:
                steps = steps_of(query, self._sources)
                rows += sum(step["used_count"] + step["left_out_count"] for step in steps[-1:])
                shown["steps"] = [self._step(step) for step in steps]

    def _step(self, step: Json) -> int:
        """Many queries read one view, whose rows are then listed once."""
        key = tuple(step[name] for name in ("view", "table", "selection", "used_count"))
        if key not in self._numbers:
            self._numbers[key] = len(self.tables)
            self.tables.append(step)
        return self._numbers[key]


def query_key(query: Query) -> str:
    return hashlib.sha256(ascii((query.sql, query.views)).encode()).hexdigest()[:12]


def steps_of(query: Query, sources: Corpus) -> list[Json]:
    """Some of the rows that each of a query's views, and then the query, used and left out."""
    known = sources.once(_samples)
    if (key := query_key(query)) not in known:
        known[key] = []
        with suppress(QueryError):
            known[key] = [
                vars(sample)
                | {
                    name: [[_cell_text(value) for value in row] for row in rows]
                    for name, rows in (("used", sample.used), ("left_out", sample.left_out))
                }
                for sample in sources.once(Tables).sample(query.sql, query.views)
            ]
    return known[key]


def label_of(text: str, value: str, start: int | None, header: str = "") -> str:
    """What a figure is, in the words of its row and column or in those that lead up to it."""
    if SEPARATOR in text:
        first = text.strip(SEPARATOR).partition(SEPARATOR)[0]
        return one_line(", ".join(dict.fromkeys(filter(None, (first, header)))), 90)
    before, mark, after = marked(text, value, start)
    lead, rest = _STOP.split(before)[-1].split()[-6:], _STOP.split(after)[0].split()[:3]
    return one_line(" ".join([*lead, "…", *rest]), 90) if mark else ""


def _samples(_sources: Corpus) -> dict[str, list[Json]]:
    return {}


def _neighbour(place: Place, step: int) -> str:
    passages, index = place.document.passages, place.index + step
    if not 0 <= index < len(passages) or passages[index].kind in ("metadata", "row", "heading"):
        return ""
    text = passages[index].text
    return one_line(text[::step], AROUND // 2)[::step]


def _spread(cells: list[Cell], columns: list[int]) -> list[str]:
    texts = {cell.column: cell.text for cell in cells}
    return [one_line(texts.get(column, ""), 120) for column in columns]


def _cell_text(value: float | str | None) -> str:
    if value is None:
        return ""
    return f"{value:.10g}" if isinstance(value, float) else one_line(str(value), 80)
