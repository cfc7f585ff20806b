"""Rewrite a page's tree so that its tags alone say what a browser would show."""

import re
from collections.abc import Iterator
from typing import Any

import cssselect2
import tinycss2
from lxml import etree

from sverka.documents.pieces import xml_text
from sverka.documents.symbols import TICKED, UNTICKED, as_seen, symbol_font

Element = etree._Element

STRUCK = "del"
"""After `apply_styles`, this tag holds each stretch of struck text, and nothing else."""

_STRUCK_TAGS = ("del", "s", "strike")
_PROPERTIES = {
    **{name: name for name in ("display", "visibility", "font-size", "font-family")},
    **dict.fromkeys(("text-decoration", "text-decoration-line"), "line"),
}
_MATTERS = re.compile(r"line-through|none|hidden|font-size\s*:\s*0|symbol|dings", re.IGNORECASE)
_ON_SCREEN = re.compile(r"(?:^|,)\s*(?:only\s+)?(?:screen|all|)\s*(?:,|$)", re.IGNORECASE)
_UNSEEN_INPUTS = ("hidden", "password", "submit", "button", "reset", "image", "file")

Declarations = list[tuple[bool, str, str]]
"""Whether it is important, the property, and its value."""


def apply_styles(root: Element) -> list[tuple[str, int]]:
    """Mark what is struck or hidden, and spell out symbols and form fields.

    Returns each struck element's tag, and how many of that tag come before it.
    """
    by_sheets = _matched(root)
    counts: dict[str, int] = {}
    struck, outermost, fonts = set[Element](), [], dict[Element, str]()
    for element in list(root.iter(etree.Element)):
        tag, parent = element.tag, element.getparent()
        number = counts[tag] = counts.get(tag, -1) + 1
        style = _style(element, by_sheets.get(element, []))
        if _hides(style):
            element.set("hidden", "")
        font = (style.get("font-family") or element.get("face") or "").split(",")[0].strip("\"' ")
        if symbol_font(font := font or (fonts.get(parent, "") if parent is not None else "")):
            fonts[element] = font
        if parent in struck:
            struck.add(element)
        elif "line-through" in style.get("line", "line-through" * (tag in _STRUCK_TAGS)):
            struck.add(element)
            outermost.append((tag, number))
        if tag in _STRUCK_TAGS:
            element.tag = "span"
        elif tag in ("input", "select"):
            _spell_field(element)
    for element, font in fonts.items():
        element.text = xml_text(as_seen(element.text or "", font))
        for child in element:
            child.tail = xml_text(as_seen(child.tail or "", font))
    for element in struck:
        _strike(element)
    return outermost


def _style(element: Element, from_sheets: Declarations) -> dict[str, str]:
    own = element.get("style", "")
    found = from_sheets
    if own and (from_sheets or _MATTERS.search(own) or "font-family" in own):
        found = [*from_sheets, *_declarations(own)]
    return {name: value for _, name, value in sorted(found, key=lambda entry: entry[0])}


def _hides(style: dict[str, str]) -> bool:
    unseen = style.get("display") == "none" or style.get("visibility") == "hidden"
    return unseen or bool(re.fullmatch(r"0[a-z%]*", style.get("font-size", "")))


def _declarations(source: Any) -> Declarations:
    return [
        (
            item.important,
            _PROPERTIES[item.lower_name],
            tinycss2.serialize(item.value).strip().lower(),
        )
        for item in tinycss2.parse_blocks_contents(source)
        if item.type == "declaration" and item.lower_name in _PROPERTIES
    ]


def _rules(source: Any) -> Iterator[Any]:
    """The rules that hold on any screen."""
    for rule in tinycss2.parse_stylesheet(source):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.content:
            is_media = rule.lower_at_keyword == "media"
            applies = is_media and _ON_SCREEN.search(tinycss2.serialize(rule.prelude))
            if applies or rule.lower_at_keyword in ("layer", "supports"):
                yield from _rules(rule.content)


def _matched(root: Element) -> dict[Element, Declarations]:
    """What the page's own style sheets say of each element, weakest first."""
    sheets = [s.text or "" for s in root.iter("style") if _ON_SCREEN.search(s.get("media", ""))]
    if not any(map(_MATTERS.search, sheets)):
        return {}
    matcher = cssselect2.Matcher()
    for rule in (rule for sheet in sheets for rule in _rules(sheet)):
        if declarations := _declarations(rule.content):
            try:
                selectors = cssselect2.compile_selector_list(rule.prelude)
            except cssselect2.SelectorError:
                continue  # As a browser does with a selector that it does not know.
            for selector in (one for one in selectors if not one.pseudo_element):
                matcher.add_selector(selector, declarations)
    return {
        wrapper.etree_element: [entry for *_, declarations in matches for entry in declarations]
        for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree()
        if (matches := matcher.match(wrapper))
    }


def _spell_field(field: Element) -> None:
    kind = field.get("type", "text").lower()
    if field.tag == "select":
        options = list(field.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None] or options[:1]
        for option in options:
            option.tag = "span" if option in chosen else "template"
    elif kind in ("checkbox", "radio"):
        field.text = f" {UNTICKED if field.get('checked') is None else TICKED} "
    elif kind not in _UNSEEN_INPUTS:
        field.text = xml_text(f" {field.get('value', '')} ")


def _strike(element: Element) -> None:
    """Wrap the element's own text, which leaves its blocks, rows and cells where they are."""

    def wrapped(text: str) -> Element:
        wrapper = element.makeelement(STRUCK)
        wrapper.text = xml_text(text)
        return wrapper

    for child in list(element):
        if text := (child.tail or "").strip() and child.tail:
            child.tail = None
            child.addnext(wrapped(text))
    if text := (element.text or "").strip() and element.text:
        element.text = None
        element.insert(0, wrapped(text))
