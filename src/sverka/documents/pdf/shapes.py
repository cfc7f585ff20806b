"""What a PDF page draws besides text: pictures, charts, lines and small squares."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import compress, islice, pairwise, repeat
from operator import not_
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from sverka.documents.pdf.library import unchecked

Edges = tuple[float, float, float, float]
"""Left, bottom, right and top, in points from the page's bottom left."""

THIN = 3.0
"""A line is no thicker than this."""
_LEAST_SIDE = 14
"""Of a picture. Lines, bullets and shading are often stored as pictures too."""
_MOST_PICTURES = 12
"""More on one page are the strips or tiles of one picture."""
_MOST_SEGMENTS = 400
_BAR_SEGMENTS = 7
_LEAST_FIGURE = 40
_AROUND_CHART = 70
"""Room for its axes, labels and legend."""


class Picture(NamedTuple):
    """A picture's place on its page, and a hash of its data."""

    left: float
    bottom: float
    right: float
    top: float
    digest: str

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.top - self.bottom)


@dataclass(slots=True)
class Shapes:
    """The drawings of a page."""

    pictures: list[Picture] = field(default_factory=list)
    lines: list[Edges] = field(default_factory=list)
    squares: list[Edges] = field(default_factory=list)
    """Frames, rings and pictures of a check box's size."""
    tints: list[Edges] = field(default_factory=list)
    """Such squares that are only a pale fill, as a table's narrow cells are."""
    bars: list[Edges] = field(default_factory=list)
    """Filled rectangles."""
    figures: list[Edges] = field(default_factory=list)
    """Large paths that are no frame, such as a chart's line or a slice of a pie."""
    fonts: set[str] = field(default_factory=set)


def shapes_of(page: Any) -> Shapes:
    shapes = Shapes()
    _collect(shapes, raw.FPDFPage_GetObject, page.raw, raw.FPDFPage_CountObjects(page.raw), [])
    # Telling a check box takes a look at the page, and a tint is none unless a line frames it.
    walls = {round(left / 4) for left, bottom, _, top in shapes.lines if top - bottom > THIN}
    shapes.squares += [s for s in shapes.tints if walls & {round(s[0] / 4) + n for n in (-1, 0, 1)}]
    return shapes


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


def drawn_chart(shapes: Shapes) -> list[Picture]:
    """The area in which a page draws charts or diagrams, whose values its text may not give."""
    lying = [(bottom, left, top, right) for left, bottom, right, top in shapes.bars]
    marks = [*shapes.figures, *_columns(shapes.bars)]
    marks += [(left, bottom, right, top) for bottom, left, top, right in _columns(lying)]
    if not marks:
        return []
    lefts, bottoms, rights, tops = zip(*marks, strict=True)
    low = (min(edges) - _AROUND_CHART for edges in (lefts, bottoms))
    high = (max(edges) + _AROUND_CHART for edges in (rights, tops))
    return [Picture._make([*low, *high, repr(sorted(marks))])]


def _columns(bars: list[Edges]) -> Iterator[Edges]:
    """Rectangles that share a base and a width but, unlike a table's shaded cells, no height."""
    stacks: list[Edges] = []
    for bar in sorted(set(bars), key=lambda bar: (round(bar[0]), bar[1])):
        below = stacks[-1] if stacks else None
        if below and abs(bar[0] - below[0]) < 1 and bar[1] < below[3] + 1:
            stacks[-1] = (*below[:3], max(bar[3], below[3]))
        else:
            stacks.append(bar)
    groups: dict[tuple[int, int], list[Edges]] = defaultdict(list)
    for bar in stacks:
        groups[round(bar[1]), round((bar[2] - bar[0]) / 2)].append(bar)
    for group in groups.values():
        heights, width = {round(bar[3] / 2) for bar in group}, group[0][2] - group[0][0]
        widest = max((after[0] - before[2] for before, after in pairwise(group)), default=0)
        if len(heights) >= max(3, 0.7 * len(group)) and width / 10 < widest < 6 * width:
            yield from group


def _collect(shapes: Shapes, getter: Any, holder: Any, count: int, outer: list[Any]) -> None:
    """Add the objects of a page or a form. `outer` leads from its space to the page's."""
    # Some files make an object of each letter. Only text has a font, so one call sorts it out.
    get = unchecked(getter, raw.FPDF_PAGEOBJECT)
    objects = list(map(get, repeat(ctypes.byref(holder.contents)), range(count)))
    fonts = list(map(unchecked(raw.FPDFTextObj_GetFont, ctypes.c_void_p), objects))
    kind_of, bounds = unchecked(raw.FPDFPageObj_GetType), unchecked(raw.FPDFPageObj_GetBounds)
    found = (ctypes.c_float * 4)()
    places = [ctypes.byref(found, 4 * n) for n in range(4)]
    for shape in compress(objects, map(not_, fonts)):
        kind = kind_of(shape)
        bounds(shape, *places)
        edges = _placed((found[0], found[1], found[2], found[3]), outer)
        width, height = edges[2] - edges[0], edges[3] - edges[1]
        if min(width, height) <= THIN and kind == raw.FPDF_PAGEOBJ_PATH:
            shapes.lines.append(edges)
            continue
        is_square = 5.5 < width < 22 and abs(width - height) < 0.15 * width
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            shapes.pictures.append(Picture(*edges, _digest(shape)))
            shapes.squares += [edges] * is_square
        elif kind == raw.FPDF_PAGEOBJ_FORM and len(outer) < 16:
            inner = raw.FPDFFormObj_CountObjects(shape)
            _collect(shapes, raw.FPDFFormObj_GetObject, shape, inner, [_matrix(shape), *outer])
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(shapes, shape, edges, outer, is_square)
    for font in filter(None, set(fonts)):
        name = ctypes.create_string_buffer(128)
        raw.FPDFFont_GetBaseFontName(ctypes.cast(font, raw.FPDF_FONT), name, len(name))
        shapes.fonts.add(name.value.decode("latin-1"))


def _add_path(shapes: Shapes, path: Any, edges: Edges, outer: list[Any], is_square: bool) -> None:
    segments, is_stroked = raw.FPDFPath_CountSegments(path), _is_stroked(path)
    is_large = min(edges[2] - edges[0], edges[3] - edges[1]) > _LEAST_FIGURE
    if segments <= _BAR_SEGMENTS and not is_square:
        shapes.bars += [edges] * (segments >= 4 and min(_fill(path)) <= 250)
    if not (is_square or is_stroked or (is_large and segments > _BAR_SEGMENTS)):
        return
    points = list(islice(_points(path, outer), _MOST_SEGMENTS))
    is_frame, lines = _is_frame(points, edges), list(_straight_parts(points))
    if is_square and is_frame:
        is_tint = not is_stroked and sum(_fill(path)) > 3 * 225
        (shapes.tints if is_tint else shapes.squares).append(edges)
    elif is_large and not is_frame and len(points) > 2 and 3 * len(lines) < len(points):
        shapes.figures.append(edges)
    elif is_stroked and len(points) == 2 and not lines and edges[2] - edges[0] > _LEAST_FIGURE:
        shapes.figures.append(edges)  # A chart's line may be drawn step by step.
    elif is_stroked:
        shapes.lines += lines


def _placed(edges: Edges, outer: list[Any]) -> Edges:
    for matrix in outer:
        edges = matrix.on_rect(*edges)
    return edges


def _matrix(shape: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(shape, matrix)
    return PdfMatrix.from_raw(matrix)


def _digest(image: Any) -> str:
    size = raw.FPDFImageObj_GetImageDataRaw(image, None, 0)
    data = ctypes.create_string_buffer(size)
    raw.FPDFImageObj_GetImageDataRaw(image, data, size)
    return sha256(data).hexdigest()


def _fill(path: Any) -> list[int]:
    colour = [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPageObj_GetFillColor(path, *colour)
    return [part.value for part in colour[:3]]


def _is_stroked(path: Any) -> bool:
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    return bool(stroke.value)


def _points(path: Any, outer: list[Any]) -> Iterator[tuple[float, float, bool]]:
    """Each point on the page, and whether a straight line leads to it."""
    x, y, matrices = ctypes.c_float(), ctypes.c_float(), [_matrix(path), *outer]
    for at in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = x.value, y.value
        for matrix in matrices:
            point = matrix.on_point(*point)
        yield *point, raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO


def _is_frame(points: list[tuple[float, float, bool]], edges: Edges) -> bool:
    """Whether a path runs round its own edge, as a box or a ring does and a letter does not."""
    left, bottom, right, top = edges
    margins = (min(x - left, right - x, y - bottom, top - y) for x, y, _ in points)
    return len(points) >= 4 and all(margin < 0.2 * (right - left) for margin in margins)


def _straight_parts(points: list[tuple[float, float, bool]]) -> Iterator[Edges]:
    """The level and upright strokes of a grid or a frame. One drawn by hand may slope."""
    slope = 0.25 if len(points) == 2 else 0.01
    for (x, y, _), (to_x, to_y, is_straight) in pairwise(points):
        across, up = abs(to_x - x), abs(to_y - y)
        if is_straight and up <= slope * across:
            yield min(x, to_x), (y + to_y) / 2, max(x, to_x), (y + to_y) / 2
        elif is_straight and across <= slope * up:
            yield (x + to_x) / 2, min(y, to_y), (x + to_x) / 2, max(y, to_y)
