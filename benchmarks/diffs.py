"""Parse and route real diffs, and cover a very large one. No model is called.

python benchmarks/diffs.py DATA/code-review
"""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import chdir
from pathlib import Path

import sverka
from sverka.language.words import count_tokens
from sverka.protocols.review.anchors import placed
from sverka.protocols.review.change import load_change
from sverka.protocols.review.subject import select
from sverka.records.finding import Finding
from sverka.roles.scripted import Scripted

_ADDED = re.compile(r"(?m)^\d+ \+ .*marker_(\d+)")


def approving() -> Scripted:
    """Its router clears every veto, so only the prisms of the sure rules are counted."""
    router = {"cleared": ["security", "tenancy", "gating", "data-integrity"]}
    done = {"checked": "All.", "vote": "done"}
    return Scripted({"router": router, "prism": {"verdict": "pass"}, "*": done})


def route(data: Path) -> None:
    """Tokens are those of each role's first request, by our own estimate."""
    counts, sizes, seen = [], [], Counter()
    anchored = lines = 0
    print("| Diff | Files | Not reviewed | Prisms | Diff tokens | Tokens sent |\n|" + "---|" * 6)
    for entry in json.loads((data / "diffs_index.json").read_text(encoding="utf-8")):
        patch, model = data / entry["diff"], approving()
        result = sverka.review(patch, model=model)
        prisms = result.details["rounds"][0]["prisms"]
        diff = sum(map(count_tokens, {request.shared for request in model.requests}))
        sent = sum(count_tokens(request.opening) for request in model.requests)
        row = (len(result.coverage.files), len(result.coverage.unread), len(prisms), diff, sent)
        print(f"| {patch.stem} | {' | '.join(f'{n:,}' for n in row)} |")
        counts.append(len(prisms))
        sizes.append((diff, sent))
        seen.update(prisms.keys())
        change = load_change(select(Path(), file=patch, leave_out=[]).subject)
        for file in change.files:
            for line in (n for n in file.lines if n.sign != " " and len(n.text.strip()) > 3):
                fault = Finding(file=file.path, text="", verdict="suspect", check="", reason="")
                found = placed(change, fault, line.number, line.text)
                anchored += found.locator == f"L{line.position}"
                lines += 1
    print(f"\nPrisms: median {statistics.median(counts)}, {min(counts)} to {max(counts)}")
    print(
        "Median tokens, diff and sent:", *(statistics.median(n) for n in zip(*sizes, strict=True))
    )
    print("Diffs for each prism:", dict(seen.most_common()))
    print(f"Changed lines that anchor to themselves: {anchored:,} of {lines:,}")


def cover(lines: int, files: int, **caps: int) -> None:
    """Every added line must reach the regression prism and both voters."""
    folder = Path(f"large-{lines}-{files}")
    subprocess.run(["git", "init", "--quiet", folder], check=True)
    for number in range(files):
        body = (f"total = total + marker_{n}(rows, 3)\n" for n in range(number, lines, files))
        (folder / f"part_{number}.py").write_text("".join(body), encoding="utf-8")
    model = approving()
    result = sverka.review(folder=folder, model=model, **caps)
    covered = min(
        len(
            {
                n
                for r in model.requests
                if who in f"{r.role} {r.lane}"
                for n in _ADDED.findall(r.shared)
            }
        )
        for who in ("regression", "voter", "skeptic")
    )
    parts = result.details["rounds"][0]["parts"]
    print(
        f"{lines:,} lines in {files} files: {result.status}, {covered:,} covered, {parts} parts, "
        f"{result.usage.model_calls} calls, {result.usage.input_tokens:,} tokens"
    )


if __name__ == "__main__":
    data = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        os.environ["XDG_CACHE_HOME"] = scratch
        route(data)
        for lines, caps in ((5_000, {}), (20_000, {}), (80_000, {"max_tokens": 10**7})):
            cover(lines, 1, **caps)
            cover(lines, lines // 50, **caps)
