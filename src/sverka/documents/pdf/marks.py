"""Drawings that change what the text says: lines through words, and check boxes."""

import re
from typing import TYPE_CHECKING, Any

from sverka.documents.pdf.rules import Rule, Rules
from sverka.documents.pdf.shapes import Edges
from sverka.documents.pdf.spans import Box
from sverka.documents.symbols import TICKED, UNTICKED

if TYPE_CHECKING:
    from PIL.Image import Image

_CONTRAST = 70
"""Levels of grey, out of 255, between ink and its ground."""
TICK = re.compile("[xX✓✔✗✘×]")


def strokes_through(line: Box, rules: Rules) -> list[Rule]:
    """The rules at the height at which one would strike this line out."""
    near = rules.between(line.top + 0.3 * line.height, line.bottom - 0.3 * line.height)
    return [rule for rule in near if rule.left < line.right and rule.right > line.left]


def is_struck_by(rule: Rule, letters: list[Box]) -> bool:
    """Whether a rule strikes out the letters that it crosses, given the boxes of their ink.

    A stroke ends where its words do. A chart's grid or a table's border runs on past them.
    """
    if not letters:
        return False
    height = max(letter.height for letter in letters)
    through = [b for b in letters if b.top + b.height / 8 < rule.level < b.bottom - b.height / 5]
    spare = max(letters[0].left - rule.left, rule.right - letters[-1].right)
    return 2 * len(through) >= len(letters) and spare < 3 * height


def box_state(image: "Image") -> str:
    """What a picture of a small square shows: a ticked box, an empty one, or neither."""
    width, height = image.size

    def greys(left: float, top: float, right: float, bottom: float) -> Any:
        return image.crop((left * width, top * height, right * width, bottom * height)).getextrema()

    darkest, lightest = greys(0.3, 0.3, 0.7, 0.7)
    sides = (0.45, 0, 0.55, 0.2), (0.45, 0.8, 0.55, 1), (0, 0.45, 0.2, 0.55), (0.8, 0.45, 1, 0.55)
    ground = greys(0.12, 0.12, 0.88, 0.88)[1]
    if not all(greys(*side)[0] < ground - _CONTRAST / 2 for side in sides):
        return ""
    return TICKED if darkest < max(ground, lightest) - _CONTRAST else UNTICKED


def drawn_boxes(page: Any, text_page: Any, squares: list[Edges]) -> list[tuple[Edges, str]]:
    """The squares that are check boxes, each with its mark."""
    if not squares:
        return []
    bitmap = page.render(scale=min(3, 2400 / max(*page.get_size(), 1)), grayscale=True)
    image, converter = bitmap.to_pil().copy(), bitmap.get_posconv(page)
    boxes: list[tuple[Edges, str]] = []
    for edges in sorted(squares, key=lambda edges: edges[0] - edges[2])[:500]:
        left, bottom, right, top = edges
        x, y, inset = (left + right) / 2, (bottom + top) / 2, (right - left) / 3
        # A box's fill, frame and tick may each be a square of their own.
        if any(a < x < c and b < y < d for (a, b, c, d), _ in boxes):
            continue
        inside = text_page.get_text_bounded(
            left + inset, bottom + inset, right - inset, top - inset
        )
        if inside.strip() and not TICK.fullmatch(inside.strip()):
            continue
        (x0, y0), (x1, y1) = converter.to_bitmap(left, top), converter.to_bitmap(right, bottom)
        area = image.crop((min(x0, x1), min(y0, y1), max(x0, x1) + 1, max(y0, y1) + 1))
        if min(area.size) >= 12 and (mark := box_state(area)):
            boxes.append((edges, mark))
    return boxes
