"""The gate in front of `git push`. Anything but a pass stops the push."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from sverka.api import reviewed
from sverka.api.review import Order, request_for
from sverka.api.running import RunOptions
from sverka.protocols.review.repository import Repository
from sverka.protocols.review.subject import NOTHING
from sverka.records.errors import UsageError

ASIDE = "pre-push.before-sverka"
# A longer push is not searched for reviews that have passed.
MAX_COMMITS = 100
# Git gives the refs once, on standard input, so they are kept for the rest of the script.
_BLOCK = """\
# sverka begins (format 1). `sverka hook uninstall git` takes it out.
sverka_refs=$(cat)
printf '%s\\n' "$sverka_refs" | {command} || exit 1
if [ -n "$sverka_refs" ]; then exec <<SVERKA_REFS
$sverka_refs
SVERKA_REFS
fi
# sverka ends
"""
_OURS = re.compile(rb"(?ms)^# sverka begins.*?^SVERKA_REFS\nfi\n# sverka ends\n")
_SHELL = re.compile(rb"#!.*[/ ](ba|da|z|k)?sh( .*)?\n")
_EMPTY = b"#!/bin/sh\n"
_CHAIN = (
    _EMPTY + f'other="$(dirname "$0")/{ASIDE}"\n[ ! -x "$other" ] || exec "$other" "$@"\n'.encode()
)


@dataclass(frozen=True, slots=True)
class Push:
    """The commits that one ref would add."""

    base: str
    head: str


def install(repository: Repository, command: list[str]) -> Path:
    """A shell script gets our lines at its top, so it keeps its name. Any other hook is chained."""
    hook = _hook(repository)
    hook.parent.mkdir(parents=True, exist_ok=True)
    script = _EMPTY
    if hook.is_file() and not hook.is_symlink() and _runs_in_shell(hook):
        script = _OURS.sub(b"", hook.read_bytes())
    elif hook.exists() or hook.is_symlink():
        if hook.with_name(ASIDE).exists():
            raise UsageError(f"{hook} and {ASIDE} both exist. Merge them into one first.")
        hook.rename(hook.with_name(ASIDE))
        script = _CHAIN
    first, _, rest = script.partition(b"\n")
    hook.write_bytes(first + b"\n" + _BLOCK.format(command=shlex.join(command)).encode() + rest)
    hook.chmod(hook.stat().st_mode | 0o111)
    return hook


def uninstall(repository: Repository) -> Path | None:
    """Leave the hook as it was before. None if we were not in it."""
    hook = _hook(repository)
    script, found = _OURS.subn(b"", hook.read_bytes() if hook.is_file() else b"")
    if not found:
        return None
    if script == _CHAIN and hook.with_name(ASIDE).exists():
        hook.with_name(ASIDE).replace(hook)
    elif script in (_EMPTY, _CHAIN):
        hook.unlink()
    else:
        hook.write_bytes(script)
    return hook


def pushes(repository: Repository, lines: str) -> Iterator[Push]:
    """Read git's lines: local ref, its commit, remote ref, its commit."""
    for line in filter(str.strip, lines.split("\n")):
        if len(fields := line.rsplit(" ", 3)) != 4:
            raise UsageError("This command reads what git gives a pre-push hook. Use `git push`.")
        # A deletion, or a tag of something that is no commit, adds no code.
        if head := repository.find_commit(fields[1]):
            yield from _push(repository, repository.find_commit(fields[3]), head)


def pushes_of_pre_commit(repository: Repository, environment: Mapping[str, str]) -> Iterator[Push]:
    """The pre-commit tool gives the range in variables, and none for a first push."""
    names = ("PRE_COMMIT_TO_REF", "PRE_COMMIT_LOCAL_BRANCH")
    head = next(filter(None, map(environment.get, names)), "HEAD")
    base = environment.get("PRE_COMMIT_FROM_REF")
    return _push(repository, repository.commit(base) if base else "", repository.commit(head))


def still_to_review(repository: Repository, order: Order, options: RunOptions) -> Order | None:
    """The order less its first commits, as far as passed reviews lead on from its base.

    None if they lead all the way to its head. Reviews are matched by the files' content.
    """
    terms, settings = request_for(order, options), options.settings()
    span = order.head if order.base == NOTHING else f"{order.base}..{order.head}"
    options_of_list = ("--first-parent", "--reverse", "--no-commit-header", "--format=%H %T")
    listed = repository.ask("rev-list", *options_of_list, span, "--").splitlines()
    passed, base = {terms.subject.base}, order.base
    for commit, tree in map(str.split, listed if len(listed) <= MAX_COMMITS else []):
        steps = (terms.subject.model_copy(update={"base": b, "head": tree}) for b in passed)
        if any(last and last.satisfies(terms, settings) for last in map(reviewed.last, steps)):
            passed.add(tree)
            base = commit[:12]
    return None if base == order.head else replace(order, base=base)


def _push(repository: Repository, there: str, head: str) -> Iterator[Push]:
    fork = there and repository.ask("merge-base", there, head)
    base = there
    # After a rebase, the old tip would bring in all that others have merged since.
    if not there or fork != there:
        base = repository.pushed_base(head)
    if base != head:
        yield Push(base[:12] or NOTHING, head[:12])


def _hook(repository: Repository) -> Path:
    folder = repository.git_path("hooks")
    own = (repository.root, repository.git_path("config").parent)
    if not any(folder.is_relative_to(place) for place in own):
        raise UsageError(
            f"This repository's hooks are in {folder}, which others may share. "
            "Call `sverka hook pre-push` from the pre-push hook there."
        )
    return folder / "pre-push"


def _runs_in_shell(hook: Path) -> bool:
    return bool(os.access(hook, os.X_OK) and _SHELL.match(hook.read_bytes()))
