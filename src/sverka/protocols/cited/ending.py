"""The end of `research` and `write`: ask a person if need be, then publish or keep a draft."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from pydantic import JsonValue

from sverka.documents.masking import masked
from sverka.language.words import language_of
from sverka.protocols.cited.markdown import Line, render_answer, render_answers
from sverka.protocols.cited.stage import Stage
from sverka.records.citation import Quote
from sverka.records.finding import Finding
from sverka.records.result import Coverage, FileCoverage, OpenQuestion, Result, Status
from sverka.roles.person import Question, ask

ANSWER = "answer.md"
DRAFT = "draft.md"
CASE_CHARACTERS = 60
REFUSALS = 5


@dataclass
class Ending:
    """What a protocol arrived at."""

    lines: list[Line]
    findings: list[Finding]
    left_out: int
    objection: str = ""
    """Why the text needs a person's approval."""
    questions: list[Question] = field(default_factory=list)
    """What the judge left open."""
    approved: Status = "passed"
    """The status once a person has overruled the objection."""
    notes: list[str] = field(default_factory=list)
    details: dict[str, JsonValue] = field(default_factory=dict)


async def conclude(stage: Stage, ending: Ending, wait: int) -> Result:
    """The result. Its text is published only if nothing is left open."""
    library = stage.library
    text = render_answer(
        stage.question, ending.lines, stage.words, library.fetched, ending.left_out
    )
    unread = library.unread()
    missed = [gap.file for gap in unread if not gap.minor]
    objection = ending.objection or (f"{missed[0]} could not be read in full." if missed else "")
    asked: list[OpenQuestion] = []
    if text and not (stage.run.waiting or stage.failures) and (objection or ending.questions):
        questions = [*ending.questions, *([_approval(stage, objection)] if objection else [])]
        asked = await ask(stage.run, questions, about=text, wait=wait)
        for question in asked[: len(ending.questions)]:
            question.role = "judge"
        text += render_answers(asked, stage.words)
    status, summary, published = _verdict(stage, ending, objection, asked)
    path = stage.run.folder / (ANSWER if published else DRAFT)
    for name in (ANSWER, DRAFT):
        (stage.run.folder / name).unlink(missing_ok=True)
    if text:
        path.write_text(text, encoding="utf-8")
    for number, finding in enumerate(ending.findings, 1):
        finding.id = f"F{number}"
    cited = {q.file for f in ending.findings for q in f.evidence if isinstance(q, Quote)}
    return Result(
        protocol=stage.protocol,
        case=case_name(stage.question),
        status=status,
        summary=summary,
        task=stage.question,
        text=text,
        deliverables=str(path) if published else None,
        findings=ending.findings,
        open=asked,
        coverage=Coverage(files=_coverage(ending.findings), unread=unread),
        inputs=library.inputs(cited),
        notes=[*ending.notes, *(f"Not read: {why}" for why in sorted(stage.refusals)[:REFUSALS])],
        details={
            **ending.details,
            "language": language_of(stage.question),
            "published": published,
            "failures": [failure.model_dump() for failure in stage.failures],
            "stored": [
                stored.model_dump(include={"name", "file", "sha256", "fetched"})
                for name, stored in sorted(library.stored.items())
                if stored.citable
            ],
        },
    )


def case_name(question: str) -> str:
    words = " ".join(masked(question, is_code=False).split())
    return words if len(words) <= CASE_CHARACTERS else words[: CASE_CHARACTERS - 1].rstrip() + "…"


def _approval(stage: Stage, objection: str) -> Question:
    words = stage.words
    return Question(
        question=f"{objection} {words.approve}", options=[words.publish, words.withhold]
    )


def _verdict(
    stage: Stage, ending: Ending, objection: str, asked: list[OpenQuestion]
) -> tuple[Status, str, bool]:
    """The status, a summary, and whether the text is published."""
    kept = f" The text so far is in {DRAFT}, not published." if ending.lines else ""
    if stage.run.waiting:
        return "waiting", "Roles are waiting for the host agent.", False
    if stage.failures:
        failed = (
            f"the {f.role} of {f.lane}" if f.lane else f"the {f.role}" for f in stage.failures
        )
        cause = stage.failures[0].cause.rstrip(".")
        return "incomplete", f"No usable answer from {', '.join(failed)}. {cause}.{kept}", False
    if not ending.lines:
        reason = f"Nothing that was read supports an answer, so there is none. {objection}"
        return "needs_human", reason.strip(), False
    decision = asked[-1].answer if objection else stage.words.publish
    if decision == stage.words.withhold:
        return "blocked", f"{objection} A person chose not to publish.{kept}", False
    if decision != stage.words.publish or not all(question.answer for question in asked):
        reason = objection or "Questions are open."
        return "needs_human", f"{reason}{kept} Answer with `sverka answer`.", False
    if objection:
        status = ending.approved if ending.objection else "passed"
        return status, f"{objection} A person chose to publish.", True
    counts = f"Statements: {len(ending.lines)}. Claims left out: {ending.left_out}."
    return "passed", f"Each statement cites a passage that was read. {counts}", True


def _coverage(findings: list[Finding]) -> list[FileCoverage]:
    verdicts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for finding in findings:
        if finding.file:
            verdicts[finding.file][finding.verdict] += 1
    return [
        FileCoverage(file=file, claims=counts.total(), verdicts=dict(counts))
        for file, counts in sorted(verdicts.items())
    ]
