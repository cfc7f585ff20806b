"""The rows of the table for statements without figures: who makes one, and who denies it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from sverka.checks.claims.positions import claim_of
from sverka.checks.claims.stakes import MATTERS, asked_share, stakes_of
from sverka.checks.claims.twins import distinct_answers
from sverka.checks.claims.values import naming_words
from sverka.checks.prose.names import names_in
from sverka.checks.prose.statements import Statement, statements_by_rollout
from sverka.checks.task.content import words_by_rollout
from sverka.evidence.case import Case
from sverka.language.words_common import NEGATION
from sverka.records.dispute import Dispute, Mention

ALIKE, SAME_WORDS = 0.5, 0.8
"""The share of words in common at which sentences make one claim, and at which they can clash."""
CANDIDATES = 30
LABEL = 120


@dataclass(frozen=True, slots=True)
class Saying:
    """A sentence, reduced to what can be compared."""

    statement: Statement
    words: frozenset[str]
    """Without the names, which are its value."""
    names: list[re.Match[str]]
    denies: bool


def sentence_claims(case: Case) -> Iterator[Dispute]:
    rollouts = distinct_answers(case)
    if len(rollouts) < 2:
        return
    statements = chain.from_iterable(case.once(statements_by_rollout)[r.name] for r in rollouts)
    for alike in _clusters(_saying(s) for s in statements if _has_no_figure(s)):
        # Every text has sentences of its own, and a row for each would bury the disputes.
        if len(alike) < 2:
            continue
        first = alike[0]
        said = _positions(case, alike)
        speakers = {mention.rollout for mention, _ in said}
        stakes = stakes_of(
            asked=asked_share(case, first.words),
            stated=len(speakers) / len(rollouts),
            prominent=False,
        )
        # Wording is matched less surely than a figure is, so only a clash in it can weigh as much.
        if len({value for _, value in said}) == 1:
            stakes = round(stakes * MATTERS, 2)
        text = first.statement.text
        yield claim_of(text if len(text) <= LABEL else f"{text[:LABEL]}…", stakes, said)


def _has_no_figure(statement: Statement) -> bool:
    return statement.is_sentence and all(
        n.kind not in ("amount", "date") for n in statement.numbers
    )


def _saying(statement: Statement) -> Saying:
    names = list(names_in(statement))
    words = naming_words(NEGATION.sub("", statement.text))
    named = naming_words(" ".join(name[0] for name in names))
    return Saying(statement, words - named or words, names, bool(NEGATION.search(statement.text)))


def _overlap(first: Saying, second: Saying) -> float:
    return 2 * len(first.words & second.words) / (len(first.words) + len(second.words) or 1)


def _clusters(sayings: Iterator[Saying]) -> list[list[Saying]]:
    """Each sentence joins the likest first sentence of a cluster that its rollout is not in."""
    clusters: list[dict[str, Saying]] = []
    firsts: list[Saying] = []
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for saying in sayings:
        rollout = saying.statement.place.document.rollout
        shared = Counter(n for word in sorted(saying.words) for n in holders[word][:CANDIDATES])
        free = [n for n, _ in shared.most_common(CANDIDATES) if rollout not in clusters[n]]
        best = max(free, key=lambda n: _overlap(saying, firsts[n]), default=None)
        if best is not None and _overlap(saying, firsts[best]) >= ALIKE:
            clusters[best][rollout] = saying
            continue
        for word in saying.words:
            holders[word].append(len(clusters))
        clusters.append({rollout: saying})
        firsts.append(saying)
    return [list(cluster.values()) for cluster in clusters]


def _positions(case: Case, alike: list[Saying]) -> list[tuple[Mention, str]]:
    """How each sentence stands to the first: it agrees, denies it, or names someone else."""
    first, agreeing, said = alike[0], [alike[0]], []
    agreed, start = "says so", 0
    for saying in alike[1:]:
        close = _overlap(saying, first) >= SAME_WORDS and len(saying.words ^ first.words) <= 2
        own, theirs = _own_name(case, saying, first), _own_name(case, first, saying)
        if close and own and theirs:
            said.append((saying.statement.mention(own.start()), own[0]))
            agreed, start = theirs[0], theirs.start()
        elif close and saying.denies != first.denies:
            said.append((saying.statement.mention(), "says the opposite"))
        else:
            agreeing.append(saying)
    return [(s.statement.mention(start if s is first else 0), agreed) for s in agreeing] + said


def _own_name(case: Case, saying: Saying, other: Saying) -> re.Match[str] | None:
    """A name in one sentence that the other's rollout has nowhere."""
    theirs = case.once(words_by_rollout)[other.statement.place.document.rollout]
    return next((name for name in saying.names if theirs.isdisjoint(naming_words(name[0]))), None)
