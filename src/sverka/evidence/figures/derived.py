"""Figures worked out from others, the slips among their inputs, and their citations."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from sverka.evidence.corpus import Place
from sverka.evidence.figures.figure import Fact, Figure
from sverka.records.citation import Citation, Computation, Operand, Quote


@dataclass(frozen=True, slots=True)
class Operation:
    """Arithmetic, both as a function and as Python that a person can read."""

    name: str
    template: str
    apply: Callable[..., float] = field(compare=False)


SAME = Operation("same", "{0}", lambda a: a)
DIFFERENCE = Operation("difference", "{0} - {1}", lambda a, b: a - b)
SHORTFALL = Operation("difference", "{1} - {0}", lambda a, b: b - a)
GROWTH = Operation("growth", "({0} - {1}) / abs({1}) * 100", lambda a, b: (a - b) / abs(b) * 100)
SHARE = Operation("share", "{0} / {1} * 100", lambda a, b: a / b * 100)
REST = Operation("remainder", "100 - {0}", lambda a: 100 - a)
RATIO = Operation("ratio", "{0} / {1}", lambda a, b: a / b)
DAYS = Operation("ratio", "{0} / {1} * 365", lambda a, b: a / b * 365)
PRODUCT = Operation("product", "{0} * {1}", lambda a, b: a * b)
PART = Operation("percentage", "{0} * {1} / 100", lambda a, b: a * b / 100)
RAISED = Operation("increase", "{0} * (1 + {1} / 100)", lambda a, b: a * (1 + b / 100))
LOWERED = Operation("reduction", "{0} * (1 - {1} / 100)", lambda a, b: a * (1 - b / 100))
BASE = Operation("base", "{0} / (1 + {1} / 100)", lambda a, b: a / (1 + b / 100))
AMENDED = Operation("sum", "{0} - {1} + {2}", lambda total, old, new: total - old + new)
WHOLE = Operation("whole", "{0} / {1} * 100", lambda a, b: a / b * 100)


@cache
def sum_of(count: int) -> Operation:
    return Operation("sum", " + ".join(f"{{{i}}}" for i in range(count)), lambda *v: sum(v))


@cache
def mean_of(count: int) -> Operation:
    return Operation("average", f"({sum_of(count).template}) / {count}", lambda *v: sum(v) / count)


@cache
def times(factor: float) -> Operation:
    if factor < 1:
        return Operation("fraction", f"{{0}} / {1 / factor:.12g}", lambda a: a * factor)
    return Operation("multiple", f"{{0}} * {factor:.12g}", lambda a: a * factor)


def compound(years: int) -> Operation:
    template = f"(abs({{0}} / {{1}}) ** (1 / {years}) - 1) * 100"
    return Operation("growth", template, lambda a, b: (abs(a / b) ** (1 / years) - 1) * 100)


def converted_product(factor: float) -> Operation:
    """A rate times a quantity, which is first brought to the rate's unit."""
    return Operation("product", f"{{0}} * {{1}} * {factor:.12g}", lambda a, b: a * b * factor)


def restated(factor: float) -> Operation:
    """The same quantity in another scale, unit or convention of sign."""
    return Operation("same", f"{{0}} * {factor:.12g}", lambda a: a * factor)


def rounded(step: float) -> Operation:
    template = f"round({{0}} / {step:.12g}) * {step:.12g}"
    return Operation("same", template, lambda a: round(a / step) * step)


@dataclass(frozen=True, slots=True, eq=False)
class Slip:
    """Why a fact is the wrong one to use, and which is the right one if the evidence says."""

    check: str
    reason: str
    right: Fact | None = None
    evidence: tuple[Citation, ...] = ()
    certain: bool = True
    turns: bool = False
    """The right one has the opposite sign."""
    is_deleted: bool = False
    """The wrong figure stands only in text that a tracked change removed."""
    since: tuple[int, int, int] | None = None
    """The day from which the right one holds, if an amendment names it."""


@dataclass(slots=True, eq=False, kw_only=True)
class Derived(Fact):
    """A quantity that follows from others."""

    operation: Operation
    operands: tuple[Fact, ...]
    slip: Slip | None = None
    own: Figure | None = None
    """The rollout's figure that states it, if one does."""


@dataclass(slots=True, eq=False, kw_only=True)
class Total(Fact):
    """A sum, count or average over rows of the sources' tables."""

    source: Callable[[], tuple[str, list[Place]]]
    """Gives the Python that works it out, and the first row of each table that it reads."""
    members: Callable[[], list[Figure]]
    """Gives the figures that it adds up, if they are few."""
    description: str


def derive(operation: Operation, operands: Sequence[Fact], slip: Slip | None = None) -> Derived:
    """The result, under the labels of its first operand."""
    first = operands[0]
    result = Derived(
        place=first.place,
        value=operation.apply(*(operand.value for operand in operands)),
        operation=operation,
        operands=tuple(operands),
        slip=slip,
    )
    relabel(result, first)
    keeps_rate = operation.name in ("same", "sum", "difference", "percentage", "increase")
    if not keeps_rate or any(o.per != first.per for o in operands if not o.is_percent):
        result.per = ""
    if operation.name in ("growth", "share"):
        result.unit, result.currency, result.scale = "%", "", 1
    elif operation.name == "ratio" and (operands[1].currency or not first.currency):
        result.unit, result.currency, result.scale = "", "", 1
    elif operation.name == "product" and not first.currency:
        second = operands[1]
        is_counted = not (second.currency or (first.unit and second.unit))
        result.unit, result.currency = (first.unit or second.unit) * is_counted, second.currency
    return result


def in_terms_of(claim: Fact, fact: Fact, factor: float) -> Derived:
    """The fact in a figure's scale, unit and convention of sign."""
    factor *= -1 if claim.value * fact.value < 0 else 1
    result = derive(SAME if factor == 1 else restated(factor), [fact])
    result.unit, result.scale = claim.unit, claim.scale
    return result


def relabel(fact: Fact, like: Fact) -> None:
    """Give a fact the labels and the measure of another."""
    fact.label, fact.header, fact.sentence = like.label, like.header, like.sentence
    fact.context, fact.row, fact.column = like.context, like.row, like.column
    fact.period, fact.period_stated = like.period, like.period_stated
    fact.scale, fact.currency, fact.unit = like.scale, like.currency, like.unit
    fact.stated_at, fact.per = like.stated_at, like.per


def parts(fact: Fact) -> Iterator[Fact]:
    """The fact and all that it rests on, each once."""
    seen, waiting = {fact}, [fact]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Derived):
            fresh = [operand for operand in reversed(part.operands) if operand not in seen]
            seen.update(fresh)
            waiting += fresh


def leaves(fact: Fact) -> list[Fact]:
    return [part for part in parts(fact) if not isinstance(part, Derived)]


def slips(fact: Fact) -> list[Slip]:
    return [part.slip for part in parts(fact) if isinstance(part, Derived) and part.slip]


def core(fact: Fact) -> Fact:
    """The fact without the steps that only repeat it."""
    while isinstance(fact, Derived) and fact.operation.name == "same":
        fact = fact.operands[0]
    return fact


def mended(fact: Fact) -> Fact | None:
    """The same arithmetic over the right inputs, or None if one of them is not known."""
    if not isinstance(fact, Derived) or not slips(fact):
        return fact
    if fact.slip:
        return fact.slip.right
    return redone(fact, [mended(operand) for operand in fact.operands])


def redone(fact: Derived, inputs: Sequence[Fact | None]) -> Derived | None:
    """The same arithmetic over other inputs, if all are known and it can be done."""
    operands = [operand for operand in inputs if operand]
    if len(operands) < len(inputs):
        return None
    try:
        value = fact.operation.apply(*(operand.value for operand in operands))
    except ZeroDivisionError:
        return None
    return replace(fact, operands=tuple(operands), value=value)


def has_idle_term(fact: Derived, precision: float) -> bool:
    """Whether two things are added or subtracted, of which one is too small to show."""
    is_additive = fact.operation.name in ("sum", "difference") and len(fact.operands) == 2
    smallest, largest = (pick(abs(o.value) for o in fact.operands) for pick in (min, max))
    return is_additive and smallest < min(precision / 2, largest / 1000)


def is_from_rounded(fact: Fact) -> bool:
    """Whether an input is taken as the rollout shows it, and not at its exact value."""
    return any(isinstance(p, Derived) and "round" in p.operation.template for p in parts(fact))


def identity(fact: Fact) -> Hashable:
    """Equal for the same fact or the same arithmetic over the same facts."""
    fact = core(fact)
    if isinstance(fact, Derived):
        return fact.operation.name, frozenset(map(identity, fact.operands))
    return fact


def show(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".") if abs(value) >= 1 else f"{value:.4g}"


def in_words(fact: Fact) -> str:
    """Where a fact stands, or the arithmetic that gives it."""
    fact = core(fact)
    if isinstance(fact, Derived):
        values = (show(o.value) if o.value >= 0 else f"({show(o.value)})" for o in fact.operands)
        template = fact.operation.template
        if all(operand.value > 0 for operand in fact.operands):
            template = template.replace("abs({1})", "{1}")
        return template.format(*values).replace("**", "^").replace("*", "×")
    if isinstance(fact, Total):
        return fact.description
    document = fact.place.document
    where = f"{document.name} {fact.locator}" if isinstance(fact, Figure) else document.name
    return (where if document.sha256 else "the task") + (f" ({fact.name})" if fact.name else "")


def cite(fact: Fact) -> list[Citation]:
    """A quote for a figure that stands in a file, and a computation for anything else."""
    plain = core(fact)
    if isinstance(plain, Figure):
        return [plain.quote()] if plain.place.document.sha256 else []
    steps: list[str] = []
    inputs: list[Operand] = []
    tables: list[Quote] = []
    names: dict[Fact, str] = {}

    def name(part: Fact) -> str:
        if isinstance(part, Derived) and part.operation is SAME:
            return name(part.operands[0])
        if part in names:
            return names[part]
        if isinstance(part, Derived):
            step = part.operation.template.format(*map(name, part.operands))
        elif isinstance(part, Total):
            step, places = part.source()
            tables.extend(place.quote() for place in places if place.quote() not in tables)
        elif isinstance(part, Figure) and part.place.document.sha256:
            names[part] = _variable(len(names))
            # A scale that another file states is written out, so the quote stands by itself.
            apart = part.stated_at and part.stated_at.document is not part.place.document
            scale = part.scale / part.number.scale if apart else 1
            inputs.append(Operand(name=names[part], value=part.value / scale, source=part.quote()))
            names[part] = names[part] if scale == 1 else f"({names[part]} * {scale:.12g})"
            return names[part]
        else:
            return f"({part.value!r})"
        names[part] = _variable(len(names))
        steps.append(f"{names[part]} = {step}")
        return names[part]

    name(plain)
    steps[-1] = steps[-1].partition(" = ")[2]
    expression = "\n".join(steps)
    return [Computation(expression=expression, inputs=inputs, tables=tables, result=plain.value)]


def _variable(number: int) -> str:
    return "abcdefgh"[number] if number < 8 else f"x{number + 1}"
