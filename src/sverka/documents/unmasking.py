"""Carry edits that were made on a masked document over to the real file, whose secrets stay."""

from collections.abc import Sequence

from sverka.documents.listing import File
from sverka.documents.reader import parse
from sverka.documents.text.splicing import replacement
from sverka.language.secrets import has_mask, restored
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert, Replace, SetCell
from sverka.records.errors import EditError

_OVERWRITES = "the edit would write a mask in the place of a secret. Make this change by hand."


def on_real_text(
    file: File, data: bytes, edits: Sequence[tuple[Edit, str]]
) -> tuple[Document, list[tuple[Edit, str]]]:
    """The file as its editor must see it, and the edits in its words."""
    shown = parse(file, data)
    if not shown.masked:
        return shown, list(edits)
    real = parse(file, data, unmasked=True)
    return real, [(_unmasked(edit, shown, real), reason) for edit, reason in edits]


def require_no_mask(text: str) -> None:
    if has_mask(text):
        raise EditError(_OVERWRITES)


def _unmasked(edit: Edit, shown: Document, real: Document) -> Edit:
    if isinstance(edit, Insert):
        require_no_mask(edit.text)
    elif isinstance(edit, SetCell):
        require_no_mask(f"{edit.value} {edit.formula}")
    if not isinstance(edit, Replace):
        return edit
    place = replacement(shown, edit)
    old = real.passages[place.index].text[place.splice.start : place.splice.end]
    new = restored(edit.new, edit.old, old)
    if new is None:
        raise EditError(_OVERWRITES)
    found = {"old": old, "new": new, "passage": place.index, "start": place.splice.start}
    return edit.model_copy(update=found)
