"""A case in memory: the task, its sources and the rollouts, all read."""

from dataclasses import dataclass
from pathlib import Path

from sverka.evidence.corpus import Corpus, Memo
from sverka.records.document import Document
from sverka.records.log import Log

TASK = "spec/task.md"
"""The name under which the task is cited."""


@dataclass(frozen=True, slots=True)
class Rollout:
    """One attempt at the task."""

    name: str
    documents: list[Document]
    evidence: Document | None = None
    """Its own log as a source: what its tools returned. It says nothing of other attempts."""

    @property
    def log(self) -> Log | None:
        return self.evidence.log if self.evidence else None

    @property
    def is_only_log(self) -> bool:
        """Whether it delivered no file, so that its final message is the result."""
        return bool(self.documents) and all(document.log for document in self.documents)

    def beside(self, sources: Corpus) -> Corpus:
        """What it is checked against. Its log comes last, so other passages keep their ids."""
        return Corpus([*sources, self.evidence]) if self.evidence else sources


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
