"""Find the fact that a figure states, or the arithmetic that gives it."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter

from sverka.evidence.figures.candidates import Candidate, Candidates, Term, shortlist
from sverka.evidence.figures.derived import (
    SAME,
    Derived,
    Slip,
    Total,
    core,
    derive,
    has_idle_term,
    identity,
    in_terms_of,
    is_from_rounded,
    mended,
    slips,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import NEAR, Target, factors, significant
from sverka.evidence.figures.sources import Found, SourceFigures
from sverka.evidence.figures.wording import Wording, level_words
from sverka.language.cues import says
from sverka.language.periods import find_periods
from sverka.language.units import conversion, is_time

# The most that a match may owe to chance. Agents copy figures far more often than they derive them.
STATED = 0.2
DERIVED = 0.05
CHAINED = 0.015
SURE = 0.004
"""Enough to clear a figure that looks like a slip."""
POSSIBLE = 0.2
"""Too likely to be chance to count as support, too unlikely to call the figure unsupported."""
MOST_TERMS = 60
ORDER = 30
CLOSE = 0.6
TIE = 0.05


@dataclass(slots=True, eq=False)
class Query:
    """One figure, with what the sources hold about it."""

    claim: Figure
    target: Target
    wording: Wording
    found: Found
    _totals: list[Term] | None = None

    def totals(self, sources: SourceFigures) -> list[Term]:
        """The sums over source tables that its words pick out, best first."""
        if self._totals is None:
            self._totals = sources.named_totals(self.claim, self.wording)
        return self._totals


@dataclass(slots=True)
class Match:
    fact: Fact
    score: float
    chance: float
    """How many matches as plausible as this one to expect if the figure were made up."""
    equals: list[Fact] = field(default_factory=list)


class Habits:
    """One rough share may match by chance. Two that are worked out in the same way do not."""

    def __init__(self) -> None:
        self._seen: defaultdict[Hashable, set[Hashable]] = defaultdict(set)
        self.count = 0

    def note(self, fact: Fact) -> None:
        for pattern in _patterns(fact):
            self.count += identity(fact) not in self._seen[pattern]
            self._seen[pattern].add(identity(fact))

    def uses(self, fact: Fact) -> int:
        """How many other figures are worked out in the same way."""
        return max((len(self._seen[p] - {identity(fact)}) for p in _patterns(fact)), default=0)


def _patterns(fact: Fact) -> Iterator[Hashable]:
    """The same arithmetic on other rows of the same columns, or the other way round."""
    if isinstance(fact := core(fact), Derived):
        operands = [core(operand) for operand in fact.operands]
        if all(operand.column for operand in operands):
            yield fact.operation.name, *(operand.column for operand in operands)
            yield fact.operation.name, *(operand.row for operand in operands)


def clashes(claim: Figure, fact: Fact) -> bool:
    """Whether the two are about different periods. A day may begin or end the year next to it."""
    own, other = claim.period, fact.period
    if not own or not other or own.year < 0 or other.year < 0:
        return False
    if own.is_day and claim.column and not find_periods(claim.header):
        return False
    if other.is_day and not own.is_day and other.first <= 2 and own.year == other.year - 1:
        return False
    return own.clashes(other)


def timeliness(query: Query, fact: Fact) -> float:
    """How well an input's period suits the claim, which may compare it with another."""
    own, period = query.claim.period, fact.period
    if not period or not (own or query.wording.periods):
        return 0.2
    weight = 1 if fact.period_stated else 0.6
    if any(period.same(named) for named in query.wording.periods):
        return weight * (1 if own and period.same(own) else 0.9)
    if own and period.same(own):
        return weight * 0.7
    years = [p.year for p in [*query.wording.periods, own] if p and p.year > 0]
    between = years and min(years) - 1 <= period.year <= max(years)
    return 0.3 if between or period.year < 0 else -0.3


def stated(query: Query, terms: Iterable[Term], sources: SourceFigures) -> Match | None:
    """The fact that best states the figure itself. Of two, the one that still holds wins."""
    claim, scored = query.claim, []
    for score, fact in terms:
        if not clashes(claim, fact):
            same = claim.period and fact.period and claim.period.same(fact.period)
            scored.append(Term(score + 0.3 * bool(same), fact))
    hits = [
        Term(score, sources.marked(fact))
        for score, fact in scored
        if _states(query.target, fact) and (score >= 0.5 or claim.is_percent == fact.is_percent)
    ]
    if not hits:
        return None
    hits = [hit for hit in hits if hit.fact.is_percent == claim.is_percent] or hits
    best = max(hits, key=lambda hit: (hit.score - 0.6 * bool(slips(hit.fact)), _fineness(hit.fact)))
    rivals = {
        fact.value: _weight(score - best.score)
        for score, fact in sorted(scored, key=lambda term: term.score)
        if fact.is_percent == claim.is_percent
        and _is_near(fact.value, best.fact.value)
        and not _states(query.target, fact)
    }
    unread = query.found.crowd.get(core(best.fact), 0) / (8 if claim.is_percent else 2)
    chance = (sum(rivals.values()) + unread) * query.target.odds
    if significant(claim) < 4 and _is_other_kind(query, best.fact):
        chance += STATED
    # A figure that names no currency learns it from any other that is the same.
    least = best.score - TIE if best.fact.currency else -1 if significant(claim) > 2 else 0.5
    equals = [hit.fact for hit in hits if hit.score >= min(least, best.score)]
    return Match(best.fact, best.score, chance, equals)


def _weight(lead: float) -> float:
    """How much a rival counts, by how much better it is named than the match."""
    return 0 if lead < -TIE else 0.5 * math.exp(min(4, lead))


def _is_other_kind(query: Query, fact: Fact) -> bool:
    """A change or an average is not found in a cell that holds a level."""
    words = f"{fact.label} {fact.header} {fact.sentence} {fact.context[:200]}"
    if not fact.column or query.claim.column or isinstance(fact, Total):
        return False
    own = level_words(query.claim) if query.wording.own else query.wording.text
    moved = any(says(name, words) for name in ("change", "rise", "fall"))
    return bool(
        (says("change", own) and not moved) or (says("average", own) and not says("average", words))
    )


def _states(target: Target, fact: Fact) -> bool:
    if target.factor(fact) is not None:
        return True
    return isinstance(fact, Figure) and fact.other is not None and target.holds(fact.other)


def _fineness(fact: Fact) -> float:
    """The source with the most digits is the best input for what follows from it."""
    plain = core(fact)
    return -plain.precision if isinstance(plain, Figure) else -1e18


def _is_near(value: float, size: float, factor: float = NEAR) -> bool:
    return abs(size) / factor <= abs(value) <= abs(size) * factor


def _unconverted(claim: Figure, target: Target, fact: Derived) -> Derived:
    """Kilometres that are given as miles, with the slip."""
    factor = conversion(fact.unit, claim.unit)
    if factor in (None, 1) or is_time(claim.unit) or not target.holds(fact.value):
        return fact
    assert factor
    reason = f"It is in {fact.unit}, and was not converted to {claim.unit}."
    written = derive(SAME, [fact], Slip("unit", reason, in_terms_of(claim, fact, factor)))
    written.unit = claim.unit
    return written


def _without_bystanders(hits: list[Candidate]) -> list[Candidate]:
    """An input with only the wrong unit had no part in a result that the source's also gives."""
    checks = [{slip.check for operand in hit.operands for slip in slips(operand)} for hit in hits]
    sound = {round(abs(hit.value), 9) for hit, found in zip(hits, checks, strict=True) if not found}
    return [
        hit
        for hit, found in zip(hits, checks, strict=True)
        if not (found == {"unit"} and round(abs(hit.value), 9) in sound)
    ]


def worked_out(
    query: Query, terms: Sequence[Term], habits: Habits, others: Iterable[Candidate] = ()
) -> Match | None:
    """The most plausible arithmetic that gives the figure."""
    claim, target = query.claim, query.target
    terms = shortlist(terms, MOST_TERMS)
    scales = {1.0, *(f for _, fact in terms[:20] for f in factors(claim, fact))}
    scales |= {100 if claim.unit == "bp" else 0.01} if not claim.currency else set()
    spans = [(low / scale, high / scale) for scale in scales for low, high in target.spans]
    candidates = list(Candidates(claim, query.wording).all(terms))
    top = max((candidate.score for candidate in candidates), default=0)
    candidates += [other._replace(score=top + other.score) for other in others]
    candidates.sort(key=itemgetter(0), reverse=True)
    if claim.unit in ("pp", "bp"):
        candidates = [
            c for c in candidates if c.operands[0].is_percent or c.operation.name == "difference"
        ]
    sizes = {abs(c.value) for c in candidates}
    fitting = {size for low, high in spans for size in sizes if low <= size <= high}
    hits = [c for c in candidates if abs(c.value) in fitting]
    # A product divided by one of its factors only leads back to the other.
    given = {round(fact.value, 9) for _, fact in terms if isinstance(fact, Figure)}
    hits = _without_bystanders(hits[:40])
    best: Match | None = None
    readings: list[Term] = []
    for hit in hits[:12]:
        fact = derive(hit.operation, hit.operands)
        if (
            fact.is_percent
            and not claim.unit
            and not claim.number.numeral.decimals
            and not claim.column
        ):
            continue
        if claim.is_percent and not fact.is_percent and hit.operation.name in ("ratio", "product"):
            continue
        if has_idle_term(fact, claim.precision):
            continue
        fact = _unconverted(claim, target, fact)
        if not slips(fact) and hit.operation.name == "ratio" and round(hit.value, 9) in given:
            continue
        usual = min(2, habits.uses(fact)) if hit.score > candidates[0].score - 1.5 else 0
        score = hit.score - 0.4 * bool(slips(fact)) + 0.5 * usual
        if target.factor(fact) is not None:
            readings.append(Term(hit.score + 0.5 * usual, fact))
        if target.factor(fact) is not None and (not best or score > best.score):
            rivals = {
                round(abs(c.value / hit.value), 9): _weight(c.score - hit.score)
                for c in reversed(candidates)
                if hit.value and c.score >= hit.score - TIE and _is_near(c.value, hit.value)
            }
            # A reading that is named far better speaks against it, unless it is of another order.
            lead = next(c for c in candidates if _is_near(c.value, hit.value, ORDER))
            rivals[1] = _weight(lead.score - hit.score) - 0.5
            best = Match(fact, score, sum(rivals.values()) * target.odds / 6**usual)
    if best and slips(best.fact) and not _mend_alike(claim, best, readings):
        slip = replace(slips(best.fact)[0], right=None, certain=False)
        best.fact = derive(SAME, [best.fact], slip)
    return best


def _mend_alike(claim: Figure, best: Match, readings: list[Term]) -> bool:
    """A rough figure may be had in two ways, which come out differently once corrected."""
    exact = (term for term in readings if not is_from_rounded(term.fact))
    close = [mended(fact) for score, fact in exact if score > best.score - CLOSE]
    values = [abs(fact.value) for fact in close if fact]
    return not values or max(values) - min(values) <= claim.precision / 2
