"""Run another program so that it can neither wait for a keyboard nor outlive its call."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sverka.evidence.sandbox import end_group
from sverka.records.errors import UsageError
from sverka.roles.models.model import ModelError

POLL_SECONDS = 0.02
LINGER_SECONDS = 3
MOST_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Exit:
    code: int
    output: str
    errors: str

    @property
    def last_words(self) -> str:
        words = " ".join((self.errors.strip() or self.output).split())[-300:]
        return f"It ended with code {self.code} and said: {words or 'nothing'}"


def find_program(name: str, mend: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise UsageError(f"The program {name} was not found. {mend}")
    return str(Path(found).absolute())


async def run_program(
    command: Sequence[str],
    prompt: str,
    folder: Path,
    environment: Mapping[str, str],
    is_complete: Callable[[str], bool] | None = None,
) -> Exit:
    """Some programs linger after their last word, so `is_complete` may end one early."""
    # Files, since a child that inherits a pipe would keep it open after the program has gone.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        given, output, errors = (Path(scratch, name) for name in ("in", "out", "err"))
        given.write_bytes(prompt.encode(errors="replace"))
        with given.open("rb") as stdin, output.open("wb") as stdout, errors.open("wb") as stderr:
            try:
                process = subprocess.Popen(
                    command,
                    cwd=folder,
                    # Hooks of ours see the variable, and do not review a reviewer.
                    env={**os.environ, **environment, "PWD": str(folder), "SVERKA_ROLE": "1"},
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except OSError as error:
                message = f"{command[0]} cannot be started: {error.strerror}."
                raise ModelError("setup", message) from error
        try:
            next_look = time.monotonic() + LINGER_SECONDS
            was_complete = False
            while process.poll() is None:
                await asyncio.sleep(POLL_SECONDS)
                if output.stat().st_size + errors.stat().st_size > MOST_BYTES:
                    raise ModelError("request", f"{command[0]} printed more than 64 MB.")
                if is_complete and time.monotonic() > next_look:
                    if was_complete:
                        break
                    was_complete = is_complete(_text(output))
                    next_look += LINGER_SECONDS
            code = process.returncode or 0
        finally:
            end_group(process)
        return Exit(code, _text(output), _text(errors))


def _text(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")
