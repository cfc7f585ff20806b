"""A person's decision to let one exact state of the files through a gate."""

import getpass
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sverka.protocols.review.repository import Repository
from sverka.records.errors import UsageError


class Override(BaseModel):
    format: int = 1
    tree: str
    """Git's id of the files' content, so that any further change ends the override."""
    reason: str
    by: str
    at: datetime

    def __str__(self) -> str:
        return f"Review overridden by {self.by} on {self.at:%Y-%m-%d}: {self.reason}"


def log_of(repository: Repository) -> Path:
    """It is in git's own folder, so a change cannot bring its own override along."""
    return (
        repository.root / repository.ask("rev-parse", "--git-common-dir") / "sverka-overrides.jsonl"
    )


def record(repository: Repository, tree: str, reason: str) -> Override:
    if not reason.strip():
        raise UsageError("An override needs a reason. Say why this change may go through.")
    person = repository.ask("config", "user.name") or getpass.getuser()
    override = Override(tree=tree, reason=reason.strip(), by=person, at=datetime.now(UTC))
    with log_of(repository).open("a", encoding="utf-8") as log:
        log.write(f"{override.model_dump_json()}\n")
    return override


def find(repository: Repository, tree: str) -> Override | None:
    log = log_of(repository)
    for line in reversed(log.read_bytes().splitlines() if log.exists() else []):
        try:
            override = Override.model_validate_json(line)
        except ValidationError:
            continue
        if override.tree == tree:
            return override
    return None
