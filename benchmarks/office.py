"""What the checks say of clean office rollouts, and what they make of each rollout alone.

Usage: python benchmarks/office.py POOL [--misses]

`sverka eval POOL` scores whole cases. Here each rollout is verified with no rival, so that every
offered correction is made and then scored against the case's labels.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import sverka
from sverka.checks.figures.catalogue import CHECKS
from sverka.evaluation.sets.loading import load_items


def main():
    pool = Path(sys.argv[1])
    counts, checks = Counter(), {check.id for check in CHECKS}
    for item in load_items([pool]):
        name = item.name
        for rollout in sorted((pool / name / "rollouts").iterdir()):
            with tempfile.TemporaryDirectory() as scratch:
                out = Path(scratch, "run")
                result = sverka.verify(pool / name, rollouts=[rollout], model="none", out=out)
                wrong = item.grade(result).problems
            kind = "clean" if item.clean[rollout.name] else "faulty"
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
