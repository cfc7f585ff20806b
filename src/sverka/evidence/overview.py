"""What every brief says of the sources: small files whole, large tables in summary."""

from collections import defaultdict
from itertools import accumulate

from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.table_names import SourceTable, source_tables
from sverka.evidence.table_summary import heading_of, summary_of
from sverka.language.words import count_tokens
from sverka.records.document import Document, Passage

SMALL_FILE = 12_000
"""Characters, without its large tables. A short policy often governs a large export."""
SMALL_TABLE = 1_800
"""Characters. A longer table costs less as a summary."""
FEWEST_SUMMARISED = 30
"""Rows. A table with fewer is read, and not queried."""
FIRST_ROWS = 2
MOST_NAMED = 20
LOG_ENDING = 16_000
DATA_FORMATS = ("csv", "workbook", "json")


def overview(sources: Corpus, tokens: int) -> tuple[str, set[int]]:
    """The sources within `tokens`, and the numbers of the passages that it shows.

    Every file gets a line. The room that is left goes to the task, and then to the shortest.
    """
    tables: defaultdict[int, list[SourceTable]] = defaultdict(list)
    for table in sources.once(source_tables).values():
        tables[id(table.document)].append(table)
    documents = list(sources)
    texts: dict[int, str] = {}
    for at, document in enumerate(documents):
        line = _line(document, _extent(sources, document, tables[id(document)]))
        if count_tokens(line) > tokens:
            texts[at] = f"## and {len(documents) - at} more files, which `search` finds"
            break
        texts[at], tokens = line, tokens - count_tokens(line) - 1
    places = {at: _worth_showing(documents[at], tables[id(documents[at])]) for at in texts}
    sizes = {at: sum(len(place.passage.text) for place in places[at]) for at in texts}
    shown: set[int] = set()
    for at in sorted(texts, key=lambda at: (documents[at].name != TASK, sizes[at])):
        document, own = documents[at], tables[id(documents[at])]
        is_whole = sizes[at] <= SMALL_FILE or document.name == TASK
        if not is_whole:
            # Its prose is left to the extracts, but queries need its large tables.
            own = [table for table in own if is_large(table)][:MOST_NAMED]
            places[at] = [table.place(row) for table in own for row in table.body[:FIRST_ROWS]]
        if not is_whole and document.log:
            places[at] = _ending(document, min(LOG_ENDING, 2 * tokens))
        if not places[at] or tokens < sum(len(place.passage.text) for place in places[at]) / 8:
            continue
        _, *lines = show_sources(sources, places[at], notes=_notes(sources, own)).split("\n")
        text = "\n".join([_line(document, []) if is_whole else texts[at], *lines])
        if (cost := count_tokens(text) - count_tokens(texts[at])) <= tokens:
            texts[at], tokens = text, tokens - cost
            shown.update(map(sources.number, places[at]))
    return "\n".join(texts.values()), shown


def _ending(log: Document, characters: int) -> list[Place]:
    """The last steps of a log, which are what a final message mostly speaks of."""
    sizes = accumulate(len(passage.text) for passage in reversed(log.passages))
    first = len(log.passages) - sum(size <= characters for size in sizes)
    return [Place(log, index) for index in range(first, len(log.passages))]


def is_large(table: SourceTable) -> bool:
    """Whether a table is summarised for queries, rather than shown."""
    rows = table.block.body
    if len(rows) < FEWEST_SUMMARISED or table.document.format == "pdf":
        return False
    sample = rows[:SMALL_TABLE]
    # A financial statement has rows that only name a group. A list of records has hardly any.
    is_regular = sum(len(row) == 1 < len(table.headers) for row in sample) < len(sample) / 16
    is_long = sum(len(cell.text) + 1 for row in sample for cell in row) > SMALL_TABLE
    has_prose = len(table.document.passages) > 3 * len(rows) and table.document.format != "json"
    is_export = table.table.is_sheet or not has_prose
    return len(rows) > 10 * FEWEST_SUMMARISED or (is_long and is_regular and is_export)


def _worth_showing(document: Document, tables: list[SourceTable]) -> list[Place]:
    hidden = {
        cell.passage
        for table in filter(is_large, tables)
        for row in table.body[FIRST_ROWS:]
        for cell in (row if document.format == "json" else row[:1])
    }
    return [
        Place(document, index)
        for index, passage in enumerate(document.passages)
        if (index not in hidden or passage.remarks) and not _is_clutter(document, passage)
    ]


def _is_clutter(document: Document, passage: Passage) -> bool:
    """When a file was saved and by what says nothing of its contents. A mail's headers do."""
    is_stamp = passage.text.startswith(("created: ", "modified: "))
    return passage.kind == "metadata" and document.format not in ("mail", "csv") and is_stamp


def _notes(sources: Corpus, tables: list[SourceTable]) -> dict[int, str]:
    notes: defaultdict[int, list[str]] = defaultdict(list)
    for table in tables:
        is_data = table.document.format in DATA_FORMATS
        if not (is_data or is_large(table) or all(list(table.headers.values())[1:])):
            continue  # A table that is laid out for print has no columns worth naming.
        describe = summary_of if is_large(table) else heading_of
        top = table.place((table.block.headers or table.body)[0])
        notes[sources.number(top)].append(describe(sources, table.name))
    return {number: "\n".join(texts) for number, texts in notes.items()}


def _extent(sources: Corpus, document: Document, tables: list[SourceTable]) -> list[str]:
    parts = []
    if passages := document.passages:
        first = sources.number(Place(document, 0))
        last = next((p.locator for p in reversed(passages) if p.kind != "metadata"), "")
        parts.append(f"not shown whole: @{first}-{first + len(passages) - 1}, ends at {last}")
    if document.format in DATA_FORMATS and tables:
        parts.append(f"tables {', '.join(table.name for table in tables[:MOST_NAMED])}")
    return parts


def _line(document: Document, facts: list[str]) -> str:
    unread = [f"unread {gap.locator}: {gap.reason}" for gap in document.gaps if not gap.minor]
    said = "; ".join(facts + unread[:3])
    return " ".join(f"## {document.name}{': ' * bool(said)}{said}".split())
