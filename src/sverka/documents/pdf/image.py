"""A page as a picture, for a model that can see."""

import io
from pathlib import Path

import pypdfium2

from sverka.documents.listing import File
from sverka.documents.pdf.library import opened, rendered
from sverka.documents.reader import load
from sverka.records.errors import UnreadableError, UsageError

# Models scale larger pictures down to about this.
MODEL_PIXELS = 1568


def page_image(path: Path, page: int) -> bytes:
    """A page, counted from 1, as a PNG."""
    with opened(load(File(path, path.name))) as pdf:
        if not 1 <= page <= len(pdf):
            raise UsageError(f"{path.name} has no page {page}. Its pages are 1 to {len(pdf)}.")
        pdf.init_forms()
        try:
            image = rendered(pdf[page - 1], MODEL_PIXELS)
        except pypdfium2.PdfiumError as error:
            raise UnreadableError(f"page {page} is damaged. Export the file again.") from error
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
