"""One labelled case of any kind. Its label stays in this process: a run is given only a request."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from pydantic import BaseModel

from sverka.evaluation.metrics import Marks
from sverka.records.result import Result


@dataclass(slots=True)
class Grade:
    marks: Marks
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Method:
    """One way to do a case. `skills` are all that it gets beyond the package's."""

    name: str
    skills: Sequence[Path] = ()
    title: str = ""
    """Tells apart two uses of one method."""

    def __str__(self) -> str:
        return self.title or self.name


class Item(ABC):
    METHODS: ClassVar[tuple[str, ...]]
    """The first is measured unless another is asked for."""

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.set = folder.name
        self.held_out = False

    @abstractmethod
    def sources(self) -> list[Path]:
        """The files that its result rests on."""

    def reach(self) -> list[Path]:
        """Every file that a role could open."""
        return self.sources()

    @abstractmethod
    def request(self, method: Method) -> tuple[str, BaseModel]:
        """A protocol's name, and what to ask of it."""

    @abstractmethod
    def grade(self, result: Result) -> Grade:
        """The marks of a run that finished."""

    @abstractmethod
    def failure(self, method: Method) -> Marks:
        """The marks of a run that did not."""

    def can_grade(self, method: Method) -> bool:
        return True

    def free_marks(self) -> dict[str, Marks]:
        """The marks of the baselines that need no run."""
        return {}

    def truth(self) -> list[str]:
        """What the label says in words, for whoever learns from a failure."""
        return []


def matches(patterns: Iterable[str], text: str) -> list[str]:
    """The words that each pattern finds."""
    return [found[0] for pattern in patterns if (found := re.search(pattern, text))]
