"""List the files of several paths under names that keep them apart."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sverka.documents.listing import File, list_files, without_repeats
from sverka.records.names import printable


def list_together(paths: Sequence[Path], rollout: str = "") -> list[File]:
    """The files of several paths, with enough of their folders to keep equal names apart."""
    files = [file for path in dict.fromkeys(paths) for file in list_files(path, rollout=rollout)]
    if len(paths) < 2:
        return files
    files = without_repeats(files, paths)
    counts = Counter(file.name for file in files)
    clashing = [file.path.absolute() for file in files if counts[file.name] > 1]
    root = common_folder(clashing)
    return [
        replace(file, name=name_from(root, file.path)) if counts[file.name] > 1 else file
        for file in files
    ]


def common_folder(paths: Sequence[Path]) -> str:
    return os.path.commonpath([os.path.normpath(p.absolute().parent) for p in paths] or ["."])


def name_from(root: str, path: Path) -> str:
    return printable(Path(os.path.relpath(path, root)).as_posix())
