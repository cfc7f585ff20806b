"""CPU time of tracing figures, at one size and at ten times that size.

Usage: python benchmarks/figure_speed.py [FINANCEBENCH_CASE]

Files are read before the clock starts. With a case folder, its tracing is also compared with the
time that reading it takes.
"""

import os
import random
import sys
import tempfile
import time
from pathlib import Path

from sverka.checks.figures.catalogue import CHECKS
from sverka.protocols.verify.inputs import load_case

REGIONS = ["North", "South", "East", "West"]


def ledger(rng, rows):
    amounts = [[rng.randrange(100, 90_000) for _ in range(6)] for _ in range(rows)]
    lines = ["Order,Date,Region,Channel,Sales,Cost,Freight,Tax,Discount,Units"]
    for n, row in enumerate(amounts):
        day = f"2025-{n % 12 + 1:02}-{n % 28 + 1:02}"
        lines.append(f"O-{n},{day},{REGIONS[n % 4]},{'Web' if n % 3 else 'Shop'},{str(row)[1:-1]}")
    totals = [sum(row[0] for row in amounts[n::4]) for n in range(4)]
    return "\n".join(lines).replace(", ", ","), totals


def note(rng, totals):
    lines = [
        f"{region} had sales of {total:,} in 2025, or {total / sum(totals):.1%} of the total."
        for region, total in zip(REGIONS, totals, strict=True)
    ]
    return "\n\n".join([*lines, f"Market share was {rng.uniform(10, 90):.2f}%."])


def build(folder, *, rows=200, sources=1, rollouts=3):
    rng = random.Random(0)
    table, totals = ledger(rng, rows)
    files = {"spec/task.md": "Report sales by region.", "workspace/ledger.csv": table}
    for n in range(sources - 1):
        text = f"# Visit report {n}\n\nVersion {n % 3 + 1}\n\nSales were {rng.randrange(10**6):,}."
        files[f"workspace/visit_{n}.md"] = text
    for n in range(rollouts):
        files[f"rollouts/r{n}/deliverables/note.md"] = note(rng, totals)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def cpu():
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def measure(name, folder):
    start = cpu()
    case = load_case(folder)
    read = cpu()
    findings = [finding for check in CHECKS for finding in check.run(case)]
    supported = sum(finding.verdict == "supported" for finding in findings)
    times = f"read {read - start:.2f} s, traced {cpu() - read:.2f} s"
    print(f"{name}: {times}, {supported} of {len(findings)} figures supported")


def main():
    os.environ["SVERKA_CACHE"] = "off"
    if sys.argv[1:]:
        measure("given case", Path(sys.argv[1]))
        return
    for size, largest in (("rollouts", 100), ("sources", 2000), ("rows", 100_000)):
        for count in (largest // 10, largest):
            with tempfile.TemporaryDirectory() as scratch:
                build(Path(scratch), **{size: count})
                measure(f"{count:,} {size}", Path(scratch))


if __name__ == "__main__":
    main()
