"""Read a Word file in the order in which a person would."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sverka.documents.drawings import A, children, picture_key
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
from sverka.documents.pieces import PassageBuilder, Piece, joined, text_of, trimmed
from sverka.documents.tables import add_picture, add_properties
from sverka.documents.word.lines import ADDED, REMOVED, Line, LineReader, all_text, blocks, marked
from sverka.documents.word.numbering import Numbering
from sverka.documents.word.styles import Styles, W, linked_tree, value
from sverka.records.document import Document, Passage, PassageKind

_MAX_SPAN = 64
"""A Word table has 63 columns at most."""


def read(document: Document, data: bytes) -> None:
    """Fill the document in."""
    Reader(document, Package(data)).read()


@dataclass(slots=True)
class _Story:
    """A flow of text: the body, a note, a header or a text box."""

    part: str
    locator: str = ""
    """Empty for the body, where each paragraph has its own."""
    kind: PassageKind = "text"


@dataclass(slots=True)
class _Paragraph:
    element: Element
    line: Line
    clause: str = ""
    listed: bool = False


@dataclass(slots=True)
class _Row:
    element: Element
    cells: list[list[Piece]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)


class Reader:
    """One pass over a file. The editor repeats it to find the XML behind each passage."""

    def __init__(self, document: Document, package: Package) -> None:
        self.builder = PassageBuilder(document)
        self.styles = Styles(package)
        self.hosts: dict[Element, Element] = {}
        """For each note, text box and chart, the element that refers to it."""
        self._passages = document.passages
        self._package = package
        self._numbering = Numbering(package, self.styles)
        self._lines = LineReader(self.styles)
        self._counts: Counter[str] = Counter()
        self._unplaced = Line()
        self._side = {
            (local_name(element), element.get(f"{W}id")): element
            for kind in ("comments", "footnotes", "endnotes")
            for element in linked_tree(package, kind)
        }
        body = package.tree(package.main).find(f"{W}body")
        if body is None:
            raise damaged("it is not a Word document")
        self.body = body

    def read(self) -> None:
        package = self._package
        self._story(self.body, _Story(package.main))
        if not self._passages and self._unplaced.deleted:
            self.builder.add(Passage("paragraph 1", ""), self.body)
        if self._passages:
            self._annotate(self._passages[-1], [])
        self.builder.section = ""
        references = self.body.iter(f"{W}headerReference", f"{W}footerReference")
        margins = {package.target(package.main, e.get(f"{R}id")): e for e in references}
        for part, reference in margins.items():
            if part:
                locator = local_name(reference).removesuffix("Reference")
                self._story(package.tree(part), _Story(part, locator, "margin"))
        self.builder.finish()
        add_properties(self.builder.document, core_properties(package.archive))

    def _next(self, name: str) -> str:
        self._counts[name] += 1
        return f"{name} {self._counts[name]}"

    def _story(self, container: Element, story: _Story) -> None:
        for block in self._blocks(container):
            if isinstance(block, _Paragraph):
                self._paragraph(block, story)
            else:
                self._other_block(block, story)

    def _blocks(self, container: Element) -> Iterator[_Paragraph | Element]:
        line, pending = Line(), None
        for block in blocks(container, f"{W}p", f"{W}tbl", f"{W}altChunk"):
            if block.tag != f"{W}p":
                if pending is not None:
                    yield _Paragraph(pending, line)
                line, pending = Line(), None
                yield block
                continue
            self._lines.read(block, line)
            if marked(block, "pPr/rPr", REMOVED):
                line.deleted += "\n"
                pending = block
                continue
            label = self._numbering.label(block)
            line.pieces = trimmed(line.pieces)
            if label and label.text and (line.pieces or container.tag == f"{W}tc"):
                line.pieces.insert(0, Piece(f"{label.text} "))
            yield _Paragraph(block, line, label.clause if label else "", label is not None)
            line, pending = Line(), None
        if pending is not None:
            yield _Paragraph(pending, line)

    def _other_block(self, block: Element, story: _Story) -> None:
        if block.tag == f"{W}tbl":
            self._table(block, story)
        else:
            self.builder.add_gap(
                story.locator or f"after paragraph {self._counts['paragraph']}",
                "Imported content was not read. Open the file in Word and save it again.",
            )

    def _paragraph(self, paragraph: _Paragraph, story: _Story) -> None:
        line, pieces = paragraph.line, trimmed(paragraph.line.pieces)
        locator = story.locator
        if not locator and (pieces or line.hidden):
            locator = self._next("paragraph")
            locator = f"clause {paragraph.clause}" if paragraph.clause else locator
        if pieces:
            passage = Passage(locator, text_of(pieces), self._kind(paragraph, story))
            self._annotate(passage, [line])
            self.builder.add(passage, paragraph.element, pieces)
        else:
            self._set_aside(line)
        locator = locator or f"after paragraph {self._counts['paragraph']}"
        self._extras(line, paragraph.element, story, locator)

    def _kind(self, paragraph: _Paragraph, story: _Story) -> PassageKind:
        if story.locator:
            return story.kind
        if self.styles.name(paragraph.element).startswith("toc "):
            return "margin"
        if self.styles.is_heading(paragraph.element):
            return "heading"
        return "item" if paragraph.listed else "text"

    def _set_aside(self, line: Line) -> None:
        """Keep the revisions and comments of a line for the next passage with live text."""
        self._unplaced.deleted += f"{line.deleted}\n" if line.deleted.strip() else ""
        self._unplaced.revised |= bool(line.deleted.strip())
        self._unplaced.comments += line.comments

    def _annotate(self, passage: Passage, lines: list[Line]) -> None:
        lines, self._unplaced = [self._unplaced, *lines], Line()
        deleted = [passage.deleted, *(line.deleted.strip() for line in lines)]
        passage.deleted = "\n".join(filter(None, deleted))
        passage.revised |= any(line.revised for line in lines)
        for comment_id in (comment_id for line in lines for comment_id in line.comments):
            if (comment := self._side.pop(("comment", comment_id), None)) is not None:
                text = " ".join(filter(None, map(all_text, comment.iter(f"{W}p"))))
                author = comment.get(f"{W}author")
                passage.remarks += (f"{author}: {text}" if author else text,)

    def _extras(self, line: Line, element: Element, story: _Story, locator: str) -> None:
        """Hidden text, notes and drawings follow the passage that they belong to."""
        if hidden := trimmed(line.hidden):
            passage = Passage(locator, text_of(hidden), story.kind, hidden=True)
            self.builder.add(passage, element, hidden)
        for attached in line.attached:
            kind = local_name(attached).removesuffix("Reference")
            if (note := self._side.pop((kind, attached.get(f"{W}id")), None)) is not None:
                self.hosts[note] = attached
                self._story(note, _Story(self._package.part_of(note), self._next(kind), "footnote"))
            else:
                self._drawing(attached, story, locator, "")

    def _drawing(self, element: Element, story: _Story, locator: str, description: str) -> None:
        for child in children(element):
            name = local_name(child)
            description = child.get("descr") or child.get("alt") or description
            if name == "txbxContent":
                self.hosts[child] = element
                self._story(child, _Story(story.part, self._next("text box"), story.kind))
            elif name in ("pic", "imagedata"):
                key = picture_key(self._package, story.part, child)
                add_picture(self.builder.document, locator, key, description)
            elif name == "textpath" and (words := child.get("string", "").strip()):
                self.builder.add(Passage(locator, words, story.kind), child)  # A watermark: DRAFT.
            elif name == "control":
                self.builder.add_gap(locator, "A control, such as a check box, was not read.")
            elif name == "OLEObject" and not child.get("ProgID", "").startswith("Equation"):
                add_graphic(self.builder, self._package, story.part, child, locator)
            elif name in ("chart", "relIds") and element.tag == f"{A}graphicData":
                if target := self._package.target(story.part, child.get(f"{R}id")):
                    self.hosts[self._package.tree(target)] = next(element.iterancestors(f"{W}r"))
                figure = self._next("chart" if name == "chart" else "diagram")
                add_graphic(self.builder, self._package, story.part, element, figure)
            else:
                self._drawing(child, story, locator, description)

    def _table(self, element: Element, story: _Story) -> None:
        rows: list[_Row] = []
        merged: dict[int, list[list[int]]] = {}
        nested: list[Element] = []
        removed = Line()
        for row in blocks(element, f"{W}tr"):
            if marked(row, "trPr", REMOVED):
                removed.deleted += " | ".join(map(all_text, blocks(row, f"{W}tc"))) + "\n"
                removed.revised = True
                continue
            removed.revised |= marked(row, "trPr", ADDED)
            rows.append(_Row(row, lines=[removed]))
            self._row(rows[-1], len(rows), merged, nested)
            removed = Line()

        name = self._next("table") if rows else ""
        passages = {}
        if any(cell for row in rows for cell in row.cells):
            areas = (area for column in merged.values() for area in column)
            table = self.builder.add_table(
                name,
                [row.cells for row in rows],
                [row.element for row in rows],
                locator=story.locator,
                merged=sorted((a, b, c, d) for a, b, c, d in areas if (a, b) != (c, d)),
            )
            passages = {cells[0].row: self._passages[cells[0].passage] for cells in table.rows}
            rows[-1].lines.append(removed)
        else:
            self._set_aside(removed)
        for number, read_row in enumerate(rows, 1):
            if number in passages:
                self._annotate(passages[number], read_row.lines)
            for line in read_row.lines:
                if number not in passages:
                    self._set_aside(line)
                self._extras(line, read_row.element, story, story.locator or f"{name} row {number}")
        for block in nested:
            self._other_block(block, story)

    def _row(
        self, row: _Row, number: int, merged: dict[int, list[list[int]]], nested: list[Element]
    ) -> None:
        """Lay a row's cells on the grid. `merged` holds the areas that start in each column."""
        skipped = min(whole_number(value(row.element, "trPr/gridBefore")), _MAX_SPAN)
        row.cells += [[] for _ in range(skipped)]
        for cell in blocks(row.element, f"{W}tc"):
            if marked(cell, "tcPr", (f"{W}cellDel",)):
                row.lines.append(Line(deleted=all_text(cell), revised=True))
                continue
            content = list(self._blocks(cell))
            lines = [block.line for block in content if isinstance(block, _Paragraph)]
            nested += [block for block in content if not isinstance(block, _Paragraph)]
            row.lines += lines
            column = len(row.cells) + 1
            span = max(1, min(whole_number(value(cell, "tcPr/gridSpan")), _MAX_SPAN))
            areas = merged.setdefault(column, [])
            pieces = joined(trimmed(line.pieces) for line in lines)
            continued = value(cell, "tcPr/vMerge") in ("", "continue")
            if continued and areas and areas[-1][2] == number - 1:
                areas[-1][2] = number
                pieces = []  # Word shows only the top cell of a merge.
            else:
                areas.append([number, column, number, column + span - 1])
            row.cells += [pieces, *([] for _ in range(span - 1))]
