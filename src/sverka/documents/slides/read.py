"""Read a deck slide by slide: the title, then the shapes from the top down, then the notes."""

from sverka.documents.drawings import A, add_drawn_text, children, drawn_line, picture_key
from sverka.documents.graphics import add_graphic
from sverka.documents.package import (
    Element,
    Package,
    R,
    core_properties,
    damaged,
    local_name,
    whole_number,
)
from sverka.documents.pieces import PassageBuilder, joined
from sverka.documents.tables import add_picture, add_properties
from sverka.records.document import Document, PassageKind

P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"

_PLACEHOLDERS: dict[str, PassageKind] = {
    "title": "heading",
    "ctrTitle": "heading",
    "subTitle": "text",
    "ftr": "margin",
    "hdr": "margin",
    "dt": "margin",
    "sldNum": "margin",
}
_TRUE = ("1", "true")
_BAND = 180_000
"""Shapes whose tops are within this (5 mm) stand side by side."""


def read(document: Document, data: bytes) -> None:
    """Fill the document in."""
    Reader(document, Package(data)).read()


class Reader:
    """One pass over a deck. The editor repeats it to find the XML behind each passage."""

    def __init__(self, document: Document, package: Package) -> None:
        self.builder = PassageBuilder(document)
        self.slides: dict[str, str] = {}
        """The part of each slide, by locator."""
        self._passages = document.passages
        self._package = package
        self._locator = ""

    def read(self) -> None:
        package = self._package
        deck = package.tree(package.main)
        if deck.tag != f"{P}presentation":
            raise damaged("it is not a PowerPoint presentation")
        seen = {""}
        for number, entry in enumerate(deck.iterfind(f"{P}sldIdLst/{P}sldId"), 1):
            self._locator = f"slide {number}"
            part = package.target(package.main, entry.get(f"{R}id"))
            if part in seen:
                self.builder.add_gap(self._locator, "The slide is missing. Save the deck again.")
                continue
            seen.add(part)
            self.slides[self._locator] = part
            self._slide(part)
        self.builder.finish()
        add_properties(self.builder.document, core_properties(package.archive))

    def _slide(self, part: str) -> None:
        package, first = self._package, len(self._passages)
        slide = package.tree(part)
        self.builder.section = ""
        for shapes in slide.iterfind(f"{P}cSld/{P}spTree"):
            self._shapes(shapes, part)
        if slide.find(f"{P}cSld/{P}controls/*") is not None:
            self.builder.add_gap(self._locator, "A control, such as a check box, was not read.")
        for fill in slide.iterfind(f"{P}cSld/{P}bg//{A}blipFill"):
            add_picture(self.builder.document, self._locator, picture_key(package, part, fill))
        if notes := package.linked(part, "notesSlide"):
            for shape in package.tree(notes).iter(f"{P}sp"):
                if _placeholder(shape) in ("body", None):
                    self._text(shape, "note")
        if slide.get("show") in ("0", "false"):
            self._hide(first)
        if len(self._passages) > first:
            self._passages[first].remarks = self._comments(part)

    def _comments(self, part: str) -> tuple[str, ...]:
        """Comments, whether in the older form or threaded."""
        package = self._package
        links = package.links(part).items()
        parts = [package.target(part, key) for key, link in links if link.kind == "comments"]
        return tuple(
            " ".join(node.text or "" for node in comment.iter(f"{P}text", f"{A}t"))
            for name in filter(None, parts)
            for comment in package.tree(name)
        )

    def _hide(self, first: int) -> None:
        for passage in self._passages[first:]:
            passage.hidden = True
        for table in reversed(self.builder.document.tables):
            if table.rows and table.rows[0][0].passage < first:
                break
            table.hidden = True

    def _shapes(self, group: Element, part: str) -> None:
        for shape in _in_reading_order(group):
            name, first = local_name(shape), len(self._passages)
            identity = shape.find(f"*/{P}cNvPr")
            if name == "grpSp":
                self._shapes(shape, part)
            elif name == "sp":
                placeholder = _placeholder(shape)
                self._text(shape, _PLACEHOLDERS.get(placeholder, "item") if placeholder else "text")
            elif (data := shape.find(f"{A}graphic/{A}graphicData")) is not None:
                if (table := data.find(f"{A}tbl")) is not None:
                    self._table(table)
                else:
                    add_graphic(self.builder, self._package, part, data, self._locator)
            if name in ("pic", "contentPart") or shape.find(f"{P}spPr/{A}blipFill") is not None:
                description = "" if identity is None else identity.get("descr", "")
                key = picture_key(self._package, part, shape)
                add_picture(self.builder.document, self._locator, key, description)
            if identity is not None and identity.get("hidden") in _TRUE:
                self._hide(first)

    def _text(self, shape: Element, kind: PassageKind) -> None:
        add_drawn_text(self.builder, shape.iterfind(f"{P}txBody/{A}p"), self._locator, kind)

    def _table(self, element: Element) -> None:
        rows, merged, deleted = [], [], []
        elements = element.findall(f"{A}tr")
        for number, row in enumerate(elements, 1):
            cells, struck = [], []
            for column, cell in enumerate(row.iterfind(f"{A}tc"), 1):
                covered = cell.get("hMerge") in _TRUE or cell.get("vMerge") in _TRUE
                lines = [] if covered else list(map(drawn_line, cell.iter(f"{A}p")))
                cells.append(joined(line.pieces for line in lines))
                struck += [line.deleted for line in lines if line.deleted]
                down = min(whole_number(cell.get("rowSpan"), 1), len(elements)) - 1
                across = min(whole_number(cell.get("gridSpan"), 1), len(row)) - 1
                if not covered and (down > 0 or across > 0):
                    merged.append((number, column, number + down, column + across))
            rows.append(cells)
            deleted.append(" ".join(struck))
        opens_slide = not self._passages or self._passages[-1].locator != self._locator
        self.builder.add_table(
            f"{self._locator} table",
            rows,
            elements,
            caption="" if opens_slide else None,
            locator=self._locator,
            merged=merged,
            deleted=deleted,
        )


def _placeholder(shape: Element) -> str | None:
    placeholder = shape.find(f"*/{P}nvPr/{P}ph")
    return None if placeholder is None else placeholder.get("type", "obj")


def _in_reading_order(group: Element) -> list[Element]:
    """The file's order is the stacking order. A shape placed by its layout keeps its turn."""
    keyed, top, left = [], 0, 0
    for shape in children(group):
        if local_name(shape) not in ("sp", "grpSp", "pic", "graphicFrame", "contentPart"):
            continue
        corner = next(
            (e for path in (f"*/{A}xfrm/{A}off", f"{P}xfrm/{A}off") for e in shape.iterfind(path)),
            None,
        )
        kind = _PLACEHOLDERS.get(_placeholder(shape) or "")
        if corner is not None and kind != "heading":
            top, left = whole_number(corner.get("y")) // _BAND, whole_number(corner.get("x"))
        keyed.append(((kind != "heading", kind == "margin", top, left), shape))
    return [shape for _, shape in sorted(keyed, key=lambda pair: pair[0])]
