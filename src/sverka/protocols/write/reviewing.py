"""The reviewer, and code's check of its issues. A reviewer can invent things too."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from sverka.language.words import content_words
from sverka.protocols.cited.grounding import find_passages, not_in, without_ids
from sverka.protocols.cited.stage import Stage
from sverka.protocols.write.drafting import Written, faults_of, numbered
from sverka.protocols.write.gathering import Evidence
from sverka.protocols.write.schemas import Issue, Review, citing
from sverka.roles.role import Role

# A reviewer's quotation marks often hold a paraphrase, which is no reason to ignore it.
_QUOTATION_MARKS = re.compile("[\"'“”„‘’«»「」]")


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


async def review(
    stage: Stage, evidence: Evidence, statements: Sequence[Written], round: int
) -> Reviewed | None:
    """Review the statements that code let through. None if there was no usable review."""
    sound = [statement for statement in statements if statement.stands]
    if not sound:
        issues = [Issue(problem=fault) for fault in faults_of(statements)]
        return Reviewed(by="code", passed=False, issues=issues)
    output = citing(Review, list(evidence.places))
    instructions = await stage.instructions("reviewer")
    role = Role("reviewer", instructions, output, check=_malformed, essential=True)
    brief = f"# Draft\n\n{numbered(sound)}\n\nTask: {stage.question}"
    outcome = await stage.play(role, brief, shared=evidence.shown, round=round)
    if outcome.value is None:
        return None
    if outcome.problems:
        stage.fail(outcome, f"Its review is malformed: {outcome.problems[0]}")
        return None
    void = not outcome.value.passed and not any(
        without_ids(issue.problem) and (_disputes(issue, sound) or issue.requirement.strip())
        for issue in outcome.value.issues
    )
    reviewed = Reviewed(passed=not void, void=void)
    for statement in sound:
        statement.reviewed = not void
    for issue in outcome.value.issues:
        if why := _unsound(issue, stage.question, evidence, sound):
            reviewed.set_aside.append(SetAside(issue=issue, why=why))
            continue
        reviewed.passed = False
        reviewed.issues.append(issue)
        if _disputes(issue, sound):
            disputed = sound[(issue.statement or 0) - 1]
            disputed.issues.append(without_ids(issue.problem))
            disputed.skill = disputed.skill or stage.skill(issue.skill)
            disputed.against += find_passages(issue.source, evidence.places.get).places
    return reviewed


def for_the_writer(issue: Issue) -> str:
    where = f"Statement {issue.statement}: " if issue.statement else ""
    return " ".join([*f"{where}{issue.problem}".split(), *(f"[{s}]" for s in issue.source)])


def _malformed(answer: Review) -> list[str]:
    return [] if answer.passed or answer.issues else ["the draft is failed, with no issue named"]


def _unsound(issue: Issue, task: str, evidence: Evidence, draft: Sequence[Written]) -> str:
    """Why the writer must not see an issue, or nothing."""
    cited = find_passages(issue.source, evidence.places.get)
    if cited.faults:
        return cited.faults[0]
    problem = _QUOTATION_MARKS.sub(" ", without_ids(issue.problem))
    if not problem.strip():
        return "it says nothing"
    known = [task, *(s.text for s in draft), *map(str, range(1, len(draft) + 1))]
    if invented := not_in(problem, list(evidence.places.values()), also=known):
        return f"{invented[0]} is not in the evidence, the draft or the task"
    if _disputes(issue, draft):
        return ""
    if not issue.requirement.strip():
        return "it points neither at a statement and a passage nor at a requirement of the task"
    on_task = cited.places or set(content_words(problem)) & set(content_words(task))
    return "" if on_task and _is_asked(issue.requirement, task) else "the task does not ask for it"


def _disputes(issue: Issue, draft: Sequence[Written]) -> bool:
    return bool(issue.source) and 1 <= (issue.statement or 0) <= len(draft)


def _is_asked(requirement: str, task: str) -> bool:
    words = set(content_words(requirement))
    return bool(words) and words <= set(content_words(task))
