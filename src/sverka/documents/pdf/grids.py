"""Find the tables among a page's lines, and put their cells under their headers."""

import re
from collections.abc import Iterator
from statistics import median

from sverka.documents.columns import Column, Span, arrange, find_columns, overlap
from sverka.documents.pdf.spans import FIGURE, HYPHEN, Box, Line, joined, united

YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d%]|[,.]\d)")
_DATE = re.compile(r"(?:\d\d?[./]){0,2}(?:19|20)\d\d(?: ?\(\w\)|[*⁰¹²³⁴-⁹])*")
MOST_LABEL_LINES = 5
MOST_HEADER_LINES = 8

Found = tuple[int, int, list[list[str]], bool]
"""A table's first line, the line after its last, its cells, and whether it has a header."""


def find_tables(rows: list[Line]) -> Iterator[Found]:
    at = done = 0
    while at < len(rows):
        if len(rows[at]) == 1:
            at += 1
            continue
        end = _end(rows, at)
        if _is_title(rows[at]) and any(len(row) > 2 for row in rows[at:end]):
            at = done = at + 1
            continue
        if sum(len(row) > 1 for row in rows[at:end]) > 1 or _has_amount(rows[at]):
            start = _start(rows, at, end, done)
            if end - start > 1:
                yield start, end, *_grid(rows[start:end])
                done = end
        at = end


def _is_title(row: Line) -> bool:
    """Such as a statement's name on the left and the company's on the right."""
    wordy = all(box.text.count(" ") > 1 and not re.search(r"[\d(]", box.text) for box in row)
    return len(row) == 2 and row[0].bold and wordy


def _is_amount(box: Box) -> bool:
    return bool(FIGURE.fullmatch(box.text)) and not _DATE.fullmatch(box.text)


def _has_amount(row: Line) -> bool:
    return any(map(_is_amount, row[1:]))


def _end(rows: list[Line], start: int) -> int:
    """A table ends before running text, a wide space, or the header of the next."""
    end, has_data, edge = start + 1, _has_amount(rows[start]), rows[start][-1].left
    margin = rows[start][0].left
    for at in range(start + 1, len(rows)):
        row, first = rows[at], rows[at][0]
        if first.top - rows[at - 1][0].bottom > 3.5 * first.height or at - end > MOST_LABEL_LINES:
            break
        if len(row) == 1:
            if first.left < margin + 4 * first.height and first.right > edge > margin:
                break
            if first.text.endswith((".", ":")) and first.right - first.left > 30 * first.height:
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
    close = first.top - above[0].bottom < 0.3 * first.height
    return len(row) == 1 and close and first.text[0].islower()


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
        if over_figures and not centred and box.left > left + 2 * box.height:
            start = at - 1
        elif len(row) > 1 or box.right > figures or (at < start or not _has_amount(rows[start])):
            break
        at -= 1
    return start


def _spans(row: Line) -> list[Span]:
    return [Span(box.left, box.right, box.text) for box in row]


def _grid(rows: list[Line]) -> tuple[list[list[str]], bool]:
    first = next((at for at, row in enumerate(rows) if _has_amount(row)), None)
    if first is None:
        columns = find_columns([_spans(row) for row in rows])
        return _unwrapped(rows, columns), True
    columns = _columns([row for row in rows if _has_amount(row)])
    depth = _header_depth(rows[:first], columns)
    body = _unwrapped(rows[depth:], columns)
    return ([_header(rows[:depth], columns), *body], True) if depth else (body, False)


def _columns(data: list[Line]) -> list[Column]:
    """Labels are one column, however they are indented and however far the longest runs."""
    fullest = max(data, key=lambda row: (len(row), not _is_amount(row[0])))
    labels = [row[0] for row in data if row[0].left < fullest[1].left and not _is_amount(row[0])]
    if not labels:
        return find_columns([_spans(row) for row in data])
    named = set(map(id, labels))
    columns = find_columns([_spans([box for box in row if id(box) not in named]) for row in data])
    left = min(box.left for box in labels)
    right = min(max(box.right for box in labels), columns[0][0])
    return [(min(left, right - 1), right), *columns]


def _is_label(box: Box, columns: list[Column]) -> bool:
    reach = columns[0][0] + 6 * box.height
    return box.centre < columns[0][1] or (box.left < reach and box.left < columns[0][1])


def _header_depth(rows: list[Line], columns: list[Column]) -> int:
    """How many of the lines above the first amount are the header, not labels or rows of words."""
    depth, has_corner = 0, False
    for at, row in enumerate(rows[: MOST_HEADER_LINES + 2]):
        labelled = _is_label(row[0], columns)
        aside = row[0].text.startswith("(") or row[0].text[0].islower()
        if labelled and len(row) == 1:
            depth = at + 1 if aside and depth == at else depth
            continue
        if labelled and has_corner and not (aside or row[0].bold or YEAR.search(row[-1].text)):
            break
        depth, has_corner = at + 1, has_corner or labelled
    return depth


def _header(rows: list[Line], columns: list[Column]) -> list[str]:
    """One cell for each column: all that stands above it, from the top down."""
    stacks: list[list[str]] = [[] for _ in columns]
    for row in reversed(rows):
        below = [joined(stack) for stack in stacks]
        if _is_label(row[0], columns):
            stacks[0].insert(0, row[0].text)
            row = row[1:]
        for box, covered in zip(row, _coverage(row, columns, below), strict=True):
            for column in covered:
                stacks[column].insert(0, box.text)
    return [joined(stack) for stack in stacks]


def _coverage(row: Line, columns: list[Column], below: list[str]) -> Iterator[range]:
    """The columns that each header of a line stands for. Its words cover only some of them."""
    count = len(columns)
    if count < 2 or not row:
        yield from (range(1) for _ in row)
        return
    size = (count - 1) // len(row)
    groups = [range(1 + n * size, 1 + (n + 1) * size) for n in range(len(row))]
    if len(row) > 1 and size > 1 and len({tuple(below[n] for n in g) for g in groups}) == 1:
        yield from groups if below[1] else (_under(box, columns) for box in row)
        return
    for box in row:
        under = _under(box, columns)
        if below[under[0]] and (len(under) > 1 or _needs_more(below, under[0], box)):
            taken = {n for other in row if other is not box for n in _under(other, columns)}
            under = _widened(box, under, columns, taken)
        yield under


def _needs_more(below: list[str], column: int, box: Box) -> bool:
    """A year or a repeated word is half a header. Other words may just be wrapped."""
    text = below[column]
    dated = YEAR.search(text) or YEAR.search(box.text)
    return bool(dated) or below.count(text) > 1 or box.text.startswith("(")


def _under(box: Box, columns: list[Column]) -> range:
    shares = [overlap(Span(box.left, box.right, ""), column) for column in columns[1:]]
    best = max(shares)
    hit = [n for n, share in enumerate(shares, 1) if share == best or share > max(best, 0) / 2]
    return range(hit[0], hit[-1] + 1)


def _widened(box: Box, under: range, columns: list[Column], taken: set[int]) -> range:
    """The most columns over which the header is centred."""
    low = max([n for n in taken if n < under[0]], default=0) + 1
    high = min([n for n in taken if n > under[-1]], default=len(columns))
    pitch = median(
        b[1] - a[1] for a, b in zip(columns[1:], columns[2:] or columns[1:], strict=False)
    )
    for width in range(min(high - low, 24), len(under), -1):
        for first in range(max(low, under[-1] + 1 - width), min(under[0], high - width) + 1):
            last = first + width - 1
            # A column's cells are wider than its figures, and reach further left.
            left = (columns[first][0] + columns[first][1] - pitch) / 2
            if abs((left + columns[last][1]) / 2 - box.centre) < 0.27 * pitch:
                return range(first, last + 1)
    return under


def _unwrapped(rows: list[Line], columns: list[Column]) -> list[list[str]]:
    """Cells in their columns, with the lines of a wrapped row joined."""
    cells = [arrange([_spans(row)], columns).rows[0] for row in rows]
    groups: list[list[int]] = []
    for at, row in enumerate(rows):
        if len(row) == 1 and _is_label(row[0], columns):
            cells[at] = [row[0].text] + [""] * (len(columns) - 1)
        if groups and _same_row(rows, cells, groups[-1], at, columns):
            groups[-1].append(at)
        else:
            groups.append([at])
    return [[joined(cells[at][n] for at in group) for n in range(len(columns))] for group in groups]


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
