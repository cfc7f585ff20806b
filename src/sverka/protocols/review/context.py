"""The code that a reviewer would fetch first: whole functions, their callers and their callees."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from sverka.evidence.suite import is_test_file
from sverka.protocols.review.change import Change, FileChange, Hunk, Line
from sverka.protocols.review.syntax import kin_of, language_of, parse
from sverka.protocols.review.tree import Hit, Tree

if TYPE_CHECKING:
    from ast_grep_py import SgNode

MAX_NAMES = 200
MAX_USES_PER_FILE = 20
SHOWN_USES = 5
# A name that stands in more files than this is mostly namesakes, or known to everyone.
RARE_FILES = 6
MAX_CALLEES = 20
CALLEE_LINES = 40
_DEFINITION = re.compile(r"_(definition|declaration|declarator|item|spec)$|^(method|class|module)$")
_FUNCTION = re.compile(r"function|method|constructor|variable_declarator")
_WORD = re.compile(r"[\w$]+")
_CALLED = re.compile(r"(?<![\w$])([\w$]{3,})\(")


class Definition(NamedTuple):
    name: str
    first: int
    last: int
    is_function: bool


class Context:
    """One search of the repository serves every part of the change."""

    def __init__(self, change: Change) -> None:
        self._head = head = change.head
        files = [f for f in change.files if f.hunks and language_of(f.path) and not change.artifact]
        head.load([file.path for file in files])
        change.base.load([file.old_path for file in files])
        self._around = {f.path: list(_defined(head, f.path, _changed(f))) for f in files}
        self._touched: dict[str, list[str]] = {}
        self._called: dict[str, list[str]] = {}
        for file in (file for file in files if not is_test_file(file.path)):
            removed = [line.number for line in file.lines if line.sign == "-"]
            added = {line.number for line in file.lines if line.sign == "+"}
            # What is wholly new has all its callers in the diff.
            older = [d for d in self._around[file.path] if set(range(d.first, d.last + 1)) - added]
            touched = _innermost(list(_defined(change.base, file.old_path, removed)), set(removed))
            touched += _innermost(older, added)
            self._touched[file.path] = [n for n in touched if len(n) > 2 and n[:2] != "__"]
            text = "\n".join(line.text for line in file.lines if line.sign != " ")
            self._called[file.path] = _CALLED.findall(text)
        self._globs = sorted({glob for file in files for glob in kin_of(file.path)})
        self._hits: dict[str, list[Hit]] = {name: [] for name in _first(self._touched, MAX_NAMES)}
        # Git takes far longer over many patterns than over one that joins them.
        either = "|".join(map(re.escape, self._hits))
        options = ("-E", "-w", f"--max-count={MAX_USES_PER_FILE}")
        for hit in head.grep([either], self._globs, *options) if either else []:
            for name in self._hits.keys() & _WORD.findall(hit.text):
                self._hits[name].append(hit)
        self._functions_in = cache(lambda path: list(_defined(head, path, range(1, 10**9))))
        self._callees = {name: self._find(name) for name in _first(self._called, MAX_CALLEES)}

    def _find(self, name: str) -> list[tuple[str, Definition]]:
        """The functions of this name. A common name is looked for only in the changed files."""
        paths = self._head.holding(name, self._globs)
        paths = paths if len(paths) <= RARE_FILES else [p for p in paths if p in self._called]
        found = ((p, d) for p in paths if not is_test_file(p) for d in self._functions_in(p))
        return [(path, d) for path, d in found if d.name == name and d.is_function]

    def widened(self, file: FileChange, reach: int) -> FileChange:
        """With the rest of each changed function, up to `reach` lines beyond each hunk."""
        if not self._around.get(file.path) or is_test_file(file.path):
            return file
        ends = {n.position for hunk in file.hunks for n in (*hunk.lines[:1], *hunk.lines[-1:])}
        near = {n for at in ends for n in range(at - reach, at + reach + 1)}
        spans = (range(d.first, d.last + 1) for d in self._around[file.path] if d.is_function)
        wanted = {n for span in spans for n in span if n in near}
        wanted -= {line.number for line in file.lines if line.sign != "-"}
        text = enumerate(self._head.lines(file.path), 1)
        lines = [*file.lines, *(Line(" ", n, words, n) for n, words in text if n in wanted)]
        hunks: list[Hunk] = []
        for line in sorted(lines, key=lambda line: line.position):
            if not hunks or line.position > hunks[-1].lines[-1].position + 1:
                inside = (d for d in self._around[file.path] if d.first < line.position <= d.last)
                hunks.append(Hunk(".".join(d.name for d in inside), []))
            hunks[-1].lines.append(line)
        return replace(file, hunks=hunks)

    def callers(self, files: list[FileChange], characters: int) -> str:
        """Uses outside the lines shown. Rare names come first, and code comes before its tests."""
        shown = _shown(files)
        shown |= {(path, d.first) for path, found in self._around.items() for d in found}
        names = dict.fromkeys(name for f in files for name in self._touched.get(f.path, []))
        uses = {n: [h for h in self._hits.get(n, []) if h[:2] not in shown] for n in names}
        blocks = []
        for name in sorted(filter(uses.get, uses), key=lambda name: len(uses[name])):
            hits = sorted(uses[name], key=lambda hit: is_test_file(hit.path))
            lines = [f"{h.path}:{h.number}: {h.text[:140]}" for h in hits[:SHOWN_USES]]
            more = [f"and at least {len(hits) - SHOWN_USES} more"] * (len(hits) > SHOWN_USES)
            blocks.append("\n  ".join([f"`{name}`:", *lines, *more]))
        return _fitting(blocks, characters)

    def callees(self, files: list[FileChange], characters: int) -> str:
        """Short functions that the changed lines call, where only one has that name."""
        names = dict.fromkeys(name for f in files for name in self._called.get(f.path, []))
        shown, blocks = _shown(files), []
        for found in (self._callees.get(name, []) for name in names):
            for path, d in found if len(found) == 1 else ():
                if d.last - d.first < CALLEE_LINES and (path, d.first) not in shown:
                    blocks.append(f"=== {path}\n{self._head.numbered(path, d.first, d.last)}")
        return _fitting(blocks, characters)


def _first(by_file: dict[str, list[str]], count: int) -> list[str]:
    return list(dict.fromkeys(name for names in by_file.values() for name in names))[:count]


def _changed(file: FileChange) -> list[int]:
    return [line.position for line in file.lines if line.sign != " "]


def _innermost(found: list[Definition], changed: set[int]) -> list[str]:
    """A class is left out if only its members changed. `found` is in the order of the file."""
    outer = {d for d, inner in pairwise(found) if inner.first <= d.last and d.first not in changed}
    return [d.name for d in found if d not in outer]


def _shown(files: list[FileChange]) -> set[tuple[str, int]]:
    return {(file.path, line.number) for file in files for line in file.lines if line.sign != "-"}


def _fitting(blocks: Iterable[str], characters: int) -> str:
    kept = []
    for block in blocks:
        if len(block) <= characters:
            kept.append(block)
            characters -= len(block)
    return "\n".join(kept)


def _defined(tree: Tree, path: str, numbers: Sequence[int]) -> Iterator[Definition]:
    """The definitions that hold any of these lines, whose numbers must be in order."""
    root = parse(path, tree.text(path) or "") if numbers else None
    pending = root.named_children()[::-1] if root else []
    while pending:
        node = pending.pop()
        first, last = node.range().start.line + 1, node.range().end.line + 1
        following = bisect_left(numbers, first)
        if following == len(numbers) or numbers[following] > last:
            continue
        is_function = bool(_FUNCTION.search(node.kind()))
        if name := _name(node):
            yield Definition(
                name, first, last, is_function and bool(node.field("body") or node.field("value"))
            )
        # What is defined inside a function is not seen from outside it.
        if not is_function:
            pending += node.named_children()[::-1]


def _name(node: "SgNode") -> str:
    if node.kind() == "assignment":
        name = node.field("left")
    elif _DEFINITION.search(node.kind()):
        name = node.field("name") or node.field("declarator")
    else:
        return ""
    while name and (inner := name.field("declarator") or name.field("name")):
        name = inner
    return name.text() if name and _WORD.fullmatch(name.text()) else ""
