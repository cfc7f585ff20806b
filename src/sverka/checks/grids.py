"""A table's cells with the labels that they stand under."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.layout import Block, blocks_of, column_header
from sverka.evidence.numbers import language_in, numbers_at
from sverka.language.lexicon import Term, lexicon
from sverka.language.numbers import Number
from sverka.language.words import HAN, fold
from sverka.records.citation import Quote
from sverka.records.document import Cell, Document, Table

NOTE_ROWS = 50
"""So many rows of each table are searched for a note on its scale."""

_TERM_START = re.compile(rf"(?<![\d])(?<!\d )(?:\b\w|[^\w\s]|[{HAN}])")
_MONEY = r"[$€£¥₽]|[A-Z]{3}"
_SHORT_SCALES = (
    re.compile(rf"\b(?P<scale>[kKTmM])(?P<money>{_MONEY})(?![A-Za-z\d])"),
    re.compile(rf"(?P<money>{_MONEY}) ?(?P<scale>[kKmMB]|MM|mm|bn)\b"),
    re.compile(r"(?<![\d,.])(?<!\d )(?P<scale>000)(?P<money>)s?\b"),
)
"""As in `TEUR`, `$m` and `'000`."""
_HEADER_LIKE = re.compile(r"[^\W\d]|(?:19|20)\d\d\D*$")
_FACTORS = {"k": 1e3, "t": 1e3, "0": 1e3, "m": 1e6, "b": 1e9}


def plain(label: str) -> str:
    """A label without differences of case and spacing."""
    return " ".join(fold(label).replace("_", " ").split()).rstrip(":")


@dataclass(frozen=True, slots=True)
class Row:
    """A row below the headers."""

    cells: list[Cell]
    label: str
    """Its first cell in plain form, or nothing if that cell is empty."""
    group: str
    """The nearest row above that holds nothing but a label."""
    is_under_header: bool
    """False below a row of words or years among amounts, which may be a second header."""


class Grid:
    """The rows of a table that stand under one header."""

    def __init__(self, document: Document, table: Table, block: Block) -> None:
        self.document, self.table, self.block = document, table, block
        self._headers: dict[int, str] = {}
        self._numbers: dict[int, dict[int, Number]] = {}

    @cached_property
    def caption(self) -> str:
        """All that stands above the headers: the section, the caption and any rows of titles."""
        section = self.document.passages[self.block.first.passage].section
        titles = (cell.text for cells in self.block.titles for cell in cells)
        return "\n".join([section, self.table.caption, *titles])

    def rows(self) -> Iterator[Row]:
        group, first = "", min((cells[0].column for cells in self.block.body), default=1)
        amounts_above, is_under_header = False, True
        for cells in self.block.body:
            label = plain(cells[0].text) if cells[0].column == first else ""
            if len(cells) == 1:
                group = label
                continue
            has_amount = not all(_HEADER_LIKE.match(cell.text) for cell in cells[1:])
            is_under_header = is_under_header and (has_amount or not amounts_above)
            amounts_above = amounts_above or has_amount
            yield Row(cells, label, group, is_under_header)

    def header(self, cell: Cell) -> str:
        """The words above a cell's column."""
        if cell.column not in self._headers:
            self._headers[cell.column] = column_header(self.table, self.block.headers, cell.column)
        return self._headers[cell.column]

    def amount(self, cell: Cell) -> Number | None:
        """The cell's amount, if it holds that and nothing else."""
        if cell.passage not in self._numbers:
            numbers = numbers_at(Place(self.document, cell.passage))
            self._numbers[cell.passage] = {n.start: n for n in numbers if n.kind == "amount"}
        number = self._numbers[cell.passage].get(cell.start)
        return number if number and number.text == cell.text.rstrip() else None

    def measured(self, label: Cell, cell: Cell, number: Number) -> Number:
        """A cell's number with the scale, currency and unit that the nearest labels state."""
        around = (label.text, self.header(cell), self.header(label), self.caption)
        stated = [term for text in around for term in _terms(text, language_in(self.document))]
        unit = number.unit or ("%" if "%" in label.text + self.header(cell) else "")
        currency = number.currency or next((t.name for t in stated if t.role == "currency"), "")
        scale = next((term.scale for term in stated if term.scale != 1), 1)
        factor = scale if number.scale == 1 and number.kind == "amount" and unit != "%" else 1
        return replace(
            number,
            value=number.value * factor,
            other=number.other and number.other * factor,
            precision=number.precision * factor,
            scale=number.scale * factor,
            currency=currency,
            unit=unit,
        )

    def quote(self, cell: Cell) -> Quote:
        place = Place(self.document, cell.passage)
        quote = place.quote(cell.text, locator=self.document.locate(self.table, cell))
        quote.header, quote.start = self.header(cell), cell.start
        return quote


def grids_of(documents: Iterable[Document]) -> Iterator[Grid]:
    for document in documents:
        for table in document.tables:
            yield from (Grid(document, table, block) for block in blocks_of(table) if block.body)


def states_a_scale(sources: Corpus) -> bool:
    """Whether any note or header speaks of a scale, as "All amounts are in thousands" does."""
    for document in sources:
        texts = [p.text for p in document.passages if p.kind != "row"]
        texts += (c.text for t in document.tables for row in t.rows[:NOTE_ROWS] for c in row)
        language = language_in(document)
        if any(term.scale != 1 for text in texts for term in _terms(text, language)):
            return True
    return False


@lru_cache(maxsize=4096)
def _terms(label: str, language: str) -> list[Term]:
    """The scales and currencies that a label states apart from any figure, as in "$ millions"."""
    text, words, found = label.replace("_", " "), lexicon(language), []
    for short in (match for pattern in _SHORT_SCALES for match in pattern.finditer(text)):
        money = words.term_at(short["money"], 0)
        if not short["money"] or (money and money.role == "currency"):
            scale = _FACTORS[short["scale"][0].lower()]
            found.append((money or Term("", "scale"))._replace(scale=scale))
    for start in _TERM_START.finditer(text):
        term = words.term_at(text, start.start())
        if term and not text[start.start() + len(term.text) :][:2].strip()[:1].isdigit():
            found.append(term)
    return found
