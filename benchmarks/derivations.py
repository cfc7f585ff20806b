"""How many right arithmetic answers are traced, and how many wrong ones are traced by chance.

Usage: python benchmarks/derivations.py DATA/tatqa.json [--misses]

Each table, with its paragraphs, is a Markdown source. Each answer is checked once as it is and
twice changed: by 3 to 30 percent, and with two digits swapped. Every third table is held out, and
its misses are never printed.
"""

import json
import random
import sys
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

from sverka.checks.figures.tracing import traces
from sverka.documents.reader import read_document
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus


def markdown(context):
    rows = ["| " + " | ".join(row) + " |" for row in context["table"]["table"]]
    rows.insert(1, "|" + " --- |" * len(context["table"]["table"][0]))
    first, *others = [paragraph["text"] for paragraph in context["paragraphs"]]
    return "\n\n".join([first, "\n".join(rows), *others])


def written(value, decimals, scale):
    return f"{value:,.{decimals}f}" + {"percent": "%", "": ""}.get(scale, f" {scale}")


def answers(question, rng):
    """The right answer, then the wrong ones that differ from it as written."""
    value, scale = float(question["answer"]), question["scale"]
    decimals = len(str(question["answer"]).partition(".")[2])
    right = written(value, decimals, scale)
    yield "right", right
    shift = rng.choice((-1, 1)) * rng.uniform(0.03, 0.3)
    if (shifted := written(value * (1 + shift), decimals, scale)) != right:
        yield "shifted", shifted
    digits = [i for i, character in enumerate(right) if character.isdigit()]
    pairs = [(a, b) for a, b in pairwise(digits) if right[a] != right[b]]
    if pairs := [(a, b) for a, b in pairs if a != digits[0] or right[b] != "0"]:
        a, b = rng.choice(pairs)
        yield "swapped", right[:a] + right[b] + right[a + 1 : b] + right[a] + right[b + 1 :]


def trace(folder, sources, question, answer):
    path = folder / "answer.md"
    path.write_text(f"{question}\n\nThe answer is {answer}.\n", encoding="utf-8")
    rollout = Rollout("r", [read_document(path, rollout="r")])
    found = Case("case", question, sources, [rollout]).once(traces)["r"]
    return found[-1] if found and found[-1].figure.place.index else None


def main():
    contexts = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    contexts.sort(key=lambda context: context["table"]["uid"])
    counts, rng = Counter(), random.Random(0)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "report.md")
        for number, context in enumerate(contexts):
            part = "tuning" if number % 3 else "held out"
            source.write_text(markdown(context), encoding="utf-8")
            sources = Corpus([read_document(source)])
            for question in context["questions"]:
                if question["answer_type"] != "arithmetic":
                    continue
                for kind, answer in answers(question, rng):
                    found = trace(Path(scratch), sources, question["question"].strip(), answer)
                    verdict = found.verdict if found else "unread"
                    traced = verdict in ("supported", "qualified")
                    counts[part, kind, "all"] += 1
                    counts[part, kind, "traced"] += traced
                    counts[part, kind, "refuted"] += verdict == "refuted"
                    if "--misses" in sys.argv and part == "tuning" and traced != (kind == "right"):
                        asked = f"{question['question']} {answer} [{question['derivation']}]"
                        print(number, kind, verdict, asked, found.reason[:90] if found else "")
    for part in ("tuning", "held out"):
        for kind in ("right", "shifted", "swapped"):
            total, traced, refuted = (counts[part, kind, n] for n in ("all", "traced", "refuted"))
            print(
                f"{part}, {kind}: {traced}/{total} traced ({traced / total:.1%}), {refuted} refuted"
            )


if __name__ == "__main__":
    main()
