"""Compare review's findings with the labelled comments on five real diffs.

    python benchmarks/comments.py start DATA WORK --model host    # then play the roles
    python benchmarks/comments.py sheet DATA WORK > sheet.md      # once every run has ended
    python benchmarks/comments.py score DATA WORK MATCHES.json

MATCHES.json lists the pairs that name the same fault: [["d1:F2", "d1:C4"], ...]. Roles see copies
of the diffs under neutral names, with no repository and no tools.
"""

import argparse
import json
import shutil
from contextlib import chdir
from pathlib import Path

import sverka
from sverka.api.running import load_result

COUNT = 5
LINES = range(100, 401)


def chosen(data: Path) -> dict[str, dict]:
    """Of the diffs of 100 to 400 lines, sorted by name, five at even steps from the first."""
    index = json.loads((data / "diffs_index.json").read_text(encoding="utf-8"))
    fit = [d for d in index if (data / d["diff"]).read_bytes().count(b"\n") in LINES]
    fit.sort(key=lambda entry: entry["diff"])
    return {f"d{n + 1}": fit[n * len(fit) // COUNT] for n in range(COUNT)}


def start(data: Path, work: Path, model: str) -> None:
    work.mkdir(parents=True, exist_ok=True)
    for name, entry in chosen(data).items():
        patch = shutil.copy(data / entry["diff"], work / f"{name}.diff")
        with chdir(work):
            result = sverka.review(patch, model=model, out=work / name, fresh=True)
        print(f"{result.run}: {result.status}, {len(result.roles)} roles")


def findings(work: Path, name: str) -> dict[str, str]:
    result = load_result(work / name)
    if result.status in ("waiting", "incomplete"):
        raise SystemExit(f"{result.run} is {result.status}. Finish every run first.")
    found = [finding for finding in result.findings if finding.severity]
    return {
        f"{name}:F{n}": f"{f.file} {f.locator} [{f.check}, {f.severity}] {f.text} {f.reason}"
        for n, f in enumerate(found, 1)
    }


def comments(data: Path, name: str, url: str) -> dict[str, str]:
    samples = json.loads((data / "positive_samples.json").read_text(encoding="utf-8"))
    found = [c for sample in samples if sample["githubPrUrl"] == url for c in sample["comments"]]
    return {
        f"{name}:C{n}": f"{c['path']} L{c['from_line']}-L{c['to_line']} {c['note']}"
        for n, c in enumerate(found, 1)
    }


def both(data: Path, work: Path) -> list[tuple[dict[str, str], dict[str, str]]]:
    return [
        (findings(work, name), comments(data, name, entry["githubPrUrl"]))
        for name, entry in chosen(data).items()
    ]


def sheet(data: Path, work: Path) -> None:
    print("Pair a finding with a comment only if both name the same fault in the same code.")
    for ours, theirs in both(data, work):
        for title, rows in (("Findings", ours), ("Labelled comments", theirs)):
            print(f"\n## {title}")
            print(*(f"- {id} {' '.join(text.split())}" for id, text in rows.items()), sep="\n")


def score(data: Path, work: Path, matches: Path) -> None:
    sides = both(data, work)
    ours, theirs = ({id for side in sides for id in side[n]} for n in (0, 1))
    pairs = json.loads(matches.read_text(encoding="utf-8"))
    right, found = ({pair[n] for pair in pairs} for n in (0, 1))
    if unknown := (right - ours) | (found - theirs):
        raise SystemExit(f"Not on the sheet: {sorted(unknown)}")
    precision, recall = len(right) / max(len(ours), 1), len(found) / len(theirs)
    f1 = 2 * precision * recall / (precision + recall) if pairs else 0
    print(f"precision {len(right)}/{len(ours)} = {precision:.1%}")
    print(f"recall {len(found)}/{len(theirs)} = {recall:.1%}\nF1 {f1:.1%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("step", choices=["start", "sheet", "score"])
    parser.add_argument("data", type=lambda path: Path(path).resolve())
    parser.add_argument("work", type=lambda path: Path(path).resolve())
    parser.add_argument("matches", type=Path, nargs="?")
    parser.add_argument("--model", default="host")
    given = parser.parse_args()
    if given.step == "start":
        start(given.data, given.work, given.model)
    elif given.step == "sheet":
        sheet(given.data, given.work)
    else:
        score(given.data, given.work, given.matches)
