"""A new deck from Markdown: a slide for each heading, continued where it would overflow."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sverka.documents.composition import Block, blocks_of, clear_properties

_LINES = 12
_LINE_LENGTH = 70
_POINTS = 18
_TITLE_AND_CONTENT, _TITLE_ONLY = 1, 5


def create(text: str) -> bytes:
    from pptx import Presentation
    from pptx.util import Pt

    deck, output = Presentation(), io.BytesIO()
    clear_properties(deck.core_properties)
    for title, blocks in _slides(blocks_of(text)):
        has_text = bool(blocks) and blocks[0].kind != "table"
        slide = deck.slides.add_slide(
            deck.slide_layouts[_TITLE_AND_CONTENT if has_text else _TITLE_ONLY]
        )
        slide.shapes.title.text = title
        if has_text:
            _fill_text(slide.placeholders[1].text_frame, blocks, Pt(_POINTS))
        elif blocks:
            _fill_table(slide, blocks[0].rows, Pt(_POINTS - 4))
    deck.save(output)
    return output.getvalue()


def _slides(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    sections: list[tuple[str, list[Block]]] = []
    for block in blocks:
        if block.kind == "heading":
            sections.append((block.text, []))
        elif sections:
            sections[-1][1].append(block)
        else:
            sections.append(("", [block]))
    for title, content in sections:
        for page in _pages(content) or [[]]:
            yield title, page


def _pages(blocks: list[Block]) -> list[list[Block]]:
    """A table has slides of its own, each with the header row."""
    pages: list[list[Block]] = []
    room = 0
    for block in blocks:
        if block.kind == "table":
            header, *rows = block.rows
            starts = range(0, len(rows) or 1, _LINES - 1)
            pages += [[replace(block, rows=[header, *rows[n : n + _LINES - 1]])] for n in starts]
            room = 0
            continue
        lines = len(block.text) // _LINE_LENGTH + 1
        if lines > room:
            pages.append([])
            room = _LINES
        pages[-1].append(block)
        room -= lines
    return pages


def _fill_text(frame: Any, blocks: list[Block], size: int) -> None:
    for block in blocks:
        paragraph = frame.paragraphs[0] if block is blocks[0] else frame.add_paragraph()
        paragraph.level = min(max(block.level - 1, 0), 4)
        for span in block.spans:
            run = paragraph.add_run()
            number = f"{block.number} " if block.number and span is block.spans[0] else ""
            run.text = number + span.text.replace("\n", " ")
            run.font.size = size
            run.font.bold, run.font.italic = span.bold or None, span.italic or None


def _fill_table(slide: Any, rows: list[list[str]], size: int) -> None:
    title = slide.shapes.title
    frame = title.left, title.top + title.height, title.width, 2 * size * len(rows)
    table = slide.shapes.add_table(len(rows), len(rows[0]), *frame).table
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            run = cell.text_frame.paragraphs[0].add_run()
            run.text, run.font.size = text, size
