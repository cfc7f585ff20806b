"""Whether a claim's evidence is among a search's top five.

python benchmarks/retrieval.py DATA
"""

import json
import sys
from pathlib import Path

from sverka.evidence.corpus import Corpus
from sverka.evidence.search import search
from sverka.records.document import Document, Passage


def in_top_five(row: dict) -> bool:
    passages = [Passage(f"L{number}", text) for number, text in enumerate(row["evidence"])]
    corpus = Corpus([Document("page", Path("page"), "", "text", passages=passages)])
    supporting = {int(number) for group in row["supporting_sentences"] for number in group}
    return any(place.index in supporting for place in search(corpus, row["claim"], limit=5))


def report(what: str, hits: list[bool]) -> None:
    """`hits` is in the order of the cases' names. Every third, from the first, is held out."""
    parts = {"all": hits, "held out": hits[::3], "tuned on": hits[1::3] + hits[2::3]}
    shares = (f"{name} {sum(p) / len(p):.1%} ({sum(p)}/{len(p)})" for name, p in parts.items())
    print(f"{what}: {', '.join(shares)}")


def main(data: Path) -> None:
    rows = map(json.loads, (data / "wice.jsonl").read_text(encoding="utf-8").splitlines())
    supported = sorted(
        (r for r in rows if r["label"] == "supported"), key=lambda r: r["meta"]["id"]
    )
    report("A supporting sentence in the top five", [in_top_five(row) for row in supported])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
