"""sverka beside the best-of-N judge, on cases short enough for a small local model.

    python benchmarks/short_pools.py DATA COUNT FOLDER --model ollama:NAME

Of the held-out third of the three text pools, it takes the cases that have both a good and a bad
rollout, fewest bytes first. It copies COUNT of them into FOLDER and runs `sverka eval` there.
"""

import json
import shutil
import sys
from pathlib import Path

from sverka.cli.main import run
from sverka.evaluation.sets.loading import load_items

POOLS = ("ragtruth-qa", "ragtruth-summary", "ragtruth-data2txt")


def make_set(data: Path, count: int, folder: Path) -> None:
    items = load_items([data / "pools" / pool for pool in POOLS])
    mixed = [item for item in items if item.held_out and len(set(item.good.values())) == 2]
    mixed.sort(key=lambda item: sum(path.stat().st_size for path in item.reach()))
    folder.mkdir(parents=True)
    labels = {}
    for item in mixed[:count]:
        name = f"{item.set}-{item.name}"
        shutil.copytree(item.folder / item.name, folder / name)
        labels[name] = item.label.model_dump(exclude_unset=True)
    (folder / "labels.json").write_text(json.dumps(labels, indent=1), encoding="utf-8")


if __name__ == "__main__":
    make_set(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
    sys.exit(run(["eval", *sys.argv[3:]]))
