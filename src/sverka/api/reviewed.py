"""Remember each change's last review, so that the same change is not paid for twice."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from sverka.protocols.review.rounds import Terms
from sverka.protocols.review.subject import Subject
from sverka.protocols.review.votes import VOTERS
from sverka.roles.run import Run
from sverka.roles.settings import Settings
from sverka.runs.folder import write_whole


class Reviewed(BaseModel):
    """Where the review is kept, on what terms it was made, and whether the change passed."""

    format: Literal[2] = 2
    run: Path
    passed: bool
    messages: str
    models: list[str]
    rules: str
    requirements: dict[str, str]
    test_command: str

    def satisfies(self, terms: Terms, settings: Settings) -> bool:
        """Whether it passed under the same models and rules, with all that `terms` demand."""
        return (
            self.passed
            and (self.models, self.rules) == (models_of(settings), _digest(terms.rules))
            and terms.requirements in ({}, self.requirements)
            and terms.test_command in ("", self.test_command)
        )


def models_of(settings: Settings) -> list[str]:
    return [settings.model_for(role) for role in ("router", "prism", *VOTERS)]


def last(subject: Subject) -> Reviewed | None:
    try:
        return Reviewed.model_validate_json(_file(subject).read_bytes())
    except (FileNotFoundError, ValidationError):
        return None


def record(run: Run, terms: Terms, passed: bool) -> None:
    """A run that has no answer yet does not displace one that was paid for."""
    if passed or any(entry.kind == "call" for entry in run.journal.entries):
        entry = Reviewed(
            run=run.folder,
            passed=passed,
            models=models_of(run.settings),
            rules=_digest(terms.rules),
            **terms.model_dump(include={"messages", "requirements", "test_command"}),
        )
        write_whole(_file(terms.subject), entry.model_dump_json())


def _file(subject: Subject) -> Path:
    return Path(subject.store, f"reviewed-2-{_digest(subject)}")


def _digest(value: BaseModel) -> str:
    return hashlib.sha256(value.model_dump_json().encode()).hexdigest()[:32]
