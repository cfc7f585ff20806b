"""Read files into documents."""

import hashlib
import stat
from collections.abc import Sequence
from pathlib import Path

from sverka.documents.formats import CODE, format_of, refuse_unsupported
from sverka.documents.limits import MAX_FILE_BYTES, require
from sverka.documents.listing import File
from sverka.records.document import Document, Gap
from sverka.records.errors import UnreadableError


def read_document(path: Path | str, *, name: str | None = None, rollout: str = "") -> Document:
    """Read one file, or raise UnreadableError."""
    path = Path(path)
    file = File(path, name or path.name, rollout)
    try:
        return parse(file, load(file))
    except UnreadableError as error:
        raise UnreadableError(f"{file.name}: {error}") from error


def read_many(files: Sequence[File]) -> list[Document]:
    """Read files, in order. One that cannot be read has no passages and a gap that says why."""
    documents = []
    for file in files:
        try:
            documents.append(parse(file, load(file)))
        except UnreadableError as error:
            format = format_of(file.name).name
            gaps = [Gap("", str(error))]
            documents.append(Document(file.name, file.path, "", format, file.rollout, gaps=gaps))
    return documents


def load(file: File) -> bytes:
    """The file's bytes, if it is within the limit."""
    if file.refusal:
        raise UnreadableError(file.refusal)
    try:
        status = file.path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError("it is not a regular file. Name a file.")
        require(status.st_size, MAX_FILE_BYTES, "bytes")
        return file.path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"{error.strerror}. Check the path and its permissions.") from error


def parse(file: File, data: bytes) -> Document:
    """The document that `data` holds."""
    refuse_unsupported(file.name)
    format = format_of(file.name)
    sha256 = hashlib.sha256(data).hexdigest()
    document = Document(file.name, file.path, sha256, format.name, file.rollout)
    if not data and format is not CODE:
        raise UnreadableError("the file is empty. Save or copy it again.")
    try:
        format.reader().read(document, data)
    except UnreadableError:
        raise
    except Exception as error:
        # Damaged files fail inside parsers in more ways than can be listed.
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise UnreadableError(f"it seems damaged ({cause}). Open it and save it again.") from error
    return document
