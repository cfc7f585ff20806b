"""Tokens in sverka's first briefs, beside one judge that is shown all sources and rollouts.

    python benchmarks/briefs.py POOL

No model is called. A role's first request is counted whole, by our own estimate: instructions,
brief, tools and answer schema. Its later turns are not. The roles are scripted to tie nothing,
so the judge is briefed on every claim.
"""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import sverka
from sverka.language.words import count_tokens
from sverka.roles.scripted import Scripted

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.tying import role

ROOM_FOR_ANY_FILING = 10_000_000


def finds_nothing(request):
    sentences = re.findall(r"^S\d+(?= )", request.brief, re.M)
    blanks = re.findall(r"\[(\d+)\]", request.brief)
    lines = role(*(f"{id} none | Scripted." for id in sentences + blanks))(request)
    return lines | {"points": [], "base": "A", "best": "A", "why": "First.", "reason": "First."}


def main(pool: Path) -> None:
    model = Scripted({"*": finds_nothing}, context_tokens=ROOM_FOR_ANY_FILING)
    with tempfile.TemporaryDirectory() as out:
        sverka.evaluate(pool, model=model, out=out)
    tokens, roles = Counter(), Counter()
    for request in model.requests:
        if not request.turns:
            tokens[request.role] += count_tokens(request.opening)
            roles[request.role] += 1
    for name, total in tokens.items():
        print(f"{name:11} {roles[name]:4} briefs {total:12,} tokens, {total // roles[name]:,} each")
    whole = tokens.pop("baseline")
    print(f"resolver and challenger: {(tokens.total() - tokens['judge']) / whole:.1%} of baseline")
    print(f"with sverka's judge:     {tokens.total() / whole:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
