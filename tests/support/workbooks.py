"""Workbooks as an agent saves them: with openpyxl, and so with no stored results."""

import io
from pathlib import Path

from openpyxl import Workbook
from support.verifying import write_case

from sverka.checks.workbooks.catalogue import CHECKS
from sverka.documents.package import open_package, rewrite_package
from sverka.documents.workbook.addresses import address
from sverka.evidence.citations import resolve
from sverka.protocols.verify.inputs import load_case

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


def case_of(*rollouts, task="", sources=None):
    named = {f"r{number}": data for number, data in enumerate(rollouts, 1)}
    root = Path(f"case{len(list(Path().iterdir()))}")
    files = sources or {"notes.txt": "Nothing."}
    return load_case(write_case(root, task or "Build it.", files, named, name="book.xlsx"))


def findings_of(data, **case):
    """What the checks of workbooks say. All their evidence must resolve."""
    case = case_of(data, **case)
    findings = [finding for check in CHECKS for finding in check.run(case)]
    for citation in (citation for finding in findings for citation in finding.evidence):
        assert resolve(citation, case.everything) is None
    return findings


def faults_of(data, **case):
    """For each cell with a fault, its check and the formula that mends it."""
    return {
        f.locator.removeprefix("Main!"): (f.check, f.fix[0].formula if f.fix else None)
        for f in findings_of(data, **case)
        if f.is_fault
    }
