"""Evidence as a model gives it, by passage id, and its turning into citations that hold."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from sverka.evidence.citations import (
    as_figure,
    count_hits,
    holds,
    readings_at,
    resolve,
    scaled_at,
    stated_values,
)
from sverka.evidence.compute import ComputeError, as_result, run_python
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.figures.reading import values_at
from sverka.language.numbers import Number
from sverka.records.citation import Citation, Computation, Operand, Quote, Search

# Counts of days, months and parts need no source; any other factor does.
LARGEST_PLAIN_FACTOR = 366


class Cited(BaseModel):
    id: str = Field(description="A passage id, such as 1a2b3c.4")
    value: str = Field("", description="The figure or few words that it is cited for, copied")


class Input(Cited):
    name: str = Field(
        description="Its variable, as written, with no scale from a header: 3.5% is 3.5, 2k is 2000"
    )


class Calculation(BaseModel):
    expression: str = Field(
        description="Python over the inputs and rows(), as the compute tool runs"
    )
    inputs: list[Input] = []
    result: str = Field(description="What it gives, as a plain number, rounded if you like")


class Testimony(BaseModel):
    """Code checks all of it."""

    cites: list[Cited] = []
    calculations: list[Calculation] = []
    absent: list[str] = Field([], description="Exact words that no source holds")


@dataclass(slots=True)
class Proof:
    """The part of a testimony that held, and what was wrong with the rest."""

    citations: list[Citation] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    values: list[float] = field(default_factory=list)
    """The figures that the sources cited state, and that the calculations give."""

    def borrow(self, citations: Iterable[Citation], corpus: Corpus) -> None:
        """Add citations that code has already resolved."""
        for citation in citations:
            if citation not in self.citations:
                self.citations.append(citation)
                self.values += stated_values(citation, corpus)

    def gives(self, number: Number, place: Place | None = None) -> bool:
        """Whether a figure is stated or computed here, whatever its sign.

        At a `place` in a table, it may be written in the scale that the table states.
        """
        factors = {1.0, 100.0 if number.unit in ("%", "pp") else number.scale}
        if place and number.scale == 1:
            factors |= {n.value / scaled for n, scaled in values_at(place) if scaled}
        return any(
            number.matches(sign * value * factor)
            for value in self.values
            for factor in factors
            for sign in (1, -1)
        )


def examine(testimony: Testimony, corpus: Corpus) -> Proof:
    """Resolve every id, confirm every value and re-run every calculation and search."""
    proof = Proof()
    for cited in testimony.cites:
        if found := _find(cited, corpus, proof):
            proof.citations.append(found[1])
    for calculation in testimony.calculations:
        _calculate(calculation, corpus, proof)
    for words in filter(str.strip, testimony.absent):
        if hits := count_hits(words, (), corpus):
            proof.problems.append(
                f"“{words}” is not absent: {hits} passages of the sources hold it"
            )
        else:
            proof.citations.append(Search(query=words))
    proof.values = [v for citation in proof.citations for v in stated_values(citation, corpus)]
    return proof


def _find(cited: Cited, corpus: Corpus, proof: Proof) -> tuple[Place, Quote] | None:
    place = corpus.place(cited.id)
    if place is None:
        proof.problems.append(f"no passage has the id {cited.id}")
        return None
    passage = place.passage
    beside = (text for text in (passage.deleted, *passage.remarks) if holds(text, cited.value))
    words = passage.text if holds(passage.text, cited.value) else next(beside, passage.text)
    quote = place.quote(cited.value.strip(), words=words)
    if resolve(quote, corpus):
        proof.problems.append(f"passage {cited.id} does not hold “{cited.value}”")
        return None
    return place, quote


def _calculate(calculation: Calculation, corpus: Corpus, proof: Proof) -> None:
    """Inputs are taken as written or, failing that, with the scale that their table states."""
    written, scaled = [], []
    for given in calculation.inputs:
        found = _find(given, corpus, proof)
        if found is None:
            return
        values = readings_at(found[0], given.value)
        if not values:
            proof.problems.append(f"input {given.name} must be one figure, not “{given.value}”")
            return
        written.append(Operand(name=given.name, value=values[0], source=found[1]))
        in_table = scaled_at(found[0], given.value) or values
        scaled.append(Operand(name=given.name, value=in_table[0], source=found[1]))
    first = _run(calculation, written, corpus)
    outcome = first
    if isinstance(first, str) and scaled != written:
        outcome = _run(calculation, scaled, corpus)
    if isinstance(outcome, Computation):
        proof.citations.append(outcome)
    else:
        taken = ", ".join(f"{operand.name} = {operand.value:.15g}" for operand in written)
        proof.problems.append(f"{first} (with {taken})" if taken else f"{first}")


def _run(calculation: Calculation, operands: list[Operand], corpus: Corpus) -> Computation | str:
    """The citation, or what is wrong with the calculation."""
    try:
        computed = run_python(calculation.expression, {o.name: o.value for o in operands}, corpus)
    except ComputeError as error:
        return f"the calculation fails: {error}"
    result = as_result(computed.value)
    files = {document.name: document for document in computed.read if document.passages}
    return _calculation_problem(calculation, result, bool(operands or files)) or Computation(
        expression=calculation.expression,
        inputs=operands,
        tables=[Place(document, 0).quote() for document in files.values()],
        result=result,
    )


def _calculation_problem(calculation: Calculation, result: float | str, cited: bool) -> str:
    if not cited:
        return "a calculation needs cited inputs or rows() of a source"
    if typed := next(_typed_figures(calculation.expression), None):
        return f"{typed} is typed into the calculation: cite it as an input"
    claimed = as_figure(calculation.result)
    if isinstance(result, float) and claimed is not None:
        agrees = claimed.matches(result) or (claimed.unit == "%" and claimed.matches(result * 100))
    else:
        agrees = str(result) == calculation.result.strip()
    return "" if agrees else f"the calculation gives {result}, not {calculation.result}"


def _typed_figures(expression: str) -> Iterator[float]:
    """Numbers that enter the arithmetic from nowhere. Indexes, years and thresholds do not."""
    try:
        tree = ast.parse(expression)
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp):
            parts = [node.left, node.right]
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.Expr):
            parts = [node.value]
        else:
            continue
        for part in parts:
            value = part.value if isinstance(part, ast.Constant) else None
            if isinstance(value, int | float) and not _is_plain(value):
                yield value


def _is_plain(value: float) -> bool:
    power_of_ten = f"{value:e}".startswith("1.000000e")
    return power_of_ten or (value <= LARGEST_PLAIN_FACTOR and value == int(value))
