"""What edits ask of a Word file or a deck: stretches to replace, paragraphs and rows to add."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sverka.documents.pieces import xml_text
from sverka.documents.text.splicing import Splice, replacement
from sverka.records.document import Document
from sverka.records.edit import Edit
from sverka.records.errors import EditError

_BULLET = re.compile(r"[-*•]\s+(?=\S)")


@dataclass(frozen=True, slots=True)
class NewLine:
    """One paragraph to add."""

    written: str

    @property
    def bulleted(self) -> bool:
        return bool(_BULLET.match(self.written))

    @property
    def words(self) -> str:
        """For a list, which has bullets of its own."""
        return _BULLET.sub("", self.written, count=1) if self.bulleted else self.written


def stretches(
    document: Document, edits: Sequence[tuple[Edit, str]]
) -> dict[tuple[int, Splice], str]:
    """The reason for each replacement, by passage and stretch. One asked for twice counts once."""
    found: dict[tuple[int, Splice], str] = {}
    for change, reason in edits:
        place = replacement(document, change)
        found.setdefault((place.index, place.splice), reason)
    return found


def addition(text: str) -> list[NewLine]:
    lines = [NewLine(line.strip()) for line in xml_text(text).splitlines() if line.strip()]
    if not lines:
        raise EditError("the edit has no text to add.")
    return lines


def row_texts(lines: Sequence[NewLine], columns: int) -> list[list[str]]:
    """The lines as rows such as `a | b`, or nothing if they are not rows of this table."""
    rows = []
    for line in lines:
        framed = line.written.startswith("|") and line.written.endswith("|")
        cells = (line.written[1:-1] if framed else line.written).split("|")
        if not 1 < len(cells) <= columns:
            return []
        rows.append([cell.strip() for cell in cells] + [""] * (columns - len(cells)))
    return rows
