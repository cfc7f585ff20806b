"""Prove a strong model's kept ties again, and see how often the leads hold the place that it cites.

    python benchmarks/kept_ties.py DATA TIES

TIES holds `CASE-clean.json` and `CASE-faulty.json`, each a run's `ties.json`. They quote the data,
so they are not in this repository. On a clean version every claim should hold again.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import sverka

data, folder = map(Path, sys.argv[1:3])
copied = among = 0
for case in sorted([*data.glob("full-size/*/"), *data.glob("long/*/")]):
    for version in ("clean", "faulty"):
        if not (ties := folder / f"{case.name}-{version}.json").exists():
            continue
        with TemporaryDirectory() as out:
            given = {"sources": case / "workspace", "task": case / "spec/task.md", "out": out}
            tied = sverka.check(case / version, ties=ties, model="none", **given)
            bare = sverka.check(case / version, fresh=True, model="none", **given)
        leads = {finding.id: finding.leads for finding in bare.findings}
        for finding in tied.findings:
            is_copy = len(finding.quotes) == 1 and not finding.uses and finding.quotes[0].value
            if finding.kind == "figure" and finding.holds and is_copy:
                place = finding.quotes[0].file, finding.quotes[0].passage
                copied += 1
                among += place in [(lead.file, lead.passage) for lead in leads[finding.id]]
        print(case.name, version, dict(Counter(f.verdict for f in tied.findings)), among, copied)
print(f"The place that a tie copies from is among the leads for {among} of {copied} figures.")
