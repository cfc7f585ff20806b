"""Links from a report to files. They are relative, so that a run's folder can be moved or sent."""

import os
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sverka.evidence.signature import FINAL
from sverka.records.result import Result

PAGE = "report.html"
_FILES_NAMED = 6


class Link(NamedTuple):
    name: str
    address: str


def address(path: Path, folder: Path) -> str:
    """The address of `path` on a page in `folder`."""
    try:
        return quote(os.fsencode(Path(os.path.relpath(path, folder)).as_posix()))
    except ValueError:
        # Windows has no relative path to another drive.
        return path.absolute().as_uri()


def delivered(result: Result, folder: Path) -> list[Link]:
    """The delivered files, or their folder if they are many or not known."""
    if not result.deliverables:
        return []
    root = folder / FINAL if result.signed else Path(result.deliverables)
    paths = [root / file.file for file in result.coverage.files if file.rollout == result.base]
    if root.suffix or not 0 < len(paths) <= _FILES_NAMED:
        paths = [root]
    return [Link(path.name, address(path, folder)) for path in paths]
