"""Resolve a citation: confirm by code that the evidence is what it is said to be."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator

from sverka.documents.masking import masked_file
from sverka.evidence.case import TASK
from sverka.evidence.compute import ComputeError, compute
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.figures.reading import values_at
from sverka.language.numbers import Number, find_numbers
from sverka.language.units import may_mean
from sverka.language.words import fold
from sverka.records.citation import Citation, Computation, Operand, Quote, Search, quotes_in
from sverka.records.document import Document

_CELL = re.compile(r"(.*)!\$?[A-Z]+\$?(\d+)(?::.*)?")


def resolve(citation: Citation, corpus: Corpus) -> str | None:
    """What is wrong with a citation, or None if it holds."""
    if isinstance(citation, Quote):
        return _quote_problem(citation, corpus)
    if isinstance(citation, Computation):
        return _computation_problem(citation, corpus)
    if isinstance(citation, Search):
        return _search_problem(citation, corpus)
    # An observation is written by our own code when the tool runs, so it has no other source.
    return None


def holds(text: str, value: str, scaled: Iterable[float] = ()) -> bool:
    """Whether `text` states `value`: in those words, or as a figure that rounds to it.

    `scaled` are the text's figures once the scale of their table is applied.
    """
    numbers = find_numbers(text)
    claimed = as_figure(value)
    if claimed is None:
        words = _plain(value)
        return bool(words) and bool(re.search(_whole(words), _plain(text)))
    same = [n for n in numbers if _same_figure(claimed, n)]
    if same:
        return any(_same_currency(claimed, n) for n in same)
    return any(claimed.matches(figure) for figure in scaled)


def as_figure(value: str, language: str = "") -> Number | None:
    """The number that `value` is, if it is one number and nothing else."""
    numbers = find_numbers(value.strip(), language)
    whole = len(numbers) == 1 and numbers[0].text == value.strip()
    return numbers[0] if whole and numbers[0].kind in ("amount", "year", "date") else None


def count_hits(query: str, scope: Iterable[str], corpus: Corpus) -> int:
    """How many passages of the sources in `scope` (all, if it is empty) hold these words."""
    names, pattern = set(scope), re.compile(_whole(_plain(query)))
    return sum(
        bool(pattern.search(_plain(passage.text)))
        for document in corpus
        if not document.rollout and (document.name in names if names else document.name != TASK)
        for passage in document.passages
    )


def readings_at(place: Place, words: str) -> list[float]:
    """Every value that the figure written as `words` can mean at this place, as written first."""
    number = as_figure(words)
    return [*_values(number), *scaled_at(place, words)] if number else []


def scaled_at(place: Place, words: str) -> list[float]:
    """The figure's value with the separators and the scale that its document gives it."""
    number = as_figure(words)
    return [value for n, value in values_at(place) if number and _same_figure(number, n)]


def stated_values(citation: Citation, corpus: Corpus) -> list[float]:
    """The figures that a citation establishes. A rollout's own words establish none."""
    if isinstance(citation, Computation):
        result = [citation.result] if isinstance(citation.result, float) else []
        return result + [o.value for o in citation.inputs if not o.source.rollout]
    if not isinstance(citation, Quote) or citation.rollout:
        return []
    places = cited_places(citation, corpus)
    return [v for place in places for n, scaled in values_at(place) for v in (n.value, scaled)]


def cited_places(citation: Citation, corpus: Corpus) -> Iterator[Place]:
    """The passages of the corpus that a citation quotes."""
    for quote in quotes_in(citation):
        if document := corpus.get(quote.file, quote.rollout):
            yield from _quoted(quote, document, corpus)


def _plain(text: str) -> str:
    return " ".join(fold(text).split())


def _whole(words: str) -> str:
    """A pattern for `words` that does not match inside a longer number or Latin word."""
    before = r"(?<![a-z\d])(?<!\d[.,])" if re.match(r"[a-z\d]", words) else ""
    after = r"(?![.,]?\d)" if words[-1:].isdigit() else ""
    return before + re.escape(words) + after


def _values(number: Number) -> list[float]:
    """As written, without its scale word, and as a fraction if it is a percentage."""
    values = [value for value in (number.value, number.other) if value is not None]
    bare = [value / number.scale for value in values if number.scale != 1]
    return values + bare + [value / 100 for value in values if number.unit == "%"]


def _same_figure(claimed: Number, written: Number) -> bool:
    if claimed.text == written.text or claimed.text == written.part(written.digits):
        return True
    return any(
        claimed.matches(value) for value in (written.value, written.other) if value is not None
    )


def _same_currency(claimed: Number, written: Number) -> bool:
    if not claimed.currency or not written.currency or claimed.currency == written.currency:
        return True
    return may_mean(claimed.part(claimed.currency_span), written.currency)


def _quote_problem(quote: Quote, corpus: Corpus) -> str | None:
    document = corpus.get(quote.file, quote.rollout)
    if document is None:
        return f"there is no file {quote.file}"
    place = next(_quoted(quote, document, corpus), None)
    if place is None and _is_line_of(quote, document):
        return None
    if place is None:
        return f"{quote.file} {quote.locator} does not say “{quote.quote}”"
    if quote.value and not holds(quote.quote, quote.value, (v for _, v in values_at(place))):
        return f"{quote.file} {quote.locator} does not hold the value {quote.value}"
    return None


def _is_line_of(quote: Quote, document: Document) -> bool:
    """A review cites one line as git numbers it, whatever the file's format."""
    line = re.fullmatch(r"L([1-9]\d*)", quote.locator)
    if not line or quote.value or not document.path.is_file():
        return False
    whole = masked_file(document.path.read_bytes().decode("utf-8-sig", "replace"), document.name)
    found = whole.split("\n")[int(line[1]) - 1 : int(line[1])]
    return any(text.strip() == quote.quote for text in found)


def _quoted(quote: Quote, document: Document, corpus: Corpus) -> Iterator[Place]:
    """The passages at the quote's locator that hold its words."""
    index = corpus.once(_locators)
    key = (document.rollout, document.name)
    if key not in index:
        index[key] = defaultdict(list)
        for number, passage in enumerate(document.passages):
            index[key][_row(passage.locator)].append(number)
    words = _plain(quote.quote)
    for number in index[key].get(_row(quote.locator), []):
        if any(words in _plain(text) for text in _texts(document, number)):
            yield Place(document, number)


def _locators(_corpus: Corpus) -> dict[tuple[str, str], dict[str, list[int]]]:
    """Passages by locator, filled in for each file when it is first cited."""
    return {}


def _row(locator: str) -> str:
    """A cell is found through its row."""
    cell = _CELL.fullmatch(locator)
    return f"{cell[1]}!{cell[2]}" if cell else locator


def _texts(document: Document, index: int) -> Iterator[str]:
    """All that can be quoted from a passage."""
    passage = document.passages[index]
    yield from (passage.text, passage.deleted, *passage.remarks)
    for table in document.tables:
        at = bisect_left(table.rows, index, key=lambda row: row[0].passage)
        for cell in (cell for row in table.rows[at : at + 1] for cell in row):
            if cell.passage == index:
                yield from (cell.formula, cell.number_format, cell.comment)


def _computation_problem(computation: Computation, corpus: Corpus) -> str | None:
    for operand in computation.inputs:
        if problem := _operand_problem(operand, corpus):
            return problem
    for table in computation.tables:
        if corpus.get(table.file, table.rollout) is None:
            return f"there is no file {table.file}"
    inputs = {operand.name: operand.value for operand in computation.inputs}
    try:
        result = compute(computation.expression, inputs, corpus)
    except ComputeError as error:
        return f"the computation fails: {error}"
    if not _equal(result, computation.result):
        return f"{computation.expression} gives {result}, not {computation.result}"
    return None


def _operand_problem(operand: Operand, corpus: Corpus) -> str | None:
    source = operand.source
    if problem := _quote_problem(source, corpus):
        return problem
    for place in cited_places(source, corpus):
        if source.value:
            values = readings_at(place, source.value)
        else:
            values = [v for n, scaled in values_at(place) for v in (*_values(n), scaled)]
        if any(_equal(abs(value), abs(operand.value)) for value in values):
            return None
    return f"{source.file} {source.locator} does not hold {operand.name} = {operand.value:g}"


def _equal(first: float | str, second: float | str) -> bool:
    if isinstance(first, str) or isinstance(second, str):
        return first == second
    return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-9)


def _search_problem(search: Search, corpus: Corpus) -> str | None:
    for name in search.scope:
        if corpus.get(name) is None:
            return f"there is no file {name}"
    hits = count_hits(search.query, search.scope, corpus)
    return None if hits == search.hits else f"“{search.query}” has {hits} hits, not {search.hits}"
