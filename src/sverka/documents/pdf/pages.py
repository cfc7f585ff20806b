"""Read each page by itself, so that pages can be spread over processes."""

import ctypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress, repeat
from typing import TYPE_CHECKING, Any

import pypdfium2
from pypdfium2 import raw

from sverka.documents.pdf import ocr
from sverka.documents.pdf.layout import Block, blocks_of
from sverka.documents.pdf.library import opened, rendered
from sverka.documents.pdf.pasted import Picture, placed_pictures, seen_pictures
from sverka.documents.pdf.spans import joined
from sverka.documents.pdf.words import PageText
from sverka.records.errors import UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

BY_OCR = "it is a picture, read by OCR, which can mistake a digit."
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_MAY_BE_PICTURE = {raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM}
_GET = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)
_KIND = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_void_p)
_LITTLE_TEXT = 200
"""A scan may have this many characters stamped on it: a page number, a date, a case number."""


@dataclass(slots=True)
class Page:
    """What one page holds."""

    blocks: list[Block] = field(default_factory=list)
    label: str = ""
    remarks: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    needs_ocr: bool = False
    gap: str = ""
    gap_is_minor: bool = False


def read_pages(data: bytes, has_pictures: bool, indexes: range) -> list[Page]:
    with opened(data) as pdf:
        return [_read_page(pdf, index, has_pictures) for index in indexes]


def _read_page(pdf: Any, index: int, has_pictures: bool) -> Page:
    try:
        source = pdf[index]
        text = PageText(source)
    except pypdfium2.PdfiumError:
        return Page(gap="the page is damaged. Download or export the file again.")
    letters = len("".join(text.text.split()))
    garbled = len(_GARBLED.findall(text.text)) > 0.2 * letters
    page = Page([] if garbled else blocks_of(text.lines()), pdf.get_page_label(index))
    drawn = raw.FPDFPage_CountObjects(source.raw)
    candidates = _picture_candidates(source) if has_pictures or drawn < 100 else ()
    pictures = placed_pictures([raw.FPDFPage_GetObject(source.raw, at) for at in candidates])
    width, height = source.get_size()
    share = sum(picture.area for picture in pictures) / max(width * height, 1)
    # A picture of a page often comes with its text, unseen, from somebody else's OCR.
    hidden = joined(text.hidden)
    is_layer = share > 0.4 and (2 * len(hidden) > letters or text.is_invisible())
    if hidden:
        page.blocks.append(Block("text" if is_layer else "note", hidden, hidden=not is_layer))
    _add_annotations(page, source)
    # Letters may also be drawn as outlines. A rule or a background alone is a blank page.
    page.needs_ocr = garbled or (letters < _LITTLE_TEXT and share > 0.4)
    page.needs_ocr |= not letters and (share > 0 or _has_drawing(source, drawn))
    if is_layer:
        page.gap, page.gap_is_minor = BY_OCR, True
    elif not page.needs_ocr:
        page.pictures = seen_pictures(pictures)
    source.close()
    return page


def _has_drawing(source: Any, count: int) -> bool:
    shapes = [raw.FPDFPage_GetObject(source.raw, at) for at in range(min(count, 50))]
    return count > 50 or any(
        raw.FPDFPath_CountSegments(shape) > 20 or raw.FPDFFormObj_CountObjects(shape) > 0
        for shape in shapes
    )


def _picture_candidates(source: Any) -> Iterator[int]:
    """A page of tables has thousands of objects. Plain addresses are cheaper than typed ones."""
    get, kind = (
        ctypes.cast(raw.FPDFPage_GetObject, _GET),
        ctypes.cast(raw.FPDFPageObj_GetType, _KIND),
    )
    indexes = range(raw.FPDFPage_CountObjects(source.raw))
    kinds = map(kind, map(get, repeat(ctypes.cast(source.raw, ctypes.c_void_p).value), indexes))
    return compress(indexes, map(_MAY_BE_PICTURE.__contains__, kinds))


def _add_annotations(page: Page, source: Any) -> None:
    """Form fields and typed-on text are on the page. Comments are remarks about it."""
    for kind, strings in _annotations(source):
        name, value, contents = strings
        if kind == raw.FPDF_ANNOT_WIDGET and value not in ("", "Off"):
            page.blocks.append(Block("field", f"{name}: {value}" if name else value))
        elif kind == raw.FPDF_ANNOT_FREETEXT and contents:
            page.blocks.append(Block("text", contents))
        elif kind != raw.FPDF_ANNOT_WIDGET and contents:
            page.remarks.append(contents)


def _annotations(source: Any) -> Iterator[tuple[int, list[str]]]:
    for at in range(raw.FPDFPage_GetAnnotCount(source.raw)):
        annotation = raw.FPDFPage_GetAnnot(source.raw, at)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            yield kind, [_string(annotation, key) for key in (b"T", b"V", b"Contents")]
        raw.FPDFPage_CloseAnnot(annotation)


def _string(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return " ".join(bytes(buffer)[:-2].decode("utf-16-le", "replace").split())


def scan_page(data: bytes, index: int) -> Page:
    with opened(data) as pdf:
        image = rendered(pdf[index], ocr.PIXELS)
    return scanned(image)


def scanned(image: "Image") -> Page:
    """A page read by OCR, or else one whose gap says why not."""
    darkest, lightest = image.convert("L").getextrema()
    if darkest == lightest:
        return Page()
    try:
        return Page(blocks_of(ocr.recognise(image)), gap=BY_OCR, gap_is_minor=True)
    except UnreadableError as error:
        return Page(gap=str(error))
