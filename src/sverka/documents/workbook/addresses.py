"""Cell addresses, areas and locators."""

import re
from functools import cache
from typing import NamedTuple

from sverka.records.document import column_letters

LAST_ROW = 1_048_576
LAST_COLUMN = 16_384

Spot = tuple[int, int]
"""A row and a column, from 1."""

_AREA = re.compile(r"\$?([A-Z]{1,3})\$?([1-9]\d{0,6})(?::\$?([A-Z]{1,3})\$?([1-9]\d{0,6}))?")


class Area(NamedTuple):
    """A rectangle of cells, ends included."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        first, last = address(self.top, self.left), address(self.bottom, self.right)
        return first if first == last else f"{first}:{last}"

    @property
    def size(self) -> int:
        return (self.bottom - self.top + 1) * (self.right - self.left + 1)

    def holds(self, row: int, column: int) -> bool:
        return self.top <= row <= self.bottom and self.left <= column <= self.right

    def spots(self) -> list[Spot]:
        columns = range(self.left, self.right + 1)
        return [(row, column) for row in range(self.top, self.bottom + 1) for column in columns]


@cache
def column_number(letters: str) -> int:
    """A is 1 and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - 64
    return number


def address(row: int, column: int) -> str:
    """Row 14 of column 6 is F14."""
    return f"{column_letters(column)}{row}"


def parse_area(text: str) -> Area | None:
    """`F14` or `A1:F14`, if it is one and lies on a sheet."""
    match = _AREA.fullmatch(text.strip().upper())
    if not match:
        return None
    top, bottom = sorted((int(match[2]), int(match[4] or match[2])))
    left, right = sorted((column_number(match[1]), column_number(match[3] or match[1])))
    return Area(top, left, bottom, right) if bottom <= LAST_ROW and right <= LAST_COLUMN else None


def parse_locator(locator: str) -> tuple[str, Area] | None:
    """The sheet and area of `Budget!F14` or `'My sheet'!A1:B2`. The sheet may be empty."""
    sheet, _, cells = locator.rpartition("!")
    area = parse_area(cells)
    return (unquote(sheet), area) if area else None


def unquote(sheet: str) -> str:
    """A sheet's name, from the way a formula writes it."""
    if len(sheet) > 2 and sheet[0] == sheet[-1] == "'":
        return sheet[1:-1].replace("''", "'")
    return sheet
