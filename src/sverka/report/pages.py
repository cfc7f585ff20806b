"""Render the HTML pages. Each is one file, whose policy forbids it any use of the network."""

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from sverka.report import highlight, wording


def render(template: str, **values: Any) -> str:
    return wording.harmless(_environment().get_template(template).render(**values))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("sverka.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    folder = files("sverka.report") / "templates"
    style, script = ((folder / f"page.{kind}").read_text("utf-8") for kind in ("css", "js"))
    environment.globals.update(
        words=wording,
        highlight=highlight,
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    environment.filters["prose"] = _prose
    return environment


def _prose(markdown: str) -> Markup:
    """A model's Markdown, under the page's own headings. HTML, links and images stay text."""
    parser = MarkdownIt("js-default").disable(["link", "image", "autolink", "reference"])
    tokens = parser.parse(markdown)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
    return Markup(parser.renderer.render(tokens, parser.options, {}))
