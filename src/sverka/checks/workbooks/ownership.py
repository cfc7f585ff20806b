"""Which cells the checks of workbooks speak for, so that no cell is judged twice."""

from sverka.checks.workbooks.findings import flags
from sverka.checks.workbooks.origin import origin_of
from sverka.checks.workbooks.request import is_answer
from sverka.checks.workbooks.sheets import Workbook, delivered
from sverka.evidence.case import Case
from sverka.records.document import Cell, Document, Table


def is_workbook_matter(case: Case, document: Document, table: Table, cell: Cell) -> bool:
    """True for a formula, a cell given in the input, the asked answer and a flagged cell."""
    book = case.once(_by_document).get(id(document))
    if book is None or not table.is_sheet:
        return False
    sheet = book.sheets[table.name]
    origin = origin_of(sheet)
    return (
        sheet.is_computed(cell)
        or (origin is not None and origin.has(cell))
        or is_answer(sheet, cell.row, cell.column)
        or (sheet.name, cell.row, cell.column) in book.once(flags)
    )


def _by_document(case: Case) -> dict[int, Workbook]:
    return {id(book.document): book for book in case.once(delivered)}
