"""Edit a deck in place, with the old words and the reason in a comment on the slide."""

from collections.abc import Sequence
from copy import deepcopy

from lxml import etree

from sverka.documents.chart_edit import overwrite
from sverka.documents.drawings import A
from sverka.documents.package import Element, Package, whole_number
from sverka.documents.pieces import blank_like, last_first
from sverka.documents.revising import addition, row_texts, stretches
from sverka.documents.slides.comments import add_comment, takes_comments
from sverka.documents.slides.create import create
from sverka.documents.slides.read import P, Reader
from sverka.documents.text.splicing import passages_at
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert, Remark
from sverka.records.errors import EditError

__all__ = ["create", "edit"]

_TEXT_BOX = f"""<p:sp xmlns:p="{P[1:-1]}" xmlns:a="{A[1:-1]}">
<p:nvSpPr><p:cNvPr id="%d" name="Added text"/><p:cNvSpPr txBox="1"/><p:nvPr/></p:nvSpPr>
<p:spPr><a:xfrm><a:off x="%d" y="%d"/><a:ext cx="%d" cy="%d"/></a:xfrm>
<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
<p:txBody><a:bodyPr wrap="square" anchor="b"/><a:lstStyle/></p:txBody></p:sp>"""


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    """The deck with the edits made. Parts that they do not reach stay byte for byte."""
    package = Package(data)
    editor = _Editor(blank_like(document), package)
    editor.replace([pair for pair in edits if not isinstance(pair[0], Insert | Remark)])
    for change, reason in edits:
        if isinstance(change, Insert):
            editor.insert(change, reason)
        elif isinstance(change, Remark):
            editor.remark(change)
    return package.save()


class _Editor:
    """The edits of one pass. All their positions refer to the deck as it was read."""

    def __init__(self, document: Document, package: Package) -> None:
        self._document, self._package = document, package
        self._reader = Reader(document, package)
        self._reader.read()
        self._last_added: dict[Element, Element] = {}
        self._boxes: dict[str, Element] = {}

    def replace(self, edits: Sequence[tuple[Edit, str]]) -> None:
        found = stretches(self._document, edits)
        builder = self._reader.builder
        splices = (splice for index, span in found for splice in builder.splices(index, *span))
        overwrite(self._package, last_first(splices))
        for (index, (start, end, new)), reason in found.items():
            passage = self._document.passages[index]
            self._explain(passage.locator, f"“{passage.text[start:end]}” → “{new}”\n{reason}")

    def insert(self, change: Insert, reason: str) -> None:
        locator, lines = self._slide(change), addition(change.text)
        anchor = self._anchor(change, locator)
        rows = None
        if anchor is not None and anchor.tag == f"{A}tr" and not _is_merged(anchor):
            rows = row_texts(lines, len(anchor.findall(f"{A}tc")))
        if anchor is not None and (rows or anchor.tag == f"{A}p"):
            added = [_row(texts, anchor) for texts in rows or []]
            for element in added or [_paragraph(line.words, anchor) for line in lines]:
                self._last_added.get(anchor, anchor).addnext(element)
                self._last_added[anchor] = element
            self._package.touch(anchor)
        else:
            self._text_box(locator).extend(_paragraph(line.written, None) for line in lines)
        self._explain(locator, f"+ “{change.text}”\n{reason}")

    def remark(self, change: Remark) -> None:
        if not takes_comments(self._package):
            raise EditError("the deck has threaded comments, which cannot be added to.")
        add_comment(self._package, self._reader.slides[self._slide(change)], change.text)

    def _explain(self, locator: str, text: str) -> None:
        if takes_comments(self._package):
            add_comment(self._package, self._reader.slides[locator], text.strip())

    def _slide(self, change: Insert | Remark) -> str:
        """The locator of the slide meant, which may have no text. By default it is the last."""
        slides = self._reader.slides
        if not slides:
            raise EditError("the deck has no slides.")
        if change.passage is None and change.locator in slides:
            return change.locator
        named = (self._document.passages[n].locator for n in passages_at(self._document, change))
        return next((locator for locator in named if locator in slides), list(slides)[-1])

    def _anchor(self, change: Insert, locator: str) -> Element | None:
        """The passage named, or else the slide's last line of body text. A title takes no more."""
        passages, origins = self._document.passages, self._reader.builder.origins
        named = change.passage
        if named is not None and named in origins and passages[named].kind != "heading":
            return origins[named].element
        body = [
            origins[index].element
            for index, passage in enumerate(passages)
            if passage.locator == locator and passage.kind == "item" and not passage.hidden
        ]
        return next((element for element in reversed(body) if element.tag == f"{A}p"), None)

    def _text_box(self, locator: str) -> Element:
        """A new box along the foot of a slide."""
        if locator not in self._boxes:
            package = self._package
            slide = package.tree(self._reader.slides[locator])
            shapes = slide.find(f"{P}cSld/{P}spTree")
            size = package.tree(package.main).find(f"{P}sldSz")
            if shapes is None or size is None:
                raise EditError(f"{locator} has no place for text.")
            width, height = whole_number(size.get("cx")), whole_number(size.get("cy"))
            number = max((whole_number(e.get("id")) for e in slide.iter(f"{P}cNvPr")), default=0)
            frame = width // 20, height * 17 // 20, width * 9 // 10, height // 10
            box = etree.fromstring(_TEXT_BOX % (number + 1, *frame))
            shapes.insert(len(shapes) - len(shapes.findall(f"{P}extLst")), box)
            package.touch(box)
            self._boxes[locator] = box[-1]
        return self._boxes[locator]


def _paragraph(text: str, model: Element | None) -> Element:
    paragraph = etree.Element(f"{A}p")
    run = etree.SubElement(paragraph, f"{A}r")
    if model is not None:
        paragraph[:0] = [deepcopy(layout) for layout in model.findall(f"{A}pPr")]
        runs = sorted(model.findall(f"{A}r"), key=lambda r: len(r.findtext(f"{A}t") or ""))
        run.extend(deepcopy(look) for longest in runs[-1:] for look in longest.findall(f"{A}rPr"))
        etree.strip_elements(run, f"{A}hlinkClick")
        etree.strip_attributes(run, "strike")
    etree.SubElement(run, f"{A}t").text = text
    return paragraph


def _row(texts: Sequence[str], model: Element) -> Element:
    row = deepcopy(model)
    # The extensions hold the row's id, which must not repeat.
    etree.strip_elements(row, f"{A}extLst")
    for text, body in zip(texts, row.iterfind(f"{A}tc/{A}txBody"), strict=False):
        paragraph = _paragraph(text, body.find(f"{A}p"))
        etree.strip_elements(body, f"{A}p")
        body.append(paragraph)
    return row


def _is_merged(row: Element) -> bool:
    return any(cell.get(key) for cell in row for key in ("rowSpan", "gridSpan", "vMerge"))
