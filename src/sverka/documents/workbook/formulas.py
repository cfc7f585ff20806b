"""What a formula's text says: its references, its functions and its shape."""

import re
from collections.abc import Callable, Container
from functools import lru_cache
from typing import NamedTuple

from sverka.documents.workbook.addresses import LAST_COLUMN, LAST_ROW, Area, column_number, unquote
from sverka.records.document import column_letters

_STRING = r'"(?:[^"]|"")*+"'
_SHEET = r"'(?:[^']|'')++'|(?:\[\d+\])?[\w.]++(?::[\w.]++)?"
_BRACKETS = r"\[(?:[^\[\]']|'.|\[(?:[^\[\]']|'.)*+\])*+\]"
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?\d{1,7}"
_CELLS = rf"{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW}"
OPAQUE = rf"{_STRING}|'(?:[^']|'')++'|{_BRACKETS}"
"""Text, a quoted sheet or a table's column, in which commas and brackets mean nothing."""
# Strings and brackets are matched too, so that nothing inside them is taken for a reference.
_TOKEN = re.compile(
    rf"{_STRING}"
    rf"|(?:(?!{_COLUMN}{_ROW}:)(?P<sheet>{_SHEET})!)?(?P<cells>{_CELLS})(?![\w.(\[!])"
    rf"|(?:{_SHEET})!|{_BRACKETS}|#[A-Z/0]+[!?]?"
    r"|(?:(?:\d+\.?\d*|\.\d+)(?:[Ee][+-]?\d+)?)"
    r"|(?P<word>[\w\\][\w.]*+)(?P<call>\()?"
)
_CORNER = re.compile(r"(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?")
_PREFIX = re.compile(rf"({_STRING})|_xl(?:fn|ws|pm|op|udf)\.")
_SHORTHAND = re.compile(rf"(?P<spill>(?:(?:{_SHEET})!)?[\w.$]++)#(?![A-Z])|{OPAQUE}")
_OPERAND = re.compile(rf"(?:{OPAQUE}|[\w.$:!])++\(?|.", re.DOTALL)
OTHER_FILE = re.compile(r"\[(?:\d+|[^\[\]]+\.xl\w+)\][^\[\]!]*+!")

# Functions newer than Excel 2007, which Excel knows in a file only by a prefix.
_NEWER = re.compile(
    r"X(?:LOOKUP|MATCH|OR)|(?:MAX|MIN)?IFS|IFNA|SWITCH|CONCAT|DAYS|ISOWEEKNUM|ISFORMULA|FORMULATEXT"
    r"|TEXT(?:JOIN|SPLIT|BEFORE|AFTER)|NUMBERVALUE|UNI(?:QUE|CHAR|CODE)|SORTBY|SEQUENCE|RANDARRAY"
    r"|LET|LAMBDA|MAP|REDUCE|SCAN|MAKEARRAY|BY(?:ROW|COL)|ISOMITTED|[HV]STACK|TO(?:ROW|COL)|TAKE|DROP"
    r"|EXPAND|(?:WRAP|CHOOSE)(?:ROWS|COLS)|(?:ARRAY|VALUE)TOTEXT|REGEX\w+|(?:GROUP|PIVOT)BY|SHEETS?"
    r"|AGGREGATE|RRI|PDURATION|ARABIC|BASE|DECIMAL|BIT\w+|SINGLE|ANCHORARRAY"
    r"|(?!(?:WORKDAY|NETWORKDAYS|ERROR|ISO|ECMA)\.)[A-Z]+(?:\.\w+)+"
)


class Corner(NamedTuple):
    """One end of a reference. A whole column has no row, and a whole row has no column."""

    row: int | None
    column: int | None
    fixed_row: bool
    fixed_column: bool

    def __str__(self) -> str:
        column = "$" * self.fixed_column + column_letters(self.column) if self.column else ""
        return column + ("$" * self.fixed_row + str(self.row) if self.row else "")

    def moved(self, rows: int, columns: int) -> "Corner":
        row = self.row if self.row is None or self.fixed_row else self.row + rows
        column = self.column if self.column is None or self.fixed_column else self.column + columns
        return Corner(row, column, self.fixed_row, self.fixed_column)

    @property
    def on_sheet(self) -> bool:
        return (self.row is None or 1 <= self.row <= LAST_ROW) and (
            self.column is None or 1 <= self.column <= LAST_COLUMN
        )


class Reference(NamedTuple):
    """A cell or range that a formula names."""

    sheet: str
    """Empty for the formula's own sheet."""
    corners: tuple[Corner, ...]
    start: int
    end: int
    """Where the cells, without the sheet, stand in the formula."""

    @property
    def area(self) -> Area:
        first, last = self.corners[0], self.corners[-1]
        top, bottom = sorted((first.row or 1, last.row or LAST_ROW))
        left, right = sorted((first.column or 1, last.column or LAST_COLUMN))
        return Area(top, left, bottom, right)


class Parsed(NamedTuple):
    """The parts of a formula, each in order."""

    references: tuple[Reference, ...]
    functions: tuple[str, ...]
    names: tuple[str, ...]
    """Defined names and tables, in capitals."""


@lru_cache(maxsize=1 << 16)
def parse(formula: str) -> Parsed:
    """Split a formula into its parts."""
    references, functions, names = [], [], []
    for match in _TOKEN.finditer(formula):
        if cells := match["cells"]:
            corners = tuple(map(_corner, cells.split(":")))
            if all(corner.on_sheet for corner in corners):
                sheet = unquote(match["sheet"] or "")
                references.append(Reference(sheet, corners, *match.span("cells")))
        elif match["call"]:
            functions.append(match["word"].upper())
        elif match["word"] and match["word"].upper() not in ("TRUE", "FALSE"):
            names.append(match["word"].upper())
    return Parsed(tuple(references), tuple(functions), tuple(names))


@lru_cache(maxsize=1 << 16)
def _corner(text: str) -> Corner:
    match = _CORNER.fullmatch(text)
    assert match
    fixed_column, letters, fixed_row, digits = match.groups()
    row, column = int(digits) if digits else None, column_number(letters) if letters else None
    return Corner(row, column, bool(fixed_row), bool(fixed_column))


def rewrite(formula: str, cells: Callable[[Reference], str]) -> str:
    """The formula with each reference's cells written anew."""
    pieces, done = list[str](), 0
    for reference in parse(formula).references:
        pieces += (formula[done : reference.start], cells(reference))
        done = reference.end
    return "".join(pieces) + formula[done:]


def shift(formula: str, rows: int, columns: int) -> str:
    """The formula as it is after being copied so many rows down and columns to the right."""

    def moved(reference: Reference) -> str:
        corners = [corner.moved(rows, columns) for corner in reference.corners]
        return ":".join(map(str, corners)) if all(c.on_sheet for c in corners) else "#REF!"

    return rewrite(formula, moved)


def relative(formula: str, row: int, column: int) -> str:
    """The formula in R1C1 form, which is the same for all copies of it."""

    def written(corner: Corner) -> str:
        text = ""
        if corner.row:
            text = f"R{corner.row}" if corner.fixed_row else f"R[{corner.row - row}]"
        if corner.column:
            text += f"C{corner.column}" if corner.fixed_column else f"C[{corner.column - column}]"
        return text

    return rewrite(formula, lambda reference: ":".join(map(written, reference.corners)))


def as_shown(stored: str) -> str:
    """A formula as Excel shows it, from the way that a file stores it."""
    return "=" + (_PREFIX.sub(r"\1", stored) if "_xl" in stored else stored).removeprefix("=")


def _as_functions(formula: str) -> str:
    """A file has no `@` or `#`: it stores `T[[#This Row],[x]]`, `SINGLE()` and `ANCHORARRAY()`."""

    def spelled(match: re.Match[str]) -> str:
        if match["spill"]:
            return f"ANCHORARRAY({match['spill']})"
        if match[0].startswith("[@"):
            columns = match[0][2:-1]
            columns = columns if columns.startswith("[") else f"[{columns}]"
            return "[#This Row]" if columns == "[]" else f"[[#This Row],{columns}]"
        return match[0]

    parts, depth, open_at = [], 0, list[int]()
    for piece in _OPERAND.findall(_SHORTHAND.sub(spelled, formula)):
        if piece == "@":
            open_at.append(depth)
        depth += piece.endswith("(") - (piece == ")")
        parts.append("SINGLE(" if piece == "@" else piece)
        while piece != "@" and open_at and open_at[-1] == depth:
            parts.append(")")
            open_at.pop()
    return "".join(parts)


def as_stored(formula: str, defined: Container[str] = ()) -> str:
    """A formula as a file must store it. Without the prefixes, Excel shows #NAME?."""
    formula = formula.removeprefix("=")
    formula = _as_functions(formula) if "@" in formula or "#" in formula else formula
    parsed = parse(formula)
    binds = "LET" in parsed.functions or "LAMBDA" in parsed.functions

    def prefixed(match: re.Match[str]) -> str:
        word = (match["word"] or "").upper()
        if not word or word.startswith("_XL") or word in defined:
            return match[0]
        if binds and word in parsed.names:
            return f"_xlpm.{match[0]}"
        if match["call"] and word in ("FILTER", "SORT"):
            return f"_xlfn._xlws.{match[0]}"
        return f"_xlfn.{match[0]}" if match["call"] and _NEWER.fullmatch(word) else match[0]

    return _TOKEN.sub(prefixed, formula)
