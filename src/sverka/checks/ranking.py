"""Put the rollouts in order with no model. A rank is a guess at the best, and never a verdict.

A score is what the sources hold of a rollout's wording, plus how far the other rollouts agree with
it, less the faults that code found in it. The weights are round numbers from a wide plateau.
"""

from collections import defaultdict
from itertools import chain, pairwise
from statistics import fmean

from sverka.checks.inspection import inspect
from sverka.checks.logs import log_cost
from sverka.checks.rollouts import answering, claims_by_rollout, leading_digits, text_of
from sverka.claims.split import Claims
from sverka.evidence.case import Case, Rollout
from sverka.language.words import content_words
from sverka.records.finding import Finding
from sverka.records.result import Standing
from sverka.records.wording import count

AGREEMENT = 1.5
FAULTS = 4
"""The most that faults can cost. One failed test outweighs all agreement."""
NO_ANSWER = -10.0
NEAR = 8
"""Two words belong together where a source has them within this many words."""
LONG_SOURCES = 20_000
"""Long sources hold almost any word, so at this many words the overlap counts half."""
PRIOR, USUAL = 12, 0.3
"""A text starts with 12 words of which 30% are new, so that saying little cannot look perfect."""


def rank(case: Case) -> list[Standing]:
    """Every rollout, best first. An empty or refusing one comes after all that answer."""
    if len(case.rollouts) == 1:
        return [Standing(rollout=case.rollouts[0].name, score=0, reason="It is the only one.")]
    answers, claims = answering(case), case.once(claims_by_rollout)
    said = {rollout.name: _Said(rollout, claims[rollout.name], case.task) for rollout in answers}
    sources = _SourceWords(case, [words for own in said.values() for words in own.sentences])
    standings = []
    for rollout in case.rollouts:
        if (own := said.get(rollout.name)) is None:
            is_empty = not text_of(rollout).strip()
            score = NO_ANSWER - is_empty
            reason = "It has nothing that could be read." if is_empty else "It declines to answer."
        else:
            faults = [f for f in inspect(case, rollout, claims[rollout.name]) if f.is_fault]
            agreement = fmean([own.agreement(o) for o in said.values() if o is not own] or [0])
            score = sources.overlap(own.sentences) + AGREEMENT * agreement - _cost(faults)
            held = len(own.words & sources.words) / (len(own.words) or 1)
            reason = (
                f"Code found {count(len(faults), 'fault')} in it, the "
                f"sources hold {held:.0%} of its words, and it agrees {agreement:.0%} with "
                "the others. Neither overlap nor agreement is evidence."
            )
            if rollout.log:
                cost, ending = log_cost(rollout.log)
                score, reason = score - cost, f"{ending} {reason}"
        standings.append(Standing(rollout=rollout.name, score=round(score, 4), reason=reason))
    return sorted(standings, key=lambda standing: -standing.score)


def _cost(faults: list[Finding]) -> float:
    """One slip often shows in many places, so each further fault costs less."""
    weight = sum(fault.stakes * (2 if fault.verdict == "refuted" else 1) for fault in faults)
    return FAULTS * weight / (weight + 1)


class _Said:
    """The words and figures of one rollout."""

    def __init__(self, rollout: Rollout, claims: Claims, task: str) -> None:
        texts = [line.text for line in claims.lines] or text_of(rollout).splitlines()
        self.sentences = [content_words(text) for text in texts]
        self.words = set(chain.from_iterable(self.sentences))
        asked = set(content_words(task))
        figures = [
            leading_digits(number)
            for number in claims.numbers.values()
            if number.kind == "amount" and not asked.issuperset(content_words(number.text))
        ]
        self.figures, self.last_figure = set(figures), figures[-1:]

    def agreement(self, other: "_Said") -> float:
        """From 0 to 1. The last figure is often the answer, so it counts on its own."""
        concludes_alike = not other.figures.isdisjoint(self.last_figure)
        shares = _shared(self.figures, other.figures), _shared(self.words, other.words)
        return fmean([*shares, concludes_alike])


def _shared(one: set[str], other: set[str]) -> float:
    return len(one & other) / (len(one | other) or 1)


class _SourceWords:
    """The words of the task and the sources, and which neighbours in `sentences` are near there."""

    def __init__(self, case: Case, sentences: list[list[str]]) -> None:
        beside: defaultdict[str, set[str]] = defaultdict(set)
        for one, other in chain.from_iterable(map(pairwise, sentences)):
            beside[one].add(other)
            beside[other].add(one)
        self.words: set[str] = set()
        self._pairs: set[tuple[str, str]] = set()
        size = 0
        for text in chain([case.task], (place.passage.text for place in case.sources.places())):
            words = content_words(text)
            self.words.update(words)
            for at, word in enumerate(words):
                if word in beside:
                    for other in beside[word].intersection(words[at + 1 : at + 1 + NEAR]):
                        self._pairs.add((word, other))
            if (size := size + len(words)) > 20 * LONG_SOURCES:
                break  # The overlap now counts for next to nothing.
        self._weight = LONG_SOURCES / (LONG_SOURCES + size)

    def overlap(self, sentences: list[list[str]]) -> float:
        """Zero for a text that is all in the sources' words, and less the more of it is new."""
        new = [[word not in self.words for word in words] for words in sentences]
        pairs = [pair for words in sentences for pair in pairwise(words)]
        new_pairs = [self._pairs.isdisjoint((pair, pair[::-1])) for pair in pairs]
        # One invented sentence must not be lost in a long text.
        worst = max((sum(words) / (len(words) + 4) for words in new), default=0)
        return -self._weight * (2 * _share([*chain(*new)]) + _share(new_pairs) + worst)


def _share(is_new: list[bool]) -> float:
    return (sum(is_new) + PRIOR * USUAL) / (len(is_new) + PRIOR)
