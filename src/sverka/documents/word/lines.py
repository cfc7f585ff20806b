"""The text of paragraphs with every tracked change accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sverka.documents.drawings import M, children, equation_text
from sverka.documents.package import Element, local_name, whole_number
from sverka.documents.pieces import SUPERSCRIPTS, Piece, after_struck
from sverka.documents.symbols import TICKED, UNKNOWN, UNTICKED, as_seen
from sverka.documents.word.styles import Styles, W, is_on, value

REMOVED = (f"{W}del", f"{W}moveFrom")
ADDED = (f"{W}ins", f"{W}moveTo")

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_STRUCK = ("rPr/strike", "rPr/dstrike")
_ATTACHED = ("footnoteReference", "endnoteReference", "drawing", "pict", "object")
# What these fields store is right for one page at most.
_PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES", "PAGEREF")


@dataclass(slots=True)
class Line:
    """A paragraph as accepted, which is several in the file if their marks are deleted."""

    pieces: list[Piece] = field(default_factory=list)
    hidden: list[Piece] = field(default_factory=list)
    deleted: str = ""
    revised: bool = False
    comments: list[str] = field(default_factory=list)
    attached: list[Element] = field(default_factory=list)
    """References to notes, and drawings."""


@dataclass(slots=True)
class _Field:
    code: str = ""
    in_result: bool = False

    @property
    def shows(self) -> bool:
        return self.in_result and not _is_page_field(self.code)


def blocks(container: Element, *tags: str) -> Iterator[Element]:
    """Children with these tags, looking through content controls and other wrappers."""
    for child in children(container):
        if child.tag in tags:
            yield child
        elif local_name(child) in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield from blocks(child, *tags)


def marked(element: Element, properties: str, tags: tuple[str, ...]) -> bool:
    """Whether a paragraph mark, row or cell is tracked as one of `tags`."""
    found = element.find("/".join(W + name for name in properties.split("/")))
    return found is not None and any(child.tag in tags for child in found)


def all_text(element: Element) -> str:
    """Every stored word, deleted or not."""
    return "".join(node.text or "" for node in element.iter(f"{W}t", f"{W}delText"))


class LineReader:
    """Reads the paragraphs of one story in order, since a field can span several."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._fields: list[_Field] = []
        self._style: str | None = None
        self._was_struck = False

    def read(self, paragraph: Element, line: Line) -> None:
        """Add the paragraph's content to the line."""
        self._style = value(paragraph, "pPr/pStyle")
        line.revised |= marked(paragraph, "pPr/rPr", REMOVED + ADDED)
        self._content(paragraph, line)
        # A field that never reaches its result is damage, and must not swallow the rest.
        self._fields = [open_field for open_field in self._fields if open_field.shows]

    def _content(self, element: Element, line: Line) -> None:
        for child in children(element):
            if child.tag == f"{W}r":
                self._run(child, line)
            elif child.tag in REMOVED:
                line.deleted += all_text(child)
                line.revised = True
                line.comments += [e.get(f"{W}id", "") for e in child.iter(f"{W}commentReference")]
            elif child.tag == f"{M}oMath":
                after_equation = line.pieces and line.pieces[-1].node is None
                line.pieces.append(Piece(" " * bool(after_equation) + equation_text(child)))
            elif not child.tag.endswith("Pr") and not _is_page_field(child.get(f"{W}instr", "")):
                line.revised |= child.tag in ADDED
                self._content(child, line)

    def _run(self, run: Element, line: Line) -> None:
        hidden = is_on(self._styles.of_run(run, self._style, "rPr/vanish"))
        raised = self._styles.of_run(run, self._style, "rPr/vertAlign") == "superscript"
        struck = any(is_on(self._styles.of_run(run, self._style, path)) for path in _STRUCK)
        font = self._styles.of_run(run, self._style, "rPr/rFonts")
        pieces = line.hidden if hidden else line.pieces
        for child in children(run):
            name = local_name(child)
            if name == "fldChar":
                pieces += self._field_mark(child)
            elif name == "instrText" and self._fields:
                self._fields[-1].code += (child.text or "")[:40]
            elif name == "commentReference":
                line.comments.append(child.get(f"{W}id", ""))
            elif not all(open_field.shows for open_field in self._fields[-20:]):
                continue
            elif name in _ATTACHED:
                line.attached.append(child)
            elif name == "ruby":
                pieces += [Piece(all_text(base)) for base in child.iter(f"{W}rubyBase")]
            elif text := _text(child, name, font):
                piece = Piece(text.translate(SUPERSCRIPTS) if raised else text, child)
                if struck and not hidden:
                    line.deleted += " " * (bool(line.deleted) and not self._was_struck) + piece.text
                    line.revised = True
                else:
                    pieces.append(after_struck(pieces, piece) if self._was_struck else piece)
                self._was_struck = struck

    def _field_mark(self, mark: Element) -> list[Piece]:
        kind = mark.get(f"{W}fldCharType")
        if kind == "begin":
            self._fields.append(_Field())
            return _form_value(mark)
        if self._fields and kind == "separate":
            self._fields[-1].in_result = True
        elif self._fields:
            self._fields.pop()
        return []


def _is_page_field(code: str) -> bool:
    return code.strip().partition(" ")[0].upper() in _PAGE_FIELDS


def _text(element: Element, name: str, font: str | None) -> str:
    if name == "t":
        return as_seen(element.text or "", font)
    if name == "sym":
        code, font = element.get(f"{W}char", ""), element.get(f"{W}font", "")
        if not re.fullmatch("(?i)(?!d[89a-f]..)[0-9a-f]{2,4}", code):
            return UNKNOWN
        return as_seen(chr(int(code, 16)), font)
    return _CHARACTERS.get(name, "")


def _form_value(mark: Element) -> list[Piece]:
    """Check boxes and drop-down lists keep their value in the field's definition."""
    if (box := mark.find(f"{W}ffData/{W}checkBox")) is not None:
        state = value(box, "checked")
        ticked = is_on(value(box, "default") if state is None else state)
        return [Piece(TICKED if ticked else UNTICKED)]
    entries = mark.findall(f"{W}ffData/{W}ddList/{W}listEntry")
    chosen = whole_number(value(mark, "ffData/ddList/result"))
    return [Piece(entry.get(f"{W}val", "")) for entry in entries[chosen : chosen + 1]]
