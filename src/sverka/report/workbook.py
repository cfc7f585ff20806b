"""`tieout.xlsx`: one row for each claim, for colleagues who have no sverka."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import xlsxwriter

from sverka.records.citation import Computation, Query
from sverka.records.finding import Finding
from sverka.report import wording as words
from sverka.report.agenda import Agenda

NAME = "tieout.xlsx"
MOST_CHARACTERS = 8_000
MOST_ROWS = 1_048_575
_COLUMNS = {
    "Id": 7, "File": 18, "Place": 16, "Claim": 56, "Value": 14, "Verdict": 13, "Basis": 11,
    "Source": 30, "Source's words": 48, "Derivation": 40, "Sources give": 14, "Reason": 44,
    "Follows from": 9, "Correction": 24, "Decision": 36, "Leads": 30,
}  # fmt: skip
_FILLS = {"refuted": "#FBE3E0", "suspect": "#FDF0D5", "unsupported": "#FDF0D5"}


def write_workbook(agenda: Agenda, folder: Path) -> None:
    """Every cell is written as a string, so that no document's words become a formula or a link."""
    result = agenda.result
    decided = {id: d for d in result.decisions for id in d.covers} | agenda.decisions
    rows = (
        _row(finding, agenda, words.decided(decided[id]) if id in decided else "")
        for id, finding in agenda.findings.items()
    )
    signed = result.signed
    record = [
        ["Case", result.case],
        ["Outcome", f"{words.HEADLINES[result.status]}. {result.summary}"],
        ["Claims", agenda.coverage],
        ["Signature", words.signed(signed) if signed else "Not signed."],
        *([f"Final {name}", sha] for name, sha in (signed.files if signed else {}).items()),
        *([f"{'Checked' if i.rollout else 'Source'} {i.file}", i.sha256] for i in result.inputs),
        *(["Note", note] for note in (*agenda.warnings, *result.notes)),
    ]
    with (folder / NAME).open("wb") as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _sheet(book, "Claims", _COLUMNS, rows)
        _sheet(book, "Record", {"What": 44, "Detail, or SHA-256": 90}, record)


def _sheet(book: Any, name: str, columns: dict[str, int], rows: Iterable[Sequence[str]]) -> None:
    sheet, style = book.add_worksheet(name), {"valign": "top", "text_wrap": True, "num_format": "@"}
    head = book.add_format(style | {"bold": True, "bg_color": "#EEF0F3", "bottom": 1})
    plain = book.add_format(style)
    fills = {verdict: book.add_format(style | {"bg_color": c}) for verdict, c in _FILLS.items()}
    for column, (title, width) in enumerate(columns.items()):
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, title, head)
    last = 0
    for last, row in zip(range(1, MOST_ROWS + 1), rows, strict=False):
        for column, text in enumerate(row):
            if text:
                safe = words.harmless(text[:MOST_CHARACTERS])
                # The library would take such a string for rich text, and write it as XML.
                safe += " " * safe.endswith("</r>")
                sheet.write_string(last, column, safe, fills.get(text, plain))
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, len(columns) - 1)


def _row(finding: Finding, agenda: Agenda, decision: str) -> list[str]:
    changes = agenda.changes.get(finding.id, [])
    made = (words.edit(c) + " (not made)" * (c.state != "applied") for c in changes)
    quotes = dict.fromkeys(words.one_line(quote.quote, 300) for quote in finding.quotes)
    return [
        *(finding.id, finding.file, finding.locator, finding.text, finding.value),
        *(finding.verdict, finding.basis, "\n".join(words.places(finding.evidence))),
        *("\n".join(list(quotes)[:4]), _derivation(finding), finding.derived, finding.reason),
        *(finding.cause, "\n".join(made), decision, "\n".join(words.places(finding.leads))),
    ]


def _derivation(finding: Finding) -> str:
    """Each calculation with its numbers filled in, and each query with its views."""
    lines = []
    for citation in finding.evidence:
        if isinstance(citation, Computation):
            lines.append(f"{_filled(citation)} = {words.figure(citation.result)}")
        elif isinstance(citation, Query):
            lines.append(f"{citation.sql} = {words.figure(citation.result)}")
            lines += (f"where {name} is {sql}" for name, sql in citation.views.items())
    return "\n".join(lines) or finding.working


def _filled(computed: Computation) -> str:
    values = {name: f"{words.figure(value)} [{name}]" for name, value in computed.values.items()}
    values |= {operand.name: words.figure(operand.value) for operand in computed.inputs}
    return re.sub(r"[^\W\d]\w*", lambda name: values.get(name[0], name[0]), computed.expression)
