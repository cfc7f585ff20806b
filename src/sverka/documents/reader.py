"""Read files into documents, with their secrets masked."""

import hashlib
import re
import threading
from collections.abc import Sequence
from pathlib import Path
from weakref import WeakValueDictionary

from sverka import stopping
from sverka.documents import cache
from sverka.documents.converted import libreoffice
from sverka.documents.formats import CODE, Format, format_of, refuse_unsupported, suffix_of
from sverka.documents.listing import File
from sverka.documents.logs.read import read_log
from sverka.documents.masking import mask_document, note
from sverka.documents.paths import read_bytes, size_of
from sverka.documents.pdf import ocr
from sverka.documents.workers import spread
from sverka.records.document import Document, Gap
from sverka.records.errors import UnreadableError
from sverka.records.names import printable

BYTES_A_PROCESS = 2 * 2**20
_CLOCK = re.compile(r"\b(?:TODAY|NOW)\(", re.IGNORECASE)
_reading: "WeakValueDictionary[Path, threading.Lock]" = WeakValueDictionary()


def read_document(path: Path | str, *, name: str | None = None, rollout: str = "") -> Document:
    """Read one file, or raise UnreadableError."""
    path = Path(path)
    file = File(path, name or printable(path.name), rollout)
    try:
        return _counted(parse(file, load(file)))
    except UnreadableError as error:
        raise UnreadableError(f"{file.name}: {error}") from error


def read_many(files: Sequence[File]) -> list[Document]:
    """Read files, in order. One that cannot be read has no passages and a gap that says why."""
    weights = [_weight(file) for file in files]
    total = sum(weights)
    # One file that outweighs the rest makes better use of the cores by itself.
    worth = total // BYTES_A_PROCESS if 2 * max(weights, default=0) <= total else 1
    jobs: list[list[File]] = []
    room = 0
    for file, weight in zip(files, weights, strict=True):
        if room < weight:
            jobs.append([])
            room = BYTES_A_PROCESS // 8
        jobs[-1].append(file)
        room -= weight
    return [_counted(d) for part in spread(_read_each, jobs, worth=worth) for d in part]


def _counted(document: Document) -> Document:
    note(document.name, document.masked, document.rollout)
    return document


def _weight(file: File) -> int:
    """About how many bytes of plain text take as long to read as this file."""
    if file.refusal:
        return 1
    format = format_of(file.name)
    start = BYTES_A_PROCESS if format.reads == "converted" else 2000
    return start + size_of(file.path) * (4 if format.is_slow else 1)


def _read_each(files: list[File]) -> list[Document]:
    documents = []
    for file in files:
        try:
            documents.append(parse(file, load(file)))
        except UnreadableError as error:
            format = format_of(file.name).name
            gaps = [Gap("", str(error), file.minor)]
            documents.append(Document(file.name, file.path, "", format, file.rollout, gaps=gaps))
    return documents


def load(file: File) -> bytes:
    """The file's bytes, if it is within the limit."""
    if file.refusal:
        raise UnreadableError(file.refusal)
    return read_bytes(file.path)


def parse(file: File, data: bytes, *, unmasked: bool = False) -> Document:
    """The document that `data` holds. Only an editor may ask for it `unmasked`."""
    refuse_unsupported(file.name)
    format = format_of(file.name, data)
    sha256 = hashlib.sha256(data).hexdigest()
    document = Document(file.name, file.path, sha256, format.name, file.rollout)
    if not data and format is not CODE:
        raise UnreadableError("the file is empty. Save or copy it again.")
    if unmasked:
        _read(format, document, data)
        return document
    entry = cache.entry_for(sha256, format.module, _conditions(file)) if format.is_slow else None
    if entry is None:
        _read(format, document, data)
        mask_document(document, data)
        return document
    # Cases that run side by side wait for one reading of a source that they share.
    with _reading.setdefault(entry, threading.Lock()):
        if not cache.fetch(entry, document):
            _read(format, document, data)
            mask_document(document, data)
            if _will_last(document) and not stopping.requested.is_set():
                cache.store(entry, document)
    return document


def _conditions(file: File) -> str:
    """What a reading depends on, besides the bytes and the code."""
    by_ocr = format_of(file.name).reads.startswith("pdf.")
    whole = "whole" * bool(file.rollout and format_of(file.name).name == "workbook")
    is_old = suffix_of(file.name) in (".xls", ".xlsb", ".ods")
    program = (libreoffice() or "",) if is_old else ()
    return " ".join([suffix_of(file.name) + whole, *(ocr.languages() if by_ocr else program)])


def _will_last(document: Document) -> bool:
    """Whether the same file would read the same tomorrow."""
    sheets = (table for table in document.tables if table.is_sheet)
    formulas = (cell.formula for t in sheets for row in t.rows for cell in row if cell.formula)
    timed_out = any(gap.reason == ocr.TOO_SLOW for gap in document.gaps)
    # A workbook's results may be missing only because the engine ran out of time.
    timed_out |= document.format == "workbook" and not all(gap.minor for gap in document.gaps)
    return not timed_out and not any(map(_CLOCK.search, formulas))


def _read(format: Format, document: Document, data: bytes) -> None:
    try:
        if not (format.name in ("json", "text") and read_log(document, data)):
            format.reader().read(document, data)
    except UnreadableError:
        raise
    except RecursionError as error:
        raise UnreadableError("it is nested too deeply. Save it in a simpler form.") from error
    except Exception as error:
        # Damaged files fail inside parsers in more ways than can be listed.
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise UnreadableError(f"it seems damaged ({cause}). Open it and save it again.") from error
