"""Passages as a model is shown them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from sverka.evidence.corpus import Place
from sverka.records.document import Cell, Table, column_letters

MOST_FORMULAS = 12


def show(places: Iterable[Place], *, names: Mapping[str, str] | None = None) -> str:
    """Passages under their file, one to a line, each with its id and locator.

    `names` renames rollouts. A passage's own line breaks are indented, so that its text cannot
    pass for another passage or file.
    """
    blocks = []
    for (rollout, file), group in groupby(places, lambda p: (p.document.rollout, p.document.name)):
        owner = f"{(names or {}).get(rollout, rollout)}: " if rollout else ""
        lines = [indented(f"## {owner}{file}")]
        previous = None
        for place in group:
            if previous is not None and place.index != previous + 1:
                lines.append("...")
            lines.append(line(place))
            previous = place.index
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def line(place: Place) -> str:
    """One passage, with what a reader of the file would see beside it."""
    passage = place.passage
    parts = [f"[{place.id}] {passage.locator}: {passage.text}"]
    if passage.hidden:
        parts.append("(hidden)")
    if passage.deleted:
        parts.append(f"(a tracked change deleted: {passage.deleted})")
    elif passage.revised:
        parts.append("(a tracked change)")
    if row := _sheet_row(place):
        parts += _cell_notes(*row)
    else:
        parts.extend(f"(remark: {remark})" for remark in passage.remarks)
    return indented(" ".join(parts))


def _sheet_row(place: Place) -> tuple[Table, list[Cell]] | None:
    if place.document.format != "workbook" or place.passage.kind != "row":
        return None
    for table in place.document.tables:
        if table.is_sheet and table.name == place.passage.section:
            at = bisect_left(table.rows, place.index, key=lambda row: row[0].passage)
            if at < len(table.rows) and table.rows[at][0].passage == place.index:
                return table, table.rows[at]
    return None


def _cell_notes(table: Table, cells: list[Cell]) -> Iterator[str]:
    """What the shown values of a row do not tell."""
    if formulas := list(_formulas(cells)):
        more = f"; {len(formulas) - MOST_FORMULAS} more" if formulas[MOST_FORMULAS:] else ""
        yield f"(formulas: {'; '.join(formulas[:MOST_FORMULAS])}{more})"
    hidden = [c for c in cells if any(a <= c.column <= b for a, b in table.hidden_columns)]
    if hidden and not table.hidden:
        yield f"(in hidden columns: {', '.join(map(_address, hidden))})"
    for cell in cells:
        if cell.state == "stale":
            yield f"({_address(cell)} is recalculated: the file stores {cell.stored})"
        if cell.comment:
            yield f"(remark on {_address(cell)}: {cell.comment})"


def _formulas(cells: list[Cell]) -> Iterator[str]:
    """A formula that is copied along the row is written once, so that one that differs shows."""
    from sverka.documents.workbook.formulas import relative

    def pattern(numbered: tuple[int, Cell]) -> tuple[int, str]:
        number, cell = numbered
        return cell.column - number, relative(cell.formula, cell.row, cell.column)

    for _, run in groupby(enumerate(cell for cell in cells if cell.formula), pattern):
        first, *copies = (cell for _, cell in run)
        copied = f", copied to {_address(copies[-1])}" if copies else ""
        yield f"{_address(first)} {first.formula}{copied}"


def _address(cell: Cell) -> str:
    return f"{column_letters(cell.column)}{cell.row}"


def indented(text: str) -> str:
    """Text whose later lines cannot pass for a heading or an item of the brief that quotes it."""
    return "\n  ".join(text.splitlines())
