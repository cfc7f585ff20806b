"""Markdown as the blocks from which a new Word file or deck is composed."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sverka.documents.pieces import AUTHOR, xml_text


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

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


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
                blocks[-1].rows[-1].append(block.text)
            elif opening.type == "heading_open":
                blocks.append(Block("heading", block.spans, int(opening.tag[1])))
            else:
                blocks.append(block)
    return blocks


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
