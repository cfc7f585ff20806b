"""How one case is to be verified."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sverka.checks.registry import Inspection, run_checks
from sverka.evidence.case import Case
from sverka.records.result import Standing

Part = Literal["checks", "resolver", "challenger", "skills"]


@dataclass(frozen=True, slots=True)
class Mode:
    mend: bool = True
    """False returns the base untouched."""
    gate: bool = False
    """The status is that of the untouched base, even if a mended copy is made."""
    skills: Sequence[Path] = ()
    without: frozenset[Part] = frozenset()
    """Parts left out, to measure what each is worth."""

    def inspect(self, case: Case) -> Inspection:
        """All that code can say about a case."""
        if "checks" not in self.without:
            return run_checks(case)
        ranking = [Standing(rollout=r.name, score=0, reason="Not checked.") for r in case.rollouts]
        return Inspection([], [], [], ranking)
