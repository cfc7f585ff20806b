"""Split the cases in three, keeping those that share a source together."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

# The gate gets the most, since it has to tell a gain from luck.
SHARES = {"learn": 0.25, "gate": 0.5, "test": 0.25}
Groups = list[list[str]]


@dataclass(slots=True)
class Split:
    learn: Groups = field(default_factory=list)
    """Their failures are shown to the teacher."""
    gate: Groups = field(default_factory=list)
    """They decide which candidate is adopted."""
    test: Groups = field(default_factory=list)
    """They are run once, at the end."""


def split_cases(sources: Mapping[str, Sequence[Path]]) -> Split:
    """Large groups go first, each to the part that is furthest from its share."""
    split, sizes = Split(), dict.fromkeys(SHARES, 0)
    for group in sorted(_groups(sources), key=lambda g: (-len(g), _digest(g[0].encode()))):
        part = min(SHARES, key=lambda part: (sizes[part] + len(group) / 2) / SHARES[part])
        getattr(split, part).append(group)
        sizes[part] += len(group)
    return split


def _groups(sources: Mapping[str, Sequence[Path]]) -> Groups:
    """Files are the same by content.

    One that all cases have, such as a style guide, joins only those that have no other.
    """
    digest = cache(lambda path: _digest(path.read_bytes()))
    users: defaultdict[str, set[str]] = defaultdict(set)
    for case, paths in sources.items():
        for path in paths:
            if path.is_file() and path.stat().st_size:
                users[digest(path)].add(case)
    sharing = [cases for cases in users.values() if len(cases) < len(sources)]
    if len(sharing) < len(users):
        sharing.append(set(sources).difference(*sharing))
    group_of = {case: [case] for case in sources}
    for cases in sharing:
        joined = sorted({id(group_of[c]): group_of[c] for c in cases}.values(), key=len)
        for group in joined[:-1]:
            joined[-1] += group
            group_of.update(dict.fromkeys(group, joined[-1]))
    return sorted(map(sorted, {id(group): group for group in group_of.values()}.values()))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
