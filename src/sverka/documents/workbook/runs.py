"""Change words in a cell's text and keep the bold, colour and size of its parts."""

import re
from copy import deepcopy

from lxml import etree

from sverka.documents.package import Element
from sverka.documents.workbook.addresses import Spot, address
from sverka.documents.workbook.parts import Book, plain_text
from sverka.documents.workbook.patch import xml_text
from sverka.documents.workbook.sheet import CELL, attributes

Span = tuple[int, int, str]
"""Where old words start and end, and the new words."""


def spliced(text: str, spans: list[Span], offset: int = 0) -> str:
    """A piece of text that starts at `offset`, with its share of the replacements."""
    for start, end, new in sorted(spans, reverse=True):
        start, end = start - offset, end - offset
        if end > 0 and start < len(text):
            text = text[: max(start, 0)] + (new if start >= 0 else "") + text[end:]
    return text


def restyled_runs(book: Book, xml: str, spot: Spot, spans: list[Span]) -> str:
    """The XML of the cell's runs after the replacements, or nothing if it has no runs."""
    pieces, offset = [], 0
    for run in _runs(book, xml, spot):
        text, style = plain_text(run.findtext("{*}t") or ""), run.find("{*}rPr")
        written = "" if style is None else _bare(style)
        words = xml_text(spliced(text, spans, offset))
        pieces.append(f'<r>{written}<t xml:space="preserve">{words}</t></r>')
        offset += len(text)
    return "".join(pieces)


def _runs(book: Book, xml: str, spot: Spot) -> list[Element]:
    cell = CELL.match(xml, max(xml.find(f'<c r="{address(*spot)}"'), 0))
    if cell and cell[4] and attributes(cell[3]).get("t") == "s":
        strings = book.tree(book.linked(book.main, "sharedStrings"))
        return strings[int(cell[4])].findall("{*}r")
    inline = re.search(r"<is>.*</is>", cell[5] or "", re.S) if cell else None
    return etree.fromstring(inline[0]).findall("r") if inline else []


def _bare(element: Element) -> str:
    """The element with no namespace of its own, so that it takes the sheet's."""
    copy = deepcopy(element)
    for part in copy.iter():
        part.tag = etree.QName(part).localname
    etree.cleanup_namespaces(copy)
    return etree.tostring(copy, encoding="unicode", with_tail=False)
