"""Find the files that a path stands for. One that must not be read is listed with the reason."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from sverka.documents import exclusions
from sverka.documents.exclusions import Ignores, holds_documents, is_litter, is_secret
from sverka.documents.formats import suffix_of
from sverka.documents.limits import MAX_FILES, MAX_UNPACKED_BYTES, require
from sverka.documents.paths import archive_at
from sverka.records.errors import UnreadableError, UsageError
from sverka.records.names import printable

MAX_ARCHIVE_DEPTH = 3
KEYS = "it may hold keys or passwords, so it was not opened. Name it to have it read."
IGNORED = "the repository's .gitignore leaves it out. Name it as a source to have it read."
LINK = "it is a link that leads outside the folder. Name it as a source."
ROLLOUT_LINK = "it is a link that leads outside the rollout. Put the file itself there."
# VeriHarness writes these beside the files that they repeat.
VIEWS = (".cells.tsv", ".text.txt")
_MANIFEST = re.compile(rb'\{\s*"format": ?\d+,[^{}]*"protocol": ?"\w+",\s*"case":')


@dataclass(frozen=True, slots=True)
class File:
    """A file to read. Its path may lead into an archive, so `reader.load` gives its bytes."""

    path: Path
    name: str
    rollout: str = ""
    refusal: str = ""
    """Why it must not be opened. It is still listed, so that it is reported as unread."""
    minor: bool = False
    """It is refused, but is no possible source, so a run can pass without it."""


def list_files(root: Path | str, *, rollout: str = "") -> list[File]:
    """The file `root`, or the files in that folder, by name. A zip of sources counts as a folder.

    `root` itself may be a link or a secret, since the user named it.
    """
    root = Path(root)
    if not root.exists():
        raise UsageError(f"{root} does not exist. Check the path.")
    found = _walk(root, rollout) if root.is_dir() else [File(root, printable(root.name), rollout)]
    files = []
    for file in (inner for outer in found for inner in _unpacked(outer, [])):
        files.append(file)
        if len(files) > MAX_FILES:
            raise UsageError(
                f"{root} has more than {MAX_FILES:,} files, which is the limit. "
                "Name the folders that matter."
            )
    return sorted(files, key=lambda file: file.name)


def without_repeats(files: list[File], roots: Sequence[Path]) -> list[File]:
    """The files of several roots, each once. What one root leaves out, another may name."""
    named = {root.resolve() for root in roots}
    kept: dict[Path, File] = {}
    for file in files:
        real = Path(os.path.realpath(file.path))
        is_answered = file.refusal in (KEYS, IGNORED, LINK) and (
            real in named or (file.refusal == LINK and not named.isdisjoint(real.parents))
        )
        if not file.refusal and (real not in kept or kept[real].refusal):
            kept[real] = file
        elif file.refusal and not is_answered:
            kept.setdefault(real, file)
    return list(kept.values())


def is_run_folder(path: Path) -> bool:
    """What an earlier run concluded or corrected is no evidence, wherever it was put."""
    return bool(_MANIFEST.match(_head(path / "run.json")))


def _walk(root: Path, rollout: str) -> Iterator[File]:
    real_root = root.resolve()
    pending: list[tuple[Path, str, Ignores, bool]] = [(root, "", [], False)]
    while pending:
        folder, prefix, ignores, is_code = pending.pop()
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            reason = f"the folder cannot be opened ({error.strerror}). Check its permissions."
            yield File(folder, prefix.rstrip("/") or root.name, rollout, reason)
            continue
        # An agent could hide a deliverable from the checks by ignoring it.
        if not rollout and folder / ".gitignore" in paths:
            is_code = is_code or exclusions.is_code_repository(folder, paths)
            ignores = ignores + (exclusions.ignores_in(folder, prefix) if is_code else [])
        for name, path in _named(paths):
            file = File(path, prefix + name, rollout)
            is_folder = os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises if forbidden)
            if is_secret(name) or _holds_key(path):
                yield replace(file, refusal=KEYS, minor=not _may_be_work(path))
            elif exclusions.is_ignored(file.name + "/" * is_folder, ignores):
                yield replace(file, refusal=IGNORED, minor=not holds_documents(path))
            elif os.path.islink(path):  # noqa: PTH114
                yield from _linked(file, real_root)
            elif not is_folder:
                yield file
            elif rollout or not is_run_folder(path):
                pending.append((path, file.name + "/", ignores, is_code))


def _named(paths: list[Path]) -> Iterator[tuple[str, Path]]:
    """A folder's entries less its litter, each under a printable name that no other has."""
    taken = {path.name for path in paths}
    for path in paths:
        name = printable(path.name)
        if name != path.name and name in taken:
            name = os.fsencode(path.name).decode(errors="backslashreplace")
        is_view = name.endswith(VIEWS) and name.rsplit(".", 2)[0] in taken
        if not is_view and not is_litter(name):
            yield name, path


def _linked(link: File, root: Path) -> Iterator[File]:
    """A link within the folder is read as its target is. None leads out of it."""
    target = Path(os.path.realpath(link.path))
    if not target.is_relative_to(root):
        yield replace(link, refusal=ROLLOUT_LINK if link.rollout else LINK)
    elif any(is_secret(part) or part == ".git" for part in target.relative_to(root).parts):
        yield replace(link, refusal=KEYS, minor=True)
    elif any(map(is_litter, target.relative_to(root).parts)):
        reason = "it is a link into a program's own folder. Name it as a source."
        yield replace(link, refusal=reason)
    elif not target.exists() or (link.rollout and not target.is_dir()):
        # Among sources the target is listed already, and a second copy would count twice.
        yield link


def _unpacked(file: File, sizes: list[int], depth: int = 1) -> Iterator[File]:
    """The files in a zip of sources, or else the file itself. `sizes` is of the zips so far."""
    if suffix_of(file.name) != ".zip" or file.refusal or file.rollout:
        yield file
        return
    try:
        require(depth, MAX_ARCHIVE_DEPTH, "archives inside one another")
        archive = archive_at(file.path)
        sizes.append(archive.size)
        require(sum(sizes), MAX_UNPACKED_BYTES, "bytes when unpacked")
    except (UnreadableError, OSError) as error:
        yield replace(file, refusal=str(error))
        return
    for name in archive.entries:
        inner, parts = File(file.path / name, f"{file.name}/{name}"), name.split("/")
        if any(map(is_secret, parts)):
            yield replace(inner, refusal=KEYS, minor=not holds_documents(inner.path))
        elif not any(map(is_litter, parts)):
            yield from _unpacked(inner, sizes, depth + 1)


def _may_be_work(path: Path) -> bool:
    """A Keynote deck ends in `.key`, and a folder of diplomas may be named `credentials`."""
    return holds_documents(path) or _head(path).startswith(b"PK")


def _holds_key(path: Path) -> bool:
    """Whether it is nothing but a private key. One inside other text is masked there."""
    head = _head(path) if suffix_of(path.name) in exclusions.PLAIN else b""
    return head.startswith(b"-----BEGIN") and exclusions.is_private_key(path.name, head)


def _head(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return file.read(exclusions.HEAD_BYTES)
    return b""
