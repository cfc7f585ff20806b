"""Rows and columns of numbers, and the rule that each formula in one follows.

A rule says which addresses move along the line. It is found from the formulas themselves and not
from their dollar signs, which programs often leave out.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from operator import itemgetter

from sverka.checks.formulas.sheets import MOST_COPIES, Sheet, Workbook, is_label, is_number
from sverka.documents.workbook.formulas import Reference, parse, rewrite
from sverka.records.document import Cell

WIDEST_GAP = 3
"""Neighbours may have spacer rows or columns between them."""
MOST_RULES = 6

Steps = tuple[tuple[bool, int], ...]
"""For each address, whether it moves along the line, and its offset or else its place."""


@dataclass(slots=True, eq=False)
class Rule:
    """The cells of a line that compute the same thing."""

    steps: Steps
    cells: list[Cell] = field(default_factory=list)
    first: int = 0
    last: int = 0
    """Where its first and last cell stand among those of the line."""

    @property
    def is_dense(self) -> bool:
        """Whether it fills most of its stretch, as a chain does and subtotals do not."""
        return 3 * len(self.cells) >= 2 * (self.last - self.first + 1)


@dataclass(slots=True, eq=False)
class Line:
    """An unbroken stretch of a row or column."""

    sheet: Sheet
    down: bool
    cells: list[Cell]
    rules: list[Rule | None]
    """Of each cell. None for a typed number."""

    def along(self, row: int, column: int) -> int:
        return row if self.down else column

    def across(self, row: int, column: int) -> int:
        return column if self.down else row

    @property
    def name(self) -> str:
        return "column" if self.down else "row"

    def reads_itself(self, cell: Cell) -> bool:
        """Whether a cell's formula reads other cells of the line, as its total does."""
        ends = [(end.row, end.column) for end in (self.cells[0], self.cells[-1])]
        top, left, bottom, right = *ends[0], *ends[1]
        return any(
            area.top <= bottom and top <= area.bottom and area.left <= right and left <= area.right
            for area in (r.area for r in parse(cell.formula).references if not r.sheet)
        )

    def runs(self) -> Iterator[tuple[Rule | None, list[Cell], list[Rule | None]]]:
        """Each run of cells with one rule, and the rules of the runs on either side of it."""
        placed = groupby(zip(self.rules, self.cells, strict=True), itemgetter(0))
        runs = [(rule, [cell for _, cell in run]) for rule, run in placed]
        for index, (rule, cells) in enumerate(runs):
            yield (
                rule,
                cells[:MOST_COPIES],
                [runs[n][0] for n in (index - 1, index + 1) if 0 <= n < len(runs)],
            )

    def beside(self, cell: Cell) -> list[Cell]:
        """A cell's neighbours in the two lines next to this one."""
        rows, columns = (0, 1) if self.down else (1, 0)
        found = (self.sheet.at(cell.row + rows * n, cell.column + columns * n) for n in (-1, 1))
        return [other for other in found if other]

    def expected(self, rule: Rule, cell: Cell) -> str:
        """The formula that the rule puts in a cell of this line."""
        model, steps = rule.cells[0], iter(rule.steps)
        rows, columns = cell.row - model.row, cell.column - model.column

        def moved(reference: Reference) -> str:
            corners = [c.moved(rows, columns) if next(steps)[0] else c for c in reference.corners]
            return ":".join(map(str, corners)) if all(c.on_sheet for c in corners) else "#REF!"

        return rewrite(model.formula, moved)


def lines(book: Workbook) -> list[Line]:
    """Every line whose cells do not all follow one rule."""
    found = []
    for sheet in (sheet for sheet in book if sheet.formulas):
        for down, whole in ((False, sheet.rows), (True, sheet.columns)):
            for cells in _varied(sheet, whole, down):
                for stretch in _stretches(sheet, cells, down):
                    if len({sheet.pattern(cell) for cell in stretch}) > 1:
                        found.append(Line(sheet, down, stretch, _rules(sheet, stretch, down)))
    return found


def _varied(sheet: Sheet, whole: dict[int, list[Cell]], down: bool) -> Iterator[list[Cell]]:
    """The lines with formulas, but for the rows that only repeat the three above them."""
    holding = sorted({cell.column if down else cell.row for cell in sheet.formulas})
    previous, repeats = None, 0
    for number in holding:
        layout = down or [(c.column, sheet.pattern(c)) for c in whole[number]]
        repeats = repeats + 1 if layout == previous and not down else 0
        previous = layout
        if repeats < 3:
            yield whole[number]


def _stretches(sheet: Sheet, cells: list[Cell], down: bool) -> Iterator[list[Cell]]:
    stretch: list[Cell] = []
    last = 0
    for cell in cells:
        place = cell.row if down else cell.column
        if stretch and (is_label(cell) or place - last > WIDEST_GAP):
            yield stretch
            stretch = []
        if cell.formula or (is_number(cell) and not sheet.is_computed(cell)):
            stretch.append(cell)
        last = place
    yield stretch


@dataclass(frozen=True, slots=True)
class _Shape:
    """A formula, split into what must stay the same along a line and what may move."""

    frame: Hashable
    place: int
    places: tuple[int, ...]
    free: tuple[bool, ...]

    def steps(self, moving: tuple[bool, ...]) -> Steps:
        pairs = zip(moving, self.places, strict=True)
        return tuple((moves, place - self.place * moves) for moves, place in pairs)

    def follows(self, steps: Steps) -> bool:
        return self.steps(tuple(moves for moves, _ in steps)) == steps


def _shape(sheet: Sheet, cell: Cell, down: bool) -> _Shape:
    pattern = sheet.pattern(cell)
    assert pattern
    corners = [c for r in pattern.references(cell.row, cell.column) for c in r.corners]
    along = tuple((c.row if down else c.column) or 0 for c in corners)
    across = tuple(c.column if down else c.row for c in corners)
    fixed = (c.fixed_row or not c.row if down else c.fixed_column or not c.column for c in corners)
    place = cell.row if down else cell.column
    return _Shape((pattern.outline, across), place, along, tuple(not held for held in fixed))


def _rules(sheet: Sheet, cells: list[Cell], down: bool) -> list[Rule | None]:
    """Give each formula the best attested rule that it follows."""
    copies = defaultdict(list)
    for cell in cells:
        if pattern := sheet.pattern(cell):
            copies[pattern].append(cell)
    shapes = {pattern: _shape(sheet, own[0], down) for pattern, own in copies.items()}
    attested: dict[Hashable, Counter[Steps]] = defaultdict(Counter)
    singles = defaultdict(list)
    for pattern, shape in shapes.items():
        if len(copies[pattern]) > 1:
            attested[shape.frame][shape.steps(shape.free)] += len(copies[pattern]) - 1
        else:
            singles[shape.frame].append(shape)
    for frame, alike in singles.items():
        for first, second in pairwise(alike):
            moving = tuple(a != b for a, b in zip(first.places, second.places, strict=True))
            if second.follows(steps := first.steps(moving)):
                attested[frame][steps] += 1
    best = {
        frame: [s for s, _ in found.most_common(MOST_RULES)] for frame, found in attested.items()
    }

    rules: dict[Hashable, Rule] = {}
    of_pattern = {}
    for pattern, shape in shapes.items():
        candidates = best.get(shape.frame, []) if len(copies[pattern]) == 1 else []
        steps = next(filter(shape.follows, candidates), shape.steps(shape.free))
        of_pattern[pattern] = rules.setdefault((shape.frame, steps), Rule(steps))
    assigned = [of_pattern[p] if (p := sheet.pattern(cell)) else None for cell in cells]
    for index, (cell, rule) in enumerate(zip(cells, assigned, strict=True)):
        if rule:
            rule.first, rule.last = rule.first if rule.cells else index, index
            rule.cells.append(cell)
    return assigned
