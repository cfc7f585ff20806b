"""Mend every place of each serious fault, in a tree of our own."""

import re
from dataclasses import dataclass, field

from sverka.documents.masking import masked_file
from sverka.language.secrets import restored
from sverka.protocols.review.answers import Repair, Rewrite
from sverka.protocols.review.briefs import prompt
from sverka.protocols.review.change import Change, between
from sverka.protocols.review.faults import to_mend
from sverka.protocols.review.rounds import Round
from sverka.protocols.review.testing import Tester
from sverka.protocols.review.tree import FILE_MODES, Tree, holds_secrets
from sverka.protocols.review.worktree import Worktree
from sverka.records.citation import Observation
from sverka.records.finding import Finding
from sverka.roles.role import Role
from sverka.roles.run import Run

EXCERPT_LINES = 8
MAX_STEPS = 30


class RewriteError(Exception):
    """An edit cannot be made. The message tells the fixer how to mend it."""


@dataclass(slots=True)
class Mend:
    """What the fixer did."""

    tree: Tree | None = None
    """The change with the fix in it. None if there is no fix."""
    left: dict[str, str] = field(default_factory=dict)
    """The places that it did not mend, each with its reason."""
    problem: str = ""


async def mend(run: Run, judged: Round, tester: Tester) -> Mend:
    change = judged.briefing.change
    faults = to_mend(judged.faults)
    ids = [place.id for places in faults for place in places]
    brief = prompt(
        "fixer-brief",
        faults=faults,
        excerpt=lambda place: _excerpt(change, place),
        tests=judged.tested if judged.tested and judged.tested.broken else None,
        requirements=judged.briefing.requirements,
    )
    fix = Mend()

    async def check(repair: Repair) -> list[str]:
        """Each answer is tried out, and the last one stands."""
        missed = set(ids) - {*repair.mended, *(left.id for left in repair.left)}
        fix.left = dict.fromkeys(sorted(missed), "the fixer passed it over")
        fix.left |= {left.id: left.reason for left in repair.left if left.id in ids}
        try:
            fix.tree, fix.problem = rewritten(await worktree.tree(), repair.edits), ""
        except RewriteError as error:
            fix.tree, fix.problem = None, str(error)
            return [fix.problem]
        problems = [f"Place {id} is in neither `mended` nor `left`." for id in sorted(missed)]
        if fix.tree.id in (change.head.id, change.base.id):
            fix.tree = None
            problems += ["Nothing is mended: the change is as it was, or gone."] * bool(
                repair.mended
            )
        elif (tested := await tester.compare(between(change.base, fix.tree))) and tested.broken:
            problems.append(f"With these edits, {tested.account}\n\n{tested.failure}")
        return problems

    with Worktree(run, change.head, brief) as worktree:
        instructions = prompt("fixer", in_place=bool(worktree.folder))
        tools = judged.briefing.tools
        role = Role(
            "fixer", instructions, Repair, tools, check, MAX_STEPS, workspace=worktree.folder
        )
        # Of a change in several parts, it sees only the places to be mended.
        openings = judged.briefing.openings
        outcome = await run.play(role, brief, shared=openings[0] if len(openings) == 1 else "")
    run.stop_if_waiting()
    if outcome.value is None:
        return Mend(problem=outcome.error or outcome.status)
    return fix


def rewritten(tree: Tree, edits: list[Rewrite]) -> Tree:
    """The tree with the edits made. They work on bytes, so all else in a file stays as it is."""
    files: dict[str, bytes] = {}
    for edit in edits:
        _check_path(tree, edit.file)
        data = files.get(edit.file, tree.data(edit.file))
        if not edit.old:
            if data or (data is None and edit.file in tree.entries):
                raise RewriteError(
                    f"{edit.file} exists already. Give the text to replace in `old`."
                )
            files[edit.file] = edit.new.encode()
            continue
        if data is None:
            raise RewriteError(f"There is no file {edit.file} that can be edited.")
        text = _replaced(data.decode(errors="surrogateescape"), edit)
        files[edit.file] = text.encode(errors="surrogateescape")
    return tree.with_files(files) if files else tree


def _replaced(real: str, edit: Rewrite) -> str:
    """The fixer quotes the masked file. A mask that it keeps stands for the same secret."""
    shown = masked_file(real, edit.file, counted=False)
    ending = "\r\n" if "\r\n" in real else "\n"
    old, new = (re.sub(r"\r?\n", ending, text) for text in (edit.old, edit.new))
    if (count := shown.count(old)) != 1:
        raise RewriteError(
            f"{edit.file} holds {edit.old[:80]!r} {count} times. Copy text that stands once."
        )
    start, end = shown.index(old), shown.index(old) + len(old)
    if (whole := restored(new, old, real[start:end])) is None:
        raise RewriteError(f"The edit of {edit.file} changes a mask. Keep it whole, or remove it.")
    return real[:start] + whole + real[end:]


def _check_path(tree: Tree, path: str) -> None:
    parts = path.split("/")
    folders = ("/".join(parts[:end]) for end in range(1, len(parts)))
    if (
        {"", ".", "..", ".git"} & {part.lower() for part in parts}
        or not path.isprintable()
        or holds_secrets(path)
        or tree.entries.get(path, FILE_MODES)[0] not in FILE_MODES
        or any(folder in tree.entries for folder in folders)
        or tree.paths(f"{path}/")
    ):
        raise RewriteError(f"{path!r} is not a plain file inside the repository. Name one.")


def _excerpt(change: Change, place: Finding) -> str:
    at = place.locator.lines.start
    seen = (f"The diff shows: {c.result}\n" for c in place.evidence if isinstance(c, Observation))
    return "".join(seen) + change.head.numbered(place.file, at - EXCERPT_LINES, at + EXCERPT_LINES)
