"""Change words in a cell's text and keep the bold, colour and size of its parts."""

from copy import deepcopy

from lxml import etree

from sverka.documents.package import Element
from sverka.documents.workbook.addresses import Spot, address
from sverka.documents.workbook.looks import Looks, styled_string
from sverka.documents.workbook.parts import Book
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
    cell = CELL.match(xml, max(xml.find(f'<c r="{address(*spot)}"'), 0))
    string = None if cell is None else styled_string(book, cell)
    if cell is None or string is None:
        return ""
    pieces, offset = [], 0
    looks = Looks(book).runs(attributes(cell[3]).get("s", "0"), string)
    for run, (text, look) in zip(string.findall("{*}r"), looks, strict=False):
        style, words = run.find("{*}rPr"), text or ""
        # Struck runs stay as they are, and are no part of the text that was read.
        if not look.struck:
            words, offset = spliced(words, spans, offset), offset + len(words)
        written = "" if style is None else _bare(style)
        pieces.append(f'<r>{written}<t xml:space="preserve">{xml_text(words)}</t></r>')
    return "".join(pieces)


def _bare(element: Element) -> str:
    """The element with no namespace of its own, so that it takes the sheet's."""
    copy = deepcopy(element)
    for part in copy.iter():
        part.tag = etree.QName(part).localname
    etree.cleanup_namespaces(copy)
    return etree.tostring(copy, encoding="unicode", with_tail=False)
