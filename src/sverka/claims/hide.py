"""A result as a role sees it: with a numbered blank for each figure, or with its figures shown."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from sverka.claims.sheets import Copies
from sverka.claims.split import Claims, Line
from sverka.claims.ties import short
from sverka.evidence.corpus import Place
from sverka.evidence.layout import header_rows

# The document's own brackets must not pass for our marks.
_BRACKETS = str.maketrans("[]{}", "〔〕〔〕")


def hidden(claims: Claims, lines: Iterable[Line]) -> str:
    """Some lines, under their headings and table headers, with no figure to be seen."""
    return "\n".join(_written(claims, list(lines), shown=False))


def shown(claims: Claims, lines: Iterable[Line]) -> str:
    """The same, with each blank followed by its figure: `[3: 9.6]`."""
    return "\n".join(_written(claims, list(lines), shown=True))


def wording(claims: Claims, line: Line) -> str:
    """A line's words alone, which stay the same when its figures change."""
    spans = [claims.numbers[figure.id].digits for figure in line.figures]
    pieces, at = [], line.start
    for start, end in sorted(spans + line.echoes):
        pieces.append(line.place.passage.text[at:start])
        at = end
    return " ".join("[]".join([*pieces, line.place.passage.text[at : line.end]]).split())


def context(claims: Claims, line: Line) -> list[Line]:
    """The lines that say what a line is about: its heading, and its table's title and header."""
    by_passage = claims.once(_by_passage)
    document = line.place.document
    indexes = [claims.once(_headings).get(id(line))]
    if line.table:
        top = line.table.rows[0][0].passage
        rows = line.table.rows[: header_rows(line.table).stop]
        indexes += [top - 1] * (not line.table.is_sheet) + [row[0].passage for row in rows]
    above = [i for i in dict.fromkeys(indexes) if i is not None and i < line.place.index]
    return [other for index in above for other in by_passage.get((id(document), index), [])[-1:]]


def figures_headed(claims: Claims) -> dict[int, list[str]]:
    """For each line that heads a table, by its `id()`, the figures of the first row with any."""
    found: dict[int, list[str]] = {}
    for _, rows in groupby(claims.lines, lambda line: id(line.table)):
        if first := next((line for line in rows if line.table and line.figures), None):
            for above in context(claims, first):
                # A sentence before a table may say anything, but a title only names it.
                if above.table or not above.text.endswith((".", "。", "!", "?")):
                    found.setdefault(id(above), [figure.id for figure in first.figures])
    return found


def _by_passage(claims: Claims) -> dict[tuple[int, int], list[Line]]:
    lines: dict[tuple[int, int], list[Line]] = {}
    for line in claims.lines:
        lines.setdefault((id(line.place.document), line.place.index), []).append(line)
    return lines


def _headings(claims: Claims) -> dict[int, int | None]:
    """For each line, the passage of the heading above it."""
    found: dict[int, int | None] = {}
    for _, lines in groupby(claims.lines, lambda line: id(line.place.document)):
        heading = None
        for line in lines:
            found[id(line)] = heading
            heading = line.place.index if line.place.passage.kind == "heading" else heading
    return found


def _written(claims: Claims, lines: list[Line], *, shown: bool) -> Iterator[str]:
    asked = {id(line) for line in lines}
    order = claims.once(_order)
    around = {id(other): other for line in lines for other in (*context(claims, line), line)}
    last: Place | None = None
    for line in sorted(around.values(), key=lambda line: order[id(line)]):
        place = line.place
        if last is None or last.document is not place.document:
            yield f"## {place.document.name}"
            last = None
        if last is None or _part(place) != _part(last):
            yield from filter(None, [_part(place) and f"({_part(place)})"])
        elif place.index != last.index and not (line.table and last.passage.kind == "row"):
            yield ""
        yield _line(claims, line, shown=shown, marks=line.claims if id(line) in asked else ())
        last = place


def _order(claims: Claims) -> dict[int, int]:
    return {id(line): number for number, line in enumerate(claims.lines)}


def _part(place: Place) -> str:
    """The slide or the sheet, which a reader would have before their eyes."""
    document, passage = place.document, place.passage
    if document.format == "workbook":
        return f"sheet {passage.section}"
    return passage.locator.partition(",")[0] if document.format == "slides" else ""


def _line(claims: Claims, line: Line, *, shown: bool, marks: Collection[object]) -> str:
    text, opening = line.place.passage.text, ""
    events = [] if shown else [(start, 2, end, "[…]") for start, end in line.echoes]
    for claim in line.claims:
        start = claim.start or 0
        if claim.kind == "figure":
            first, end = claims.numbers[claim.id].digits
            name = short(claim.id) + _calculated(claims, claim.id) if marks else ""
            figure = f"{name}: {text[first:end]}".removeprefix(": ")
            events.append((first, 2, end, f"[{figure if shown else name or '…'}]"))
        elif marks and claim.value:
            end = start + len(claim.value)
            events += [(start, 1, start, f"{{{claim.id}: "), (end, 0, end, "}")]
        elif marks:
            opening = f"{claim.id} "
    pieces, at = [opening, "# " * (line.place.passage.kind == "heading")], line.start
    for start, _, end, mark in sorted(events):
        pieces += [text[at:start].translate(_BRACKETS), mark]
        at = max(at, end)
    pieces.append(text[at : line.end].translate(_BRACKETS))
    if line.place.passage.kind == "field":
        pieces.insert(
            1, "" if line.place.passage.locator in text else f"{line.place.passage.locator}: "
        )
    return re.sub(r"\s*\n\s*", " ", "".join(pieces))


def _calculated(claims: Claims, id: str) -> str:
    """`=` marks a cell with a formula, and `^` one that copies the formula of an earlier cell."""
    if id in claims.once(Copies).original:
        return "^"
    return "=" if id in claims.cells and claims.cells[id].formula else ""
