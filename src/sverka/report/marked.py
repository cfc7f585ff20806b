"""The checked document as blocks of text and tables, cut into runs at its claims."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from sverka.evidence.corpus import Place
from sverka.evidence.layout import blocks_of, cell_at, header_of, row_at
from sverka.records.document import Cell, Document, Table, column_letters
from sverka.records.finding import Finding
from sverka.report.exhibits import label_of

Json = dict[str, Any]
Owner = tuple[str, bool] | None
"""A claim's id, and whether these are the very words judged and not only their sentence."""
MOST_CLAIMS = 8_000
"""Beyond these, only passages with a fault are shown. The workbook lists every claim."""


class MarkedDocument:
    """`view` is what the page draws, and `labels` has each claim that is marked in it."""

    def __init__(self, document: Document, findings: Iterable[Finding]) -> None:
        self._document = document
        self._at: defaultdict[int, list[Finding]] = defaultdict(list)
        self.labels: dict[str, str] = {}
        for finding in findings:
            is_own = (finding.file, finding.rollout) == (document.name, document.rollout)
            if is_own and finding.passage is not None and finding.start is not None:
                self._at[finding.passage].append(finding)
        shown = self._shown()
        blocks = [
            block
            for _, places in groupby(shown, lambda place: id((row_at(place) or [None])[0]))
            for block in self._blocks(list(places))
        ]
        self.view: Json = {
            "name": document.name,
            "format": document.format,
            "blocks": blocks,
            "more": sum(p.kind != "metadata" for p in document.passages) - len(shown),
        }

    def _shown(self) -> list[Place]:
        places, room = [], MOST_CLAIMS
        for index, passage in enumerate(self._document.passages):
            own = self._at.get(index, [])
            is_wanted = room > 0 or any(f.is_fault or f.by == "person" for f in own)
            if passage.kind != "metadata" and is_wanted:
                places.append(Place(self._document, index))
                room -= len(own) or 1
        return places

    def _blocks(self, places: list[Place]) -> list[Json]:
        rows = [row for place in places if (row := row_at(place))]
        if rows:
            return [self._table(rows[0][0], [cells for _, cells in rows])]
        blocks = []
        for place in places:
            passage = place.passage
            for finding in self._at.get(place.index, []):
                self.labels[finding.id] = label_of(passage.text, finding.value, finding.start)
            runs = _runs(passage.text, self._owners(place.index))
            where = {"locator": passage.locator, "passages": [place.index] * 2}
            blocks.append({"kind": passage.kind, "runs": runs} | where)
        return blocks

    def _table(self, table: Table, rows: list[list[Cell]]) -> Json:
        columns = sorted({cell.column for row in rows for cell in row})
        places = {column: number for number, column in enumerate(columns)}
        headers = {row[0].row for block in blocks_of(table) for row in block.headers}
        return {
            "kind": "table",
            "locator": self._document.passages[rows[0][0].passage].locator,
            "passages": [rows[0][0].passage, rows[-1][0].passage],
            "sheet": table.name if table.is_sheet else "",
            "letters": [column_letters(column) for column in columns],
            "rows": [
                {
                    "number": row[0].row,
                    "header": row[0].row in headers,
                    "cells": [[places[cell.column], runs] for cell, runs in self._row(table, row)],
                }
                for row in rows
            ],
        }

    def _row(self, table: Table, row: list[Cell]) -> list[tuple[Cell, list[Any]]]:
        index = row[0].passage
        text, owners = self._document.passages[index].text, self._owners(index)
        for finding in self._at.get(index, []):
            header = header_of(table, cell_at(row, finding.start or 0))
            self.labels[finding.id] = label_of(text, finding.value, finding.start, header)
        return [(c, _runs(c.text, owners[c.start : c.start + len(c.text)])) for c in row]

    def _owners(self, index: int) -> list[Owner]:
        """Each character's claim: a sentence, then the figures in it, then words at fault."""
        text, findings = self._document.passages[index].text, self._at.get(index, [])
        owners: list[Owner] = [None] * len(text)
        is_row = self._document.passages[index].kind == "row"
        for finding in findings:
            if finding.kind == "statement" and not (finding.value and is_row):
                length = len(finding.text)
                if (start := text.rfind(finding.text, 0, (finding.start or 0) + length)) >= 0:
                    owners[start : start + length] = [(finding.id, False)] * length
        for finding in sorted(findings, key=lambda f: (bool(f.fix), -len(f.value))):
            start = finding.start or 0
            owners[start : start + len(finding.value)] = [(finding.id, True)] * len(finding.value)
        return owners


def _runs(text: str, owners: list[Owner]) -> list[Any]:
    """Plain words as a string, and a claim's words as `[words, id, are they the very words]`."""
    runs: list[Any] = []
    at = 0
    for owner, same in groupby(owners):
        words = text[at : at + sum(1 for _ in same)]
        runs.append([words, owner[0], int(owner[1])] if owner else words)
        at += len(words)
    return runs + [text[at:]] * (at < len(text))
