"""Accept our tracked changes and delete our comments. Other authors' marks stay."""

from sverka.documents.package import Element, Package, local_name
from sverka.documents.pieces import AUTHOR
from sverka.documents.word.styles import W

_PARTS = ("footnotes", "endnotes", "header", "footer", "comments", "slide")
_COMMENT_MARKS = (f"{W}commentRangeStart", f"{W}commentRangeEnd", f"{W}commentReference")


def without_our_marks(data: bytes) -> bytes:
    """A Word file or a deck as its final reader should get it."""
    package = Package(data)
    links = package.links(package.main).items()
    parts = [package.target(package.main, key) for key, link in links if link.kind in _PARTS]
    parts = [part for part in parts if part]
    if authors := package.linked(package.main, "commentAuthors"):
        ours = {entry.get("id") for entry in package.tree(authors) if entry.get("name") == AUTHOR}
        for comments in filter(None, (package.linked(slide, "comments") for slide in parts)):
            for comment in [c for c in package.tree(comments) if c.get("authorId") in ours]:
                _remove(package, comment)
    elif package.tree(package.main).tag == f"{W}document":
        _accept(package, [package.tree(part) for part in (package.main, *parts)])
    return package.save()


def _accept(package: Package, trees: list[Element]) -> None:
    ours = [e for tree in trees for e in tree.iter() if e.get(f"{W}author") == AUTHOR]
    comments = {e.get(f"{W}id") for e in ours if local_name(e) == "comment"}
    for mark in [e for tree in trees for e in tree.iter(*_COMMENT_MARKS)]:
        if mark.get(f"{W}id") in comments:
            _remove(package, mark)
    # Inner marks go first, while their parts can still be found from them.
    for element in reversed(ours):
        if local_name(element) == "ins":
            for child in list(element):
                element.addprevious(child)
        _remove(package, element)


def _remove(package: Package, element: Element) -> None:
    package.touch(element)
    if (parent := element.getparent()) is not None:
        parent.remove(element)
