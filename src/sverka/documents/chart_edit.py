"""Change a chart's data. It is stored twice: in the chart, and in a workbook inside the file."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sverka.documents.charts import number_format, shown_point
from sverka.documents.drawings import A, C
from sverka.documents.formats import format_of
from sverka.documents.listing import File
from sverka.documents.package import Element, Package, R, read_part, whole_number
from sverka.documents.pieces import Splice
from sverka.documents.reader import parse
from sverka.documents.workbook.addresses import address, parse_locator
from sverka.documents.workbook.formats import number_shown_as
from sverka.records.edit import Edit, SetCell
from sverka.records.errors import EditError

_NUMBER = re.compile(r"(-?\d+(?:,\d{3})*(?:\.\d+)?)(%?)")
_BY_HAND = "Change it in Office, under Edit Data."


def is_in_chart(splice: Splice) -> bool:
    """Whether the words to replace are a chart's data or its drawn text."""
    node = splice.removed[0].node
    return node is not None and node.tag in (f"{C}v", f"{A}t")


def overwrite(package: Package, splices: Iterable[Splice]) -> None:
    """Replace drawn text and charts' data, where changes cannot be tracked. Last splice first."""
    texts: dict[Element, str] = {}
    for splice in splices:
        new = splice.new.replace("\n", " ")
        for piece in splice.removed:
            node = piece.node
            assert node is not None
            text = texts.get(node, shown_point(node) if node.tag == f"{C}v" else node.text or "")
            texts[node] = text[: piece.offset] + new + text[piece.offset + len(piece.text) :]
            new = ""
    charts: dict[str, dict[Element, str]] = defaultdict(dict)
    for node, text in texts.items():
        if node.tag == f"{C}v":
            charts[package.part_of(node)][node] = text
        else:
            node.text = text
            package.touch(node)
    for part, points in charts.items():
        _set_points(package, part, points)


def _set_points(package: Package, part: str, texts: dict[Element, str]) -> None:
    """Give points of one chart new values. Unless its workbook follows, the edit would not last."""
    chart = package.tree(part)
    # LibreOffice keeps a chart's data in the chart alone, and its series name no cells.
    names_cells = any("!" in (formula.text or "") for formula in chart.iter(f"{C}f"))
    has_workbook = names_cells and chart.find(f"{C}externalData") is not None
    cells, copies = {}, {}
    for point, text in texts.items():
        value = _value(point, text)
        if cell := _cell(point):
            cells[cell] = value
        elif has_workbook and next(point.iterancestors(f"{C}numLit", f"{C}strLit"), None) is None:
            raise EditError(f"the chart's value does not come from one cell. {_BY_HAND}")
        point.text = _stored(value)
        copies[_source(point)] = point.text
    if cells and has_workbook:
        _set_cells(package, part, cells)
    # Each series repeats the categories.
    for point in chart.iter(f"{C}v"):
        if (source := _source(point))[0] and source in copies:
            point.text = copies[source]
    package.touch(chart)


def _value(point: Element, text: str) -> float | str:
    code, old = number_format(point), shown_point(point)
    if code is None:
        return text
    if (value := number_shown_as(text, code)) is not None:
        return value
    # Digits alone are safe only where the chart shows its numbers bare, or as percentages.
    new, was = (_NUMBER.fullmatch(words.replace("−", "-")) for words in (text, old))
    scale = 100 if was and was[2] else 1
    is_bare = was and abs(float(was[1].replace(",", "")) - scale * float(point.text or 0)) <= 0.5
    if not (new and was and is_bare and new[2] == was[2]):
        raise EditError(f"the chart cannot hold {text!r} in place of {old!r}.")
    return float(new[1].replace(",", "") + ("e-2" if new[2] else ""))


def _stored(value: float | str) -> str:
    return value if isinstance(value, str) else f"{value:.15g}"


def _source(point: Element) -> tuple[str, str]:
    """The formula of a point's series, and the point's place in that."""
    reference = next(point.iterancestors(f"{C}numRef", f"{C}strRef"), None)
    formula = "" if reference is None else reference.findtext(f"{C}f") or ""
    return formula, next(point.iterancestors()).get("idx", "")


def _cell(point: Element) -> str:
    """The cell behind a point, if its series is one plain row or column."""
    reference = next(point.iterancestors(f"{C}numRef", f"{C}strRef"), None)
    entry = point.getparent()
    if reference is None or entry is None:
        return ""
    sheet, area = parse_locator(reference.findtext(f"{C}f") or "") or ("", None)
    size = reference.find(f"*/{C}ptCount")
    # Hidden rows are left out of a chart, and then its points no longer count off the cells.
    if not area or size is None or whole_number(size.get("val")) != area.size:
        return ""
    index = whole_number(entry.get("idx"))
    if area.left == area.right:
        return f"{sheet}!{address(area.top + index, area.left)}"
    return f"{sheet}!{address(area.top, area.left + index)}" if area.top == area.bottom else ""


def _set_cells(package: Package, part: str, cells: dict[str, float | str]) -> None:
    link = package.tree(part).find(f"{C}externalData")
    name = "" if link is None else package.target(part, link.get(f"{R}id"))
    if not name.endswith(".xlsx"):
        raise EditError("the chart takes its data from another file. Change it there.")
    data = read_part(package.archive, name)
    book = parse(File(Path(name), name), data)
    if any(cell.formula for table in book.tables for row in table.rows for cell in row):
        raise EditError(f"the chart's data holds formulas. {_BY_HAND}")
    edits: list[tuple[Edit, str]] = [
        (SetCell(file=name, locator=cell, value=value), "") for cell, value in cells.items()
    ]
    package.put(name, format_of(book.name).editor().edit(book, data, edits))
