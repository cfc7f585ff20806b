"""How many formulas reproduce Excel's stored result once it is stripped.

python benchmarks/recalculation.py DATA [--show]
"""

import re
import sys
from collections import Counter
from pathlib import Path

from sverka.documents.package import open_package, rewrite_package
from sverka.documents.workbook.dependents import Dependents, Sheets
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.formulas import parse
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.read import read_grids
from sverka.documents.workbook.recalculate import recalculate

VOLATILE = {"NOW", "TODAY", "RAND", "RANDBETWEEN", "RANDARRAY", "CELL", "INFO"}
STORED = re.compile(rb"(</f>|<f\b[^<>]*/>)\s*<v\b[^<>]*?(?:/>|>[^<]*</v>)")


def stripped(data: bytes) -> bytes:
    archive = open_package(data)
    sheets = [name for name in archive.namelist() if "worksheets/" in name]
    return rewrite_package(data, {name: STORED.sub(rb"\1", archive.read(name)) for name in sheets})


def formulas(data: bytes, *, calculate: bool):
    book = Book(data)
    grids = read_grids(book)
    if calculate:
        recalculate(book, grids)
    cells = {(name, c.row, c.column): c for name, grid in grids.items() for c in grid.formulas}
    return cells, Sheets([grid.table for grid in grids.values()], book.names())


def score(path: Path, show: bool) -> Counter[str]:
    data, counts = path.read_bytes(), Counter()
    stored, sheets = formulas(data, calculate=False)
    computed, _ = formulas(stripped(data), calculate=True)
    as_saved, _ = formulas(data, calculate=True)
    seeds = [key for key, cell in stored.items() if VOLATILE & set(parse(cell.formula).functions)]
    volatile = Dependents(sheets).reach(seeds)
    for key, cell in stored.items():
        if key in volatile or cell.value is None:
            continue
        ours = computed[key]
        outcome = "reproduced" if same(cell.value, ours.value) else "different"
        outcome = "uncomputed" if ours.state == "uncomputed" else outcome
        counts[outcome] += 1
        counts["called stale as saved"] += as_saved[key].state == "stale"
        if show and outcome != "reproduced" and counts[outcome] <= 2:
            print(outcome, path.name, key, cell.formula[:70], repr(cell.value), repr(ours.value))
    if show and counts["different"] + counts["uncomputed"]:
        print("  ", path.name, dict(counts))
    return counts


def main() -> None:
    show = "--show" in sys.argv
    for name in ("recalculation", "workbook-faults"):
        paths = sorted(Path(sys.argv[1], name).glob("*.xlsx"))
        parts = {"tuning": [path for index, path in enumerate(paths) if index % 3]}
        if not show:
            parts["set aside"] = paths[::3]
        for part, chosen in parts.items():
            counts = sum((score(path, show) for path in chosen), Counter())
            total = counts["reproduced"] + counts["different"] + counts["uncomputed"]
            print(f"{name}, {part}: {counts['reproduced'] / total:.2%} of {total}", dict(counts))


if __name__ == "__main__":
    main()
