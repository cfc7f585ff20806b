"""A case in memory: the task, its sources and the rollouts, all read."""

from dataclasses import dataclass, field
from pathlib import Path

from sverka.evidence.corpus import Corpus, Memo
from sverka.records.document import Document

TASK = "spec/task.md"
"""The name under which the task is cited."""


@dataclass(frozen=True, slots=True)
class Rollout:
    """One attempt at the task."""

    name: str
    documents: list[Document]
    trajectory: list[Document] = field(default_factory=list)


@dataclass(eq=False)
class Case(Memo):
    """What every check is given."""

    name: str
    task: str
    sources: Corpus
    rollouts: list[Rollout]
    workspace: Path | None = None
    """The sources' folder, if they are one: the tree that patches apply to."""
    test_command: str = ""
    sandbox: bool = True

    def __post_init__(self) -> None:
        Memo.__init__(self)

    @property
    def everything(self) -> Corpus:
        """The sources and the rollouts' files together."""
        return self.once(_everything)


def _everything(case: Case) -> Corpus:
    return Corpus([*case.sources, *(d for r in case.rollouts for d in r.documents)])
