"""Source code, and any other text whose lines must stay as they are."""

from collections.abc import Sequence

from sverka.documents.text.decoding import decode, line_range, split_lines
from sverka.documents.text.wrapping import pieces
from sverka.records.document import Document, Passage

PASSAGE_LINES = 20


def read(document: Document, data: bytes) -> None:
    add_code(document, split_lines(decode(data).text))


def add_code(document: Document, lines: Sequence[str], first: int = 1, section: str = "") -> None:
    """Add each run of lines between blank ones. `first` is the number of `lines[0]`."""
    start = 0
    for at, line in enumerate([*lines, ""]):
        blank = not line.strip()
        if blank or at - start == PASSAGE_LINES:
            if at > start:
                locator = line_range(first + start, first + at - 1)
                for _, piece in pieces("\n".join(lines[start:at])):
                    document.passages.append(Passage(locator, piece, "code", section))
            start = at + blank
