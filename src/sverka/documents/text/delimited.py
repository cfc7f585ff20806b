"""CSV and its kin, as people save them: any usual separator, title rows, empty rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from sverka.documents.limits import MAX_CELLS, is_long, require
from sverka.documents.tables import SEPARATOR, add_table, mark_long, next_table_name
from sverka.documents.text.decoding import LINE_END, NOT_TEXT, decode, encoding_of, line_range
from sverka.records.document import Document, Passage
from sverka.records.errors import UnreadableError

DELIMITERS = "\t;,|"
_DECLARED = re.compile(r'"?sep=(.)"?(?:\r\n|\r|\n)', re.IGNORECASE)
_PROPERTY = re.compile(r"#\s*([^:=]{1,40}?)\s*[:=]\s*(\S.*)")
_SAMPLE_ROWS = 200
HEAD_CHARACTERS = 60_000
PART_CHARACTERS = 500_000
MOST_LINES_IN_A_CELL = 1_000


@dataclass(slots=True)
class Record:
    """One row of the file. `fields` are as written, quotes included."""

    locator: str
    start: int
    fields: list[str]

    @property
    def cells(self) -> list[str]:
        return [unquote(field) if '"' in field else field.strip() for field in self.fields]


def read(document: Document, data: bytes) -> None:
    lines = max(data.count(b"\n"), data.count(b"\r"))
    separators = max(map(data.count, DELIMITERS.encode()))
    # The work under check is read whole, since each of its cells is a claim.
    if document.rollout or not is_long(lines, lines + separators):
        add_rows(document, decode(data).text)
        return
    head = next(_parts(data))
    if "\0" in head:
        raise UnreadableError(NOT_TEXT)
    add_rows(document, head)
    if not document.tables:
        raise UnreadableError("it starts with too many empty rows. Delete them.")
    mark_long(document, document.tables[0], lines - len(LINE_END.findall(head)))


def later_rows(data: bytes) -> Iterator[list[list[str]]]:
    """The rows that follow the head of a long file, some thousands at a time."""
    parts = _parts(data)
    delimiter = delimiter_of(next(parts))
    for text in parts:
        lines = io.StringIO(text.replace("\0", ""), newline=None)
        try:
            rows = list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            rows = []
        # The csv module is far quicker, but stumbles over stray quotes and Excel's ="007".
        yield rows if rows and '="' not in text else [r.cells for r in records(text, delimiter)]


def _parts(data: bytes) -> Iterator[str]:
    """The text in pieces that each end with a whole row. The first is the head."""
    file = io.TextIOWrapper(io.BytesIO(data), encoding_of(data), "replace", newline="")
    size = HEAD_CHARACTERS
    while lines := file.readlines(size):
        if size == HEAD_CHARACTERS:
            lines += islice(file, _SAMPLE_ROWS)
        quotes = "".join(lines).count('"')
        for _ in range(MOST_LINES_IN_A_CELL):
            if quotes % 2 == 0:
                break
            lines.append(file.readline())
            quotes += lines[-1].count('"')
        yield "".join(lines)
        size = PART_CHARACTERS


def add_rows(document: Document, text: str) -> None:
    """Add the lines above the header as text, and the rest as a table."""
    delimiter = delimiter_of(text)
    require(text.count(delimiter) + max(map(text.count, "\r\n")), MAX_CELLS, "cells")
    found = [(record, record.cells) for record in records(text, delimiter)]
    filled = [at for at, (_, cells) in enumerate(found) if any(cells)]
    if not filled:
        return
    header = filled[_header_index([found[at][1] for at in filled[:_SAMPLE_ROWS]])]
    for record, cells in (pair for pair in found[:header] if any(pair[1])):
        line = SEPARATOR.join(filter(None, cells))
        if record.fields[0].startswith("#"):
            line = delimiter.join(record.fields).rstrip(delimiter + " ")
        if named := _PROPERTY.match(line):
            document.properties[named[1]] = named[2]
        document.passages.append(Passage(record.locator, line, "metadata" if named else "text"))
    caption = "\n".join(passage.text for passage in document.passages)
    locators = [record.locator for record, _ in found[header:]]
    rows = [cells for _, cells in found[header:]]
    add_table(document, rows, locators, name=next_table_name(document), caption=caption)


def unquote(field: str) -> str:
    field = field.strip()
    if field.startswith('="'):
        field = field[1:]
    if len(field) > 1 and field[0] == field[-1] == '"':
        return LINE_END.sub("\n", field[1:-1].replace('""', '"')).strip()
    return field


def records(text: str, delimiter: str) -> Iterator[Record]:
    """The rows with their places, which the `csv` module does not give and edits need."""
    d = re.escape(delimiter)
    field = re.compile(rf' *"(?:[^"]++|"")*+" *(?=[{d}\r\n]|\Z)|[^{d}\r\n]*')
    declared = _DECLARED.match(text)
    at, line = (declared.end(), 2) if declared else (0, 1)
    while at < len(text):
        start, first = at, line
        ending = LINE_END.search(text, at)
        at = ending.start() if ending else len(text)
        fields = text[start:at].split(delimiter)
        if text.find('"', start, at) >= 0:
            fields, at = [], start - 1
            while at < start or text.startswith(delimiter, at):
                found = field.match(text, at + 1)
                assert found  # The pattern matches an empty field too.
                fields.append(found[0])
                at = found.end()
            line += len(LINE_END.findall(text, start, at))
        yield Record(line_range(first, line), start, fields)
        at += 2 if text.startswith("\r\n", at) else 1
        line += 1


def delimiter_of(text: str) -> str:
    """The separator that splits the most rows into the same number of cells.

    A tie goes to the earlier of DELIMITERS, since commas also stand inside numbers.
    """
    if declared := _DECLARED.match(text):
        return declared[1]

    def agreement(delimiter: str) -> int:
        if delimiter not in text:
            return 0
        sample = [r.fields for r in islice(records(text, delimiter), _SAMPLE_ROWS)]
        widths = Counter(len(fields) for fields in sample if len(fields) > 1 and _is_whole(fields))
        return max(widths.values(), default=0)

    best = max(DELIMITERS, key=agreement)
    if best == "," and _is_column_of_decimals(text):
        return ";"
    return best if agreement(best) else ","


def _is_whole(fields: list[str]) -> bool:
    """The wrong separator cuts through quoted fields."""
    return not any(field.count('"') % 2 for field in fields)


def _is_column_of_decimals(text: str) -> bool:
    """One column under a header, whose commas are all inside numbers."""
    header, *rest = [line for line in LINE_END.split(text[:10_000])[:50] if line] or [""]
    return "," not in header and all(re.fullmatch(r"[-−]?[\d .]+(,\d+)?", line) for line in rest)


def _header_index(rows: list[list[str]]) -> int:
    """Where the table starts: after comments, and after rows much narrower than the rest."""
    filled = [sum(map(bool, row)) for row in rows[:_SAMPLE_ROWS]]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    for index, count in enumerate(filled):
        row = rows[index]
        comment = row[0].startswith("#") and (count < usual or bool(_PROPERTY.match(row[0])))
        narrow = count < usual and (count == 1 or (count == 2 and all(row[:2]) and usual > 3))
        if not (comment or (narrow and row[0])):
            return index
    return 0
