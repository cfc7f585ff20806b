"""Keep what was read, by the hash of the file and of the code that read it.

Entries hold masked text, and only their owner can open them.
The cache only ever saves time: an entry that cannot be read or written is done without.
"""

import hashlib
import json
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields
from datetime import date, datetime, time
from functools import cache
from importlib.util import find_spec
from itertools import islice
from operator import attrgetter
from pathlib import Path
from typing import Any

from sverka.documents.formats import BY_SUFFIX, OLD_WORD
from sverka.records.document import Cell, Document, Gap, Passage, Table

FORMAT = 2
MAX_BYTES = 512 * 2**20
SUFFIX = ".read"

_IMPORT = re.compile(r"^ *(?:from ([\w.]+) import ([\w, ]*)|import ([\w.]+))", re.MULTILINE)
_TIMES: dict[str, type[date | time]] = {"datetime": datetime, "date": date, "time": time}
_MAPS = ("properties", "names", "page_labels")


def entry_for(sha256: str, module: str, conditions: str) -> Path | None:
    """Where a reading by `module` is kept, or None if there is no cache that is safe to use."""
    chosen = os.environ.get("SVERKA_CACHE", "")
    if chosen.lower() == "off":
        return None
    from platformdirs import user_cache_path

    try:
        folder = (Path(chosen).expanduser() if chosen else user_cache_path("sverka")) / "documents"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
        key = f"{FORMAT} {sha256} {code_hash(module)} {conditions}"
    except (OSError, RuntimeError):
        return None
    # Whoever can write an entry decides what a source says.
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        return None
    return folder / (hashlib.sha256(key.encode()).hexdigest() + SUFFIX)


@cache
def code_hash(module: str) -> str:
    """A hash of this module of ours, of all that it imports, and of the libraries' installs."""
    root = Path(__file__).parents[2]
    digest = hashlib.sha256(sys.version.encode())
    names = [module, __name__, "sverka.documents.masking"]
    if module == OLD_WORD.module:
        names += [BY_SUFFIX[suffix].module for suffix in (".docx", ".pptx", ".xlsx")]
    for name in names:
        top = name.partition(".")[0]
        path = root.joinpath(*name.split(".")).with_suffix(".py")
        if top == "sverka" and path.is_file():
            source = path.read_text(encoding="utf-8")
            digest.update(source.encode())
            names += [new for new in dict.fromkeys(_imported(source)) if new not in names]
        elif top != "sverka" and top not in sys.stdlib_module_names:
            spec = find_spec(top)
            if spec and spec.origin:
                digest.update(f"{top} {Path(spec.origin).stat().st_mtime_ns}".encode())
    return digest.hexdigest()


def _imported(source: str) -> Iterator[str]:
    for package, members, plain in _IMPORT.findall(source):
        yield package or plain
        if package.startswith("sverka."):
            yield from (f"{package}.{member.strip()}" for member in members.split(","))


def fetch(entry: Path, document: Document) -> bool:
    """Fill the document from its entry, if that is there and whole."""
    try:
        stored = json.loads(zlib.decompress(entry.read_bytes()), object_hook=_time_from)
        if (stored["format"], stored["sha256"]) != (FORMAT, document.sha256):
            return False
        passages, gaps = list(map(Passage, *stored["passages"])), list(map(Gap, *stored["gaps"]))
        tables = [_table_from(*table) for table in stored["tables"]]
        masked = [(locator, kind) for locator, kind in stored["masked"]]
        maps = {name: dict(stored[name]) for name in _MAPS}
    except (OSError, ValueError, LookupError, TypeError, zlib.error):
        return False
    for passage in passages:
        passage.remarks = tuple(passage.remarks)
    document.passages, document.tables, document.gaps = passages, tables, gaps
    document.masked = masked
    for name, values in maps.items():
        setattr(document, name, values)
    with suppress(OSError):
        os.utime(entry)
    return True


def store(entry: Path, document: Document) -> None:
    """Keep a document that was read."""
    stored = {
        "format": FORMAT,
        "sha256": document.sha256,
        "passages": _columns(Passage, document.passages),
        "gaps": _columns(Gap, document.gaps),
        "tables": [_table_to(table) for table in document.tables],
        "masked": document.masked,
        **{name: list(getattr(document, name).items()) for name in _MAPS},
    }
    text = json.dumps(stored, separators=(",", ":"), default=_time_to, check_circular=False)
    write(entry, zlib.compress(text.encode(), 1))


def write(entry: Path, data: bytes) -> None:
    """Write an entry in one step, then drop the least recently used past the cache's size."""
    with suppress(OSError):
        handle, draft = tempfile.mkstemp(SUFFIX, dir=entry.parent)
        with os.fdopen(handle, "wb") as file:
            size = file.write(data)
        Path(draft).replace(entry)
        # Listing the folder after each of a thousand small files would cost more than they do.
        if size > MAX_BYTES // 4096 or entry.name.startswith(("00", "01", "02", "03")):
            _trim(entry.parent)


def _trim(folder: Path) -> None:
    entries = [(path.stat(), path) for path in folder.glob(f"*{SUFFIX}")]
    total = 0
    for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
        total += status.st_size
        if total > MAX_BYTES:
            path.unlink(missing_ok=True)


def _columns(kind: type[Any], records: Sequence[object]) -> list[list[object]]:
    """A list for each field, which is far quicker to write and read than an object for each."""
    return [list(map(attrgetter(field.name), records)) for field in fields(kind)]


def _table_to(table: Table) -> list[object]:
    rest = {f.name: getattr(table, f.name) for f in fields(Table) if f.init and f.name != "rows"}
    cells = [cell for row in table.rows for cell in row]
    return [rest, list(map(len, table.rows)), _columns(Cell, cells)]


def _table_from(rest: dict[str, Any], widths: list[int], columns: list[list[Any]]) -> Table:
    for name, value in rest.items():
        if isinstance(value, list):
            rest[name] = [tuple(item) if isinstance(item, list) else item for item in value]
    cells = map(Cell, *columns)
    return Table(rows=[list(islice(cells, width)) for width in widths], **rest)


def _time_to(value: date | time) -> dict[str, str]:
    return {"type": type(value).__name__, "iso": value.isoformat()}


def _time_from(found: dict[str, Any]) -> object:
    return _TIMES[found["type"]].fromisoformat(found["iso"]) if "iso" in found else found
