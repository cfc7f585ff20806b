"""Where a PDF page has pictures."""

import ctypes
from collections.abc import Iterator
from hashlib import sha256
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

_LEAST_SIDE = 14
"""In points. Rules, bullets and shading are often stored as pictures."""
_MOST_PICTURES = 12
"""More on one page are the strips or tiles of one picture."""


class Picture(NamedTuple):
    """A picture's place on its page, in points from the bottom left, and a hash of its data."""

    left: float
    bottom: float
    right: float
    top: float
    digest: str

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)


def placed_pictures(shapes: list[Any]) -> list[Picture]:
    """Every picture among a page's objects, however small."""
    return [picture for shape in shapes for picture in _within(shape, pypdfium2.PdfMatrix(), 0)]


def seen_pictures(pictures: list[Picture]) -> list[Picture]:
    """Those that are large enough to say something."""
    sides = [(p.right - p.left, p.top - p.bottom) for p in pictures]
    large = [p for p, side in zip(pictures, sides, strict=True) if min(side) >= _LEAST_SIDE]
    in_strips = sum(width * height for width, height in sides if height < _LEAST_SIDE) > 40_000
    if len(large) <= _MOST_PICTURES and not in_strips:
        return large
    lefts, bottoms, rights, tops, digests = zip(*pictures, strict=True)
    digest = sha256("".join(digests).encode()).hexdigest()
    return [Picture(min(lefts), min(bottoms), max(rights), max(tops), digest)]


def bounds(shape: Any) -> tuple[float, float, float, float]:
    """Left, bottom, right and top, within the page or form that holds the object."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(shape, left, bottom, right, top)
    return left.value, bottom.value, right.value, top.value


def _within(shape: Any, outer: Any, depth: int) -> Iterator[Picture]:
    kind = raw.FPDFPageObj_GetType(shape)
    if kind == raw.FPDF_PAGEOBJ_IMAGE:
        size = raw.FPDFImageObj_GetImageDataRaw(shape, None, 0)
        data = ctypes.create_string_buffer(size)
        raw.FPDFImageObj_GetImageDataRaw(shape, data, size)
        left, bottom, right, top = outer.on_rect(*bounds(shape))
        yield Picture(left, bottom, right, top, sha256(data).hexdigest())
    elif kind == raw.FPDF_PAGEOBJ_FORM and depth < 16:
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(shape, matrix)
        inner = pypdfium2.PdfMatrix.from_raw(matrix).multiply(outer)
        for at in range(raw.FPDFFormObj_CountObjects(shape)):
            yield from _within(raw.FPDFFormObj_GetObject(shape, at), inner, depth + 1)
