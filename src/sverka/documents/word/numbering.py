"""List and clause numbers. Word stores only the rules, so they are counted out here."""

import re
from dataclasses import dataclass

from sverka.documents.package import Element, Package, whole_number
from sverka.documents.symbols import BOXES, as_seen
from sverka.documents.word.styles import Styles, W, is_on, linked_tree, value

_LEVELS = 9
_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip
_ALPHABETS = {
    "Letter": "abcdefghijklmnopqrstuvwxyz",
    "russian": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
}


@dataclass(frozen=True, slots=True)
class Label:
    """What stands before a list paragraph."""

    text: str
    """Empty for a bullet, unless that is a check box."""
    clause: str = ""
    """How a contract would cite it, such as `3.2(a)`. Empty in a plain list."""


class Numbering:
    """Gives each paragraph its label. Call it on them in reading order."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        rules = linked_tree(package, "numbering")
        self._lists = {e.get(f"{W}numId"): e for e in rules if e.tag == f"{W}num"}
        self._abstracts = {
            e.get(f"{W}abstractNumId"): e for e in rules if e.tag == f"{W}abstractNum"
        }
        self._levels: dict[str, dict[int, Element]] = {}
        # Lists that share an abstract definition share its counters.
        self._counts: dict[Element, dict[int, int]] = {}
        self._restarted: set[tuple[str, int]] = set()

    def label(self, paragraph: Element) -> Label | None:
        """None if the paragraph is in no list."""
        list_id = self._styles.of_paragraph(paragraph, "pPr/numPr/numId")
        if not list_id or (abstract := self._abstract(list_id)) is None:
            return None
        levels = self._levels_of(list_id, abstract)
        depth = self._depth(paragraph, levels)
        if depth not in levels:
            return None
        counts = self._counts.setdefault(abstract, {})
        self._count(list_id, levels, counts, depth)
        if value(levels[depth], "numFmt") == "bullet":
            mark = as_seen(
                value(levels[depth], "lvlText") or "", value(levels[depth], "rPr/rFonts")
            )
            return Label(mark if mark in BOXES else "")
        return Label(_text(levels, counts, depth), _clause(levels, counts, depth))

    def _abstract(self, list_id: str) -> Element | None:
        abstract = self._abstracts.get(value(self._lists.get(list_id), "abstractNumId") or "")
        if style := value(abstract, "numStyleLink"):
            linked = self._lists.get(self._styles.inherited(style, "pPr/numPr/numId"))
            return self._abstracts.get(value(linked, "abstractNumId") or "")
        return abstract

    def _levels_of(self, list_id: str, abstract: Element) -> dict[int, Element]:
        if list_id not in self._levels:
            rules = [*abstract.iter(f"{W}lvl"), *self._lists[list_id].iter(f"{W}lvl")]
            found = {whole_number(rule.get(f"{W}ilvl")): rule for rule in rules}
            self._levels[list_id] = {n: rule for n, rule in found.items() if 0 <= n < _LEVELS}
        return self._levels[list_id]

    def _depth(self, paragraph: Element, levels: dict[int, Element]) -> int:
        depth = self._styles.of_paragraph(paragraph, "pPr/numPr/ilvl")
        if depth is None and (style := value(paragraph, "pPr/pStyle")):
            return next((n for n, rule in levels.items() if value(rule, "pStyle") == style), 0)
        return whole_number(depth)

    def _count(
        self, list_id: str, levels: dict[int, Element], counts: dict[int, int], depth: int
    ) -> None:
        restart = value(
            self._lists[list_id].find(f"{W}lvlOverride[@{W}ilvl='{depth}']"), "startOverride"
        )
        if restart is not None and ((list_id, depth) not in self._restarted or depth not in counts):
            self._restarted.add((list_id, depth))
            counts[depth] = whole_number(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else _start(levels[depth])
        for other, rule in levels.items():
            if other < depth:
                counts.setdefault(other, _start(rule))
            elif other > depth and depth < whole_number(value(rule, "lvlRestart"), other):
                counts.pop(other, None)


def _start(rule: Element) -> int:
    return whole_number(value(rule, "start"))


def _text(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    legal = is_on(value(levels[depth], "isLgl"))

    def number(match: re.Match[str]) -> str:
        level = int(match[1]) - 1
        style = "decimal" if legal else value(levels.get(level), "numFmt")
        return _written(counts.get(level, 1), style or "decimal")

    return re.sub(r"%([1-9])", number, (value(levels[depth], "lvlText") or "")[:200]).strip()


def _clause(levels: dict[int, Element], counts: dict[int, int], depth: int) -> str:
    """The nearest dotted number at or above this level, then the labels below it."""
    below = ""
    for level in range(depth, -1, -1):
        text = _text(levels, counts, level) if level in levels else ""
        if dotted := re.search(r"\d+(?:\.\d+)+", text):
            return dotted[0] + below
        below = f"({text.strip('().')}){below}"
    return ""


def _written(number: int, style: str) -> str:
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if not 0 < number < 4000:
        return str(number)
    if style.endswith("Roman"):
        text = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            text += letters * times
        return text.lower() if style == "lowerRoman" else text
    if "Counting" in style and number < 100:
        tens, ones = divmod(number, 10)
        digits = ["", *"一二三四五六七八九"]
        return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[ones]
    for name, alphabet in _ALPHABETS.items():
        if name in style:
            rounds, index = divmod(number - 1, len(alphabet))
            text = alphabet[index] * (rounds + 1)
            return text.upper() if "upper" in style.lower() else text
    return str(number)
