"""Scripted roles for `verify` on several attempts, and a small case for them."""

import re

from support.tying import at, role
from support.verifying import write_case

from sverka.roles.scripted import Scripted

NOTE = "revenue_note.md"
NO_POINTS = {"points": []}


def letters(request, words):
    """The letters of the candidates that have these words."""
    blocks = request.brief.split("## Candidate ")[1:]
    return [block.split()[0] for block in blocks if words in block.partition("\n# ")[0]]


def objects(words, evidence, **more):
    """A resolver that holds these words against each candidate that has them."""

    def answer(request):
        cited = re.sub(r"@<(.*?)>", lambda found: at(request, found[1]), evidence)
        wrong = [f"{letter}: {words}" for letter in letters(request, words)]
        return {
            "points": [{"evidence": cited, "finding": "Another governs.", "wrong": wrong} | more]
        }

    return answer


def picks(words, *rulings, **more):
    """A judge that picks the candidate with these words, and then rules with these lines."""

    def answer(request):
        if request.lane != "pick":
            return role(*rulings)(request)
        base = next(iter(letters(request, words)), words)
        return {"why": "It is the closest.", "base": base, "confirmed": [1]} | more

    return answer


def lenient(request):
    """A challenger that takes every sentence for an opinion, but for the planted one."""
    *real, _planted = re.findall(r"^(S\d+) ", request.brief, re.M)
    return role(*(f"{id} opinion" for id in real))(request)


def revenue_case(root):
    """Two attempts follow a draft. `r02` follows the final report, with a slip."""
    sources = {
        "sales_report_v1.md": "A draft. Revenue in 2025 was €100 million.",
        "sales_report_v3.md": "Final. Revenue in 2025 came to €120 million.",
        "distribution_contract.md": "# Agreement\n\n1. The distributor sells the goods.\n"
        "2. The distributor's annual fee is USD 250,000, payable in US dollars.\n",
    }
    notes = {
        "r01": "Revenue was €100 million.",
        "r02": "Revenue was €121 million.",
        "r03": "Revenue was €100 million in all.",
    }
    return write_case(root, "Write a note on revenue in 2025.", sources, notes, NOTE)


REVENUE_ROLES = {
    "resolver": objects("€100 million", "@<came to>"),
    "challenger": role("1 = 120@<came to>", "S1 ok"),
    "judge": picks("€121", "1 confirm | The final report has another amount."),
}


def revenue_model():
    return Scripted(REVENUE_ROLES)
