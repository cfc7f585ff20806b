"""Find who uses the definitions that a change touches."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import TYPE_CHECKING

from sverka.protocols.review.change import Change, FileChange
from sverka.protocols.review.syntax import kin_of, language_of, parse
from sverka.protocols.review.tree import Hit, Tree

if TYPE_CHECKING:
    from ast_grep_py import SgNode

MAX_NAMES = 200
MAX_USES_PER_FILE = 20
SHOWN_USES = 6
_DEFINITION = re.compile(r"_(definition|declaration|declarator|item|spec)$|^(method|class|module)$")
_FUNCTION = re.compile(r"function|method|constructor|variable_declarator")
_WORD = re.compile(r"[\w$]+")


class Callers:
    """One search of the repository serves every part of the change."""

    def __init__(self, change: Change) -> None:
        files = [f for f in change.files if f.hunks and language_of(f.path)]
        change.head.load([file.path for file in files])
        change.base.load([file.old_path for file in files])
        touched = {file.path: _touched(change, file) for file in files}
        self._names = {path: list(found) for path, found in touched.items()}
        # A new file's callers are all in the diff.
        older = [file for file in files if file.status != "added"]
        names = list(dict.fromkeys(name for file in older for name in self._names[file.path]))
        self._uses: dict[str, list[Hit]] = {name: [] for name in names[:MAX_NAMES]}
        if not names:
            return
        globs = sorted({glob for file in older for glob in kin_of(file.path)})
        shown = {(f.path, line.number) for f in files for line in f.lines if line.sign != "-"}
        # A definition is no use of itself.
        shown |= {(path, line) for path, found in touched.items() for line in found.values()}
        options = ("-F", "-w", f"--max-count={MAX_USES_PER_FILE}")
        for hit in change.head.grep(list(self._uses), globs, *options):
            if (hit.path, hit.number) not in shown:
                for name in self._uses.keys() & _WORD.findall(hit.text):
                    self._uses[name].append(hit)

    def show(self, files: list[FileChange], characters: int) -> str:
        """Uses outside the diff. Rare names come first: a common one is mostly namesakes."""
        homes = {name: f.path for f in files for name in self._names.get(f.path, [])}
        used = sorted((n for n in homes if self._uses.get(n)), key=lambda n: len(self._uses[n]))
        blocks = []
        for index, name in enumerate(used):
            uses = self._uses[name]
            lines = [f"`{name}`, from {homes[name]}:"]
            lines += [f"  {h.path}:{h.number}: {h.text[:160]}" for h in uses[:SHOWN_USES]]
            if len(uses) > SHOWN_USES:
                lines.append(f"  and at least {len(uses) - SHOWN_USES} more")
            characters -= sum(map(len, lines))
            if characters < 0:
                blocks.append(f"Also used, and left for you to search: {', '.join(used[index:])}")
                break
            blocks.append("\n".join(lines))
        return "\n".join(blocks)


def _touched(change: Change, file: FileChange) -> dict[str, int]:
    """The definitions that hold an added or a removed line, each with its line now, or else 0."""
    if file.status == "added":
        return {}
    removed, added = ([n.number for n in file.lines if n.sign == sign] for sign in "-+")
    found = {name: 0 for name, _ in _defined(change.base, file.old_path, removed)}
    found |= _defined(change.head, file.path, added)
    return {name: line for name, line in found.items() if len(name) > 2 and name[:2] != "__"}


def _defined(tree: Tree, path: str, numbers: list[int]) -> Iterator[tuple[str, int]]:
    root = parse(path, tree.text(path) or "") if numbers else None
    pending = root.named_children()[::-1] if root else []
    while pending:
        node = pending.pop()
        span = node.range()
        next_changed = bisect_left(numbers, span.start.line + 1)
        if next_changed == len(numbers) or numbers[next_changed] > span.end.line + 1:
            continue
        name = _name(node)
        if name:
            yield name, span.start.line + 1
        # What is defined inside a function is not seen from outside it.
        if not _FUNCTION.search(node.kind()):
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
