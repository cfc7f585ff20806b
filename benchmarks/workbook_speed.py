"""Time and memory of reading and checking large workbooks, beside a full openpyxl load.

    python benchmarks/workbook_speed.py FOLDER

The workbooks are made in FOLDER and kept. Times are processor time, child processes included.
"""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

from openpyxl import Workbook

READ = "from sverka.documents.reader import read_document as read; read({!r})"
LOAD = "import openpyxl; openpyxl.load_workbook({!r})"


def make(path: Path, rows: int, formulas: bool) -> None:
    """Ten columns of orders. With formulas, one column is computed and a summary adds it up."""
    book, chance = Workbook(write_only=True), random.Random(1)
    sheet = book.create_sheet("Orders")
    sheet.append(["Order", "Region", "Product", "Units", "Price", *"ABCD", "Amount"])
    for row in range(2, rows + 2):
        units, price = chance.randint(1, 90), chance.randint(100, 90_000) / 100
        others = [chance.randint(100, 99_999) / 100 for _ in range(4)]
        amount = f"=D{row}*E{row}" if formulas else round(units * price, 2)
        sheet.append(
            [f"A-{row}", f"Region {row % 8}", f"Item {row % 500}", units, price, *others, amount]
        )
    if formulas:
        summary = book.create_sheet("Summary")
        for number in range(8):
            total = f"=SUMIF(Orders!B:B,A{number + 1},Orders!J:J)"
            summary.append([f"Region {number}", total])
    book.save(path)


def measure(*command: object) -> tuple[float, int]:
    """Seconds, and the megabytes of the largest process."""
    environment = os.environ | {"SVERKA_CACHE": "off"}
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert os.waitstatus_to_exitcode(status) in (0, 1)
    return round(usage.ru_utime + usage.ru_stime, 1), usage.ru_maxrss // 1024


def main() -> None:
    folder, python = Path(sys.argv[1]), sys.executable
    folder.mkdir(parents=True, exist_ok=True)
    for kind in ("values", "formulas"):
        for cells in (100_000, 500_000, 1_000_000):
            path, run = folder / f"{kind}-{cells}.xlsx", folder / "run"
            if not path.exists():
                make(path, cells // 10, kind == "formulas")
            shutil.rmtree(run, ignore_errors=True)
            results = {
                "read": measure(python, "-c", READ.format(str(path))),
                "check": measure(Path(python).with_name("sverka"), "check", path, "--out", run),
            }
            if cells == 500_000:
                results["openpyxl"] = measure(python, "-c", LOAD.format(str(path)))
            print(path.name, results, flush=True)


if __name__ == "__main__":
    main()
