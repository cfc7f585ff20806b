"""How one case is to be verified."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Part = Literal["checks", "resolver", "challenger", "skills"]


@dataclass(frozen=True, slots=True)
class Mode:
    mend: bool = True
    """False returns the base untouched."""
    gate: bool = False
    """The status is that of the untouched base, even if a mended copy is made."""
    writes: bool = True
    """False leaves no copy and no ties on disk."""
    allow_unchecked: bool = False
    skills: Sequence[Path] = ()
    without: frozenset[Part] = frozenset()
    """Parts left out, to measure what each is worth."""
