"""The run folder: where it goes, what says how to resume it, and who may work in it."""

import itertools
import os
import re
import shlex
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import AsyncFileLock, FileLock, Timeout
from pydantic import BaseModel, Field, JsonValue, ValidationError

from sverka.records.errors import UsageError
from sverka.records.result import Masked
from sverka.runs.release import UNSTAMPED

FORMAT = 1
RUNS = Path(".sverka", "runs")
TEXTS = Path(".sverka", "texts")
"""Strings that were saved as files, for a host agent to check."""
MANIFEST = "run.json"
RESULT = "result.json"
LOCK = "run.lock"
PRIVATE = 0o700


class Manifest(BaseModel):
    """All that is needed to start the run again. It holds no key and no address of a model."""

    format: int = FORMAT
    release: str = UNSTAMPED
    """The release whose briefs the journal holds."""
    protocol: str
    case: str
    started: datetime = Field(default_factory=lambda: datetime.now(UTC))
    request: JsonValue
    settings: dict[str, JsonValue]
    masked: list[Masked] = []
    """What was masked in the request's own words."""
    reuse: Path | None = None
    seconds: float = 0.0
    """How long its sittings took, but for any that was killed."""


def create(name: str, out: Path | None) -> Path:
    """A new folder that only its owner can open: `out` if that is empty, or one inside it."""
    parent = (out or RUNS).absolute()
    try:
        parent.mkdir(parents=True, exist_ok=True)
        if out is None:
            (parent / ".gitignore").write_text("*\n", encoding="utf-8")
        elif not any(parent.iterdir()) and _claim(parent):
            return parent
        stem = re.sub(r"[^\w-]+", "-", name)[:48].strip("-") or "run"
        for number in itertools.count(1):
            folder = parent / (stem if number == 1 else f"{stem}-{number}")
            if not folder.exists():
                folder.mkdir(PRIVATE, exist_ok=True)
                if _claim(folder):
                    break
    except OSError as error:
        cause = "It is a file" if isinstance(error, FileExistsError) else error.strerror
        raise UsageError(
            f"Cannot make a run folder in {parent}: {cause}. Choose another place with --out."
        ) from error
    return folder


def _claim(folder: Path) -> bool:
    """Of two processes that want one folder, only one can create this file."""
    try:
        (folder / MANIFEST).touch(0o600, exist_ok=False)
    except FileExistsError:
        return False
    # A mounted folder may be another user's, or on a disk that has no modes.
    with suppress(OSError):
        folder.chmod(PRIVATE)
    return True


def find(run: Path | str) -> Path:
    """A run's folder, given its path or its name."""
    for folder in (Path(run), RUNS / run):
        if (folder / MANIFEST).is_file():
            return folder.absolute()
    raise UsageError(f"{run} is not a run folder. `sverka runs` lists the runs.")


def read_manifest(folder: Path) -> Manifest:
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except ValidationError as error:
        raise UsageError(f"{folder / MANIFEST} is damaged. Start a new run.") from error
    if manifest.format != FORMAT:
        raise UsageError(f"{folder} was made by another version of sverka. Start a new run.")
    return manifest


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that a kill leaves the old one or the new one."""
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.touch(0o600)
        partial.write_text(text, encoding="utf-8", errors="replace")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@asynccontextmanager
async def locked(folder: Path, *, wait: float = 0.5) -> AsyncIterator[None]:
    """Be the only process that works on a run. The system frees the lock of one that dies."""
    lock = AsyncFileLock(folder / LOCK, run_in_executor=False)
    try:
        await lock.acquire(timeout=wait)
    except Timeout as error:
        raise UsageError(
            f"Another process is working on {folder}. Wait for it to end, or stop it."
        ) from error
    try:
        yield
    finally:
        await lock.release()


class _Ending(BaseModel):
    status: str


def stored_status(folder: Path) -> str:
    """The status in a run's result, or nothing if it has no result."""
    try:
        return _Ending.model_validate_json((folder / RESULT).read_bytes()).status
    except (OSError, ValidationError):
        return ""


def is_locked(folder: Path) -> bool:
    try:
        with FileLock(folder / LOCK, timeout=0):
            return False
    except Timeout:
        return True
    except OSError:
        # Whoever may not write here cannot tell, and can still list the run.
        return False


def quoted(*words: str | Path) -> str:
    """Words as this system's shell needs them."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([str(word) for word in words])


def resume_command(folder: Path) -> str:
    return quoted("sverka", "resume", folder)
