"""Name what went wrong with a figure whose words point at a fact of another value."""

from dataclasses import replace

from sverka.checks.figures.lookup import Match, Query, clashes
from sverka.checks.figures.naming import OTHER_TIME, Naming, is_long, same_period
from sverka.checks.figures.scope import is_minor
from sverka.evidence.figures.derived import (
    SAME,
    Derived,
    Slip,
    Total,
    core,
    derive,
    in_terms_of,
    in_words,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import factors, significant
from sverka.evidence.figures.reading import beside, in_column, reading_of
from sverka.evidence.figures.wording import terms, with_synonyms
from sverka.language import units
from sverka.language.cues import says
from sverka.language.numerals import write_numeral
from sverka.language.periods import find_periods

_SCALES = (10, 100, 1e3, 1e6, 1e9)
_CHINESE_SCALES = (1e4, 1e8)


class Diagnosis(Naming):
    """Compares one figure with the facts that its words name."""

    def slipped(self, match: Match | None) -> Derived | None:
        """The figure as written, with the slip that explains it."""
        expected = self._expected()
        if expected and self.query.target.factor(expected) is not None:
            return None
        # In "spent 73 against a budget of 71", the words between the two belong to the second.
        near = (other for other in beside(self.claim) if not _apart(other, self.claim))
        if expected and any(abs(f.value - expected.value) <= f.precision / 2 for f in near):
            expected = None
        slip = self._misplaced(match, expected)
        if not slip and not match and not says("conditional", self.claim.sentence.rstrip("?？")):
            slip = self._miscopied(expected) or self._different(expected)
        if not slip:
            return None
        if slip.right:
            factor = next(iter(factors(self.claim, slip.right)), 1)
            slip = replace(slip, right=in_terms_of(self.claim, slip.right, factor))
        written = derive(SAME, [self.claim], slip)
        if slip.right:
            written.currency, written.stated_at = slip.right.currency, slip.right.stated_at
        return written

    def _misplaced(self, match: Match | None, expected: Figure | None) -> Slip | None:
        """The value is in the sources, but for another period, row or column."""
        claim, target = self.claim, self.query.target
        if match:
            taken = core(match.fact)
            if (
                not expected
                or not isinstance(taken, Figure)
                or not self._is_neighbour(taken, expected)
            ):
                return None
            kind = "row" if taken.column == expected.column else "column"
            return Slip(kind, f"It is the figure of {in_words(taken)}.", expected, (taken.quote(),))
        for score, fact in sorted(self.near, key=lambda term: -term.score):
            if not isinstance(fact, Figure) or not clashes(claim, fact):
                continue
            if (right := self._same_series(fact)) and self._never_meant(fact, right):
                reason = f"It is the figure for {fact.period}, at {in_words(fact)}."
                return Slip("period", reason, right, (fact.quote(),))
            if score < 0.5:
                continue
            if target.factor(fact) is None or significant(claim) < 2 or not self._holding(fact):
                continue
            # The dates in a ledger's rows are many things: issued, due, paid.
            if fact.column and fact.period and fact.period.is_day and not find_periods(fact.header):
                continue
            if self.query.wording.cover(fact.label) < 0.6 and terms(fact.label) and not expected:
                continue
            right = self._same_series(fact) or expected
            if right and target.factor(right) is None and self._is_dated(fact, right):
                certain = self._is_firm(right)
                if is_long(fact) and not (certain and self._names_exactly(right)):
                    continue
                reason = f"It is the figure for {fact.period}, at {in_words(fact)}."
                return Slip(
                    "period",
                    reason,
                    right if certain else None,
                    (fact.quote(), right.quote()),
                    certain,
                )
        return None

    def _never_meant(self, taken: Figure, right: Figure) -> bool:
        """The task asks for one period, and the result nowhere speaks of the one that it took."""
        claim, target = self.claim, self.query.target
        if not (taken.period and claim.period) or taken.period.is_day or is_long(taken):
            return False
        if (
            significant(claim) < 2
            or target.factor(taken) is None
            or target.factor(right) is not None
        ):
            return False
        if significant(claim) < 3 and not self._is_named(taken):
            return False
        words = f"{claim.sentence} {claim.label} {claim.header}"
        if any(says(name, words) for name in OTHER_TIME):
            return False
        asked = [named.period for named in find_periods(self.task)]
        spoken = reading_of(claim.place.document).periods
        is_spoken = any(p.year < 0 or taken.period.same(p) for p in spoken)
        return any(claim.period.same(p) for p in asked) and not is_spoken and self._holding(taken)

    def _is_neighbour(self, taken: Figure, expected: Figure) -> bool:
        """Whether its words name the cell beside the one that it took, and not that one."""
        if not taken.column or not expected.column or significant(self.claim) < 2:
            return False
        if is_long(taken) or (taken.currency, taken.unit) != (expected.currency, expected.unit):
            return False
        own = with_synonyms(terms(self.words))
        if taken.column == expected.column:
            mine, theirs = terms(expected.label), terms(taken.label)
        elif taken.row == expected.row:
            mine, theirs = terms(expected.header) - terms(taken.label), terms(taken.header)
        else:
            return False
        if not (mine - theirs) & own or (theirs and not theirs - own) or (theirs - mine) & own:
            return False
        # "Wholesale and online were 72 and 48" names both, and its clauses may be cut wrongly.
        if not self.claim.column and (theirs - mine) & terms(self.claim.sentence):
            return any(
                theirs <= terms(other.label)
                and not mine & terms(other.label)
                and other.number.matches(expected.value)
                for other in beside(self.claim)
            )
        return True

    def _is_dated(self, taken: Figure, right: Figure) -> bool:
        """Whether the claim means its period, and does not also speak of the one that it took."""
        claim = self.claim
        if any(says(name, self.words) for name in OTHER_TIME):
            return False
        if claim.column:
            return claim.period_stated or self._names_exactly(right)
        others = beside(claim)
        if any(taken.period and taken.period.same(p) for p in self.query.wording.periods):
            # Both periods are named, so only two figures that changed places are a slip.
            swapped = (o for o in others if o.number.matches(right.value) and o.period_stated)
            return claim.period_stated and any(
                same_period(o, taken) and _apart(o, claim) for o in swapped
            )
        if any(other.number.matches(right.value) for other in others):
            return False
        return claim.period_stated or self._names_exactly(right)

    def _is_firm(self, right: Figure) -> bool:
        """Companies name their financial years in different ways, and a title may not apply."""
        claim = self.claim
        if not (claim.period and right.period):
            return False
        if claim.period.fiscal != right.period.fiscal and right.place.document.format == "pdf":
            return False
        if not claim.period_stated:
            asked = [named.period for named in find_periods(self.task)]
            return (
                bool(asked)
                and asked[0].same(claim.period)
                and not any(
                    f.number.matches(right.value)
                    for f in reading_of(claim.place.document).figures(claim.place.index)
                )
            )
        return (terms(right.label) or terms(right.header)) <= with_synonyms(
            terms(claim.sentence) | self.query.wording.own
        )

    def _miscopied(self, expected: Figure | None) -> Slip | None:
        """The digits are those of a fact that it names, at another scale, unit or order."""
        claim = self.claim
        top = max((score for score, _ in self.near), default=0)
        least = 0.5 if significant(claim) > 3 else max(0.8, top - 0.3)
        loose = [f for s, f in self.near if s >= least and same_period(claim, f)]
        if (
            any(says(name, self.words) for name in ("change", "average", "ratio", "rise", "fall"))
            and significant(claim) < 4
        ):
            loose = []
        if significant(claim) > 2:
            totals = self.query.totals(self.sources)[:12]
            loose += [
                f for s, f in totals if s > 0 and isinstance(f, Total) and same_period(claim, f)
            ]
        if significant(claim) > 2 and claim.currency:
            facts = (fact for _, fact in self.near + self.query.totals(self.sources)[:60])
            copied = (f for f in facts if _is_rescaled(claim, f) and not isinstance(f, Derived))
            loose += [f for f in copied if same_period(claim, f) and not is_long(f)]
        # The same digits under another unit of the same kind are hardly chance.
        near = [
            f for s, f in self.near if s >= 0.5 and same_period(claim, f) and significant(claim) > 1
        ]
        loose += [
            f for f in near if _other_unit(self.query, f) or (claim.currency and self._is_named(f))
        ]
        found = []
        for fact in [expected] if expected else loose:
            if fact.value and self._holding(fact):
                slip = _other_unit(self.query, fact) or self._other_digits(fact, fact is expected)
                found += [slip] if slip else []
        agreed = len({slip.right.value for slip in found if slip.right}) == 1
        return found[0] if agreed else None

    def _other_digits(self, fact: Fact, is_exact: bool) -> Slip | None:
        claim = self.claim
        if claim.is_percent != fact.is_percent or not factors(claim, fact):
            return None
        size = abs(fact.value) * factors(claim, fact)[0]
        is_chinese = any(reading_of(f.place.document).language == "zh" for f in (claim, fact))
        if significant(claim) >= (
            1 if is_exact else 2 if self._is_named(fact) else 3
        ) and not _scale_is_open(claim, fact):
            for scale in (
                s**power for s in _SCALES + _CHINESE_SCALES * is_chinese for power in (1, -1)
            ):
                if self.query.target.holds(size * scale) and (
                    is_exact or not 1e-3 < scale < 1e3 or _is_rescaled(claim, fact)
                ):
                    way = "large" if scale > 1 else "small"
                    reason = f"It is {max(scale, 1 / scale):,.0f} times too {way}."
                    # A table that says nothing of its measure may be in thousands all the same.
                    is_open = (
                        fact.scale == 1
                        and fact.column
                        and scale >= 1e3
                        and (not fact.currency or scale in self.sources.mentioned_scales)
                    )
                    return Slip("scale", reason, fact, certain=not (is_open or is_long(fact)))
        digits = claim.number.numeral
        written = write_numeral(digits.value, digits.decimals)
        right = write_numeral(size / claim.scale, digits.decimals)
        if significant(claim) >= (
            3 if is_exact else 4 if self.query.wording.affinity(fact) >= 0.7 else 6
        ) and _transposed(written, right):
            return Slip("transposed-digits", "Two of its digits have changed places.", fact)
        return None

    def _different(self, expected: Figure | None) -> Slip | None:
        claim = self.claim
        if not expected or not expected.value or not factors(claim, expected) or is_minor(claim):
            return None
        if not 0.5 <= abs(claim.value / expected.value) / factors(claim, expected)[0] <= 2:
            return None
        if abs(abs(claim.value) - abs(expected.value)) <= expected.precision / 2:
            return None
        if any(score >= 0.5 and self.query.target.factor(fact) for score, fact in self.near):
            return None
        elsewhere = any(self.query.target.factor(fact) for _, fact in self.near)
        adjusted = any(says(name, self.task) for name in ("adjust", "except", "exchange"))
        dated = (claim.period is None) == (expected.period is None)
        alike = claim.currency in ("", expected.currency) or not expected.currency
        certain = (
            dated
            and alike
            and self._has_copies_beside(expected)
            and not (elsewhere or adjusted or is_long(expected))
        )
        reason = f"The sources give {expected.number.text} under these words."
        return Slip("mismatch", reason, expected if certain else None, (expected.quote(),), certain)

    def _has_copies_beside(self, expected: Figure) -> bool:
        """If no figure of its column is the source's, the column means something else."""
        if not self.claim.column:
            return True
        own, theirs = in_column(self.claim), in_column(expected)
        copies = sum(any(abs(a.value - b.value) <= a.precision / 2 for b in theirs) for a in own)
        return len(own) < 3 or 2 * copies >= len(own) - 1


def _apart(first: Figure, second: Figure) -> bool:
    return first.clause[0] >= second.clause[1] or second.clause[0] >= first.clause[1]


def _scale_is_open(claim: Figure, fact: Fact) -> bool:
    """A report's table whose scale we did not find proves nothing about scale."""
    unstated = fact.scale == 1 and (
        is_long(fact) or (fact.column and fact.place.document.format == "pdf")
    )
    return bool(unstated or (isinstance(fact, Figure) and fact.other)) or (
        claim.scale == 1 and not claim.column and not claim.currency
    )


def _is_rescaled(claim: Figure, fact: Fact) -> bool:
    """Whether it is the figure with its stated scale misread: as another, or as none."""
    printed = fact.value / fact.scale
    misread = {claim.scale, 1e4} if claim.scale in _CHINESE_SCALES else {claim.scale}
    gaps = (abs(printed * scale - claim.value) for scale in misread - {fact.scale})
    return fact.scale != 1 and any(gap <= claim.precision / 2 for gap in gaps)


def _other_unit(query: Query, fact: Fact) -> Slip | None:
    claim = query.claim
    related = claim.unit != fact.unit and (
        units.conversion(claim.unit, fact.unit)
        or (units.is_time(claim.unit) and units.is_time(fact.unit))
    )
    if related and query.target.holds(fact.value):
        return Slip("unit", f"The source's unit is {fact.unit}, not {claim.unit}.", fact)
    return None


def _transposed(written: str, right: str) -> bool:
    written, right = written.replace(".", ""), right.replace(".", "")
    if len(written) != len(right):
        return False
    at = [i for i, (a, b) in enumerate(zip(written, right, strict=True)) if a != b]
    return len(at) == 2 and at[1] == at[0] + 1 and sorted(written) == sorted(right)
