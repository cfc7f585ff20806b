"""Paths as people and records see them: printable, and reaching into zip archives.

A file in an archive has the path `room.zip/folder/file.pdf`. Nothing is unpacked to disk.
"""

import io
import os
import stat
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from sverka.documents.limits import (
    MAX_FILE_BYTES,
    MAX_PARTS,
    MAX_UNPACKED_BYTES,
    require,
    require_size,
)
from sverka.records.errors import UnreadableError
from sverka.records.names import printable

_FAULTS = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)
_ENCRYPTED, _UTF8_NAMES = 0x1, 0x800


class Archive:
    """A zip that is within the limits, with its files by safe and distinct names."""

    def __init__(self, data: bytes) -> None:
        try:
            self._zip = ZipFile(io.BytesIO(data))
        except _FAULTS as error:
            raise UnreadableError("the archive is damaged. Download or pack it again.") from error
        entries = [e for e in self._zip.infolist() if not e.filename.endswith(("/", "\\"))]
        require(len(entries), MAX_PARTS, "files")
        self.size = sum(entry.file_size for entry in entries)
        require(self.size, MAX_UNPACKED_BYTES, "bytes when unpacked")
        self.entries: dict[str, ZipInfo] = {}
        for number, entry in enumerate(entries, 1):
            name = _name_of(entry)
            while str(name) in self.entries:
                name = name.with_stem(f"{name.stem} ({number})")
            self.entries[str(name)] = entry

    def read(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry.flag_bits & _ENCRYPTED:
            raise UnreadableError("the archive is encrypted. Unpack it and give the folder.")
        if stat.S_ISLNK(entry.external_attr >> 16):
            raise UnreadableError("it is a link in an archive. Pack the file itself.")
        # Other methods unpack without a bound.
        if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise UnreadableError(
                "it is packed by an unusual method. Unpack it and give the folder."
            )
        require_size(entry.file_size, MAX_FILE_BYTES)
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _FAULTS as error:
            raise UnreadableError("the archive is damaged. Download or pack it again.") from error


def read_bytes(path: Path) -> bytes:
    """The file's bytes, if it is within the limit."""
    try:
        real, inner = on_disk(path)
        if inner:
            return _read_inside(real, inner)
        status = real.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("it is not a regular file. Name a file.")
        require_size(status.st_size, MAX_FILE_BYTES)
        return real.read_bytes()
    except OSError as error:
        raise UnreadableError(f"{error.strerror}. Check the path and its permissions.") from error


def on_disk(path: Path) -> tuple[Path, str]:
    """The real file behind a path, and the rest of the path if that file is an archive."""
    if os.path.lexists(path) or path == path.parent:
        return path, ""
    parent, inner = on_disk(path.parent)
    if inner or (parent.suffix.lower() == ".zip" and parent.is_file()):
        return parent, f"{inner}/{path.name}".lstrip("/")
    # A record holds a name that is not UTF-8 in its printable form.
    with suppress(OSError):
        for entry in sorted(parent.iterdir()):
            if printable(entry.name) == path.name:
                return entry, ""
    return parent / path.name, ""


def archive_at(path: Path) -> Archive:
    status = on_disk(path)[0].stat()
    return _opened(path.absolute(), status.st_mtime_ns, status.st_size)


def size_of(path: Path) -> int:
    """The file's size in bytes, or 0 if it cannot be told."""
    with suppress(OSError, UnreadableError, KeyError):
        real, inner = on_disk(path)
        return archive_at(real).entries[inner].file_size if inner else real.stat().st_size
    return 0


@lru_cache(maxsize=3)
def _opened(path: Path, modified: int, size: int) -> Archive:
    """Opening it again for each of its files would take quadratic time."""
    return Archive(read_bytes(path))


def _read_inside(archive: Path, inner: str) -> bytes:
    entries = archive_at(archive).entries
    if inner in entries:
        return archive_at(archive).read(inner)
    for nested in map(str, PurePosixPath(inner).parents):
        if nested in entries:
            return _read_inside(archive / nested, inner.removeprefix(f"{nested}/"))
    raise UnreadableError(f"{archive.name} has no such file. Check the path.")


def _name_of(entry: ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAMES:
        # macOS and Linux write UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
    return PurePosixPath(*parts or ["unnamed"])
