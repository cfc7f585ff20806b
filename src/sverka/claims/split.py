"""The one list of a result's claims: every figure, date and cell, and every sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count

from sverka.claims.references import Reference, references_at
from sverka.documents.tables import SEPARATOR, repeated_cells
from sverka.evidence.corpus import Corpus, Memo, Place
from sverka.evidence.layout import header_rows, row_at
from sverka.evidence.numbers import numbers_at, takes_separators
from sverka.language.numbers import Number, Span
from sverka.language.words import sentences
from sverka.records.claim import Claim, ClaimKind
from sverka.records.document import Cell, Document, Gap, Table

FIGURES = ("amount", "date", "time")
"""The kinds of number that assert something. The others name a period, a page or a thing."""
NO_PROSE = ("patch", "code")
"""Formats that are run and tested, and not tied out."""


@dataclass(slots=True)
class Line:
    """A sentence or a table row, with the claims that it makes."""

    place: Place
    start: int
    end: int
    table: Table | None = None
    claims: list[Claim] = field(default_factory=list)
    echoes: list[Span] = field(default_factory=list)
    """The digits of figures that a merged cell shows again. They are claims of a row above."""

    @property
    def text(self) -> str:
        return self.place.passage.text[self.start : self.end]

    @property
    def figures(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.kind == "figure"]


class Claims(Memo):
    """The claims of one result, in reading order, and what is known of each by its id."""

    def __init__(self, documents: Iterable[Document], sources: Corpus) -> None:
        super().__init__()
        self.documents = list(documents)
        self.all: dict[str, Claim] = {}
        self.lines: list[Line] = []
        self.line_of: dict[str, Line] = {}
        """A picture stands in no line."""
        self.numbers: dict[str, Number] = {}
        self.cells: dict[str, Cell] = {}
        self.references: dict[str, Reference] = {}
        self.pictures: dict[str, tuple[Document, Gap]] = {}
        self._sources = sources
        self._counts = {"F": count(1), "S": count(1)}
        for document in self.documents:
            if document.format not in NO_PROSE:
                self._split(document)

    def __iter__(self) -> Iterator[Claim]:
        return iter(self.all.values())

    def __len__(self) -> int:
        return len(self.all)

    def __getitem__(self, id: str) -> Claim:
        return self.all[id]

    def _split(self, document: Document) -> None:
        headers = {t.rows[n][0].passage for t in document.tables for n in header_rows(t)}
        repeated = {id(cell) for table in document.tables for cell in repeated_cells(table)}
        for index, passage in enumerate(document.passages):
            if passage.kind == "metadata":
                continue
            place = Place(document, index)
            references = references_at(place, self._sources)
            figures = [
                number
                for number in numbers_at(place)
                if number.kind in FIGURES
                and not any(r.start <= number.digits[0] < r.end for r in references)
            ]
            if row := row_at(place):
                line = Line(place, 0, len(passage.text), row[0])
                cells = [cell for cell in row[1] if id(cell) not in repeated]
                line.echoes = [
                    number.digits
                    for cell in row[1]
                    if id(cell) in repeated
                    for number in figures
                    if cell.start <= number.digits[0] < cell.start + len(cell.text)
                ]
                self._row(line, cells, figures, references, is_header=index in headers)
            else:
                self._prose(place, figures, references)
        for gap in document.gaps:
            if gap.picture:
                claim = Claim(kind="picture", text="A picture", locator=gap.locator)
                self.pictures[self._keep(claim, document)] = document, gap

    def _prose(self, place: Place, figures: list[Number], references: list[Reference]) -> None:
        text = place.passage.text
        marked = [(part.start, part.end) for part in figures] + [
            (r.start, r.end) for r in references
        ]
        spans = [(0, len(text))] if place.passage.kind == "field" else _sentences(text, marked)
        lines = [Line(place, start, end) for start, end in spans]
        figures, references = figures[::-1], references[::-1]
        for line in lines:
            own = []
            while figures and figures[-1].digits[0] < line.end:
                own.append(figures.pop())
            self.lines.append(line)
            is_bare = place.passage.kind == "field" and own
            if not is_bare and _has_words(line.text):
                self._add(line, "statement", line.start, line.start)
            for number in own:
                self._figure(line, number)
            while references and references[-1].start < line.end:
                self._reference(line, references.pop())

    def _row(
        self,
        line: Line,
        cells: list[Cell],
        figures: list[Number],
        references: list[Reference],
        *,
        is_header: bool,
    ) -> None:
        """A row's first cell is its label, which its other claims are judged under."""
        self.lines.append(line)
        is_whole = is_header or SEPARATOR not in line.text
        first = len(line.text) - len(line.text.lstrip(SEPARATOR))
        if is_whole and _has_words(line.text):
            self._add(line, "statement", 0, 0)
        for cell in cells:
            end = cell.start + len(cell.text)
            numbers = [n for n in figures if cell.start <= n.digits[0] < end]
            cited = [r for r in references if cell.start <= r.start < end]
            spans = [(n.start, n.end) for n in numbers] + [(r.start, r.end) for r in cited]
            rest = "".join(
                letter
                for at, letter in enumerate(cell.text, cell.start)
                if not any(a <= at < b for a, b in spans)
            )
            says_more = _has_words(rest) or (not spans and any(map(str.isdigit, rest)))
            is_label = cell.start == first and not cell.formula
            if (says_more and not is_whole and not is_label) or cell.state == "error":
                for first, last in _sentences(
                    cell.text, [(a - cell.start, b - cell.start) for a, b in spans]
                ):
                    self._add(line, "statement", cell.start + first, cell.start + last, cell)
            for number in numbers:
                self._figure(line, number, cell)
            for reference in cited:
                self._reference(line, reference, cell)

    def _figure(self, line: Line, number: Number, cell: Cell | None = None) -> None:
        number.is_plain = not takes_separators(line.place)
        self.numbers[self._add(line, "figure", number.start, number.end, cell)] = number

    def _reference(self, line: Line, reference: Reference, cell: Cell | None = None) -> None:
        id = self._add(line, "citation", reference.start, reference.end, cell)
        self.references[id] = reference

    def _add(
        self, line: Line, kind: ClaimKind, start: int, end: int, cell: Cell | None = None
    ) -> str:
        document, passage = line.place.document, line.place.passage
        claim = Claim(
            kind=kind,
            locator=document.locate(line.table, cell) if line.table and cell else passage.locator,
            text=line.text,
            value=passage.text[start:end],
            passage=line.place.index,
            start=start,
        )
        id = self._keep(claim, document)
        line.claims.append(claim)
        self.line_of[id] = line
        if cell:
            self.cells[id] = cell
        return id

    def _keep(self, claim: Claim, document: Document) -> str:
        letter = "F" if claim.kind == "figure" else "S"
        claim.id = f"{letter}{next(self._counts[letter])}"
        claim.rollout, claim.file = document.rollout, document.name
        self.all[claim.id] = claim
        return claim.id


def _sentences(text: str, marked: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Where the sentences are. A stop inside a marked date or citation ends none."""
    inside = {at for start, end in marked for at in range(start + 1, end)}
    spans: list[tuple[int, int]] = []
    for start, end in sentences(text):
        spans.append((spans.pop()[0] if spans and start in inside else start, end))
    return spans


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text))
