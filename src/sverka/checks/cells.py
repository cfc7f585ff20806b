"""Table cells against the source cells that stand under the same row and column labels."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sverka.checks.grids import Grid, Row, grids_of, plain, states_a_scale
from sverka.checks.sentences import is_plain
from sverka.claims.split import Claims
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus
from sverka.evidence.layout import header_rows
from sverka.language.numbers import Number
from sverka.records.claim import Claim
from sverka.records.document import Cell
from sverka.records.finding import Finding, finding_on

COPIED, DIFFERS = "copied-cell", "cell-differs"
MOST_ROWS = 20
"""A label that more source rows have than this names none of them."""

Relation = Literal["same", "differs", "unknown"]


@dataclass(frozen=True, slots=True)
class _Entry:
    """A cell in its row and table."""

    grid: Grid
    row: Row
    cell: Cell

    @property
    def header(self) -> str:
        return plain(self.grid.header(self.cell))


@dataclass(frozen=True, slots=True)
class _Match:
    own: _Entry
    source: _Entry
    relation: Relation


def compared_cells(claims: Claims, sources: Corpus) -> Iterator[Finding]:
    """Support the cells that are copies, and doubt those that differ from their source."""
    by_cell: dict[int, list[Claim]] = defaultdict(list)
    for claim_id, cell in claims.cells.items():
        if claims[claim_id].kind != "citation":
            by_cell[id(cell)].append(claims[claim_id])
    lines = {(id(line.table), line.place.index): line for line in claims.lines if line.table}
    for grid in grids_of(claims.documents):
        rows = list(grid.rows())
        matches = list(_matches(grid, sources))
        copies = dict(_copies(rows, matches))
        for key, source in copies.items():
            yield from (_copied(claim, source) for claim in by_cell[key])
        for match in _differences(rows, matches):
            yield from (_differs(claim, match.source) for claim in by_cell[id(match.own.cell)][:1])
        if rows and all(id(cell) in copies for row in rows for cell in row.cells):
            own, source = rows[0].cells[0], copies[id(rows[0].cells[0])]
            if plain(grid.header(own)) not in ("", source.header):
                continue
            for cells in grid.block.headers:
                line = lines.get((id(grid.table), cells[0].passage))
                named = (c for c in line.claims if c.kind != "citation") if line else ()
                yield from (_copied(claim, source, "these headers") for claim in named)


def _source_rows(sources: Corpus) -> dict[str, list[tuple[Grid, Row]]]:
    """The rows of all source tables by their labels."""
    found: dict[str, list[tuple[Grid, Row]]] = defaultdict(list)
    for grid in grids_of(sources):
        for row in grid.rows():
            if row.label and len(found[row.label]) <= MOST_ROWS:
                found[row.label].append((grid, row))
    return found


def _cut_short(sources: Corpus) -> set[str]:
    """The headers of tables so long that only their first rows were read as passages."""
    tables = (table for document in sources for table in document.tables if table.more_rows)
    return {plain(cell.text) for t in tables for n in header_rows(t) for cell in t.rows[n]}


def _matches(grid: Grid, sources: Corpus) -> Iterator[_Match]:
    """Each cell whose labels lead to source cells that all say one thing about it."""
    rows = list(grid.rows())
    uses = Counter(row.label for row in rows)
    for row in rows:
        others = sources.once(_source_rows).get(row.label, [])
        if not others or not row.is_under_header or uses[row.label] > 1 or len(others) > MOST_ROWS:
            continue
        by_header = defaultdict(list)
        for entry in (_Entry(g, r, cell) for g, r in others for cell in r.cells[1:]):
            by_header[entry.header].append(entry)
        entries = [_Entry(grid, row, cell) for cell in row.cells[1:]]
        headers = Counter(own.header for own in entries)
        for own in entries:
            if not own.header or headers[own.header] > 1 or own.header in sources.once(_cut_short):
                continue
            found = by_header[own.header]
            relations = {_relation(own, source, sources) for source in found}
            source = next(filter(_is_evidence, found), None)
            if source and len(relations) == 1 and not own.cell.state and _is_shown(own):
                is_settled = relations == {"same"} or len({e.cell.text for e in found}) == 1
                yield _Match(own, source, relations.pop() if is_settled else "unknown")


def _is_shown(entry: _Entry) -> bool:
    table, cell = entry.grid.table, entry.cell
    hidden = table.hidden or any(a <= cell.column <= b for a, b in table.hidden_columns)
    return not hidden and is_plain(entry.grid.document.passages[cell.passage])


def _is_evidence(entry: _Entry) -> bool:
    is_sure = entry.row.is_under_header and not entry.cell.state
    return is_sure and _is_shown(entry) and entry.grid.document.name != TASK


def _relation(own: _Entry, source: _Entry, sources: Corpus) -> Relation:
    if _is_about_something_else(own, source):
        return "unknown"
    mine, theirs = own.grid.amount(own.cell), source.grid.amount(source.cell)
    if mine is None or theirs is None:
        texts = [plain(entry.cell.text) for entry in (own, source)]
        if texts[0] == texts[1]:
            return "same"
        # Dates, and amounts among words, can be written in many ways.
        return "unknown" if re.search(r"\d", "".join(texts)) else "differs"
    mine = own.grid.measured(own.row.cells[0], own.cell, mine)
    theirs = source.grid.measured(source.row.cells[0], source.cell, theirs)
    # A sum of money claims a size, and the source's scale may be stated far from its table.
    if mine.currency and theirs.scale == 1 and sources.once(states_a_scale):
        return "unknown"
    return _compare(mine, theirs)


def _compare(mine: Number, theirs: Number) -> Relation:
    if mine.unit != theirs.unit or len({mine.currency, theirs.currency} - {""}) > 1:
        return "unknown"
    if math.isclose(mine.value, theirs.value, rel_tol=1e-12):
        return "same"
    # Rounding, a sign convention or a scale that is stated elsewhere may explain a difference.
    value, other = abs(mine.value), abs(theirs.value)
    is_explained = any(
        abs(value - other * power) <= max(mine.precision, theirs.precision * power) / 2
        for power in (1, 1e3, 1e6, 1e9, 1e-3, 1e-6, 1e-9)
        if power == 1 or (other and 0.5 < value / other / power < 2)
    )
    return "unknown" if is_explained or mine.scale != theirs.scale else "differs"


def _is_about_something_else(own: _Entry, source: _Entry) -> bool:
    """Whether the rows stand in different groups, or the captions name different periods."""
    if own.row.group and source.row.group and own.row.group != source.row.group:
        return True
    captions = (own.grid.caption, f"{source.grid.caption} {source.grid.document.name}")
    mine, theirs = (set(re.findall(r"\d+", caption)) for caption in captions)
    return bool(theirs and mine - theirs)


def _copies(rows: list[Row], matches: list[_Match]) -> Iterator[tuple[int, _Entry]]:
    """The source of each copied cell, by the cell's `id`. A label is copied if its row is."""
    same = {id(match.own.cell): match for match in matches if match.relation == "same"}
    for row in rows:
        own = [same[id(cell)] for cell in row.cells[1:] if id(cell) in same]
        for cell in row.cells[1:] if own else ():
            if id(cell) in same:
                yield id(cell), same[id(cell)].source
            elif own[0].own.grid.amount(cell) is None:
                break  # Words may be a second label for the cells to their right.
        if len(own) == len(row.cells) - 1:
            source = own[0].source
            yield id(row.cells[0]), _Entry(source.grid, source.row, source.row.cells[0])


def _differences(rows: list[Row], matches: list[_Match]) -> Iterator[_Match]:
    """Labels alone may meet by chance, so the source must be the same table by another sign.

    Either half of the cells that the two share are equal, or it has all of this table's cells.
    """
    size = sum(len(row.cells) - 1 for row in rows)
    by_source = defaultdict(list)
    for match in matches:
        by_source[match.source.grid].append(match)
    for shared in by_source.values():
        differing = [match for match in shared if match.relation == "differs"]
        equal = sum(match.relation == "same" for match in shared)
        if equal >= len(differing) or len(shared) == size:
            yield from differing


def _copied(claim: Claim, source: _Entry, what: str = "this under the same labels") -> Finding:
    reason = f"{source.grid.document.name} has {what}."
    evidence = [source.grid.quote(source.cell)]
    return finding_on(claim, "supported", COPIED, reason, basis="copied", evidence=evidence)


def _differs(claim: Claim, source: _Entry) -> Finding:
    quote = source.grid.quote(source.cell)
    labels = f"“{source.row.cells[0].text}” and “{quote.header}”"
    reason = f"Under {labels}, {quote.file} has {source.cell.text}."
    return finding_on(claim, "suspect", DIFFERS, reason, evidence=[quote])
