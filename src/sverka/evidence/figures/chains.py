"""Arithmetic of two or three steps, for a figure with digits enough to rule out chance.

All first steps are sorted by value. For each last step, the value that the first must have had
is then looked up, and the values near it say how often such a search succeeds by chance.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations

from sverka.evidence.figures import derived as op
from sverka.evidence.figures.candidates import Candidate, Term, are_alike, made, products
from sverka.evidence.figures.derived import Derived, Operation, derive
from sverka.evidence.figures.figure import Fact
from sverka.evidence.figures.matching import Target

MOST_AMOUNTS = 22
MOST_RATES = 6
MOST_DOUBLE = 300
WINDOW = 0.05
PERIODS = (12, 52, 4, 365, 1 / 12)

Last = tuple[float, Operation, Fact | Candidate | None, Callable[[float], float]]
"""Its score, its operation, its other operand, and the first step that gives a wanted result."""


def chained(target: Target, terms: Sequence[Term]) -> tuple[Derived, float] | None:
    """The best named chain that gives the figure, and how many to expect by chance."""
    amounts, rates = _distinct(terms)
    firsts = sorted((c for c in _first_steps(amounts, rates) if c.value > 0), key=lambda c: c.value)
    values = [first.value for first in firsts]
    low, high = target.spans[0]

    def between(needed: Callable[[float], float], start: float, end: float) -> range:
        start, end = sorted((needed(start), needed(end)))
        return range(bisect_left(values, start), bisect_right(values, end))

    crowd = 0
    singles = list(_last_steps(amounts, rates))
    for lasts in (singles, _double_steps(firsts)):
        hits = []
        for last in lasts:
            crowd += len(between(last[3], low * (1 - WINDOW), high * (1 + WINDOW)))
            hits += [(firsts[i], last) for i in between(last[3], low, high)[:3]]
        hits.sort(key=lambda hit: -hit[0].score - hit[1][0])
        for first, (_, operation, other, _) in hits[:20]:
            operands = [_fact(part) for part in (first, other) if part]
            fact = derive(operation, operands)
            if (
                _makes_sense(fact)
                and target.factor(fact)
                and not op.has_idle_term(fact, high - low)
            ):
                return fact, max(0, crowd - len(hits)) * (high - low) / (2 * WINDOW * high)
    return None


def _is_own(fact: Fact) -> bool:
    return isinstance(fact, Derived) and fact.own is not None


def _fact(part: Fact | Candidate) -> Fact:
    return derive(part.operation, part.operands) if isinstance(part, Candidate) else part


def _distinct(terms: Sequence[Term]) -> tuple[list[Term], list[Term]]:
    """Rates and prices are kept even if the figure's words do not name them."""
    best: dict[float, Term] = {}
    for term in sorted(terms, key=lambda term: -term.score - _is_own(term.fact)):
        if term.fact.value not in (0, 1):
            best.setdefault(round(term.fact.value, 6), term)
    amounts = [term for term in best.values() if not term.fact.is_percent]
    prices = [term for term in amounts[MOST_AMOUNTS:] if term.fact.per or not term.fact.column]
    rates = [term for term in best.values() if term.fact.is_percent]
    kept = amounts[:MOST_AMOUNTS] + prices[:MOST_RATES]
    charged = [term for term in kept if term.fact.currency and not term.fact.column][:3]
    # A price with its surcharge or discount counts as one input.
    adjusted = [
        Term(score - 0.3, derive(operation, [price, rate]))
        for score, price in charged
        for _, rate in rates[:2]
        for operation in (op.RAISED, op.LOWERED)
    ]
    return kept + [term for term in adjusted if term.fact.value], rates[:MOST_RATES]


def _first_steps(amounts: list[Term], rates: list[Term]) -> Iterator[Candidate]:
    for (first, a), (second, b) in combinations(amounts, 2):
        score = (first + second) / 2
        if are_alike(a, b):
            yield made(score, op.sum_of(2), a, b)
            yield made(score, op.DIFFERENCE, *sorted((a, b), key=lambda fact: -fact.value))
        if not (a.currency and b.currency):
            yield from products(score, a, b)
    for (first, a), (second, b) in permutations(amounts, 2):
        if not b.currency or a.currency:
            yield made((first + second) / 2 - 0.5, op.RATIO, a, b)
    for score, amount in amounts:
        yield from (made(score - 0.3, op.times(factor), amount) for factor in PERIODS)
        for worth, rate in rates:
            for operation in (op.PART, op.RAISED, op.LOWERED):
                yield made((score + worth) / 2, operation, amount, rate)


def _last_steps(amounts: list[Term], rates: list[Term]) -> Iterator[Last]:
    def divided(by: float) -> Callable[[float], float]:
        return lambda result: result / by

    for factor in PERIODS:
        yield 0, op.times(factor), None, divided(factor)
    for score, rate in rates:
        for operation in (op.PART, op.RAISED, op.LOWERED):
            if factor := operation.apply(1, rate.value):
                yield score, operation, rate, divided(factor)
    for score, amount in amounts:
        yield from _with(score, amount, amount.value)
        yield score - 0.5, op.RATIO, amount, divided(1 / amount.value)


def _double_steps(firsts: list[Candidate]) -> Iterator[Last]:
    for first in sorted(firsts, key=lambda candidate: -candidate.score)[:MOST_DOUBLE]:
        yield from _with(first.score, first, first.value)


def _with(score: float, other: Fact | Candidate, value: float) -> Iterator[Last]:
    yield score, op.PRODUCT, other, lambda result: result / value
    yield score, op.sum_of(2), other, lambda result: result - value
    yield score, op.DIFFERENCE, other, lambda result: result + value
    yield score, op.SHORTFALL, other, lambda result: value - result


def _makes_sense(fact: Derived) -> bool:
    """Like is added to like, money is not multiplied by money, and no step undoes another."""
    if len(fact.operands) == 2 and not fact.operands[1].is_percent:
        a, b = fact.operands
        if fact.operation.name in ("sum", "difference") and not are_alike(a, b):
            return False
        if fact.operation.name == "product" and a.currency and b.currency:
            return False
    return all(abs(leaf.value - fact.value) > 1e-9 * abs(fact.value) for leaf in op.leaves(fact))
