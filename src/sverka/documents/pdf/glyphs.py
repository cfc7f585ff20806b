"""Glyphs for which a PDF gives no ordinary character: symbols, ligatures, and the unknown."""

import ctypes
import re
from itertools import compress, repeat
from string import ascii_letters
from typing import Any

from pypdfium2 import raw

from sverka.documents.pdf import ocr
from sverka.documents.pdf.library import opened, unchecked
from sverka.documents.pdf.shapes import Edges
from sverka.documents.pdf.spans import HYPHEN
from sverka.documents.symbols import UNKNOWN, as_seen, symbol_font

BROKEN_WORD = re.compile(rf"[^\W\d_]*(?:{UNKNOWN}[^\W\d_]*)+")
_DOUBTFUL = re.compile(rf"[\x00-\x08\x0e-\x1f\ue000-\uf8ff{HYPHEN}]")
# On a page that uses a symbol font, any letter may be one of that font's keys.
_DOUBTFUL_OR_KEY = re.compile(rf"{_DOUBTFUL.pattern}|[!-~¡-¬®-ÿ]")
_SYMBOLS = re.compile("symbol|dings", re.IGNORECASE)
_KEYS = ascii_letters + "þý¨üû"
_MOST_WORDS = 200
_SCALE = 4


def with_glyphs_named(text: str, page: Any, fonts: set[str]) -> str:
    """The text of a text page, each doubtful character replaced by what it shows or by UNKNOWN."""
    characters = list(text)
    doubtful = _DOUBTFUL_OR_KEY if any(map(_SYMBOLS.search, fonts)) else _DOUBTFUL
    for found in doubtful.finditer(text):
        characters[found.start()] = _shown(page, found.start(), found[0])
    lacks_map = unchecked(raw.FPDFText_HasUnicodeMapError)
    handle, indexes = ctypes.byref(page.raw.contents), range(len(text))
    unmapped = list(compress(indexes, map(lacks_map, repeat(handle), indexes)))
    # Where no glyph has a mapping, the codes themselves are usually the letters.
    for at in unmapped if 2 * len(unmapped) < len(text) else ():
        if not symbol_font(font := font_at(page, at)):
            characters[at] = UNKNOWN if _has_ink(page, at) or not text[at].isspace() else " "
        elif characters[at] == text[at]:
            characters[at] = as_seen(text[at], font)
    return "".join(characters)


def font_at(page: Any, at: int) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page.raw, at, name, len(name), None)
    return name.value.decode("latin-1")


def _has_ink(page: Any, at: int) -> bool:
    left, bottom, right, top = page.get_charbox(at)
    return bool(min(right - left, top - bottom) > 0.05)


def _shown(page: Any, at: int, character: str) -> str:
    if raw.FPDFText_IsHyphen(page.raw, at) == 1:
        return HYPHEN
    font = font_at(page, at)
    if character.isprintable():
        # A font of symbols has no Latin letters, so one that is named is a key.
        is_key = "dings" in font.lower() or character in _KEYS
        if not is_key or not (symbol_font(font) or "opensymbol" in font.lower()):
            return character
        character = chr(0xF000 + ord(character))
    if not _has_ink(page, at):
        return " "
    if not "\uf020" <= character <= "\uf0ff":
        return UNKNOWN
    if symbol_font(font):
        return as_seen(character, font)
    if "opensymbol" not in font.lower():
        return "•" if character in "\uf0b7\uf0a7" else UNKNOWN
    # LibreOffice draws all symbol fonts with this one. Its boxes and ticks are large and square.
    left, bottom, right, top = page.get_charbox(at)
    loose = page.get_charbox(at, loose=True)
    width, height = right - left, top - bottom
    is_large = min(width, height) > 0.5 * (loose[3] - loose[1]) and width > 0.75 * height
    fonts = ("Wingdings", "Wingdings2", "Symbol") if is_large else ("Symbol", "Wingdings")
    return next((seen for name in fonts if (seen := as_seen(character, name)) != UNKNOWN), UNKNOWN)


def broken_words(text: str, page: Any) -> dict[str, Edges]:
    """The words in which a glyph or two are unknown, with the place of each."""
    words = {}
    for found in BROKEN_WORD.finditer(text) if UNKNOWN in text else ():
        if len(found[0]) >= 3 * found[0].count(UNKNOWN):
            boxes = [page.get_charbox(at, loose=True) for at in range(*found.span())]
            lefts, bottoms, rights, tops = zip(*boxes, strict=True)
            words[found[0]] = min(lefts), min(bottoms), max(rights), max(tops)
    return words


def spellings(data: bytes, places: dict[str, tuple[int, Edges]]) -> dict[str, str]:
    """Broken words as OCR reads them, where it agrees on every letter that the file does give.

    Browsers often print "fl" and "ffi" as one glyph with no character.
    """
    words = list(places)[:_MOST_WORDS]
    if not words or not ocr.languages():
        return {}
    with opened(data) as pdf:
        images = [_picture(pdf[places[word][0]], places[word][1]) for word in words]
    found = {}
    for word, seen in zip(words, ocr.read_words(images), strict=True):
        if re.fullmatch(word.replace(UNKNOWN, r"[^\W\d_]{1,3}"), seen):
            found[word] = seen
    return found


def _picture(page: Any, edges: Edges) -> Any:
    page.set_rotation(0)
    left, bottom, right, top = page.get_bbox()
    cut = edges[0] - left, edges[1] - bottom, right - edges[2], top - edges[3]
    inside = all(margin > 1 for margin in cut) and edges[2] > edges[0] and edges[3] > edges[1]
    crop = [margin - 1 for margin in cut] if inside else [0, 0, right - left - 2, top - bottom - 2]
    return page.render(scale=_SCALE, crop=crop, grayscale=True).to_pil().copy()
