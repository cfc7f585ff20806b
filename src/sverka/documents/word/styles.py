"""Properties of paragraphs and runs, as they come out after inheritance from styles."""

import re

from sverka.documents.package import Element, Package

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"

_OFF = ("0", "false", "off")


def value(element: Element | None, path: str) -> str | None:
    """The `w:val` at a path of local names such as `pPr/pStyle`. Empty for a bare flag."""
    for name in path.split("/"):
        if element is None:
            break
        element = next(element.iterchildren(W + name), None)
    # A list of fonts has no `w:val`. The one for Latin letters stands for it.
    return None if element is None else element.get(f"{W}val", element.get(f"{W}ascii", ""))


def is_on(flag: str | None) -> bool:
    return flag is not None and flag not in _OFF


def linked_tree(package: Package, kind: str) -> list[Element]:
    """The top elements of one of the document's side parts, if it has that part."""
    part = package.linked(package.main, kind)
    return list(package.tree(part)) if part else []


class Styles:
    """The document's named styles."""

    def __init__(self, package: Package) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in linked_tree(package, "styles")}
        self._found: dict[tuple[str, str], str | None] = {}

    def inherited(self, style_id: str | None, path: str) -> str | None:
        """A property of a style, or of the nearest one that it is based on."""
        if not style_id:
            return None
        if (style_id, path) not in self._found:
            found, seen, current = None, set(), style_id
            while found is None and current in self._styles and current not in seen:
                seen.add(current)
                found = value(self._styles[current], path)
                current = value(self._styles[current], "basedOn") or ""
            self._found[style_id, path] = found
        return self._found[style_id, path]

    def of_paragraph(self, paragraph: Element, path: str) -> str | None:
        own = value(paragraph, path)
        return self.inherited(value(paragraph, "pPr/pStyle"), path) if own is None else own

    def of_run(self, run: Element, paragraph_style: str | None, path: str) -> str | None:
        found = value(run, path)
        if found is None:
            found = self.inherited(value(run, "rPr/rStyle"), path)
        return self.inherited(paragraph_style, path) if found is None else found

    def name(self, paragraph: Element) -> str:
        """Built-in styles have English names in files of any language; their ids differ."""
        return (self.inherited(value(paragraph, "pPr/pStyle"), "name") or "").lower()

    def is_heading(self, paragraph: Element) -> bool:
        level = self.of_paragraph(paragraph, "pPr/outlineLvl")
        return level not in (None, "9") or bool(
            re.match(r"title$|heading \d", self.name(paragraph))
        )
