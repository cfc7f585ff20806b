"""A place in a file, as a person would say it."""

import re
from typing import Any

from pydantic_core import CoreSchema, core_schema

_CELLS = re.compile(r"(.+)!\$?([A-Z]{1,3})\$?(\d{1,9})(?::\$?[A-Z]{1,3}\$?(\d{1,9}))?")
_NUMBERED = re.compile(r"(p|L|slide )(\d{1,9})(?:-\1?(\d{1,9}))?(?!\d)")


class Locator(str):
    """`Budget!F14`, `p12`, `L30-L34` or `slide 3`. It is stored and shown as those words."""

    __slots__ = ()

    @property
    def sheet(self) -> str:
        """The sheet's name, or nothing if this is no place in a workbook."""
        cells = _CELLS.fullmatch(self)
        return cells[1] if cells else ""

    @property
    def cell(self) -> tuple[int, int] | None:
        """The row and column of its first cell, counting from 1."""
        if not (cells := _CELLS.fullmatch(self)):
            return None
        column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(cells[2])))
        return int(cells[3]), column

    @property
    def page(self) -> int | None:
        """The page of a PDF or the slide of a deck, counting from 1."""
        found = _NUMBERED.match(self)
        return int(found[2]) if found and found[1] != "L" else None

    @property
    def lines(self) -> range:
        """The lines of a text file that it covers."""
        found = _NUMBERED.match(self)
        if not found or found[1] != "L":
            return range(0)
        return range(int(found[2]), int(found[3] or found[2]) + 1)

    @classmethod
    def __get_pydantic_core_schema__(cls, _type: Any, _handler: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())
