"""Which figures of a rollout are traced, and how much the task depends on each."""

import re
from collections.abc import Iterator

from sverka.checks.workbooks.ownership import is_workbook_matter
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.wording import terms, with_synonyms
from sverka.language.cues import says
from sverka.records.document import Cell, Document

MOST_FIGURES = 1500
"""In one file. Prose and small tables come first, and the rest is reported as unchecked."""
LONG_TABLE = 30
_FORMATS = frozenset(
    {"markdown", "text", "word", "slides", "pdf", "html", "mail", "workbook", "csv", "json"}
)
# "A summary in 70 words" speaks of the text itself.
_LENGTH = re.compile(r"(?i)[ -]?(?:words?|sentences?|wörter|слов|字)(?![a-z])")


def claimed_figures(case: Case, rollout: Rollout) -> Iterator[Figure]:
    for document in rollout.documents:
        yield from case.once(_scopes)[id(document)][0]


def _scopes(case: Case) -> dict[int, tuple[list[Figure], int]]:
    return {id(d): _scope(case, d) for rollout in case.rollouts for d in rollout.documents}


def rows_left_out(case: Case, document: Document) -> int:
    return case.once(_scopes)[id(document)][1]


def _scope(case: Case, document: Document) -> tuple[list[Figure], int]:
    """The figures to trace, and how many passages the limit left out."""
    if document.format not in _FORMATS or (document.format == "workbook" and not len(case.sources)):
        return [], 0
    skipped, long = _skipped_rows(case, document)
    indexes = [
        index
        for index, passage in enumerate(document.passages)
        if passage.kind not in ("code", "metadata", "margin") and index not in skipped
    ]
    indexes.sort(key=long.__contains__)
    reading, figures, done = reading_of(document), list[Figure](), 0
    while done < len(indexes) and len(figures) < MOST_FIGURES:
        block = reading.block_at(indexes[done]) if document.format == "workbook" else None
        figures += [
            figure
            for figure in reading.figures(indexes[done])
            if not _LENGTH.match(figure.after)
            and not (
                block
                and figure.cell
                and not figure.is_computed
                and is_workbook_matter(case, document, block.table, figure.cell)
            )
        ]
        done += 1
    return sorted(figures, key=lambda figure: figure.place.index), len(indexes) - done


def _skipped_rows(case: Case, document: Document) -> tuple[set[int], set[int]]:
    """The rows of long tables that claim nothing of their own, and all rows of long tables."""
    skipped, long = set(), set()
    for table in document.tables:
        for row in table.rows if len(table.rows) > LONG_TABLE else ():
            long.add(row[0].passage)
            typed = (cell for cell in row if any(map(str.isdigit, cell.text[:200])))
            if _row_key(row) in case.sources.once(_source_rows) or (
                table.is_sheet
                and len(table.rows) > 10 * LONG_TABLE
                and all(is_workbook_matter(case, document, table, cell) for cell in typed)
            ):
                skipped.add(row[0].passage)
    return skipped, long


def _row_key(row: list[Cell]) -> int:
    return hash(tuple(cell.value for cell in row))


def _source_rows(sources: Corpus) -> set[int]:
    """A long table that repeats a source's rows is data carried along, not a claim."""
    return {
        _row_key(row) for document in sources for table in document.tables for row in table.rows
    }


def stakes_of(figure: Figure, task: str) -> float:
    """Highest for what the task asks about, and least for a small bare number."""
    if is_minor(figure):
        return 0.2
    asked = with_synonyms(terms(task[:2000]))
    words = terms(figure.label) | terms(figure.header)
    is_detail = figure.column and not says("total", figure.label)
    if words & asked or not words:
        return 0.6 if is_detail else 0.8
    return 0.7 if figure.place.passage.kind == "heading" else 0.4 if is_detail else 0.5


def is_minor(figure: Figure) -> bool:
    """A count such as "3 options" or "over 2 years", which the sources may give in words."""
    plain = not (figure.currency or figure.is_percent or figure.scale != 1 or figure.column)
    return plain and abs(figure.value) <= 12 and not figure.number.numeral.decimals
