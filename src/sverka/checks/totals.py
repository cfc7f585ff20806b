"""Totals that miss their rows.

No label decides what is a total. A row is one if it is the sum of the rows above it in most
columns, and it is then in doubt in the others. The same goes for a column of totals.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sverka.checks.grids import Grid, grids_of
from sverka.claims.split import Claims
from sverka.evidence.numbers import language_in
from sverka.language.numbers import Number, restyle
from sverka.records.claim import Claim
from sverka.records.document import Cell
from sverka.records.finding import Finding, finding_on

CHECK = "total-differs"
MOST_PARTS = 40
MOST_LINES = 200
"""A longer table holds records, and only its last lines are looked at as totals."""
LEAST_PROOF = 300
"""A sum that holds to one part in this many is taken to be no accident."""


@dataclass(frozen=True, slots=True)
class _Amount:
    claim: Claim
    cell: Cell
    number: Number


Line = dict[int, _Amount]
"""The amounts of a row by column, or of a column by row."""


def missed_totals(claims: Claims) -> Iterator[Finding]:
    """Doubt each typed total that is not the sum of its parts, as its neighbours are."""
    amounts = {
        id(cell): _Amount(claims[key], cell, claims.numbers[key])
        for key, cell in claims.cells.items()
        if key in claims.numbers and claims.numbers[key].text == cell.text.strip()
        if claims.numbers[key].kind == "amount" and claims.numbers[key].unit != "%"
    }
    for grid in grids_of(claims.documents):
        rows: dict[int, Line] = {}
        columns: dict[int, Line] = {}
        for cell in (cell for row in grid.rows() for cell in row.cells if id(cell) in amounts):
            rows.setdefault(cell.row, {})[cell.column] = amounts[id(cell)]
            columns.setdefault(cell.column, {})[cell.row] = amounts[id(cell)]
        for lines in (rows, columns):
            ordered = [lines[n] for n in sorted(lines)]
            for at in range(2 if len(ordered) <= MOST_LINES else len(ordered) - 2, len(ordered)):
                for total, parts in _misses(ordered[at], ordered[max(0, at - MOST_PARTS) : at]):
                    if (
                        not total.cell.formula
                        and not grid.document.passages[total.cell.passage].scanned
                    ):
                        yield _finding(grid, total, parts)


def _misses(totals: Line, before: list[Line]) -> list[tuple[_Amount, list[_Amount]]]:
    """Where `totals` miss the run of lines before them that they add up best."""
    sums, slack = dict.fromkeys(totals, 0.0), {k: t.number.precision / 2 for k, t in totals.items()}
    parts: dict[int, list[_Amount]] = {key: [] for key in totals}
    best: list[tuple[_Amount, list[_Amount]]] = []
    most = 0
    for line in reversed(before):
        for key in totals.keys() & line.keys():
            parts[key].insert(0, line[key])
            sums[key] += line[key].number.value
            slack[key] += line[key].number.precision / 2
        held = {k for k, t in totals.items() if abs(sums[k] - t.number.value) <= slack[k]}
        proofs = sum(_is_proof(totals[key], parts[key], slack[key]) for key in held)
        if proofs and len(held) > most and 2 * len(held) >= len(totals):
            missed = (key for key in totals if key not in held)
            most = len(held)
            best = [(totals[k], parts[k][:]) for k in missed if _could_add(totals[k], parts[k])]
            # One column alone proves a sum only if it has more than two parts.
            best = best if proofs > 1 or all(len(parts[key]) > 2 for key in held) else []
    return best


def _is_proof(total: _Amount, parts: list[_Amount], slack: float) -> bool:
    large = [part for part in parts if abs(part.number.value) > 2 * slack]
    return len(large) > 1 and abs(total.number.value) > LEAST_PROOF * slack


def _could_add(total: _Amount, parts: list[_Amount]) -> bool:
    """An average or a rate lies among its parts, while a sum is larger than all of them."""
    values = [part.number.value for part in parts]
    return len(values) > 1 and min(values) >= 0 and max(values) < total.number.value


def _finding(grid: Grid, total: _Amount, parts: list[_Amount]) -> Finding:
    value = sum(part.number.value for part in parts)
    shown = restyle(total.number, value, language_in(grid.document))
    reason = f"The {len(parts)} amounts before it add up to {shown}, and the totals beside it "
    reason += "are such sums."
    evidence = [grid.quote(part.cell) for part in parts]
    return finding_on(total.claim, "suspect", CHECK, reason, evidence=evidence)
