"""Tokens in sverka's first briefs, beside one judge that is shown all sources and rollouts.

    python benchmarks/briefs.py POOL

No model is called. A role's first request is counted whole, by our own estimate: instructions,
brief, tools and answer schema. Its later turns are not. The investigators are scripted to raise a
question, so that the judge is briefed in every case, though with no findings of theirs.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import sverka
from sverka.language.words import count_tokens
from sverka.roles.scripted import Scripted

ROOM_FOR_ANY_FILING = 10_000_000
QUESTION = {"entries": [], "open": [{"question": "Which is right?", "readings": ["A", "B"]}]}


def main(pool: Path) -> None:
    ruling = {"base": "A", "best": "A", "reason": "Scripted."}
    script = {"resolver": QUESTION, "challenger": QUESTION, "*": ruling}
    model = Scripted(script, context_tokens=ROOM_FOR_ANY_FILING)
    with tempfile.TemporaryDirectory() as out:
        result = sverka.evaluate(pool, model=model, out=out)
    if result.status != "passed":
        sys.exit(result.summary)
    tokens, roles = Counter(), Counter()
    for request in model.requests:
        if not request.turns:
            tokens[request.role] += count_tokens(request.opening)
            roles[request.role] += 1
    for role, total in tokens.items():
        print(f"{role:11} {roles[role]:4} briefs {total:12,} tokens, {total // roles[role]:,} each")
    whole = tokens.pop("baseline")
    print(f"resolver and challenger: {(tokens.total() - tokens['judge']) / whole:.1%} of baseline")
    print(f"with sverka's judge:     {tokens.total() / whole:.1%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
