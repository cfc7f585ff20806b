"""The reviewer, and code's check of its issues. A reviewer can invent things too."""

from collections.abc import Iterable

from pydantic import BaseModel, Field

from sverka.claims.filling import Filled
from sverka.language.words import content_words
from sverka.protocols.cited.composing import Composed
from sverka.protocols.cited.stage import Ids, Stage
from sverka.protocols.write.gathering import Evidence
from sverka.roles.role import Role

# A small model does not stop by itself, and a schema's limit binds it while it writes.
MAX_ISSUES = 12


class Issue(BaseModel):
    problem: str
    sentence: int | None = None
    source: Ids = []
    requirement: str = ""
    skill: str = ""

    def __str__(self) -> str:
        where = f"Sentence {self.sentence}: " if self.sentence else ""
        return " ".join([*f"{where}{self.problem}".split(), *self.source])


class Review(BaseModel):
    issues: list[Issue] = Field(json_schema_extra={"maxItems": MAX_ISSUES})
    passed: bool


class SetAside(BaseModel):
    issue: Issue
    why: str


class Reviewed(BaseModel):
    """One review, after code has sorted its issues."""

    by: str = "reviewer"
    passed: bool
    issues: list[Issue] = []
    set_aside: list[SetAside] = []
    void: bool = False
    """It failed the draft and pointed at nothing, which is no verdict either way."""


async def review(stage: Stage, evidence: Evidence, draft: Composed, round: int) -> Reviewed | None:
    """Review the sentences that code let through. None if there was no usable review."""
    if not draft.statements:
        empty = Issue(problem="No sentence rests on a source. Give the whole text in `lines`.")
        return Reviewed(by="code", passed=False, issues=[empty])
    instructions = await stage.instructions("reviewer")
    role = Role("reviewer", instructions, Review, check=_malformed, essential=True)
    brief = f"# Draft\n\n{numbered(draft.kept)}\n\nTask: {stage.question}"
    outcome = await stage.play(role, brief, shared=evidence.shown, round=round)
    if outcome.value is None:
        return None
    if outcome.problems:
        outcome.record.error = f"Its review is malformed: {outcome.problems[0]}"
        return None
    sentences = {filled.sentence.number: filled for filled in draft.kept}
    reviewed = Reviewed(passed=True)
    for issue in outcome.value.issues:
        if issue.sentence not in sentences:
            issue.sentence = None
        if why := _unsound(issue, stage, evidence):
            reviewed.set_aside.append(SetAside(issue=issue, why=why))
        else:
            reviewed.issues.append(issue)
    points = any(issue.sentence or issue.requirement.strip() for issue in outcome.value.issues)
    reviewed.void = not (outcome.value.passed or points)
    reviewed.passed = not (reviewed.void or reviewed.issues)
    return reviewed


def numbered(sentences: Iterable[Filled]) -> str:
    """Sentences under their numbers, with what their ties come to."""
    return "\n".join(
        f"{f.sentence.number}: {f.sentence.opening * (f.sentence.start == len(f.sentence.opening))}"
        + f.shown
        for f in sentences
    )


def _malformed(answer: Review) -> list[str]:
    return [] if answer.passed or answer.issues else ["the draft is failed, with no issue named"]


def _unsound(issue: Issue, stage: Stage, evidence: Evidence) -> str:
    """Why the writer must not see an issue, or nothing."""
    places, fault = stage.passages(issue.source, evidence.seen)
    if fault or not issue.problem.strip():
        return fault or "it says nothing"
    # A sentence's own tie is evidence too: a wrong filter shows in no passage.
    if issue.sentence:
        return ""
    if not issue.requirement.strip():
        return "it points neither at a sentence nor at a requirement of the task"
    task, asked = set(content_words(stage.question)), set(content_words(issue.requirement))
    is_on_task = places or set(content_words(issue.problem)) & task
    return "" if is_on_task and asked and asked <= task else "the task does not ask for it"
