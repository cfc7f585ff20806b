"""Comments on slides. A deck has no tracked changes, so these are its record of an edit."""

import posixpath
from datetime import UTC, datetime

from lxml import etree

from sverka.documents.package import Element, Package, whole_number
from sverka.documents.pieces import AUTHOR, xml_text
from sverka.documents.slides.read import P

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.{}+xml"
_STEP = 150
"""Between the markers of one slide's comments."""


def takes_comments(package: Package) -> bool:
    """A deck holds either threaded comments or the plain ones that we write, never both."""
    return not package.linked(package.main, "authors")


def add_comment(package: Package, slide: str, text: str) -> None:
    authors = _list(package, package.main, "commentAuthors", "commentAuthors{}.xml", "cmAuthorLst")
    author = next((entry for entry in authors if entry.get("name") == AUTHOR), None)
    if author is None:
        number = str(max((whole_number(entry.get("id")) for entry in authors), default=-1) + 1)
        identity = {"id": number, "name": AUTHOR, "initials": AUTHOR[0], "clrIdx": number}
        author = etree.SubElement(authors, f"{P}cmAuthor", identity)
    index = str(whole_number(author.get("lastIdx")) + 1)
    author.set("lastIdx", index)

    comments = _list(package, slide, "comments", "comments/comment{}.xml", "cmLst")
    date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S")
    comment = etree.SubElement(
        comments, f"{P}cm", authorId=author.get("id", ""), dt=date, idx=index
    )
    etree.SubElement(comment, f"{P}pos", x="10", y=str(10 + (len(comments) - 1) % 20 * _STEP))
    etree.SubElement(comment, f"{P}text").text = xml_text(text)
    package.touch(author)
    package.touch(comment)


def _list(package: Package, owner: str, kind: str, name: str, tag: str) -> Element:
    if not package.linked(owner, kind):
        root = etree.fromstring(f'<p:{tag} xmlns:p="{P[1:-1]}"/>')
        path = posixpath.join(posixpath.dirname(package.main), name)
        package.add(owner, kind, path, _CONTENT_TYPE.format(kind), root)
    return package.tree(package.linked(owner, kind))
