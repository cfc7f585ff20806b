"""Every accuracy figure that needs no model.

    python benchmarks/accuracy.py DATA

Each command is printed before its output, so that any one can be run alone. The evaluations' pages
stay in .sverka/runs.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from sverka.runs.folder import RUNS

HERE = Path(os.path.relpath(Path(__file__).parent))
POOLS = {
    "picks": ["ragtruth-qa", "ragtruth-summary", "ragtruth-data2txt", "financebench"],
    "office": ["office"],
    "workbooks": ["spreadsheetbench"],
}
# Each script, and what it is given of the data.
SCRIPTS = {
    "no_model": "",
    "ordinary_files": "ordinary-files",
    "retrieval": "",
    "recalculation": "",
    "workbook_faults": "",
    "word_and_slides": "",
    "diffs": "code-review",
    "briefs": "pools/financebench",
}


def commands(data: Path, out: Path) -> list[list]:
    found = []
    evaluate = ["-m", "sverka", "eval", "--model", "none", "--quiet"]
    for name, pools in POOLS.items():
        whole = out / name
        found.append([*evaluate, *(data / "pools" / pool for pool in pools), "--out", whole])
        found.append([*evaluate, whole, "--part", "held-out", "--out", f"{whole}-held-out"])
    found += [[HERE / f"{script}.py", data / given] for script, given in SCRIPTS.items()]
    return [*found, [HERE / "gate.py"]]


def main(data: Path) -> int:
    RUNS.mkdir(parents=True, exist_ok=True)
    failed = 0
    for command in commands(data, Path(tempfile.mkdtemp(prefix="accuracy-", dir=RUNS))):
        print("\n$ python", shlex.join(map(str, command)), flush=True)
        failed += bool(subprocess.run([sys.executable, *command], check=False).returncode)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
