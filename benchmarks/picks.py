"""How often the pick with no model is a good rollout, beside a plain vote.

python benchmarks/picks.py DATA
"""

import json
import sys
from pathlib import Path
from statistics import mean, stdev

from sverka.checks.registry import run_checks
from sverka.checks.task.answering import answering_rollouts
from sverka.checks.task.content import words_by_rollout
from sverka.evidence.case import Case
from sverka.protocols.verify.inputs import load_case

POOLS = ("ragtruth-qa", "ragtruth-summary", "ragtruth-data2txt", "financebench")


def vote(case: Case) -> str:
    """Without the refusals, the answer that is nearest to the others in figures and words."""
    names = [rollout.name for rollout in answering_rollouts(case) or case.rollouts]
    words = case.once(words_by_rollout)
    figures = {name: {word for word in words[name] if word[0].isdigit()} for name in names}

    def nearness(name: str) -> float:
        pairs = [
            (of[name], of[other]) for of in (words, figures) for other in names if other != name
        ]
        return sum(len(a & b) / len(a | b) for a, b in pairs if a or b)

    return max(names, key=nearness)


def measure(folder: Path, labels: dict) -> dict[str, float]:
    case = load_case(folder)
    pick = run_checks(case).ranking[0].rollout
    lengths = {
        r.name: sum(len(p.text.split()) for d in r.documents for p in d.passages)
        for r in case.rollouts
    }
    return {
        "pick": labels[pick]["good"],
        "vote": labels[vote(case)]["good"],
        "words": lengths[pick],
        "usual": mean(lengths[r.name] for r in answering_rollouts(case) or case.rollouts),
    }


def report(part: str, pools: dict[str, list[dict[str, float]]]) -> None:
    print(f"\n{part:18} cases   pick   vote  words: pick, mean answer")
    means = [{key: mean(r[key] for r in rows) for key in rows[0]} for rows in pools.values()]
    for (pool, rows), m in zip(pools.items(), means, strict=True):
        rates = f"{m['pick']:6.1%} {m['vote']:6.1%}"
        print(f"{pool:18} {len(rows):5} {rates} {m['words']:12.0f} {m['usual']:6.0f}")
    pick, voted = (mean(m[key] for m in means) for key in ("pick", "vote"))
    variances = [stdev(r["pick"] - r["vote"] for r in p) ** 2 / len(p) for p in pools.values()]
    margin = 1.96 * sum(variances) ** 0.5 / len(pools)
    print(f"{'mean':24} {pick:6.1%} {voted:6.1%}  gain {pick - voted:+.1%} ± {margin:.1%} (95%)")


def main(data: Path) -> None:
    results = {}
    for pool in POOLS:
        folder = data / "pools" / pool
        labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
        results[pool] = [
            measure(folder / name, labels[name]["rollouts"]) for name in sorted(labels)
        ]
    report("all", results)
    report("held out", {pool: rows[::3] for pool, rows in results.items()})
    report("tuned on", {pool: rows[1::3] + rows[2::3] for pool, rows in results.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
