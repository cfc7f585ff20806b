"""How much of each sentence the sources hold.

Code cannot judge a paraphrase, so only a sentence that a source has word for word is supported.
The rest are unchecked, and point at the nearest passage.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from sverka.checks.prose.lookup import cite_sentence, given_words
from sverka.checks.prose.statements import Statement, statements_by_rollout
from sverka.evidence.case import Case
from sverka.evidence.corpus import Place
from sverka.evidence.search import PassageIndex
from sverka.language.words import tokens
from sverka.records.finding import Finding

CHECK = "sentence"


@dataclass(frozen=True, slots=True)
class Support:
    """One sentence against the sources."""

    statement: Statement
    nearest: Place | None
    words: list[str]
    """Its content words, without figures, which are traced by other checks."""
    new: list[str]
    """Those of them that neither a source nor the task has."""


def support_by_rollout(case: Case) -> dict[str, list[Support]]:
    """Get it with `case.once`."""
    index, given = case.sources.once(PassageIndex), case.once(given_words)
    found: dict[str, list[Support]] = {}
    for rollout, statements in case.once(statements_by_rollout).items():
        found[rollout] = []
        for statement in statements:
            if statement.is_sentence:
                words = [word for word in statement.words if word[0].isalpha()]
                new = [word for word in words if word not in index and word not in given]
                number = index.nearest(statement.words)
                nearest = None if number is None else index.places[number]
                found[rollout].append(Support(statement, nearest, words, new))
    return found


def check_sentences(case: Case) -> Iterator[Finding]:
    for supports in case.once(support_by_rollout).values():
        for support in supports:
            # A sentence with a figure is counted through its figure.
            if not any(number.kind == "amount" for number in support.statement.numbers):
                yield _judge(support)


def _judge(support: Support) -> Finding:
    statement = support.statement
    if support.nearest is None:
        reason = "No passage of the sources is on this subject."
        return statement.finding(CHECK, "unchecked", reason, stakes=0.3)
    quote = cite_sentence(support.nearest, statement.words)
    where = f"{quote.file}, {quote.locator}"
    # Part of a sentence may say the opposite of the whole, so the whole must match.
    if tokens(quote.quote) == tokens(statement.text):
        reason = f"The sentence stands in {where}."
        return statement.finding(CHECK, "supported", reason, evidence=[quote], stakes=0.3)
    held = len(support.words) - len(support.new)
    reason = (
        f"Code cannot judge a paraphrase. The sources have {held} of its {len(support.words)} "
        f"main words, and the nearest passage is {where}."
    )
    return statement.finding(CHECK, "unchecked", reason, evidence=[quote], stakes=0.3)
