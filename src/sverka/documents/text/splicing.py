"""Turn edits of passages into changes of a file's text, leaving every other character alone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sverka.documents.text.decoding import LINE_END, split_lines
from sverka.records.document import Document, Passage
from sverka.records.edit import Edit, Insert, Remark, Replace
from sverka.records.errors import EditError


class Splice(NamedTuple):
    """Put `text` in the place of the characters from `start` to `end`."""

    start: int
    end: int
    text: str


def spliced(text: str, splices: Iterable[Splice]) -> str:
    parts, at = [], 0
    for splice in sorted(dict.fromkeys(splices), key=lambda splice: splice[:2]):
        if splice.start < at:
            raise EditError("two edits change the same words. Keep one of them.")
        parts += [text[at : splice.start], splice.text]
        at = splice.end
    return "".join([*parts, text[at:]])


class Source:
    """A file's text, with where its lines start."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = split_lines(text)
        self.starts = [0, *(found.end() for found in LINE_END.finditer(text))]
        first = LINE_END.search(text)
        self.newline = first[0] if first else "\n"

    def span(self, passage: Passage) -> tuple[int, int]:
        """From the start of the passage's first line to the end of its last."""
        numbers = [int(number) - 1 for number in re.findall(r"\d+", passage.locator)]
        return self.starts[numbers[0]], self.starts[numbers[-1]] + len(self.lines[numbers[-1]])

    def lines_after(self, end: int | None, text: str) -> Splice:
        """Add lines after the line that ends at `end`, or else after the last one."""
        end = len(self.text.rstrip("\r\n")) if end is None else end
        return Splice(end, end, LINE_END.sub(self.newline, "\n" + text.rstrip("\r\n")))

    def spliced(self, splices: Iterable[Splice]) -> str:
        return spliced(self.text, splices)


@dataclass(frozen=True, slots=True)
class Replacement:
    """A Replace, found in its passage."""

    document: Document
    index: int
    splice: Splice
    """In the passage's text."""

    @property
    def passage(self) -> Passage:
        return self.document.passages[self.index]

    @property
    def first_piece(self) -> int:
        """The index of the first of the passages that were cut from the same lines."""
        first = self.index
        while first and self.document.passages[first - 1].locator == self.passage.locator:
            first -= 1
        return first


def replacements(document: Document, edits: Sequence[tuple[Edit, str]]) -> list[Replacement]:
    """For a format in which words can be replaced and nothing added."""
    return [replacement(document, edit) for edit, _ in edits]


def replacement(document: Document, edit: Edit) -> Replacement:
    if not isinstance(edit, Replace):
        raise EditError(f"a {document.format} file has no place for an edit of kind {edit.kind}.")
    if not edit.old:
        raise EditError("the edit does not say which words to replace.")
    hits = []
    for index in passages_at(document, edit):
        text = document.passages[index].text
        if edit.start is None:
            hits += [(index, hit.start()) for hit in re.finditer(re.escape(edit.old), text)]
        elif edit.start >= 0 and text.startswith(edit.old, edit.start):
            hits.append((index, edit.start))
    if len(hits) != 1:
        count = "more than once" if hits else "nowhere"
        raise EditError(f"{edit.old!r} stands {count} at {edit.locator}.")
    index, start = hits[0]
    return Replacement(document, index, Splice(start, start + len(edit.old), edit.new))


def passages_at(document: Document, edit: Replace | Insert | Remark) -> list[int]:
    """The passages that an edit may mean. None, for an addition at the end."""
    if edit.passage is not None:
        found = [edit.passage] if 0 <= edit.passage < len(document.passages) else []
    elif edit.locator:
        found = [n for n, p in enumerate(document.passages) if p.locator == edit.locator]
    else:
        return list(range(len(document.passages))) if isinstance(edit, Replace) else []
    if not found:
        raise EditError(f"nothing stands at {edit.locator or f'passage {edit.passage}'}.")
    return found
