"""A run folder can come from anywhere, so a program that it names is not started on its word."""

import hashlib
from pathlib import Path

from sverka.records.errors import UsageError
from sverka.roles.settings import user_folder


def grant(program: str) -> None:
    """Note that the user named this program, so that a resumed run may start it again."""
    mark = _mark(program)
    mark.parent.mkdir(parents=True, exist_ok=True)
    mark.touch()


def is_granted(program: str) -> bool:
    return _mark(program).exists()


def require_granted(program: str, shown: str) -> None:
    if not is_granted(program):
        raise UsageError(
            f"This run would start {shown}, which you have not named on this computer. "
            "Start a new run."
        )


def _mark(program: str) -> Path:
    digest = hashlib.sha256(program.encode(errors="replace")).hexdigest()
    return user_folder() / "trusted" / f"v1-{digest}"
