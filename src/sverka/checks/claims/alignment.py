"""Which stated values are about the same thing.

Equal values find each other in any language. Unequal ones are joined by the fact that they were
traced to, or by the words and values beside them, and only if no rollout states both:
whoever states two values means two things.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Set
from itertools import chain, islice, product

from sverka.checks.claims.likeness import (
    ALIKE,
    CANDIDATES,
    TRACED,
    Group,
    likeness_of,
    may_be_rivals,
    subjects_of,
)
from sverka.checks.claims.values import Value

AROUND, NEIGHBOUR, PERIOD = 0.3, 0.6, 0.6
"""Against 1 for a word of the value's own label."""


def align(values: Iterable[Value], asked: Set[str]) -> list[list[Value]]:
    """The values, sorted into the things that they are about. `asked` has the task's words."""
    groups = _equal_values(list(values))
    for group in groups:
        group.asked = group.words.intersection(asked)
    _describe(groups)
    thing = {group: [group] for group in groups}
    speakers = {group: group.rollouts for group in groups}
    for likeness, first, second in sorted(_likenesses(groups, asked), key=lambda pair: -pair[0]):
        into, other = sorted((thing[first], thing[second]), key=len, reverse=True)
        if into is other or not speakers[into[0]].isdisjoint(speakers[other[0]]):
            continue
        # A wrong period does not hide what a figure was traced to.
        traced = likeness == TRACED and first.values[0].unit == second.values[0].unit
        if traced or all(may_be_rivals(*pair) for pair in product(into[:3], other[:3])):
            speakers[into[0]] |= speakers[other[0]]
            into += other
            thing.update(dict.fromkeys(other, into))
    things = {id(joined): joined for joined in thing.values()}.values()
    return [[value for group in joined for value in group.values] for joined in things]


def _equal_values(values: list[Value]) -> list[Group]:
    """Exact values go first, so that a rounded one joins the value that it was rounded from."""
    sizes = sorted({value.size for value in values})
    at_size: defaultdict[float, list[Group]] = defaultdict(list)
    groups = []
    for value in sorted(values, key=lambda value: value.precision):
        middle = bisect_left(sizes, value.size)
        near = sizes[max(0, middle - CANDIDATES // 2) : middle + CANDIDATES // 2]
        reach = value.precision * 0.51
        others = (at_size[size] for size in near if abs(size - value.size) <= reach)
        fitting = [g for g in islice(chain.from_iterable(others), CANDIDATES) if _fits(value, g)]
        group = max(fitting, key=lambda g: len(value.words & g.words), default=None)
        if group is None:
            groups.append(group := Group([]))
            at_size[value.size].append(group)
        group.values.append(value)
        group.words |= value.words
        group.about |= {value.about} - {None}
    return groups


def _fits(value: Value, group: Group) -> bool:
    first = group.values[0]
    if not value.same_size(first):
        return False
    if value.unit == first.unit and (value.is_distinctive or value.about in group.about):
        return True
    if not value.comparable(first):
        return False
    # A rounded figure that was traced elsewhere is near this one by chance.
    if value.about and group.about and not value.is_distinctive:
        return len(group.words & value.words) > (value.size != first.size)
    if value.is_distinctive or not group.words.isdisjoint(value.words or value.around):
        return True
    # With no word in common, as across languages, a measure of the same kind has to do.
    measured = value.currency or value.unit or value.precision > 1
    return bool(measured) and value.mention.rollout not in group.rollouts and value.size >= 10


def _describe(groups: list[Group]) -> None:
    """Give each group a unit vector of its words, its period and the values in its sentences."""
    in_sentence: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for number, group in enumerate(groups):
        for value in group.values:
            in_sentence[value.mention.rollout, value.mention.text].append(number)
    for number, group in enumerate(groups):
        for value in group.values[:CANDIDATES]:
            beside = in_sentence[value.mention.rollout, value.mention.text][:CANDIDATES]
            weights = dict.fromkeys(value.around, AROUND) | dict.fromkeys(value.words, 1.0)
            weights |= {f"#{n}": NEIGHBOUR for n in beside if n != number and groups[n].values[1:]}
            weights |= {"=result": AROUND} if value.concludes else {}
            weights |= {f"@{value.period}": PERIOD} if value.period else {}
            for feature, weight in weights.items():
                group.features[feature] = group.features.get(feature, 0) + weight
    holders = Counter(feature for group in groups for feature in group.features)
    for group in groups:
        weighted = {
            feature: weight * math.log(2 + len(groups) / holders[feature])
            for feature, weight in group.features.items()
        }
        length = math.hypot(*weighted.values())
        group.features = {feature: weight / length for feature, weight in weighted.items()}


def _likenesses(groups: list[Group], asked: Set[str]) -> Iterator[tuple[float, Group, Group]]:
    speakers = {group: group.rollouts for group in groups}
    everyone = len(set().union(*speakers.values()))
    rivals = [group for group in groups if 0 < len(speakers[group]) < everyone]
    holders: defaultdict[str, list[Group]] = defaultdict(list)
    subjects = subjects_of(rivals, asked, everyone)
    traced_to: defaultdict[Hashable, list[Group]] = defaultdict(list)
    for group in rivals:
        rarest_first = sorted((holders[f] for f in sorted(group.features)), key=len)
        seen = islice(chain.from_iterable(map(reversed, rarest_first)), 4 * CANDIDATES)
        free = (g for g in dict.fromkeys(seen) if speakers[g].isdisjoint(speakers[group]))
        for other in islice(free, CANDIDATES):
            if (likeness := likeness_of(group, other, subjects)) >= ALIKE:
                yield likeness, group, other
        for feature in group.features:
            holders[feature].append(group)
        for fact in group.about:
            yield from ((TRACED, group, other) for other in traced_to[fact][-CANDIDATES:])
            traced_to[fact].append(group)
