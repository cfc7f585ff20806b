"""Change some cells in a sheet's XML, and leave every other character of it alone."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, time
from html import escape, unescape

from sverka.documents.workbook.addresses import Area, Spot, address, column_number, parse_area
from sverka.documents.workbook.formulas import shift
from sverka.documents.workbook.sheet import CELL, FORMULA, attributes
from sverka.records.document import Value

_ROW = re.compile(r"(<row\b[^<>/]*+)(?:/>|>((?:[^<]++|<(?!/row>))*+)</row>)")
_FORBIDDEN = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)|[\x00-\x08\x0b-\x1f\ufffe\uffff]|[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Content:
    """What a cell is to hold."""

    value: Value = None
    """Dates are given as their numbers."""
    formula: str | None = ""
    """As a file stores it. Empty for none, and None to keep the one that is there."""
    is_error: bool = False
    array: Area | None = None
    """The cells that the formula fills, if it is an array formula."""
    runs: str = ""
    """The XML of a text value whose parts are styled differently."""


def xml_text(text: str) -> str:
    """Text made safe for a workbook's XML."""
    return escape(_FORBIDDEN.sub(lambda found: f"_x{ord(found[0]):04X}_", text), quote=False)


def patch_sheet(xml: str, changes: dict[Spot, Content]) -> str:
    """The XML from `sheet_xml` with these cells set, adding cells and rows where they lack."""
    rows: dict[int, dict[int, Content]] = defaultdict(dict)
    for (row, column), content in changes.items():
        rows[row][column] = content
    waiting = sorted(rows, reverse=True)

    def rows_above(number: float) -> str:
        added = []
        while waiting and waiting[-1] < number:
            row = waiting.pop()
            added.append(f'<row r="{row}">{_patch_row(row, "", rows[row])}</row>')
        return "".join(added)

    def patched(match: re.Match[str]) -> str:
        number = int(attributes(match[1])["r"])
        above = rows_above(number)
        if number not in rows:
            return above + match[0]
        waiting.pop()
        # `spans` is only a hint of which columns are in use, and may no longer hold.
        tag = re.sub(r' spans="[^"]*"', "", match[1])
        return f"{above}{tag}>{_patch_row(number, match[2] or '', rows[number])}</row>"

    xml = re.sub(r"<sheetData\s*/>", "<sheetData></sheetData>", xml, count=1)
    start, end = xml.index("<sheetData"), xml.rindex("</sheetData>")
    body = _ROW.sub(patched, xml[start:end]) + rows_above(float("inf"))
    return _widened(xml[:start], list(changes)) + body + xml[end:]


def unshared(xml: str, edited: set[Spot]) -> str:
    """Spell out the copies of each shared formula whose one written cell is to change."""
    if 't="shared"' not in xml:
        return xml
    originals: dict[str, tuple[str, Spot]] = {}

    def spelled(cell: re.Match[str]) -> str:
        formula = FORMULA.search(cell[5] or "")
        tag = attributes(formula[1]) if formula else {}
        if not formula or tag.get("t") != "shared":
            return cell[0]
        row, column = spot = int(cell[2]), column_number(cell[1])
        if formula[2] and spot in edited:
            originals[tag["si"]] = unescape(formula[2]), spot
        if formula[2] or tag["si"] not in originals:
            return cell[0]
        text, (top, left) = originals[tag["si"]]
        copy = escape(shift(text, row - top, column - left), quote=False)
        return cell[0].replace(formula[0], f"<f>{copy}</f>")

    return CELL.sub(spelled, xml)


def _widened(head: str, spots: list[Spot]) -> str:
    """Some readers see no cell outside the sheet's stated dimension."""

    def widen(match: re.Match[str]) -> str:
        area = parse_area(match[2]) or Area(1, 1, 1, 1)
        rows, columns = zip(area[:2], area[2:], *spots, strict=True)
        wider = Area(min(rows), min(columns), max(rows), max(columns))
        return match[0] if wider == area else f"{match[1]}{wider}"

    return re.sub(r'(<dimension ref=")([^"]*)', widen, head, count=1)


def _patch_row(row: int, body: str, changes: dict[int, Content]) -> str:
    matches = list(CELL.finditer(body))
    old = {column_number(match[1]): match for match in matches}
    cells = {column: match[0] for column, match in old.items()}
    for column, content in changes.items():
        cells[column] = _cell(address(row, column), old.get(column), content)
    rest = body[matches[-1].end() :] if matches else body
    return "".join(cells[column] for column in sorted(cells)) + rest


def _cell(name: str, old: re.Match[str] | None, content: Content) -> str:
    kept = attributes(old[3]) if old else {}
    kept.pop("t", None)
    if content.formula is None:
        found = FORMULA.search(old[5] or "") if old else None
        formula = found[0] if found else ""
    else:
        kept = {"s": kept["s"]} if "s" in kept else {}
        tag = f'<f t="array" ref="{content.array}">' if content.array else "<f>"
        formula = f"{tag}{xml_text(content.formula)}</f>" if content.formula else ""
    kind, stored = _stored(content, bool(formula))
    if kind:
        kept["t"] = kind
    written = "".join(f' {key}="{value}"' for key, value in kept.items())
    return f'<c r="{name}"{written}>{formula}{stored}</c>'


def _stored(content: Content, has_formula: bool) -> tuple[str, str]:
    """A cell's type and the element that holds its value."""
    value = content.value
    assert not isinstance(value, date | time)
    if value is None:
        return "", ""
    if isinstance(value, bool):
        return "b", f"<v>{value:d}</v>"
    if not isinstance(value, str):
        return "", f"<v>{repr(value).removesuffix('.0')}</v>"
    if content.is_error or has_formula:
        return "e" if content.is_error else "str", f"<v>{xml_text(value)}</v>"
    runs = content.runs or f'<t xml:space="preserve">{xml_text(value)}</t>'
    return "inlineStr", f"<is>{runs}</is>"
