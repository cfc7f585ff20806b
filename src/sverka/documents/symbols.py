"""What symbol fonts show, and gaps for the glyphs that no character can be found for."""

import re
from functools import lru_cache

from sverka.records.document import Document, Gap

UNKNOWN = "\ufffd"
TICKED, UNTICKED = "☒", "☐"
BOXES = (TICKED, UNTICKED, "☑")

_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
        "αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA0))
# Of the picture fonts, only the boxes, ticks, arrows and bullets: the keys, then what they show.
_PICTURE_FONTS = {
    "wingdings": ("opqr¨xýþûülnmu§\x9fvØ¡¤JLßàáâçèéê", "☐☐☐☐☐☒☒☑✗✓●■○◆▪•❖➢○◉☺☹←→↑↓←→↑↓"),
    "wingdings2": ("OPQRST£*\x97", "✗✓☒☑☒☒☐☐•"),
    "wingdings3": ("pqtu", "▲▼◀▶"),
    "webdings": ("acr56", "✓☐✗▲▼"),
}
_FONT = re.compile(r"(?:[a-z]{6}\+)?(symbol(?=$|mt|[-,])|wingdings[23]?|webdings)")
# Office stores a symbol font's keys from U+F000 on. Other private characters mean nothing to us.
_PRIVATE = 0xF000
_UNMAPPED = re.compile("[\ue000-\uf8ff\ufffd]")
_BY_FIGURE = re.compile(r"\d[ \xa0]?[\ue000-\uf8ff\ufffd]|[\ue000-\uf8ff\ufffd][ \xa0]?[$€£¥(.]?\d")


@lru_cache(maxsize=256)
def symbol_font(name: str) -> dict[int, str]:
    """What each key of this font shows. Empty for an ordinary font."""
    found = _FONT.match(name.lower().replace(" ", ""))
    if not found:
        return {}
    if found[1] == "symbol":
        return _SYMBOL
    keys, shown = _PICTURE_FONTS[found[1]]
    return dict(zip(map(ord, keys), shown, strict=True))


def as_seen(text: str, font: str | None) -> str:
    """Text as this font shows it, character for character."""
    keys = symbol_font(font or "")
    if not keys:
        return text
    codes = (ord(c) - _PRIVATE if 0 <= ord(c) - _PRIVATE < 256 else ord(c) for c in text)
    return "".join(
        keys.get(code, chr(code) if code > 255 or chr(code).isspace() else UNKNOWN)
        for code in codes
    )


def name_unknown_glyphs(document: Document, start: int = 0) -> None:
    """One gap for each place. One beside a figure may be its sign or unit, so is not minor."""
    gaps: dict[str, Gap] = {}
    for passage in document.passages[start:]:
        text = passage.text
        if text.isascii() or passage.hidden or not (first := _UNMAPPED.search(text)):
            continue
        passage.text = _UNMAPPED.sub(UNKNOWN, text)
        by_figure = _BY_FIGURE.search(text)
        if passage.locator not in gaps or (by_figure and gaps[passage.locator].minor):
            at = (by_figure or first).start()
            words = " ".join(passage.text[max(at - 20, 0) : at + 20].split())
            reason = f"A glyph in “{words}” could not be read. Look at it in the file."
            gaps[passage.locator] = Gap(passage.locator, reason, minor=not by_figure)
    document.gaps += gaps.values()
