"""What the readers make of ordinary files, and how their time and memory grow.

    python benchmarks/reading.py DATA [--markitdown PATH_OF_ITS_COMMAND]

Each timing is a whole process, start-up included, and the best of three. Needs POSIX.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import pypdfium2

from sverka.documents.listing import list_files
from sverka.documents.reader import read_many

READ = """
import sys
from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
assert all(document.passages for document in read_many(list_files(sys.argv[1])))
"""


def measure(label: str, command: list, cache: str = "off", repeats: int = 3) -> tuple[float, float]:
    """CPU time counts helper processes too. Memory is that of the largest process."""
    runs = []
    for _ in range(repeats):
        started = time.monotonic()
        environment = {**os.environ, "SVERKA_CACHE": cache}
        process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise SystemExit(f"{label} failed")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        runs.append((time.monotonic() - started, usage.ru_utime + usage.ru_stime, megabytes))
    wall, cpu, memory = map(min, zip(*runs, strict=True))
    print(f"{label:36}{wall:7.2f} s {cpu:7.2f} s of CPU {memory:5.0f} MB", flush=True)
    return wall, cpu


def reading(path: Path) -> list:
    return [sys.executable, "-c", READ, path]


def ordinary_files(folder: Path) -> None:
    counts = Counter()
    for document in read_many(list_files(folder)):
        unread = [gap for gap in document.gaps if not gap.minor]
        if unread:
            print(f"  {document.name} {unread[0].locator}: {unread[0].reason}")
            counts["name a part that was not read"] += 1
        elif document.gaps:
            counts["read, with a note on pictures or the like"] += 1
        else:
            counts["read whole" if document.passages else "EMPTY WITH NO REASON"] += 1
    print(f"{counts.total()} ordinary files:", ", ".join(f"{n} {k}" for k, n in counts.items()))


def filings(filing: Path, scratch: Path, markitdown: str) -> None:
    source, longer = pypdfium2.PdfDocument(filing), pypdfium2.PdfDocument.new()
    for _ in range(10):
        longer.import_pages(source)
    longer.save(scratch / "long.pdf")
    wall, cpu = measure(f"PDF, {len(source)} pages", reading(filing))
    measure("  from the cache", reading(filing), cache=str(scratch / "cache"))
    measure(f"PDF, {len(longer):,} pages", reading(scratch / "long.pdf"))
    if markitdown:
        other = measure(f"markitdown, {len(source)} pages", [markitdown, filing], repeats=1)
        print(f"  {other[0] / wall:.1f} times as long, {other[1] / cpu:.1f} times the CPU")


def many_files(scratch: Path) -> None:
    rng = random.Random(1)
    for count in (200, 2000):
        folder = scratch / f"sources-{count}"
        folder.mkdir()
        for number in range(count):
            amounts = [rng.randrange(10**6) for _ in range(60)]
            if number % 2:
                text = "".join(
                    f"Depot {n} shipped **{a:,}** units.\n\n" for n, a in enumerate(amounts)
                )
            else:
                text = "depot,units,cost\n" + "".join(
                    f"D{a % 97},{a},{a / 7:.2f}\n" for a in amounts
                )
            (folder / f"{number}.{'md' if number % 2 else 'csv'}").write_text(text)
        measure(f"{count:,} Markdown and CSV files", reading(folder))
    for rows in (10_000, 100_000):
        lines = (",".join(str(rng.randrange(10**6)) for _ in range(5)) for _ in range(rows))
        (scratch / "table.csv").write_text("a,b,c,d,e\n" + "\n".join(lines))
        measure(f"CSV, {5 * rows:,} cells", reading(scratch / "table.csv"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--markitdown", default=shutil.which("markitdown"))
    options = parser.parse_args()
    os.environ["SVERKA_CACHE"] = "off"
    with tempfile.TemporaryDirectory() as scratch:
        many_files(Path(scratch))
        filings(next(options.data.rglob("CORNING_2022_10K.pdf")), Path(scratch), options.markitdown)
    ordinary_files(options.data / "ordinary-files")


if __name__ == "__main__":
    main()
