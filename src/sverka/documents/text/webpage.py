"""HTML: all the text that a browser would show, without running or fetching anything."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import cast

from lxml import etree

from sverka.documents.limits import MAX_CELLS, MAX_NESTING, require
from sverka.documents.symbols import name_unknown_glyphs
from sverka.documents.tables import (
    add_picture,
    add_properties,
    add_table,
    caption_above,
    next_table_name,
)
from sverka.documents.text.decoding import decode
from sverka.documents.text.images import picture_key
from sverka.documents.text.markup import shown
from sverka.documents.text.styling import STRUCK, apply_styles
from sverka.documents.text.wrapping import pieces, raised
from sverka.records.document import Document, Gap, Passage, PassageKind

KINDS: dict[str, PassageKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), "heading"),
    "li": "item",
    "pre": "code",
}
BLOCKS = {
    *KINDS,
    *("p", "div", "section", "article", "aside", "header", "footer", "nav", "main", "body", "hr"),
    *("ul", "ol", "dl", "dt", "blockquote", "figure", "figcaption", "caption", "address"),
    "text",  # A label of an SVG chart.
    *("details", "summary", "form", "fieldset", "center", "option", "table", "tr", "td", "th"),
}
UNSEEN = ("title", "script", "style", "template")
REMARK_CLASS = "sverka-remark"
FRAMES = ("canvas", "iframe", "object", "embed", "svg")

_PROPERTIES = ("description", "author", "date", "article:published_time", "article:modified_time")
# Filings give a currency sign or a closing bracket a cell of its own.
_OPENS, _CLOSES = ("$", "€", "£", "¥", "(", "$("), (")", "%", ")%", "%)")
_WIDEST_SPAN = 100

Element = etree._Element


def read(document: Document, data: bytes) -> None:
    add_page(document, decode(data).text)
    name_unknown_glyphs(document)


def parsed(text: str) -> Element | None:
    return etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))


def add_page(document: Document, text: str) -> None:
    root = parsed(text)
    if root is None:
        return
    apply_styles(root)
    named = {m.get("name") or m.get("property"): m.get("content", "") for m in root.iter("meta")}
    described = {name: named.get(name, "") for name in _PROPERTIES}
    add_properties(document, {"title": root.findtext("head/title", ""), **described})
    before = len(document.passages)
    page = Page(document)
    page.visit(root)
    page.flush()
    for image in root.iter("img"):
        if not any(map(_is_hidden, (image, *image.iterancestors()))):
            key = picture_key(image.get("src", ""))
            add_picture(document, f"L{image.sourceline}", key, image.get("alt", ""))
    if len(document.passages) == before:
        reason = "the page shows no text unless its scripts run. Print it to PDF from a browser."
        document.gaps.append(Gap("L1", reason))
    elif (frame := next(root.iter(*FRAMES), None)) is not None:
        reason = "embedded frames and the shapes of drawings were not read."
        document.gaps.append(Gap(f"L{frame.sourceline}", reason, minor=True))
    sheets = (link for link in root.iter("link") if "stylesheet" in link.get("rel", "").lower())
    if (sheet := next(sheets, None)) is not None:
        reason = "a linked style sheet was not applied. It could strike out or hide text."
        document.gaps.append(Gap(f"L{sheet.sourceline}", reason, minor=True))


@dataclass
class Page:
    """Walks a tree, gathering text until a block ends."""

    document: Document
    section: str = ""
    kind: PassageKind = "text"
    hidden: bool = False
    line: int = 1
    depth: int = 0
    live: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)

    def visit(self, element: Element) -> None:
        tag = element.tag
        if not isinstance(tag, str) or tag in UNSEEN:
            return
        if tag == STRUCK:
            self.deleted.append(shown(_text_of(element)))
        elif tag == "p" and element.get("class") == REMARK_CLASS:
            self.flush()
            for passage in self.document.passages[-1:]:
                passage.remarks += (shown(_text_of(element)).removeprefix("[sverka] "),)
        elif tag == "sup":
            self.live.append(raised(_text_of(element)))
        elif tag == "br":
            self.flush()
        elif tag in BLOCKS or _is_hidden(element):
            self._block(element)
        else:
            self.live.append(" " if tag == "dd" else "")
            self._content(element)

    def flush(self) -> None:
        joined, deleted = "".join(self.live), " ".join(self.deleted)
        text = joined.strip("\r\n") if self.kind == "code" else shown(joined)
        self.live, self.deleted = [], []
        if self.kind == "heading" and not self.hidden:
            self.section = text or self.section
        for _, piece in pieces(text) if text or deleted else ():
            passage = Passage(f"L{self.line}", piece, self.kind, self.section, hidden=self.hidden)
            passage.deleted, passage.revised, deleted = deleted, bool(deleted), ""
            self.document.passages.append(passage)

    def _content(self, element: Element) -> None:
        self.depth += 1
        # Unclosed tags nest deeply on real pages, so these get more room than data does.
        require(self.depth, 2 * MAX_NESTING, "levels of nesting")
        self.live.append(element.text or "")
        for child in element:
            self.visit(child)
            self.live.append(child.tail or "")
        self.depth -= 1

    def _block(self, element: Element) -> None:
        inline = element.tag not in BLOCKS
        if not inline:
            self.flush()
        outer = self.kind, self.hidden, self.live
        self.kind = KINDS.get(element.tag, self.kind)
        self.hidden = self.hidden or _is_hidden(element)
        self.line, self.live = cast("int | None", element.sourceline) or self.line, []
        if element.tag == "table" and (rows := _data_rows(element)):
            self._table(element, rows)
        else:
            self._content(element)
        self.flush()
        self.kind, self.hidden, self.live = outer

    def _table(self, element: Element, rows: list[Element]) -> None:
        for caption in element.iterchildren("caption"):
            self._block(caption)
        texts, merged = _grid(rows)
        table = add_table(
            self.document,
            texts,
            [f"L{row.sourceline}" for row in rows],
            name=next_table_name(self.document),
            caption=caption_above(self.document),
            section=self.section,
            merged=merged,
            deleted=[shown(" ".join(map(_text_of, row.iter(STRUCK)))) for row in rows],
        )
        table.hidden = self.hidden
        for cells in table.rows:
            row, passage = rows[cells[0].row - 1], self.document.passages[cells[0].passage]
            passage.hidden = self.hidden or any(map(_is_hidden, (row, *row.iterancestors())))


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") is not None


def _text_of(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        tag = child.tag
        if isinstance(tag, str) and tag not in (*UNSEEN, STRUCK) and not _is_hidden(child):
            gap = " " if tag in BLOCKS or tag == "br" else ""
            parts += [gap, raised(_text_of(child)) if tag == "sup" else _text_of(child), gap]
        parts.append(child.tail or "")
    return "".join(parts)


def _data_rows(table: Element) -> list[Element]:
    """The rows of a table, or none if it only lays the page out."""
    if next(table.iterdescendants("table"), None) is not None:
        return []
    rows = list(table.iter("tr"))
    return rows if len(rows) > 1 and any(len(row) > 1 for row in rows) else []


def _grid(rows: list[Element]) -> tuple[list[list[str]], list[tuple[int, int, int, int]]]:
    """Cells in their columns, and the merged areas. Columns that only make space are dropped."""
    cells: list[tuple[int, int, int, int, str]] = []
    busy_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        column, first = 0, len(cells)
        for cell in row.iter("td", "th"):
            while busy_until.get(column, -1) >= number:
                column += 1
            bottom, right = number + _span(cell, "rowspan"), column + _span(cell, "colspan")
            busy_until.update(dict.fromkeys(range(column, right + 1), bottom))
            text = "" if _is_hidden(cell) else shown(_text_of(cell))
            if number and len(cells) > first and _belong_together(cells[-1][4], text):
                _, column, _, _, before = cells.pop()
                text = before + text
            if text:
                cells.append((number, column, min(bottom, len(rows) - 1), right, text))
            column = right + 1
    columns = _columns(cells)
    require(len(rows) * len(columns), MAX_CELLS, "cells")
    texts = [[""] * len(columns) for _ in rows]
    merged = []
    for top, left, bottom, right, text in cells:
        covered = range(bisect_left(columns, left), bisect_right(columns, right))
        texts[top][covered[0]] = text
        if bottom > top or len(covered) > 1:
            merged.append((top + 1, covered[0] + 1, bottom + 1, covered[-1] + 1))
    return texts, merged


def _belong_together(before: str, text: str) -> bool:
    if text in _CLOSES:
        return before[-1].isdigit() or before[-1] == ")"
    return before in _OPENS and bool(re.match(r"[-−—(.\d]", text))


def _columns(cells: list[tuple[int, int, int, int, str]]) -> list[int]:
    """The fewest of the source's columns such that every cell covers one."""
    columns: list[int] = []
    for right, left in sorted({(cell[3], cell[1]) for cell in cells}):
        if not columns or columns[-1] < left:
            columns.append(right)
    return columns


def _span(cell: Element, attribute: str) -> int:
    """How many further rows or columns the cell takes."""
    value = cell.get(attribute, "").strip()
    return min(max(int(value[:4]), 1), _WIDEST_SPAN) - 1 if value.isdecimal() else 0
