"""Whether delivered files hold what a label expects."""

import math
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal

from sverka.evaluation.sets.item import matches
from sverka.evaluation.sets.labels import CellValue
from sverka.records.document import Document, Value
from sverka.report.wording import one_line


def shortfalls(
    documents: Sequence[Document],
    must_match: Sequence[str],
    must_not_match: Sequence[str],
    cells: Mapping[str, CellValue],
) -> list[str]:
    """Patterns see the text with tracked changes accepted, and each cell's unrounded value."""
    # Whoever opens a workbook sees an outdated result, not the one that we recalculate.
    held = {
        document.locate(table, cell): cell.stored if cell.state == "stale" else cell.value
        for document in documents
        for table in document.tables
        for row in table.rows
        for cell in row
    }
    values = [repr(value) for value in held.values() if isinstance(value, float)]
    text = "\n".join([*(passage.text for d in documents for passage in d.passages), *values])
    return [
        *(f"has {one_line(words, 60)}" for words in matches(must_not_match, text)),
        *(
            f"lacks {_in_words(p, n)}"
            for n, p in enumerate(must_match, 1)
            if not re.search(p, text)
        ),
        *(
            f"{locator} is {held.get(locator, 'empty')}, not {'empty' if value is None else value}"
            for locator, value in cells.items()
            if not _is_equal(held.get(locator), value)
        ),
    ]


def _in_words(pattern: str, number: int) -> str:
    """A pattern that is plain words stays. Any other means nothing to a reader."""
    words = re.sub(r"^\(\?i\)|\\b|\\(?=\W)", "", pattern)
    is_plain = not re.search(r"[\\\[(|*+?{^]", words)
    return one_line(words, 60) if is_plain else f"what pattern {number} of its label expects"


def _is_equal(held: Value, expected: CellValue) -> bool:
    """A number must round to the label's, which is taken to have at least two decimals."""
    if isinstance(held, float) and isinstance(expected, float):
        decimals = max(2, -int(Decimal(repr(expected)).as_tuple().exponent))
        return math.isclose(held, expected, abs_tol=0.5000001 * 10.0**-decimals)
    if expected is None or expected == "":
        return held is None or held == ""
    return str(held).removesuffix(" 00:00:00") == str(expected)
