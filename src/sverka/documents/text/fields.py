"""JSON and JSON Lines, agents' trajectories among them. Each value is a passage at its path."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sverka.documents.limits import MAX_CELLS, MAX_NESTING, require
from sverka.documents.text.code import add_code
from sverka.documents.text.decoding import decode, split_lines
from sverka.documents.text.wrapping import pieces
from sverka.records.document import Cell, Document, Gap, Passage, Table

_PLAIN_KEY = re.compile(r"[^\s.\[\]\"]+(?: [^\s.\[\]\"]+)*")
_COMMENT = re.compile(r"^[ \t]*(?://|/\*)", re.MULTILINE)
_SPACE = re.compile(r"\s*")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Pairs(list[tuple[str, Any]]):
    """An object. A repeated key keeps both of its values."""


def read(document: Document, data: bytes) -> None:
    text = decode(data).text
    require(text.count(","), MAX_CELLS, "values")
    try:
        values = list(top_values(text))
    except json.JSONDecodeError as error:
        add_code(document, split_lines(text))
        # Settings files often have comments, and lose nothing by being read as lines.
        if not _COMMENT.search(text):
            reason = f"it is not valid JSON ({error.msg}), so it was read as lines. Mend that line."
            document.gaps.append(Gap(f"L{error.lineno}", reason))
        return
    lined = len(values) > 1 or document.name.lower().endswith((".jsonl", ".ndjson"))
    tops = [(f"L{line}" if lined else "", value) for line, value in values]
    _add_items(document, "", "", tops, 0)


def top_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line. Numbers stay as they are written."""
    decoder = json.JSONDecoder(
        object_pairs_hook=Pairs, parse_float=str, parse_int=str, parse_constant=str
    )
    at, line, counted = 0, 1, 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        line += text.count("\n", counted, space.end())
        counted = space.end()
        try:
            value, at = decoder.raw_decode(text, counted)
        except RecursionError:
            require(MAX_NESTING + 1, MAX_NESTING, "levels of nesting")
        yield line, value


def child_path(path: str, key: str | int) -> str:
    """The locator of a member or an item: `totals.revenue`, `items[2]`, `["a.b"]`."""
    if isinstance(key, int):
        return f"{path}[{key}]"
    if _PLAIN_KEY.fullmatch(key):
        return f"{path}.{key}" if path else key
    return f"{path}[{json.dumps(key, ensure_ascii=False)}]"


def scalar_text(value: str | bool | None) -> str:
    return _SURROGATE.sub("\ufffd", value) if isinstance(value, str) else json.dumps(value)


def _add(document: Document, path: str, parent: str, key: str, value: Any, depth: int) -> None:
    if not isinstance(value, list) or not value:
        empty = "{}" if isinstance(value, Pairs) else "[]"
        shown = empty if isinstance(value, list) else scalar_text(value)
        for _, piece in pieces(shown):
            text = f"{key}: {piece}" if key else piece
            document.passages.append(Passage(path or "$", text, "field", parent))
        return
    require(depth, MAX_NESTING, "levels of nesting")
    if isinstance(value, Pairs):
        for name, member in value:
            name = scalar_text(name)
            _add(document, child_path(path, name), path, name, member, depth + 1)
    else:
        items = [(child_path(path, index), item) for index, item in enumerate(value)]
        _add_items(document, path, key, items, depth + 1)


def _add_items(
    document: Document, path: str, key: str, items: list[tuple[str, Any]], depth: int
) -> None:
    """Add a list. One of flat objects is also a table, whose cells point at the fields."""
    first = len(document.passages)
    for item_path, item in items:
        _add(document, item_path, path, key, item, depth)
    objects = [item for _, item in items]
    if len(objects) < 2 or not all(isinstance(item, Pairs) and item for item in objects):
        return
    members = [member for item in objects for _, member in item]
    if len(members) == len(document.passages) - first and not any(
        isinstance(member, list) for member in members
    ):
        rows = _rows(document, objects, first)
        document.tables += [Table(path or "$", rows, caption=key)] if rows else []


def _rows(document: Document, objects: list[Pairs], index: int) -> list[list[Cell]]:
    header: dict[str, Cell] = {}
    rows = []
    for number, pairs in enumerate(objects, 2):
        row = []
        for key, value in pairs:
            if key not in header:
                label = scalar_text(key)
                header[key] = Cell(1, len(header) + 1, label, label, index)
            start = len(key) + 2 if key else 0
            if value is not None and (text := document.passages[index].text[start:]):
                row.append(Cell(number, header[key].column, text, text, index, start))
            index += 1
        rows.append(sorted(row, key=lambda cell: cell.column))
    labels = [cell for cell in header.values() if cell.text]
    return [row for row in (labels, *rows) if row]
