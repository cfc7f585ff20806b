"""Compare review's findings with the labelled comments on five real diffs.

    python benchmarks/comments.py DATA/code-review FOLDER --model M --matcher-model M

It makes a labelled set in FOLDER and runs `sverka eval` on it, with any further options. Roles see
each diff alone, with no repository and no tools. The catch rate is the recall.
"""

import json
import shutil
import sys
from pathlib import Path

from sverka.cli.main import run

COUNT = 5
LINES = range(100, 401)


def chosen(data: Path) -> dict[str, dict]:
    """Of the diffs of 100 to 400 lines, sorted by name, five at even steps from the first."""
    index = json.loads((data / "diffs_index.json").read_text(encoding="utf-8"))
    fit = [d for d in index if (data / d["diff"]).read_bytes().count(b"\n") in LINES]
    fit.sort(key=lambda entry: entry["diff"])
    return {f"d{n + 1}": fit[n * len(fit) // COUNT] for n in range(COUNT)}


def make_set(data: Path, folder: Path) -> None:
    samples = json.loads((data / "positive_samples.json").read_text(encoding="utf-8"))
    folder.mkdir(parents=True)
    labels = {}
    for name, entry in chosen(data).items():
        shutil.copyfile(data / entry["diff"], folder / f"{name}.diff")
        faults = [
            {"file": c["path"], "lines": [c["from_line"], c["to_line"]], "note": c["note"]}
            for sample in samples
            if sample["githubPrUrl"] == entry["githubPrUrl"]
            for c in sample["comments"]
        ]
        labels[name] = {"diff": f"{name}.diff", "faults": faults}
    (folder / "labels.json").write_text(json.dumps(labels, indent=1), encoding="utf-8")


if __name__ == "__main__":
    make_set(Path(sys.argv[1]), Path(sys.argv[2]))
    sys.exit(run(["eval", *sys.argv[2:]]))
