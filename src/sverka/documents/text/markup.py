"""Hide Markdown's inline markup without moving any other character.

A mask is the text with each character of markup replaced by HIDDEN. Passages are cut from the
mask, and since it is as long as the text, an edit finds its way back to the source.
"""

import html
import re

HIDDEN = "\0"
PADDING = "\1"
"""Fills up an entity or an escape, after the one character that it stands for."""

_INLINE = re.compile(
    r"(?P<literal>`[^`]{1,500}`|https?://[^\s)*<|\\]+)"
    r"|\\(?P<escaped>[!#$%&()*+\-.<>\[\]_`{}|~\\])"
    r"|(?P<entity>&#?\w{2,8};)"
    r"|(?P<space><br ?/?>)"
    r"|(?P<tag></?(?:b|i|u|em|strong|mark|span|small|ins|p|div|center|del|s|strike)\b[^<>]{0,200}>)"
    r"|(?P<colour>\x1b\[[\d;]{0,20}[mK])"
)
_EMPHASIS = (
    re.compile(r"(?<![0-9A-Za-z*])(\*\*\*?)(?=[^\s*])(.{1,1000}?)(?<=[^\s*])(\1)"),
    re.compile(r"(?<![\w*])(\*|__?)(?=[^\s*_])([^*_]{1,500})(?<=\S)(\1)(?![\w*])"),
)
_STRUCK = re.compile(
    r"(?P<literal>`[^`]{1,500}`|\\.)"
    r"|~~(?=[^\s~])(?:[^~]|~(?!~)){1,5000}?~~"
    r"|(?<![^\s(*_|])~(?=[^\s~])[^~]{1,200}(?<![\s(/–—-])~(?![^\s.,;:!?)*_|])"
    r"|<(?P<tag>del|s|strike|\w+(?=[^<>]{0,200}line-through))\b[^<>]{0,300}>.{0,5000}?</(?P=tag)>",
    re.IGNORECASE,
)
_ANY_MARKUP = re.compile(r"[*_\\&<\x1b]")
_SPACES = re.compile(r"[ \t\r\n\f\v]+")


def hide(text: str) -> str:
    return HIDDEN * len(text)


def mask_inline(text: str) -> str:
    """Mask emphasis, escapes and entities. Links and code stay, since checks look for them."""
    if not _ANY_MARKUP.search(text):
        return text
    masked = list(_INLINE.sub(_mask_token, text))
    # Emphasis is looked for where code, addresses and escapes cannot be taken for it.
    probe = _INLINE.sub(lambda found: "." * len(found[0]), text)
    for pattern in _EMPHASIS:
        probe = pattern.sub(lambda found: hide(found[1]) + found[2] + hide(found[3]), probe)
    for found in re.finditer(HIDDEN, probe):
        masked[found.start()] = HIDDEN
    return "".join(masked)


def mask_live(text: str) -> tuple[str, str]:
    """The mask with struck text hidden as well, and that text."""
    masked, deleted = mask_inline(text), []
    for found in _STRUCK.finditer(text) if "~" in text or "<" in text else ():
        if not found["literal"]:
            struck = masked[found.start() : found.end()]
            deleted.append(shown(struck).strip("~"))
            masked = masked[: found.start()] + hide(struck) + masked[found.end() :]
    return masked, " ".join(deleted)


def mask_entity(entity: str) -> str:
    """An entity's character, padded to the entity's length."""
    return html.unescape(entity).ljust(len(entity), PADDING)


def _mask_token(found: re.Match[str]) -> str:
    if found["escaped"]:
        return found["escaped"] + PADDING
    if found["entity"]:
        return mask_entity(found[0])
    if found["space"]:
        return " " * len(found[0])
    return hide(found[0]) if found["tag"] or found["colour"] else found[0]


def shown(masked: str) -> str:
    """What a person sees. No-break spaces stay, since they group digits."""
    return _SPACES.sub(" ", masked.replace(HIDDEN, "").replace(PADDING, "")).strip()
