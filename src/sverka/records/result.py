"""The outcome of a run of any protocol. Every report is rendered from this alone."""

from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, JsonValue

from sverka.records.citation import Citation
from sverka.records.decision import Decision, Signed
from sverka.records.dispute import Dispute
from sverka.records.edit import Edit
from sverka.records.finding import Finding
from sverka.records.locator import Locator
from sverka.records.names import printable
from sverka.records.usage import RoleRun, Usage

FORMAT = 1
Status = Literal["passed", "corrected", "needs_human", "blocked", "error", "incomplete", "waiting"]
EXIT_CODES: dict[Status, int] = {
    "passed": 0,
    "corrected": 0,
    "needs_human": 1,
    "blocked": 1,
    "error": 2,
    "incomplete": 3,
    "waiting": 4,
}


class Change(BaseModel):
    """One edit to the base, and what became of it."""

    finding: str
    """The id of the finding that called for it."""
    file: str
    locator: Locator
    before: str
    after: str
    reason: str
    state: Literal["applied", "undone", "listed"]
    """`undone`: the edited file did not read back as intended. `listed`: left for a person."""
    problem: str = ""
    """Why it is not applied."""
    edit: Edit
    evidence: list[Citation] = []
    """For figures that a model wrote, beyond the finding's own evidence."""


class Option(BaseModel):
    """One way to answer a question."""

    label: str
    figures: dict[str, str] = {}
    """What the claims that hang on the question would read, by their ids."""


class OpenQuestion(BaseModel):
    """Something that the evidence does not settle."""

    id: str = ""
    question: str
    readings: list[str] = []
    options: list[Option] = []
    """One for each reading, where code can work out what follows from it."""
    file: str = ""
    locator: Locator = Locator()
    passage: int | None = None
    claim: str = ""
    claims: list[str] = []
    """The claims that it is about, of which `claim` is the first."""
    evidence: list[Citation] = []
    role: str = ""
    """The role that raised it. Empty if code did."""
    answer: str = ""
    """A person's answer, once given."""


class FileCoverage(BaseModel):
    """How much of one file was checked."""

    file: str
    rollout: str = ""
    claims: int = 0
    verdicts: dict[str, int] = {}
    state: str = ""
    """For protocols that cover whole files, such as `reviewed` or `not reviewed`."""


class Unread(BaseModel):
    """A file, or a part of one, that no check saw."""

    file: str
    rollout: str = ""
    locator: Locator = Locator()
    reason: str
    minor: bool = False


class Masked(BaseModel):
    """Secrets of one kind in one file, which no model, journal or report was shown."""

    file: str
    rollout: str = ""
    kind: str
    places: int
    locators: list[str]
    """The first few of the places."""


class Coverage(BaseModel):
    """What the result does and does not speak for."""

    files: list[FileCoverage] = []
    unread: list[Unread] = []
    masked: list[Masked] = []


class Input(BaseModel):
    """A file that the run read, so that an audit can read it again."""

    file: str
    rollout: str = ""
    path: Annotated[str, BeforeValidator(printable)]
    sha256: str


class Standing(BaseModel):
    """A rollout's place in the pick, and why."""

    rollout: str
    score: float
    reason: str


class Result(BaseModel):
    """What `--json` prints and `result.json` holds."""

    format: int = FORMAT
    protocol: str
    case: str
    run: str = ""
    status: Status
    summary: str = ""
    """The outcome in a sentence or two."""
    next_command: str = ""
    """The one command that would check what is left unchecked, on this machine."""
    task: str = ""
    base: str | None = None
    deliverables: str | None = None
    findings: list[Finding] = []
    changes: list[Change] = []
    open: list[OpenQuestion] = []
    remaining: list[Finding] = []
    """What is still wrong with the result, and so needs a person."""
    doubts: list[str] = []
    """Why a person must look, although no claim may be at fault."""
    decisions: list[Decision] = []
    signed: Signed | None = None
    coverage: Coverage = Coverage()
    usage: Usage = Usage()
    disputes: list[Dispute] = Field([], validation_alias=AliasChoices("disputes", "claims"))
    """What the rollouts differ on. Runs of 0.1 stored it as `claims`."""
    ranking: list[Standing] = []
    """Every rollout, best first."""
    roles: list[RoleRun] = []
    inputs: list[Input] = []
    notes: list[str] = []
    """Limits on how far to trust the run, such as roles that shared a model."""
    text: str = ""
    """The Markdown that `research` or `write` produced."""
    details: dict[str, JsonValue] = {}
    """What is particular to the protocol."""

    @property
    def unanswered(self) -> list[OpenQuestion]:
        return [question for question in self.open if not question.answer]

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.status]
