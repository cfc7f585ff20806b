"""Drawn text, pictures and equations, which Word, PowerPoint and Excel store alike."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sverka.documents.package import Element, Package, R, local_name, whole_number
from sverka.documents.pieces import (
    SUPERSCRIPTS,
    PassageBuilder,
    Piece,
    after_struck,
    text_of,
    trimmed,
)
from sverka.documents.symbols import BOXES, as_seen
from sverka.records.document import Passage, PassageKind

A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
C = "{http://schemas.openxmlformats.org/drawingml/2006/chart}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

_SIGNS = {"f": "/", "sSup": "^", "sSub": "_"}


def children(element: Element) -> Iterator[Element]:
    """The children, with content that is stored in two alternative forms given once."""
    for child in element:
        if child.tag != f"{MC}AlternateContent":
            yield child
        elif len(child):
            yield from children(child[0])


def equation_text(element: Element) -> str:
    """An equation on one line, such as `(a+b)/2`."""
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    parts = [text for child in element if (text := equation_text(child))]
    grouped = [text if text.isalnum() else f"({text})" for text in parts]
    if name in _SIGNS:
        return _SIGNS[name].join(grouped)
    if name == "rad":
        return "√".join(grouped if len(grouped) > 1 else ["", *grouped])
    if name == "d":
        return f"{_sign(element, 'begChr', '(')}{', '.join(parts)}{_sign(element, 'endChr', ')')}"
    if name == "nary":
        return " ".join([_sign(element, "chr", "∫"), *grouped])
    return (" " if name in ("func", "m", "mr", "eqArr", "sSubSup") else "").join(parts)


def _sign(element: Element, name: str, default: str) -> str:
    sign = element.find(f"*/{M}{name}")
    return default if sign is None else sign.get(f"{M}val", default)


def picture_key(package: Package, part: str, picture: Element) -> str:
    """The key by which `pictures.picture_png` draws what this element shows."""
    image = next(picture.iter(f"{A}blip"), picture)
    name = package.target(part, image.get(f"{R}embed") or image.get(f"{R}id"))
    if not name:
        return f"missing:{part}:{picture.getroottree().getpath(picture)}"
    cut = picture.find(f".//{A}srcRect")
    crop = [whole_number(cut.get(side)) for side in "ltrb"] if cut is not None else []
    return f"part:{','.join(map(str, crop)) if any(crop) else ''}:{package.original(name)}"


class DrawnLine(NamedTuple):
    """A paragraph of a shape: its live text, and what is struck out."""

    pieces: list[Piece]
    deleted: str


def drawn_line(paragraph: Element) -> DrawnLine:
    pieces: list[Piece] = []
    deleted = ""
    layout = paragraph.find(f"{A}pPr")
    level = 1 + (0 if layout is None else whole_number(layout.get("lvl")))
    inherited = paragraph.findall(f"../{A}lstStyle/{A}lvl{abs(level)}pPr/{A}defRPr")
    for child in children(paragraph):
        if child.tag == f"{A}br":
            pieces.append(Piece("\n"))
        elif (node := child.find(f"{A}t")) is not None and child.get("type") != "slidenum":
            looks = [*child.findall(f"{A}rPr"), *inherited]
            text = _in_its_font(node.text or "", child)
            if _setting(looks, "baseline")[:1] not in ("0", "-", ""):
                text = text.translate(SUPERSCRIPTS)
            if _setting(looks, "strike") in ("sngStrike", "dblStrike"):
                deleted += text
                continue
            piece = Piece(text, node if child.tag == f"{A}r" else None)
            pieces.append(after_struck(pieces, piece) if deleted else piece)
            deleted += " " * (deleted[-1:] not in " ")
        else:
            pieces += [Piece(equation_text(equation)) for equation in child.iter(f"{M}oMath")]
    pieces = trimmed(pieces)
    bullet, font = (paragraph.find(f"{A}pPr/{A}{name}") for name in ("buChar", "buFont"))
    if pieces and bullet is not None:
        mark = as_seen(bullet.get("char", ""), None if font is None else font.get("typeface"))
        pieces[:0] = [Piece(f"{mark} ")] if mark in BOXES else []
    return DrawnLine(pieces, deleted.strip())


def _setting(looks: list[Element], name: str) -> str:
    return next((value for look in looks if (value := look.get(name))), "")


def _in_its_font(text: str, run: Element) -> str:
    """A run has one font for letters, and another for the private characters of symbols."""
    for font in run.iterfind(f"{A}rPr/{A}sym"):
        text = "".join(as_seen(c, font.get("typeface")) if c >= "\uf000" else c for c in text)
    latin = run.find(f"{A}rPr/{A}latin")
    return text if latin is None else as_seen(text, latin.get("typeface"))


def add_drawn_text(
    builder: PassageBuilder,
    paragraphs: Iterable[Element],
    locator: str,
    kind: PassageKind,
    host: Element | None = None,
) -> None:
    """Add a passage for each paragraph. Those of a `host`, such as a diagram, cannot be edited."""
    for paragraph in paragraphs:
        pieces, deleted = drawn_line(paragraph)
        if pieces or deleted:
            passage = Passage(
                locator, text_of(pieces), kind, deleted=deleted, revised=bool(deleted)
            )
            builder.add(passage, *((paragraph, pieces) if host is None else (host, ())))
