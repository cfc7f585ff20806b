"""Apply typed edits to a file, all or nothing."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from sverka.documents.formats import format_of, refuse_unsupported
from sverka.documents.listing import File
from sverka.documents.reader import load, parse
from sverka.documents.unmasking import on_real_text, require_no_mask
from sverka.records.edit import Edit, NewFile
from sverka.records.errors import EditError, UnreadableError


def apply_edits(path: Path, edits: Sequence[tuple[Edit, str]]) -> None:
    """Edit `path` in place, or raise EditError and leave it as it was.

    Beside each edit stands its reason, for formats that have comments. Positions refer to the
    file as it was before this call, or as a NewFile among the edits writes it. A workbook gets
    its formulas' results stored, even with no edits.
    """
    file = File(path, path.name)
    if not edits and format_of(file.name).name != "workbook":
        return
    try:
        data = _edited(file, edits)
        if not edits and data == load(file):
            return
    except (EditError, UnreadableError) as error:
        raise EditError(f"{path.name}: {error}") from error
    path.parent.mkdir(parents=True, exist_ok=True)
    # Replacing the name, rather than writing through it, spares whatever a link points to.
    draft = path.with_name(f".sverka-{os.urandom(6).hex()}")
    try:
        draft.write_bytes(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _edited(file: File, edits: Sequence[tuple[Edit, str]]) -> bytes:
    refuse_unsupported(file.name)
    wholes = [edit for edit, _ in edits if isinstance(edit, NewFile)]
    parts = [(edit, reason) for edit, reason in edits if not isinstance(edit, NewFile)]
    if len(wholes) > 1:
        raise EditError("two edits each write the whole file. Keep one.")
    data = b"" if wholes else load(file)
    format = format_of(file.name, data)
    if not edits and format.edits != "workbook.edit":
        return data
    editor = format.editor()
    if wholes:
        require_no_mask(wholes[0].text)
        data = editor.create(wholes[0].text)
    if parts:
        document, real = on_real_text(file, data, parts)
        if document.log:
            raise EditError("a log is a record of what happened, and is never edited.")
        data = editor.edit(document, data, real)
    elif not wholes:
        data, before = editor.with_results(data), data
        if data is before:
            return bytes(data)
    # What we cannot read back is not delivered.
    parse(file, data)
    return data
