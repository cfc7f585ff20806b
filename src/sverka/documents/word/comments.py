"""Comments in the margin of a Word file."""

import posixpath

from lxml import etree

from sverka.documents.package import Element, Package, local_name
from sverka.documents.pieces import xml_text
from sverka.documents.word.read import Reader
from sverka.documents.word.revisions import Reviser, new, new_run
from sverka.documents.word.styles import W

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_PLAIN_CONTROLS = ("text", "date", "dropDownList", "comboBox", "checkbox")


class Comments:
    """Adds comments, each as near to its subject as Word allows."""

    def __init__(self, package: Package, reader: Reader, reviser: Reviser) -> None:
        self._package, self._reader, self._reviser = package, reader, reviser

    def add(self, text: str, first: Element, last: Element, locator: str) -> None:
        """Comment on everything from `first` to `last`, which are paragraphs or lie inside one."""
        if not (self._takes_comments(first) and self._takes_comments(last)):
            first = last = self._stand_in(first)
            text = f"[{locator}] {text}" if locator else text
        number = self._write(text)
        start, end = new("commentRangeStart", id=number), new("commentRangeEnd", id=number)
        if first.tag == f"{W}p":
            first.insert(len(first.findall(f"{W}pPr")), start)
        else:
            _in_paragraph(first).addprevious(start)
        if last.tag == f"{W}p":
            last.append(end)
        else:
            _in_paragraph(last).addnext(end)
        end.addnext(new("r", new("commentReference", id=number)))
        self._package.touch(end)

    def add_to_new(self, text: str, paragraph: Element, locator: str) -> None:
        """Comment on an inserted paragraph, so that the comment goes if that is rejected.

        It marks a point: with a range, LibreOffice's rejection restyles the next paragraph.
        """
        if self._takes_comments(paragraph):
            reference = new("r", new("commentReference", id=self._write(text)))
            paragraph.append(self._reviser.signed("ins", reference))
        else:
            self.add(text, paragraph, paragraph, locator)

    def _write(self, text: str) -> str:
        """Store a comment's words, and return its id."""
        lines = [new("p", new_run(line)) for line in xml_text(text).splitlines() or [""]]
        comment = self._reviser.signed("comment", *lines)
        self._list().append(comment)
        self._package.touch(comment)
        return comment.get(f"{W}id", "")

    def _takes_comments(self, element: Element) -> bool:
        """Word has none in headers, notes and text boxes, nor in controls for plain values."""
        paragraph = element if element.tag == f"{W}p" else _in_paragraph(element).getparent()
        if paragraph is None:
            return False
        around = list(paragraph.iterancestors())
        controls = paragraph.iterancestors(f"{W}sdt")
        settings = (setting for outer in controls for setting in outer.iterfind(f"{W}sdtPr/*"))
        return (
            self._reader.body in around
            and not any(outer.tag == f"{W}txbxContent" for outer in around)
            and not any(local_name(setting) in _PLAIN_CONTROLS for setting in settings)
        )

    def _stand_in(self, element: Element) -> Element:
        """The reference to a note, text box or chart, or else the nearest paragraph of the body."""
        hosts, body = self._reader.hosts, self._reader.body
        for outer in (element, *element.iterancestors()):
            if outer in hosts:
                host = hosts[outer]
                return host if self._takes_comments(host) else self._stand_in(host)
        before = [
            paragraph
            for outer in element.iterancestors()
            for paragraph in outer.itersiblings(f"{W}p", preceding=True)
        ]
        for paragraph in [*before[:1], *body.iter(f"{W}p")]:
            if self._takes_comments(paragraph):
                return paragraph
        body.insert(0, self._reviser.paragraph("", None))
        return body[0]

    def _list(self) -> Element:
        package, main = self._package, self._package.main
        if not package.linked(main, "comments"):
            root = etree.fromstring(f'<w:comments xmlns:w="{W[1:-1]}"/>')
            name = posixpath.join(posixpath.dirname(main), "comments{}.xml")
            package.add(main, "comments", name, _CONTENT_TYPE, root)
        return package.tree(package.linked(main, "comments"))


def _in_paragraph(element: Element) -> Element:
    """The paragraph's own child that holds `element`, or the root if no paragraph does."""
    while (parent := element.getparent()) is not None and parent.tag != f"{W}p":
        element = parent
    return element
