"""Try each rollout on a copy of the sources: apply it, then run the user's tests."""

import os
import re
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from sverka.documents.exclusions import is_secret
from sverka.evidence.case import Case, Rollout
from sverka.evidence.git import GitError, plain_git
from sverka.evidence.sandbox import DEPENDENCIES, run_suite
from sverka.evidence.suite import SuiteRun, is_test_file
from sverka.records.document import Document

# Git's own form, a diff made without `a/` and `b/`, and one whose line endings were changed.
_READINGS = (("-p1",), ("-p0",), ("-p1", "--ignore-whitespace"))
_NEW_FILE_AT_P0 = re.compile(rb"(?m)^--- /dev/null.*\n\+\+\+ (?!\"?b/)")


@dataclass(frozen=True, slots=True)
class Trial:
    """What became of one rollout."""

    patches: list[Document]
    """Empty if it delivers whole files."""
    refusal: str = ""
    """Why its patches do not apply."""
    untried: str = ""
    """Why nobody can tell whether they do."""
    tests: SuiteRun | None = None
    old_tests: SuiteRun | None = None
    """The run with the sources' own test files put back, if it changed any."""


def trials(case: Case) -> dict[str, Trial]:
    """By rollout. Equal rollouts are tried once. Get it with `once`."""
    tried: dict[tuple[tuple[str, str], ...], Trial] = {}
    found = {}
    for rollout in case.rollouts:
        patches = [d for d in rollout.documents if d.format == "patch" and d.sha256]
        if patches or case.test_command:
            key = tuple((d.name, d.sha256) for d in patches or rollout.documents)
            if key not in tried:
                tried[key] = _try(case, rollout, patches)
            found[rollout.name] = replace(tried[key], patches=patches)
    return found


def baseline(case: Case) -> SuiteRun:
    """The tests on the untouched sources. Get it with `once`."""
    with tempfile.TemporaryDirectory(prefix="sverka-", ignore_cleanup_errors=True) as folder:
        return _test(case, _copy(case, Path(folder, "tree")))


def main_file(case: Case, rollout: str) -> str:
    """The file that stands for the rollout's whole change in findings and claims."""
    delivered = next(r.documents for r in case.rollouts if r.name == rollout)
    return next((d.name for d in case.once(trials)[rollout].patches or delivered), "")


def _try(case: Case, rollout: Rollout, patches: list[Document]) -> Trial:
    if case.workspace is None:
        return Trial(patches, untried="Give the tree that it changes as the only --sources.")
    series = b"".join(d.path.read_bytes().rstrip(b"\n") + b"\n" for d in patches)
    try:
        reading = _reading(case.workspace, series) if patches else ()
    except GitError as error:
        if _applies(case.workspace, series, "--reverse"):
            return Trial(patches, untried="The sources already hold it. Give them as they were.")
        return Trial(patches, refusal=str(error).replace("error: ", "")[:400])
    if not case.test_command:
        return Trial(patches)
    with tempfile.TemporaryDirectory(prefix="sverka-", ignore_cleanup_errors=True) as folder:
        tree = _copy(case, Path(folder, "tree"))
        if patches:
            _apply(tree, series, *reading)
        else:
            _overlay(tree, {d.name: d.path for d in rollout.documents if d.sha256})
        changed = _changed_tests(case, tree)
        if not changed:
            return Trial(patches, tests=_test(case, tree))
        twin = Path(shutil.copytree(tree, Path(folder, "twin"), symlinks=True))
        _overlay(twin, changed)
        return Trial(patches, tests=_test(case, tree), old_tests=_test(case, twin))


def _reading(workspace: Path, series: bytes) -> tuple[str, ...]:
    """The options with which the patches apply, or else git's complaint about its own form."""
    # Stripping a folder from a new file's name "applies" too, but puts it in the wrong place.
    readings = _READINGS[1:] if _NEW_FILE_AT_P0.search(series) else _READINGS
    for options in readings:
        if _applies(workspace, series, *options):
            return options
    _apply(workspace, series, "--check", *readings[0])
    return readings[0]


def _applies(tree: Path, series: bytes, *options: str) -> bool:
    try:
        _apply(tree, series, "--check", *options)
    except GitError:
        return False
    return True


def _apply(tree: Path, series: bytes, *options: str) -> None:
    # With no repository, the settings in a checked folder's own `.git` are never read.
    variables = {"GIT_DIR": os.devnull}
    plain_git(tree, "apply", "--whitespace=nowarn", *options, data=series, variables=variables)


def _copy(case: Case, target: Path) -> Path:
    def left_out(folder: str, names: list[str]) -> list[str]:
        hidden = (*DEPENDENCIES, ".git", ".sverka", "__pycache__")
        # A package may well be called `credentials`.
        secret = [n for n in names if is_secret(n) and (n[0] == "." or Path(folder, n).is_file())]
        return [name for name in names if name in hidden] + secret

    assert case.workspace
    return Path(shutil.copytree(case.workspace, target, symlinks=True, ignore=left_out))


def _overlay(tree: Path, files: dict[str, Path]) -> None:
    for name, path in files.items():
        target = tree / name
        # A link in the tree must not carry the write outside it.
        if target.parent.resolve().is_relative_to(tree.resolve()):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.unlink(missing_ok=True)
            shutil.copy(path, target)


def _changed_tests(case: Case, tree: Path) -> dict[str, Path]:
    """The sources' test files that the rollout edits or deletes."""
    tests = {d.name: d.path for d in case.sources if d.sha256 and is_test_file(d.name)}
    return {
        name: path
        for name, path in tests.items()
        if not (tree / name).is_file() or (tree / name).read_bytes() != path.read_bytes()
    }


def _test(case: Case, tree: Path) -> SuiteRun:
    assert case.workspace
    return run_suite(case.test_command, tree, case.workspace, sandbox=case.sandbox)
