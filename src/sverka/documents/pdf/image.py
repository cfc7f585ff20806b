"""A page as a picture, for a model that can see."""

import io
from collections.abc import Sequence
from pathlib import Path

import pypdfium2
from PIL.Image import Image

from sverka.documents.limits import MODEL_PIXELS
from sverka.documents.listing import File
from sverka.documents.pdf.library import opened, rendered
from sverka.documents.reader import load
from sverka.records.errors import UnreadableError, UsageError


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


def area_image(data: bytes, number: int, box: Sequence[float]) -> Image:
    """An area of a page as it is shown, so with any labels that are drawn over a picture."""
    with opened(data) as pdf:
        try:
            # PDFium fixes a page's size when it loads the page, so it is loaded again.
            pdf[number - 1].set_cropbox(*box)
            return rendered(pdf[number - 1], MODEL_PIXELS)
        except (pypdfium2.PdfiumError, ValueError) as error:
            raise UnreadableError(f"page {number} is damaged. Export the file again.") from error
