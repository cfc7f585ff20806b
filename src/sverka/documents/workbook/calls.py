"""A formula as nested calls, which is as much of its syntax as rewriting it needs."""

import re
from dataclasses import dataclass

from sverka.documents.workbook.formulas import OPAQUE

_PIECE = re.compile(rf"{OPAQUE}|\{{(?:{OPAQUE}|[^}}])*+\}}|[\w.]*+\(|[\w.]++|.", re.S)


@dataclass(slots=True)
class Call:
    """A function with its arguments. Plain brackets are a call with no name."""

    name: str
    arguments: list["Expression"]


Expression = list[str | Call]
"""Calls, and the text between them."""


def nested(formula: str) -> Expression:
    """Split a formula, given without its `=`. One whose brackets do not match is left whole."""
    root = Call("", [[]])
    stack = [root]
    for piece in _PIECE.findall(formula):
        current = stack[-1].arguments[-1]
        if piece.endswith("("):
            stack.append(Call(piece[:-1].upper(), [[]]))
            current.append(stack[-1])
        elif piece == ")":
            stack.pop()
        elif piece == ",":
            stack[-1].arguments.append([])
        elif current and isinstance(current[-1], str):
            current[-1] += piece
        else:
            current.append(piece)
        if not stack:
            break
    return root.arguments[0] if len(stack) == len(root.arguments) == 1 else [formula]


def written(expression: Expression) -> str:
    """The formula's text again."""
    return "".join(
        piece
        if isinstance(piece, str)
        else f"{piece.name}({','.join(map(written, piece.arguments))})"
        for piece in expression
    )
