"""Edit a workbook by patching its XML, since every library's own save loses parts."""

import csv
import io
import math
import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, time

from sverka.documents.workbook.addresses import LAST_ROW, Area, address, parse_locator
from sverka.documents.workbook.arrays import needs_array_entry
from sverka.documents.workbook.comments import add_notes
from sverka.documents.workbook.dependents import Key, Sheets
from sverka.documents.workbook.formats import number_shown_as
from sverka.documents.workbook.formulas import OTHER_FILE, as_shown, as_stored, parse
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.patch import Content, patch_sheet, unshared
from sverka.documents.workbook.read import is_package
from sverka.documents.workbook.results import store_results
from sverka.documents.workbook.runs import Span, restyled_runs, spliced
from sverka.documents.workbook.sheet import sheet_xml
from sverka.records.document import Cell, Document
from sverka.records.edit import Edit, Insert, Remark, Replace, SetCell
from sverka.records.errors import EditError

# Excel's own limits.
MAX_FORMULA = 8_192
MAX_TEXT = 32_767

_REACHES_OUT = re.compile(r"WEBSERVICE|HYPERLINK|IMAGE|RTD|DDE|CALL|REGISTER.*|EXEC|IMPORT\w+|PY")
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14}|[1-9]\d{0,2}(,\d{3}){1,4})(\.\d+)?(%?)")


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    """The workbook with the edits made and all results stored."""
    if not is_package(data):
        raise EditError("This format cannot be edited. Save the workbook as .xlsx.")
    plan = _Plan(document, Book(data))
    for change, _ in edits:
        plan.add(change)
    return store_results(plan.apply(), {*plan.contents, *plan.spans})


def with_results(data: bytes) -> bytes:
    """The workbook with all results stored. The same bytes if they are."""
    return store_results(data, set()) if is_package(data) else data


def create(text: str) -> bytes:
    """A workbook from CSV. Plain numbers become numbers, and everything else stays text."""
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, output = Workbook(), io.BytesIO()
    for row, fields in enumerate(csv.reader(io.StringIO(text, newline="")), 1):
        for column, field in enumerate(fields, 1):
            cell = book.worksheets[0].cell(row, column)
            if number := _PLAIN_NUMBER.fullmatch(field.strip()):
                grouped, decimals, percent = number.groups("")
                cell.value = float(re.sub("[,%]", "", number[0]) + ("e-2" if percent else ""))
                if grouped or decimals or percent:
                    whole = "#,##0" if grouped else "0"
                    cell.number_format = whole + re.sub(r"\d", "0", decimals) + percent
            elif field:
                cell.value = ILLEGAL_CHARACTERS_RE.sub("", field)
                cell.data_type = "s"
    book.save(output)
    return output.getvalue()


class _Plan:
    """The edits, resolved to cells of the workbook as it was."""

    def __init__(self, document: Document, book: Book) -> None:
        self.document, self.book = document, book
        self.sheets = Sheets(document.tables, document.names)
        self.cells = {
            (table.name, cell.row, cell.column): cell
            for table in document.tables
            for row in table.rows
            for cell in row
        }
        self.contents: dict[Key, Content] = {}
        self.spans: dict[Key, list[Span]] = defaultdict(list)
        self.notes: dict[Key, list[str]] = defaultdict(list)

    def add(self, change: Edit) -> None:
        match change:
            case SetCell():
                self._set_cell(change)
            case Replace():
                self._replace(change)
            case Insert():
                self._insert(change)
            case Remark():
                sheet, area = self._place(change.locator, change.passage)
                self.notes[sheet, area.top, area.left].append(change.text[:MAX_TEXT])
            case _:
                raise EditError("A new file cannot be mixed with other edits of it.")

    def apply(self) -> bytes:
        for sheet in self.book.sheets:
            keys = [key for key in (*self.contents, *self.spans) if key[0] == sheet.name]
            notes = {key[1:]: texts for key, texts in self.notes.items() if key[0] == sheet.name}
            if not keys and not notes:
                continue
            xml = before = sheet_xml(self.book, sheet)
            changes = {key[1:]: self.contents.get(key) or self._reworded(key, xml) for key in keys}
            xml = patch_sheet(unshared(xml, set(changes)), changes)
            xml = add_notes(self.book, sheet, xml, notes) if notes else xml
            if xml != before:
                self.book.put(sheet.part, xml.encode())
        cleared = (self.cells.get(key) for key, new in self.contents.items() if not new.formula)
        # A cell that is struck out is not among the cells, and may hold a formula.
        has_struck = any(passage.deleted for passage in self.document.passages)
        if any(cell.formula if cell else has_struck for cell in cleared):
            _unlink_chain(self.book)
        return self.book.save()

    def _place(self, locator: str, passage: int | None = None) -> tuple[str, Area]:
        """Where a locator points. With none, that is the first cell of the first visible sheet."""
        passages, tables = self.document.passages, self.sheets.tables
        if not parse_locator(locator) and passage is not None and 0 <= passage < len(passages):
            locator = passages[passage].locator
        if not locator and tables:
            return min(tables.values(), key=lambda table: table.hidden).name, Area(1, 1, 1, 1)
        written, area = parse_locator(locator) or (locator, None)
        names = self.sheets.named(written) if written else list(tables)
        if area is None or len(names) != 1:
            raise EditError(f"{locator} is no cell of this workbook. Write it as Sheet!A1.")
        return names[0], area

    def _claim(self, key: Key) -> None:
        """Refuse a cell that cannot be changed by itself."""
        sheet, row, column = key
        table, where = self.sheets.tables[sheet], f"{sheet}!{address(row, column)}"
        if key in self.contents:
            raise EditError(f"Two edits change {where}.")
        if any(Area(*a).size > 1 and Area(*a).holds(row, column) for a in table.arrays):
            raise EditError(f"{where} is part of an array formula, which changes only as a whole.")
        if any(Area(*a).holds(row, column) and a[:2] != (row, column) for a in table.merged):
            raise EditError(f"{where} is covered by a merged cell.")
        if any(area.holds(row, column) for area in self.book.table_headers(sheet)):
            raise EditError(f"{where} names a column of a table, which formulas refer to.")

    def _set(self, key: Key, content: Content) -> None:
        if self.contents.get(key) == content:
            return
        self._claim(key)
        value = content.value
        if key in self.spans:
            raise EditError(f"Two edits change {key[0]}!{address(*key[1:])}.")
        if isinstance(value, float) and not math.isfinite(value):
            raise EditError(f"A cell cannot hold {value}.")
        if isinstance(value, str) and len(value) > MAX_TEXT:
            raise EditError(f"A cell cannot hold over {MAX_TEXT:,} characters.")
        self.contents[key] = content

    def _set_cell(self, change: SetCell) -> None:
        sheet, area = self._place(change.locator or "?")
        if area.size > 1:
            raise EditError(f"{change.locator} is more than one cell.")
        content = Content(change.value)
        if change.formula:
            _require_formula(change.formula)
            formula = as_stored(change.formula.strip(), self.sheets.defined)
            is_array = area in self.sheets.tables[sheet].arrays
            is_array = is_array or needs_array_entry(as_shown(formula), self.sheets.ranges)
            content = Content(None, formula, array=area if is_array else None)
        self._set((sheet, area.top, area.left), content)

    def _replace(self, change: Replace) -> None:
        sheet, area = self._place(change.locator, change.passage)
        found = [
            (cell, match.start())
            for row in self.sheets.tables[sheet].rows
            if area.top <= row[0].row <= area.bottom
            for cell in row
            if area.holds(cell.row, cell.column) and change.old
            for match in re.finditer(re.escape(change.old), cell.text)
            if change.start in (None, cell.start + match.start())
        ]
        if len(found) != 1:
            raise EditError(f"{change.old!r} is not in exactly one place in {change.locator}.")
        cell, start = found[0]
        key, span = (sheet, cell.row, cell.column), (start, start + len(change.old), change.new)
        if cell.formula:
            raise EditError(f"{change.old!r} is the result of a formula. Change the formula.")
        if not isinstance(cell.value, str):
            self._set(key, Content(_number_shown_as(spliced(cell.text, [span]), cell)))
        elif span not in self.spans.get(key, ()):
            self._claim(key)
            if any(span[0] < end and start < span[1] for start, end, _ in self.spans[key]):
                raise EditError(f"Two edits change the same words in {change.locator}.")
            self.spans[key].append(span)

    def _reworded(self, key: Key, xml: str) -> Content:
        runs = restyled_runs(self.book, xml, key[1:], self.spans[key])
        return Content(spliced(self.cells[key].text, self.spans[key]), runs=runs)

    def _insert(self, change: Insert) -> None:
        """A new row would move the cells that others refer to, so text goes under the sheet."""
        sheet, area = self._place(change.locator, change.passage)
        used = [row for name, row, _ in (*self.cells, *self.contents) if name == sheet]
        struck = (parse_locator(p.locator) for p in self.document.passages if p.deleted)
        used += [found[1].bottom for found in struck if found and found[0] == sheet]
        row = max([*used, *(a[2] for a in self.sheets.tables[sheet].merged)], default=-1) + 2
        is_read = any(
            name == sheet and read.holds(row, area.left)
            for (owner, _, _), cell in self.cells.items()
            for name, read in self.sheets.inputs(owner, cell.formula)
        )
        if is_read or row > LAST_ROW:
            self.notes[sheet, area.top, area.left].append(change.text[:MAX_TEXT])
        else:
            self._set((sheet, row, area.left), Content(change.text))


def _require_formula(formula: str) -> None:
    """One bad formula makes Excel offer to repair the whole file."""
    import formualizer

    bare = re.sub(r'"[^"]*"', "", formula)
    calls = (name.rpartition("_XLFN.")[2] for name in parse(formula).functions)
    if "|" in bare or OTHER_FILE.search(bare) or any(map(_REACHES_OUT.fullmatch, calls)):
        raise EditError(f"The formula {formula} reaches outside the workbook.")
    if len(formula) > MAX_FORMULA:
        raise EditError(f"A formula cannot have over {MAX_FORMULA:,} characters.")
    try:
        formualizer.parse(as_shown(as_stored(formula.strip())))
    except (formualizer.ParserError, formualizer.TokenizerError) as error:
        raise EditError(f"{formula} is not a formula that Excel can read.") from error


def _number_shown_as(text: str, cell: Cell) -> float:
    value = number_shown_as(text, cell.number_format)
    if value is not None and not isinstance(cell.value, bool | date | time):
        return value
    raise EditError(f"{text!r} is no number in the format of its cell. Set the cell's value.")


def _unlink_chain(book: Book) -> None:
    """Excel rebuilds a missing calculation chain, but one that lists a plain cell is damage."""
    folder, name = posixpath.split(book.main)
    links = book.tree(posixpath.join(folder, "_rels", f"{name}.rels"))
    for link in [link for link in links if link.get("Type", "").endswith("/calcChain")]:
        links.remove(link)
        book.touch(links)
