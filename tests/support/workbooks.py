"""Workbooks as an agent saves them: with openpyxl, and so with no stored results."""

import io

from openpyxl import Workbook

from sverka.documents.package import open_package, rewrite_package
from sverka.documents.workbook.addresses import address

SHEET = "xl/worksheets/sheet1.xml"


def book(rows=(), *, then=None, others=None, **cells):
    """The sheet `Main` from rows, with some cells set over them. `others` are rows by sheet."""
    workbook, output = Workbook(), io.BytesIO()
    workbook.active.title = "Main"
    for name, own in {"Main": rows, **(others or {})}.items():
        sheet = workbook[name] if name in workbook else workbook.create_sheet(name)
        for number, row in enumerate(own, 1):
            sheet.append([v.replace("§", str(number)) if isinstance(v, str) else v for v in row])
    for name, value in cells.items():
        workbook["Main"][name] = value
    if then:
        then(workbook["Main"])
    workbook.save(output)
    return output.getvalue()


def respelled(data, *pairs, part=SHEET):
    """The workbook with some of its XML replaced."""
    xml = open_package(data).read(part).decode()
    for old, new in pairs:
        assert old in xml
        xml = xml.replace(old, new)
    return rewrite_package(data, {part: xml.encode()})


def cells_of(document, sheet=0):
    return {address(c.row, c.column): c for row in document.tables[sheet].rows for c in row}
