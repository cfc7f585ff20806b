"""Precision and recall of `sverka check` on workbooks with marked faults.

    python benchmarks/workbook_faults.py DATA

A cell is flagged if a `refuted` or `suspect` finding names it. Precision is the mean over the
workbooks with a flag, and recall the mean over those with a mark.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from sverka.documents.workbook.addresses import parse_locator


def flagged(path: Path) -> set[tuple]:
    with TemporaryDirectory() as folder:
        program = Path(sys.executable).with_name("sverka")
        command = [program, "check", path, "--json", "--out", Path(folder, "run")]
        result = json.loads(subprocess.run(command, capture_output=True).stdout)
    cells = set()
    for finding in result["findings"]:
        if finding["verdict"] in ("refuted", "suspect"):
            place = parse_locator(finding["locator"])
            cells |= {(place[0].strip(), *at) for at in place[1].spots()} if place else {("",)}
    return cells


def main() -> None:
    folder = Path(sys.argv[1], "workbook-faults")
    labels = json.loads((folder / "labels.json").read_text())
    precision, recall = {}, {}
    for index, name in enumerate(sorted(labels)):
        marks = {
            (sheet.strip(), *map(int, re.findall(r"\d+", cell)))
            for sheet, cells in labels[name].items()
            for cell in cells
        }
        flags = flagged(folder / name)
        if flags:
            precision[index] = len(flags & marks) / len(flags)
        if marks:
            recall[index] = len(flags & marks) / len(marks)
    for part, thirds in {"tuning": (1, 2), "set aside": (0,), "all": (0, 1, 2)}.items():
        p, r = ([v for i, v in found.items() if i % 3 in thirds] for found in (precision, recall))
        print(f"{part}: precision {fmean(p):.2f} of {len(p)}, recall {fmean(r):.2f} of {len(r)}")


if __name__ == "__main__":
    main()
