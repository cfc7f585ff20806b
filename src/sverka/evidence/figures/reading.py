"""Read a document's figures with their labels, one passage at a time."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import PurePosixPath

from sverka.evidence.corpus import Place
from sverka.evidence.figures import measures
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.labelling import (
    cell_period,
    clauses,
    counts_things,
    new_figure,
    opening_period,
    set_measure,
    set_period,
    take_stored_value,
)
from sverka.evidence.figures.layout import Block, Row, blocks_of, is_amount
from sverka.evidence.figures.measures import Stated
from sverka.language import units
from sverka.language.cues import says
from sverka.language.numbers import Number, find_numbers
from sverka.language.numerals import decimal_mark, mark_by_groups
from sverka.language.periods import Period, find_periods, period_of
from sverka.language.rates import implied_per, stated_per
from sverka.language.units import Measure
from sverka.language.words import content_words, language_of, sentences
from sverka.records.document import Cell, Document

SAMPLE = 300
"""Passages or cells enough to tell a language or a decimal mark."""
_DIGIT = re.compile(r"\d")
_NUMBERED_NAME = re.compile(r"[A-ZА-Я][^\W\d]{3,} \d{1,4}")
_NAMES_A_THING = re.compile(
    r"(?i)\b(?:id|no|nr|code|ref|sku|zip|phone|account|konto|year|jahr|код|номер|год)\b\.?$"
    r"|^[#№]|[编編序][号號]|年[份度]"
)


def figures_of(document: Document) -> list[Figure]:
    """Every amount in the document, in reading order."""
    return list(reading_of(document))


def values_at(place: Place) -> list[tuple[Number, float]]:
    """Each amount in a passage, with its value once the scale of its table is applied."""
    return [(f.number, f.value) for f in reading_of(place.document).figures(place.index)]


def beside(figure: Figure) -> list[Figure]:
    """The other figures of its row or its sentence."""
    reading = reading_of(figure.place.document)
    row = reading.row_at(figure.place.index)
    figures = reading.in_row(row) if row else reading.figures(figure.place.index)
    return [
        other for other in figures if other.row == figure.row and other.number is not figure.number
    ]


def in_column(figure: Figure) -> list[Figure]:
    """The figures of its column, itself among them, as far as a sample of the rows goes."""
    reading = reading_of(figure.place.document)
    block = reading.block_at(figure.place.index)
    rows = block.rows[:SAMPLE] if block and figure.column else []
    return [f for row in rows for f in reading.in_row(row) if f.column == figure.column]


def reading_of(document: Document) -> "Reading":
    """The one reading of a document, which lives as long as the document does."""
    if not isinstance(document.reading, Reading) or document.reading.document is not document:
        document.reading = Reading(document)
    return document.reading


class Reading:
    """One document's figures, parsed only where they are asked for."""

    def __init__(self, document: Document, inherited: Stated | None = None) -> None:
        self.document = document
        self.inherited = inherited or Stated()
        """The measure that another file states for this one."""
        self._figures: dict[int, list[Figure]] = {}
        self._blocks: dict[int, list[Block]] = {}
        self._rows: dict[int, tuple[Block, Row]] = {}
        self._titles: dict[Block, tuple[str, Period | None, Stated]] = {}
        self._marks: dict[tuple[Block, int], str] = {}
        self._table_starts = sorted(
            (table.rows[0][0].passage, n) for n, table in enumerate(document.tables) if table.rows
        )

    def __iter__(self) -> Iterator[Figure]:
        for index in range(len(self.document.passages)):
            yield from self.figures(index)

    @cached_property
    def _sample(self) -> list[str]:
        passages = self.document.passages
        return [p.text[:500] for p in passages[:: len(passages) // SAMPLE + 1]]

    @cached_property
    def language(self) -> str:
        return language_of(" ".join(self._sample))

    @cached_property
    def mark(self) -> str:
        """The decimal mark, or nothing where the language and the numerals leave it open."""
        usual, used = "," if self.language in ("de", "ru") else ".", decimal_mark(self._sample)
        if self.document.format == "csv":
            return used
        return usual if used in ("", usual) else ""

    @cached_property
    def period(self) -> Period | None:
        """The period that the document is about, by its title or else its name."""
        opening = self.document.passages[:2]
        titles = [
            p.text
            for p in opening
            if len(p.text) < 200 and p.kind != "field" and " | " not in p.text
        ]
        named = [period_of(text) for text in [*titles, self.document.name]]
        return next((p for p in named if p and p.year > 0 and not p.is_day), None)

    @cached_property
    def periods(self) -> set[Period]:
        """All that it names anywhere."""
        return {n.period for p in self.document.passages[:SAMPLE] for n in find_periods(p.text)}

    @cached_property
    def measure(self) -> Stated:
        return measures.combine([measures.document_measure(self.document), self.inherited])

    @cached_property
    def legend(self) -> list[tuple[frozenset[str], Stated]]:
        return measures.legend(self.document) if self.document.format == "workbook" else []

    @cached_property
    def noted_scales(self) -> set[float]:
        """The scales that its words name apart from any figure, as in "(in millions)"."""
        prose = (p.text for p in self.document.passages[:SAMPLE] if p.kind != "row")
        return {scale for text in prose if (scale := units.stated_measure(text[:500]).scale)}

    @cached_property
    def scales(self) -> list[float]:
        """The scales that a table of its which states none may be in."""
        captions = (table.caption[-300:] for table in self.document.tables[:SAMPLE])
        stated = {scale for text in captions if (scale := units.stated_measure(text).scale)}
        return sorted(stated | self.noted_scales) if self.document.format == "pdf" else []

    def blocks(self, table: int) -> list[Block]:
        if table not in self._blocks:
            self._blocks[table] = blocks_of(self.document.tables[table])
            for block in self._blocks[table]:
                for row in block.rows:
                    # A record in JSON has a passage for each of its cells.
                    cells = row if row[0].passage != row[-1].passage else row[:1]
                    self._rows.update((cell.passage, (block, row)) for cell in cells)
        return self._blocks[table]

    def block_at(self, index: int) -> Block | None:
        """The block that a passage is a row, a header or a title of."""
        at = bisect_right(self._table_starts, (index, len(self.document.tables))) - 1
        if at < 0 or self.document.passages[index].kind not in ("row", "field"):
            return None
        blocks = self.blocks(self._table_starts[at][1])
        if index in self._rows:
            return self._rows[index][0]
        above = (b for b in blocks if any(r[0].passage == index for r in b.titles + b.header_rows))
        return next(above, None)

    def figures(self, index: int) -> list[Figure]:
        """The amounts in one passage."""
        if index not in self._figures:
            self._figures[index] = list(self._read(index))
        return self._figures[index]

    def row_at(self, index: int) -> Row | None:
        return self._rows[index][1] if self.block_at(index) and index in self._rows else None

    def in_row(self, row: Row) -> list[Figure]:
        return [f for index in dict.fromkeys(c.passage for c in row) for f in self.figures(index)]

    def _read(self, index: int) -> Iterator[Figure]:
        place = Place(self.document, index)
        passage = place.passage
        if not _DIGIT.search(passage.text) or (passage.kind == "margin" and passage.text.isdigit()):
            return
        block = self.block_at(index)
        if index in self._rows:
            row = self._rows[index][1]
            for cell in row:
                if (
                    cell.passage == index
                    and _DIGIT.search(cell.text)
                    and isinstance(cell.value, float | str)
                ):
                    yield from self.cell_figures(*self._rows[index], cell)
        elif (
            not block
            or passage.kind == "field"
            or any(row[0].passage == index for row in block.titles)
        ):
            yield from self.prose_figures(place, self._numbers(passage.text, self.mark))
        else:
            yield from self._header_figures(place, block)

    def _header_figures(self, place: Place, block: Block) -> Iterator[Figure]:
        """A header such as "Fuel (12%)" states a rate."""
        for cell in (c for row in block.header_rows for c in row if c.passage == place.index):
            rates = [
                n.moved(cell.start) for n in self._numbers(cell.text, self.mark) if n.unit == "%"
            ]
            span = (cell.start, cell.start + len(cell.text))
            for figure in self.prose_figures(place, rates, span):
                figure.cell, figure.locator = cell, self.document.locate(block.table, cell)
                yield figure

    def _numbers(self, text: str, mark: str) -> list[Number]:
        return [n for n in find_numbers(text, self.language, mark=mark) if n.kind == "amount"]

    def prose_figures(
        self, place: Place, numbers: list[Number], span: tuple[int, int] | None = None
    ) -> Iterator[Figure]:
        """Give each number the clause that it stands in. `span` narrows the passage to a cell."""
        passage = place.passage
        offset, limit = span or (0, len(passage.text))
        # A currency that a note sets for the whole file holds in its prose. A scale does not.
        noted = replace(self.measure, measure=replace(self.measure.measure, scale=None))
        ends = [offset + end for _, end in sentences(passage.text[offset:limit])]
        grouped: dict[int, list[Number]] = {}
        for number in numbers:
            grouped.setdefault(min(bisect_right(ends, number.end - 1), len(ends) - 1), []).append(
                number
            )
        for nth, group in grouped.items():
            start, end = ends[nth - 1] if nth else offset, max(ends[nth], group[-1].end)
            # "In the first quarter, ..." sets the period for the whole sentence.
            opening = opening_period(
                passage.text[max(start, group[0].start - 200) : group[0].start]
            )
            for number, clause in zip(group, clauses(passage.text, start, end, group), strict=True):
                sentence = passage.text[max(start, number.start - 400) : min(end, number.end + 400)]
                before = passage.text[clause[0] : number.start]
                label = f"{before} {passage.text[number.end : clause[1]]}".strip()
                figure = new_figure(place, number, passage.locator, clause)
                figure.label, figure.sentence = label, sentence.strip()
                figure.context, figure.row = passage.section, (place.id, start)
                figure.per = stated_per(figure.after[:24]) or implied_per(before[-40:])
                set_period(
                    figure,
                    period_of(label),
                    opening or _heading_period(passage.section) or self.period,
                )
                if number.scale != 1 or number.currency or passage.kind == "field":
                    own = Stated(
                        units.stated_measure(before) if passage.kind == "field" else Measure(),
                        place,
                    )
                    counted = not number.currency and counts_things(figure)
                    set_measure(figure, own if counted else measures.combine([own, noted]))
                yield figure

    def titles(self, block: Block) -> tuple[str, Period | None, Stated]:
        """The words, period and measure that hold for a whole block."""
        if block not in self._titles:
            table = block.table
            first = Place(self.document, table.rows[0][0].passage)
            rows = [Place(self.document, row[0].passage) for row in reversed(block.titles)]
            texts = [(place.passage.text, place) for place in rows]
            corner = block.headers.get(block.rows[0][0].column, []) if block.rows else []
            texts += [(cell.text, Place(self.document, cell.passage)) for cell in corner]
            texts.append((table.caption, Place(self.document, max(0, first.index - 1))))
            notes = [row[0] for row in block.rows[-3:] if len(row) == 1]
            texts += [
                (c.text, Place(self.document, c.passage)) for c in notes if says("amounts", c.text)
            ]
            stated = [measures.title_measure(text, place) for text, place in texts]
            words = [*(text for text, _ in texts), first.passage.section]
            name = "" if block.titles or table.caption else PurePosixPath(self.document.name).stem
            periods = [p for text in words if (p := period_of(text)) and p.year >= 0]
            period = next((p for p in periods if not p.is_day), None)
            self._titles[block] = (
                " ".join([*words, name]).strip(),
                period.within(self.period) if period else self.period,
                measures.combine([*stated, self.measure]),
            )
        return self._titles[block]

    def column_mark(self, block: Block, column: int) -> str:
        if (block, column) not in self._marks:
            cells = (c for row in block.rows[:SAMPLE] for c in row if c.column == column)
            texts = [c.text for c in cells if isinstance(c.value, str) and is_amount(c)]
            self._marks[block, column] = decimal_mark(texts) or self.mark or mark_by_groups(texts)
        return self._marks[block, column]

    def cell_figures(self, block: Block, row: Row, cell: Cell) -> Iterator[Figure]:
        """The figure that a cell is, or those that its words hold."""
        place, header = Place(self.document, cell.passage), block.header(cell.column)
        labels = block.labels(row, cell)
        span = (cell.start, cell.start + len(cell.text))
        typed = isinstance(cell.value, float)
        mark = "." if typed else self.column_mark(block, cell.column)
        numbers = find_numbers(cell.text, self.language, mark=mark)
        alone = len(numbers) == 1 and (typed or is_amount(cell) or numbers[0].text == cell.text)
        if alone and _NAMES_A_THING.search(header.replace("_", " ")) and not labels:
            return
        if alone and numbers[0].kind == "year" and labels and not _NAMES_A_THING.search(header):
            numbers[0].kind = "amount"
        if not alone and len(row) > 1 and _NUMBERED_NAME.fullmatch(cell.text):
            return
        numbers = [n.moved(cell.start) for n in numbers if n.kind == "amount"]
        if alone and numbers:
            figures = [new_figure(place, numbers[0], "", span)]
            if isinstance(cell.value, float):
                take_stored_value(figures[0], cell.value)
        else:
            figures = list(self.prose_figures(place, numbers, span))
        context, period, stated = self.titles(block)
        for figure in figures:
            figure.cell, figure.locator = cell, self.document.locate(block.table, cell)
            figure.context = context
            if len(row) == 1 and not alone:
                figure.period = figure.period.within(period) if figure.period else period
                continue
            figure.label = " ".join([*(c.text for c in labels), figure.label]).strip()
            figure.header, figure.row = header, (block, cell.row, labels[0].column if labels else 0)
            words = [c for c in row if c is not cell and not is_amount(c)]
            words += [above] if (above := block.subheadings.get(cell.row)) else []
            figure.sentence = " ".join([figure.sentence, *(c.text for c in words)]).strip()
            set_period(figure, cell_period(header, labels, above), period)
            if alone:
                figure.column = (block, cell.column)
                names = f"{header} | {figure.label[:80]}"
                figure.per = stated_per(names) or implied_per(names)
                set_measure(figure, self._cell_measure(figure, block, words, stated))
        yield from figures

    def _cell_measure(self, figure: Figure, block: Block, words: Row, title: Stated) -> Stated:
        assert figure.cell
        near = [*reversed(block.headers.get(figure.cell.column, [])), *words]
        levels = [
            measures.stated_in(c.text, Place(self.document, c.passage))
            for c in near
            if len(c.text) < 100
        ]
        names = f"{figure.header} | {figure.label}"
        if not says("per unit", names):
            levels += [
                stated for label, stated in self.legend if label <= set(content_words(names))
            ]
        else:
            title = replace(title, measure=replace(title.measure, scale=None))
        if figure.number.currency or not counts_things(figure) or not title.measure.currency:
            levels.append(title)
        return measures.combine(levels)


def _heading_period(heading: str) -> Period | None:
    """The day of a meeting or a letter is not the period of its figures."""
    period = period_of(heading)
    return None if period and period.is_day else period
