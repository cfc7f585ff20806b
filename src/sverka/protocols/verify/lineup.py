"""The rollouts as roles see them: identical ones merged, under letters, in a seeded order."""

import hashlib
import random
import re
from dataclasses import dataclass

from sverka.checks.rollouts import twins
from sverka.evidence.case import Case, Rollout
from sverka.records.document import column_letters


@dataclass(frozen=True, slots=True)
class Lineup:
    """The candidates under their letters."""

    seed: str
    candidates: list[Rollout]
    """One of each set of identical rollouts, in the order shown."""
    letters: dict[str, str]
    """Each rollout's letter. Identical rollouts share one."""
    files: dict[str, list[str]]
    """The names of each rollout's files."""

    def rollouts(self, letter: str) -> list[str]:
        """The rollouts behind a letter, the one that is shown first."""
        letter = letter.strip().removeprefix("Candidate ").upper()
        return [name for name, own in self.letters.items() if own == letter]

    def neutral(self, text: str) -> str:
        """Code's words about rollouts, with letters for their names."""
        if len(self.letters) < 2:
            return text
        names = "|".join(map(re.escape, sorted(self.letters, key=len, reverse=True)))
        return re.sub(rf"(?<![\w.])(?:{names})(?!\w|\.\w)", lambda m: self.letters[m[0]], text)


def line_up(case: Case) -> Lineup:
    """Order the rollouts by a seed that their content gives, so that a resumed run has the same."""
    groups = {_key(group[0]): group for group in case.once(twins).values()}
    order = sorted(groups)
    seed = hashlib.sha256("".join(order).encode()).hexdigest()[:8]
    random.Random(seed).shuffle(order)
    letters = {r.name: column_letters(n) for n, key in enumerate(order, 1) for r in groups[key]}
    candidates = [groups[key][0] for key in order]
    files = {rollout.name: [d.name for d in rollout.documents] for rollout in case.rollouts}
    return Lineup(seed, candidates, letters, files)


def _key(rollout: Rollout) -> str:
    return "".join(f"{d.sha256}{d.name}" for d in rollout.documents) + rollout.name
