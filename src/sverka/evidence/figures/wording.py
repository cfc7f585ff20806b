"""How well the words around a claimed figure name a fact."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import PurePosixPath

from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.reading import beside
from sverka.language import units
from sverka.language.cues import cue, without
from sverka.language.glossary import MEASURES, NEUTRAL, SYNONYMS
from sverka.language.periods import Period, find_periods, without_periods
from sverka.language.words import content_words, sentences

# Cutting words short lets "Umsatz" meet "Umsatzerlöse", and "operating" meet "operations".
STEM = 6
SHORT_TASK = 600
"""A task this short is a question, and so names what its answer's figures are."""
# Small whole numbers stay, since they tell "Year 1" from "Year 2", and so do codes like INV-2041.
_AMOUNT = re.compile(
    r"\(\d\)|[$€£]\d[\d,.]*|(?<![\w-])\d+(?:[.,\s]\d+)+|(?<![a-zA-Zа-яА-Я\d#№-])\d{3,}"
    r"|\d+(?= ?(?:%|million|billion|млн|Mio|[万萬亿億]))|[为為是达達约約共]+(?=\s|$)"
)


@lru_cache(maxsize=1 << 16)
def stems(text: str) -> frozenset[str]:
    return frozenset(word[:STEM] for word in content_words(text.replace("_", " ")))


@lru_cache(maxsize=1 << 16)
def terms(text: str) -> frozenset[str]:
    """The words of a label that say what is measured: no period, scale or currency."""
    if not text:
        return frozenset()
    text = _AMOUNT.sub(" ", without_periods(text.replace("_", " ")))
    return frozenset().union(*map(_unmeasured, text.split())) - _neutral()


@lru_cache(maxsize=1 << 16)
def _unmeasured(word: str) -> frozenset[str]:
    return stems(units.currency_pattern().sub(" ", units.scale_pattern().sub(" ", word)))


@cache
def _neutral() -> frozenset[str]:
    return stems(NEUTRAL)


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    return {word: group for line in SYNONYMS for group in [stems(line)] for word in group}


def with_synonyms(words: frozenset[str]) -> frozenset[str]:
    return words.union(*(_synonyms().get(word, ()) for word in words))


@dataclass(slots=True)
class Wording:
    """What a rollout says a figure is."""

    own: frozenset[str]
    """The terms of its own clause, or of its row's label and its column's header."""
    weights: dict[str, float]
    """Those, and for less the terms of its sentence, its heading and the task."""
    text: str
    """Its own words, or the question's if it is a bare answer."""
    wider: str
    periods: list[Period]
    """All that its sentence or its question names."""

    def cover(self, text: str) -> float:
        """More for each word of a label that is named here, and less for each that is not."""
        words = terms(text)
        named = sum([self.weights[word] for word in words if word in self.weights])
        return named and named * (named + 0.5) / (min(len(words), 8) + 0.5)

    def affinity(self, fact: Fact) -> float:
        """How well it names the fact. One word that is the fact's whole label gives 1."""
        near = self.cover(fact.label) + self.cover(fact.header)
        return near + 0.3 * min(2, self.cover(fact.sentence) + self.cover(fact.context[:200]))

    def names(self, text: str) -> bool:
        """Whether its own words include all of a label's."""
        return bool(terms(text)) and terms(text) <= self.own


def wording_of(figure: Figure, task: str) -> Wording:
    text = f"{figure.label} | {figure.header}"
    own, lead = terms(figure.label) | terms(figure.header), _lead(figure)
    question = lead if lead.endswith(("?", "？")) else task if len(task) <= SHORT_TASK else ""
    bare = not figure.cell and not terms(figure.sentence)
    asked = bare or (bool(question) and question is lead)
    weights: dict[str, float] = {}
    levels = [
        (terms(figure.context[:200]), 0.35),
        (terms(question), 1.0 if asked and question else 0.35),
        (terms(lead), 1.0 if bare and not question else 0.45),
        (terms(figure.sentence), 0.6),
        (_implied(f"{text} {question * asked}") or _implied(figure.sentence), 0.8),
        (terms(_before_aside(figure)), 0.9),
        (own, 1.0),
    ]
    for words, weight in levels:
        for word in with_synonyms(words):
            weights[word] = max(weights.get(word, 0), weight if word in words else weight * 0.7)
    if asked:
        text = f"{text} | {question or lead}"
    wider = f"{text} | {figure.sentence} | {lead}"
    named = [n.period for part in wider.split(" | ") for n in find_periods(part)]
    named = named or [n.period for n in find_periods(question)]
    periods = [period.within(figure.period) for period in named]
    return Wording(own, weights, text, wider, list(dict.fromkeys(periods)))


@lru_cache(maxsize=1 << 12)
def _implied(text: str) -> frozenset[str]:
    """The lines that a named measure, such as a margin, is worked out from."""
    text = text.lower()
    return stems(" ".join(lines for name, lines in MEASURES.items() if re.search(name, text)))


def place_words(fact: Fact) -> frozenset[str]:
    """What its file, its sheet and its heading are called, without any word of status."""
    names = f"{PurePosixPath(fact.place.document.name).stem} | {fact.context[:200]}"
    return terms(
        without(("draft", "final", "approved", "superseded", "copy"), names.replace("_", " "))
    )


def level_words(figure: Figure) -> str:
    """Its own words. In "revenue rose to 120", the verb says nothing about what 120 is."""
    if figure.column:
        return f"{figure.label} | {figure.header}"
    words = f"{_moved_to().sub(' ', figure.before)} {figure.after}"
    return f"{words} | {figure.label} | {figure.header}" if figure.cell else words


@cache
def _moved_to() -> re.Pattern[str]:
    verbs = "|".join(cue(name).pattern for name in ("rise", "fall", "change"))
    return re.compile(rf"(?:{verbs})\w*\s?(?:to|auf|до|至|到)\s?$", re.IGNORECASE)


def _before_aside(figure: Figure) -> str:
    """In "North earned 54 million (45%)", the share is North's too."""
    if figure.column or (terms(figure.label) and len(figure.label) > 25):
        return ""
    earlier = [other for other in beside(figure) if other.number.end <= figure.number.start]
    return earlier[-1].label if earlier else ""


def _lead(figure: Figure) -> str:
    """The sentence before a figure's, or the line that introduces it."""
    if figure.cell:
        return ""
    text = figure.place.passage.text
    offset = max(0, figure.number.start - 800)
    earlier = [(a, b) for a, b in sentences(text[offset : figure.number.end])][:-1]
    if earlier:
        return text[offset + earlier[-1][0] : offset + earlier[-1][1]][-300:]
    passages = figure.place.document.passages
    above = passages[figure.place.index - 1].text if figure.place.index else ""
    return above[-300:] if above.rstrip("*").endswith((":", "：", "?", "？")) else ""
