"""Arithmetic that a text writes out, such as `6,098 / 17,606 = 34.6%`."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from sverka.evidence.figures.derived import Operation
from sverka.evidence.figures.figure import Figure

MOST_OPERANDS = 30
_SIGNS = str.maketrans("×·÷−–[]（）＝≈／＋", "**/--()()==/+", "$€£\\")
_LABEL = re.compile(
    r"\((?:[^()\d=]|(?:19|20)\d\d)*[^\W\d]{2}(?:[^()\d=]|(?:19|20)\d\d)*\)|\((?:19|20)\d\d\)"
)
_GLUE = re.compile(r"([ )]*)(?:[^\W\d]+\.? ){0,2}([ )]*)([-+*/=])([ (]*)")


@dataclass(frozen=True, slots=True)
class Equation:
    """Figures joined by operators, an equals sign, and the figure that they are said to give."""

    template: str
    operands: tuple[Figure, ...]
    result: Figure

    def operation(self, weights: Sequence[float], factor: float) -> Operation:
        """The arithmetic, with each operand multiplied by its weight and the result by `factor`."""
        names = [f"{{{i}}}" if w == 1 else f"({{{i}}} * {w:.12g})" for i, w in enumerate(weights)]
        template = self.template.format(*names)
        template = template if factor == 1 else f"({template}) * {factor:.12g}"
        tree = ast.parse(template.format(*(f"x{i}" for i in range(len(weights)))), mode="eval")
        return Operation("working", template, lambda *values: _evaluate(tree.body, values))


def equations(figures: Sequence[Figure]) -> Iterator[Equation]:
    """The equations among the figures of one passage."""
    if not figures or not re.search("[=≈＝]", text := figures[0].place.passage.text):
        return
    chain, template = [figures[0]], "{0}"
    for figure, following in zip_longest(figures[1:], figures[2:]):
        glue = _glue(text[chain[-1].number.end : figure.number.start], figure)
        if glue and "=" not in glue:
            template += f"{glue}{{{len(chain)}}}"
            chain.append(figure)
            continue
        rest = (
            _glue(text[figure.number.end : following.number.start], following) if following else ""
        )
        if glue and 1 < len(chain) <= MOST_OPERANDS and (not rest or "=" in rest):
            whole = _balanced(template + glue.partition("=")[0].rstrip())
            if whole and _stands_alone(text, chain[0], figure):
                yield Equation(whole, tuple(chain), figure)
        chain, template = [figure], "{0}"


def _glue(between: str, following: Figure) -> str:
    """The operator and brackets between two figures, or nothing if other things part them."""
    between = _LABEL.sub("", between.replace("**", "")).translate(_SIGNS)
    between = re.sub(r"(?<=[ )])x(?=[ (])", "*", between.replace("\n=", " ="))
    if not between.strip(" )") and following.number.text[0] in "-−–+":
        return f"{between.strip()} + "
    found = _GLUE.fullmatch(between)
    if not found or between == "-":
        return ""
    return f"{found[1].strip()}{found[2].strip()} {found[3]} {found[4].strip()}"


def _balanced(template: str) -> str:
    template = "(" * (template.count(")") - template.count("(")) + template
    try:
        ast.parse(template.format(*"x" * MOST_OPERANDS), mode="eval")
    except SyntaxError:
        return ""
    return template


def _stands_alone(text: str, first: Figure, result: Figure) -> bool:
    """False where words or powers take part, as in `sales - 40 - 12 = 68`."""
    before = text[max(0, first.number.start - 30) : first.number.start].replace("**", "")
    before = before.translate(_SIGNS).rpartition("\n")[2].rstrip(" (")
    after = text[result.number.end : result.number.end + 4].replace("**", "").translate(_SIGNS)
    continued = re.search(r"\S ?[-+*/^]$| x$|\w$", before) and not re.search(r"[^\W\d]{2}$", before)
    return not continued and not re.match(r" ?[+*/^]", after)


def _evaluate(node: ast.expr, values: Sequence[float]) -> float:
    match node:
        case ast.Name(id=name):
            return values[int(name[1:])]
        case ast.Constant(value=float() | int() as value):
            return value
        case ast.UnaryOp(operand=operand):
            return -_evaluate(operand, values)
        case ast.BinOp(left=left, op=operator, right=right):
            a, b = _evaluate(left, values), _evaluate(right, values)
            if isinstance(operator, ast.Add | ast.Sub):
                return a + b if isinstance(operator, ast.Add) else a - b
            return a * b if isinstance(operator, ast.Mult) else a / b
    raise ValueError("not arithmetic")
