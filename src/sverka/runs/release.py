"""Which release of sverka this is, and what becomes of a run that another one began."""

import shutil
from pathlib import Path

RELEASE = "0.2.0"
UNSTAMPED = "0.1.0"
"""The release whose runs do not name it."""
_OUTPUTS = ("result.json", "report.*", "answer.md", "corrections.txt", "deliverables", "stages")


def set_aside(folder: Path, release: str) -> str:
    """Keep what another release delivered, which this one would write over. Gives a note."""
    kept = folder / f"from-{Path(release).name}"
    kept.mkdir(exist_ok=True)
    for path in (path for pattern in _OUTPUTS for path in folder.glob(pattern)):
        if not (kept / path.name).exists():
            (shutil.copytree if path.is_dir() else shutil.copy)(path, kept / path.name)
    return (
        f"sverka {release} began this run, and asked its roles other things, so they start again. "
        f"What it delivered is in {kept.name}/."
    )
