"""Cells whose font changes what they say: struck out, raised, or set in a symbol font."""

import re
from functools import cached_property
from typing import NamedTuple

from lxml import etree

from sverka.documents.package import Element, whole_number
from sverka.documents.pieces import SUPERSCRIPTS
from sverka.documents.symbols import as_seen, symbol_font
from sverka.documents.workbook.addresses import Spot, column_number
from sverka.documents.workbook.parts import Book, plain_text
from sverka.documents.workbook.sheet import CELL, attributes


class Look(NamedTuple):
    """What matters of a font."""

    struck: bool = False
    raised: bool = False
    symbols: str = ""

    def shown(self, text: str) -> str:
        text = as_seen(text, self.symbols)
        return text.translate(SUPERSCRIPTS) if self.raised else text


Runs = list[tuple[str | None, Look]]
"""A cell's text in parts. None stands for all of it."""


def look_of(font: Element) -> Look:
    """From a font of the styles, or from the properties of a run."""
    settings = {etree.QName(child).localname: child.get("val", "1") for child in font}
    name = settings.get("name") or settings.get("rFont") or ""
    struck = settings.get("strike") in ("1", "true")
    return Look(struck, settings.get("vertAlign") == "superscript", name * bool(symbol_font(name)))


def styled_string(book: Book, cell: re.Match[str]) -> Element | None:
    """The string of a match of `CELL`, if it is made of runs."""
    if cell[4] and 't="s"' in cell[3]:
        return book.styled_strings.get(whole_number(cell[4], -1))
    inline = re.search(r"<is>.*<r>.*</is>", cell[5] or "", re.S)
    return etree.fromstring(inline[0]) if inline else None


class Looks:
    """Finds the few such cells. Most workbooks have none, and then no cell is looked at twice."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self._styles = [book.tree(part) for part in book.parts(book.main, "styles")]

    @cached_property
    def _by_style(self) -> dict[int, Look]:
        found = {}
        for styles in self._styles:
            fonts = dict(enumerate(map(look_of, styles.iterfind("{*}fonts/{*}font"))))
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                if any(look := fonts.get(whole_number(style.get("fontId")), Look())):
                    found[number] = look
        return found

    @cached_property
    def are_used(self) -> bool:
        """Whether any style or shared string has such a font."""
        strings = self._book.styled_strings.values()
        in_runs = any(any(look_of(font)) for string in strings for font in string.iter("{*}rPr"))
        return in_runs or bool(self._by_style or self._strikes_by_condition)

    @cached_property
    def _strikes_by_condition(self) -> set[str]:
        fonts = (dxf.find("{*}font") for s in self._styles for dxf in s.iterfind("{*}dxfs/{*}dxf"))
        return {str(n) for n, font in enumerate(fonts) if font is not None and look_of(font).struck}

    def runs(self, style: str, string: Element | None) -> Runs:
        """A cell's parts. A run with no font of its own has the cell's."""
        own = self._by_style.get(whole_number(style), Look())
        parts = [] if string is None else string.findall("{*}r")
        fonts = [run.find("{*}rPr") for run in parts]
        texts = [plain_text(run.findtext("{*}t") or "") for run in parts]
        looks = [own if font is None else look_of(font) for font in fonts]
        return list(zip(texts, looks, strict=True)) or [(None, own)]

    def of_sheet(self, xml: str) -> dict[Spot, Runs]:
        """The cells that are not seen as they are stored."""
        found = {}
        for cell in CELL.finditer(xml):
            runs = self.runs(attributes(cell[3]).get("s", "0"), styled_string(self._book, cell))
            if any(any(look) for _, look in runs):
                found[int(cell[2]), column_number(cell[1])] = runs
        return found

    def struck_by_condition(self, xml: str) -> list[str]:
        """The areas in which a conditional format may strike cells out."""
        areas = []
        for block in xml.split("<conditionalFormatting ")[1:] if self._strikes_by_condition else ():
            rules = block.partition("</conditionalFormatting>")[0]
            if any(f'dxfId="{number}"' in rules for number in self._strikes_by_condition):
                areas.append(attributes(rules.partition(">")[0]).get("sqref", ""))
        return areas


def live_and_struck(text: str, runs: Runs) -> tuple[str, str]:
    """What a person reads in a cell that stores `text`, and what is struck out in it."""
    parts = [(look.shown(text if part is None else part), look.struck) for part, look in runs]
    live = "".join(part for part, struck in parts if not struck)
    return live, " ".join(part.strip() for part, struck in parts if struck)
