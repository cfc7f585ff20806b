"""Read a scan, a photograph or a screenshot by OCR."""

import io
import math
import warnings

from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from sverka.documents.limits import MAX_OCR_PAGES, MAX_PIXELS, require
from sverka.documents.pdf.assembly import add_pages
from sverka.documents.pdf.ocr import PIXELS
from sverka.documents.pdf.pages import scanned
from sverka.documents.pictures import FORMATS
from sverka.records.document import Document
from sverka.records.errors import UnreadableError


def read(document: Document, data: bytes) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):
            file = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        require(MAX_PIXELS + 1, MAX_PIXELS, "pixels")
    except UnidentifiedImageError as error:
        raise UnreadableError("it is not a picture, or is damaged. Save it again.") from error
    # Other formats' frames are an animation or a preview, not pages.
    is_paged = file.format == "TIFF"
    require(getattr(file, "n_frames", 1) if is_paged else 1, MAX_OCR_PAGES, "scanned pages")
    frames = ImageSequence.Iterator(file) if is_paged else [file]
    add_pages(document, [scanned(_as_page(frame)) for frame in frames], {})


def _as_page(frame: Image.Image) -> Image.Image:
    """Upright, on white, and near the size that OCR reads best."""
    require(frame.width * frame.height, MAX_PIXELS, "pixels")
    image = ImageOps.exif_transpose(frame).convert("RGBA")
    page = Image.new("L", image.size, 255)
    page.paste(image.convert("L"), mask=image.getchannel("A"))
    # By area, so that a long receipt or screenshot keeps its letters' size.
    scale = min(3, math.sqrt(0.75 * PIXELS**2 / (page.width * page.height)))
    return ImageOps.scale(page, scale)
