"""Open a PDF with PDFium, which allows one caller at a time."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import pypdfium2
from pypdfium2 import raw

from sverka.records.errors import UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

_LOCK = threading.RLock()


def unchecked(function: Any, returns: Any = ctypes.c_int) -> Any:
    """A function of PDFium at half the cost a call. Give it only ints and ctypes' own pointers."""
    quick: Any = ctypes.cast(function, ctypes.PYFUNCTYPE(returns))
    quick.argtypes = None
    return quick


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    """The document. Its pages and all else that PDFium holds are closed with it."""
    with _LOCK:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise UnreadableError("it is encrypted. Save a copy with no password.") from error
            raise UnreadableError(
                "it is not a PDF, or is damaged or cut short. Download or export it again."
            ) from error
        with pdf:
            yield pdf


def rendered(page: Any, pixels: int) -> "Image":
    """The page with this many pixels along its longer side."""
    bitmap = page.render(scale=pixels / max(*page.get_size(), 1))
    image: Image = bitmap.to_pil().copy()
    bitmap.close()
    return image
