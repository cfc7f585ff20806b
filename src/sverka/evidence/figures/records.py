"""Source tables as records: amounts by column, and rows by category and by month."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from sverka.evidence.corpus import Place
from sverka.evidence.figures.derived import Slip
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.layout import Block, Row, is_amount, is_total
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.wording import stems, terms
from sverka.language import units
from sverka.language.cues import says, without
from sverka.language.numbers import find_numbers
from sverka.language.periods import Period, period_of, without_periods
from sverka.records.document import Cell, Document

MOST_CATEGORIES = 500
SAMPLED_ROWS = 20
SHORT_TABLE = 60
FEW_VALUES = 6
_CODE = re.compile(r"[^\W\d]+[-/ ]?[\d/-]+|\d+")
_PLAIN = re.compile(r"-?\d+(?:\.\d\d?)?")


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """One block of one table. Sheets or files with the same headers are parts of one whole."""

    document: Document
    number: int
    block: Block


@dataclass(frozen=True, slots=True)
class Record:
    part: Part
    index: int
    """Its position among the rows of its table."""


@dataclass(slots=True, eq=False)
class Column:
    """A column of amounts, or one that is worked out from others."""

    sample: Figure
    formula: str
    """Its value in the row `r`, in Python."""
    scale: float = 1
    values: dict[int, float] = field(default_factory=dict)
    keys: set[object] = field(default_factory=set)
    """The `column` of its figures, in each part."""
    one_currency: bool = True
    implied: bool = False
    is_row_sum: bool = False
    converts: bool = False
    """It brings the rows to one currency or unit."""
    signed: "Column | None" = None
    """The same with a minus on its credit notes, if the table leaves that out."""
    former: "tuple[Slip, Column | None] | None" = None
    """Why its rates no longer hold, and the same column at those that do."""
    cited: list[Place] = field(default_factory=list)
    """Where the rates in its formula stand."""

    @property
    def is_rate(self) -> bool:
        return self.sample.is_percent

    @property
    def is_summable(self) -> bool:
        """A sum of percentages, of prices per unit or of running totals means nothing."""
        is_price = says("unit price", self.sample.header) and not units.is_time(self.sample.per)
        is_running = says("to date", self.sample.header)
        return not (self.is_rate or ((is_price or is_running) and not self.implied))


@dataclass(slots=True, eq=False)
class Records:
    """The data rows under one set of headers."""

    rows: list[Record] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    categories: dict[int, dict[str, set[int]]] = field(default_factory=dict)
    by_word: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    months: dict[int, list[int]] = field(default_factory=dict)
    """Rows by month, counted from year 0."""
    step: int = 1
    """The months that one row covers: 3 in a table by quarter."""
    period: Period | None = None
    words: frozenset[str] = frozenset()
    parts: list[Part] = field(default_factory=list)
    void: set[int] = field(default_factory=set)
    """Rows whose status says that they were cancelled or rejected."""
    repeats: set[int] = field(default_factory=set)
    currency_column: int | None = None
    unit_column: int | None = None

    def has(self, place: Place) -> bool:
        return any(
            part.document is place.document
            and part.block.rows[0][0].passage <= place.index <= part.block.rows[-1][0].passage
            for part in self.parts
        )


def records_of(documents: Iterable[Document]) -> list[Records]:
    """A PDF's tables are left out: they come with their totals, and there are hundreds."""
    alike: defaultdict[tuple[object, ...], list[Part]] = defaultdict(list)
    for document in documents:
        for number in range(len(document.tables) if document.format != "pdf" else 0):
            for block in reading_of(document).blocks(number):
                if block.headers and len(block.rows) > 1 and not _is_statement(block):
                    headers = tuple((c, block.headers[c][-1].text) for c in sorted(block.headers))
                    alike[headers].append(Part(document, number, block))
    found = []
    for parts in alike.values():
        singles = [_read([part]) for part in parts]
        months = [month for single in singles for month in single.months]
        # Parts that cover different months are one table. Others may be, or may be rivals.
        continuous = all(single.months for single in singles) and len(set(months)) == len(months)
        found += [] if continuous and len(parts) > 1 else singles
        found += [_read(parts)] if len(parts) > 1 else []
    return [records for records in found if records.columns]


def _is_statement(block: Block) -> bool:
    """Revenue, profit and cash stand in one column, but their sum means nothing."""
    labels = [row[0].text for row in block.rows] if len(block.rows) < SHORT_TABLE else []
    return any(says("profit", label) for label in labels) and len(set(labels)) == len(labels)


def _read(parts: list[Part]) -> Records:
    records = Records()
    columns: dict[int, Column] = {}
    texts: defaultdict[int, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    seen, repeats = set[int](), set[int]()
    for part in parts:
        records.parts.append(part)
        reading, block = reading_of(part.document), part.block
        period = reading.titles(block)[1]
        records.period = period if part is parts[0] or period == records.period else None
        positions = {id(row): index for index, row in enumerate(block.table.rows)}
        rows = _data_rows(block)
        dated = _date_column(rows, period)
        marks = {
            c: reading.column_mark(block, c) for c in _find_columns(part, rows, columns) - {dated}
        }
        for row in rows:
            number = len(records.rows)
            records.rows.append(Record(part, positions[id(row)]))
            if (key := hash(tuple(cell.text for cell in row))) in seen:
                repeats.add(number)
            seen.add(key)
            for cell in row:
                if cell.column in marks:
                    if (value := _amount(cell, reading.language, marks[cell.column])) is not None:
                        columns[cell.column].values[number] = value
                elif cell.column == dated and (when := _period(cell, period)):
                    records.months.setdefault(when.year * 12 + when.first - 1, []).append(number)
                    records.step = max(records.step, when.months)
                elif len(texts[cell.column]) <= MOST_CATEGORIES:
                    texts[cell.column][cell.text.strip()].add(number)
    records.columns = [column for column in columns.values() if column.values]
    for column, values in texts.items():
        if len(values) <= MOST_CATEGORIES and len(values) < max(len(records.rows), SHORT_TABLE):
            records.categories[column] = dict(values)
            for text in values:
                for word in stems(text):
                    records.by_word.setdefault(word, []).append((column, text))
    # Two rows may be alike by right, unless they also share a number that should be their own,
    # or many columns.
    numbered = any(_is_numbering(values, len(records.rows)) for values in texts.values())
    _mark_doubts(records, repeats if numbered or len(columns) + len(texts) > 4 else set())
    labels = (f"{c.sample.header} {c.sample.context[:200]}" for c in records.columns)
    records.words = stems(" ".join(labels)).union(records.by_word)
    return records


def _data_rows(block: Block) -> list[Row]:
    """In a ledger, a full row for "Total Logistics Ltd" is no total."""
    width = max(map(len, block.rows[:SAMPLED_ROWS]))
    is_ledger = sum(not is_amount(cell) for cell in max(block.rows[:SAMPLED_ROWS], key=len)) > 1

    def is_data(row: Row) -> bool:
        if not is_total(row):
            return len(row) > 1
        named = (cell.text for cell in row[:2] if says("total", cell.text))
        return is_ledger and len(row) == width and all(terms(without(("total",), t)) for t in named)

    return list(filter(is_data, block.rows))


def _date_column(rows: list[Row], outer: Period | None) -> int | None:
    """The first column that dates nearly every row."""
    sample = rows[:: len(rows) // SAMPLED_ROWS + 1]
    dated = Counter(cell.column for row in sample for cell in row if _period(cell, outer))
    return min((column for column in dated if dated[column] >= 0.8 * len(sample)), default=None)


def _find_columns(part: Part, rows: list[Row], columns: dict[int, Column]) -> set[int]:
    """The columns in which this part has amounts, judged by its first rows."""
    found = set()
    for row in rows[:SAMPLED_ROWS]:
        for figure in reading_of(part.document).in_row(row):
            if figure.cell and figure.column:
                at = figure.cell.column
                shown = 100 if isinstance(figure.cell.value, float) and figure.number.unit else 1
                stored = figure.scale / figure.number.scale
                scale = shown if figure.is_percent else stored
                column = columns.setdefault(at, Column(figure, f"r[{at - 1}]", scale))
                column.one_currency &= figure.currency == column.sample.currency
                column.keys.add(figure.column)
                found.add(at)
    return found


def _is_numbering(values: dict[str, set[int]], rows: int) -> bool:
    sample = next(iter(values), "")
    return len(values) >= min(0.7 * rows, MOST_CATEGORIES) and bool(_CODE.fullmatch(sample))


def _mark_doubts(records: Records, repeats: set[int]) -> None:
    """Find the rows that are void or repeated, and the columns that name a currency or a unit."""
    for at, values in records.categories.items():
        if len(values) <= FEW_VALUES * 2:
            void = (rows for text, rows in values.items() if len(text) < 30 and says("void", text))
            records.void.update(*void)
        if all(units.currency_pattern().fullmatch(text) for text in values):
            records.currency_column = at
        elif all(units.unit_pattern().fullmatch(text) for text in values):
            records.unit_column = at
    records.repeats = repeats


def _amount(cell: Cell, language: str, mark: str) -> float | None:
    if isinstance(cell.value, float):
        return cell.value if math.isfinite(cell.value) else None
    if _PLAIN.fullmatch(cell.text):
        return float(cell.text)
    numbers = find_numbers(cell.text, language, mark=mark) if is_amount(cell) else []
    return numbers[0].value if len(numbers) == 1 and numbers[0].text == cell.text else None


def _period(cell: Cell, outer: Period | None) -> Period | None:
    if isinstance(cell.value, date):
        return Period(cell.value.year, cell.value.month, 1)
    return _period_named(cell.text, outer) if len(cell.text) < 30 else None


@lru_cache(maxsize=1 << 12)
def _period_named(text: str, outer: Period | None) -> Period | None:
    """The period of a cell that names one and nothing else."""
    is_likely = re.search(r"^\D{3,12}$|\d[-./年]|(?<!\d)(19|20)\d\d(?!\d)|[月季Qк]", text)
    period = (
        period_of(text)
        if is_likely and not re.search(r"[^\W\d]{3}", without_periods(text))
        else None
    )
    return period.within(outer) if period and period.year >= 0 else None
