"""Find the tables among a page's lines, and put their cells under their headers."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sverka.documents.columns import Column, Span, arrange, find_columns, overlap
from sverka.documents.pdf.frames import repeat_labels, ruled_columns
from sverka.documents.pdf.headers import MOST_HEADER_LINES, YEAR, header, header_depth, is_label
from sverka.documents.pdf.rules import Rules
from sverka.documents.pdf.spans import FIGURE, HYPHEN, Box, Line, around, joined, united

_DATE = re.compile(r"(?:\d\d?[./]){0,2}(?:19|20)\d\d(?: ?\(\w\)|[*⁰¹²³⁴-⁹])*")
MOST_LABEL_LINES = 5


class Grid(NamedTuple):
    """A table's cells, and where each row stands."""

    cells: list[list[str]]
    places: list[Box]
    has_header: bool


def find_tables(rows: list[Line], rules: Rules) -> Iterator[tuple[int, int, Grid]]:
    """Each table, with its first line and the line after its last."""
    at = done = 0
    while at < len(rows):
        if len(rows[at]) == 1:
            at += 1
            continue
        end = _end(rows, at, rules)
        if _is_title(rows[at], rows[at:end]):
            at = done = at + 1
            continue
        if any(map(_has_amount, rows[at:end])) or _is_aligned(rows[at:end]):
            # Nothing above a header in a frame belongs to it.
            is_framed = rules.walls(rows[at][0]) and not rules.walls(rows[at - 1][0])
            start = at if is_framed and not _has_amount(rows[at]) else _start(rows, at, end, done)
            if end - start > 1:
                yield start, end, _grid(rows[start:end], rules)
                done = end
        at = end


def _is_title(row: Line, table: list[Line]) -> bool:
    """Such as a statement's name on the left and the company's on the right."""
    wordy = all(box.text.count(" ") > 1 and not re.search(r"[\d(]", box.text) for box in row)
    at_margin = row[0].left < min(other[0].left for other in table) + 8 * row[0].height
    return len(row) == 2 and row[0].bold and wordy and at_margin and max(map(len, table)) > 2


def _is_aligned(rows: list[Line]) -> bool:
    """Whether gaps line up as a table's do. Those in justified text fall anywhere."""
    parted = [row for row in rows if len(row) > 1]
    aligned = sum(
        any(
            min(abs(a.left - b.left), abs(a.centre - b.centre)) < 0.2 * a.height
            for a in above[1:]
            for b in row[1:]
        )
        for above, row in pairwise(parted)
    )
    return aligned > 0 and 3 * aligned >= len(parted) - 1


def _is_amount(box: Box) -> bool:
    return bool(FIGURE.fullmatch(box.text)) and not _DATE.fullmatch(box.text)


def _has_amount(row: Line) -> bool:
    return any(map(_is_amount, row[1:]))


def _end(rows: list[Line], start: int, rules: Rules) -> int:
    """A table ends before running text, a wide space, or the header of the next."""
    end, has_data, edge = start + 1, _has_amount(rows[start]), rows[start][-1].left
    margin = rows[start][0].left
    for at in range(start + 1, len(rows)):
        row, first = rows[at], rows[at][0]
        space = Box(0, 0, rows[at - 1][0].bottom, first.top, "")
        is_apart = space.height > 3.5 * first.height and len(rules.walls(space)) < 3
        if is_apart or at - end > MOST_LABEL_LINES:
            break
        if len(row) == 1:
            # A header's note of the unit, or a heading, may stand just above the first figures.
            leads = not has_data and (first.text[0] == "(" or YEAR.search(rows[end - 1][-1].text))
            if leads and any(
                map(_has_amount, rows[at + 1 : at + (5 if first.text[0] == "(" else 2)])
            ):
                continue
            if first.left < margin + 4 * first.height and first.right > edge > margin:
                break
            # Under figures, a line with a colon is one of the table's own headings.
            if first.text.endswith("." if has_data else (".", ":")) and first.text.count(" ") > 7:
                break
            continue
        is_data = _has_amount(row)
        if has_data and not is_data and _is_header(row, rows[end - 1], margin):
            break
        end, has_data = at + 1, has_data or is_data
        edge, margin = max(edge, row[-1].left), min(margin, first.left)
    # The last row's label may go on under it.
    while end < len(rows) and _ends_label(rows[end - 1], rows[end]):
        end += 1
    return end


def _is_header(row: Line, above: Line, margin: float) -> bool:
    first = row[0]
    apart = first.top - above[0].bottom > 0.6 * first.height
    dated = all(YEAR.search(box.text) for box in row[1:])
    unlabelled = first.left > margin + 8 * first.height
    return (apart and (unlabelled or dated or first.bold)) or (dated and len(row) > 2)


def _ends_label(above: Line, row: Line) -> bool:
    first = row[0]
    close = first.top - above[0].bottom < 0.6 * first.height
    return close and first.text[0].islower() and not any(FIGURE.fullmatch(b.text) for b in row)


def _start(rows: list[Line], start: int, end: int, done: int) -> int:
    """Take in the lines above that stand over the figures, but not a centred title."""
    body = rows[start:end]
    left, right = min(row[0].left for row in body), max(row[-1].right for row in body)
    data = [row for row in body if _has_amount(row)] or [row for row in body if len(row) > 1]
    figures = min(row[1].left for row in data)
    at = start
    while at > max(done, start - MOST_HEADER_LINES):
        row, box = rows[at - 1], united(rows[at - 1])
        if rows[at][0].top - box.bottom > 1.5 * box.height:
            break
        centred = abs(box.centre - (left + right) / 2) < 1.5 * box.height
        over_figures = box.left > figures - 4 * box.height and row[-1].centre > figures
        over_figures |= (
            box.left > (left + right) / 2 and figures < box.right < right + 2 * box.height
        )
        if over_figures and not centred and box.left > left + 2 * box.height:
            start = at - 1
        elif len(row) > 1 or box.right > figures or (at < start or not _has_amount(rows[start])):
            break
        at -= 1
    return start


def _spans(row: Line) -> list[Span]:
    return [Span(box.left, box.right, box.text) for box in row]


def _grid(rows: list[Line], rules: Rules) -> Grid:
    first = next((at for at in range(len(rows)) if _is_data(rows, at)), None)
    if first is None:
        columns = find_columns([_spans(row) for row in rows])
        return Grid(*_unwrapped(rows, columns, rules), True)
    data = [row for row in rows[first:] if _has_amount(row)]
    columns = ruled_columns(rows[first:], data, rules) or _columns(data)
    depth = header_depth(rows[:first], columns)
    body, places = _unwrapped(rows[depth:], columns, rules)
    if not depth:
        return Grid(body, places, False)
    place = around([box for row in rows[:depth] for box in row])
    return Grid([header(rows[:depth], columns, rules), *body], [place, *places], True)


def _is_data(rows: list[Line], at: int) -> bool:
    """A bare number may also be a name in a header, as in "Level 3" or a model's number."""
    row = rows[at]
    amounts = [box for box in row[1:] if _is_amount(box)]
    if not amounts or not all(box.text.isdigit() for box in amounts):
        return bool(amounts)
    below = next((other for other in rows[at + 1 :] if _has_amount(other)), None)
    if below is None:
        return True
    in_figures = 2 * sum(map(_is_amount, below)) > len(below)
    stands_out = row[-1].bold and not below[-1].bold and row[0].left > below[0].right
    return not (stands_out or (in_figures and 3 * len(amounts) < len(row) - 1))


def _columns(data: list[Line]) -> list[Column]:
    """Labels are one column, however they are indented and however far the longest runs."""
    fullest = max(data, key=lambda row: (len(row), not _is_amount(row[0])))
    labels = [row[0] for row in data if row[0].left < fullest[1].left and not _is_amount(row[0])]
    if not labels:
        return find_columns([_spans(row) for row in data])
    named = set(map(id, labels))
    columns = find_columns([_spans([box for box in row if id(box) not in named]) for row in data])
    columns = _without_strays(columns, data)
    left = min(box.left for box in labels)
    right = min(max(box.right for box in labels), columns[0][0])
    return [(min(left, right - 1), right), *columns]


def _without_strays(columns: list[Column], data: list[Line]) -> list[Column]:
    """Close columns that no row fills both of are one, whose dashes and words stand off line."""
    kept = columns[:1]
    for column in columns[1:]:
        pair = (kept[-1], column)
        if column[0] - kept[-1][1] < 1.2 * data[0][0].height and not any(
            all(any(overlap(span, one) > 0 for span in _spans(row)) for one in pair) for row in data
        ):
            kept[-1] = (kept[-1][0], column[1])
        else:
            kept.append(column)
    return kept


def _unwrapped(
    rows: list[Line], columns: list[Column], rules: Rules
) -> tuple[list[list[str]], list[Box]]:
    """Cells in their columns, with the lines of a wrapped row joined."""
    cells = [arrange([_spans(row)], columns).rows[0] for row in rows]
    groups: list[list[int]] = []
    for at, row in enumerate(rows):
        if len(row) == 1 and is_label(row[0], columns):
            cells[at] = [row[0].text] + [""] * (len(columns) - 1)
        if groups and _same_row(rows, cells, groups[-1], at, columns):
            groups[-1].append(at)
        else:
            groups.append([at])
    texts = [
        [joined(cells[at][n] for at in group) for n in range(len(columns))] for group in groups
    ]
    places = [around([box for at in group for box in rows[at]]) for group in groups]
    repeat_labels(texts, places, columns, rules)
    return texts, places


def _same_row(
    rows: list[Line], cells: list[list[str]], group: list[int], at: int, columns: list[Column]
) -> bool:
    above, first = rows[at - 1][0], rows[at][0]
    space = (first.top - above.bottom) / first.height
    filled = [any(cells[n][column] for n in group) for column in range(len(columns))]
    clash = any(filled[n] and FIGURE.fullmatch(text) for n, text in enumerate(cells[at]))
    if space > 0.6 or clash or len(group) > 12:
        return False
    if space < -0.25 and above.left != first.left:
        return True
    label = cells[at][0]
    if not label:
        return not any(map(_is_amount, rows[at])) or not any(filled[1:])
    if any(filled[1:]):
        return _ends_label(rows[at - 1], rows[at])
    if above.text.endswith(":") or (above.bold != first.bold and not label[0].islower()):
        return False
    if label[0].islower() or re.search(
        rf"(?:[,{HYPHEN}]|\b(?:and|of|or|to|for|the|in))$", above.text
    ):
        return True
    word = (first.right - first.left) * (len(label.split()[0]) + 1) / len(label)
    return len(columns) > 1 and above.right + word > columns[1][0] - first.height
