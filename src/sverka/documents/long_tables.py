"""The rows of a long table that its document does not hold, read from the file for a query."""

import hashlib
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from sverka.documents.listing import File
from sverka.documents.reader import load
from sverka.language.secrets import Secret, covered, find_secrets
from sverka.language.secrets.labels import label_of, secret_column
from sverka.records.document import Document, Table
from sverka.records.errors import UnreadableError

FEWEST_WORDS_OF_A_NOTE = 3


def later_columns(
    document: Document, table: Table, headers: Mapping[int, str]
) -> Iterator[list[list[str]]]:
    """The cells of the numbered columns, with secrets masked, some thousands of rows at a time.

    Empty rows, notes that stand alone in a row, and repeats of the header are left out.
    """
    from sverka.documents.text import delimited
    from sverka.documents.workbook import long_sheets

    data = load(File(document.path, document.name))
    if hashlib.sha256(data).hexdigest() != document.sha256:
        raise UnreadableError(f"{document.name} has changed since it was read. Run this again.")
    parts = (
        long_sheets.later_rows(data, table.name) if table.is_sheet else delimited.later_rows(data)
    )
    for rows in parts:
        found = list(zip_longest(*rows, fillvalue=""))
        found += [("",) * len(rows)] * (max(headers) - len(found))
        columns = [list(map(str.strip, found[number - 1])) for number in headers]
        columns = _records(columns, list(headers.values()))
        if columns[0]:
            yield list(map(_masked, columns, headers.values()))


def _records(columns: list[list[str]], header: list[str]) -> list[list[str]]:
    if header[0] not in columns[0] and any(map(all, columns[1:])):
        return columns
    kept = [
        row
        for row in map(list, zip(*columns, strict=True))
        if row != header
        if any(row[1:])
        or (row[0] and (not row[1:] or len(row[0].split()) < FEWEST_WORDS_OF_A_NOTE))
    ]
    return [[row[at] for row in kept] for at in range(len(columns))]


def _masked(cells: list[str], header: str) -> list[str]:
    if label_of(header):
        hits = secret_column(header, cells)
        cells = [
            covered(cell, [Secret(0, len(cell), "")]) if hit else cell
            for cell, hit in zip(cells, hits, strict=True)
        ]
    distinct = list(dict.fromkeys(cells))
    joined = "\n\n".join(distinct)
    if joined.lower() == joined.upper() or not (secrets := find_secrets(joined, is_code=False)):
        return cells
    # A mask is as long as what it hides.
    joined, at, shown = covered(joined, secrets), 0, {}
    for cell in distinct:
        shown[cell], at = joined[at : at + len(cell)], at + len(cell) + 2
    return [shown[cell] for cell in cells]
