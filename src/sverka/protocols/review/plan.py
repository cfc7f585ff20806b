"""Split a change into parts that fit a model, and say which prisms judge each part."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from sverka.language.words import count_tokens
from sverka.protocols.review.change import Change, FileChange, Hunk, Line
from sverka.protocols.review.rubrics import Prism, Rules
from sverka.protocols.review.triggers import is_in_scope, matches, trigger, words_of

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
    undecided: set[str] = field(default_factory=set)
    """The prisms that the router may add."""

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
    assets: list[str] = field(default_factory=list)
    """Pictures and the like. They are not reviewed, and stop nothing."""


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
        if not change.artifact and all(matches(name, rules.policy.skip) for name in file.names):
            plan.skipped.append(file.path)
            continue
        pieces = [] if file.withheld else list(_pieces(file, tokens))
        prisms = called_for(file, rules.prisms) if pieces else {}
        undecided = {
            p.name for p in rules.prisms if p.when and (change.artifact or is_in_scope(p, file))
        }
        if file.is_asset:
            plan.assets.append(file.path)
        elif file.withheld:
            plan.left_out[file.path] = file.withheld
        elif any(size > tokens for _, size in pieces):
            plan.left_out[file.path] = "one of its lines is too long for the model"
        elif not (prisms or undecided):
            plan.left_out[file.path] = "no prism's trigger covers it"
        else:
            for piece, size in pieces:
                if not plan.parts or plan.parts[-1].tokens + size > tokens:
                    plan.parts.append(Part())
                part = plan.parts[-1]
                part.files.append(piece)
                part.tokens += size
                part.prisms = prisms | part.prisms
                part.undecided |= undecided
    if requirements:
        for part in plan.parts:
            part.prisms |= {p.name: "the requirements" for p in rules.prisms if p.requirements}
    return plan


def called_for(file: FileChange, prisms: list[Prism]) -> dict[str, str]:
    """The prisms that a sure rule calls, each with its reason."""
    words = words_of(file) if any(prism.content for prism in prisms) else ""
    reasons = {prism.name: trigger(prism, file, words) for prism in prisms}
    return {name: f"{file.label}, by {reason}" for name, reason in reasons.items() if reason}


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
