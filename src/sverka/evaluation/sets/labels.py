"""What `labels.json` may say of a case."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, AliasChoices, BaseModel, Field, PositiveInt, model_validator

from sverka.evidence.citations import holds
from sverka.language.words import plain
from sverka.records.citation import Quote
from sverka.records.finding import Finding

CellValue = bool | float | str | None
NEAR = 3
"""Lines by which a finding may miss, since two people seldom mark the very same one."""


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"it is not a regular expression: {error}") from error
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]


class Label(BaseModel):
    """Unknown keys are notes. A misspelt one would silently drop a check, so it is refused."""

    @model_validator(mode="before")
    @classmethod
    def _spelt_right(cls, given: Any) -> Any:
        for key in given.keys() - cls.model_fields.keys() if isinstance(given, dict) else ():
            if close := get_close_matches(key, cls.model_fields, 1, 0.85):
                raise ValueError(f"{key} looks like a misspelling of {close[0]}")
        return given


class Span(BaseModel):
    """Wrong words of a rollout. `context` has them with their neighbours, where they recur."""

    text: str = Field(min_length=1)
    context: str = ""

    def is_named_by(self, finding: Finding) -> bool:
        text, value = plain(finding.text), plain(finding.value)
        wrong, context = plain(self.text), plain(self.context)
        is_there = (context or wrong) in text or text in (context or wrong)
        return is_there and (value in wrong or wrong in value)


class RolloutLabel(Label):
    good: bool | None
    spans: list[Span] = []


class PoolLabel(Label):
    rollouts: dict[str, RolloutLabel] = {}
    good_bases: list[str] | None = None
    clean_rollouts: list[str] | None = None
    deliverable: str = ""
    must_match: list[Pattern] = []
    must_not_match: list[Pattern] = []
    cells: dict[str, CellValue] = Field({}, validation_alias=AliasChoices("cells", "golden"))
    open: bool = False
    answer: str | float = ""
    explanation: str = ""

    @property
    def says_what_is_right(self) -> bool:
        return bool(self.must_match or self.must_not_match or self.cells or self.open)


class Evidence(Label):
    file: str
    quote: str = ""

    def names(self, file: str) -> bool:
        return f"/{file}".endswith(f"/{self.file}")

    def is_in(self, cited: Quote) -> bool:
        return self.names(cited.file) and (not self.quote or holds(cited.quote, self.quote))


class BankLabel(Label):
    task: str = Field(min_length=1)
    sources: list[Path] = Field([Path("sources")], min_length=1)
    evidence: list[Evidence] = []
    required: dict[str, Pattern] = {}
    forbidden: list[Pattern] = []

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        if not (self.evidence or self.required or self.forbidden):
            raise ValueError("it needs evidence, required or forbidden")
        return self


class Fault(Label):
    file: str
    lines: tuple[PositiveInt, PositiveInt]
    match: Pattern = ""
    note: str = ""

    def is_named_by(self, finding: Finding) -> bool:
        lines = finding.locator.lines
        return bool(
            finding.file == self.file
            and lines
            and self.lines[0] - NEAR <= lines.start <= self.lines[1] + NEAR
            and re.search(self.match, f"{finding.text} {finding.reason}")
        )


class DiffLabel(Label):
    diff: Path
    faults: list[Fault]
    requirements: str = ""
    repository: Path | None = None
    base: str = ""
