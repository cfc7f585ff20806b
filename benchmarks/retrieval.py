"""Whether the evidence reaches a model: in a first brief, and among a search's top five.

python benchmarks/retrieval.py DATA
"""

import json
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sverka.checks.registry import run_checks
from sverka.evidence.corpus import Corpus
from sverka.evidence.search import search
from sverka.language.words import count_tokens
from sverka.protocols.verify.briefs import BRIEF_TOKENS, Dossier
from sverka.protocols.verify.inputs import load_case
from sverka.protocols.verify.lineup import line_up
from sverka.records.document import Document, Passage

RESERVED = 2000
"""For the role's instructions and code's findings, which share the brief."""
SUBSTANTIAL = 400
"""Characters of a page. A heading alone shows a model where to look, but not what is there."""


def shown_of_pages(folder: Path, pages: list[int]) -> tuple[int, int]:
    """The most characters that the brief shows of any of these pages, and its size in tokens."""
    case = load_case(folder)
    with TemporaryDirectory() as scratch:
        lineup = line_up(case, Path(scratch))
        brief = Dossier(case, run_checks(case), lineup, BRIEF_TOKENS).shared(RESERVED)
    shown = [sum(map(len, re.findall(rf"(?m)^\[\S+\] p{page}: (.*)", brief))) for page in pages]
    return max(shown), count_tokens(brief) + RESERVED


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

    pool = data / "pools" / "financebench"
    labels = json.loads((pool / "labels.json").read_text(encoding="utf-8"))
    briefs = [
        shown_of_pages(pool / name, labels[name]["evidence_pages"]) for name in sorted(labels)
    ]
    report("A passage of an evidence page in the brief", [shown > 0 for shown, _ in briefs])
    report(f"{SUBSTANTIAL} characters of one", [shown >= SUBSTANTIAL for shown, _ in briefs])
    print(f"Largest brief: {max(tokens for _, tokens in briefs):,} tokens")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
