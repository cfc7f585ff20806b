"""Put the rollouts in order with no model. A rank is a guess at the best, and never a verdict."""

from collections import Counter
from collections.abc import Hashable
from itertools import pairwise
from statistics import fmean

from sverka.checks.inspection import inspect
from sverka.checks.rollouts import answering, claims_by_rollout, text_of
from sverka.claims.split import Claims
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.language.words import content_words
from sverka.records.result import Standing


def rank(case: Case) -> list[Standing]:
    """Every rollout, best first."""
    answers = answering(case)
    claims = case.once(claims_by_rollout)
    agreement = _agreement({r.name: _figures(claims[r.name]) for r in answers})
    standings = []
    for rollout in answers:
        faults = [f for f in inspect(case, rollout, claims[rollout.name]) if f.is_fault]
        overlap = _overlap(rollout, case.sources)
        score = overlap + agreement[rollout.name] - len(faults) / (len(faults) + 1)
        reason = f"Code found {len(faults)} faults. The sources hold {overlap:.0%} of its wording."
        standings.append(Standing(rollout=rollout.name, score=round(score, 3), reason=reason))
    standings.sort(key=lambda standing: -standing.score)
    rest = [r for r in case.rollouts if r.name not in agreement]
    return standings + [
        Standing(rollout=r.name, score=-9, reason="It gives no answer.") for r in rest
    ]


def _figures(claims: Claims) -> set[Hashable]:
    return {f"{number.value:.3g}" for number in claims.numbers.values()}


def _agreement(said: dict[str, set[Hashable]]) -> dict[str, float]:
    holders = Counter(item for items in said.values() for item in items)
    return {n: fmean([(holders[i] - 1) / len(said) for i in own] or [0]) for n, own in said.items()}


def _source_words(sources: Corpus) -> set[Hashable]:
    words = [word for place in sources.places() for word in content_words(place.passage.text)]
    return {*words, *pairwise(words)}


def _overlap(rollout: Rollout, sources: Corpus) -> float:
    words, known = content_words(text_of(rollout)), sources.once(_source_words)
    return fmean([item in known for item in (*words, *pairwise(words))] or [0])
