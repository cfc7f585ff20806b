"""Work out the ties of a manuscript's sentences, and put the figures in."""

import math
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from datetime import date

from sverka.claims.copying import copied_from, literals_in, require_fit
from sverka.claims.manuscript import BRACES, TAG, Sentence
from sverka.claims.ties import CITED, PASSAGES, Tie, Ties, cited_passages
from sverka.claims.working import Worked, Worker
from sverka.documents.composition import escaped
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import NO_YEAR, FormulaError, Quantity, rounded
from sverka.language.numbers import find_numbers, restyle
from sverka.records.citation import quotes_in

MOST_ROWS = 60
LARGEST_OWN_COUNT = 12
_FIGURE = re.compile(r"\s*(?:(over|under|given)\s)?(.*?)(?::\s*(\+?)(-?\d)?)?\s*", re.DOTALL)
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(slots=True)
class Piece:
    """Some Markdown, and the tie of whatever figure or citation is read in it."""

    text: str
    tie: Tie | None = None
    value: float | None = None
    decimals: int = 0
    copied: int = 0
    """The passage that holds these very words."""


Cells = list[list[Piece]]


@dataclass(slots=True)
class Filled:
    """A sentence with its figures in place."""

    sentence: Sentence
    rows: list[Cells] = field(default_factory=list)
    """Prose is one row of one cell. A row with a query becomes as many as that gives."""
    ties: list[Tie] = field(default_factory=list)
    """For what it says beyond its figures."""
    worked: Worked = field(default_factory=Worked)
    places: list[Place] = field(default_factory=list)
    shown: str = ""
    """It for a role that checks it: each tie, followed by what that comes to."""
    problem: str = ""
    failed: str = ""
    """The test of its words that does not hold."""

    @property
    def text(self) -> str:
        cells = (["".join(piece.text for piece in cell) for cell in row] for row in self.rows)
        return "; ".join(" | ".join(map(str.strip, row)) for row in cells) or self.sentence.text


class Filler:
    """Fills sentences in one language. `seen` are the passages that their author may cite."""

    def __init__(
        self, sources: Corpus, names: Ties, language: str, role: str, seen: Container[int] | None
    ) -> None:
        self.sources, self.language, self.role, self.seen = sources, language, role, seen
        self.worker = Worker(sources, names.views, names.names, _no_blank)

    def fill(self, sentence: Sentence) -> Filled:
        filled = Filled(sentence, shown=sentence.text)
        try:
            if sentence.kind == "definition":
                self._define(filled)
            else:
                self._fill(filled)
            for given in filled.worked.inputs:
                require_fit(self.sources, given.place, self.seen)
        except FormulaError as error:
            filled.problem = str(error)
        return filled

    def _define(self, filled: Filled) -> None:
        verb, name = re.split(r"[\s=]+", filled.sentence.text)[:2]
        body = name if verb == "let" else f"select count(*) from {name}"
        value = self._work(filled, self._tie("=", body)).value.stored
        filled.shown += f" → {value if isinstance(value, str) else f'{value:.10g}'}"
        filled.shown += " rows" * (verb == "view")
        filled.places = self._places(filled.worked)

    def _fill(self, filled: Filled) -> None:
        text, query = filled.sentence.text, None
        for found in BRACES.finditer(filled.sentence.text):
            if found[1] is not None and (tag := TAG.fullmatch(found[1])):
                text = re.sub(rf"\s*{re.escape(found[0])}", "", text, count=1)
                if tag[1] == "rows":
                    query = self._tie("=", tag[2])
                else:
                    self._tag(filled, self._tie(tag[1] or "ok", tag[2]))
        if re.search(r"[{}]|@\d|\[\^?\d+\]", BRACES.sub("", text)):
            raise FormulaError(
                "ids and formulas go in one pair of braces, and code numbers sources"
            )
        if filled.sentence.kind == "row":
            bars = [m.start() for m in re.finditer(rf"{BRACES.pattern}|\|", text) if m[0] == "|"]
            ends = zip(bars, [*bars[1:], len(text)], strict=True)
            cells = [text[a + 1 : b].strip() for a, b in ends if a + 1 < len(text)]
        else:
            cells = [text.strip()]
        if query:
            filled.rows = list(self._queried(filled, query, cells))
            filled.shown += f" → {filled.text}"
        else:
            filled.rows = [[self._pieces(filled, cell, None) for cell in cells]]
        filled.places = self._places(filled.worked)
        for row in filled.rows:
            row[:] = [[part for p in cell for part in self._split(filled, p)] for cell in row]

    def _tag(self, filled: Filled, tie: Tie) -> None:
        if tie.verb == "ok":
            cited = cited_passages(tie.body)
            if PASSAGES.sub("", tie.body).strip(" ,;"):
                raise FormulaError(f"{{{tie.body}}} is no list of passages")
            # A range may run over passages that an extract skipped.
            cited = [n for n in cited if self.seen is None or n in self.seen] or cited
            tie.body = " ".join(f"@{number}" for number in cited)
            filled.worked.absorb(self.worker.passages(tie.body))
        elif tie.verb == "if":
            worked = self._work(filled, tie)
            if not worked.is_comparison:
                raise FormulaError("`if` takes a comparison, or a query that gives 1 or 0")
            filled.failed = filled.failed if worked.value.value else worked.words
        filled.ties.append(tie)

    def _queried(self, filled: Filled, query: Tie, cells: list[str]) -> Iterator[Cells]:
        """A row for each that the query gives, with its columns in the empty braces."""
        if filled.sentence.kind != "row" or not query.sql:
            raise FormulaError("`rows` takes a select, and ends a table's row")
        rows, worked = self.worker.rows(query)
        filled.worked.absorb(worked)
        slots = [m for m in BRACES.finditer("".join(cells)) if _is_column(m)]
        if len(slots) != len(rows.columns) or not 0 < len(rows.values) <= MOST_ROWS:
            raise FormulaError(
                f"the query gives {len(rows.values)} rows (1 to {MOST_ROWS} are shown) of "
                f"{len(rows.columns)} columns, for {len(slots)} empty braces"
            )
        values = [_value_of(cell) for row in rows.values for cell in row]
        figures = [at for at, value in enumerate(values) if not isinstance(value, str)]

        def tied(at: int) -> tuple[Tie, float | date | str]:
            among = figures if at in figures else range(len(values))
            own = {"position": among.index(at), "count": len(among)}
            return query.model_copy(update=own), values[at]

        columns = map(tied, range(len(values)))
        for _ in rows.values:
            yield [self._pieces(filled, cell, columns) for cell in cells]

    def _pieces(
        self, filled: Filled, text: str, columns: Iterator[tuple[Tie, float | date | str]] | None
    ) -> list[Piece]:
        pieces, at = [], 0
        for found in BRACES.finditer(text):
            parts = _FIGURE.fullmatch(found[1]) if found[1] is not None else None
            if parts is None:
                continue
            if columns and _is_column(found):
                figure = self._written(*next(columns), parts)
            else:
                figure = self._figure(filled, parts)
                filled.shown = filled.shown.replace(found[0], f"{{{found[1]} → {figure.text}}}", 1)
            before = text[at : found.start()]
            if figure.text[:1] in "+-" and (money := re.search(r"[A-Z]{0,2}[$€£¥₹]$", before)):
                before = before[: money.start()]
                figure.text = figure.text[0] + money[0] + figure.text[1:]
            pieces += [Piece(before), figure]
            at = found.end()
        return [*pieces, Piece(text[at:])]

    def _figure(self, filled: Filled, parts: re.Match[str]) -> Piece:
        tie = self._tie(parts[1] or "=", parts[2])
        if tie.verb == "given":
            return self._given(filled, parts[0].strip().removeprefix("given").strip())
        cells = [c for row in self.worker.rows(tie)[0].values for c in row] if tie.sql else []
        if len(cells) == 1 and isinstance(name := _value_of(cells[0]), str):
            quoted = str(cells[0]).replace("'", "''")
            self._tag(filled, self._tie("if", f"select ({tie.sql}) = '{quoted}'"))
            return Piece(escaped(name), self._tie("given", ""))
        worked = self._work(filled, tie, copies=True)
        if worked.is_comparison and not tie.sql:
            raise FormulaError("a comparison is no figure: write {if ...}")
        number = worked.inputs[0].number if len(worked.inputs) == 1 else None
        is_copy = len(worked.evidence) == 1 and worked.evidence[0].kind == "quote"
        if is_copy and not number and not worked.inputs[0].quantity:
            return Piece(escaped(worked.inputs[0].quote.value), copied=_at(tie))
        if is_copy and number and number.kind != "date" and parts[4] is None:
            digits = number.part(number.digits)
            if number.kind != "amount" or not digits[0].isdigit():
                return Piece(escaped(digits), tie)
            return self._written(tie, worked.value.value, parts, number.numeral.decimals)
        return self._written(tie, worked.value.value, parts)

    def _given(self, filled: Filled, words: str) -> Piece:
        is_opinion = any(tie.verb == "opinion" for tie in filled.ties)
        if not is_opinion and any(
            n.value not in range(LARGEST_OWN_COUNT + 1) or n.currency or n.unit == "%"
            for n in find_numbers(words, self.language)
        ):
            raise FormulaError("`given` is for a small count, or for a proposal in an {opinion}")
        return Piece(escaped(words), self._tie("given", ""))

    def _written(
        self, tie: Tie, value: float | date | str, parts: re.Match[str], decimals: int | None = None
    ) -> Piece:
        """A value in the document's locale, rounded as its braces say."""
        if isinstance(value, str):
            return Piece(escaped(value), tie)
        if isinstance(value, date):
            return Piece(_day(value, self.language), tie)
        if parts[4] or decimals is None:
            decimals = int(parts[4]) if parts[4] else 0 if value.is_integer() else 2
        if bound := {"over": math.floor, "under": math.ceil}.get(tie.verb):
            value = bound(value * 10**decimals) / 10**decimals
        elif decimals < 0:
            tie.verb = "~"
        value, decimals = rounded(value, decimals), max(decimals, 0)
        zero = find_numbers("0", self.language)[0]
        text = restyle(zero, value, self.language, decimals=decimals)
        return Piece("+" * bool(parts[3] and value > 0) + text, tie, value, decimals)

    def _split(self, filled: Filled, piece: Piece) -> Iterator[Piece]:
        """An author's own words as Markdown. What they quote must stand in a cited passage."""
        if piece.tie or piece.copied:
            yield piece
            return
        at = 0
        for start, end in literals_in(piece.text, self.language):
            words = piece.text[start:end]
            yield Piece(escaped(piece.text[at:start], emphasis=True))
            yield Piece(escaped(words), copied=copied_from(words, filled.places, self.sources))
            at = end
        yield Piece(escaped(piece.text[at:], emphasis=True))

    def _work(self, filled: Filled, tie: Tie, *, copies: bool = False) -> Worked:
        cited = CITED.fullmatch(tie.body)
        worked = self.worker.words(cited) if copies and cited else None
        worked = worked or self.worker.work(tie, "any")
        filled.worked.absorb(worked)
        return worked

    def _places(self, worked: Worked) -> list[Place]:
        quotes = (quote for citation in worked.evidence for quote in quotes_in(citation))
        found = dict.fromkeys((quote.file, quote.passage or 0) for quote in quotes)
        return [Place(d, index) for file, index in found if (d := self.sources.get(file))]

    def _tie(self, verb: str, body: str) -> Tie:
        return Tie(verb=verb, body=body.strip(), role=self.role)


def _at(tie: Tie) -> int:
    return int(tie.body.rpartition("@")[2])


def _no_blank(id: str) -> Quantity:
    raise FormulaError(f"there is no [{id[1:]}]: name a value with `let`")


def _is_column(found: re.Match[str]) -> bool:
    return found[1] is not None and not found[1].partition(":")[0].strip()


def _value_of(cell: float | str | None) -> float | date | str:
    if cell is None:
        raise FormulaError("the query gives NULL: check its filter, or use coalesce")
    if not isinstance(cell, str):
        return float(cell)
    try:
        return date.fromisoformat(cell[:10]) if _DAY.match(cell) else " ".join(cell.split())
    except ValueError:
        return cell


def _day(day: date, language: str) -> str:
    from babel.dates import format_date, format_skeleton

    if day.year == NO_YEAR:
        return format_skeleton("MMMMd", day, locale=language)
    # Some locales end a date with an abbreviation, which authors write themselves if they want it.
    return re.sub(r"\s\w\.$", "", format_date(day, "long", locale=language))
