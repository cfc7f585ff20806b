"""Where the words of a Markdown document stand in its raw text, with all its marks."""

import re
from bisect import bisect_right
from difflib import SequenceMatcher

from sverka.records.document import Document
from sverka.records.locator import Locator

_TOKEN = re.compile(r"[^\W_]+|\S")


class Offsets:
    def __init__(self, raw: str, document: Document) -> None:
        self._raw, self._document = raw, document
        self._lines = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", raw)), len(raw)]
        self._anchors: dict[int, list[tuple[int, int]]] = {}

    def span(self, passage: int, start: int, end: int) -> tuple[int, int]:
        """A span of a passage, as a span of the raw text."""
        if passage not in self._anchors:
            self._anchors[passage] = self._align(passage)
        anchors = self._anchors[passage]

        def moved(at: int) -> int:
            own, raw = anchors[max(bisect_right(anchors, at, key=lambda pair: pair[0]) - 1, 0)]
            return min(max(raw + at - own, 0), len(self._raw) - 1)

        return moved(start), max(moved(start), moved(end - 1)) + 1

    def _align(self, index: int) -> list[tuple[int, int]]:
        """For each word that the passage and its lines share, its offset in both."""
        passage = self._document.passages[index]
        last = len(self._lines) - 1
        lines = Locator(passage.locator).lines or range(1, last + 1)
        start, end = self._lines[min(lines[0], last) - 1], self._lines[min(lines[-1], last)]
        if (at := self._raw.rfind(passage.text, start, end)) >= 0:
            return [(0, at)]
        own, raw = list(_TOKEN.finditer(passage.text)), list(_TOKEN.finditer(self._raw, start, end))
        matcher = SequenceMatcher(None, [m[0] for m in own], [m[0] for m in raw])
        return [
            (own[a + n].start(), raw[b + n].start())
            for a, b, size in matcher.get_matching_blocks()
            for n in range(size)
        ] or [(0, start)]
