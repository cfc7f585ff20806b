"""What the checks say of clean office rollouts, and what they make of each rollout alone.

Usage: python benchmarks/office.py POOL [--misses]

`sverka eval POOL` scores whole cases. Here each rollout is verified with no rival, so that every
offered correction is made and then scored against the case's labels.
"""

import json
import math
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import sverka
from sverka.checks.figures.catalogue import CHECKS
from sverka.documents.reader import read_document


def problems(result, label):
    path = Path(result.deliverables or "", label["deliverable"])
    if not path.is_file():
        return ["no deliverable"]
    document = read_document(path)
    cells = {document.locate(t, c): c.value for t in document.tables for r in t.rows for c in r}
    values = [repr(value) for value in cells.values() if isinstance(value, float)]
    text = "\n".join([*(passage.text for passage in document.passages), *values])
    found = [f"lacks {p[-40:]}" for p in label["must_match"] if not re.search(p, text)]
    found += [f"has {m[0]}" for p in label["must_not_match"] if (m := re.search(p, text))]
    for locator, value in label["cells"].items():
        held = cells.get(locator)
        if not (isinstance(held, float) and math.isclose(held, value, abs_tol=0.006)):
            found.append(f"{locator} is {held}")
    return found + ["no open question"] * (label["open"] and not result.open)


def main():
    pool = Path(sys.argv[1])
    labels = json.loads((pool / "labels.json").read_text(encoding="utf-8"))
    counts, checks = Counter(), {check.id for check in CHECKS}
    for name, label in sorted(labels.items()):
        for rollout in sorted((pool / name / "rollouts").iterdir()):
            with tempfile.TemporaryDirectory() as scratch:
                out = Path(scratch, "run")
                result = sverka.verify(pool / name, rollouts=[rollout], model="none", out=out)
                wrong = problems(result, label)
            kind = "clean" if rollout.name in label["clean_rollouts"] else "faulty"
            figures = [finding for finding in result.findings if finding.check in checks]
            found = {
                "rollouts": 1,
                "right": not wrong,
                "wrong with exit 0": bool(wrong) and result.exit_code == 0,
                "exit 0": result.exit_code == 0,
                "edits": len(result.changes),
                "figures": len(figures),
                "unsupported": sum(finding.verdict == "unsupported" for finding in figures),
                "refuted": sum(finding.verdict == "refuted" for finding in result.findings),
            }
            counts.update({(kind, what): count for what, count in found.items()})
            if "--misses" in sys.argv and (wrong or result.exit_code):
                left = [f"{f.verdict} {f.value}" for f in result.remaining]
                print(name, rollout.name, kind, result.status, wrong, left)
    for kind in ("clean", "faulty"):
        print(
            f"{kind}: " + ", ".join(f"{what} {n}" for (k, what), n in counts.items() if k == kind)
        )


if __name__ == "__main__":
    main()
