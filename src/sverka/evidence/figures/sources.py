"""The figures of the sources, as one claim at a time asks for them."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from sverka.evidence.corpus import Corpus
from sverka.evidence.figures.candidates import Term
from sverka.evidence.figures.companions import share_measures
from sverka.evidence.figures.derived import SAME, Slip, Total, derive, slips
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.index import FigureIndex
from sverka.evidence.figures.joins import implied_columns
from sverka.evidence.figures.matching import Target, significant
from sverka.evidence.figures.measures import Stated
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.supersession import Supersession
from sverka.evidence.figures.totals import Totals
from sverka.evidence.figures.wording import Wording, stems, terms, with_synonyms
from sverka.language.cues import says
from sverka.language.numerals import spelled_numbers
from sverka.language.periods import fiscal_year_end
from sverka.language.words import sentences
from sverka.records.document import Document

BY_WORDS = 14
BY_DIGITS = 8
GLANCE = 3
SHARED_FIGURES = 60
FEW_PASSAGES = 40
"""Sources with no more passages of figures than this are read whole for every claim."""


@dataclass(slots=True)
class Found:
    """What the sources hold that bears on one claim."""

    named: list[Term]
    """The facts that its words point to, best first."""
    by_digits: list[Term]
    """The figures of passages that have its digits, at any scale."""
    crowd: dict[Fact, int]
    """For each of those, how many unread passages have as many of the claim's words."""


class SourceFigures:
    """Build it with `corpus.once`."""

    def __init__(self, sources: Corpus) -> None:
        self.sources = sources
        share_measures(list(sources))
        self.index = FigureIndex(sources)
        self.supersession = Supersession(sources, self.index)
        self._marked: dict[Fact, Fact] = {}
        self._currencies: dict[str, Figure | None] = {}
        self._deleted: dict[int, list[Fact]] = {}

    @cached_property
    def totals(self) -> Totals:
        def slip_of(figure: Figure) -> Slip | None:
            return next(iter(slips(self.marked(figure))), None)

        implied = partial(implied_columns, index=self.index, slip_of=slip_of)
        by_start = any(says("named for start", rule) for rule in self._year_rules)
        return Totals(self.sources, self.year_end, by_start, implied)

    @cached_property
    def rules(self) -> str:
        """The sources' sentences on what to do with void or repeated rows."""
        prose = (p.text for d in self.sources for p in d.passages[:300] if p.kind != "row")
        return " ".join(
            text for text in prose if any(says(n, text) for n in ("void", "repeated", "credit"))
        )

    def named_totals(self, claim: Figure, wording: Wording) -> list[Term]:
        """Best first. Where a row has been corrected, the corrected total is one of them."""
        found = [Term(*pair) for pair in self.totals.named(claim, wording)]
        found.sort(key=lambda term: -term.score)
        for score, fact in found[:BY_WORDS] if self.supersession.amendments else ():
            found += [
                Term(score, s.right)
                for s in slips(self.marked(fact))
                if s.right and isinstance(fact, Total)
            ]
        return found

    @cached_property
    def _year_rules(self) -> list[str]:
        prose = (p.text for d in self.sources for p in d.passages[:300] if p.kind != "row")
        return [text for text in prose if says("fiscal year", text)]

    @cached_property
    def year_end(self) -> int:
        """The month with which the sources say that the financial year ends."""
        said = (text[start:end] for text in self._year_rules for start, end in sentences(text))
        months = {month for sentence in said if (month := fiscal_year_end(sentence))}
        return months.pop() if len(months) == 1 else 12

    @cached_property
    def mentioned_scales(self) -> set[float]:
        """Those that any source names apart from a figure."""
        return {scale for document in self.sources for scale in reading_of(document).noted_scales}

    @cached_property
    def prices(self) -> list[Figure]:
        """The first rates per unit in short files. A cost rests on them without naming them."""
        short = islice((d for d in self.sources if len(d.passages) <= FEW_PASSAGES), FEW_PASSAGES)
        rates = (f for document in short for f in reading_of(document) if f.currency and f.per)
        return list(islice(rates, BY_DIGITS))

    @cached_property
    def spelled(self) -> set[float]:
        """The numbers that the sources write in words."""
        prose = (p.text for document in self.sources for p in document.passages if p.kind != "row")
        return {value for text in prose for value in spelled_numbers(text)}

    def find(self, target: Target, wording: Wording, *, glance: bool = False) -> Found:
        """A `glance` reads only the likeliest passages that have its digits."""
        claim, index = target.claim, self.index
        periods = stems(" ".join(str(p.year) for p in wording.periods if p.year > 0))
        weights = dict.fromkeys(periods | stems(f"{claim.label} {claim.header}"), 0.3)
        scores = index.scores(weights | wording.weights)
        few = len(index.places) <= FEW_PASSAGES
        worded = (
            range(len(index.places)) if few else index.best(scores, scores, BY_WORDS * (not glance))
        )
        having: set[int] = set()
        for low, high in target.spans:
            having |= index.with_digits((low + high) / 2, (high - low) / 2) or set()
        if claim.unit and not claim.is_percent:
            having |= index.with_digits(claim.number.numeral.value, 0) or set()
        found, ranked = Found([], [], {}), sorted(scores.values())
        for number in worded:
            found.named += self._terms(number, wording)
        for number in index.best(
            scores, having.difference(worded), GLANCE if glance else BY_DIGITS
        ):
            own = scores.get(number, 0)
            crowd = len(ranked) - bisect_left(ranked, own) if own else len(index.places)
            for term in self._terms(number, wording):
                found.by_digits.append(term)
                found.crowd[term.fact] = crowd
        found.named.sort(key=lambda term: -term.score)
        return found

    def labelled(self, label: str) -> list[Figure]:
        """The figures of the table rows that have just this label."""
        scores = self.index.scores(dict.fromkeys(terms(label), 1))
        near = (
            f
            for number in self.index.best(scores, scores, GLANCE)
            for f in self.index.figures(number)
        )
        return [figure for figure in near if figure.column and terms(figure.label) == terms(label)]

    def _terms(self, number: int, wording: Wording) -> list[Term]:
        facts = [*self.index.figures(number), *self._deleted_at(number)]
        return [Term(wording.affinity(fact), fact) for fact in facts]

    def _deleted_at(self, number: int) -> list[Fact]:
        place = self.index.places[number]
        if place.passage.deleted and number not in self._deleted:
            self._deleted[number] = []
            for value, slip, live in self.supersession.deleted(place):
                former = replace(live, value=value)
                self._marked[former] = derive(SAME, [former], slip)
                self._deleted[number].append(self._marked[former])
        return self._deleted.get(number, [])

    def currency_by_figures(self, document: Document) -> Figure | None:
        """A file that names no currency has that of the sources which give the same figures."""
        if document.name not in self._currencies:
            own = list(islice(reading_of(document), SHARED_FIGURES))
            twins = [] if any(f.currency for f in own) else [t for f in own for t in self._twins(f)]
            agreed = len({twin.currency for twin in twins}) == 1
            enough = len({t.value for t in twins}) > 1 or any(significant(t) > 3 for t in twins)
            self._currencies[document.name] = twins[0] if agreed and enough else None
        return self._currencies[document.name]

    @cached_property
    def declared_currency(self) -> Stated | None:
        """The one currency that the sources' tables declare for their amounts, if there is one."""
        tables = (d for d in self.sources if d.format in ("workbook", "csv", "json"))
        notes = [reading_of(document).measure for document in tables]
        declared = {n.measure.currency: n for n in notes if n.measure.currency and n.place}
        return next(iter(declared.values())) if len(declared) == 1 else None

    def _twins(self, figure: Figure) -> Iterator[Figure]:
        if figure.unit or abs(figure.value) < 100:
            return
        for number in sorted(self.index.with_digits(figure.value, abs(figure.value) * 1e-9) or ())[
            :BY_DIGITS
        ]:
            for other in self.index.figures(number):
                if other.currency and math.isclose(other.value, figure.value):
                    words = terms(f"{other.label} {other.header} {other.context[:200]}")
                    if significant(other) > 3 or with_synonyms(words) & terms(
                        f"{figure.label} {figure.header}"
                    ):
                        yield other

    def marked(self, fact: Fact) -> Fact:
        """The fact from the version that governs or, if that differs, with the slip."""
        if fact not in self._marked:
            slip = self.supersession.slip(fact) if isinstance(fact, Figure | Total) else None
            if slip and slip.right and slip.right.value == fact.value:
                self._marked[fact] = slip.right
            else:
                self._marked[fact] = derive(SAME, [fact], slip) if slip else fact
        return self._marked[fact]
