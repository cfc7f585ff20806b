"""The rollouts as roles see them: identical ones merged, under letters, in a seeded order."""

import hashlib
import random
import re
from dataclasses import dataclass
from pathlib import Path

from sverka.checks.rollouts import twins
from sverka.documents.reader import read_document
from sverka.evidence.case import TASK, Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.records.document import Document, column_letters


@dataclass(frozen=True, slots=True)
class Lineup:
    """The candidates, and everything that a role may read and cite."""

    seed: str
    candidates: list[Rollout]
    """One of each set of identical rollouts, in the order shown."""
    letters: dict[str, str]
    """Each rollout's letter. Identical rollouts share one."""
    files: dict[str, list[str]]
    """The names of each rollout's files."""
    task: Document | None
    corpus: Corpus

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


def line_up(case: Case, folder: Path) -> Lineup:
    """Order the rollouts by a seed that their content gives, so that a resumed run has the same."""
    groups = {_key(group[0]): group for group in case.once(twins).values()}
    order = sorted(groups)
    seed = hashlib.sha256("".join(order).encode()).hexdigest()[:8]
    random.Random(seed).shuffle(order)
    letters = {r.name: column_letters(n) for n, key in enumerate(order, 1) for r in groups[key]}
    candidates = [groups[key][0] for key in order]
    task = _task_document(case.task, folder)
    shown = [document for rollout in candidates for document in rollout.documents]
    corpus = Corpus([*case.sources, *([task] if task else []), *shown])
    files = {rollout.name: [d.name for d in rollout.documents] for rollout in case.rollouts}
    return Lineup(seed, candidates, letters, files, task, corpus)


def _key(rollout: Rollout) -> str:
    return "".join(f"{d.sha256}{d.name}" for d in rollout.documents) + rollout.name


def _task_document(task: str, folder: Path) -> Document | None:
    """The task is kept in the run folder, so that it can be cited and audited like a source."""
    if not task:
        return None
    path = folder / "task.md"
    path.write_text(task, encoding="utf-8")
    return read_document(path, name=TASK)
