"""A page as a small picture for a reader, and where some of its words stand on it."""

import ctypes
import io
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from sverka.documents.pdf.library import opened, rendered
from sverka.language.words import fold
from sverka.records.errors import UnreadableError

PIXELS = 1500
CONTEXT = 80
"""Letters on each side of some words, by which they are told from their repeats on the page."""
_GRID = 10_000
Box = tuple[float, float, float, float]
"""Left, top, width and height, in percent of the page as it is shown."""


def page_webp(data: bytes, number: int) -> bytes:
    """A page, counted from 1."""
    with opened(data) as pdf:
        image = rendered(_page(pdf, number), PIXELS)
    output = io.BytesIO()
    image.save(output, "WEBP", quality=45, method=1)
    return output.getvalue()


class PageLetters:
    """The letters and digits of one page, each with its box."""

    def __init__(self, data: bytes, number: int) -> None:
        self._letters, self._boxes = "", list[tuple[float, float, float, float]]()
        with opened(data) as pdf:
            page = _page(pdf, number)
            text, letters = page.get_textpage(), []
            for index in range(text.count_chars()):
                code = raw.FPDFText_GetUnicode(text, index)
                if own := _letters(chr(code) if code < 0x110000 else ""):
                    letters.append(own)
                    self._boxes += [text.get_charbox(index, loose=True)] * len(own)
            self._letters = "".join(letters)
            # Three points fix how the page is turned and cropped.
            self._origin, *self._axes = (_shown(page, *at) for at in ((0, 0), (500, 0), (0, 500)))

    def boxes(self, text: str, start: int, end: int) -> list[Box]:
        """A box for each line of `text[start:end]`. None if the page has no one place for it."""
        before, words, after = (_letters(t) for t in (text[:start], text[start:end], text[end:]))
        before, after = before[-CONTEXT:][::-1], after[:CONTEXT]
        scores = {
            at: _shared(self._letters[max(at - CONTEXT, 0) : at][::-1], before)
            + _shared(self._letters[at + len(words) :][:CONTEXT], after)
            for at in self._places(words)
        }
        # The same digits may be part of another number, so some context must agree as well.
        least = max([*scores.values(), min(3, len(before + after))])
        best = [at for at, score in scores.items() if score == least]
        return self._lines(best[0], len(words)) if len(best) == 1 else []

    def _places(self, words: str) -> Iterator[int]:
        at = self._letters.find(words) if words else -1
        while at >= 0:
            yield at
            at = self._letters.find(words, at + 1)

    def _lines(self, at: int, length: int) -> list[Box]:
        lines: list[list[float]] = []
        for left, bottom, right, top in self._boxes[at : at + length]:
            (x0, y0), (x1, y1) = self._percent(left, top), self._percent(right, bottom)
            x0, y0, x1, y1 = min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
            line = lines[-1] if lines else [-1.0] * 4
            # On a page that is turned, a line runs downwards.
            if line[1] < (y0 + y1) / 2 < line[3] or abs(line[0] - x0) + abs(line[2] - x1) < 0.1:
                line[:] = min(line[0], x0), min(line[1], y0), max(line[2], x1), max(line[3], y1)
            else:
                lines.append([x0, y0, x1, y1])
        return [
            (round(a, 2), round(b, 2), round(c - a, 2), round(d - b, 2)) for a, b, c, d in lines
        ]

    def _percent(self, x: float, y: float) -> tuple[float, float]:
        across, down = (
            origin + ((along - origin) * x + (up - origin) * y) / 500
            for origin, along, up in zip(self._origin, *self._axes, strict=True)
        )
        return across, down


def _page(pdf: Any, number: int) -> Any:
    try:
        return pdf[number - 1]
    except (pypdfium2.PdfiumError, IndexError) as error:
        raise UnreadableError(f"page {number} is damaged. Export the file again.") from error


def _shown(page: Any, x: float, y: float) -> tuple[float, float]:
    across, down = ctypes.c_int(), ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, _GRID, _GRID, 0, x, y, across, down)
    return 100 * across.value / _GRID, 100 * down.value / _GRID


def _shared(one: str, other: str) -> int:
    """How many letters two texts have in common at their start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold(text)))
