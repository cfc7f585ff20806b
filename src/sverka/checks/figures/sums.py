"""A total in a rollout's table, against the parts that the table lists."""

from collections.abc import Iterator, Mapping, Sequence

from sverka.evidence.figures.derived import SAME, Derived, Slip, cite, core, derive, show, sum_of
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.layout import is_total
from sverka.evidence.figures.reading import in_column, reading_of
from sverka.language.cues import says

MOST_PARTS = 60


def readings(claim: Figure) -> list[list[Figure]]:
    """The sets of figures that a total may be the sum of, the usual one first."""
    if not claim.column or any(says(name, claim.header) for name in ("average", "ratio", "price")):
        return []
    found = [*_down(claim), *_across(claim)]
    return [parts for parts in found if 1 < len(parts) <= MOST_PARTS]


def _down(claim: Figure) -> Iterator[list[Figure]]:
    reading = reading_of(claim.place.document)
    block = reading.block_at(claim.place.index)
    if not block or len(block.rows) > 2 * MOST_PARTS or not says("total", claim.label[:60]):
        return
    totals = {row[0].passage for row in block.rows if is_total(row)}
    column = [
        figure
        for row in block.rows
        for figure in reading.in_row(row)
        if figure.column == claim.column
        and figure.unit == claim.unit
        and not says("of which", figure.label)
    ]
    if claim not in column:
        return
    at = column.index(claim)
    above = column[:at]
    earlier = [i for i, figure in enumerate(above) if figure.place.index in totals]
    since = above[earlier[-1] + 1 :] if earlier else above
    if earlier:
        yield [above[earlier[-1]], *since] if len(since) == 1 else since
        yield [above[earlier[-1]], *since]
        yield [figure for figure in above if figure.place.index not in totals]
        yield [above[i] for i in earlier] + since
    else:
        yield above or [figure for figure in column[1:] if figure.place.index not in totals]
    yield [figure for figure in since if figure.sentence.endswith(since[-1].sentence[-20:])]


def _across(claim: Figure) -> Iterator[list[Figure]]:
    if says("total", claim.header):
        row = reading_of(claim.place.document).figures(claim.place.index)
        left = [
            f
            for f in row[: row.index(claim)]
            if f.column and (f.unit, f.currency) == (claim.unit, claim.currency)
        ]
        yield from (left[start:] for start in range(len(left)))


def adds_up(claim: Figure, parts: Sequence[Figure]) -> bool:
    """Within what the rounding of each part allows."""
    slack = (claim.precision + sum(part.precision for part in parts if _is_rounded(part))) / 2
    return abs(abs(sum(part.value for part in parts)) - abs(claim.value)) <= slack * (1 + 1e-9)


def _is_rounded(figure: Figure) -> bool:
    """A count is exact."""
    return bool(
        figure.currency or figure.unit or figure.scale != 1 or figure.number.numeral.decimals
    ) or not says("count", figure.header)


def total(claim: Figure, inputs: Mapping[Figure, Fact]) -> Derived | None:
    """The sum that it is or, with the slip, the sum that it should be."""
    found = readings(claim)
    for parts in found:
        if adds_up(claim, parts):
            return derive(sum_of(len(parts)), [inputs.get(part, part) for part in parts])
    if not found or claim.is_percent or any(part.is_computed for part in found[0]):
        return None
    parts, sizes = found[0], [abs(part.value) for part in found[0]]
    written = derive(sum_of(len(parts)), parts)
    # Between its least and its greatest part it is an average or a closing balance.
    if (
        min(sizes) <= abs(claim.value) <= max(sizes)
        or not 0.5 < abs(written.value / claim.value if claim.value else 0) < 2
    ):
        return None
    # Some of the parts may be taken away, as costs are from revenue.
    if any(
        abs(abs(written.value - 2 * p.value) - abs(claim.value)) <= claim.precision for p in parts
    ):
        return None
    # A table may list only its largest parts, unless its other totals show that it lists all.
    certain = (
        _others_add_up(claim)
        or _lists_all(parts, inputs)
        or (written.value > claim.value > 0 and len(found) <= 2)
    )
    right = derive(sum_of(len(parts)), [inputs.get(part, part) for part in parts])
    reason = f"Its {len(parts)} parts add up to {show(written.value / claim.scale)}."
    slip = Slip("total", reason, right if certain else None, tuple(cite(written)), certain)
    return derive(SAME, [claim], slip)


def flaw(figure: Figure) -> Slip | None:
    """What is wrong with a total in a source, in a table whose other totals add up."""
    found = total(figure, {}) if says("total", figure.label[:60]) else None
    return found.slip if found and found.slip and _others_add_up(figure) else None


def _lists_all(parts: list[Figure], inputs: Mapping[Figure, Fact]) -> bool:
    """Whether the parts are from one column or passage of a source, and it has no others."""
    facts = {core(inputs.get(part, part)) for part in parts}
    first = next(iter(facts))
    if not isinstance(first, Figure) or first.place.document.rollout:
        return False
    listed = in_column(first) or reading_of(first.place.document).figures(first.place.index)
    return facts == {figure for figure in listed if not says("total", figure.label)}


def _others_add_up(claim: Figure) -> bool:
    row = reading_of(claim.place.document).figures(claim.place.index)
    others = (figure for figure in row if figure is not claim)
    return any(adds_up(figure, parts) for figure in others for parts in readings(figure)[:1])
