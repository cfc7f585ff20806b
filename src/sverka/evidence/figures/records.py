"""Source tables as records: amounts by column, and rows by category and by month."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import lru_cache

from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.layout import Block, Row, is_amount, is_total
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.wording import stems
from sverka.language.cues import says
from sverka.language.numbers import find_numbers
from sverka.language.periods import Period, period_of
from sverka.records.document import Cell, Document

MOST_CATEGORIES = 500
SAMPLED_ROWS = 20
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
    """A column of amounts, or the product of a quantity and a price."""

    sample: Figure
    formula: str
    """Its value in the row `r`, in Python."""
    scale: float = 1
    values: dict[int, float] = field(default_factory=dict)
    keys: set[object] = field(default_factory=set)
    """The `column` of its figures, in each part."""
    one_currency: bool = True

    @property
    def is_rate(self) -> bool:
        """Rates are averaged, since their sum means nothing."""
        return self.sample.is_percent


@dataclass(slots=True, eq=False)
class Records:
    """The data rows under one set of headers."""

    rows: list[Record] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    categories: dict[int, dict[str, set[int]]] = field(default_factory=dict)
    by_word: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    months: dict[int, list[int]] = field(default_factory=dict)
    """Rows by month, counted from year 0."""
    period: Period | None = None
    words: frozenset[str] = frozenset()


def records_of(documents: Iterable[Document]) -> list[Records]:
    """A PDF's tables are left out: they come with their totals, and there are hundreds."""
    alike: defaultdict[tuple[object, ...], list[Part]] = defaultdict(list)
    for document in documents:
        for number in range(len(document.tables) if document.format != "pdf" else 0):
            for block in reading_of(document).blocks(number):
                if block.headers and len(block.rows) > 1:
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


def _read(parts: list[Part]) -> Records:
    records = Records()
    columns: dict[int, Column] = {}
    texts: defaultdict[int, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for part in parts:
        reading, block = reading_of(part.document), part.block
        period = reading.titles(block)[1]
        records.period = period if part is parts[0] or period == records.period else None
        positions = {id(row): index for index, row in enumerate(block.table.rows)}
        rows = [row for row in block.rows if len(row) > 1 and not is_total(row)]
        marks = {c: reading.column_mark(block, c) for c in _find_columns(part, rows, columns)}
        for row in rows:
            number, month = len(records.rows), None
            records.rows.append(Record(part, positions[id(row)]))
            for cell in row:
                if cell.column in marks:
                    if (value := _amount(cell, marks[cell.column])) is not None:
                        columns[cell.column].values[number] = value
                elif month is None and (month := _month(cell, period)) is not None:
                    records.months.setdefault(month, []).append(number)
                elif len(texts[cell.column]) <= MOST_CATEGORIES:
                    texts[cell.column][cell.text.strip()].add(number)
    records.columns = [*columns.values(), *_products(columns)]
    for column, values in texts.items():
        if len(values) <= MOST_CATEGORIES and len(values) < len(records.rows):
            records.categories[column] = dict(values)
            for text in values:
                for word in stems(text):
                    records.by_word.setdefault(word, []).append((column, text))
    labels = (f"{c.sample.header} {c.sample.context[:200]}" for c in records.columns)
    records.words = stems(" ".join(labels)).union(records.by_word)
    return records


def _find_columns(part: Part, rows: list[Row], columns: dict[int, Column]) -> set[int]:
    """The columns in which this part has amounts, judged by its first rows."""
    found = set()
    for row in rows[:SAMPLED_ROWS]:
        for figure in reading_of(part.document).figures(row[0].passage):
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


def _products(columns: dict[int, Column]) -> list[Column]:
    prices = [c for c in columns.values() if says("price", c.sample.header) and not c.is_rate]
    counts = [c for c in columns.values() if c not in prices and not c.sample.currency]
    products = []
    for price in prices[:2]:
        for count in (c for c in counts[:3] if not c.is_rate):
            values = {r: v * count.values[r] for r, v in price.values.items() if r in count.values}
            formula = f"{count.formula} * {price.formula}"
            name = f"{count.sample.header} × {price.sample.header}"
            sample = replace(price.sample, header=name)
            products.append(Column(sample, formula, price.scale * count.scale, values))
    return products


def _amount(cell: Cell, mark: str) -> float | None:
    if isinstance(cell.value, float):
        return cell.value if math.isfinite(cell.value) else None
    if _PLAIN.fullmatch(cell.text):
        return float(cell.text)
    numbers = find_numbers(cell.text, mark=mark) if is_amount(cell) else []
    return numbers[0].value if len(numbers) == 1 and numbers[0].text == cell.text else None


def _month(cell: Cell, outer: Period | None) -> int | None:
    if isinstance(cell.value, date):
        return cell.value.year * 12 + cell.value.month - 1
    return _month_named(cell.text, outer) if len(cell.text) < 30 else None


@lru_cache(maxsize=1 << 12)
def _month_named(text: str, outer: Period | None) -> int | None:
    if not re.search(r"^\D{3,12}$|\d[-./年]|(?<!\d)(19|20)\d\d(?!\d)|月", text):
        return None
    period = period_of(text)
    if not period or period.months > 1:
        return None
    period = period.within(outer)
    return max(0, period.year) * 12 + period.first - 1
