"""What several rollouts differ on. It guides a reader or a model, and is never a verdict."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sverka.checks.grids import Grid, grids_of, plain
from sverka.checks.patches.disputes import patch_disputes
from sverka.checks.positions import dispute_of
from sverka.checks.rollouts import answering, claims_by_rollout, leading_digits
from sverka.claims.split import Claims, Line
from sverka.evidence.case import Case
from sverka.evidence.layout import row_at
from sverka.language.numbers import Number
from sverka.language.words import content_words
from sverka.records.claim import Claim
from sverka.records.dispute import Dispute, Mention, Position
from sverka.records.document import Cell

WINDOW = 6
"""A figure in a sentence is known by so many words before it, and half as many after."""
ALIKE, ALIKE_IF_EQUAL = 0.5, 0.1
"""The share of their words that two figures must have in common to be about one thing."""
MOST_CANDIDATES = 50


@dataclass(frozen=True, slots=True)
class _Value:
    """A figure, a cell or a field, as one rollout gives it."""

    mention: Mention
    label: str
    shown: str
    number: Number | None
    words: frozenset[str] = frozenset()
    key: str = ""
    """For a cell or a field, what names it in every rollout."""


def disputes(case: Case) -> list[Dispute]:
    """Each thing that rollouts give different values for, then each that some leave out."""
    names = [rollout.name for rollout in answering(case)]
    if len(names) < 2:
        return []
    groups = _Groups()
    stated = {}
    for name in names:
        groups.add(values := list(_values(case.once(claims_by_rollout)[name])))
        stated[name] = set(map(_gist, values))
    found = [dispute for dispute in patch_disputes(case) if dispute.disputed]
    for group in groups.all:
        if len(group) > 1 and (dispute := _dispute(group, stated)):
            found.append(dispute)
    found.sort(key=lambda dispute: -dispute.stakes)
    for number, dispute in enumerate(found, 1):
        dispute.id = f"D{number}"
    return found


def _dispute(group: list[_Value], stated: dict[str, set[str]]) -> Dispute | None:
    said = ((value.mention, value) for value in group)
    dispute = dispute_of(group[0].label, 0.6, said, same=_is_same, show=lambda value: value.shown)
    silent = [name for name in stated if all(value.mention.rollout != name for value in group)]
    if not dispute.disputed:
        # It is left out only if most rollouts give it, and the rest have it nowhere.
        silent = [name for name in silent if _gist(group[0]) not in stated[name]]
        if not silent or 2 * len(group) <= len(stated):
            return None
        dispute.stakes = 0.3
    if silent:
        dispute.positions.append(Position(value=None, rollouts=silent))
    return dispute


def _gist(value: _Value) -> str:
    return leading_digits(value.number) if value.number else plain(value.shown)


class _Groups:
    """Values that are about one thing, with at most one from each rollout."""

    def __init__(self) -> None:
        self.all: list[list[_Value]] = []
        self._by_term: dict[str, list[int]] = defaultdict(list)

    def add(self, values: list[_Value]) -> None:
        """Put one rollout's values with their likes, the closest pairs first."""
        pairs = [
            (-likeness, at, group)
            for at, value in enumerate(values)
            for group in self._candidates(value)
            if (likeness := max(_likeness(value, other) for other in self.all[group]))
        ]
        placed: dict[int, int] = {}
        taken = set()
        for _, at, group in sorted(pairs):
            if at not in placed and group not in taken:
                placed[at] = group
                taken.add(group)
        for at, value in enumerate(values):
            if at in placed:
                self.all[placed[at]].append(value)
                continue
            for term in (value.key, *value.words):
                self._by_term[term].append(len(self.all))
            self.all.append([value])

    def _candidates(self, value: _Value) -> list[int]:
        if value.key and (same_key := self._by_term.get(value.key)):
            return same_key[:MOST_CANDIDATES]
        holders = (self._by_term.get(word, []) for word in sorted(value.words))
        shared = Counter(group for groups in holders for group in groups[:MOST_CANDIDATES])
        return heapq.nlargest(10, shared, key=shared.__getitem__)


def _likeness(one: _Value, other: _Value) -> float:
    """Zero unless the two are about one thing."""
    is_same = _is_same(one, other)
    if one.key and one.key == other.key:
        return 2 + is_same
    if not one.number or not other.number or _sort(one.number) != _sort(other.number):
        return 0
    share = len(one.words & other.words) / (len(one.words | other.words) or 1)
    if is_same:
        return 1 + share if share >= ALIKE_IF_EQUAL else 0
    # Cells of one table share most of their words, so only their keys tell them apart.
    return share if share >= ALIKE and not (one.key and other.key) else 0


def _sort(number: Number) -> tuple[str, bool]:
    return number.kind, number.unit == "%"


def _is_same(one: _Value, other: _Value) -> bool:
    """The same value in another scale or rounding is one value."""
    a, b = one.number, other.number
    if a is None or b is None:
        return plain(one.shown) == plain(other.shown)
    if a.currency and b.currency and a.currency != b.currency:
        return False
    # A table's cell may leave its scale to a caption.
    in_table = (one.key and a.scale == 1) or (other.key and b.scale == 1)
    powers = (1, 1e3, 1e6, 1e9) if in_table and a.scale != b.scale else (1,)
    small, large = sorted((a, b), key=lambda number: abs(number.value))
    return any(
        large.matches(small.value * power) or small.matches(large.value / power) for power in powers
    )


def _values(claims: Claims) -> Iterator[_Value]:
    rows = {id(row): grid for grid in grids_of(claims.documents) for row in grid.block.body}
    for line in claims.lines:
        if row := row_at(line.place):
            if grid := rows.get(id(row[1])):
                yield from _cells(claims, line, grid, row[1])
        elif line.place.passage.kind == "field" and line.claims:
            path, figures = line.place.passage.locator, line.figures
            number = claims.numbers[figures[0].id] if len(figures) == 1 else None
            shown = line.text.removeprefix(path).lstrip(": ")
            number = number if number and number.text == shown.strip('"') else None
            yield _Value(_mention(line.claims[0]), path, shown, number, key=f"field {path}")
        else:
            yield from _figures(claims, line)


def _cells(claims: Claims, line: Line, grid: Grid, row: list[Cell]) -> Iterator[_Value]:
    cells = {id(claims.cells[c.id]): c for c in reversed(line.claims) if c.id in claims.cells}
    for claim in reversed(cells.values()):
        cell = claims.cells[claim.id]
        is_named = cell is not row[0] and any(map(str.isalpha, row[0].text))
        label = f"{row[0].text}, {grid.header(cell)}".rstrip(", ") if is_named else claim.locator
        words = frozenset(content_words(label))
        if number := claims.numbers.get(claim.id):
            number = grid.measured(row[0], cell, number)
        yield _Value(_mention(claim), label, cell.text, number, words, f"cell {plain(label)}")


def _figures(claims: Claims, line: Line) -> Iterator[_Value]:
    text, figures = line.place.passage.text, line.figures
    numbers = [claims.numbers[claim.id] for claim in figures]
    edges = [line.start, *(at for n in numbers for at in (n.start, n.end)), line.end]
    between = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    for at, (claim, number) in enumerate(zip(figures, numbers, strict=True)):
        before = content_words(" ".join(between[max(0, at - WINDOW) : at + 1]))[-WINDOW:]
        words = frozenset(before + content_words(between[at + 1])[: WINDOW // 2])
        label = " ".join([*between[at].split()[-8:], "…", *between[at + 1].split()[:4]])
        yield _Value(_mention(claim), label, number.text, number, words)


def _mention(claim: Claim) -> Mention:
    return Mention(**claim.model_dump(include=set(Mention.model_fields)))
