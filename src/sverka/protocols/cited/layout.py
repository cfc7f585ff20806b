"""Lay filled sentences out as Markdown, with tables, charts and numbered sources."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from sverka.claims.attaching import Strip
from sverka.claims.filling import Cells, Filled, Piece
from sverka.claims.manuscript import Sentence
from sverka.claims.ties import Tie
from sverka.documents.composition import Chart, Series, blocks_of, escaped
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import rounded
from sverka.language.numbers import find_numbers
from sverka.protocols.cited.wording import Wording

MOST_SERIES = 4
OWN = Tie(verb="opinion", role="code")
FIXED = Tie(verb="given", role="code", notes=["It is no claim of the author's."])
_CHART = re.compile(r"chart (bar|line) (\d{1,2}(?:, ?\d{1,2})*)\s*\|\s*(?=\S)")
_STOP = re.compile(r"(?:[.!?:;。]\**)?\s*$")


class Layout:
    """`strips` are the texts in the order in which a reader of the built file finds them."""

    def __init__(self, sources: Corpus, words: Wording, fetched: Mapping[str, str]) -> None:
        self.sources, self.words, self.fetched = sources, words, fetched
        self.blocks: list[str] = []
        self.strips: list[Strip] = []
        self.charts: dict[int, Chart] = {}
        self._cited: dict[tuple[str, str], Place] = {}
        self._tables = 0
        self._last_item = ""

    @property
    def markdown(self) -> str:
        return "\n\n".join(self.blocks) + "\n"

    def add(self, kept: Sequence[Filled], *, draws: bool) -> None:
        """A chart that cannot be drawn gets a problem. `draws` says if the format has charts."""
        charts = {f.sentence.table: f for f in kept if f.sentence.kind == "chart"}
        shown = (f for f in kept if f.sentence.kind not in ("definition", "chart"))
        for (table, _), group in groupby(shown, _block):
            if table < 0:
                self._paragraph(list(group))
            else:
                self._table(list(group), charts.pop(table, None), draws=draws)
        for chart in charts.values():
            chart.problem = "a chart follows the table that it draws"

    def add_own(self, heading: str, texts: Sequence[str]) -> None:
        """A section of words that are neither the author's nor a source's."""
        for text in [f"## {heading}", *map(escaped, texts)] if texts else ():
            self._own([Piece(text, FIXED)], OWN)

    def add_sources(self) -> None:
        if self._cited:
            self._own([Piece(f"## {self.words.sources}")], OWN)
        for number, ((name, locator), place) in enumerate(self._cited.items(), 1):
            page = place.document.format == "pdf" and self.words.page.format(locator[1:])
            where = ", ".join(filter(None, [escaped(name), page or escaped(locator)]))
            day = self.fetched.get(name, "")[:10]
            when = f" ({self.words.fetched} {day})" * bool(day)
            tie = self._at(place)
            self._own([Piece(f"[{number}] ", FIXED), Piece(where, tie), Piece(when, FIXED)], tie)

    def _paragraph(self, group: list[Filled]) -> None:
        texts, marks = [], [self._marks([f]) for f in group if f.sentence.kind != "heading"]
        for at, filled in enumerate(group):
            *pieces, last = filled.rows[0][0]
            stop = _STOP.search(last.text)
            # Sentences in a row that have the same sources name them once.
            if marks and marks[at] and marks[at : at + 1] != marks[at + 1 : at + 2] and stop:
                cut = len(last.text) if _ends_abbreviated(last.text) else stop.start()
                ending = [Piece(f"{last.text[:cut]} "), *marks[at], Piece(last.text[cut:])]
            else:
                ending = [last]
            self.strips.append((filled, [*pieces, *ending]))
            texts.append(_text([*pieces, *ending]))
        first, text = group[0].sentence, " ".join(texts)
        text = re.sub(r"^(\d*)((?<=\d)[.)](?= )|(?<!\d)[#>+=-])", r"\1\\\2", text)
        if first.kind == "item" and self.blocks and self.blocks[-1] is self._last_item:
            text = f"{self.blocks.pop()}\n{first.opening}{text}"
        else:
            text = first.opening + text
        self.blocks.append(text)
        self._last_item = text if first.kind == "item" else ""

    def _table(self, group: list[Filled], chart: Filled | None, *, draws: bool) -> None:
        rows = [(filled, cells) for filled in group for cells in filled.rows]
        width = len(rows[0][1])
        for filled, cells in rows:
            # A row's tie may have stood in a cell of its own.
            while len(cells) > width and not _text(cells[-1]).strip():
                cells.pop()
            if len(cells) != width:
                filled.problem = f"the row has {len(cells)} cells, and its header {width}"
            self.strips.append((filled, [piece for cell in cells for piece in cell]))
        body = [cells for _, cells in rows[1:] if len(cells) == width]
        rule = ["--:" if at and _is_numeric(body, at) else "---" for at in range(width)]
        lines = [[_text(cell).strip() for cell in cells] for _, cells in rows]
        self.blocks.append("\n".join(f"| {' | '.join(c)} |" for c in [lines[0], rule, *lines[1:]]))
        if marks := self._marks(group):
            self._own([Piece(f"{self.words.sources}: "), *marks], OWN)
        if chart and (drawn := self._chart(chart, rows[0][1], body, draws=draws)):
            self.charts[self._tables] = drawn
        self._tables += 1

    def _chart(
        self, chart: Filled, header: Cells, body: list[Cells], *, draws: bool
    ) -> Chart | None:
        first, *rest = chart.rows[0][0]
        found = _CHART.match(first.text.replace("\\|", "|") + "…" * bool(rest))
        columns = [int(column) - 1 for column in found[2].split(",")] if found else []
        # A row in bold is a total, which would dwarf its parts.
        rows = {n: row for n, row in enumerate(body, 1) if not _text(row[0]).startswith("**")}
        cells = [[_figures(row[c : c + 1]) for c in columns] for row in rows.values()]
        is_whole = cells and all(len(figures) == 1 for row in cells for figures in row)
        if not (found and is_whole and min(columns) > 0 and len(columns) <= MOST_SERIES):
            chart.problem = "write `chart bar 2,3 | Title`, of columns with one figure in each cell"
            return None
        title = [Piece(first.text.partition("|")[2]), *rest]
        series = [
            Series(
                _plain(header[c]),
                c,
                [f[0].value or 0 for f in own],
                min(f[0].decimals for f in own),
            )
            for c, own in zip(columns, zip(*cells, strict=True), strict=True)
        ]
        if draws:
            self.strips += [(chart, title), (chart, [p for c in columns for p in header[c]])]
            for row, figures in zip(rows.values(), cells, strict=True):
                drawn = (
                    Piece(
                        f"{rounded(f.value or 0, each.decimals):.{each.decimals}f}", f.tie, f.value
                    )
                    for (f,), each in zip(figures, series, strict=True)
                )
                self.strips.append((chart, [*row[0], *drawn]))
        labels = [_plain(row[0]) for row in rows.values()]
        return Chart(found[1], _plain(title), list(rows), labels, series)

    def _marks(self, group: list[Filled]) -> list[Piece]:
        """The numbers of the sources that some sentences rest on. A new source gets the next."""
        keys = {_key(p): p for f in group for p in f.places if p.document.name != TASK}
        for key, place in keys.items():
            self._cited.setdefault(key, place)
        return [
            Piece(f"[{number}]", self._at(first))
            for number, (key, first) in enumerate(self._cited.items(), 1)
            if key in keys
        ]

    def _at(self, place: Place) -> Tie:
        return Tie(verb="ok", body=f"@{self.sources.number(place)}", role="code")

    def _own(self, pieces: list[Piece], tie: Tie) -> None:
        self.blocks.append(_text(pieces))
        self.strips.append((Filled(Sentence(0, "text", _text(pieces)), ties=[tie]), pieces))


def _ends_abbreviated(text: str) -> bool:
    """As with `U.S.` and `руб.`, whose stop a source's number must not part from them."""
    word = re.search(r"(?:\.\w|\b([^\W\da-zA-Z]{1,4}))\.$", text)
    if word is None or len(word[1] or "") < 2:
        return bool(word)
    return any(number.end > 1 for number in find_numbers(f"5 {word[0]}"))


def _block(filled: Filled) -> tuple[int, int]:
    sentence = filled.sentence
    return (sentence.table, 0) if sentence.kind == "row" else (-1, sentence.line)


def _key(place: Place) -> tuple[str, str]:
    """Pages, slides and lines of code are worth naming. Other files are cited whole."""
    has_places = place.document.format in ("pdf", "slides", "code")
    return place.document.name, place.passage.locator * has_places


def _text(pieces: Sequence[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _plain(pieces: Sequence[Piece]) -> str:
    return "".join(block.text for block in blocks_of(f"# {_text(pieces)}"))


def _figures(cells: Cells) -> list[Piece]:
    return [piece for cell in cells for piece in cell if piece.value is not None]


def _is_numeric(body: list[Cells], column: int) -> bool:
    """Whether more of a column's cells are bare figures than words. A dash or n/a is neither."""
    texts = [(bool(_figures([row[column]])), len(_text(row[column]).strip())) for row in body]
    figures = sum(has_figure and length < 26 for has_figure, length in texts)
    return figures > sum(length >= (26 if has_figure else 4) for has_figure, length in texts)
