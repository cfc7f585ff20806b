"""Read each page by itself, so that pages can be spread over processes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from sverka.documents.pdf import ocr
from sverka.documents.pdf.glyphs import broken_words
from sverka.documents.pdf.layout import Block, blocks_of, with_struck
from sverka.documents.pdf.library import opened, rendered
from sverka.documents.pdf.marks import drawn_boxes
from sverka.documents.pdf.rules import Rules
from sverka.documents.pdf.shapes import (
    Edges,
    Picture,
    Shapes,
    drawn_chart,
    seen_pictures,
    shapes_of,
)
from sverka.documents.pdf.spans import joined
from sverka.documents.pdf.words import PageText
from sverka.documents.symbols import TICKED, UNKNOWN, UNTICKED
from sverka.records.errors import UnreadableError

if TYPE_CHECKING:
    from PIL.Image import Image

BY_OCR = "it is a picture, read by OCR, which can mistake a digit."
_KEYS = (b"T", b"V", b"Contents", b"AS")
_BY_HAND = (raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK)
_LITTLE_TEXT = 200
"""A scan may have this many characters stamped on it: a page number, a date, a case number."""


@dataclass(slots=True)
class Page:
    """What one page holds."""

    blocks: list[Block] = field(default_factory=list)
    label: str = ""
    remarks: list[str] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    broken_words: dict[str, Edges] = field(default_factory=dict)
    needs_ocr: bool = False
    gap: str = ""
    gap_is_minor: bool = False


class _Annotation(NamedTuple):
    kind: int
    name: str
    value: str
    contents: str
    areas: list[Edges]
    mark: str
    """The state of a check box."""


def read_pages(data: bytes, indexes: range) -> list[Page]:
    with opened(data) as pdf:
        return [_read_page(pdf, index) for index in indexes]


def _read_page(pdf: Any, index: int) -> Page:
    try:
        source = pdf[index]
        shapes = shapes_of(source)
        text = PageText(source, shapes.fonts)
    except pypdfium2.PdfiumError:
        return Page(gap="the page is damaged. Download or export the file again.")
    letters = len("".join(text.text.split()))
    garbled = text.text.count(UNKNOWN) > 0.2 * letters
    annotations = list(_annotations(source))
    page = Page(label=pdf.get_page_label(index))
    if not garbled:
        page.blocks = _blocks(text, shapes, annotations)
        page.broken_words = broken_words(text.text, text.owner)
    drawn = raw.FPDFPage_CountObjects(source.raw)
    width, height = source.get_size()
    share = sum(picture.area for picture in shapes.pictures) / max(width * height, 1)
    # A picture of a page often comes with its text, unseen, from somebody else's OCR.
    hidden = joined(text.hidden)
    is_layer = share > 0.4 and (2 * len(hidden) > letters or text.is_invisible())
    if hidden:
        page.blocks.append(Block("text" if is_layer else "note", hidden, hidden=not is_layer))
    _add_annotations(page, annotations)
    # Letters may also be drawn as outlines. A rule or a background alone is a blank page.
    page.needs_ocr = garbled or (letters < _LITTLE_TEXT and share > 0.4)
    page.needs_ocr |= not letters and (share > 0 or _has_drawing(source, drawn))
    if is_layer:
        page.gap, page.gap_is_minor = BY_OCR, True
    elif not page.needs_ocr:
        page.pictures = seen_pictures(shapes.pictures) + drawn_chart(shapes)
    source.close()
    return page


def _blocks(text: PageText, shapes: Shapes, annotations: list[_Annotation]) -> list[Block]:
    """The page's text, with what is drawn through it and beside it."""
    struck = [area for a in annotations if a.kind == raw.FPDF_ANNOT_STRIKEOUT for area in a.areas]
    by_hand = [area for a in annotations if a.kind in _BY_HAND for area in a.areas]
    strokes = [box for box in map(text.upright, by_hand) if box.right - box.left > 1.5 * box.height]
    for box in strokes:
        box.top = box.bottom = (box.top + box.bottom) / 2
    rules = Rules([*map(text.upright, shapes.lines), *strokes])
    text.strike(rules, struck)
    fields = [(a.areas[0], a.mark) for a in annotations if a.mark]
    # A form's field is often laid over a printed box.
    squares = [s for s in shapes.squares if not any(_overlap(s, area) for area, _ in fields)]
    lines = text.lines(fields + drawn_boxes(text.page, text.owner, squares), rules)
    blocks = blocks_of(lines, rules)
    return with_struck(blocks, text.struck)


def _overlap(one: Edges, other: Edges) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _has_drawing(source: Any, count: int) -> bool:
    shapes = [raw.FPDFPage_GetObject(source.raw, at) for at in range(min(count, 50))]
    return count > 50 or any(
        raw.FPDFPath_CountSegments(shape) > 20 or raw.FPDFFormObj_CountObjects(shape) > 0
        for shape in shapes
    )


def _add_annotations(page: Page, annotations: list[_Annotation]) -> None:
    """Form fields and typed-on text are on the page. Comments are remarks about it."""
    for kind, name, value, contents, _, mark in annotations:
        value = UNTICKED if mark == UNTICKED and value in ("", "Off") else value
        if kind == raw.FPDF_ANNOT_WIDGET and value and (mark != UNTICKED or value == UNTICKED):
            page.blocks.append(Block("field", f"{name}: {value}" if name else value))
        elif kind == raw.FPDF_ANNOT_FREETEXT and contents:
            page.blocks.append(Block("text", contents))
        elif kind != raw.FPDF_ANNOT_WIDGET and contents:
            page.remarks.append(contents)


def _annotations(source: Any) -> Iterator[_Annotation]:
    for at in range(raw.FPDFPage_GetAnnotCount(source.raw)):
        annotation = raw.FPDFPage_GetAnnot(source.raw, at)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            name, value, contents, state = (_string(annotation, key) for key in _KEYS)
            is_box = kind == raw.FPDF_ANNOT_WIDGET and state
            mark = (UNTICKED if state == "Off" else TICKED) if is_box else ""
            yield _Annotation(kind, name, value, contents, _areas(annotation), mark)
        raw.FPDFPage_CloseAnnot(annotation)


def _areas(annotation: Any) -> list[Edges]:
    """The stretches of text that an annotation marks, or else its frame."""
    areas, quad, frame = [], raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        areas.append((min(xs), min(ys), max(xs), max(ys)))
    raw.FPDFAnnot_GetRect(annotation, frame)
    return areas or [(frame.left, frame.bottom, frame.right, frame.top)]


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
        return Page(blocks_of(ocr.recognise(image), Rules()), gap=BY_OCR, gap_is_minor=True)
    except UnreadableError as error:
        return Page(gap=str(error))
