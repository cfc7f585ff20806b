"""What a formula of plain arithmetic gives, and which cells it adds up.

This answers "what would the neighbours' formula give here?" without starting an engine. Anything
beyond arithmetic and a few functions has no answer.
"""

import ast
import math
import operator
import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from sverka.checks.formulas.sheets import Sheet
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formats import writer
from sverka.documents.workbook.formulas import parse
from sverka.records.document import Cell

MOST_TERMS = 2_000
LONGEST = 600

Terms = Counter[tuple[int, int]]
"""How many times each cell is added, or with a negative count subtracted."""

_SHEET = re.compile(r"(?:'(?:[^']|'')+'|[\w.]+)!$")
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
}
_FUNCTIONS: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "AVERAGE": lambda values: math.fsum(values) / len(values),
    "MIN": lambda values: min(values, default=0),
    "MAX": lambda values: max(values, default=0),
    "ABS": lambda values: abs(values[0]),
    "ROUND": lambda values: round(values[0] * (1 + 2**-51), int(values[1])),
}


def evaluate(sheet: Sheet, formula: str) -> float | None:
    """The formula's result on this sheet, if it is plain arithmetic over numbers."""
    references = parse(formula).references

    def cells(node: ast.Name) -> list[Cell]:
        reference = references[int(node.id[1:])]
        target = sheet.other(reference.sheet)
        if target is None or reference.area.size > 50 * MOST_TERMS:
            raise ValueError
        found = target.within(reference.area)
        if any(cell.state == "error" or cell.value is None for cell in found):
            raise ValueError
        return found

    def values(node: ast.expr) -> list[float]:
        if isinstance(node, ast.Name):
            return [cell.value for cell in cells(node) if type(cell.value) is float]
        return [value(node)]

    def value(node: ast.expr | None) -> float:
        match node:
            case ast.Constant(value=int() | float() as number):
                return float(number)
            case ast.Name() if len(found := values(node)) == len(cells(node)) <= 1:
                return sum(found)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
                return value(node.operand) * (-1 if isinstance(sign, ast.USub) else 1)
            case ast.BinOp():
                return _OPERATORS[type(node.op)](value(node.left), value(node.right))
            case ast.Call(func=ast.Name(id=name)):
                return _FUNCTIONS[name]([v for argument in node.args for v in values(argument)])
        raise ValueError

    try:
        return value(_tree(formula))
    except (ValueError, LookupError, ArithmeticError):
        return None


def would_give(sheet: Sheet, cell: Cell, formula: str) -> str:
    """The formula and, where that can be worked out, its result in the cell's format."""
    result = evaluate(sheet, formula)
    shown = formula if len(formula) <= 120 else f"{formula[:119]}…"
    return shown if result is None else f"{shown}, which gives {writer(cell.number_format)(result)}"


def terms(formula: str) -> Terms:
    """The cells of its own sheet that a formula adds and subtracts, if it does nothing else."""
    references, found = parse(formula).references, Terms()

    def add(node: ast.expr | None, sign: int) -> None:
        match node:
            case ast.Name():
                reference = references[int(node.id[1:])]
                area: Area = reference.area
                if reference.sheet or area.size > MOST_TERMS:
                    raise ValueError
                found.update(dict.fromkeys(area.spots(), sign))
            case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
                add(node.operand, -sign if isinstance(node.op, ast.USub) else sign)
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                add(node.left, sign)
                add(node.right, -sign if isinstance(node.op, ast.Sub) else sign)
            case ast.Call(func=ast.Name(id="SUM")):
                for argument in node.args:
                    add(argument, sign)
            case _:
                raise ValueError

    try:
        add(_tree(formula), 1)
    except (ValueError, LookupError):
        return Terms()
    return found


@lru_cache(maxsize=1 << 12)
def _tree(formula: str) -> ast.expr | None:
    """The formula as a Python expression in which `r0` is the first reference. It is never run."""
    parsed = parse(formula)
    if len(formula) > LONGEST or parsed.names or '"' in formula or "[" in formula:
        return None
    pieces, done = list[str](), 1
    for number, reference in enumerate(parsed.references):
        pieces += _SHEET.sub("", formula[done : reference.start]).upper(), f"r{number}"
        done = reference.end
    text = "".join(pieces) + formula[done:].upper()
    # Excel reads -2^2 and 2^3^2 otherwise than Python does.
    if "#" in text or ("^" in text and (text.count("^") > 1 or re.search(r"(^|[(*/,+-])-", text))):
        return None
    text = re.sub(r"([\d.]+)%", r"(\1/100)", text).replace("^", "**")
    try:
        return ast.parse(" ".join(text.split()), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
