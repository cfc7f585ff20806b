"""`sverka read`: a file as the checks see it."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from sverka.documents.reader import read_document
from sverka.records.document import Document, Passage

# A file must not be able to steer the terminal that shows it.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LOCATOR_WIDTH = 28


def read(
    file: Path, /, *, as_json: Annotated[bool, Parameter(name="--json", negative="")] = False
) -> int:
    """Print a file as the checks see it. Exits 1 if a part of it could not be read.

    Parameters
    ----------
    file
        The file to read.
    as_json
        Print one JSON object per passage.
    """
    document = read_document(file)
    for line in _objects(document) if as_json else _lines(document):
        sys.stdout.buffer.write(line.encode(errors="replace") + b"\n")
    sys.stdout.flush()
    for gap in document.gaps:
        place = " ".join(filter(None, (document.name, gap.locator)))
        heading = "Note" if gap.minor else "Not read"
        print(_CONTROLS.sub("\ufffd", f"{heading}: {place}: {gap.reason}"), file=sys.stderr)
    return int(any(not gap.minor for gap in document.gaps))


def _objects(document: Document) -> Iterator[str]:
    cells = _cell_details(document)
    for index, passage in enumerate(document.passages):
        fields = {"file": document.name, **asdict(passage)}
        if label := document.page_labels.get(passage.locator):
            fields["printed_page"] = label
        if index in cells:
            fields["cells"] = cells[index]
        yield json.dumps(fields, ensure_ascii=False, default=str)


def _lines(document: Document) -> Iterator[str]:
    cells = _cell_details(document)
    width = min(max((len(p.locator) for p in document.passages), default=0), _LOCATOR_WIDTH)
    labels = dict(document.page_labels)
    for index, passage in enumerate(document.passages):
        if label := labels.pop(passage.locator, ""):
            yield _CONTROLS.sub("\ufffd", f"{passage.locator:<{width}}  [printed as page {label}]")
        notes = [f"[{note}]" for note in _notes(passage, cells.get(index, []))]
        text = "\n".join([passage.text, *notes]).replace("\n", "\n" + " " * (width + 2))
        yield _CONTROLS.sub("\ufffd", f"{passage.locator:<{width}}  {text}")


def _notes(passage: Passage, cells: list[dict[str, Any]]) -> Iterator[str]:
    if passage.hidden:
        yield "hidden"
    if passage.deleted:
        yield f"deleted: {passage.deleted}"
    for remark in passage.remarks:
        yield f"remark: {remark}"
    for cell in cells:
        if facts := [cell[key] for key in ("formula", "state") if key in cell]:
            yield f"{cell['locator']}: {', '.join(facts)}"


def _cell_details(document: Document) -> dict[int, list[dict[str, Any]]]:
    """What a sheet's cells hold beyond their text, by the passage that shows them."""
    details: dict[int, list[dict[str, Any]]] = {}
    for table in document.tables:
        for row in table.rows if table.is_sheet else ():
            for cell in row:
                facts = {"locator": document.locate(table, cell), "value": cell.value}
                for key in ("formula", "number_format", "comment", "state"):
                    if fact := getattr(cell, key):
                        facts[key] = fact
                details.setdefault(cell.passage, []).append(facts)
    return details
