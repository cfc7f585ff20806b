"""A deduction taken the wrong way round, so that it raises what it should lower."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sverka.checks.workbooks.arithmetic import terms, unrounded
from sverka.checks.workbooks.flags import DOUBTFUL, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import ADDS_BACK, DEDUCTION, GAP, NET, is_series
from sverka.checks.workbooks.sheets import MOST_COPIES, Sheet, Workbook, is_number, name_of
from sverka.documents.workbook.formulas import parse
from sverka.language.words import content_words
from sverka.records.document import Cell

SIGN = "wrong-sign"
MOST_TERMS = 8


class Effect(NamedTuple):
    """What one term does to one copy of a formula."""

    cell: Cell
    gross: Cell
    amount: Cell
    sign: int
    raises: bool


def wrong_signs(book: Workbook) -> Iterator[Flag]:
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            count = len(pattern.parsed.references)
            if 1 < count <= MOST_TERMS and terms(unrounded(pattern.formula)):
                for index in range(1, count):
                    effects = [e for c in cells[:MOST_COPIES] for e in _effects(sheet, c, index)]
                    if effects and all(effect.raises for effect in effects):
                        yield from _judge(sheet, effects, index, count)


def _effects(sheet: Sheet, cell: Cell, index: int) -> Iterator[Effect]:
    references, signs = parse(cell.formula).references, terms(unrounded(cell.formula))
    gross = sheet.at(*references[0].area[:2])
    for amount in sheet.within(references[index].area):
        if gross and is_number(gross) and isinstance(amount.value, float) and amount.value:
            sign = signs[amount.row, amount.column]
            yield Effect(cell, gross, amount, sign, sign * amount.value > 0)


def _judge(sheet: Sheet, effects: list[Effect], index: int, count: int) -> Iterator[Flag]:
    """A whole line of negative amounts that is subtracted is in doubt, whatever it is called."""
    cell, gross, amount, sign, _ = effects[0]
    in_row = gross.row == amount.row == cell.row
    if not in_row and not gross.column == amount.column == cell.column:
        return
    words = sheet.header if in_row else sheet.label
    own, whole, taken = (words(c.row, c.column) for c in (cell, gross, amount))
    if ADDS_BACK.search(own) or GAP.search(own) or (in_row and is_series(sheet, gross, amount)):
        return
    if any(not isinstance(e.gross.value, float) or e.gross.value <= 0 for e in effects):
        return
    is_net = bool(NET.search(own))
    is_deduction = bool(DEDUCTION.search(taken)) and not DEDUCTION.search(whole)
    is_named = is_net and not set(content_words(taken)).isdisjoint(content_words(own))
    is_line = len(effects) > 1
    if sign > 0:
        # To add a cost is usual in a longer formula: it is refunded, or charged on.
        if not (is_net and is_deduction and count == 2):
            return
    elif not (is_line or is_net or is_deduction) or (ADDS_BACK.search(taken) and not is_net):
        return
    # One negative cost may be a reversal. A line of them, or a sum, is a sign convention.
    settled = sign < 0 and (is_line or bool(amount.formula))
    settled = settled and (
        is_named or (is_net and is_deduction) or (is_line and (is_net or is_deduction))
    )
    for effect in {id(effect.cell): effect for effect in effects}.values():
        formula = _turned(effect.cell.formula, index)
        how = "subtracts a negative amount" if sign < 0 else "adds a positive amount"
        reason = f"It {how}, so “{taken[:50]}” in {name_of(effect.amount)} ({effect.amount.text}) "
        reason += f"raises “{own[:50]}”."
        if formula:
            reason += f" As a deduction it is {would_give(sheet, effect.cell, formula)}."
        stakes = WRONG if settled else DOUBTFUL
        yield flag(
            SIGN, sheet, effect.cell, reason, stakes, cites=effect.amount, formula=formula * settled
        )


def _turned(formula: str, index: int) -> str:
    """The formula with the sign of one term turned, if that term has a sign of its own."""
    reference = parse(formula).references[index]
    found = re.search(r"([+-])\s*(SUM\()?$", formula[: reference.start], re.I)
    if not found or (found[2] and not formula[reference.end :].startswith(")")):
        return ""
    return (
        formula[: found.start()] + ("+" if found[1] == "-" else "-") + formula[found.start() + 1 :]
    )
