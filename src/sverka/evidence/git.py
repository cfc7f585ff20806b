"""Run git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from sverka.records.errors import UsageError


class GitError(UsageError):
    """Git refused. The message is git's own, on one line."""


def git(
    folder: Path, *arguments: str, data: bytes = b"", variables: Mapping[str, str] | None = None
) -> bytes:
    """Run git in a user's repository, with their settings."""
    return _run(folder, arguments, data, {**os.environ, **(variables or {})})


def plain_git(
    folder: Path, *arguments: str, data: bytes = b"", variables: Mapping[str, str] | None = None
) -> bytes:
    """Run git in a folder of ours, where no setting, hook or outer repository affects it."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment |= {
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_ATTR_NOSYSTEM": "1",
        "GIT_CEILING_DIRECTORIES": str(folder.resolve().parent),
        "LC_ALL": "C",
    }
    settings = ("-c", f"core.attributesFile={os.devnull}", "-c", "core.quotePath=false")
    return _run(folder, (*settings, *arguments), data, environment | dict(variables or {}))


def line(output: bytes) -> str:
    """Git's one-line answer, such as a hash or a path."""
    return os.fsdecode(output).removesuffix("\n")


def _run(
    folder: Path, arguments: tuple[str, ...], data: bytes, environment: Mapping[str, str]
) -> bytes:
    try:
        done = subprocess.run(
            ["git", "-C", folder, *arguments], input=data, capture_output=True, env=environment
        )
    except FileNotFoundError as error:
        raise UsageError("git is not installed, and diffs need it. Install git.") from error
    # A silent 1 means "nothing found" to grep, merge-base, config and rev-parse.
    if done.returncode and (done.stderr or done.returncode != 1):
        raise GitError(" ".join(done.stderr.decode(errors="replace").split()))
    return done.stdout
