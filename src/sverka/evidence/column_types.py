"""Give a table's column one type, and turn its cells into values of that type.

Cells are judged by their shape, which is their text with every digit made a 1. A million amounts
have a few dozen shapes, so the reading of numbers runs a few dozen times.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from sverka.language.numbers import find_numbers

Value = float | int | str | None
JOINT = "\0"
MOST_SHAPES = 500
"""A column with more shapes than this holds words."""
MOST_PLACEHOLDERS = 3
_ONES = str.maketrans("023456789０１２３４５６７８９．，－", "1" * 19 + ".,-")
_NARROW = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_PLAIN = re.compile(r"-?1+(?:\.1+)?(?:[eE][-+]?1+)?")
_CODE = re.compile(r"\x000\d+\x00|\x00\d{16,}\x00")
_ISO = re.compile(r"1111-11-11(?: 11:11(?::11(?:\.1+)?)?)?")
_DAY = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)")
_CLOCK = re.compile(
    r"(?:^|,? |T)(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?(?: ?([ap])m)?(Z|[-+]\d\d:\d\d)?$", re.I
)
_DECIMALS = {
    ",": re.compile(r"1,(?:1{1,2}|1{4,})(?![1.,])|1[. \xa0\u202f]111,1|1111,1|1\.111\.111"),
    ".": re.compile(r"1\.(?:1{1,2}|1{4,})(?![1.,])|1[, \xa0\u202f']111\.1|1111\.1|1,111,111"),
}


class Amount(NamedTuple):
    """How to read the cells of one shape."""

    start: int
    end: int
    factor: float
    unit: str


class Style(NamedTuple):
    """All that decides how a column's cells are read."""

    type: Literal["number", "date", "text"]
    mark: str = ""
    """The decimal mark of numbers, or `d` or `m` for what comes first in a date."""
    units: bool = False
    """Its amounts have several units, which get a column of their own."""


@dataclass
class Column:
    """What the cells of a column, given in any number of parts, show about its type."""

    language: str
    shapes: Counter[str] = field(default_factory=Counter)
    marks: set[str] = field(default_factory=set)
    orders: set[str] = field(default_factory=set)
    dated: set[str] = field(default_factory=set)
    is_text: bool = False
    is_learnt: bool = False

    def learn(self, cells: Sequence[str]) -> list[str]:
        """Take in more cells, and give their shapes."""
        if self.is_text:
            return []
        joined = JOINT.join(cells)
        shapes = joined.translate(_ONES).split(JOINT)
        if self.is_learnt:
            return shapes
        counts = Counter(shapes)
        counts.pop("", None)
        if new := counts.keys() - self.shapes.keys():
            examples = dict(zip(shapes, cells, strict=True))
            for shape in new if len(new) <= MOST_SHAPES else ():
                if "1" in shape and len(shape) < 40 and iso_date(examples[shape], "?"):
                    self.dated.add(shape)
                elif _amount(shape, ".", self.language) or _amount(shape, ",", self.language):
                    self.marks.update(m for m, found in _DECIMALS.items() if found.search(shape))
        self.shapes.update(counts)
        framed = f"{JOINT}{joined}{JOINT}"
        self.marks.update(mark for mark in ".," if f"{JOINT}0{mark}" in framed)
        has_codes = any(map(str.isdigit, counts)) and bool(_CODE.search(framed))
        self.is_text = has_codes or len(self.shapes) > MOST_SHAPES
        if any(map(_DAY.match, self.dated)):
            for day in filter(None, map(_DAY.match, {cell[:10] for cell in cells})):
                if day[2] == "." or int(day[1]) > 12:
                    self.orders.add("d")
                elif int(day[3]) > 12:
                    self.orders.add("m")
        return shapes

    def style(self, usual_mark: str) -> Style:
        """`usual_mark` is the table's decimal mark, for a column that does not show its own."""
        if self.is_text or not self.shapes:
            return Style("text")
        if 2 * sum(self.shapes[shape] for shape in self.dated) > self.shapes.total():
            order = "".join(self.orders)
            unclear = len(order) != 1 and any(map(_DAY.match, self.dated))
            return Style("text") if unclear else Style("date", order[:1])
        mark = next(iter(self.marks)) if len(self.marks) == 1 else usual_mark
        amounts = self.amounts(mark)
        count = sum(self.shapes[shape] for shape in amounts)
        others = self.shapes.keys() - amounts.keys()
        only_placeholders = len(others) <= MOST_PLACEHOLDERS and not any(map(_has_words, others))
        if count and (only_placeholders or 2 * count > self.shapes.total()):
            return Style("number", mark, len(self.units(mark)) > 1)
        return Style("text")

    def amounts(self, mark: str) -> dict[str, Amount]:
        """The shapes that are one amount each."""
        shapes = self.shapes.keys() - self.dated
        return {s: amount for s in shapes if (amount := _amount(s, mark, self.language))}

    def units(self, mark: str) -> list[str]:
        return sorted({amount.unit for amount in self.amounts(mark).values()} - {""})

    def values(
        self, cells: Sequence[str], shapes: list[str], style: Style
    ) -> list[Sequence[Value]]:
        """The cells as SQLite takes them, and their units if the style keeps those.

        Empty text stands for NULL. In a column of numbers so does any cell with no digit.
        """
        joined = JOINT.join(cells)
        if style.type == "text":
            if not unicodedata.is_normalized("NFC", joined):
                # An accent may be stored apart from its letter, and the two spellings look alike.
                cells = unicodedata.normalize("NFC", joined).split(JOINT)
            # A brief shows any run of spaces as one, and a query must match what it shows.
            is_spaced = any(space in joined for space in ("  ", "\xa0", "\n", "\t"))
            return [[" ".join(cell.split()) for cell in cells] if is_spaced else cells]
        if not joined.isascii():
            cells = joined.translate(_NARROW).split(JOINT)
        if style.type == "date":
            if all(map(_ISO.fullmatch, self.dated)):
                return [cells]
            return [[iso_date(cell, style.mark) or cell for cell in cells]]
        if style.mark == "." and all(map(_PLAIN.fullmatch, self.shapes)):
            return [cells]
        amounts = self.amounts(style.mark)
        found = list(map(amounts.get, shapes))
        tables = {
            m: str.maketrans(m, ".", " \xa0\u202f\u2009'’" + ".,".replace(m, "")) for m in ".,"
        }
        table_of = {shape: tables[_own_mark(shape) or style.mark] for shape in amounts}
        numbers: list[Value] = [
            float(cell[a.start : a.end].translate(table_of[shape])) * a.factor
            if a
            else (cell if _has_digits(shape) else None)
            for cell, shape, a in zip(cells, shapes, found, strict=True)
        ]
        return [numbers, [a.unit if a else "" for a in found]] if style.units else [numbers]

    def note(self, style: Style) -> str:
        """What a reader of the values would not expect."""
        if style.type == "text":
            unclear = not self.is_text and 2 * sum(map(self.shapes.__getitem__, self.dated))
            return "dates as written: day or month may be first" * (unclear > self.shapes.total())
        read = self.dated if style.type == "date" else self.amounts(style.mark).keys()
        others = self.shapes.keys() - read
        blank = sorted(s for s in others if style.type == "number" and not _has_digits(s))
        # The only digit that such a shape can have is that of #DIV/0!.
        shown = ", ".join(repr(shape[:20].replace("1", "0")) for shape in blank[:4])
        notes = [f"{shown} read as null"] if blank else []
        if kept := sum(self.shapes[shape] for shape in others - set(blank)):
            notes.append(f"{kept} cells are no {style.type} and stay text")
        if style.type == "number" and not style.units:
            notes += [f"in {unit}" for unit in self.units(style.mark)]
        return ", ".join(notes)


def _has_words(shape: str) -> bool:
    return _has_digits(shape) or len(shape) > 12


def _has_digits(shape: str) -> bool:
    return shape != "#DIV/1!" and any(map(str.isdigit, shape))


def _own_mark(shape: str) -> str:
    marks = [mark for mark, found in _DECIMALS.items() if found.search(shape)]
    return marks[0] if len(marks) == 1 else ""


@lru_cache(maxsize=1 << 12)
def _amount(shape: str, mark: str, language: str) -> Amount | None:
    if "1" not in shape or len(shape) > 40:
        return None
    if _PLAIN.fullmatch(shape):
        return Amount(0, len(shape), 1, "")
    mark = _own_mark(shape) or mark
    # Ledgers write a credit as 120.50-, and spaces between thousands are safe to drop in a cell.
    text = shape.removesuffix("-")
    closed = re.sub(r"(?<=1)[ \xa0\u202f\u2009'’](?=111(?!1))", "1", text)
    numbers = find_numbers(closed, language, mark=mark)
    if len(numbers) != 1 or numbers[0].kind != "amount" or numbers[0].text != closed:
        return None
    number = numbers[0]
    if not re.fullmatch(r"[1.,]+", digits := number.part(number.digits)) or digits.count(mark) > 1:
        return None
    sign = -1 if number.value < 0 or text != shape else 1
    return Amount(*number.digits, sign * number.scale, number.currency or number.unit)


def iso_date(text: str, order: str) -> str:
    """A date, a time or both as ISO text, or nothing. With the order `?`, either may be first."""
    if not (clock := _CLOCK.search(text)):
        return _iso_day(text, order)
    hour = int(clock[1]) % 12 + 12 * (clock[4] in "pP") if clock[4] else int(clock[1])
    time = f"{hour:02}:{clock[2]}{clock[3] or ''}{clock[5] or ''}"
    if not clock.start():
        return time
    day = _iso_day(text[: clock.start()], order)
    return day and f"{day} {time}"


@lru_cache(maxsize=1 << 14)
def _iso_day(text: str, order: str) -> str:
    if parts := _DAY.fullmatch(text):
        day, month, year = int(parts[1]), int(parts[3]), int(parts[4])
        if order == "m" or (order == "?" and month > 12):
            day, month = month, day
        year += 0 if year > 99 else 2000 if year < 70 else 1900
    else:
        numbers = find_numbers(text)
        if len(numbers) != 1 or numbers[0].kind != "date" or len(text) > len(numbers[0].text) + 3:
            return ""
        digits = int(numbers[0].value)
        year, month, day = digits // 10_000, digits // 100 % 100, digits % 100
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return ""
