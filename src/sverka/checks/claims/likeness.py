"""How likely two different values, from different rollouts, are to be about one thing."""

import math
from collections import defaultdict
from collections.abc import Hashable, Set
from dataclasses import dataclass, field
from itertools import islice

from sverka.checks.claims.values import Value
from sverka.language.cues import says
from sverka.language.numbers import rounds_to

CANDIDATES = 40
"""Each value is compared with at most this many others, which keeps the work linear."""
ALIKE = 0.45
TRACED = 2
"""The likeness of values that were traced to one fact, which no wording reaches."""
NEARLY_ALL = 0.75
NEAR, FAR = 0.4, 0.5
"""In powers of ten."""
DOUBT = 0.7
"""What each sign that two values are different things leaves of their likeness."""

Subjects = set[tuple[str, str]]
"""Each is a unit and a word."""


@dataclass(slots=True, eq=False)
class Group:
    """Equal values that are about one thing. The first is the most exact."""

    values: list[Value]
    words: set[str] = field(default_factory=set)
    asked: set[str] = field(default_factory=set)
    """Those of its words that the task has."""
    features: dict[str, float] = field(default_factory=dict)
    about: set[Hashable] = field(default_factory=set)

    @property
    def rollouts(self) -> set[str]:
        return {value.mention.rollout for value in self.values if not value.aside}


def subjects_of(rivals: list[Group], asked: Set[str], everyone: int) -> Subjects:
    """The task's words under which nearly every rollout has a value that not all of them have."""
    speakers: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for value in (value for group in rivals for value in group.values):
        for word in (value.words | value.around) & asked:
            speakers[value.unit, word].add(value.mention.rollout)
    return {subject for subject, names in speakers.items() if len(names) >= NEARLY_ALL * everyone}


def may_be_rivals(group: Group, other: Group) -> bool:
    """A figure that was traced is known to be money or not, and a change or not."""
    first, second = group.values[0], other.values[0]
    if group.about and other.about and first.kind != second.kind:
        return False
    counts = [g for g in (group, other) if not any(value.is_money for value in g.values)]
    return first.comparable(second) and not (len(counts) == 1 and counts[0].about)


def likeness_of(group: Group, other: Group, subjects: Subjects) -> float:
    """At least ALIKE for rivals. The likest are joined first."""
    first, second = group.values[0], other.values[0]
    if not may_be_rivals(group, other):
        return 0
    for wrong, rival in ((first, second), (second, first)):
        if wrong.right and rounds_to(wrong.right, rival.size, rival.precision):
            return TRACED
    distinctions = _sets_apart(group, other) + _sets_apart(other, group)
    both_hold = bool(first.source_words and second.source_words)
    if distinctions == 2:
        return 0
    shared = group.features.keys() & other.features.keys()
    wording = math.fsum(group.features[feature] * other.features[feature] for feature in shared)
    common = group.words & other.words or (group.words | other.words) & first.around & second.around
    apart = abs(math.log10(first.size / second.size)) if first.size and second.size else 0
    doubts = 1.5 * distinctions + (first.is_change != second.is_change)
    doubts += 1.5 * (bool(says("average", first.name)) != bool(says("average", second.name)))
    # Revenue and profit of one store share the store's name, but the task tells them apart.
    asked_apart = group.asked - other.words and other.asked - group.words
    doubts += 2 * bool(asked_apart and first.in_table and second.in_table)
    doubts += 1.5 * (_is_part(group, other) or _is_part(other, group))
    if both_hold:
        doubts += _doubts_of_true_values(first, second, common)
    if first.unit not in ("%", "pp", "date"):
        # Rival amounts are near each other, or a power of ten apart.
        doubts += 2 * apart if apart > FAR and abs(apart - round(apart)) > 0.005 else 0
    if first.unit == second.unit and not doubts and apart < NEAR:
        if any((first.unit, word) in subjects for word in common):
            return ALIKE + (1 - ALIKE) * wording
        # What each rollout works out in the end is one thing, whatever each calls it.
        if not both_hold and _are_conclusions(group, other):
            return max(ALIKE, wording)
    return float(wording * DOUBT ** (doubts + both_hold / 2))


def _is_part(group: Group, other: Group) -> bool:
    """Whether it is one row of a breakdown of what the task asks for, and the other is not."""
    value, theirs = group.values[0], other.words | other.values[0].around
    row = value.words - value.header
    named = value.header & group.asked and row and row.isdisjoint(group.asked | theirs)
    return bool(named) and not says("total", value.name)


def _are_conclusions(group: Group, other: Group) -> bool:
    """With no source behind either, different words of the task show different things."""
    untraced = not (group.about or other.about)
    if untraced and group.asked and other.asked and group.asked.isdisjoint(other.asked):
        return False
    return all(any(value.concludes for value in g.values) for g in (group, other))


def _doubts_of_true_values(first: Value, second: Value, common: Set[str]) -> float:
    """Two values that the sources bear out are mostly two facts."""
    # Any table yields many true percentages.
    if first.unit in ("%", "pp"):
        return 1
    # Figures under one label in one file are a series, such as the bands of a tariff.
    if first.source and (first.source, first.source_words) == (second.source, second.source_words):
        return 2
    named_alike = common & first.source_words & second.source_words
    return 0 if named_alike or not (first.source or second.source) else 1.5


def _sets_apart(group: Group, other: Group) -> bool:
    """Whether it names what tells its fact from the other's, as "net" does in net revenue."""
    theirs = [value for value in other.values[:CANDIDATES] if value.source_words]
    shared = set().union(*(value.source_words | value.around for value in theirs))
    named = (v.words & v.source_words or v.around & v.source_words for v in group.values)
    return bool(theirs) and any(words - shared for words in islice(named, CANDIDATES))
