"""Results that are plainly wrong or unknown: errors, outdated results and failed check cells."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, starmap

from sverka.checks.workbooks.arithmetic import terms, unrounded
from sverka.checks.workbooks.flags import DOUBTFUL, LATENT, WRONG, Flag, flag
from sverka.checks.workbooks.labels import CHECK, DIFFERENCE
from sverka.checks.workbooks.request import is_answer
from sverka.checks.workbooks.sheets import Workbook, is_label
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formats import general
from sverka.documents.workbook.formulas import OTHER_FILE
from sverka.records.document import Cell

ERROR, STALE, UNCOMPUTED, FAILED = "cell-error", "stale-result", "not-computed", "failed-check"

MOST = 2_000
_CAUSES = {
    "#DIV/0!": "It divides by zero or by an empty cell.",
    "#REF!": "It refers to a cell or sheet that does not exist.",
    "#NAME?": "It uses a name or function that does not exist.",
    "#VALUE!": "One of its operands is of the wrong kind, such as text for a number.",
    "#N/A": "It looks for something that is not there.",
    "#NUM!": "Its result is no number.",
    "#CIRC!": "It depends on its own result.",
}
_FAILS = re.compile(
    r"false|err(?:or)?|fail(?:ed)?|mismatch|check|no|not ok|out of balance|unbalanced|[x✗✘]|fehler"
    r"|falsch|prüfen|nein|ошибка|нет|расхождение|не сходится|ложь|[错錯][误誤]|不[平符]|不一致|否",
    re.I,
)


def errors(book: Workbook) -> Iterator[Flag]:
    """Only where an error starts, and in the answer. The others merely pass it on."""

    @cache
    def contents(name: str, area: Area) -> tuple[set[str], bool]:
        """The errors in an area, and whether it holds anything but zeros."""
        cells = book.sheets[name].within(area)
        return {c.text for c in cells if c.state == "error"}, any(c.value for c in cells)

    for sheet in book:
        for cell in islice((cell for cell in sheet if cell.state == "error"), MOST):
            if cell.value == "#N/A" and re.search(r"\bNA\(\)", cell.formula, re.I):
                continue
            asked = is_answer(sheet, cell.row, cell.column)
            inputs = list(starmap(contents, book.resolver.inputs(sheet.name, cell.formula)))
            passed_on = cell.text != "#CIRC!" and any(cell.text in found for found, _ in inputs)
            if not asked and (passed_on or (not cell.formula and sheet.is_computed(cell))):
                continue
            cause = _CAUSES.get(cell.text, "") if cell.formula and not passed_on else ""
            found = flag(ERROR, sheet, cell, f"It shows {cell.text}. {cause}".strip(), WRONG)
            found.verdict = "refuted"
            is_blank = inputs and not any(filled for _, filled in inputs)
            if cell.value == "#DIV/0!" and not asked and is_blank:
                found.verdict, found.stakes = "qualified", LATENT
                found.reason = "It shows #DIV/0! for as long as all its inputs are empty or zero."
            yield found


def stale_results(book: Workbook) -> Iterator[Flag]:
    for sheet in book:
        for cell in (cell for cell in sheet.formulas if cell.state == "stale"):
            stored = general(cell.stored) if isinstance(cell.stored, float) else cell.stored
            reason = f"The file stores {stored} as its result, but the formula gives {cell.text}. "
            reason += "A viewer that does not recalculate shows the old one."
            if stored is None:
                reason = f"It gives {cell.text}, but the file stores no result and is set not to "
                reason += "calculate, so a viewer may show 0."
            in_array = (cell.row, cell.column) in sheet.spilled
            yield flag(STALE, sheet, cell, reason, formula="" if in_array else cell.formula)


def uncomputed(book: Workbook) -> Iterator[Flag]:
    for sheet in book:
        for cell in (cell for cell in sheet.formulas if cell.state == "uncomputed"):
            cause = "It reads another file" if OTHER_FILE.search(cell.formula) else ""
            reason = cause or "It could not be worked out here"
            unknown = cell.value is None
            reason += ", and no result is stored." if unknown else ", so its stored result stands."
            stakes = WRONG if unknown else LATENT
            yield Flag(UNCOMPUTED, sheet, cell.row, cell.column, reason, stakes, "unchecked")


def failed_checks(book: Workbook) -> Iterator[Flag]:
    """The workbook's own checks: a difference that should be zero, or a test that says no."""
    for sheet in book:
        titles = " ".join([sheet.name, *(c.text for row in sheet.table.rows[:2] for c in row[:1])])
        for cells in sheet.copies.values():
            for cell in (c for c in cells[:MOST] if c.state != "uncomputed" and _says_no(c)):
                words = sheet.label(cell.row, cell.column)
                if len(cells) == 1 or cells[0].row == cells[1].row:
                    named = CHECK.search(words) or (
                        CHECK.search(titles) and DIFFERENCE.search(words)
                    )
                else:
                    named = None
                if not named:
                    break
                if not is_answer(sheet, cell.row, cell.column):
                    reason = f"The workbook's own check “{words[:60]}” does not pass: {cell.text}."
                    label = next(c for c in sheet.rows[cell.row] if is_label(c))
                    yield flag(FAILED, sheet, cell, reason, DOUBTFUL, cites=label)


def _says_no(cell: Cell) -> bool:
    if not isinstance(cell.value, float):
        return cell.value is False or bool(_FAILS.fullmatch(cell.text.strip(" !.")))
    if abs(cell.value) < 0.005 or "-" not in cell.formula:
        return False
    formula = unrounded(cell.formula).replace("ABS(", "(")
    return bool(terms(re.sub(r"(?:'[^']+'|[\w.]+)!", "", formula)))
