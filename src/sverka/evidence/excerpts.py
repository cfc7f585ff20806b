"""Passages as a model is shown them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.layout import block_of, is_amount, row_at
from sverka.language.words import sentences
from sverka.records.document import Cell, Passage, Table, column_letters

MOST_FORMULAS = 12
CAPTION_PASSAGES = 3
LONGEST_LABEL = 120


@dataclass(frozen=True, slots=True)
class Excerpt(Place):
    """Some sentences of a long passage."""

    spans: tuple[tuple[int, int], ...]


def show_sources(
    corpus: Corpus, places: Iterable[Place], *, notes: Mapping[int, str] | None = None
) -> str:
    """Passages in reading order, each after its `@` number, under their file, page and heading.

    A table's rows come with its caption and header. `notes` are put before the passages of those
    numbers. Every line starts with `#` or `@`, so no source can forge one.
    """
    chosen = {corpus.number(place): place for place in places}
    for place in list(chosen.values()):
        for label in labels_above(place):
            chosen.setdefault(corpus.number(label), label)
    lines, file, page, section = [], None, "", ""
    for number, place in sorted(chosen.items()):
        document, passage = place.document, place.passage
        if document is not file:
            file, page, section = document, "", ""
            lines.append(f"## {document.name}")
        where = []
        if document.format in ("pdf", "slides") and passage.locator != page:
            page = passage.locator
            printed = document.page_labels.get(page)
            where.append(f"{page} (printed {printed})" if printed else page)
        if passage.section != section and passage.kind not in ("heading", "metadata", "margin"):
            where.append(passage.section[:LONGEST_LABEL])
        section = passage.section
        if any(where):
            lines.append(f"# {' '.join(where)}")
        if notes and number in notes:
            lines += (f"# {note}" for note in notes[number].split("\n"))
        lines.append(f"@{number} {marked_text(place)}")
    return "\n".join(" ".join(text.split()) for text in lines)


def labels_above(place: Place) -> Iterator[Place]:
    """What a row cannot be read without: the caption, the header and the name of its group."""
    if not (found := row_at(place)):
        return
    (table, row), document = found, place.document
    block, top = block_of(table, row[0]), table.rows[0][0].passage
    for index in range(max(0, top - CAPTION_PASSAGES), top):
        above = document.passages[index]
        if above.text and above.kind != "margin" and above.text[-40:] in table.caption:
            last = tuple(sentences(above.text)[-1:])
            is_long = len(above.text) > LONGEST_LABEL
            yield Excerpt(document, index, last) if is_long else Place(document, index)
    rows = block.titles[-CAPTION_PASSAGES:] + block.headers
    if document.format == "pdf":
        # A header that is printed on several lines may have been read as several rows.
        top_rows = block.body[: 2 * CAPTION_PASSAGES]
        rows += top_rows[: next((n for n, r in enumerate(top_rows) if any(map(is_amount, r))), 0)]
    yield from (Place(document, r[0].passage) for r in rows if r[0].passage < place.index)
    for index in range(place.index - 1, max(block.first.passage, place.index - 12), -1):
        if _is_lone_cell(document.passages[index]):
            yield Place(document, index)
            break


def _is_lone_cell(passage: Passage) -> bool:
    return passage.kind == "row" and " | " not in passage.text.lstrip(" |")


def _shown_text(place: Place) -> str:
    text = place.passage.text
    if not isinstance(place, Excerpt):
        return text.replace(" | ", "|") if place.passage.kind == "row" else text
    parts, at = [], 0
    for start, end in (*place.spans, (len(text), len(text))):
        parts += ["…"] * bool(text[at:start].strip()) + [text[start:end]]
        at = end
    return " ".join(parts)


def marked_text(place: Place) -> str:
    """One passage, with what a reader of the file would see beside it."""
    return " ".join([_shown_text(place), *_marks(place)])


def _marks(place: Place) -> Iterator[str]:
    passage = place.passage
    if passage.hidden:
        yield "(hidden)"
    if passage.deleted:
        yield f"(a tracked change deleted: {passage.deleted})"
    elif passage.revised:
        yield "(a tracked change)"
    row = row_at(place) if place.document.format == "workbook" else None
    if row and row[0].is_sheet:
        yield from _cell_notes(*row)
    else:
        yield from (f"(remark: {remark})" for remark in passage.remarks)


def _cell_notes(table: Table, cells: list[Cell]) -> Iterator[str]:
    """What the shown values of a row do not tell."""
    if formulas := list(_formulas(cells)):
        more = f"; {len(formulas) - MOST_FORMULAS} more" if formulas[MOST_FORMULAS:] else ""
        yield f"(formulas: {'; '.join(formulas[:MOST_FORMULAS])}{more})"
    hidden = [c for c in cells if any(a <= c.column <= b for a, b in table.hidden_columns)]
    if hidden and not table.hidden:
        yield f"(in hidden columns: {', '.join(map(_address, hidden))})"
    for cell in cells:
        if cell.state == "stale":
            yield f"({_address(cell)} is recalculated: the file stores {cell.stored})"
        if cell.comment:
            yield f"(remark on {_address(cell)}: {cell.comment})"


def _formulas(cells: list[Cell]) -> Iterator[str]:
    """A formula that is copied along the row is written once, so that one that differs shows."""
    from sverka.documents.workbook.formulas import relative

    def pattern(numbered: tuple[int, Cell]) -> tuple[int, str]:
        number, cell = numbered
        return cell.column - number, relative(cell.formula, cell.row, cell.column)

    for _, run in groupby(enumerate(cell for cell in cells if cell.formula), pattern):
        first, *copies = (cell for _, cell in run)
        copied = f", copied to {_address(copies[-1])}" if copies else ""
        yield f"{_address(first)} {first.formula}{copied}"


def _address(cell: Cell) -> str:
    return f"{column_letters(cell.column)}{cell.row}"


def indented(text: str) -> str:
    """Text whose later lines cannot pass for a heading or an item of the brief that quotes it."""
    return "\n  ".join(text.splitlines())
