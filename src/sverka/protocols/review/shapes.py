"""Find every place in the repository that has the shape of a fault."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sverka.protocols.review.answers import Shape
from sverka.protocols.review.syntax import kin_of, language_of, parse
from sverka.protocols.review.tree import Tree

if TYPE_CHECKING:
    from ast_grep_py import SgNode

MAX_FILES = 2000
MAX_PLACES = 50


class ShapeError(Exception):
    """A shape cannot be searched for. The message tells a role how to mend it."""


@dataclass(frozen=True, slots=True)
class Match:
    """The lines of one match."""

    path: str
    first: int
    last: int


def find_shape(tree: Tree, shape: Shape, like: str) -> list[Match]:
    """Matches in all files of the same language as the file `like`."""
    texts = [word for text in shape.contains for word in text.split()]
    words = texts + re.findall(r"(?<![$\w])\w+", shape.pattern)
    if not words:
        raise ShapeError("its shape holds no literal word, so it would match anything. Add one.")
    hits = tree.grep([max(words, key=len)], kin_of(like), "-F", "-i")
    paths = list(dict.fromkeys(hit.path for hit in hits))
    if len(paths) > MAX_FILES:
        raise ShapeError(
            f"over {MAX_FILES} files may match its shape. Add a rarer text to `contains`."
        )
    tree.load(paths)
    return [match for path in paths for match in matches_in(tree, shape, path)]


def matches_in(tree: Tree, shape: Shape, path: str) -> list[Match]:
    """Matches in one file."""
    contains, lacks = list(map(_plain, shape.contains)), list(map(_plain, shape.lacks))
    found = []
    for match, text in _candidates(tree, shape.pattern, path):
        text = _plain(text)
        if all(t in text for t in contains) and not any(t in text for t in lacks if t):
            found.append(match)
    return list(dict.fromkeys(found))


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _candidates(tree: Tree, pattern: str, path: str) -> Iterator[tuple[Match, str]]:
    if not pattern.strip():
        for number, text in enumerate(tree.lines(path), 1):
            yield Match(path, number, number), text
        return
    root = parse(path, tree.text(path) or "")
    if root is None:
        raise ShapeError(f"{path} has no grammar. Leave `pattern` empty and use `contains`.")
    try:
        nodes = root.find_all(pattern=pattern) or _calls(root, pattern, language_of(path))
    except RuntimeError as error:
        raise ShapeError("`pattern` must be one whole expression or statement.") from error
    for node in nodes:
        span = node.range()
        yield Match(path, span.start.line + 1, span.end.line + 1), node.text()


def _calls(root: "SgNode", pattern: str, language: str) -> list["SgNode"]:
    """Outside a function, these grammars read `f(x)` as a conversion or a declaration."""
    function = {"go": "func _()", "c": "void f()", "cpp": "void f()"}.get(language)
    if not function or not re.fullmatch(r"[\w$.:>-]+\(.*\)", pattern.strip(), re.DOTALL):
        return []
    context = f"{function} {{ {pattern}; }}"
    # The library's types ask for a key that it does not need.
    call: Any = {"context": context, "selector": "call_expression"}
    return root.find_all(pattern=call)
