"""Amendments and corrections: the new figure that each sets, and the old one that it means."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.wording import terms, with_synonyms
from sverka.evidence.versions import Version
from sverka.language.cues import says
from sverka.language.dates import find_dates

_CLAUSE = re.compile(
    r"(?i)(?:clause|section|article|paragraph|§|ziffer|abschnitt|пункт[а-я]*|п\.|стать[а-я]+"
    r"|раздел[а-я]*|第) ?(\d{1,2}(?:\.\d{1,2})*)"
)
_OLD = re.compile(
    r"(?i)(?:\b(?:from|instead of|rather than|not|previously|was|replac(?:es?|ing)(?! by| with)"
    r"|in place of|von|statt|nicht|bisher|со?|вместо|не|ранее)"
    r"|[由从從原非]|不是|[之此]前的?)\W{0,3}(?:\w+ )?$"
)


@dataclass(frozen=True, slots=True)
class Amendment:
    """A figure that a later document puts in place of another."""

    new: Figure
    old: Figure | None
    """The former value, where the amendment repeats it."""
    clauses: tuple[str, ...]
    version: Version
    effective: tuple[int, int, int] | None


def amendments_in(version: Version) -> Iterator[Amendment]:
    reading = reading_of(version.document)
    texts = [passage.text for passage in version.document.passages]
    effective = next((day for text in texts if (day := _effective(text))), None)
    sentences = defaultdict(list)
    for figure in reading:
        sentences[figure.row].append(figure)
    for figures in sentences.values():
        sentence = figures[0].sentence
        if not _sets_a_figure(sentence, version):
            continue
        clauses = tuple(_CLAUSE.findall(sentence))
        old = [f for f in figures if _OLD.search(f.before) or says("former", f.header)]
        # "A price of 4.80" is "ein Preis von 4,80", and with no other figure it is the new one.
        if len(figures) == 1 and re.search(r"(?i)\b(?:von|с)\s$", figures[0].before):
            old = []
        for new in (f for f in figures if f not in old):
            alike = [
                f for f in figures if kind_of(f) == kind_of(new) and f.currency == new.currency
            ]
            former = [f for f in alike if f in old]
            if len(alike) - len(former) == 1 and len(former) <= 1:
                day = _effective(sentence) or effective
                yield Amendment(new, next(iter(former), None), clauses, version, day)


def _sets_a_figure(sentence: str, version: Version) -> bool:
    """A mail sets a figure only by correcting it, or by agreeing a new price."""
    if says("corrects", sentence):
        return True
    is_price = says("price", sentence) or says("fee", sentence)
    is_binding = version.amends or (is_price and says("agreed", sentence))
    return bool(is_binding) and not says("proposal", sentence) and not says("unapproved", sentence)


def _effective(text: str) -> tuple[int, int, int] | None:
    for day in find_dates(text):
        if day.year and says("effective", text[max(0, day.start - 20) : day.start]):
            return day.readings[0]
    return None


def changes(amendment: Amendment, fact: Figure) -> bool:
    """Whether the amendment means this figure: by its old value, its clause or its words."""
    new = amendment.new
    if bool(new.currency) != bool(fact.currency) and not amendment.old:
        return False
    if fact.place.document is new.place.document:
        return fact is amendment.old
    said = with_synonyms(terms(new.sentence) | terms(new.label))
    own = terms(fact.label) | terms(fact.header)
    if amendment.old:
        named = said & (own | terms(fact.context)) or _is_in(fact, amendment.clauses)
        return amendment.old.value == fact.value and bool(named)
    rivals = [
        other
        for other in figures_near(fact)
        if kind_of(other) == kind_of(fact) and bool(other.currency) == bool(fact.currency)
    ]
    if amendment.clauses:
        rivals = [other for other in rivals if _is_in(other, amendment.clauses)]
        if len(rivals) < 2:
            return fact in rivals
    shared = {f: len(said & (terms(f.label) | terms(f.header))) for f in rivals}
    best = [f for f in rivals if shared[f] == max(shared.values())]
    enough = amendment.clauses or (
        shared.get(fact, 0) >= 2
        and any(says(n, new.sentence) for n in ("replaces", "agreed", "corrects"))
    )
    return best == [fact] and bool(enough) and not fact.period_stated


def _is_in(fact: Figure, clauses: tuple[str, ...]) -> bool:
    """Whether the figure stands in one of these numbered clauses."""
    passage = fact.place.passage
    for text in (passage.text, passage.section):
        if number := _CLAUSE.match(text) or re.match(r"(\d{1,2}(?:\.\d{1,2})*)[.)]?\s", text):
            return any(f"{number[1]}.".startswith(f"{clause}.") for clause in clauses)
    return False


def kind_of(fact: Fact) -> tuple[bool, str]:
    return fact.is_percent, "" if fact.is_percent else fact.unit


def figures_near(fact: Figure) -> list[Figure]:
    reading, index = reading_of(fact.place.document), fact.place.index
    near = range(max(0, index - 60), min(len(fact.place.document.passages), index + 60))
    return [figure for number in near for figure in reading.figures(number)]
