"""Whether a source's figure still holds and, if it does not, which one took its place."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.figures.amendments import (
    Amendment,
    amendments_in,
    changes,
    figures_near,
    kind_of,
)
from sverka.evidence.figures.derived import AMENDED, Slip, Total, derive, in_words
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.index import FigureIndex
from sverka.evidence.figures.reading import beside, in_column, reading_of
from sverka.evidence.figures.validity import later_rows, restated_figures
from sverka.evidence.figures.wording import terms, with_synonyms
from sverka.evidence.versions import Status, Version, Versions, status_of
from sverka.language.cues import says, without
from sverka.language.numbers import find_numbers
from sverka.records.citation import Citation

SHORT_DOCUMENT = 200
"""Amendments and corrections are short. In a long report, "from X to Y" only tells a trend."""
_STATUSES = ("withdrawn", "unapproved", "approved", "draft", "final", "current", "requested")


class Supersession:
    """Judges the figures of one set of sources."""

    def __init__(self, sources: Corpus, index: FigureIndex) -> None:
        self.versions = Versions(sources)
        self.index = index
        self._rivals: dict[Figure, Figure | None] = {}
        self._slips: dict[Fact, Slip | None] = {}

    def slip(self, fact: Fact) -> Slip | None:
        """Why this fact no longer holds, if it does not."""
        if fact not in self._slips:
            self._slips[fact] = None
            found = self._of_version(fact)
            if not found and isinstance(fact, Figure):
                found = (
                    self._amended(fact)
                    or self._withdrawn(fact)
                    or self._redated(fact)
                    or _annotated(fact)
                )
            if not found and self.amendments:
                found = self._with_amended_part(fact)
            self._slips[fact] = self._followed(found)
        return self._slips[fact]

    def _followed(self, slip: Slip | None) -> Slip | None:
        """The figure that replaced it may have been replaced in turn."""
        if slip and slip.right and (later := self.slip(slip.right)):
            return replace(slip, right=later.right, evidence=slip.evidence + later.evidence)
        return slip

    def deleted(self, place: Place) -> Iterator[tuple[float, Slip, Figure]]:
        """Each amount that a tracked change removed, with the figure that now stands there."""
        reading = reading_of(place.document)
        for number in find_numbers(place.passage.deleted, reading.language, mark=reading.mark):
            live = [
                figure
                for figure in reading.figures(place.index)
                if number.currency in ("", figure.currency)
                and number.unit in ("", figure.unit)
                and number.kind == "amount"
            ]
            values = {f: number.value * (f.scale if number.scale == 1 else 1) for f in live}
            near = [f for f in live if f.value and 0.2 < values[f] / f.value < 5] or live
            if near and all(f.value != values[f] for f in live):
                where = f"{place.document.name} {place.passage.locator}"
                reason = f"A tracked change in {where} deleted it."
                right = near[0] if len(near) == 1 else None
                quote = place.quote(words=number.text)
                slip = Slip("version", reason, right, (quote,), is_deleted=True)
                yield values[near[0]], self._followed(slip) or slip, near[0]

    def rival(self, fact: Figure) -> Figure | None:
        """Another file's different figure for the same thing, if both still hold."""
        if fact not in self._rivals:
            own = terms(fact.label) | terms(fact.header)
            scores = self.index.scores(dict.fromkeys(own, 1)) if len(self.versions.all) > 1 else {}
            elsewhere = [
                n for n in scores if self.index.places[n].document is not fact.place.document
            ]
            near = (f for n in self.index.best(scores, elsewhere, 4) for f in self.index.figures(n))
            alike = [f for f in near if _is_same_matter(fact, f) and not self.slip(f)]
            differs = len(alike) == 1 and abs(abs(alike[0].value) - abs(fact.value)) > max(
                fact.precision, alike[0].precision
            )
            self._rivals[fact] = alike[0] if differs else None
        return self._rivals[fact]

    def _of_version(self, fact: Fact) -> Slip | None:
        version = self.versions.of(fact.place)
        if version is None or version.governs:
            return None
        right = self._counterpart(fact, version.successor)
        places = version.stated_at + (version.successor.stated_at if version.successor else [])
        evidence: tuple[Citation, ...] = tuple(place.quote() for place in places)
        reason = f"It is from {version.name}, which {version.standing}."
        if not right and not version.successor and version.status == Status.DRAFT:
            return None if not version.amends else Slip("version", reason, None, evidence, False)
        return Slip("version", reason, right, evidence, certain=right is not None)

    def _counterpart(self, fact: Fact, successor: Version | None) -> Figure | None:
        """The one figure that a governing source gives under the same label."""
        words = with_synonyms(terms(fact.label) | terms(fact.header))
        scores = self.index.scores(dict.fromkeys(words | terms(fact.sentence), 1))
        ranked = []
        for number in self.index.best(scores, scores, 30):
            version = self.versions.of(self.index.places[number])
            follows = bool(successor and version and version.document is successor.document)
            if version and (version.governs or version is successor):
                for other in self.index.figures(number):
                    # An unrelated file replaces a proposal only where it records the decision.
                    decides = version.status == Status.FINAL or says("approved", other.sentence)
                    least = 0.5 if follows else 0.9 if decides else math.inf
                    if (likeness := _likeness(fact, other)) >= least:
                        ranked.append((likeness + 0.2 * follows, other))
        ranked.sort(key=lambda pair: -pair[0])
        if same := [other for _, other in ranked[:3] if other.value == fact.value]:
            return same[0]
        close = [other for likeness, other in ranked if likeness > ranked[0][0] - 0.1]
        agreed = all(
            abs(f.value - close[0].value) <= max(f.precision, close[0].precision) / 2 for f in close
        )
        return min(close, key=lambda f: f.precision) if close and agreed else None

    @cached_property
    def amendments(self) -> dict[tuple[bool, str], list[Amendment]]:
        """By the kind of figure that they change, the latest first."""
        found = defaultdict(list)
        versions = sorted(self.versions.all, key=lambda v: v.day or (0,), reverse=True)
        for version in versions:
            short = len(version.document.passages) <= SHORT_DOCUMENT and not version.sheet
            if short and version.governs and (version.amends or version.document.format == "mail"):
                for amendment in amendments_in(version):
                    found[kind_of(amendment.new)].append(amendment)
        return found

    def _amended(self, fact: Figure) -> Slip | None:
        for amendment in self.amendments.get(kind_of(fact), [])[:500]:
            new = amendment.new
            if fact is new or self._is_later(fact, amendment.version):
                break
            if new.value != fact.value and changes(amendment, fact):
                later = amendment.version.name
                reason = f"It is from {in_words(fact)}, which {later} has since changed."
                return Slip("version", reason, new, (fact.quote(),), since=amendment.effective)
        return None

    def _with_amended_part(self, total: Fact) -> Slip | None:
        """A total still has the old value of a part that was corrected."""
        right, first = total, None
        for part in total.members() if isinstance(total, Total) else _parts_above(total):
            if (slip := self._amended(part)) and slip.right:
                right, first = derive(AMENDED, [right, part, slip.right]), first or slip
        return first and replace(
            first, reason=f"It includes a former figure. {first.reason}", right=right
        )

    def _is_later(self, fact: Figure, amending: Version) -> bool:
        own = self.versions.of(fact.place)
        return bool(own and own.amends and own.day and amending.day and own.day > amending.day)

    @cached_property
    def _restated(self) -> dict[tuple[frozenset[str], int], Figure]:
        figures = restated_figures(
            v.document for v in self.versions.all if v.governs and not v.sheet
        )
        return {(terms(f.label), f.period.year): f for f in figures if f.period}

    def _redated(self, fact: Figure) -> Slip | None:
        """A later table restates it, or a later row of its own table takes over."""
        new = self._restated.get((terms(fact.label), fact.period.year)) if fact.period else None
        if (
            new
            and new.value != fact.value
            and not says("restated", fact.header)
            and _likeness(fact, new)
            and terms(fact.header) <= terms(new.header)
        ):
            return Slip("version", f"{in_words(fact)} has been restated.", new, (fact.quote(),))
        # The latest day that any file bears stands for today.
        later = later_rows(fact)
        days = (
            v.day
            for v in self.versions.all
            if later and v.day and v.document is not fact.place.document
        )
        today = max(days, default=None)
        for day, new in reversed(later):
            if new.value != fact.value and (today is None or day <= today):
                reason = f"{in_words(fact)} held only until {day[0]}-{day[1]:02}-{day[2]:02}."
                return Slip(
                    "version", reason, new, (fact.quote(),), certain=today is not None, since=day
                )
        return None

    def _alternatives(self, fact: Figure) -> list[Figure]:
        """What may hold in its place: in its passage, or else under like words near it."""
        alike = [
            other
            for other in figures_near(fact)
            if kind_of(other) == kind_of(fact)
            and (other.scale, other.currency) == (fact.scale, fact.currency)
            and not (says("change", other.header) or says("adjust", other.header))
            and not _is_withdrawn(other)
        ]
        if fact.column and _is_dropped(fact.sentence):
            subject = terms(without(_STATUSES, fact.label))
            return [
                f
                for f in alike
                if f.column == fact.column and terms(without(_STATUSES, f.label)) == subject
            ]
        own = [other for other in alike if other.place.index == fact.place.index]
        words = terms(fact.sentence)
        return own or [
            f
            for f in alike
            if not fact.column
            and not f.column
            and terms(f.label) & words
            and 0.5 < f.value / (fact.value or 1) < 2
        ]

    def _withdrawn(self, fact: Figure) -> Slip | None:
        """Its own row, column or sentence says that it no longer holds."""
        if not _is_withdrawn(fact):
            return None
        others = self._alternatives(fact)
        if any(other.value == fact.value for other in others):
            return None
        if fact.column and not others and not _is_dropped(fact.sentence):
            return None
        right = others[0] if len(others) == 1 else None
        reason = f"{in_words(fact)} gives it only as a former or unapproved value."
        return Slip("version", reason, right, (fact.quote(),), certain=right is not None)


def _annotated(fact: Figure) -> Slip | None:
    """A note in its row, or a comment on its cell, gives the correct figure."""
    comment = fact.cell.comment if fact.cell and fact.column else ""
    if not fact.column or not fact.value or not says("corrects", f"{fact.sentence} {comment}"):
        return None
    alike = [
        f
        for f in beside(fact)
        if f.column and kind_of(f) == kind_of(fact) and 0.5 < f.value / fact.value < 2
    ]
    reading = reading_of(fact.place.document)
    noted = [
        f
        for f in reading.figures(fact.place.index)
        if not f.column and 0.5 < f.value / fact.value < 2
    ]
    if any(f.value == fact.value for f in noted[-1:]) or (alike and not comment):
        return None
    if len(noted) == 1:
        return Slip("version", f"A note corrects {in_words(fact)}.", noted[0], (fact.quote(),))
    others = [n for n in find_numbers(comment) if 0.5 < n.value * fact.scale / fact.value < 2]
    if others and not others[-1].matches(fact.value / fact.scale):
        evidence = (fact.place.quote(words=comment, locator=fact.locator),)
        return Slip(
            "version", f"A comment corrects {in_words(fact)}.", None, evidence, certain=False
        )
    return None


def _parts_above(total: Fact) -> list[Figure]:
    column = in_column(total) if isinstance(total, Figure) and says("total", total.label) else []
    parts = [figure for figure in column if not says("total", figure.label)]
    return parts if math.isclose(sum(part.value for part in parts), total.value) else []


def _is_dropped(words: str) -> bool:
    return bool(says("withdrawn", words) or says("unapproved", words))


def _is_withdrawn(fact: Figure) -> bool:
    if len(fact.place.document.passages) > SHORT_DOCUMENT:
        return False
    if fact.column:
        dropped = says("withdrawn", fact.header) or status_of(fact.header) <= Status.DRAFT
        return bool(dropped) or _is_dropped(fact.sentence)
    figures = reading_of(fact.place.document).figures(fact.place.index)
    alike = [f for f in figures if f.row == fact.row and kind_of(f) == kind_of(fact)]
    # With another figure in the sentence, only its own clause is surely about it.
    if _is_dropped(fact.sentence if len(alike) == 1 else fact.label):
        return True
    return bool(says("draft", fact.before)) and len(figures) > 1


def _likeness(old: Fact, new: Figure) -> float:
    """From 0 to about 1: how surely two versions mean the same thing by these figures."""
    if kind_of(old) != kind_of(new) or (old.currency and new.currency not in ("", old.currency)):
        return 0
    if old.period and new.period and not old.period.same(new.period):
        return 0
    if old.value and not 0.05 < abs(new.value / old.value) < 20:
        return 0
    first, second = (terms(without(_STATUSES, f"{f.label} | {f.header}")) for f in (old, new))
    if not first or not second:
        same_place = terms(old.sentence) == terms(new.sentence) and first == second
        return (
            0.9
            if (same_place and old.period_stated == new.period_stated) or old.value == new.value
            else 0
        )
    if old.column and new.column and _overlap(terms(old.label), terms(new.label)) < 0.5:
        return 0
    return _overlap(first, second) + 0.15 * _overlap(terms(old.sentence), terms(new.sentence))


def _is_same_matter(first: Figure, second: Figure) -> bool:
    """Two tables with the same rows are usually about two things, so one must be prose."""
    pair = (first, second)
    if (first.column and second.column) or any(
        len(f.place.document.passages) > SHORT_DOCUMENT for f in pair
    ):
        return False
    if any(says(name, f.sentence) for f in pair for name in ("about", "proposal", "former")):
        return False
    titles = [terms(f"{f.place.document.name.rpartition('.')[0]} {f.context[:200]}") for f in pair]
    # "Offer North" and "Offer South" are two offers, and so are two files with one wording.
    if (titles[0] & titles[1] and titles[0] - titles[1] and titles[1] - titles[0]) and terms(
        first.sentence
    ) == terms(second.sentence):
        return False
    words = [terms(f.label) | terms(f.header) for f in pair]
    is_near = first.value and 0.67 < second.value / first.value < 1.5
    dated = (first.period is None) == (second.period is None) and first.per == second.per
    return (
        bool(is_near and dated and min(map(len, words)) > 1)
        and _overlap(*words) >= 0.85
        and _likeness(first, second) > 0
    )


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & with_synonyms(second)) + len(second & with_synonyms(first))
    return shared / (len(first) + len(second)) if first or second else 1
