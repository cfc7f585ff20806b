"""The text of a PDF page, with no more geometry than is needed.

Asking for every character's box costs several times the text itself. So a line is placed by its
two ends, and its words only if it holds digits or is wider than its letters explain.
"""

import ctypes
import math
import re
from bisect import bisect
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import Any
from unicodedata import normalize

from pypdfium2 import raw

from sverka.documents.pdf.glyphs import font_at, with_glyphs_named
from sverka.documents.pdf.library import unchecked
from sverka.documents.pdf.marks import TICK, is_struck_by, strokes_through
from sverka.documents.pdf.rules import Rule, Rules
from sverka.documents.pdf.shapes import Edges
from sverka.documents.pdf.spans import HYPHEN, Box, Line, cells_of
from sverka.documents.text.wrapping import raised

_LINE = re.compile(rf"[^\s{HYPHEN}][^\r\n{HYPHEN}]*{HYPHEN}?")
_WORD = re.compile(r"\S+")
# A run of words is placed as one, up to the word before a number.
_WORDS = re.compile(r"[^\s\d$€£¥%]{2,}(?: [^\s\d$€£¥%]{2,})*(?!\S)|\S+")
_DIGIT = re.compile(r"\d")
_LEADERS = re.compile(r"\. ?(?:\. ?){3,}|……+|___+|\u200b|\ufeff")
_HEAVY = re.compile(r"bold|black|heavy|demi|cmbx", re.IGNORECASE)
_LIGATURES = {code: normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_DENSE = 0.46
"""Running text takes less than this many line heights for a character."""


class PageText:
    """A page's characters, turned so that most of them are upright."""

    def __init__(self, page: Any, fonts: set[str]) -> None:
        self.page, self.owner = page, page.get_textpage()
        self.hidden: list[str] = []
        """Lines that `lines` left out, since a viewer shows nothing where they stand."""
        self.struck: list[Box] = []
        """Words that `strike` took out of the text."""
        self.turns = self._usual_turns()
        if page.get_rotation() != 90 * (-self.turns % 4):
            # PDFium finds line ends and the order of words on the page as it is displayed.
            page.set_rotation(90 * (-self.turns % 4))
            self.owner = page.get_textpage()
        self.handle = self.owner.raw
        self.text = self._characters(fonts)
        self._rectangle = raw.FS_RECTF()
        self._colour = [ctypes.c_uint() for _ in range(4)]
        self._measure = unchecked(raw.FPDFText_GetLooseCharBox)

    def _usual_turns(self) -> int:
        count = self.owner.count_chars()
        sample = range(0, count, count // 24 + 1)
        real = [at for at in sample if not raw.FPDFText_IsGenerated(self.owner.raw, at)]
        return next(iter(Counter(map(self._turns_at, real)).most_common(1)), (0, 0))[0]

    def _turns_at(self, at: int) -> int:
        """Quarter turns clockwise."""
        angle: float = raw.FPDFText_GetCharAngle(self.owner.raw, at)
        return round(angle / (math.pi / 2)) % 4

    def _characters(self, fonts: set[str]) -> str:
        """One character for each of PDFium's indexes."""
        count = self.owner.count_chars()
        text: str = self.owner.get_text_range() if count > 0 else ""
        if len(text) != count:
            codes = (raw.FPDFText_GetUnicode(self.handle, at) for at in range(count))
            text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
        text = with_glyphs_named(text, self.owner, fonts).replace("\xad", "-")
        return _LEADERS.sub(lambda found: " " * len(found[0]), text)

    def strike(self, rules: Rules, areas: list[Edges]) -> None:
        """Take out the words that a rule runs through, and those in the areas marked as struck."""
        marked = [self.upright(area) for area in areas]
        for found in _LINE.finditer(self.text) if rules.all or marked else ():
            start, end = found.start(), found.start() + len(found[0].rstrip())
            line = self._span(start, end, self._box(start), self._box(end - 1))
            strokes = strokes_through(line, rules)
            over = [area for area in marked if area.is_level_with(line)]
            if not strokes and not over:
                continue
            inked = (at for at in range(start, end) if not self.text[at].isspace())
            ink = {at: self.upright(self.owner.get_charbox(at)) for at in inked}
            marks: list[Rule | Box] = [*strokes, *over]
            for mark in marks:
                hit = [at for at, box in ink.items() if mark.left <= box.centre <= mark.right]
                if hit and (isinstance(mark, Box) or is_struck_by(mark, [ink[at] for at in hit])):
                    self._take_out(hit[0], hit[-1] + 1)

    def _take_out(self, start: int, end: int) -> None:
        if self.text[start:end].strip():
            self.struck.append(self._span(start, end, self._box(start), self._box(end - 1)))
            self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def lines(self, check_boxes: list[tuple[Edges, str]], rules: Rules) -> list[Line]:
        """Lines in the order in which they are drawn, each parted into its cells."""
        lines: list[Line] = []
        boxes = [self.upright(*box) for box in check_boxes]
        for box in boxes:
            # A tick may be a letter that is typed into the box.
            self._blank_within(box)
        for found in _LINE.finditer(self.text):
            start = found.start()
            end = start + len(found[0].rstrip())
            first, last = self._box(start), self._box(end - 1)
            if end - start > 12 and self._is_white(start) and self._is_blank(start, end - 1):
                self.hidden.append(self._span(start, end, first, last).text)
                continue
            width = (last.right - first.left) / (end - start)
            bold = all(_HEAVY.search(font_at(self.owner, at)) for at in (start, end - 1))
            dense = not bold and first.is_level_with(last) and 0.2 < width / first.height < _DENSE
            beside = [box for box in boxes if _is_beside(box, first, last)]
            walls = rules.walls(first)
            is_walled = any(first.left < x < last.right for x in walls)
            dense = dense and "   " not in found[0] and not beside and not is_walled
            if dense and not _DIGIT.search(found[0]):
                lines.append([self._span(start, end, first, last)])
                lines[-1][0].cell = bisect(walls, first.centre)
                continue
            pattern = _WORDS if dense else _WORD
            words = [self._word(*w.span()) for w in pattern.finditer(self.text, start, end)]
            if beside:
                boxes = [box for box in boxes if box not in beside]
                marks = (replace(box, top=first.top, bottom=first.bottom) for box in beside)
                words = sorted([*words, *marks], key=lambda word: word.left)
            for struck in self.struck:
                _close_gap(words, struck)
            for word in words:
                word.bold, word.cell = bold, bisect(walls, word.centre)
            begin = 0
            for at in range(1, len(words) + 1):
                if at == len(words) or not _is_on_line(words[at], words[at - 1]):
                    lines.append(cells_of(words[begin:at]))
                    begin = at
        return lines + [[box] for box in boxes if any(box.is_level_with(n[0]) for n in lines)]

    def _blank_within(self, box: Box) -> None:
        for found in TICK.finditer(self.text):
            tick = self._box(found.start())
            if box.left < tick.centre < box.right and tick.is_level_with(box):
                self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"

    def _word(self, start: int, end: int) -> Box:
        first = self._box(start)
        last = self._box(end - 1) if end - start > 1 else first
        if last.bottom < first.bottom and last.text.isdigit() and last.is_raised_after(first):
            # A footnote's mark must not become a number's last digit.
            mark = end - 1
            while self._box(mark - 1).is_raised_after(first):
                mark -= 1
            first.text = self.text[start:mark] + raised(self.text[mark:end])
            first.right = last.right
            return first
        return self._span(start, end, first, last)

    def _span(self, start: int, end: int, first: Box, last: Box) -> Box:
        text = self.text[start:end]
        if not text.isascii():
            units = text.translate(_LIGATURES).encode("utf-16", "surrogatepass")
            text = units.decode("utf-16", "replace")
        box = last if last.bottom - last.top > first.bottom - first.top else first
        left = first.left if first.left < last.left else last.left
        right = first.right if first.right > last.right else last.right
        return Box(left, right, box.top, box.bottom, text)

    def _box(self, at: int) -> Box:
        r = self._rectangle
        self._measure(self.handle, at, ctypes.byref(r))
        box = self.upright((r.left, r.bottom, r.right, r.top), self.text[at])
        box.bottom = box.bottom if box.bottom > box.top else box.top + 1
        return box

    def upright(self, edges: Edges, text: str = "") -> Box:
        """A place on the page, as it stands when the text is upright."""
        left, bottom, right, top = edges
        if self.turns == 0:
            return Box(left, right, -top, -bottom, text)
        if self.turns == 1:
            return Box(-top, -bottom, -right, -left, text)
        if self.turns == 2:
            return Box(-right, -left, bottom, top, text)
        return Box(bottom, top, left, right, text)

    def is_invisible(self) -> bool:
        """Whether the text is drawn with no ink, as a scanner's own OCR puts it over a page."""
        shapes = (
            raw.FPDFText_GetTextObject(self.handle, w.start()) for w in _LINE.finditer(self.text)
        )
        modes = [raw.FPDFTextObj_GetTextRenderMode(shape) for shape in shapes]
        return 2 * modes.count(raw.FPDF_TEXTRENDERMODE_INVISIBLE) > len(modes)

    def _is_white(self, at: int) -> bool:
        red, green, blue, alpha = self._colour
        found = raw.FPDFText_GetFillColor(self.handle, at, red, green, blue, alpha)
        return bool(found) and (min(red.value, green.value, blue.value) > 245 or not alpha.value)

    @cached_property
    def _picture(self) -> tuple[Any, Any]:
        bitmap = self.page.render(scale=800 / max(*self.page.get_size(), 1), grayscale=True)
        return bitmap.to_pil().copy(), bitmap.get_posconv(self.page)

    def _is_blank(self, first: int, last: int) -> bool:
        """White letters are common on a dark ground, so only a look at the page can tell."""
        image, converter = self._picture
        boxes = (self.owner.get_charbox(at, loose=True) for at in (first, last))
        corners = [converter.to_bitmap(*box[n : n + 2]) for box in boxes for n in (0, 2)]
        xs, ys = ([max(0, min(c[n], image.size[n] - 1)) for c in corners] for n in (0, 1))
        darkest, lightest = image.crop((min(xs), min(ys), max(xs) + 1, max(ys) + 1)).getextrema()
        return bool(lightest - darkest < 12)


def _is_beside(box: Box, first: Box, last: Box) -> bool:
    reach = 3 * first.height
    return box.is_level_with(first) and first.left - reach < box.centre < last.right + reach


def _close_gap(words: Line, struck: Box) -> None:
    """Let a neighbour take the room of struck words, so that no gutter is seen there."""
    for word in reversed(words):
        if word.is_level_with(struck) and _touch(word, struck):
            word.left, word.right = min(word.left, struck.left), max(word.right, struck.right)
            return


def _touch(word: Box, other: Box) -> bool:
    return max(word.left - other.right, other.left - word.right) < 0.6 * word.height


def _is_on_line(word: Box, before: Box) -> bool:
    return word.is_level_with(before) or word.is_raised_after(before)
