"""What the lines round a table's cells say: its columns, and which cells are merged."""

from bisect import bisect
from itertools import pairwise

from sverka.documents.columns import Column
from sverka.documents.pdf.rules import Rules
from sverka.documents.pdf.spans import Box, Line, around
from sverka.documents.tables import is_label


def ruled_columns(body: list[Line], data: list[Line], rules: Rules) -> list[Column]:
    """The columns that upright lines mark, if every row of figures has a cell to a column."""
    walls = max((rules.walls(row[-1]) for row in data), key=len)
    if any(len({bisect(walls, box.centre) for box in row}) < len(row) for row in data):
        return []
    cells: dict[int, Line] = {}
    for box in (box for row in body for box in row):
        if bisect(walls, box.left + 1) == bisect(walls, box.right - 1):
            cells.setdefault(bisect(walls, box.centre), []).append(box)
    areas = [around(cells[at]) for at in sorted(cells)]
    return [(area.left, area.right) for area in areas] if len(areas) > 1 else []


def repeat_labels(
    cells: list[list[str]], places: list[Box], columns: list[Column], rules: Rules
) -> None:
    """Show a label in each row that its cell covers: the lines between those stop at its wall.

    With no walls nothing is merged, since a statement rules off its figures and not its labels.
    """
    levels = [(place.top + place.bottom) / 2 for place in places]
    centres = [(left + right) / 2 for left, right in columns]
    for column, (centre, beyond) in enumerate(pairwise(centres)):
        merges = [_is_merged(centre, beyond, pair, rules) for pair in pairwise(levels)]
        start = 0
        for end in (n for n, goes_on in enumerate([*merges, False], 1) if not goes_on):
            labels = [row[column] for row in cells[start:end] if row[column]]
            if len(labels) == 1 and is_label(labels[0], column == 0):
                for row in cells[start:end]:
                    row[column] = labels[0]
            start = end


def _is_merged(centre: float, beyond: float, levels: tuple[float, float], rules: Rules) -> bool:
    """Whether the line between two rows crosses the next column and ends at this one's wall."""
    if rules.crossing(centre, *levels):
        return False
    upper, lower = (rules.walls(Box(0, 0, level, level, "")) for level in levels)
    is_framed = upper == lower and bool(upper) and upper[0] < centre and upper[-1] > beyond
    ends = (rule.left for rule in rules.crossing(beyond, *levels))
    return is_framed and any(abs(end - wall) < 2 for end in ends for wall in upper)
