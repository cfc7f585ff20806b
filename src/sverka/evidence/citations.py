"""Resolve a citation: confirm by code that the evidence is what it is said to be."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from sverka.documents.masking import masked_file
from sverka.evidence.case import TASK
from sverka.evidence.compute import ComputeError, compute
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import FormulaError, Quantity, evaluate
from sverka.evidence.numbers import numbers_at
from sverka.language.numbers import Number, find_numbers
from sverka.language.words import plain
from sverka.records.citation import Citation, Computation, Operand, Query, Quote, Search
from sverka.records.document import Document
from sverka.records.locator import Locator


def resolve(citation: Citation, corpus: Corpus) -> str | None:
    """What is wrong with a citation, or None if it holds."""
    if isinstance(citation, Quote):
        return _quote_problem(citation, corpus)
    if isinstance(citation, Computation):
        return _computation_problem(citation, corpus)
    if isinstance(citation, Query):
        return _query_problem(citation, corpus)
    if isinstance(citation, Search):
        return _search_problem(citation, corpus)
    # An observation is written by our own code when the tool runs, so it has no other source.
    return None


def holds(text: str, value: str) -> bool:
    """Whether `text` states `value`: in those words, or as a figure that rounds to it."""
    claimed = as_figure(value)
    if claimed is None:
        return has_words(text, value)
    return any(_same_figure(claimed, number) for number in find_numbers(text))


def has_words(text: str, words: str) -> bool:
    """Whether `text` has these words, whatever their case, and not inside longer ones."""
    return bool(plain(words)) and bool(re.search(_whole(plain(words)), plain(text)))


def as_figure(value: str, language: str = "") -> Number | None:
    """The number that `value` is, if it is one number and nothing else."""
    numbers = find_numbers(value.strip(), language)
    whole = len(numbers) == 1 and numbers[0].text == value.strip()
    return numbers[0] if whole and numbers[0].kind in ("amount", "year", "date") else None


def count_hits(query: str, scope: Iterable[str], corpus: Corpus) -> int:
    """How many passages of the sources in `scope` (all, if it is empty) hold these words."""
    names, pattern = set(scope), re.compile(_whole(plain(query)))
    return sum(
        bool(pattern.search(plain(passage.text)))
        for document in corpus
        if not document.rollout and (document.name in names if names else document.name != TASK)
        for passage in document.passages
    )


def _whole(words: str) -> str:
    """A pattern for `words` that does not match inside a longer number or Latin word."""
    before = r"(?<![a-z\d])(?<!\d[.,])" if re.match(r"[a-z\d]", words) else ""
    after = r"(?![.,]?\d)" if words[-1:].isdigit() else ""
    return before + re.escape(words) + after


def _same_figure(claimed: Number, written: Number) -> bool:
    if claimed.text in (written.text, written.part(written.digits)):
        return True
    has_terms = claimed.currency in ("", written.currency) and claimed.unit in ("", written.unit)
    values = (value for value in (written.value, written.other) if value is not None)
    return has_terms and any(map(claimed.matches, values))


def _quote_problem(quote: Quote, corpus: Corpus) -> str | None:
    document = corpus.get(quote.file, quote.rollout)
    if document is None:
        return f"there is no file {quote.file}"
    place = next(_quoted(quote, document, corpus), None)
    if place is None and _is_line_of(quote, document):
        return None
    if place is None:
        return f"{quote.file} {quote.locator} does not say “{quote.quote}”"
    is_printed = any(number.text == quote.value for number in numbers_at(place))
    is_printed |= quote.value.isalpha() and has_words(quote.quote, quote.value)
    if not is_printed and (figure := as_figure(quote.value)) and figure.scale != 1:
        # Runs of 0.1 cite a cell in the scale that its table's header gives.
        sizes = (n.value * scale for n in numbers_at(place) for scale in (1e3, 1e6, 1e9))
        is_printed = any(map(figure.matches, sizes))
    if quote.value and not (is_printed or holds(quote.quote, quote.value)):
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
    words = plain(quote.quote)
    for number in index[key].get(_row(quote.locator), []):
        if any(words in plain(text) for text in _texts(document, number)):
            yield Place(document, number)


def _locators(_corpus: Corpus) -> dict[tuple[str, str], dict[str, list[int]]]:
    """Passages by locator, filled in for each file when it is first cited."""
    return {}


def _row(locator: str) -> str:
    """A cell is found through its row."""
    typed = Locator(locator)
    return f"{typed.sheet}!{typed.cell[0]}" if typed.cell else locator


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
    inputs = {operand.name: operand.value for operand in computation.inputs} | computation.values

    def lookup(name: str) -> Quantity:
        value = inputs[name]
        return Quantity(date.fromisoformat(value) if isinstance(value, str) else value)

    try:
        if computation.language == "formula":
            result = evaluate(computation.expression, lookup).stored
        else:
            result = compute(computation.expression, inputs, corpus)
    except (ComputeError, FormulaError, KeyError) as error:
        return f"the computation fails: {error}"
    if not _equal(result, computation.result):
        return f"{computation.expression} gives {result}, not {computation.result}"
    return None


def _operand_problem(operand: Operand, corpus: Corpus) -> str | None:
    source = operand.source
    if problem := _quote_problem(source, corpus):
        return problem
    document = corpus.get(source.file, source.rollout)
    assert document
    numbers = find_numbers(source.value.lower()) * source.value.isalpha() + [
        number
        for place in _quoted(source, document, corpus)
        for number in numbers_at(place)
        if source.value in ("", number.text, number.part(number.digits))
    ]
    # Words that are only counted stand for 1, and a dash for 0.
    if any(_gives(n, operand.value) for n in numbers) or (
        operand.value in (0, 1) and not (numbers and source.value)
    ):
        return None
    return f"{source.file} {source.locator} does not hold {operand.name} = {operand.value}"


def _gives(number: Number, value: float | str) -> bool:
    """Whether a value is the number, in the scale that its words or its table's header give."""
    if isinstance(value, str):
        return number.kind == "date" and value.replace("-", "").endswith(str(int(number.value)))
    readings = filter(None, (number.value, number.other))
    powers = (math.log10(abs(value / reading)) for reading in readings if value)
    return value == number.value or any(_equal(power, round(power)) for power in powers)


def _query_problem(query: Query, corpus: Corpus) -> str | None:
    from sverka.evidence.tables import QueryError, Tables

    for quote in query.inputs:
        if problem := _quote_problem(quote, corpus):
            return problem
    try:
        rows = corpus.once(_source_corpus).once(Tables).run(query.sql, query.views)
    except QueryError as error:
        return f"the query fails: {error}"
    cells = [cell for row in rows.values for cell in row][query.position :]
    found = cells[0] if cells else None
    if isinstance(found, str) and isinstance(query.result, float):
        # A time of day is kept in hours.
        found = next((n.value for n in find_numbers(found) if n.kind == "time"), found)
    is_text = isinstance(query.result, str) and str(found).startswith(query.result)
    if is_text or (found is not None and _equal(found, query.result)):
        return None
    return f"the query gives {found}, not {query.result}"


def _source_corpus(corpus: Corpus) -> Corpus:
    return Corpus(document for document in corpus if not document.rollout)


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
