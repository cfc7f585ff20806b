"""Check the arithmetic that a rollout writes out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sverka.evidence.figures.derived import SAME, Derived, Slip, cite, derive, in_words, relabel
from sverka.evidence.figures.equations import Equation
from sverka.evidence.figures.figure import Fact, Figure

CONSTANTS = frozenset({1, 2, 3, 4, 5, 12, 52, 100, 360, 365, 1000, 1_000_000})


def is_constant(figure: Figure) -> bool:
    return abs(figure.value) in CONSTANTS and not figure.currency and figure.scale == 1


def work_out(equation: Equation, inputs: Sequence[Fact]) -> Derived | None:
    """The result, from the facts behind its operands. A wrong result comes with its slip."""
    claim = equation.result
    written: list[Derived] = []
    for weights, factor in _readings(equation):
        operation = equation.operation(weights, factor)
        try:
            shown = derive(operation, equation.operands)
            exact = derive(operation, inputs)
            slack = _rounding(shown, equation.operands)
        except ZeroDivisionError:
            continue
        relabel(exact, replace(claim, currency=exact.currency if claim.currency else ""))
        errors = [abs(abs(fact.value) - abs(claim.value)) for fact in (shown, exact)]
        # A quotient worked out by hand is often a little off in its last places.
        slack += abs(claim.value) * 5e-4 if "/" in operation.template else 0
        if min(errors) <= claim.precision + slack:
            return exact
        written.append(shown)
    if not written:
        return None
    closest = min(written, key=lambda fact: _distance(fact.value, claim.value))
    right = derive(closest.operation, inputs)
    relabel(right, claim)
    reason = f"Its own working, {in_words(closest)}, does not give it."
    # A result this far off means that we misread the working, or that it leaves out a step.
    certain = _distance(closest.value, claim.value) < 1.5
    slip = Slip("arithmetic", reason, right if certain else None, tuple(cite(closest)), certain)
    return derive(SAME, [claim], slip)


def _readings(equation: Equation) -> Iterator[tuple[list[float], float]]:
    """Working mixes scales freely, and writes 12% both for 12 and for 0.12."""
    operands, claim = equation.operands, equation.result
    plain = [1.0] * len(operands)
    fractions = [0.01 if figure.is_percent else 1.0 for figure in operands]
    bare = [1 / figure.scale for figure in operands]
    # In "-5 - (3)" brackets and signs may be either a minus or punctuation.
    unsigned = [-1.0 if f.value < 0 and f.number.text[0] in "($" else 1.0 for f in operands]
    scales = dict.fromkeys([1, claim.scale, *(1 / figure.scale for figure in operands)])
    for weights in dict.fromkeys(map(tuple, (plain, fractions, bare, unsigned))):
        for factor in (1, 100, 10_000) if claim.is_percent or claim.unit == "bp" else scales:
            yield list(weights), factor


def _rounding(result: Derived, operands: Sequence[Figure]) -> float:
    """How far the rounding of the operands can move the result."""
    values, slack = [figure.value for figure in operands], 0.0
    for at, figure in enumerate(operands):
        if not is_constant(figure) and (figure.number.numeral.decimals or figure.scale != 1):
            moved = [*values[:at], figure.value + figure.precision / 2, *values[at + 1 :]]
            slack += abs(result.operation.apply(*moved) - result.value)
    return slack


def _distance(value: float, claimed: float) -> float:
    small, large = sorted((abs(value), abs(claimed)))
    return large / small if small else float("inf")
