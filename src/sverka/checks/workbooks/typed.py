"""A typed number, or nothing at all, where the rest of a row or column has a formula."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from sverka.checks.workbooks.arithmetic import evaluate
from sverka.checks.workbooks.departures import fits
from sverka.checks.workbooks.flags import DOUBTFUL, LATENT, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import is_series, is_total
from sverka.checks.workbooks.lines import Line, Rule, lines
from sverka.checks.workbooks.sheets import Sheet, Workbook, is_number, name_of
from sverka.documents.workbook.formats import writer
from sverka.documents.workbook.formulas import parse
from sverka.evidence.case import Case
from sverka.language.numbers import find_numbers
from sverka.records.document import Cell

TYPED, MISSING = "typed-number", "missing-formula"


def typed_numbers(book: Workbook) -> Iterator[Flag]:
    for line in book.once(lines):
        placed = zip(line.rules, line.cells, strict=True)
        runs = [(rule, [c for _, c in run]) for rule, run in groupby(placed, lambda p: p[0])]
        for index, (own, cells) in enumerate(runs):
            around = [runs[n][0] for n in (index - 1, index + 1) if 0 <= n < len(runs)]
            for usual in dict.fromkeys(rule for rule in around if rule and not own):
                if len(usual.cells) > max(len(cells), 1):
                    for cell in cells:
                        if found := _typed(line, cell, usual, around == [usual, usual], len(cells)):
                            yield found


def _typed(line: Line, cell: Cell, usual: Rule, inside: bool, run: int) -> Flag | None:
    sheet, expected, model = line.sheet, line.expected(usual, cell), usual.cells[0]
    assert isinstance(cell.value, float)
    # A chain starts from a typed number, and subtotals stand among typed ones.
    if line.reads_itself(model) and not (inside and run == 1 and len(usual.cells) > 3):
        return None
    if not fits(sheet, cell, expected) or ("%" in cell.number_format) != (
        "%" in model.number_format
    ):
        return None
    result = evaluate(sheet, expected)
    write = writer(cell.number_format)
    agrees = result is not None and write(result) == cell.text
    # Beside other typed numbers, it belongs to a line of inputs that crosses this one.
    is_input = any(is_number(other) and not other.formula for other in line.beside(cell))
    is_input = is_input and not _reads_beside(line, cell, expected)
    is_near = bool(result and cell.value and 0.5 < cell.value / result < 2)
    if not cell.value and not result:
        return None
    if not agrees and not (inside and not is_input) and not (is_near and not is_input):
        return None
    reason = f"It is a typed number, while {len(usual.cells)} cells of its {line.name}, such as "
    reason += f"{name_of(model)}, hold a formula. Here that is {would_give(sheet, cell, expected)}."
    settled = run == 1 and len(usual.cells) > 2 and _has_inputs(sheet, expected)
    settled = settled and (agrees or inside or is_near) and not _may_be_meant(line, cell, agrees)
    stakes = LATENT if agrees else WRONG if inside else DOUBTFUL
    return flag(TYPED, sheet, cell, reason, stakes, cites=model, formula=expected * settled)


def _reads_beside(line: Line, cell: Cell, formula: str) -> bool:
    """Whether the typed numbers beside the cell are what the formula works on."""
    areas = [reference.area for reference in parse(formula).references if not reference.sheet]
    return any(area.holds(c.row, c.column) for c in line.beside(cell) for area in areas)


def _has_inputs(sheet: Sheet, formula: str) -> bool:
    return all(
        (target := sheet.other(reference.sheet)) and target.within(reference.area)
        for reference in parse(formula).references
    )


def _may_be_meant(line: Line, cell: Cell, agrees: bool) -> bool:
    """An override is explained by a comment or a note beside it, or stated in a source."""
    sheet = line.sheet
    last = sheet.rows[cell.row][-1]
    noted = last.column > cell.column and isinstance(last.value, str) and not last.formula
    noted = noted and sheet.at(cell.row - 1, last.column) is None
    assert isinstance(cell.value, float)
    stated = not agrees and round(abs(cell.value), 4) in sheet.book.case.once(_stated)
    return bool(cell.comment) or noted or stated


def _stated(case: Case) -> set[float]:
    """Every number in the task and the sources."""
    values = {number.value for number in find_numbers(case.task)}
    for document in case.sources:
        if document.format == "workbook":
            cells = (cell for table in document.tables for row in table.rows for cell in row)
            values.update(cell.value for cell in cells if type(cell.value) is float)
        else:
            values.update(n.value for p in document.passages for n in find_numbers(p.text))
    return {round(abs(value), 4) for value in values}


def missing_formulas(book: Workbook) -> Iterator[Flag]:
    """A run of formulas skips a cell, or stops one short, although its inputs are there."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            for model, row, column in _gaps(sheet, cells) if len(cells) > 2 else ():
                empty, formula = Cell(row, column, None, ""), pattern.at(row, column)
                if _wants(sheet, model, empty, formula):
                    empty.number_format = model.number_format
                    reason = f"It is empty, although its inputs are there and {name_of(model)} has "
                    reason += f"a formula. Here that is {would_give(sheet, empty, formula)}."
                    yield flag(MISSING, sheet, empty, reason, cites=model)


def _gaps(sheet: Sheet, cells: list[Cell]) -> Iterator[tuple[Cell, int, int]]:
    """The empty cell right after a run of copies in one row or column, and the last copy."""
    down = cells[0].column == cells[1].column
    for before, cell in pairwise(cells):
        follows = (cell.row - before.row, cell.column - before.column) == (down, not down)
        row, column = cell.row + down, cell.column + (not down)
        if follows and sheet.at(row, column) is None:
            yield cell, row, column


def _wants(sheet: Sheet, model: Cell, empty: Cell, formula: str) -> bool:
    references = parse(formula).references
    moved = [
        r
        for r, o in zip(references, parse(model.formula).references, strict=False)
        if r.area != o.area
    ]
    if not moved or any(r.sheet for r in moved) or not evaluate(sheet, formula):
        return False
    inputs = [cell for reference in moved for cell in sheet.within(reference.area)]
    if len(inputs) < sum(r.area.size for r in moved) or any(cell is model for cell in inputs):
        return False
    if empty.row == model.row:
        return is_series(sheet, model, empty)
    # The row must be an item like the one above: filled in the same columns, and in the same way.
    own, above = sheet.rows.get(empty.row, []), sheet.rows[model.row]
    alike = [(c.column, sheet.pattern(c)) for c in own] == [
        (c.column, sheet.pattern(c)) for c in above if c is not model
    ]
    label = sheet.label(empty.row, empty.column)
    return alike and bool(label) and not is_total(label)
