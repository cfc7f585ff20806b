"""`signature.json`: who signed a run, when, and the hash of all that they signed."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sverka.records.decision import Decision, Signed
from sverka.records.result import Input, Result, Status

NAME = "signature.json"
FINAL = "signed"
"""The folder of the clean final files."""
_RECORD = ("result.json", "ties.json", "decisions.json", "raised.json")
_REPORTS = ("report.html", "report.md", "tieout.xlsx")


class Signature(BaseModel):
    format: int = 1
    signed: Signed
    status: Status
    inputs: list[Input]
    """The document as it came, and its sources."""
    decisions: list[Decision]
    files: dict[str, str]
    """The SHA-256 of the final files and of the run's record, by their paths in its folder."""
    fingerprint: str = ""
    """The SHA-256 of all the above. Kept elsewhere, it also shows up a record that was remade."""

    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"fingerprint"}).encode()).hexdigest()


def signature_of(result: Result, signed: Signed, folder: Path) -> Signature:
    """The record of a run folder as it is now."""
    made = Signature(
        signed=signed,
        status=result.status,
        inputs=result.inputs,
        decisions=result.decisions,
        files=_hashes(folder),
    )
    made.fingerprint = made.digest()
    return made


def read_signature(folder: Path) -> Signature | None:
    """The run's signature, or None if it has none that can be read."""
    try:
        return Signature.model_validate_json((folder / NAME).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def changes_since(result: Result, folder: Path) -> Iterator[tuple[str, str]]:
    """Each file of a signed run that is not as it was signed, with what became of it."""
    if (signature := read_signature(folder)) is None:
        if result.signed or (folder / NAME).exists():
            yield NAME, "is gone or damaged"
        return
    if signature.fingerprint != signature.digest():
        yield NAME, "has changed since it was signed"
    now = _hashes(folder)
    for name in sorted({name for name, _ in now.items() ^ signature.files.items()}):
        change = "is new" if name not in signature.files else "has changed"
        yield name, f"{change if name in now else 'is gone'} since the run was signed"


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _hashes(folder: Path) -> dict[str, str]:
    delivered = (path for name in (FINAL, "deliverables") for path in (folder / name).rglob("*"))
    # Word and the Finder leave such files beside one that was only looked at.
    paths = [path for path in delivered if not path.name.startswith(("~$", ".~lock", ".DS_"))]
    paths = sorted(paths + [folder / name for name in _RECORD + _REPORTS])
    return {p.relative_to(folder).as_posix(): sha256_of(p) for p in paths if p.is_file()}
