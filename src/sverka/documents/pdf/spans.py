"""Words with their places, and how they join into cells and lines. `top` is less than `bottom`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from sverka.documents.text.wrapping import join_lines, raised

HYPHEN = "\ufffe"
"""Stands for a hyphen at the end of a line, which may or may not belong to the word."""
FIGURE = re.compile(
    r"[-−–+(]*[$€£¥₽]?[ (]*[-−–]?\.?\d[\d.,' \xa0\u202f]*\)? ?(?:[%x$€₽]|bps|pts?)?\)?"
    r"(?: ?\(\w\)|[*⁰¹²³⁴-⁹]+)*|[$€£¥]? ?[-—–]+ ?%?|N/?[AM]|n/?[am]"
)
MARKER = re.compile(r"[^\w\s($€£¥]|o|\(?(?:\d{1,2}|[a-zа-я]|[ivx]{1,4})[.)]|\d{1,2}(?:\.\d+)+\.")
_SIGNS = ("$", "€", "£", "¥", "US$", "($", "$(", "(")
_CLOSERS = (")", "%", ")%", "%)")
# In line heights. A space is about a quarter, and half in typewriter faces.
_GUTTER, _FIGURE_GUTTER = 0.75, 0.42


@dataclass(slots=True)
class Box:
    """A word, or words that stand together."""

    left: float
    right: float
    top: float
    bottom: float
    text: str
    bold: bool = False
    words: "Sequence[Box]" = ()
    """Those that it was united from."""
    cell: int = 0
    """How many upright lines stand to its left."""

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def is_level_with(self, other: "Box") -> bool:
        if self.top == other.top:
            return True
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.55 * min(self.height, other.height)

    def is_raised_after(self, base: "Box") -> bool:
        """Whether this is a superscript, such as a footnote's mark."""
        lift = base.bottom - self.bottom
        height = base.bottom - base.top
        return 0.2 * height < lift < height and self.height < 0.85 * height


Line = list[Box]


def joined(texts: Iterable[str]) -> str:
    """Wrapped lines as one text."""
    return join_lines(texts).replace(HYPHEN + " ", HYPHEN)


def united(boxes: Line) -> Box:
    """One box for several, in their order."""
    if len(boxes) == 1:
        return boxes[0]
    tallest = max(boxes, key=lambda box: (len(box.text) > 1, box.height))
    return Box(
        min([box.left for box in boxes]),
        max([box.right for box in boxes]),
        tallest.top,
        tallest.bottom,
        joined([box.text for box in boxes]),
        all([box.bold for box in boxes]),  # noqa: C419 (quicker on short lists)
        boxes,
        boxes[-1].cell,
    )


def around(boxes: Line) -> Box:
    """The area that holds all the boxes."""
    lefts, rights, tops, bottoms = zip(
        *((b.left, b.right, b.top, b.bottom) for b in boxes), strict=True
    )
    return Box(min(lefts), max(rights), min(tops), max(bottoms), "")


def cells_of(words: Line) -> Line:
    """The words of one line, joined wherever no gutter parts them."""
    if len(words) == 1:
        return words
    height = max([word.bottom - word.top for word in words])
    gaps = [max(b.left - a.right, a.left - b.right) for a, b in pairwise(words)]
    # Justified text stretches all of its spaces alike.
    stretched = len(gaps) > 2 and max(gaps) < min(1.2 * min(gaps), 1.6 * height)
    stretched = stretched and any(word.text.islower() for word in words[1:])
    signs_lead = words[-1].text not in _SIGNS
    groups = [[words[0]]]
    for word, gap in zip(words[1:], gaps, strict=True):
        last = groups[-1][-1]
        if _is_mark(word, last, gap / height):
            mark = raised(word.text) if word.text[0].isdigit() else word.text
            groups[-1][-1] = replace(last, text=last.text + " " * (gap > height / 6) + mark)
        elif _closes(word, last, gap / height):
            space = " " * (word.text == "%" and last.text[-1].isdigit() and gap > height / 8)
            groups[-1][-1] = replace(last, right=word.right, text=last.text + space + word.text)
        elif signs_lead and last.text in _SIGNS and FIGURE.match(word.text):
            groups[-1][-1] = replace(word, left=last.left, text=last.text + word.text)
        elif _parted(last, word, gap, height, stretched, signs_lead):
            groups.append([word])
        elif gap < 0.08 * height:
            groups[-1][-1] = replace(last, right=word.right, text=last.text + word.text)
        else:
            groups[-1].append(word)
    return [united(group) for group in groups]


def _closes(word: Box, last: Box, gap: float) -> bool:
    """Whether a bracket or a percent sign belongs to the figure before it. A year takes no sign."""
    if word.text not in _CLOSERS or (word.text == "%" and re.fullmatch(r"20\d\d", last.text)):
        return False
    return last.text[-1] in "0123456789)—" and gap < 2


def _is_mark(word: Box, last: Box, gap: float) -> bool:
    if word.text[0] == "(" and re.fullmatch(r"(?:\([a-z]\))+", word.text):
        return gap < 3 and word.height < 0.9 * last.height
    return gap < 1 and len(word.text) < 12 and word.is_raised_after(last)


def _parted(last: Box, word: Box, gap: float, height: float, stretched: bool, lead: bool) -> bool:
    if word.cell != last.cell and gap > 0.08 * height:
        return True
    if gap < _FIGURE_GUTTER * height and word.text not in _SIGNS:
        return False
    if FIGURE.fullmatch(last.text):
        if word.text in _SIGNS and lead and last.text[-1] not in ",.":
            return True
        # One space of a typewriter face is as wide as a digit, and may group thousands.
        digit = (last.right - last.left) / len(last.text)
        grouped = gap < 1.1 * digit and last.text[-1].isdigit() and word.text[:3].isdigit()
        if FIGURE.fullmatch(word.text) and not grouped:
            return True
    return gap > _GUTTER * height and not stretched
