"""How much of a rollout's wording the sources hold.

No single paraphrase proves anything, but a text that keeps using words which no source has, or
keeps joining words which no source joins, is the likelier to have made something up.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from sverka.checks.prose.lookup import given_words, is_known, source_languages
from sverka.checks.prose.statements import PROSE_FORMATS
from sverka.checks.prose.support import support_by_rollout
from sverka.checks.task.answering import answering_rollouts
from sverka.evidence.case import Case
from sverka.evidence.search import PassageIndex
from sverka.language.words import content_words
from sverka.language.words_common import DISCOURSE

NEAR = 8
"""Two words belong together where a source has them within this many content words."""
MOST_PLACES = 100
"""A word is looked at in so many places at most, so that a long source costs no more."""
SHORT_SENTENCE = 4
"""Added to the length of each sentence, so that two new words are not a whole new statement."""
PRIOR, USUAL = 12, 0.3
"""Every text starts with so many words of usual quality, so a tiny one cannot look perfect."""


@dataclass(frozen=True, slots=True)
class Grounding:
    """One rollout's sentences against the sources."""

    words: int
    new_words: int
    pairs: int
    new_pairs: int
    worst_sentence: float
    """The largest share of new words in one sentence, which a long text must not dilute."""

    @property
    def share(self) -> float:
        """From 0 to 1."""
        new_words = (self.new_words + PRIOR * USUAL) / (self.words + PRIOR)
        new_pairs = (self.new_pairs + PRIOR * USUAL) / (self.pairs + PRIOR)
        return 1 - (new_words + new_pairs) / 2


def groundings(case: Case) -> dict[str, Grounding]:
    """Empty unless every answer is prose in a language of the sources: all or none are weighed."""
    supports, languages = case.once(support_by_rollout), case.sources.once(source_languages)
    for rollout in answering_rollouts(case):
        documents = [document for document in rollout.documents if document.passages]
        if any(document.format not in PROSE_FORMATS for document in documents):
            return {}
        if any(support.statement.language not in languages for support in supports[rollout.name]):
            return {}
    linking = frozenset(content_words(DISCOURSE))
    said = {
        name: [[word for word in support.words if word not in linking] for support in own]
        for name, own in supports.items()
    }
    pairs = {name: [p for words in own for p in pairwise(words)] for name, own in said.items()}
    joined = _joined(case, set(chain.from_iterable(pairs.values())))
    return {
        name: Grounding(
            words=sum(map(len, own)),
            new_words=sum(not is_known(case, word) for words in own for word in words),
            worst_sentence=max((_novelty(case, words) for words in own), default=0),
            pairs=len(pairs[name]),
            new_pairs=sum(pair not in joined for pair in pairs[name]),
        )
        for name, own in said.items()
    }


def _novelty(case: Case, words: list[str]) -> float:
    return sum(not is_known(case, word) for word in words) / (len(words) + SHORT_SENTENCE)


def _joined(case: Case, pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those of the pairs whose words stand near each other in a source, or are the task's."""
    index, given = case.sources.once(PassageIndex), case.once(given_words)
    partners: defaultdict[str, set[str]] = defaultdict(set)
    for pair in pairs:
        rarer, other = sorted(pair, key=index.count)
        partners[rarer].add(other)
    near: set[frozenset[str]] = set()
    for word, wanted in partners.items():
        beside: set[str] = set()
        for words, at in islice(index.occurrences(word), MOST_PLACES):
            beside.update(words[max(0, at - NEAR) : at + NEAR + 1])
        near.update(frozenset((word, other)) for other in wanted & beside)
    return {pair for pair in pairs if frozenset(pair) in near or given.issuperset(pair)}
