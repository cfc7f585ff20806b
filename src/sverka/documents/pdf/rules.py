"""The lines of a page, which strike words out and bound the cells of tables."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from sverka.documents.pdf.shapes import THIN
from sverka.documents.pdf.spans import Box

_BAND = 20


class Rule(NamedTuple):
    """A line, placed as a `Box` is."""

    level: float
    left: float
    right: float


class Rules:
    """A page's lines, with the parts that are drawn cell by cell joined."""

    def __init__(self, boxes: Sequence[Box] = ()) -> None:
        parts = sorted(
            (round(box.top + box.bottom) / 2, box.left, box.right)
            for box in boxes
            if box.height <= THIN and box.right - box.left > box.height / 2
        )
        self.all: list[Rule] = []
        for level, group in groupby(parts, key=lambda part: part[0]):
            joined: list[Rule] = []
            for _, left, right in group:
                if joined and left < joined[-1].right + 0.6:
                    joined[-1] = Rule(level, joined[-1].left, max(right, joined[-1].right))
                else:
                    joined.append(Rule(level, left, right))
            self.all += [rule for rule in joined if rule.right - rule.left > THIN]
        # Walls by the bands of the page that they reach. A short one is the side of a thick rule.
        self._walls: dict[int, list[Box]] = defaultdict(list)
        for box in boxes:
            if box.right - box.left <= THIN and 2 * THIN < box.height < 10_000:
                for band in range(int(box.top // _BAND), int(box.bottom // _BAND) + 1):
                    self._walls[band].append(box)
        self._levels = [rule.level for rule in self.all]

    def walls(self, box: Box) -> list[int]:
        """Where upright lines cross the level of this box, from the left."""
        level = (box.top + box.bottom) / 2
        near = self._walls.get(int(level // _BAND), ())
        return sorted({round(wall.centre) for wall in near if wall.top < level < wall.bottom})

    def between(self, top: float, bottom: float) -> list[Rule]:
        return self.all[bisect_left(self._levels, top) : bisect_right(self._levels, bottom)]

    def crossing(self, x: float, top: float, bottom: float) -> list[Rule]:
        """Those between two levels that pass over `x`, from the top down."""
        return [rule for rule in self.between(top, bottom) if rule.left <= x <= rule.right]

    def under(self, box: Box) -> Rule | None:
        """The line that a header stands on."""
        near = self.crossing(box.centre, box.bottom - box.height / 4, box.bottom + 0.7 * box.height)
        return max(near, key=lambda rule: rule.right - rule.left, default=None)
