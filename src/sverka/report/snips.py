"""Pictures of the PDF pages that evidence cites, with the cited words boxed."""

import base64
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from pydantic import BaseModel

from sverka.documents import cache
from sverka.documents.listing import File
from sverka.documents.reader import load
from sverka.evidence.corpus import Corpus, Place
from sverka.language.words import fold
from sverka.records.document import Document
from sverka.records.errors import UnreadableError
from sverka.records.locator import Locator

CONTEXT = 80
"""Letters on each side of some words, by which they are told from their repeats on the page."""
Box = tuple[float, float, float, float]
"""Left, top, width and height, in percent of the page."""


def page_of(place: Place) -> int | None:
    """The page to show for a passage. One that holds a secret is never drawn."""
    document, page = place.document, Locator(place.passage.locator).page
    is_secret = any(Locator(locator).page == page for locator, _ in document.masked)
    return page if document.format == "pdf" and not is_secret else None


class Snips:
    """Draws each page of some sources once. Get it with `sources.once(Snips)`."""

    def __init__(self, _sources: Corpus) -> None:
        self._pages: dict[tuple[str, int], _Page] = {}

    def snip(self, place: Place, start: int, end: int) -> tuple[str, list[Box]]:
        """The page as a `data:` address, and the boxes of a stretch of the passage."""
        if (number := page_of(place)) is None:
            return "", []
        if (key := (place.document.sha256, number)) not in self._pages:
            try:
                self._pages[key] = _page(place.document, number)
            except UnreadableError:
                return "", []
        page = self._pages[key]
        return page.image, page.boxes_of(place.passage.text, start, end)


class _Page(BaseModel):
    image: str
    letters: str
    boxes: list[list[int]]

    def boxes_of(self, text: str, start: int, end: int) -> list[Box]:
        """A box for each line of `text[start:end]`, if the page has just one best place for it."""
        before, words, after = (
            "".join(map(_plain, part)) for part in (text[:start], text[start:end], text[end:])
        )
        before, after = before[-CONTEXT:][::-1], after[:CONTEXT]
        scores = {
            at: _shared(self.letters[max(at - CONTEXT, 0) : at][::-1], before)
            + _shared(self.letters[at + len(words) :][:CONTEXT], after)
            for at in self._places(words)
        }
        # The same digits may be part of another number, so some context must agree as well.
        least = max([*scores.values(), min(3, len(before + after))])
        best = [at for at, score in scores.items() if score == least]
        return self._lines(best[0], len(words)) if len(best) == 1 else []

    def _places(self, words: str) -> Iterator[int]:
        at = self.letters.find(words) if words else -1
        while at >= 0:
            yield at
            at = self.letters.find(words, at + 1)

    def _lines(self, at: int, length: int) -> list[Box]:
        lines: list[list[int]] = []
        for x0, y0, x1, y1 in self.boxes[at : at + length]:
            line = lines[-1] if lines else [-99] * 4
            # On a page that is turned, a line runs downwards.
            if line[1] < (y0 + y1) / 2 < line[3] or abs(line[0] - x0) + abs(line[2] - x1) < 10:
                line[:] = min(line[0], x0), min(line[1], y0), max(line[2], x1), max(line[3], y1)
            else:
                lines.append([x0, y0, x1, y1])
        return [(a / 100, b / 100, (c - a) / 100, (d - b) / 100) for a, b, c, d in lines]


def _page(document: Document, number: int) -> _Page:
    entry = cache.entry_for(document.sha256, __name__, f"page {number}")
    if entry:
        with suppress(OSError, ValueError):
            return _Page.model_validate_json(entry.read_bytes())
    from sverka.documents.pdf.snips import draw_page

    data = load(File(document.path, document.name))
    if hashlib.sha256(data).hexdigest() != document.sha256:
        raise UnreadableError("it has changed since it was read.")
    image, letters, boxes = draw_page(data, number)
    page = _Page(
        image=f"data:image/webp;base64,{base64.b64encode(image).decode()}",
        letters="".join(map(_plain, letters)),
        # A ligature is several letters in one box.
        boxes=[box for letter, box in zip(letters, boxes, strict=True) for _ in _plain(letter)],
    )
    if entry:
        cache.write(entry, page.model_dump_json().encode())
    return page


@lru_cache(maxsize=4096)
def _plain(character: str) -> str:
    return "".join(filter(str.isalnum, fold(character)))


def _shared(one: str, other: str) -> int:
    """How many letters two texts have in common at their start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
