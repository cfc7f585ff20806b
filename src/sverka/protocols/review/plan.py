"""Split a change into parts that fit a model, and say which prisms judge each part."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from sverka.language.words import count_tokens
from sverka.protocols.review.change import Change, FileChange, Hunk, Line
from sverka.protocols.review.rubrics import Prism, Rules
from sverka.protocols.review.triggers import content_trigger, matches, trigger, words_of

# Reviews grow shallow long before a large context is full.
PART_TOKENS = 30_000
# Lines repeated where a hunk is cut, so that a fault on the cut is whole in one part.
OVERLAP = 5


@dataclass(slots=True)
class Part:
    """A stretch of the diff that one brief holds."""

    files: list[FileChange] = field(default_factory=list)
    tokens: int = 0
    prisms: dict[str, str] = field(default_factory=dict)
    """The prisms that judge it, each with what triggered it."""

    @property
    def text(self) -> str:
        return "\n".join(map(show_file, self.files))


@dataclass(slots=True)
class Plan:
    """Every changed file is in a part, skipped or left out."""

    parts: list[Part] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files that the project's settings exempt."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Files that cannot be reviewed, and why."""


def show_line(line: Line) -> str:
    return f"{line.number} {line.sign} {line.text}"


def show_file(file: FileChange) -> str:
    """Each line of content starts with its number, so none can pose as a heading."""
    lines = [f"=== {file.heading}"]
    for hunk in file.hunks:
        lines += [f"@@ {hunk.section}".rstrip(), *map(show_line, hunk.lines)]
    return "\n".join(lines)


def make_plan(change: Change, rules: Rules, tokens: int, *, requirements: bool = False) -> Plan:
    """`tokens` is the most that a part may hold."""
    plan = Plan()
    for file in change.files:
        names = (file.path, file.old_path or file.path)
        if not change.artifact and all(matches(name, rules.policy.skip) for name in names):
            plan.skipped.append(file.path)
            continue
        pieces = [] if file.withheld else list(_pieces(file, tokens))
        prisms = called_for(change, file, rules.prisms) if pieces else {}
        if file.withheld:
            plan.left_out[file.path] = file.withheld
        elif any(size > tokens for _, size in pieces):
            plan.left_out[file.path] = "one of its lines is too long for the model"
        elif not prisms:
            plan.left_out[file.path] = "no prism's trigger covers it"
        else:
            _pack(plan, pieces, prisms, tokens)
    if requirements:
        for part in plan.parts:
            part.prisms |= {p.name: "the requirements" for p in rules.prisms if p.requirements}
    return plan


def called_for(change: Change, file: FileChange, prisms: list[Prism]) -> dict[str, str]:
    words, reasons = words_of(file), {}
    for prism in prisms:
        if change.artifact:
            reason = "its being a document" if prism.artifacts else content_trigger(prism, words)
        else:
            reason = trigger(prism, file, words)
        if reason:
            reasons[prism.name] = f"{file.label}, by {reason}"
    return reasons


def _pack(
    plan: Plan, pieces: list[tuple[FileChange, int]], prisms: dict[str, str], tokens: int
) -> None:
    for piece, size in pieces:
        if not plan.parts or plan.parts[-1].tokens + size > tokens:
            plan.parts.append(Part())
        part = plan.parts[-1]
        part.files.append(piece)
        part.tokens += size
        part.prisms = prisms | part.prisms


def _pieces(file: FileChange, tokens: int) -> Iterator[tuple[FileChange, int]]:
    """The file whole if it fits, or else cut between lines. Each piece comes with its size."""
    size = count_tokens(show_file(file))
    if size <= tokens:
        yield file, size
        return
    heading = count_tokens(file.heading) + 5
    hunks: list[Hunk] = []
    size = heading
    for hunk in file.hunks:
        hunks.append(Hunk(hunk.section, []))
        size += count_tokens(hunk.section) + 3
        for line in hunk.lines:
            cost = _cost(line)
            if size + cost > tokens:
                yield replace(file, hunks=hunks), min(size, tokens)
                repeated = hunks[-1].lines[-OVERLAP:]
                if sum(map(_cost, repeated)) + cost > tokens // 2:
                    repeated = []
                hunks = [Hunk(hunk.section, repeated)]
                size = heading + count_tokens(hunk.section) + 3 + sum(map(_cost, repeated))
            hunks[-1].lines.append(line)
            size += cost
            if size > tokens:
                yield replace(file, hunks=hunks), size
                return
    yield replace(file, hunks=hunks), min(size, tokens)


def _cost(line: Line) -> int:
    return count_tokens(show_line(line) + "\n")
