"""The cells under a heading, in a table that is written as plain text or as an SQL statement."""

import re
from collections.abc import Iterator

Span = tuple[int, int]

CELL_END = "\x1f"
"""Stands between the cells of a table whose columns are known, so that none is guessed."""
_REACH = 2000
_LONGEST_HEADING = 40
_GAPS = "  "
_RULE = re.compile(r"[ \t|+:=-]*[=-]{3}[ \t|+:=-]*\r?(?:\n|\Z)")
_ALIGNED = re.compile(r" *((?:[^\s]| (?! ))*)( {2,}(?=\S)|) *")
_INSERT = re.compile(r"insert\s+into\s+[^\s(]+\s*\(([^()]*)\Z", re.IGNORECASE)
_VALUES = re.compile(r"[^()]{0,2000}\)\s*values\s*(?=\()", re.IGNORECASE)
_VALUE = re.compile(r"[\s(]*+(?:N?'((?:[^'\\]++|''|\\.)*+)'|[^,()';]*+(?:\(\))?)\s*(,|\)\s*,?)")


def columns_at(text: str, end: int, is_code: bool) -> Iterator[tuple[str, list[Span]]]:
    """The heading that ends at `end` with its cells, if it is the heading of a column."""
    if values := _VALUES.match(text, end):
        if insert := _INSERT.search(text, max(end - _REACH, 0), end):
            *earlier, heading = insert[1].split(",")
            yield heading.strip(), list(_inserted(text, values.end(), len(earlier)))
    elif not is_code:
        yield from _delimited(text, end)


def _inserted(text: str, at: int, column: int) -> Iterator[Span]:
    number = 0
    while value := _VALUE.match(text, at):
        if number == column and value[1]:
            yield value.span(1)
        number, at = number + 1 if value[2] == "," else 0, value.end()


def _delimited(text: str, end: int) -> Iterator[tuple[str, list[Span]]]:
    reach = max(end - _REACH, 0)
    start = text.rfind("\n", reach, end) + 1
    if reach and not start:
        return
    line = text[start : end + _REACH].partition("\n")[0]
    above = text[max(start - _REACH, 0) : max(start - 1, 0)].rpartition("\n")[2]
    delimiter = max(("\t", "|", ";", ","), key=line.count)
    delimiter = delimiter if delimiter in line else _GAPS
    header = next(_rows(line, 0, delimiter))
    is_inside = len(next(_rows(above, 0, delimiter))) == len(header) and not _RULE.match(above)
    if (
        len(header) < 2
        or CELL_END in line
        or is_inside
        or max(b - a for a, b in header) > _LONGEST_HEADING
    ):
        return
    column = next((n for n, (_, last) in enumerate(header) if start + last >= end), 0)
    cells = []
    for row in _rows(text, start + len(line) + 1, delimiter):
        if len(row) != len(header):
            break
        cells.append(row[column])
    # A sentence has commas too, and a list has labels on the left.
    words = [line[first:last] for first, last in header]
    if not any(w.count(" ") > 2 or w.endswith((".", ":")) or w[:1].isdigit() for w in words):
        yield words[column], cells


def _rows(text: str, at: int, delimiter: str) -> Iterator[list[Span]]:
    d = re.escape(delimiter)
    quoted = re.compile(rf'( *"(?:[^"]++|"")*+" *|[^{d}\r\n]*)({d}?)')
    field = _ALIGNED if delimiter == _GAPS else quoted
    row: list[Span] = []
    while at <= len(text):
        if at and not row and (rule := _RULE.match(text, at)):
            at = rule.end()
        found = field.match(text, at)
        assert found  # The pattern matches an empty field too.
        value = found[1].strip(' "')
        start = found.start(1) + found[1].find(value)
        row.append((start, start + len(value)))
        at = found.end()
        if not found[2]:
            yield row
            row, at = [], at + (2 if text.startswith("\r\n", at) else 1)
