"""Edit CSV field by field. Text never becomes a formula."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sverka.documents.tables import SEPARATOR
from sverka.documents.text.decoding import decode
from sverka.documents.text.delimited import Record, delimiter_of, records, unquote
from sverka.documents.text.splicing import (
    Replacement,
    Source,
    Splice,
    passages_at,
    replacement,
    spliced,
)
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert
from sverka.records.errors import EditError

_FORMULA_START = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_SIGNED_NUMBER = re.compile(r"-+|[-+][$€£¥₽]?[\d\s.,']+(?:[eE][-+]?\d+)? ?(?:[%$€£¥₽]|[^\W\d]+)?")


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    decoded = decode(data)
    source = Source(decoded.text)
    delimiter = delimiter_of(source.text)
    rows = {record.locator: record for record in records(source.text, delimiter)}
    splices = []
    changed: dict[tuple[str, int], list[Splice]] = defaultdict(list)
    for change, _ in edits:
        if isinstance(change, Insert):
            indexes = passages_at(document, change)
            end = source.span(document.passages[indexes[-1]])[1] if indexes else None
            splices.append(source.lines_after(end, _new_rows(change.text, delimiter)))
            continue
        found = replacement(document, change)
        for column, splice in _cell_changes(rows[found.passage.locator], found):
            changed[found.passage.locator, column].append(splice)
    for (locator, column), parts in changed.items():
        record = rows[locator]
        field = record.fields[column]
        start = record.start + sum(len(before) + 1 for before in record.fields[:column])
        start += len(field) - len(field.lstrip(" "))
        field = field.strip(" ")
        written = _field(spliced(unquote(field), parts), delimiter, quoted=field.startswith('"'))
        splices.append(Splice(start, start + len(field), written.replace("\n", source.newline)))
    return decoded.encode(source.spliced(splices))


def create(text: str) -> bytes:
    """With a byte order mark, without which Excel misreads anything but ASCII."""
    rows = _new_rows(text, delimiter_of(text)) + "\n"
    return rows.encode("utf-8" if rows.isascii() else "utf-8-sig")


def _cell_changes(record: Record, change: Replacement) -> Iterator[tuple[int, Splice]]:
    """The change to a row's text, as changes to its cells."""
    row, (start, end, new) = change.passage.text, change.splice
    spans, at = {}, 0
    for column, cell in enumerate(record.cells):
        if cell and (found := row.find(cell, at)) >= 0:
            at = found + len(cell)
            spans[column] = (found, at)
    olds, news = [row[start:end]], [new]
    if not any(left <= start and end <= right for left, right in spans.values()):
        olds, news = olds[0].split(SEPARATOR), new.split(SEPARATOR)
    if len(olds) != len(news):
        raise EditError(f"the edit at {record.locator} would add or drop cells.")
    for was, now in zip(olds, news, strict=True):
        end = start + len(was)
        within = [c for c, (left, right) in spans.items() if left <= start and end <= right]
        if was != now:
            if not within:
                raise EditError(f"{was!r} is not within one cell at {record.locator}.")
            left = spans[within[0]][0]
            yield within[0], Splice(start - left, end - left, now)
        start = end + len(SEPARATOR)


def _new_rows(text: str, delimiter: str) -> str:
    """Rows given in the file's own way, or as they are shown to a model."""
    given = "|" if SEPARATOR in text.partition("\n")[0] else delimiter
    return "\n".join(
        delimiter.join(_field(cell, delimiter) for cell in record.cells)
        for record in records(text, given)
    )


def _field(value: str, delimiter: str, *, quoted: bool = False) -> str:
    if value.lstrip().startswith(_FORMULA_START) and not _SIGNED_NUMBER.fullmatch(value):
        value = "'" + value
    # A spreadsheet in another locale splits at semicolons or tabs whatever we meant.
    if quoted or re.search(rf'[{re.escape(delimiter)}";\t\r\n]|,\s*[=+@-]', value):
        return '"' + value.replace('"', '""') + '"'
    return value
