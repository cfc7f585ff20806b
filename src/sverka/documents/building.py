"""Build a finished document from Markdown: as Markdown, a web page or a Word file."""

import html
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from sverka.documents.composition import MARKER, Chart, blocks_of

Format = Literal["md", "docx", "html"]

_STYLE = """
body { font: 16px/1.55 system-ui, sans-serif; color: #1f2937; max-width: 46rem; margin: 3rem auto;
  padding: 0 1rem }
h1, h2, h3 { color: #1f3a5f; line-height: 1.2 }
h1 { border-bottom: 2px solid; padding-bottom: .4rem }
table { border-collapse: collapse; width: 100%; font-size: .9rem;
  font-variant-numeric: tabular-nums }
th, td { padding: .35rem .6rem; border-bottom: 1px solid #d9dee5; text-align: start }
th { background: #e8eef5 }
small, table + p { color: #6b7280; font-size: .8rem }
"""


def build(
    markdown: str,
    charts: Mapping[int, Chart],
    language: str,
    format: Format,
    template: Path | None = None,
) -> bytes:
    """The file. `charts` go with the tables of these numbers, counted from 0.

    Word gets native charts, a web page gets bars in the table's own cells, and Markdown none.
    """
    if format == "docx":
        from sverka.documents.word.create import create_word

        return create_word(markdown, charts, language, template)
    return (_page(markdown, charts, language) if format == "html" else markdown).encode()


def _page(markdown: str, charts: Mapping[int, Chart], language: str) -> str:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default")
    tokens = parser.parse(markdown)
    table = row = column = -1
    for token in tokens:
        if token.type == "table_open":
            table, row = table + 1, -1
        elif token.type == "tr_open":
            row, column = row + 1, -1
        elif token.type == "td_open":
            column += 1
            if bar := table in charts and _bar(charts[table], row, column):
                token.attrs["style"] = f"{token.attrs.get('style', '')};{bar}"
    body = MARKER.sub(r"<small>\g<0></small>", parser.renderer.render(tokens, parser.options, {}))
    title = next((block.text for block in blocks_of(markdown) if block.kind == "heading"), "")
    return (
        f'<!doctype html>\n<html lang="{language}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{html.escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body>\n{body}</body></html>\n"
    )


def _bar(chart: Chart, row: int, column: int) -> str:
    """The style that draws a cell's value behind it."""
    series = next((each for each in chart.series if each.column == column), None)
    if series is None or row not in chart.rows:
        return ""
    value = series.values[chart.rows.index(row)]
    size = 100 * abs(value) / (max(map(abs, series.values)) or 1)
    colour = "#f3d9b1" if value < 0 else "#cfe0f2"
    return f"min-width:7rem;background:linear-gradient(90deg,{colour} {size:.0f}%,#0000 0)"
