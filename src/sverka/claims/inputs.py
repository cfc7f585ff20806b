"""Find what a tie cites: one number, or some words, of one source passage."""

import math
import re
from dataclasses import dataclass, replace
from datetime import date

from sverka.evidence.citations import has_words
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import NO_YEAR, FormulaError, Quantity
from sverka.evidence.layout import cell_at, header_of, row_at
from sverka.evidence.numbers import language_in, numbers_at
from sverka.language.numbers import Number, find_numbers
from sverka.language.words import plain
from sverka.records.citation import Quote
from sverka.records.locator import Locator

NAME = "name"
"""The unit of digits that only name something, such as a clause. They give no amount."""
_DASH = re.compile(r"\| \W?\s?([-–—])(?: \||$)")
"""A cell with a dash, which is how a table prints zero."""


@dataclass(frozen=True, slots=True)
class Input:
    """A place in a source, and the number there, if one is cited."""

    place: Place
    quote: Quote
    number: Number | None = None
    quantity: Quantity | None = None


def find_input(cited: re.Match[str], sources: Corpus) -> Input:
    """What a match of `ties.CITED` points at, or FormulaError."""
    place = sources.at(int(cited["at"]))
    if place is None:
        raise FormulaError(f"there is no passage @{cited['at']}")
    printed = cited["digits"] or cited["words"] or cited["word"]
    if not printed:
        return Input(place, place.quote())
    numbers = _printed_as(printed, place)
    if not numbers and printed == "0" and (dash := _DASH.search(place.passage.text)):
        return Input(place, place.quote(dash[1]), quantity=Quantity(0))
    if not numbers:
        if cited["digits"] or not has_words(place.passage.text, printed):
            raise FormulaError(f"@{cited['at']} does not hold {printed}: copy it as printed there")
        # "Six" in "Six Months Ended" names a period and is no figure, but a tie may need it.
        spelled = find_numbers(printed.lower(), language_in(place.document))
        is_number = [number.text for number in spelled] == [printed.lower()] and printed.isalpha()
        quantity = quantity_of(spelled[0]) if is_number else None
        return Input(place, place.quote(printed), quantity=quantity)
    number = next((n for n in numbers if n.kind == "amount"), numbers[0])
    quantity = quantity_of(number)
    if any(quantity_of(other) != quantity for other in numbers):
        # The passage has these digits twice, and the tie does not say which it means.
        quantity = Quantity(quantity.value)
    return Input(place, quote_of(place, number), number, quantity)


def quote_of(place: Place, number: Number) -> Quote:
    """Cite one number, by its cell if it stands in a table."""
    quote = place.quote(number.text)
    quote.start = number.start
    if row := row_at(place):
        table, cell = row[0], cell_at(row[1], number.digits[0])
        quote.locator = Locator(place.document.locate(table, cell))
        quote.header = header_of(table, cell)
    return quote


def quantity_of(number: Number, *, signed: bool = False) -> Quantity:
    """A number as printed. A tie writes its sign, since brackets and dashes mean several things."""
    if number.kind == "date":
        year, rest = divmod(int(number.value), 10_000)
        return Quantity(date(year or NO_YEAR, *divmod(rest, 100)))
    if number.kind not in ("amount", "time", "year"):
        return Quantity(abs(number.value), unit=NAME)
    scale = number.scale if number.scale != 1 else 0
    quantity = Quantity(number.value / number.scale, number.currency, number.unit, scale)
    return quantity if signed else replace(quantity, value=abs(quantity.number))


def _printed_as(printed: str, place: Place) -> list[Number]:
    """The passage's numbers that are written so, or else that are the same value."""
    numbers, words = numbers_at(place), plain(printed)
    if exact := [n for n in numbers if words in (plain(n.part(n.digits)), plain(n.text))]:
        return exact
    typed = [
        found[0]
        for language in (language_in(place.document), "en")
        if len(found := find_numbers(printed, language)) == 1
    ]
    return [n for n in numbers if any(_is_same(n, other) for other in typed)]


def _is_same(number: Number, typed: Number) -> bool:
    if "date" in (number.kind, typed.kind):
        return number.kind == typed.kind and typed.value in (number.value, number.value % 10_000)
    return math.isclose(abs(number.value / number.scale), abs(typed.value / typed.scale))
