"""A typed number, or nothing at all, where the rest of a row or column has a formula."""

from collections.abc import Iterator
from itertools import pairwise

from sverka.checks.workbooks.arithmetic import evaluate, terms
from sverka.checks.workbooks.departures import fits
from sverka.checks.workbooks.flags import DOUBTFUL, LATENT, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import is_series, is_total
from sverka.checks.workbooks.lines import Line, Rule, lines
from sverka.checks.workbooks.request import wants_formulas
from sverka.checks.workbooks.sheets import Sheet, Workbook, is_number, is_percent, name_of
from sverka.documents.workbook.formats import general, writer
from sverka.documents.workbook.formulas import parse
from sverka.evidence.case import Case
from sverka.language.numbers import find_numbers
from sverka.records.document import Cell

TYPED, MISSING = "typed-number", "missing-formula"


def typed_numbers(book: Workbook) -> Iterator[Flag]:
    for line in book.once(lines):
        for own, cells, around in line.runs():
            for usual in dict.fromkeys(rule for rule in around if rule and not own):
                for cell in cells if len(usual.cells) > max(len(cells), 1) else ():
                    if found := _typed(line, cell, usual, around == [usual, usual], len(cells)):
                        yield found


def _typed(line: Line, cell: Cell, usual: Rule, inside: bool, run: int) -> Flag | None:
    sheet, expected, model = line.sheet, line.expected(usual, cell), usual.cells[0]
    assert isinstance(cell.value, float)
    # A chain starts from a typed number, and subtotals stand among typed ones.
    if line.reads_itself(model) and not (inside and run == 1 and usual.is_dense):
        return None
    if not fits(sheet, cell, expected) or is_percent(cell) != is_percent(model):
        return None
    result = evaluate(sheet, expected)
    if not cell.value and not result:
        return None
    if _is_among_parts(sheet, cell, expected):
        return None
    agrees = result is not None and _agrees(cell, result, expected)
    # Beside other typed numbers, it belongs to a line of inputs that crosses this one.
    is_input = any(is_number(other) and not other.formula for other in line.beside(cell))
    is_lone = inside and run == 1 and len(usual.cells) > 3 and usual.is_dense
    is_input = is_input and not is_lone and not _reads_beside(line, cell, expected)
    is_near = run == 1 and bool(result and 0.5 < cell.value / result < 2)
    is_near = is_near and (inside or len(usual.cells) > 2)
    if not agrees and (is_input or not (usual.is_run or usual.is_dense) or not (inside or is_near)):
        return None
    reason = f"It is a typed number, while {len(usual.cells)} cells of its {line.name}, such as "
    reason += f"{name_of(model)}, hold a formula. Here that is {would_give(sheet, cell, expected)}."
    settled = run == 1 and len(usual.cells) > 2 and _has_inputs(sheet, expected)
    settled = settled and not _may_be_meant(line, cell, agrees)
    # A typed zero switches a line off, and a rounding difference may be the truer figure.
    is_exact = result is not None and writer(cell.number_format)(result) == cell.text
    settled = settled and usual.is_dense and bool(cell.value) and agrees == is_exact
    settled = settled and (agrees or inside or _is_sibling(line, cell, model))
    stakes = LATENT if agrees else WRONG if inside else DOUBTFUL
    found = flag(TYPED, sheet, cell, reason, stakes, cites=model, formula=expected * settled)
    if line.is_set_apart(cell, usual) or not (cell.value or wants_formulas(sheet.book.case.task)):
        found.verdict, found.stakes, found.formula = "qualified", LATENT, ""
    elif agrees and not wants_formulas(sheet.book.case.task):
        found.verdict, found.formula = "qualified", ""
        found.reason += " It is right today, but will not follow its inputs."
    return found


def _agrees(cell: Cell, result: float, formula: str) -> bool:
    """Whether a typed number is the result, but for its own rounding and that of a sum's parts."""
    assert isinstance(cell.value, float)
    unit = 10.0 ** -len(general(cell.value).partition(".")[2])
    parts = len(terms(formula))
    slack = min(unit * max(parts, 1) / 2, abs(result) * (0.02 if parts else 0.01))
    return writer(cell.number_format)(result) == cell.text or abs(result - cell.value) <= slack


def _is_among_parts(sheet: Sheet, cell: Cell, formula: str) -> bool:
    """A number of the size of a sum's parts is their average or their last, and no total."""
    assert isinstance(cell.value, float)
    added = terms(formula)
    parts = [
        c.value for spot in added if (c := sheet.at(*spot)) and type(c.value) is float and c.value
    ]
    if len(parts) < 3 or min(added.values()) < 0 or min(parts) < 0:
        return False
    return min(parts) <= cell.value <= max(parts) < 0.7 * sum(parts)


def _is_sibling(line: Line, cell: Cell, model: Cell) -> bool:
    """Whether a total of the line counts the two cells as like things."""
    added = (terms(other.formula) for other in line.cells[-3:] if other.formula)
    return any(all((c.row, c.column) in spots for c in (cell, model)) for spots in added)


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
