"""The numbers of a passage, read as its document writes them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, time
from functools import cached_property, lru_cache
from typing import TypeVar

from sverka.evidence.corpus import Place
from sverka.evidence.layout import header_of, header_rows, label_of, row_at
from sverka.language.labels import NUMBERED, is_year
from sverka.language.lexicon import lexicon
from sverka.language.numbers import Number, find_numbers
from sverka.language.numerals import AMBIGUOUS, Numeral, mark_by_groups
from sverka.language.words import detect_language
from sverka.records.document import Cell, Document, Table

T = TypeVar("T")

_SAMPLE = 80
_MARKED = re.compile(r"\d[.,]\d")
_SLASHED_DATE = re.compile(r"(?<![\d/-])(\d\d?)([/-])(\d\d?)\2\d\d")
_JSON_NUMBER = re.compile(r"(?:^|: )-?\d+\.\d+$")
_FORMAT_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_CLAUSES = ("clause", "section", "article", "§", "#", "no.", "№", "пункт")
_IDENTIFIER_HEADER = re.compile(r"(?i).*[\s_](?:id|no\.|nr\.?|#|№|code)|code|phone|№ ?п/п")


@dataclass(slots=True)
class _Style:
    """How a document writes numbers. Each field is empty where nothing in it tells."""

    language: str
    mark: str
    order: str
    columns: "dict[tuple[int, int], _Column]" = field(default_factory=dict)


def language_in(document: Document) -> str:
    """The language of most of a document."""
    return _style(document).language or "en"


def numbers_at(place: Place) -> list[Number]:
    """Every number of a passage, in order, at its offsets in the passage's text."""
    document, text = place.document, place.passage.text
    style = _style(document)
    if row := row_at(place):
        return [n for cell in row[1] for n in _in_cell(document, row[0], row[1], cell)]
    mark = "." if document.format == "json" and _JSON_NUMBER.search(text) else style.mark
    numbers = find_numbers(text, style.language, mark=mark, order=style.order)
    for number in numbers[:1] + numbers[-1:]:
        if number.kind == "amount" and _is_numbering(place, number):
            number.kind = "ordinal"
    return numbers


def takes_separators(place: Place) -> bool:
    """Whether its language's thousands separator may be written here.

    It would break data or code, and beside other decimal marks it would read as one of them.
    """
    document, style = place.document, _style(place.document)
    is_data = document.format in ("csv", "json") or place.passage.kind == "code"
    return not is_data and style.mark in ("", lexicon(language_in(document)).mark)


def _is_numbering(place: Place, number: Number) -> bool:
    """Whether a number only counts off a page, a heading or a footnote."""
    passage, passages = place.passage, place.document.passages
    if not re.fullmatch(r"\d{1,3}(?:\.\d\d?)?", number.text):
        return False
    before, after = (
        passage.text[: number.start].strip(" -–"),
        passage.text[number.end :].strip(" -–"),
    )
    if passage.kind in ("heading", "footnote"):
        return not before and after[:1].isupper()
    if passage.kind == "margin":
        return not after or (not before and not after[0].islower())
    # The number at the foot of a page may have run into its last paragraph.
    label = place.document.page_labels.get(passage.locator, passage.locator.removeprefix("p"))
    if place.document.format != "pdf" or after or (before and number.text != label):
        return False
    if before:
        following = passages[place.index + 1 : place.index + 2]
        return all(other.locator != passage.locator for other in following)
    around = passages[max(0, place.index - 1) : place.index + 2]
    return len(around) < 3 or any(other.locator != passage.locator for other in around)


def _style(document: Document) -> _Style:
    if isinstance(document.reading, _Style):
        return document.reading
    passages = _spread(document.passages, 1500)
    language = detect_language(" ".join(p.text[:300] for p in _spread(passages, 60)))
    if document.format == "workbook":
        # A typed cell is shown with English marks, whatever its author saw.
        rows = (row for table in document.tables for row in _spread(table.rows, 200))
        texts = [cell.text for row in rows for cell in row if isinstance(cell.value, str)]
    else:
        texts = [part for passage in passages for part in passage.text[:600].split(" | ")]
    usual = lexicon(language).mark if language else ""
    document.reading = style = _Style(language, _mark(texts, language, usual), _order(texts))
    return style


def _spread(items: Sequence[T], most: int) -> Sequence[T]:
    return items[:: len(items) // most + 1]


def _mark(texts: list[str], language: str, usual: str) -> str:
    """The decimal mark that unambiguous amounts show, else the usual one. Empty if they clash."""
    votes: Counter[str] = Counter()
    for text in _spread(list(filter(_MARKED.search, texts)), _SAMPLE):
        for number in () if AMBIGUOUS.fullmatch(text) else find_numbers(text, language, mark=""):
            if number.kind == "amount" and not AMBIGUOUS.fullmatch(number.part(number.digits)):
                numeral = number.numeral
                votes[numeral.mark or {",": ".", ".": ","}.get(numeral.group, "")] += 1
    mark, other = (".", ",") if votes["."] >= votes[","] else (",", ".")
    if not votes[mark]:
        return usual
    # "Python 3.11" in a German text overrules nothing.
    is_clear = votes[mark] > 3 * votes[other] and (usual != other or votes[mark] > 2)
    return mark if is_clear else ""


def _order(texts: list[str]) -> str:
    """Whether the day or the month comes first, if dates such as 25/03/2025 agree on it."""
    dates = _SLASHED_DATE.findall(" ".join(texts))
    orders = {"dm" if int(a) > 12 else "md" for a, _, b in dates if (int(a) > 12) != (int(b) > 12)}
    return orders.pop() if len(orders) == 1 else ""


@lru_cache(maxsize=1 << 14)
def _read(text: str, language: str, mark: str, order: str) -> tuple[Number, ...]:
    """Cells repeat, so they are read once. Callers change only copies."""
    return tuple(find_numbers(text, language, mark=mark, order=order))


def _in_cell(document: Document, table: Table, row: list[Cell], cell: Cell) -> list[Number]:
    style, text = _style(document), cell.text
    if cell.state == "error" or isinstance(cell.value, bool):
        return []
    if isinstance(cell.value, float | int | date | time):
        numbers = _typed(cell, cell.value)
    else:
        mark = style.mark
        if document.format == "json" and _JSON_NUMBER.match(text):
            mark = "."
        elif AMBIGUOUS.search(text):
            mark = _column(style, table, cell).mark
        numbers = [n.moved(cell.start) for n in _read(text, style.language, mark, style.order)]
    if len(numbers) == 1 and numbers[0].text.replace(".", "").isdecimal():
        number, column = numbers[0], _column(style, table, cell)
        if number.kind == "amount" and column.holds_identifiers and number.text == text:
            number.kind = "code"
        elif is_year(text) and column.holds_plain_amounts and not _names_years(style, table, row):
            number.kind = "amount"
    return numbers


def _column(style: _Style, table: Table, cell: Cell) -> "_Column":
    key = (id(table), cell.column)
    if key not in style.columns:
        rows = _spread(table.rows[header_rows(table).stop :], _SAMPLE)
        cells = [c for row in rows for c in row if c.column == cell.column]
        style.columns[key] = _Column(style, cells, header_of(table, cells[-1]) if cells else "")
    return style.columns[key]


class _Column:
    """What the cells of a column show about each other. Each answer costs a reading of them."""

    def __init__(self, style: _Style, cells: list[Cell], header: str) -> None:
        self.style, self.cells, self.header = style, cells, header.strip()

    @cached_property
    def mark(self) -> str:
        texts = [c.text for c in self.cells if isinstance(c.value, str)]
        return _mark(texts, self.style.language, "") or self.style.mark or mark_by_groups(texts)

    @cached_property
    def holds_identifiers(self) -> bool:
        # A column headed "Level" or "Invoice" may hold measures, which are seldom whole numbers.
        header = self.header
        return bool(NUMBERED.fullmatch(header) or _IDENTIFIER_HEADER.fullmatch(header)) and (
            header.lower() in _CLAUSES or all(n.text.isdecimal() for n in self._found("amount"))
        )

    @cached_property
    def holds_plain_amounts(self) -> bool:
        """It holds amounts, written so that 1950 could be one of them."""
        amounts, years = self._found("amount"), self._found("year")
        is_plain = len(amounts) >= len(years) and not any(n.numeral.group for n in amounts)
        return is_plain and not _says_year(self.style, self.header)

    def _found(self, kind: str) -> list[Number]:
        written = self.style.language, self.style.mark, self.style.order
        return [n for c in self.cells for n in _read(c.text, *written) if n.kind == kind]


def _names_years(style: _Style, table: Table, row: list[Cell]) -> bool:
    """Whether a row is a header, a run of years, or labelled as holding a year."""
    years = [int(cell.text) for cell in row if is_year(cell.text)]
    is_run = len(years) > 1 and abs(years[0] - years[1]) == 1
    is_header = any(row is table.rows[n] for n in range(header_rows(table).stop))
    return is_header or is_run or len(row) == 1 or _says_year(style, label_of(row))


def _says_year(style: _Style, label: str) -> bool:
    """Whether a label ends in the word for "year", as "Fiscal year" does."""
    word = re.split(r"[\s_]", label.strip(" :"))[-1]
    term = lexicon(style.language or "en").term_at(word, 0)
    return bool(term and term.name == "year") or word.lower() in ("fy", "année")


def _typed(cell: Cell, stored: float | date | time) -> list[Number]:
    """A typed cell's numbers, as its format shows them and with the exact value that it stores."""
    shown = [n.moved(cell.start) for n in _read(cell.text, "en", ".", "")]
    span = (cell.start, cell.start + len(cell.text))
    number = Number(*span, cell.text, 0, digits=span)
    if isinstance(stored, date):
        number = next((n for n in shown if n.kind == "date"), number)
        number.kind, number.other = "date", None
        number.value = stored.year * 10_000.0 + stored.month * 100 + stored.day
        return [number, *(n for n in shown if n.kind == "time" and n.start >= number.end)]
    if isinstance(stored, time):
        number = shown[0] if len(shown) == 1 and shown[0].kind == "time" else number
        in_seconds = "s" in cell.number_format.lower()
        number.kind, number.value = "time", stored.hour + stored.minute / 60 + stored.second / 3600
        number.precision = 1 / 3600 if in_seconds else 1 / 60
        return [number]
    if not cell.text:
        return []
    if len(shown) == 1:
        number = shown[0]
    else:
        number.numeral, number.precision = Numeral(abs(stored), 2), 0.01
    number.value, number.other = stored * _shown_per_stored(cell.number_format) * number.scale, None
    if "E" in cell.text.upper() and not number.scale_span:
        number.value /= number.scale
    return [number]


@lru_cache(maxsize=1024)
def _shown_per_stored(number_format: str) -> float:
    """100 for a percentage, and a thousandth for each comma that ends the digits."""
    codes = _FORMAT_LITERAL.sub("", number_format).partition(";")[0]
    commas = re.search(r"[0#?](,+)(?![0#?,])", codes)
    return 100.0 ** min(codes.count("%"), 4) / 1000.0 ** (len(commas[1]) if commas else 0)
