"""How many office cases come out right with no model, and what is said of the clean rollouts.

Usage: python benchmarks/office.py DATA/pools/office [--misses]

A result is right when its text matches every `must_match` and no `must_not_match` of the case's
labels, its cells hold the labelled values, and it asks a question wherever one is due. Every third
case is held out: it is counted apart, and its misses are never printed.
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
    found = [f"lacks {p[:40]}" for p in label["must_match"] if not re.search(p, text)]
    found += [f"has {m[0]}" for p in label["must_not_match"] if (m := re.search(p, text))]
    for locator, value in label["cells"].items():
        held = cells.get(locator)
        if not (isinstance(held, float) and math.isclose(held, value, abs_tol=0.006)):
            found.append(f"{locator} is {held}")
    return found + ["no open question"] * (label["open"] and not result.open)


def main():
    pool = Path(sys.argv[1])
    labels = json.loads((pool / "labels.json").read_text(encoding="utf-8"))
    counts = {"tuning": Counter(), "held out": Counter()}
    checks = {check.id for check in CHECKS}
    for number, (name, label) in enumerate(sorted(labels.items())):
        with tempfile.TemporaryDirectory() as scratch:
            result = sverka.verify(pool / name, model="none", out=Path(scratch, "run"))
            wrong = problems(result, label)
        clean = [f for f in result.findings if f.rollout in label["clean_rollouts"]]
        figures = [finding for finding in clean if finding.check in checks]
        is_control = not label["faults"]
        counts["tuning" if number % 3 else "held out"].update(
            {
                "cases": 1,
                "right": not wrong,
                "right with exit 0": not wrong and result.exit_code == 0,
                "wrong with exit 0": bool(wrong) and result.exit_code == 0,
                "controls": is_control,
                "controls passed unedited": is_control
                and result.status == "passed"
                and not result.changes,
                "figures in clean rollouts": len(figures),
                "of them unsupported": sum(f.verdict == "unsupported" for f in figures),
                "refuted in clean rollouts": sum(f.verdict == "refuted" for f in clean),
            }
        )
        if "--misses" in sys.argv and number % 3:
            print(name, result.status, result.base, wrong, [q.question for q in result.open])
            for finding in result.remaining + [f for f in clean if f.is_fault]:
                print(
                    "   ",
                    finding.rollout,
                    finding.verdict,
                    finding.check,
                    finding.value,
                    finding.reason,
                )
    for part, counted in counts.items():
        print(f"{part}: " + ", ".join(f"{name} {count}" for name, count in counted.items()))


if __name__ == "__main__":
    main()
