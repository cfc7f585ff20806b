"""Find the last check of the same files.

The notes are kept in the user's own folder, with the hash of each run's ties. So a run that came
with the checked files, or whose ties were edited, is never taken up.
"""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from sverka.claims.keep import NAME, read_ties
from sverka.runs.folder import PRIVATE, write_whole


def remember(files: Sequence[Path], folder: Path) -> None:
    """Note that this user's sverka has just written the ties in `folder`."""
    # With a home folder that cannot be written to, each check starts afresh.
    with suppress(OSError, RuntimeError):
        _note("run", [folder]).parent.mkdir(PRIVATE, parents=True, exist_ok=True)
        write_whole(_note("run", [folder]), _hash(folder))
        write_whole(_note("files", files), str(folder.resolve()))


def is_own(folder: Path) -> bool:
    """Whether a run's ties are as this user's sverka left them."""
    try:
        return _note("run", [folder]).read_text("utf-8") == _hash(folder)
    except (OSError, RuntimeError):
        return False


def last_run(files: Sequence[Path]) -> Path | None:
    """The folder of the last check of these files, if it has ties or decisions to go on from."""
    try:
        folder = Path(_note("files", files).read_text("utf-8"))
    except (OSError, RuntimeError):
        return None
    if not is_own(folder):
        return None
    kept = read_ties(folder)
    return folder if kept.lines or kept.decisions else None


def _note(kind: str, paths: Sequence[Path]) -> Path:
    named = b"\0".join(sorted(os.fsencode(path.resolve()) for path in paths))
    return user_state_path("sverka") / "checks" / f"v1-{kind}-{hashlib.sha256(named).hexdigest()}"


def _hash(folder: Path) -> str:
    return hashlib.sha256((folder / NAME).read_bytes()).hexdigest()
