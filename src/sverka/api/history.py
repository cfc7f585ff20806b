"""The runs in a folder, and what they spent."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import BaseModel

from sverka.claims.decision_keys import NAME as DECISIONS
from sverka.records.errors import UsageError
from sverka.records.usage import Usage
from sverka.runs import folder as folders
from sverka.runs.journal import Journal

DEPTH = 3
ENDED = ("passed", "corrected", "needs_human", "blocked", "error")


class PastRun(BaseModel):
    run: Path
    protocol: str = ""
    case: str = ""
    started: datetime
    status: str
    """A result's status, or `running`, `stopped` or `damaged`."""
    usage: Usage = Usage()
    by_role: dict[str, Usage] = {}
    by_day: dict[str, Usage] = {}


def past_runs(place: Path = folders.RUNS) -> list[PastRun]:
    """The runs in or under a folder, oldest first."""
    return sorted(map(_read, _folders(place, DEPTH)), key=lambda run: run.started)


def prune(place: Path, days: float) -> list[Path]:
    """Delete the runs directly in a folder that ended over `days` ago. Gives those.

    One that can be resumed, or holds a person's decisions or signature, stays.
    """
    if not days >= 0:
        raise UsageError("--older-than is a number of days, such as 30.")
    gone = []
    for folder in sorted(place.iterdir()) if place.is_dir() else []:
        if not folder.is_symlink() and _is_spent(folder, days):
            _delete_text(folder)
            shutil.rmtree(folder)
            gone.append(folder)
    return gone


def _delete_text(folder: Path) -> None:
    """The strings that were saved for this run alone, beside the folder of runs."""
    request = folders.read_manifest(folder).request
    files = request.get("files") if isinstance(request, dict) else None
    saved = Path(str(files[0])).resolve().parent if isinstance(files, list) and files else None
    if saved and saved.parent == Path.cwd().resolve() / folders.TEXTS:
        shutil.rmtree(saved, ignore_errors=True)


def _is_spent(folder: Path, days: float) -> bool:
    if not (folder / folders.MANIFEST).is_file() or _read(folder).status not in ENDED:
        return False
    ended = datetime.fromtimestamp((folder / folders.RESULT).stat().st_mtime, UTC)
    is_old = (datetime.now(UTC) - ended) / timedelta(days=1) >= days
    return is_old and not any(folder.rglob(DECISIONS))


def totals(parts: Iterable[tuple[str, Usage]]) -> dict[str, Usage]:
    sums: defaultdict[str, Usage] = defaultdict(Usage)
    for name, usage in parts:
        sums[name] += usage
    return dict(sorted(sums.items()))


def _folders(place: Path, depth: int) -> Iterator[Path]:
    if (place / folders.MANIFEST).is_file():
        yield place
    if depth and place.is_dir():
        for child in place.iterdir():
            yield from _folders(child, depth - 1)


def _read(folder: Path) -> PastRun:
    try:
        manifest = folders.read_manifest(folder)
    except UsageError:
        made = datetime.fromtimestamp(folder.stat().st_mtime).astimezone()
        return PastRun(run=folder, started=made, status="damaged")
    # The journal also knows what a run spent before it was killed.
    journal = Journal(folder)
    paid = [entry for entry in journal.entries if entry.usage != Usage()]
    return PastRun(
        run=folder,
        protocol=manifest.protocol,
        case=manifest.case,
        started=manifest.started,
        status="running"
        if folders.is_locked(folder)
        else folders.stored_status(folder) or "stopped",
        usage=journal.usage,
        by_role=totals((entry.role, entry.usage) for entry in paid),
        by_day=totals((f"{entry.at.astimezone():%Y-%m-%d}", entry.usage) for entry in paid),
    )
