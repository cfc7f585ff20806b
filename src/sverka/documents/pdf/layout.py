"""Lines of a page into paragraphs, headings and tables, in reading order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median

from sverka.documents.columns import MOST_COLUMNS
from sverka.documents.pdf.grids import find_tables
from sverka.documents.pdf.rules import Rules
from sverka.documents.pdf.spans import FIGURE, MARKER, Box, Line, around, cells_of, joined, united
from sverka.records.document import PassageKind

_SENTENCE_ENDS = (".", "!", "?", "。", ":", ";")


@dataclass(slots=True)
class Block:
    """A paragraph, or a table with `rows`."""

    kind: PassageKind
    text: str = ""
    rows: list[list[str]] = field(default_factory=list)
    has_header: bool = False
    hidden: bool = False
    at_edge: bool = False
    """One line with nothing above it or nothing below, so perhaps a header or footer."""
    places: list[Box] = field(default_factory=list)
    """Where the paragraph stands, or each row of the table."""
    deleted: list[str] = field(default_factory=list)
    """What is struck out in each of those places."""


def blocks_of(lines: list[Line], rules: Rules) -> list[Block]:
    """The blocks of a page whose lines are given in the order in which they were drawn."""
    if not lines:
        return []
    boxes = [box for line in lines for box in line]
    usual = median(box.height for box in sorted(boxes, key=lambda box: -len(box.text))[:15])
    edges = min(box.bottom for box in boxes), max(box.top for box in boxes)
    blocks: list[Block] = []
    for flow in _flows(lines):
        rows, done = _rows(flow), 0
        margin = max(row[-1].right for row in rows)
        for start, end, (cells, places, has_header) in find_tables(rows, rules):
            blocks += _paragraphs(rows[done:start], usual, margin, edges)
            blocks.append(
                Block("row", "", cells, has_header, places=places, deleted=[""] * len(cells))
            )
            done = end
        blocks += _paragraphs(rows[done:], usual, margin, edges)
    return blocks


def with_struck(blocks: list[Block], struck: list[Box]) -> list[Block]:
    """Give each struck stretch to the nearest paragraph or row."""
    if struck and not blocks:
        return [Block("text", deleted=[joined(box.text for box in struck)])]
    places = [(place, block, at) for block in blocks for at, place in enumerate(block.places)]
    for box in struck:
        _, block, at = min(places, key=lambda entry: _distance(entry[0], box))
        block.deleted[at] = joined([block.deleted[at], box.text])
    return blocks


def _distance(place: Box, box: Box) -> float:
    """A row reaches further sideways than its words do."""
    level = (box.top + box.bottom) / 2
    across = max(place.left - box.centre, box.centre - place.right, 0)
    return max(place.top - level, level - place.bottom, 0) + across / 50


def _flows(lines: list[Line]) -> list[list[Line]]:
    """Part a page into its columns of text.

    Drawing goes back up the page for a new column, but also for the next cell of a table.
    """
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or line[0].bottom < runs[-1][-1][0].top + line[0].height / 2:
            runs.append([])
        runs[-1].append(line)
    flows = [runs[0]]
    for run in runs[1:]:
        if _is_new_column(flows[-1][-200:], run):
            flows.append(run)
        else:
            flows[-1] += run
    return flows


def _is_new_column(flow: list[Line], run: list[Line]) -> bool:
    old = [line for line in flow if run[0][0].top < line[0].bottom < run[-1][0].bottom + 1]
    if not old:
        return False
    lowest = max(line[0].bottom for line in old)
    new = [line for line in run if line[0].top < lowest - line[0].height / 2]
    figures = sum(bool(FIGURE.fullmatch(line[0].text)) for line in new)
    if 2 * figures > len(new):
        return False
    return sum(map(_is_prose, new)) >= 2 or (len(new) > 2 and sum(map(_is_prose, old)) >= 3)


def _is_prose(line: Line) -> bool:
    return any(box.right - box.left > 12 * box.height for box in line)


def _rows(flow: list[Line]) -> list[Line]:
    """Lines that are level with one another become one."""
    levels: list[list[Line]] = []
    anchor = flow[0][0]
    for line in sorted(flow, key=lambda line: _main(line).bottom):
        main = _main(line)
        if levels and (main.is_level_with(anchor) or _is_mark(anchor, main)):
            levels[-1].append(line)
            anchor = main if main.height > 1.1 * anchor.height else anchor
        else:
            levels.append([line])
            anchor = main
    rows = []
    for level in levels:
        row = sorted((box for line in level for box in line), key=lambda box: box.left)
        row = cells_of(row) if len(level) > 1 else row
        row = [united(row)] if len(row) > MOST_COLUMNS else row
        is_item = len(row) > 1 and MARKER.fullmatch(row[0].text)
        rows.append([united(row[:2]), *row[2:]] if is_item and _has_words(row[1]) else row)
    return rows


def _main(line: Line) -> Box:
    return line[0] if len(line) == 1 else max(line, key=lambda box: box.height)


def _is_mark(box: Box, base: Box) -> bool:
    """A footnote's mark may be drawn apart from its line, and stand clear above it."""
    return len(box.text) < 8 and box.is_raised_after(base) and box.bottom > base.top


def _has_words(box: Box) -> bool:
    return bool(re.search(r"[^\W\d]{2}", box.text)) and not FIGURE.fullmatch(box.text)


def _paragraphs(
    rows: list[Line], usual: float, margin: float, edges: tuple[float, float]
) -> Iterator[Block]:
    lines = [united(row) for row in rows]
    # The spacing of lines shows best where a sentence runs on from one to the next.
    step = min((b.top - a.top for a, b in pairwise(lines) if b.text[0].islower()), default=0)
    groups: list[list[Box]] = []
    for line in lines:
        if groups and _goes_on(groups[-1], line, usual, step, margin):
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        text, first = joined(line.text for line in group), group[0]
        kind: PassageKind = "item" if _starts_item(first) else "text"
        if len(text) < 160 and all(_stands_out(line, usual) for line in group):
            kind = kind if text.endswith((".", "。")) or text.startswith("(") else "heading"
        at_edge = len(group) == 1 and (first.top < edges[0] or first.bottom > edges[1])
        yield Block(kind, text, at_edge=at_edge, places=[around(group)], deleted=[""])


def _starts_item(line: Box) -> bool:
    marker, _, rest = line.text.partition(" ")
    return bool(rest and MARKER.fullmatch(marker))


def _stands_out(line: Box, usual: float) -> bool:
    return line.bold or line.height > 1.2 * usual or (line.text.isupper() and len(line.text) > 8)


def _goes_on(group: list[Box], line: Box, usual: float, step: float, margin: float) -> bool:
    """Whether a line goes on with the paragraph above it."""
    above = group[-1]
    height = max(above.height, line.height)
    if line.top - above.top > min(max(1.45 * height, 1.15 * step), 2.4 * height):
        return False
    ended = above.text.endswith(_SENTENCE_ENDS)
    if line.text[0].islower() and not ended and not _starts_item(line):
        return True
    if _stands_out(above, usual) and _stands_out(line, usual):
        return not line.text.startswith("(") and not ended
    if _starts_item(line) and (ended or _starts_item(group[0]) or not line.text[0].isalnum()):
        return False
    # The line above was wrapped if this one's first word had no room on it.
    word = (line.right - line.left) * min(len(line.text.split()[0]) + 2, 20) / len(line.text)
    margin = max(box.right for box in group) if len(group) > 1 else margin
    slack = (1 if ended else 6) * height
    is_full = above.right + word + slack > margin and above.right - above.left > 10 * height
    indented = ended and line.left > above.left + height and len(group) > 1
    return is_full and not indented
