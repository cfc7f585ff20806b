"""Edit a Word file through tracked changes, each with its reason in a comment."""

import io
from collections import defaultdict
from collections.abc import Sequence

from sverka.documents.chart_edit import is_in_chart, overwrite
from sverka.documents.package import Element, Package
from sverka.documents.pieces import blank_like, last_first
from sverka.documents.revising import addition, row_texts, stretches
from sverka.documents.text.splicing import passages_at
from sverka.documents.word.comments import Comments
from sverka.documents.word.lines import blocks
from sverka.documents.word.read import Reader
from sverka.documents.word.revisions import Reviser
from sverka.documents.word.styles import W
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert, Remark
from sverka.records.errors import EditError


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    """The file with the edits tracked. Parts that they do not reach stay byte for byte."""
    editor = _Editor(blank_like(document), Package(data))
    editor.replace([pair for pair in edits if not isinstance(pair[0], Insert | Remark)])
    for change, _ in edits:
        if isinstance(change, Remark):
            editor.remark(change)
    editor.insert([(change, why) for change, why in edits if isinstance(change, Insert)])
    return editor.save()


def create(text: str) -> bytes:
    """A new file from Markdown. It replaces nothing, so nothing in it is tracked."""
    import docx

    from sverka.documents.composition import blocks_of, clear_properties

    file, output = docx.Document(), io.BytesIO()
    clear_properties(file.core_properties)
    for block in blocks_of(text):
        if block.kind == "table":
            table = file.add_table(0, len(block.rows[0]), style="Table Grid")
            for row in block.rows:
                for cell, words in zip(table.add_row().cells, row, strict=True):
                    cell.paragraphs[0].add_run(words).bold = row is block.rows[0] or None
            file.add_paragraph()
            continue
        # Numbers stay as written, since Word's own would run on from one list to the next.
        listed = "List" if block.number else "List Bullet"
        nested = f" {min(block.level, 3)}" if block.level > 1 else ""
        styles = {"heading": f"Heading {block.level}", "item": listed + nested}
        paragraph = file.add_paragraph(block.number and f"{block.number} ", styles.get(block.kind))
        for span in block.spans:
            run = paragraph.add_run(span.text)
            run.bold, run.italic = span.bold or None, span.italic or None
    file.save(output)
    return output.getvalue()


class _Editor:
    """The edits of one pass. All their positions refer to the file as it was read."""

    def __init__(self, document: Document, package: Package) -> None:
        self._document, self._package = document, package
        self._reader = Reader(document, package)
        self._reader.read()
        self._origins = self._reader.builder.origins
        self._reviser = Reviser(package)
        self._comments: list[tuple[str, Element, Element, str]] = []
        self._comments_on_new: list[tuple[str, Element, str]] = []
        self._changed: list[Element] = []

    def replace(self, edits: Sequence[tuple[Edit, str]]) -> None:
        found = stretches(self._document, edits)
        planned = [self._reader.builder.splices(index, *splice) for index, splice in found]
        ordered = last_first(splice for splices in planned for splice in splices)
        overwrite(self._package, filter(is_in_chart, ordered))
        ends = {id(s): self._reviser.replace(s) for s in ordered if not is_in_chart(s)}
        self._changed += [first for first, _ in ends.values()]
        for splices, ((index, (start, end, new)), why) in zip(planned, found.items(), strict=True):
            passage = self._document.passages[index]
            if splices and is_in_chart(splices[0]):
                # Word tracks no changes inside a chart, so the comment keeps the old value.
                chart, note = self._origins[index].element, f"“{passage.text[start:end]}” → “{new}”"
                self._comments.append((f"{note}\n{why}".strip(), chart, chart, passage.locator))
            elif splices and why:
                first, last = ends[id(splices[0])][0], ends[id(splices[-1])][1]
                self._comments.append((why, first, last, passage.locator))

    def insert(self, edits: Sequence[tuple[Insert, str]]) -> None:
        after: dict[Element, list[Element]] = defaultdict(list)
        for change, reason in edits:
            index = next(reversed(passages_at(self._document, change)), None)
            anchor, added = self._additions(index, change.text)
            after[anchor] += added
            if reason:
                first = next(added[0].iter(f"{W}p"))
                self._comments_on_new.append((reason, first, change.locator))
        for anchor, added in after.items():
            self._reviser.add_after(anchor, added)
            self._changed.append(anchor)

    def remark(self, change: Remark) -> None:
        index = next(iter(passages_at(self._document, change)), None)
        element = self._origins[index].element if index in self._origins else self._last_block()
        if element.tag in (f"{W}tr", f"{W}tbl"):
            element = next(element.iter(f"{W}p"), element)
        self._comments.append((change.text, element, element, change.locator))

    def save(self) -> bytes:
        boxes = (box for e in self._changed for box in e.iterancestors(f"{W}txbxContent"))
        for element in self._changed:
            self._package.touch(element)
        for box in dict.fromkeys(boxes):
            self._reviser.mirror(box)
        comments = Comments(self._package, self._reader, self._reviser)
        for comment in self._comments:
            comments.add(*comment)
        for on_new in self._comments_on_new:
            comments.add_to_new(*on_new)
        return self._package.save()

    def _additions(self, index: int | None, text: str) -> tuple[Element, list[Element]]:
        """The new paragraphs or rows, and the block that they follow."""
        lines = addition(text)
        if index is None:
            anchor = self._last_block()
        elif index in self._origins and self._origins[index].element.tag in (f"{W}p", f"{W}tr"):
            anchor = self._origins[index].element
        else:
            raise EditError("text can be added only after a paragraph or a table row.")
        if anchor.tag == f"{W}tr":
            rows = row_texts(lines, len(list(blocks(anchor, f"{W}tc"))))
            if rows and anchor.find(f".//{W}vMerge") is None:
                return anchor, [self._reviser.row(texts, anchor) for texts in rows]
            anchor = next(anchor.iterancestors(f"{W}tbl"))
        # Another numbered item would renumber the clauses that the text refers to.
        in_list = index is not None and self._document.passages[index].kind == "item"
        plain = self._plain_model(index)
        return anchor, [
            self._reviser.paragraph(line.words, anchor)
            if line.bulleted and in_list
            else self._reviser.paragraph(line.written, plain)
            for line in lines
        ]

    def _plain_model(self, index: int | None) -> Element | None:
        """The nearest paragraph of running text, looking back first."""
        passages = self._document.passages
        if index is not None and passages[index].kind in ("footnote", "margin"):
            return self._origins[index].element
        at = len(passages) - 1 if index is None else index
        for near in [*range(at, -1, -1), *range(at, len(passages))]:
            if passages[near].kind == "text" and not passages[near].hidden:
                element = self._origins[near].element
                if near == index or element.getparent() is self._reader.body:
                    return element
        return None

    def _last_block(self) -> Element:
        body = self._reader.body
        if body.find(f"{W}p") is None and body.find(f"{W}tbl") is None:
            body.insert(len(body) - len(body.findall(f"{W}sectPr")), body.makeelement(f"{W}p"))
        return next(body.iterchildren(f"{W}p", f"{W}tbl", f"{W}sdt", reversed=True))
