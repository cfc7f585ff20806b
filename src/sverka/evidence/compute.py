"""Run a short Python computation with no network, no files, and limits on time and memory."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.numbers import numbers_at
from sverka.records.document import Cell, Document, Table

SECONDS = 5
MEMORY = 512 * 1024 * 1024
PRINTED = 20_000

Plain = float | str | bool | None


class ComputeError(Exception):
    """The computation failed or broke a limit."""


@dataclass(slots=True)
class Computed:
    """A computation's value, what it printed, and the files whose rows it read."""

    value: object = None
    printed: str = ""
    read: list[Document] = field(default_factory=list)


def run_python(
    code: str, inputs: Mapping[str, float | str], corpus: Corpus | None = None
) -> Computed:
    """Run `code`, in which `rows(file, sheet)` gives a source's table as lists of values."""
    from pydantic_monty import Monty, MontyError

    computed = Computed()

    def rows(file: str, sheet: str | int = 0) -> list[list[Plain]]:
        document = corpus.get(file) if corpus else None
        if document is None:
            raise ValueError(f"no source is named {file!r}")
        computed.read.append(document)
        return _values(document, _table(document, sheet))

    def collect(_stream: str, text: str) -> None:
        computed.printed += text[: PRINTED - len(computed.printed)]

    try:
        with (
            Monty(max_processes=1, request_timeout=SECONDS * 4) as pool,
            pool.checkout(
                limits={
                    "max_feed_duration_secs": SECONDS,
                    "max_memory": MEMORY,
                    "max_total_sleep_secs": 0,
                }
            ) as session,
        ):
            computed.value = session.feed_run(
                code, inputs=dict(inputs), external_lookup={"rows": rows}, print_callback=collect
            )
    except MontyError as error:
        raise ComputeError(str(error)) from error
    return computed


def compute(
    expression: str, inputs: Mapping[str, float | str], corpus: Corpus | None = None
) -> float | str:
    """The value of the last expression: a number, or else its text."""
    return as_result(run_python(expression, inputs, corpus).value)


def as_result(value: object) -> float | str:
    """A computed value in the form in which it is stored."""
    try:
        return str(value) if isinstance(value, bool | str) else float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return str(value)


def _table(document: Document, sheet: str | int) -> Table:
    for index, table in enumerate(document.tables):
        if sheet in (index, table.name):
            return table
    names = ", ".join(repr(table.name) for table in document.tables) or "none"
    raise ValueError(f"{document.name} has no table {sheet!r}; its tables: {names}")


def _values(document: Document, table: Table) -> list[list[Plain]]:
    """Rows padded to one width, so that a column has the same index in all of them."""
    width = max((row[-1].column for row in table.rows if row), default=0)
    numbers = {} if table.is_sheet else _written_numbers(document, table)
    padded: list[list[Plain]] = [[None] * width for _ in table.rows]
    for values, row in zip(padded, table.rows, strict=True):
        for cell in row:
            values[cell.column - 1] = numbers.get(
                (cell.passage, cell.start, cell.text), _plain(cell)
            )
    return padded


def _written_numbers(document: Document, table: Table) -> dict[tuple[int, int, str], float]:
    """Cells that are one number, read with the separators that their column uses."""
    return {
        (row[0].passage, number.start, number.text): number.value
        for row in table.rows
        for number in numbers_at(Place(document, row[0].passage))
        if number.kind == "amount"
    }


def _plain(cell: Cell) -> Plain:
    value = cell.value
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return value.isoformat() if isinstance(value, date | time) else value
