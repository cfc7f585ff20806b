"""Markdown as the blocks from which a new Word file or deck is composed."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sverka.documents.pieces import AUTHOR, xml_text

MARKER = re.compile(r"\[\d{1,3}\]")
"""The number of a source."""
_MARKUP = re.compile(r"`[^`]+`|([\\`*\[\]<|~]|(?<!\w)_|_(?!\w)|&(?=#?\w+;))")


@dataclass(frozen=True, slots=True)
class Span:
    """Words in one look."""

    text: str
    bold: bool = False
    italic: bool = False


@dataclass(slots=True)
class Block:
    """A paragraph or a table."""

    kind: Literal["heading", "text", "item", "table"]
    spans: list[Span] = field(default_factory=list)
    level: int = 0
    """A heading's rank, or how deep an item is nested. Both count from 1."""
    number: str = ""
    """An item's number as written, such as `3.`. Empty for a bullet."""
    rows: list[list[str]] = field(default_factory=list)
    bold: set[tuple[int, int]] = field(default_factory=set)
    """The row and column of each bold cell."""
    right: set[int] = field(default_factory=set)
    """The columns that are aligned right."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    column: int
    values: list[float]
    decimals: int


@dataclass(frozen=True, slots=True)
class Chart:
    """Some columns of a table, drawn over its first."""

    kind: str
    """`bar` or `line`."""
    title: str
    rows: list[int]
    labels: list[str]
    series: list[Series]


def escaped(text: str, *, emphasis: bool = False) -> str:
    """Text as Markdown that keeps its code spans and cannot be a link, an image or HTML."""

    def mark(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0].replace("|", "\\|")
        return found[0] if emphasis and found[0] == "*" else f"\\{found[0]}"

    return _MARKUP.sub(mark, re.sub(r"[\r\n]+", " ", xml_text(text)))


def blocks_of(markdown: str) -> list[Block]:
    """HTML stays text, and a link's address follows its words."""
    blocks: list[Block] = []
    depth, item = 0, None
    tokens = MarkdownIt("js-default").parse(xml_text(markdown))
    for opening, token in zip([None, *tokens], tokens, strict=False):
        if token.tag in ("ul", "ol"):
            depth += token.nesting
        elif token.type == "list_item_open":
            item = Block("item", level=depth, number=token.info and token.info + token.markup)
        elif token.type == "table_open":
            blocks.append(Block("table"))
        elif token.type == "tr_open":
            blocks[-1].rows.append([])
        elif token.type in ("fence", "code_block"):
            blocks.append(Block("text", [Span(token.content.rstrip("\n"))]))
        elif token.type == "inline" and opening:
            block = item or Block("text")
            block.spans, item = _spans(token), None
            if opening.tag in ("th", "td"):
                _add_cell(blocks[-1], block, is_right="right" in str(opening.attrs.get("style")))
            elif opening.type == "heading_open":
                blocks.append(Block("heading", block.spans, int(opening.tag[1])))
            else:
                blocks.append(block)
    return blocks


def _add_cell(table: Block, cell: Block, *, is_right: bool) -> None:
    column = len(table.rows[-1])
    table.rows[-1].append(cell.text)
    if any(span.bold for span in cell.spans):
        table.bold.add((len(table.rows) - 1, column))
    if is_right:
        table.right.add(column)


def _spans(inline: Token) -> list[Span]:
    spans, bold, italic, address = [], 0, 0, ""
    for token in inline.children or []:
        text = {"softbreak": " ", "hardbreak": "\n"}.get(token.type, token.content)
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.type == "link_open":
            address = "" if token.info == "auto" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            text = address
        if text:
            spans.append(Span(xml_text(text), bold > 0, italic > 0))
    return spans


def clear_properties(properties: Any) -> None:
    """A library's template comes with its own title, author and dates."""
    properties.title = properties.comments = ""
    properties.author = properties.last_modified_by = AUTHOR
    properties.created = properties.modified = datetime.now(UTC)
