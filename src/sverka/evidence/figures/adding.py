"""Add up some rows of a table, and write the Python that does it again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

from sverka.evidence.corpus import Place
from sverka.evidence.figures.derived import Total
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.records import Column, Records
from sverka.language.cues import says
from sverka.language.periods import Period, period_of
from sverka.language.units import stated_measure

_WORDS = re.compile(r"(?i)(?!true$|false$)\D+")
MOST_MEMBERS = 500
ITEMS = "items"
"""The unit of a count, which keeps it from being added to an amount."""


@dataclass(frozen=True, slots=True)
class Filter:
    """Keep the rows with this text in a column, or those without it."""

    column: int
    text: str
    keep: bool = True


@dataclass(frozen=True, slots=True)
class Pick:
    """Some rows of a table."""

    filters: tuple[Filter, ...]
    period: Period | None
    clean: bool = False
    """Without the void and the repeated rows."""


def add_up(
    table: Records,
    rows: list[int],
    pick: Pick,
    column: Column | None,
    average: bool,
    rows_of: Callable[[Pick], list[int]],
) -> Total:
    filters, period = pick.filters, pick.period
    sample = (column or table.columns[0]).sample
    value = sum(column.values[row] for row in rows) * column.scale if column else len(rows)
    how = "number" if not column else "average" if average else "sum"
    kept = [f"{'' if f.keep else 'not '}{f.text}" for f in filters] + [str(period)] * bool(period)
    kept += ["no void or repeated rows"] * pick.clean
    tables = dict.fromkeys(table.rows[row].part for row in (rows[0], rows[-1]))
    files = " and ".join(dict.fromkeys(part.document.name for part in tables))
    subject = f"{sample.header} over {len(rows)} rows" if column else "rows"

    @cache
    def source() -> tuple[str, list[Place]]:
        # A filter on a word reads better as a condition than as a list of rows.
        worded = [f for f in filters if _WORDS.fullmatch(f.text)]
        wider = rows_of(replace(pick, filters=tuple(f for f in filters if f not in worded)))
        wider = [row for row in wider if row in column.values] if column else wider
        tests = [
            f" if str(r[{f.column - 1}]).strip() {'==' if f.keep else '!='} {f.text!r}"
            for f in worded
        ]
        return _expression(table, wider, column, "".join(tests), len(rows) if average else 1)

    total = Total(
        place=Place(sample.place.document, sample.place.index),
        value=value / len(rows) if average else value,
        label=" ".join(f.text if f.keep else "other rows" for f in filters),
        context=sample.context,
        period=period or table.period,
        period_stated=period is not None,
        row=(table, pick),
        members=lambda: _members(table, rows, column) if column and not average else [],
        column=(table, column, average),
        source=source,
        description=f"the {how} of {subject} of {files}" + f" ({', '.join(kept)})" * bool(kept),
    )
    if not column:
        total.unit = ITEMS
    else:
        if (headed := period_of(sample.header)) and headed.year:
            total.period, total.period_stated = period or headed.within(table.period), True
        total.per = sample.per if not table.months else ""
        total.header, total.scale, total.stated_at = sample.header, sample.scale, sample.stated_at
        total.currency, total.unit = sample.currency if column.one_currency else "", sample.unit
    return total


def count_values(table: Records, rows: list[int], at: int, period: Period | None) -> Total:
    """How many different texts a column has in these rows."""
    header, chosen = table.parts[0].block.header(at), set(rows)

    def source() -> tuple[str, list[Place]]:
        loops = list(_loops(table, rows))
        sets = " | ".join(f"{{r[{at - 1}] {loop}}}" for loop, _ in loops)
        return f"len(({sets}) - {{None}})", [place for _, place in loops]

    return Total(
        place=table.columns[0].sample.place,
        value=sum(not held.isdisjoint(chosen) for held in table.categories[at].values()),
        header=header,
        unit=ITEMS,
        period=period or table.period,
        source=source,
        members=list,
        description=f"the number of values of {header} in {table.parts[0].document.name}",
    )


def mixture(table: Records, rows: list[int], column: Column) -> tuple[str, str] | None:
    """The check and the reason, if the rows are in several currencies or units."""
    if column.converts or column.is_rate or stated_measure(column.sample.header).unit:
        return None
    for at, check in ((table.currency_column, "currency"), (table.unit_column, "unit")):
        # A header that names its currency has been converted already, and a count has none.
        own = column.sample.currency or (
            check == "currency" and says("count", column.sample.header)
        )
        if at and not (own and column.one_currency):
            named = [key for key, held in table.categories[at].items() if not held.isdisjoint(rows)]
            if len(named) > 1:
                return check, f"It adds up {' and '.join(named[:4])} without converting them."
    return None


def _members(table: Records, rows: list[int], column: Column) -> list[Figure]:
    records = [table.rows[row] for row in rows] if len(rows) <= MOST_MEMBERS else []
    return [
        figure
        for record in records
        for figure in reading_of(record.part.document).in_row(
            record.part.block.table.rows[record.index]
        )
        if figure.column in column.keys
    ]


def _expression(
    table: Records, rows: Sequence[int], column: Column | None, tests: str, divisor: int
) -> tuple[str, list[Place]]:
    """Python that gives the total again, and the tables that it reads."""
    loops = list(_loops(table, rows))
    sums = [f"sum({column.formula if column else 1} {loop}{tests})" for loop, _ in loops]
    places = [place for _, place in loops]
    expression = " + ".join(sums)
    scale = column.scale if column else 1
    if len(sums) > 1 and (divisor != 1 or scale != 1):
        expression = f"({expression})"
    expression += f" * {scale:.12g}" * (scale != 1) + f" / {divisor}" * (divisor != 1)
    return expression, places + (column.cited if column else [])


def _loops(table: Records, rows: Sequence[int]) -> Iterator[tuple[str, Place]]:
    """For each file or sheet, the clause that runs `r` over its rows, and its first row."""
    for part, group in groupby((table.rows[row] for row in rows), key=lambda row: row.part):
        read, slices = (
            f"rows({part.document.name!r}, {part.number})",
            _slices([r.index for r in group]),
        )
        yield (
            f"for t in [{read}] for r in {slices}",
            Place(part.document, part.block.table.rows[0][0].passage),
        )


def _slices(indexes: list[int]) -> str:
    runs = [[i for _, i in run] for _, run in groupby(enumerate(indexes), lambda p: p[1] - p[0])]
    if len(runs) <= 4:
        return " + ".join(f"t[{run[0]}:{run[-1] + 1}]" for run in runs)
    return f"[t[i] for i in {indexes}]"
