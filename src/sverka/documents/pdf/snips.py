"""A page as a small picture for a reader, and where each of its characters stands on it."""

import ctypes
import io
from typing import Any

import pypdfium2
from pypdfium2 import raw

from sverka.documents.pdf.library import opened, rendered
from sverka.records.errors import UnreadableError

PIXELS = 1500
_GRID = 10_000
_STEP = 500


def draw_page(data: bytes, number: int) -> tuple[bytes, str, list[list[int]]]:
    """A page, counted from 1: as WebP, its letters and digits, and the box of each.

    A box is left, top, right and bottom, in ten-thousandths of the page as it is shown.
    """
    letters, boxes = [], []
    with opened(data) as pdf:
        try:
            page = pdf[number - 1]
            image, text = rendered(page, PIXELS), page.get_textpage()
        except (pypdfium2.PdfiumError, IndexError) as error:
            raise UnreadableError(f"page {number} is damaged. Export the file again.") from error
        # Three points fix how the page is turned and cropped.
        (x, y), *ends = (_shown(page, *at) for at in ((0, 0), (_STEP, 0), (0, _STEP)))
        (a, b), (c, d) = (((across - x) / _STEP, (down - y) / _STEP) for across, down in ends)
        box, handle = raw.FS_RECTF(), text.raw
        for index in range(text.count_chars()):
            code = raw.FPDFText_GetUnicode(handle, index)
            if code < 0x110000 and chr(code).isalnum():
                raw.FPDFText_GetLooseCharBox(handle, index, box)
                x0, x1 = x + a * box.left + c * box.top, x + a * box.right + c * box.bottom
                y0, y1 = y + b * box.left + d * box.top, y + b * box.right + d * box.bottom
                letters.append(chr(code))
                boxes.append([*map(int, (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))])
    output = io.BytesIO()
    image.save(output, "WEBP", quality=45, method=0)
    return output.getvalue(), "".join(letters), boxes


def _shown(page: Any, x: float, y: float) -> tuple[int, int]:
    across, down = ctypes.c_int(), ctypes.c_int()
    raw.FPDF_PageToDevice(page, 0, 0, _GRID, _GRID, 0, x, y, across, down)
    return across.value, down.value
