"""A table's header: which lines it has, and which of their words stand for which column."""

import re
from collections.abc import Iterator, Sequence
from statistics import median

from sverka.documents.columns import Column, Span, overlap
from sverka.documents.pdf.rules import Rules
from sverka.documents.pdf.spans import Box, Line, joined, united

MOST_HEADER_LINES = 8
YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d%]|[,.]\d)")
_PERIOD = re.compile(rf"(?:\w{{1,10}}\.? (?:\d\d?,? )?)?{YEAR.pattern}(?: ?\(\w\))?")


def is_label(box: Box, columns: list[Column]) -> bool:
    if len(columns) > 1 and box.right < columns[1][0] - 8 * box.height:
        return True
    reach = columns[0][0] + 6 * box.height
    return box.centre < columns[0][1] or (box.left < reach and box.left < columns[0][1])


def header_depth(rows: list[Line], columns: list[Column]) -> int:
    """How many of the lines above the first amount are the header, not labels or rows of words."""
    depth, has_corner = 0, False
    rows = rows[: MOST_HEADER_LINES + 2]
    # A note of the unit, such as "(in millions)", stands on the header's last line.
    noted = max((n for n, r in enumerate(rows) if len(r) > 1 and r[0].text[-1] == ")"), default=0)
    for at, row in enumerate(rows):
        labelled = is_label(row[0], columns)
        aside = row[0].text.startswith("(") or row[0].text[0].islower()
        if labelled and len(row) == 1:
            depth = at + 1 if aside and depth == at else depth
            continue
        goes_on = at <= noted or aside or row[0].bold or YEAR.search(row[-1].text)
        if labelled and has_corner and not goes_on:
            break
        depth, has_corner = at + 1, has_corner or labelled
    return depth


def header(rows: list[Line], columns: list[Column], rules: Rules) -> list[str]:
    """One cell for each column: all that stands above it, from the top down."""
    stacks: list[list[str]] = [[] for _ in columns]
    last: Line = []
    last_covered: list[Sequence[int]] = []
    for row in reversed(rows):
        below = [joined(stack) for stack in stacks]
        if is_label(row[0], columns) or _is_note(row, columns):
            stacks[0].insert(0, row[0].text)
            row = row[1:]
        if not any(stacks[1:]):
            row = [part for box in row for part in _apart(box, columns)]
        guesses = zip(row, _coverage(row, columns, below), strict=True)
        covered: list[Sequence[int]]
        covered = [_underlined(box, row, columns, rules) or guess for box, guess in guesses]
        # Lines that are centred on one another, header by header, are the same headers.
        if len(row) == len(last) > 1 and all(
            abs(box.centre - other.centre) < box.height / 4
            for box, other in zip(row, last, strict=True)
        ):
            covered = [max(pair, key=len) for pair in zip(covered, last_covered, strict=True)]
        for box, own in zip(row, covered, strict=True):
            for column in own:
                stacks[column].insert(0, box.text)
        last, last_covered = row, covered
    return [joined(stack) for stack in stacks]


def _apart(box: Box, columns: list[Column]) -> Line:
    """Headers that stand too close for a gutter, parted where each ends with its column."""
    edges = [right for left, right in columns[1:] if left < box.right and right > box.left]
    parts, rest = [], list(box.words)
    for edge in edges if len(edges) > 1 else ():
        ends = (n for n, word in enumerate(rest, 1) if abs(word.right - edge) < 0.4 * box.height)
        if not (count := next(ends, 0)):
            return [box]
        parts.append(united(rest[:count]))
        rest = rest[count:]
    return parts if parts and not rest else [box]


def _is_note(row: Line, columns: list[Column]) -> bool:
    """Whether a line, such as "(In thousands)", is centred over all the figures."""
    if len(row) > 1 or len(columns) < 3 or not row[0].text.startswith("("):
        return False
    left, right = columns[1][0], columns[-1][1]
    return abs(row[0].centre - (left + right) / 2) < (right - left) / (3 * (len(columns) - 1))


def _underlined(box: Box, row: Line, columns: list[Column], rules: Rules) -> list[int]:
    """The columns that the line under a header spans, if that line is the header's own."""
    rule = rules.under(box)
    if rule is None or any(rule.left < b.centre < rule.right for b in row if b is not box):
        return []
    spanned = [n for n, (a, b) in enumerate(columns) if rule.left < (a + b) / 2 < rule.right]
    is_centred = abs(box.centre - (rule.left + rule.right) / 2) < 2 * box.height
    hugs = rule.right - rule.left < box.right - box.left + box.height
    return spanned if 0 not in spanned and is_centred and not hugs else []


def _coverage(row: Line, columns: list[Column], below: list[str]) -> Iterator[range]:
    """The columns that each header of a line stands for. Its words cover only some of them."""
    count = len(columns)
    if count < 2 or not row:
        yield from (range(1) for _ in row)
        return
    if groups := _even_groups(row, columns, below):
        yield from groups
        return
    texts = [box.text for box in row]
    for box in row:
        under = _under(box, columns)
        taken = {n for other in row if other is not box for n in _under(other, columns)}
        text = below[under[0]]
        tells_apart = below.count(text) > 1 and texts.count(box.text) == 1
        if text and (len(under) > 1 or tells_apart or _PERIOD.search(box.text)):
            under = _widened(box, under, columns, taken)
        elif _PERIOD.fullmatch(text):
            undated = {n for n in range(count) if not _PERIOD.fullmatch(below[n])}
            under = _widened(box, under, columns, taken | undated)
        yield under


def _even_groups(row: Line, columns: list[Column], below: list[str]) -> list[range]:
    """As many columns for each header, if they are periods or stand over the same words."""
    size = (len(columns) - 1) // len(row)
    groups = [range(1 + n * size, 1 + (n + 1) * size) for n in range(len(row))]
    if size < 2 or len({box.text for box in row}) < max(len(row), 2):
        return []
    placed = all(
        columns[group[0] - 1][1] < box.centre < columns[group[-1]][1] + box.height
        for box, group in zip(row, groups, strict=True)
    )
    repeated = len({tuple(below[n] for n in group) for group in groups}) == 1
    dated = groups[-1][-1] == len(columns) - 1 and all(YEAR.search(box.text) for box in row)
    return groups if placed and repeated and (below[1] or dated) else []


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
