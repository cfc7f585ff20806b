"""What a check is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from sverka.evidence.case import Case
from sverka.records.finding import Finding


@dataclass(frozen=True, slots=True)
class Check:
    """One question with a mechanical answer. Checks share work through `case.once`."""

    id: str
    explanation: str
    """One plain sentence, shown in reports and the docs."""
    run: Callable[[Case], Iterable[Finding]]
