"""Whether the disputes over answer cells agree with the labels of a pool of edited workbooks.

    python benchmarks/workbook_answers.py POOL [--show]

Rollouts labelled good should not dispute each other, and each wrong cell should be in a dispute
or have a fault. `--show` lists the misses, and leaves out the third that is set aside.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from sverka.checks.registry import run_checks
from sverka.protocols.verify.inputs import load_case


def score(folder: Path, labels: dict, show: bool) -> Counter[str]:
    inspection, counts = run_checks(load_case(folder)), Counter()
    good = {name for name, label in labels["rollouts"].items() if label["good"]}
    faults = [finding for finding in inspection.findings if finding.is_fault]
    noticed, quarrels = {(finding.rollout, finding.locator) for finding in faults}, set()
    for claim in (claim for claim in inspection.claims if claim.disputed):
        cells = {(m.rollout, m.locator) for p in claim.positions for m in p.mentions}
        noticed |= cells
        if sum(bool(good.intersection(p.rollouts)) for p in claim.positions) > 1:
            quarrels |= {locator for _, locator in cells} & labels["golden"].keys()
    wrong = {
        (n, c) for n, label in labels["rollouts"].items() for c in label.get("wrong_cells", ())
    }
    counts["wrong cells"], counts["of them missed"] = len(wrong), len(wrong - noticed)
    counts["answer cells that good rollouts dispute"] = len(quarrels)
    counts["good rollouts"] = len(good)
    counts["of them with a fault"] = len(good & {finding.rollout for finding in faults})
    if show:
        print(folder.name, sorted(good), inspection.ranking[0].rollout, end=" ")
        print("missed", sorted(wrong - noticed)[:4], "disputed", sorted(quarrels)[:4])
        for finding in [finding for finding in faults if finding.rollout in good][:3]:
            print("   ", finding.rollout, finding.check, finding.locator, finding.reason[:150])
    return counts


def main() -> None:
    pool, show = Path(sys.argv[1]), "--show" in sys.argv
    labels = json.loads((pool / "labels.json").read_text())
    names = sorted(labels)
    parts = {"tuning": [name for index, name in enumerate(names) if index % 3]}
    if not show:
        parts["set aside"] = names[::3]
    for part, chosen in parts.items():
        counts = Counter()
        for name in chosen:
            counts.update(score(pool / name, labels[name], show))
        print(f"{part}:", dict(counts))


if __name__ == "__main__":
    main()
