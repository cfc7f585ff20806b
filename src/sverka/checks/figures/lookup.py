"""Find the fact that a figure states, or the arithmetic that gives it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sverka.evidence.figures.candidates import Candidates, Term
from sverka.evidence.figures.derived import core, derive, slips
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import NEAR, Target, factors, significant
from sverka.evidence.figures.sources import Found, SourceFigures
from sverka.evidence.figures.wording import Wording
from sverka.language.periods import find_periods

STATED = 0.2
DERIVED = 0.04
"""The most that a match may owe to chance. Agents copy far more often than they miscalculate."""
POSSIBLE = 0.2
MOST_TERMS = 60
TIE = 0.05


@dataclass(slots=True, eq=False)
class Query:
    """One figure, with what the sources hold about it."""

    claim: Figure
    target: Target
    wording: Wording
    found: Found
    totals: list[Term] | None = None


@dataclass(slots=True)
class Match:
    fact: Fact
    score: float
    chance: float
    """How many matches as plausible as this one to expect if the figure were made up."""
    equals: list[Fact] = field(default_factory=list)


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
        fact.value: 1 if score > best.score + TIE else 0.5
        for score, fact in reversed(scored)
        if score >= best.score - TIE
        and fact.is_percent == claim.is_percent
        and _is_near(fact.value, best.fact.value)
        and not _states(query.target, fact)
    }
    unread = query.found.crowd.get(core(best.fact), 0) / (8 if claim.is_percent else 2)
    chance = (sum(rivals.values()) + unread) * query.target.odds
    equals = [
        hit.fact
        for hit in hits
        if hit.score >= min(best.score - 0.6, 0.5) or significant(claim) >= 3
    ]
    return Match(best.fact, best.score, chance, equals)


def _states(target: Target, fact: Fact) -> bool:
    if target.factor(fact) is not None:
        return True
    return isinstance(fact, Figure) and fact.other is not None and target.holds(fact.other)


def _fineness(fact: Fact) -> float:
    """The source with the most digits is the best input for what follows from it."""
    plain = core(fact)
    return -plain.precision if isinstance(plain, Figure) else -1e18


def _is_near(value: float, size: float) -> bool:
    return abs(size) / NEAR <= abs(value) <= abs(size) * NEAR


def worked_out(query: Query, terms: Sequence[Term]) -> Match | None:
    """The most plausible arithmetic that gives the figure."""
    claim, target = query.claim, query.target
    terms = sorted(terms, key=lambda term: -term.score)[:MOST_TERMS]
    scales = {1.0, *(f for _, fact in terms[:20] for f in factors(claim, fact))}
    scales |= {100 if claim.unit == "bp" else 0.01} if not claim.currency else set()
    spans = [(low / scale, high / scale) for scale in scales for low, high in target.spans]
    candidates = list(Candidates(claim, query.wording).all(terms))
    hits = [c for c in candidates if any(low <= abs(c.value) <= high for low, high in spans)]
    best: Match | None = None
    for hit in sorted(hits, key=lambda candidate: -candidate.score)[:12]:
        fact = derive(hit.operation, hit.operands)
        if claim.is_percent and not fact.is_percent and hit.operation.name in ("ratio", "product"):
            continue
        score = hit.score - 0.4 * bool(slips(fact))
        if target.factor(fact) is not None and (not best or score > best.score):
            near = (
                c for c in candidates if c.score >= hit.score - TIE and _is_near(c.value, hit.value)
            )
            rivals = {round(abs(c.value / hit.value), 9) for c in near if hit.value} - {1}
            best = Match(fact, score, len(rivals) * target.odds)
    return best
