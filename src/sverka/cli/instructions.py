"""What a host agent is told to run."""

import shutil
import sys
from pathlib import Path

from sverka.roles.prompts import render
from sverka.runs import folder as folders


def instructions(name: str, folder: Path, **values: object) -> str:
    """Fill a prompt, in which `command` writes out a sverka command on the run in `folder`."""

    def command(verb: str, *words: str) -> str:
        return folders.quoted(*program(), verb, folder, *words)

    return render("sverka.cli", name, command=command, **values)


def program() -> list[str]:
    """How to start this same sverka from a fresh shell, which may not have it on its PATH."""
    script = Path(sys.executable).with_name("sverka.exe" if sys.platform == "win32" else "sverka")
    found = shutil.which("sverka")
    return (
        ["sverka"] if not script.exists() or (found and script.samefile(found)) else [str(script)]
    )
