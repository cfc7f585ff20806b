"""The way back from a passage of a Word or PowerPoint file to the XML that holds its words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sverka.documents.package import Element
from sverka.documents.symbols import name_unknown_glyphs
from sverka.documents.tables import SEPARATOR, Merge, add_table, caption_above
from sverka.records.document import Document, Gap, Passage, Table
from sverka.records.errors import EditError

AUTHOR = "sverka"
SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
"""Without this, 12.5 with a raised 1 would read as 12.51."""

# A number with spaces between its digits is one word.
_WORD = re.compile(r"(?:\S|(?<=\d)\s(?=\d))+|\s+")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(slots=True)
class Piece:
    """A stretch of a passage that one element holds."""

    text: str
    node: Element | None = None
    """None for what is worked out and not stored, such as a list number."""
    offset: int = 0
    """Where `text` starts in the element's text."""


@dataclass(slots=True)
class Origin:
    """Where a passage came from."""

    element: Element
    """Its paragraph or table row."""
    pieces: list[tuple[int, Piece]] = field(default_factory=list)
    """Each with its offset in the passage."""

    def place(self, pieces: Iterable[Piece], start: int = 0) -> None:
        for piece in pieces:
            self.pieces.append((start, piece))
            start += len(piece.text)


@dataclass(slots=True)
class Splice:
    """Stored text to remove, and the text that takes its place."""

    passage: int
    start: int
    end: int
    removed: list[Piece]
    """Never empty: the first gives the formatting."""
    new: str


class PassageBuilder:
    """Adds passages to a document and remembers their origins."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.origins: dict[int, Origin] = {}
        self.section = ""

    def add(self, passage: Passage, element: Element, pieces: Iterable[Piece] = ()) -> None:
        if passage.kind == "heading":
            self.section = passage.text
        passage.section = self.section
        origin = self.origins[len(self.document.passages)] = Origin(element)
        origin.place(pieces)
        self.document.passages.append(passage)

    def add_table(
        self,
        name: str,
        rows: Sequence[Sequence[list[Piece]]],
        elements: Sequence[Element],
        *,
        caption: str | None = None,
        locator: str = "",
        merged: Sequence[Merge] = (),
        deleted: Sequence[str] = (),
    ) -> Table:
        """Add rows of cells. Each row has `locator`, or else is named by table and number."""
        table = add_table(
            self.document,
            [[text_of(cell) for cell in row] for row in rows],
            [locator or f"{name} row {number}" for number in range(1, len(rows) + 1)],
            name=name,
            caption=caption_above(self.document) if caption is None else caption,
            section=self.section,
            merged=merged,
            deleted=deleted,
        )
        for cells in table.rows:
            row = cells[0].row - 1
            origin = self.origins[cells[0].passage] = Origin(elements[row])
            for cell in cells:
                origin.place(rows[row][cell.column - 1], cell.start)
        return table

    def add_gap(self, locator: str, reason: str) -> None:
        self.document.gaps.append(Gap(locator, reason))

    def finish(self) -> None:
        """Name unknown glyphs. A picture with no text beside it may be a scan: no minor gap."""
        name_unknown_glyphs(self.document)
        if all(passage.kind in ("margin", "metadata") for passage in self.document.passages):
            for gap in self.document.gaps:
                gap.minor = False

    def splices(self, passage: int, start: int, end: int, new: str) -> list[Splice]:
        """The least whole words to change, cell by cell, so that this stretch reads `new`."""
        old = self.document.passages[passage].text[start:end]
        if passage not in self.origins:
            raise EditError("these words are a property of the file. Change them in Office.")
        olds, news = old.split(SEPARATOR), xml_text(new).split(SEPARATOR)
        if len(olds) != len(news):
            olds, news = [old], [xml_text(new)]
        found = []
        for before, after in zip(olds, news, strict=True):
            if before != after:
                head, tail = _shared_ends(before, after)
                first, last = start + head, start + len(before) - tail
                removed = _cut(self.origins[passage], first, last)
                found.append(Splice(passage, first, last, removed, after[head : len(after) - tail]))
            start += len(before) + len(SEPARATOR)
        return found


def blank_like(document: Document) -> Document:
    """An empty document for an editor to read the same file into, with origins this time."""
    return Document(document.name, document.path, document.sha256, document.format)


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def xml_text(text: str) -> str:
    """Without the characters that XML cannot hold."""
    return _NOT_XML.sub("", text)


def trimmed(pieces: list[Piece]) -> list[Piece]:
    """Without blanks at either end."""
    filled = [index for index, piece in enumerate(pieces) if piece.text.strip()]
    if not filled:
        return []
    kept = pieces[filled[0] : filled[-1] + 1]
    text = kept[0].text.lstrip()
    kept[0] = Piece(text, kept[0].node, kept[0].offset + len(kept[0].text) - len(text))
    kept[-1] = Piece(kept[-1].text.rstrip(), kept[-1].node, kept[-1].offset)
    return kept


def after_struck(before: list[Piece], piece: Piece) -> Piece:
    """The piece that follows struck text, without a space that would now be a second one."""
    if before and before[-1].text.endswith(" ") and piece.text.startswith(" "):
        return Piece(piece.text[1:], piece.node, piece.offset + 1)
    return piece


def joined(paragraphs: Iterable[list[Piece]]) -> list[Piece]:
    """The paragraphs of one cell, a line each, so that `12` above `500` is never `12 500`."""
    pieces: list[Piece] = []
    for paragraph in filter(None, paragraphs):
        pieces += [Piece("\n"), *paragraph] if pieces else paragraph
    return pieces


def last_first(splices: Iterable[Splice]) -> list[Splice]:
    """In an order in which no splice moves the text of one still to come."""
    by_passage: dict[int, list[Splice]] = defaultdict(list)
    for splice in sorted(splices, key=lambda s: (s.start, s.end), reverse=True):
        later = by_passage[splice.passage]
        if later and splice.end > later[-1].start:
            raise EditError("two edits change the same words.")
        later.append(splice)
    return [splice for group in by_passage.values() for splice in group]


def _shared_ends(old: str, new: str) -> tuple[int, int]:
    """The lengths of the words that both texts start and end with, leaving a word of `old`."""
    olds, news = _WORD.findall(old), _WORD.findall(new)
    most = min(len(olds) - 1, len(news))
    head = tail = 0
    while head < most and olds[head] == news[head]:
        head += 1
    while head + tail < most and olds[-1 - tail] == news[-1 - tail]:
        tail += 1
    return len("".join(olds[:head])), len("".join(olds[len(olds) - tail :]))


def _cut(origin: Origin, start: int, end: int) -> list[Piece]:
    pieces = []
    for at, piece in origin.pieces:
        first, last = max(start - at, 0), min(end - at, len(piece.text))
        if first < last and piece.node is not None:
            pieces.append(Piece(piece.text[first:last], piece.node, piece.offset + first))
    if not pieces or len(text_of(pieces)) != end - start:
        raise EditError(
            "the words cross a cell, a paragraph, a merged label, an automatic number or an "
            "equation. Change them in Office."
        )
    return pieces
