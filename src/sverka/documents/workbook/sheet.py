"""The cells of one sheet, from its XML.

A parser's callbacks or tree cost several times what the rest of reading does, so cells are matched
by pattern. XML that is not spelled the way Excel spells it is first respelled by a real parser.
"""

import math
import re
from dataclasses import dataclass, field
from datetime import datetime, time
from html import unescape

from lxml import etree

from sverka.documents.package import Element, parse_part, read_part
from sverka.documents.workbook.addresses import (
    LAST_COLUMN,
    LAST_ROW,
    Area,
    address,
    column_number,
    parse_area,
)
from sverka.documents.workbook.dates import to_serial
from sverka.documents.workbook.formulas import as_shown, shift
from sverka.documents.workbook.parts import Book, Sheet, plain_text
from sverka.records.document import Cell, Table, Value

CELL = re.compile(
    r'<c r="([A-Z]{1,3})(\d+)"([^>/]*+)(?:/>|>(?:<v>([^<]*+)</v>'
    r"|((?:[^<]++|<(?!/c>|c ))*+))</c>)"
)
_ROW = re.compile(r"<row\b([^<>]*+)>")
FORMULA = re.compile(r"<f\b([^<>/]*+)(?:/>|>([^<]*+)</f>)")
_VALUE = re.compile(r"<v\b[^<>/]*+>([^<]*+)</v>")
_TEXT = re.compile(r"<rPh\b[^<>]*+>\s*<t\b[^<>]*+>[^<]*+</t>|<t\b[^<>/]*+>([^<]*+)</t>")
_ATTRIBUTE = re.compile(r'([\w:]++)="([^"]*+)"')
_UNUSUAL = re.compile(r"<!|<c(?! r=\"[A-Z]+\d+\")[\s/>]|</c\s|<row(?! r=\")[\s/>]")
_MARKED = re.compile(r"[<&_\r]")
_TRUE = ("1", "true")


@dataclass(slots=True)
class Grid:
    """A sheet as stored: dates are still numbers, and no cell has its text yet."""

    table: Table
    hidden_rows: set[int] = field(default_factory=set)
    formulas: list[Cell] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    """The printed headers and footers."""
    has_runs: bool = False
    """Whether a cell holds text in several fonts."""


def sheet_xml(book: Book, sheet: Sheet) -> str:
    """A sheet's XML with no prefixes, comments or CDATA, and each cell's address first."""
    data = read_part(book.archive, sheet.part)
    declared = data[:60].lower()
    usual = b"<sheetData" in data and (b"utf-8" in declared or b"encoding" not in declared)
    if usual and not _UNUSUAL.search(text := data.decode()):
        return text
    root = parse_part(book.archive, sheet.part)
    namespace = etree.QName(root).namespace
    kept = {prefix: uri for prefix, uri in root.nsmap.items() if uri != namespace}
    plain = etree.Element(root.tag, dict(root.attrib), {**kept, None: namespace})  # type: ignore[misc,dict-item]
    plain.extend(root)
    number = 0
    for row in plain.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r") or number + 1), 0
        _address_first(row, str(number))
        for cell in row.iterfind("{*}c"):
            area = parse_area(cell.get("r") or "")
            column = area.left if area else column + 1
            _address_first(cell, address(number, column))
    return etree.tostring(plain, encoding="unicode")


def is_usual(xml: str) -> bool:
    """Whether some rows are spelled as Excel spells them."""
    return not _UNUSUAL.search(xml)


def _address_first(element: Element, place: str) -> None:
    others = [(name, value) for name, value in element.items() if name != "r"]
    element.attrib.clear()
    for name, value in [("r", place), *others]:
        element.set(name, value)


def attributes(text: str) -> dict[str, str]:
    """The attributes written in a tag."""
    return dict(_ATTRIBUTE.findall(text))


def read_grid(book: Book, sheet: Sheet, xml: str, *, values: bool = True) -> Grid:
    """Every cell that holds a value or a formula, and the sheet's layout.

    Without `values`, it is only what recalculation needs: the formulas, and the rows in use.
    """
    grid = Grid(Table(sheet.name, [], is_sheet=True, hidden=sheet.hidden), has_runs="<rPr" in xml)
    start = xml.find("<sheetData")
    end = max(start, xml.rfind("</sheetData>"))
    if not xml.rstrip().endswith("</worksheet>") and start >= 0:
        raise ValueError(f"sheet {sheet.name} is cut off")
    reader = _RowReader(book, grid)
    rows, has_arrays = grid.table.rows, 't="array"' in xml or 't="dataTable"' in xml
    tags = list(_ROW.finditer(xml, start, end))
    for tag, stop in zip(tags, [*(tag.start() for tag in tags[1:]), end], strict=False):
        matches = CELL.findall(xml, tag.end(), stop)
        if not values and not has_arrays:
            filled = [match for match in matches if match[3] or match[4]]
            matches = filled[:1] + [match for match in filled[1:] if "<f" in match[4]]
        if cells := reader.read(matches):
            rows.append(cells)
            if "hidden" in tag[1] and attributes(tag[1]).get("hidden") in _TRUE:
                grid.hidden_rows.add(cells[0].row)
    _read_layout(grid, xml[:start] + xml[end:])
    return grid


def _read_layout(grid: Grid, xml: str) -> None:
    for tag in re.findall(r"<mergeCell\b([^<>]*+)>", xml):
        if area := parse_area(attributes(tag).get("ref", "")):
            grid.table.merged.append(area)
    for column in map(attributes, re.findall(r"<col\b([^<>]*+)>", xml)):
        if column.get("hidden") in _TRUE:
            grid.table.hidden_columns.append((int(column["min"]), int(column["max"])))
    for text in re.findall(r"<(?:odd|even|first)(?:Header|Footer)\b[^<>]*+>([^<]++)", xml):
        codes = r'&(?:"[^"]*"|K[\w+-]{6}|\d+|[A-Z])'
        words = re.sub(codes, " ", plain_text(unescape(text)).replace("&&", "\0"))
        if words := " ".join(words.replace("\0", "&").split()):
            grid.margins.append(words)


class _RowReader:
    """Turns matches of `CELL` into cells."""

    def __init__(self, book: Book, grid: Grid) -> None:
        self.book, self.grid = book, grid
        self.kinds: dict[str, tuple[str, str]] = {}
        self.shared: dict[str, Cell] = {}

    def read(self, matches: list[tuple[str, str, str, str, str]]) -> list[Cell]:
        if not matches:
            return []
        row, cells, kinds, strings = int(matches[0][1]), [], self.kinds, self.book.strings
        if not 1 <= row <= LAST_ROW or column_number(matches[-1][0]) > LAST_COLUMN:
            raise ValueError(f"row {row} reaches past the edge of a sheet")
        value: Value
        for letters, _, tag, stored, body in matches:
            if not (stored or body):
                continue
            kind, number_format = kinds.get(tag) or self._kind(tag)
            if body.startswith("<is><t>") and not _MARKED.search(body, 7, len(body) - 9):
                value = body[7:-9]
            elif body:
                cell = Cell(row, column_number(letters), None, "", 0, 0, "", number_format)
                if self._fill(cell, kind, body):
                    cells.append(cell)
                continue
            elif kind == "n":
                value = float(stored)
            elif kind == "s":
                value = strings[int(stored)]
            else:
                value = self._value(kind, stored)
            if value != "":
                cell = Cell(row, column_number(letters), value, "", 0, 0, "", number_format)
                if kind == "e":
                    cell.state = "error"
                cells.append(cell)
        return cells

    def _kind(self, tag: str) -> tuple[str, str]:
        found, formats = attributes(tag), self.book.formats
        style = int(found.get("s") or 0)
        self.kinds[tag] = found.get("t") or "n", formats[style] if style < len(formats) else ""
        return self.kinds[tag]

    def _fill(self, cell: Cell, kind: str, body: str) -> bool:
        """Read a cell that holds more than a plain value. False if it turns out empty."""
        if "<f" in body and (formula := FORMULA.search(body)):
            self._read_formula(cell, formula[1], formula[2] or "")
        if kind == "inlineStr":
            cell.value = plain_text(unescape("".join(_TEXT.findall(body))))
        elif (stored := _VALUE.search(body)) and stored[1]:
            cell.value = self._value(kind, stored[1])
            cell.state = "error" if kind == "e" else ""
        elif kind == "str" and "<v" in body:
            cell.value = ""
        return bool(cell.formula) or cell.value not in (None, "")

    def _read_formula(self, cell: Cell, tag: str, text: str) -> None:
        found = attributes(tag) if tag else {}
        kind = found.get("t")
        if text:
            cell.formula = as_shown(unescape(text))
            if kind == "shared":
                self.shared[found.get("si", "")] = cell
        elif kind == "shared" and (first := self.shared.get(found.get("si", ""))):
            cell.formula = shift(first.formula, cell.row - first.row, cell.column - first.column)
        elif kind == "dataTable":
            cell.formula = f"=TABLE({found.get('r1', '')},{found.get('r2', '')})"
        if kind in ("array", "dataTable"):
            alone = Area(cell.row, cell.column, cell.row, cell.column)
            self.grid.table.arrays.append(parse_area(found.get("ref", "")) or alone)
        if cell.formula:
            self.grid.formulas.append(cell)

    def _value(self, kind: str, stored: str) -> Value:
        if kind == "n":
            number = float(stored)
            return number if math.isfinite(number) else None
        if kind == "s":
            return self.book.strings[int(stored)]
        if kind == "b":
            return stored.strip() in _TRUE
        if kind == "d":
            moment = (time if stored[2:3] == ":" else datetime).fromisoformat(stored)
            return to_serial(moment, self.book.from_1904)
        return plain_text(unescape(stored))
