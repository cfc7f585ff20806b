"""Write tracked changes, in such a way that rejecting them gives the old text back."""

import re
from collections.abc import Sequence
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from lxml import etree

from sverka.documents.drawings import MC
from sverka.documents.package import Element, Package, local_name, whole_number
from sverka.documents.pieces import AUTHOR, Piece, Splice
from sverka.documents.word.lines import ADDED, REMOVED, blocks
from sverka.documents.word.styles import W
from sverka.records.errors import EditError

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_TRACKED = (*ADDED, *REMOVED, *(W + name for name in ("cellIns", "cellDel", "cellMerge")))
_NOT_COPIED = (f"{W}sectPr", f"{W}strike", f"{W}dstrike")
_STORIES = ("comments", "footnotes", "endnotes", "header", "footer")


def new(name: str, *content: Element | None, **attributes: str) -> Element:
    """An element of Word's own namespace."""
    element = etree.Element(W + name, {W + key: text for key, text in attributes.items()})
    element.extend(child for child in content if child is not None)
    return element


def new_run(text: str, look: Element | None = None) -> Element:
    run = new("r", untracked(look))
    for part in filter(None, re.split(r"(\t|\r?\n)", text)):
        if part[-1] in "\t\n":
            run.append(new("tab" if part == "\t" else "br"))
        else:
            run.append(_words("t", part))
    return run


def untracked(properties: Element | None) -> Element | None:
    """A copy of some properties for new content, without history, strokes or a section break."""
    if properties is None:
        return None
    copy = deepcopy(properties)
    for element in [e for e in copy.iter() if _is_revision(e) or e.tag in _NOT_COPIED]:
        _parent(element).remove(element)
    return copy


class Reviser:
    """Makes the tracked changes of one editing pass."""

    def __init__(self, package: Package) -> None:
        main = package.main
        links = package.links(main).items()
        parts = [package.target(main, key) for key, link in links if link.kind in _STORIES]
        trees = [package.tree(part) for part in filter(None, [main, *parts])]
        # Revisions, comments and bookmarks share one series of ids.
        taken = (whole_number(e.get(f"{W}id")) for tree in trees for e in tree.iter())
        self._ids = count(max(taken) + 1)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def signed(self, name: str, *content: Element | None) -> Element:
        """An element with a fresh id, our name and the date."""
        return new(name, *content, id=str(next(self._ids)), author=AUTHOR, date=self._date)

    def replace(self, splice: Splice) -> tuple[Element, Element]:
        """Strike the old words out and put the new ones after them. Returns the two ends."""
        struck = [self._strike(piece) for piece in reversed(splice.removed)][::-1]
        last = struck[-1]
        if splice.new:
            inserted = self.signed("ins", new_run(splice.new, struck[0].find(f"{W}r/{W}rPr")))
            self._leave_insertions(last).addnext(inserted)
            last = inserted
        return struck[0], last

    def paragraph(self, text: str, model: Element | None) -> Element:
        """An inserted paragraph that looks like `model`."""
        runs = [] if model is None else list(filter(_is_ordinary, model.iter(f"{W}r")))
        longest = max(runs, key=lambda run: len(run.findtext(f"{W}t") or ""), default=None)
        look = None if longest is None else longest.find(f"{W}rPr")
        paragraph = new("p", None if model is None else untracked(model.find(f"{W}pPr")))
        self._track_mark(paragraph)
        if text:
            paragraph.append(self.signed("ins", new_run(text, look)))
        return paragraph

    def row(self, texts: Sequence[str], model: Element) -> Element:
        """An inserted table row that looks like `model`."""
        properties = untracked(model.find(f"{W}trPr"))
        properties = new("trPr") if properties is None else properties
        etree.strip_elements(properties, f"{W}tblHeader")
        properties.append(self.signed("ins"))
        row = new("tr", properties)
        for text, cell in zip(texts, blocks(model, f"{W}tc"), strict=True):
            paragraph = self.paragraph(text, cell.find(f".//{W}p"))
            row.append(new("tc", untracked(cell.find(f"{W}tcPr")), paragraph))
        return row

    def add_after(self, anchor: Element, added: Sequence[Element]) -> None:
        """Put inserted paragraphs or rows after a block."""
        ends_story = next(anchor.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None) is None
        for element in reversed(added):
            anchor.addnext(element)
        # Word never removes a story's last paragraph mark, so the old mark has to stay last.
        if anchor.tag == f"{W}p" and ends_story:
            self._hand_over_mark(anchor, added[-1])

    def mirror(self, element: Element) -> None:
        """Word stores a text box twice, for new and for old readers. Make the copies agree."""
        for choice in element.iterancestors(f"{MC}Choice"):
            boxes = list(choice.iter(f"{W}txbxContent"))
            for other in choice.itersiblings():
                twins = list(other.iter(f"{W}txbxContent"))
                for box, twin in zip(boxes, twins, strict=False):
                    if box is element:
                        twin[:] = [self._copy(child) for child in box]

    def _strike(self, piece: Piece) -> Element:
        """Cut a piece out of its run. The node keeps what came before, for edits still to come."""
        node = piece.node
        assert node is not None
        run = _parent(node)
        if run.tag != f"{W}r":
            raise EditError("a chart's data cannot be changed as a tracked change. Do it in Word.")
        if any(_is_bound(control) for control in run.iterancestors(f"{W}sdt")):
            raise EditError("Word fills these words in from stored data. Change them in Word.")
        look = run.find(f"{W}rPr")
        rest = list(node.itersiblings())
        if node.tag == f"{W}t":
            text, end = node.text or "", piece.offset + len(piece.text)
            gone = _words("delText", text[piece.offset : end])
            if text[end:]:
                rest.insert(0, _words("t", text[end:]))
            node.text = text[: piece.offset]
            node.set(_SPACE, "preserve")
            if not node.text:
                run.remove(node)
        else:
            gone = node
        if rest:
            run.addnext(new("r", None if look is None else self._copy(look), *rest))
        struck = self.signed("del", new("r", None if look is None else self._copy(look), gone))
        run.addnext(struck)
        if all(child is look for child in run):
            _parent(run).remove(run)
        return struck

    def _leave_insertions(self, element: Element) -> Element:
        """Split another author's insertion after `element`, since insertions cannot nest."""
        while (wrapper := _parent(element)).tag in ADDED:
            if rest := list(element.itersiblings()):
                second = etree.Element(wrapper.tag)
                second.attrib.update(wrapper.attrib)
                second.set(f"{W}id", str(next(self._ids)))
                second.extend(rest)
                wrapper.addnext(second)
            element = wrapper
        return element

    def _track_mark(self, paragraph: Element) -> None:
        properties = _child(paragraph, "pPr", 0)
        before = sum(local_name(child) != "pPrChange" for child in properties)
        _child(properties, "rPr", before).insert(0, self.signed("ins"))

    def _hand_over_mark(self, old: Element, last: Element) -> None:
        own, theirs = _child(old, "pPr", 0), _child(last, "pPr", 0)
        etree.strip_elements(theirs, f"{W}rPr")
        mark = [child for child in own if local_name(child) in ("rPr", "sectPr")]
        for child in mark:
            own.remove(child)
        former = untracked(own)
        restyled = _shape(former) != _shape(theirs)
        theirs.extend(mark)
        if restyled:
            theirs.append(self.signed("pPrChange", former))
        self._track_mark(old)

    def _copy(self, element: Element) -> Element:
        copy = deepcopy(element)
        for revision in filter(_is_revision, copy.iter()):
            revision.set(f"{W}id", str(next(self._ids)))
        return copy


def _words(name: str, text: str) -> Element:
    element = etree.Element(W + name, {_SPACE: "preserve"})
    element.text = text
    return element


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def _child(element: Element, name: str, position: int) -> Element:
    """The child of this name, added at `position` if there is none."""
    child = element.find(W + name)
    if child is None:
        child = new(name)
        element.insert(position, child)
    return child


def _shape(element: Element | None) -> list[object]:
    return [] if element is None else [(e.tag, dict(e.items())) for e in element.iter()]


def _is_ordinary(run: Element) -> bool:
    """New text must not come out hidden, or looking like a link."""
    linked = next(run.iterancestors(f"{W}hyperlink"), None) is not None
    return bool(run.findtext(f"{W}t")) and run.find(f"{W}rPr/{W}vanish") is None and not linked


def _is_revision(element: Element) -> bool:
    return element.tag in _TRACKED or element.tag.endswith("Change")


def _is_bound(control: Element) -> bool:
    return control.find(f"{W}sdtPr/{{*}}dataBinding") is not None
