"""Cut a quote down to what a reader needs, with the cited value marked."""

import re
from typing import NamedTuple

from sverka.documents.tables import SEPARATOR
from sverka.records.citation import Operand

AROUND = 320
"""Characters kept on each side of the mark."""
CELLS_AROUND = 6


class Marked(NamedTuple):
    """Text in three parts. `mark` is empty if the value does not stand in it."""

    before: str
    mark: str = ""
    after: str = ""


def marked(text: str, value: str) -> Marked:
    """The 20 of 120 or of 20.5 is not the value 20."""
    hit = re.search(_whole(value), text) if value else None
    if hit is None:
        return Marked(_head(text, 2 * AROUND))
    before = _head(text[: hit.start()][::-1], AROUND)[::-1]
    return Marked(before, hit[0], _head(text[hit.end() :], AROUND))


def cells(text: str, value: str) -> list[Marked]:
    """A table row cell by cell, or nothing if the text is no row. Its label always stays."""
    texts = text.split(SEPARATOR)
    if len(texts) < 2:
        return []
    # A cell that is the value says more than a label that mentions it.
    row = [marked(cell, value if value not in texts or cell == value else "") for cell in texts]
    hits = [index for index, cell in enumerate(row) if cell.mark]
    gap = [Marked("…")]
    if len(hits) > 1:
        # A quote does not say which of two equal cells is meant, so the neighbours are left out.
        return [Marked(texts[0]), *gap, row[hits[-1]]]
    at = hits[0] if hits else 0
    first, last = max(at - CELLS_AROUND, 1), at + CELLS_AROUND + 1
    return [row[0], *gap * (first > 1), *row[first:last], *gap * (last < len(row))]


def by_row(inputs: list[Operand]) -> list[list[Operand]]:
    """A computation's inputs, with those from one table row together."""
    groups: dict[tuple[str, ...], list[Operand]] = {}
    for operand in inputs:
        source = operand.source
        is_cell = SEPARATOR in source.quote and source.value
        key = (source.rollout, source.file, source.quote) if is_cell else (operand.name,)
        groups.setdefault(key, []).append(operand)
    return list(groups.values())


def _whole(value: str) -> str:
    before = r"(?<!\d)(?<!\d[.,])" if value[0].isdigit() else ""
    after = r"(?![.,]?\d)" if value[-1].isdigit() else ""
    return before + re.escape(value) + after


def _head(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    space = text.rfind(" ", limit // 2, limit)
    return text[: space if space > 0 else limit] + " …"
