"""Every edit that the figure checks offer on the pools, and whether their evidence resolves.

Usage: python benchmarks/figure_edits.py POOL... [--show] [--audit]

An edit to a rollout that the labels call good or clean may have turned a right value wrong, so
each such edit is printed, to be read against the source. `--show` prints the other edits too,
except in every third case, which is held out. `--audit` resolves every citation as well.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from sverka.checks.figures.catalogue import CHECKS
from sverka.evidence.citations import resolve
from sverka.protocols.verify.inputs import load_case


def is_good(label, rollout):
    if "clean_rollouts" in label:
        return rollout in label["clean_rollouts"]
    return bool(label["rollouts"][rollout]["good"])


def measure(pool):
    labels = json.loads((pool / "labels.json").read_text(encoding="utf-8"))
    counts = Counter()
    for number, name in enumerate(sorted(labels)):
        case = load_case(pool / name)
        for finding in (finding for check in CHECKS for finding in check.run(case)):
            good = is_good(labels[name], finding.rollout)
            counts["figures"] += 1
            counts["edits"] += len(finding.fix)
            counts["edits in good rollouts"] += len(finding.fix) * good
            counts["refuted in good rollouts"] += good and finding.verdict == "refuted"
            shown = "--show" in sys.argv and number % 3
            if finding.fix and (good or shown):
                new = [getattr(edit, "new", None) or edit.value for edit in finding.fix]
                print(
                    name,
                    finding.rollout,
                    "good" if good else "bad",
                    finding.check,
                    finding.value,
                    new,
                )
                print(f"    {finding.text[:240]!r}\n    {finding.reason}")
            for citation in finding.evidence if "--audit" in sys.argv else ():
                problem = resolve(citation, case.everything)
                counts.update({"citations": 1, "citations that fail": bool(problem)})
                if problem and number % 3:
                    print(name, finding.rollout, finding.value, problem)
    print(f"{pool.name}: " + ", ".join(f"{what} {count}" for what, count in counts.items()))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        if not argument.startswith("--"):
            measure(Path(argument))
