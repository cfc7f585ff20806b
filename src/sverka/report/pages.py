"""Render the HTML pages. Each is one file, whose policy forbids it any use of the network."""

import base64
import hashlib
import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from sverka.report import wording

_SIMPLE = (["page.css"], ["filter.js"])
_PARTS = {
    "report.html": (
        ["page.css", "document.css", "panel.css"],
        ["elements.js", "evidence.js", "document.js", "actions.js", "panel.js"],
    )
}
_ESCAPE = re.compile(r"\\(?:(\\)|u00[01][0-9a-f]|[bfr])")


def render(template: str, **values: Any) -> str:
    """A page with the style and the script of its kind written into it."""
    styles, scripts = _PARTS.get(template, _SIMPLE)
    folder = files("sverka.report") / "templates"
    style, script = (
        "\n".join((folder / name).read_text("utf-8") for name in names)
        for names in (styles, scripts)
    )
    page = (
        _environment()
        .get_template(template)
        .render(
            style=Markup(style),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            **{"live": False} | values,
        )
    )
    return wording.harmless(page)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("sverka.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(words=wording)
    environment.filters.update(prose=_prose, data=lambda view: Markup(as_json(view)))
    return environment


def as_json(view: object) -> str:
    """JSON that can stand inside a script element, and that holds no control character."""
    text = json.dumps(view, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return wording.harmless(_ESCAPE.sub(lambda found: found[0] if found[1] else "\ufffd", text))


def _prose(markdown: str) -> Markup:
    """A model's Markdown, under the page's own headings. HTML, links and images stay text."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
    tokens = parser.parse(markdown)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    return Markup(parser.renderer.render(tokens, parser.options, {}))
