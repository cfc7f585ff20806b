"""The end of `research` and `write`: ask a person if need be, then publish or keep a draft."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue

from sverka.checks.inspection import inspect
from sverka.claims.filling import Filled
from sverka.claims.keep import NAME, TieFile
from sverka.claims.manuscript import Manuscript
from sverka.claims.reuse import Reused
from sverka.claims.ties import Ties
from sverka.documents.masking import masked
from sverka.evidence.case import TASK, Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.protocols.cited.composing import BASE, Composed, Composer
from sverka.protocols.cited.stage import Stage
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.tieout import TieOut
from sverka.protocols.verify.work import Work
from sverka.records.finding import Finding, Verdict
from sverka.records.result import OpenQuestion, Result
from sverka.records.status import status_of
from sverka.records.wording import count
from sverka.roles.person import Question, ask

LEFT_OUT = "left out"
"""Stands for the rollout in findings about sentences that are not in the document."""
CASE_CHARACTERS = 60
REFUSALS = 5


@dataclass
class Ending:
    """What a protocol arrived at."""

    composer: Composer
    manuscript: Manuscript = field(default_factory=Manuscript)
    """Whole, with its definitions, and with nothing that fell."""
    left_out: list[Finding] = field(default_factory=list)
    is_checked: bool = True
    """False if no second role has looked at the ties, which then prove nothing."""
    objection: str = ""
    """Why the text needs a person's approval."""
    stays_failed: bool = False
    """Even if a person publishes the text."""
    questions: list[Question] = field(default_factory=list)
    kept: TieFile | None = None
    changed: list[str] = field(default_factory=list)
    """For a new edition, the last one's ties, and the sources whose words have changed since."""
    notes: list[str] = field(default_factory=list)
    details: dict[str, JsonValue] = field(default_factory=dict)


def left_out(filled: Filled, verdict: Verdict = "unsupported", reason: str = "") -> Finding:
    """The finding on a sentence that is not in the document. With no `reason`, code refused it."""
    return Finding(
        text=filled.text,
        verdict=verdict,
        check="tie",
        reason=reason or f"Its tie was refused: {filled.problem.rstrip('.')}.",
        evidence=list(filled.worked.evidence),
    )


async def conclude(stage: Stage, ending: Ending, wait: int) -> Result:
    """The result. Its document is published only if nothing is left open."""
    run, words = stage.run, stage.words
    run.stop_if_waiting()
    for old in (*run.folder.glob("answer.*"), *run.folder.glob("draft.*"), run.folder / NAME):
        old.unlink(missing_ok=True)
    missed = [gap.file for gap in stage.library.unread() if not gap.minor]
    objection = ending.objection or (f"{missed[0]} could not be read in full." if missed else "")
    questions = list(ending.questions)
    if objection:
        options = [words.publish, words.withhold]
        questions.append(Question(question=f"{objection} {words.approve}", options=options))
    asked: list[OpenQuestion] = []
    if questions and not run.failures:
        draft = await asyncio.to_thread(ending.composer.compose, ending.manuscript)
        asked = await ask(run, questions, about=draft.markdown, wait=wait) if draft.markdown else []
    for question in asked[: len(ending.questions)]:
        question.role = "judge"
    decision = asked[-1].answer if objection and asked else words.publish
    is_open = decision not in (words.publish, words.withhold) or not all(q.answer for q in asked)
    is_published = not (run.failures or is_open) and decision == words.publish
    path = run.folder / f"{'answer' if is_published else 'draft'}.{ending.composer.look.format}"
    answers = [f"{q.question} {q.answer}" for q in asked[: len(ending.questions)] if q.answer]
    with run.phase("delivery"):
        result = await asyncio.to_thread(_delivered, stage, ending, path, answers)
    is_published = is_published and bool(result.text)
    result.open, result.deliverables = asked, str(path) if is_published else None
    # An unread source has been put to the person as the objection.
    result.doubts = [objection or "Questions are open."] * is_open + result.doubts * (not missed)
    result.status = status_of(
        result.remaining,
        failed=bool(run.failures),
        blocked=bool(objection and asked)
        and not is_open
        and (ending.stays_failed or not is_published),
        doubts=bool(result.doubts or not result.text),
    )
    result.summary = _summary(stage, result, objection, path)
    result.coverage.unread = stage.library.unread()
    result.notes += [*ending.notes, *(f"Not read: {w}" for w in sorted(stage.refusals)[:REFUSALS])]
    result.details = {
        **ending.details,
        "language": ending.composer.language,
        "published": is_published,
        "failures": [
            {"role": r.role, "lane": r.lane, "round": r.round, "cause": r.error}
            for r in run.failures
        ],
        "stored": [
            stored.model_dump(include={"name", "file", "sha256", "fetched"})
            for _, stored in sorted(stage.library.stored.items())
            if stored.citable
        ],
    }
    return result


def case_name(question: str) -> str:
    words = " ".join(masked(question, is_code=False).split())
    return words if len(words) <= CASE_CHARACTERS else words[: CASE_CHARACTERS - 1].rstrip() + "…"


def _delivered(stage: Stage, ending: Ending, path: Path, answers: list[str]) -> Result:
    """Build the document, and end as `check` does: with verdicts, `ties.json` and sign-off."""
    composed = ending.composer.compose(ending.manuscript, path, answers)
    name, fallen = case_name(stage.question), [*ending.left_out, *map(left_out, composed.refused)]
    if composed.claims:
        sources, base = stage.library.corpus, Rollout(BASE, composed.claims.documents)
        case = Case(name, stage.question, Corpus(d for d in sources if d.name != TASK), [base])
        coded = {f.id: f for f in inspect(case, base, composed.claims) if f.id}
        work = Work(case, sources, composed.claims, coded, [], ties=composed.ties)
        work.manuscript = composed.manuscript.without(
            filled.sentence.number for filled in composed.refused
        ).lines
        if not ending.is_checked:
            work.ties, work.manuscript = Ties(), []
        if ending.kept:
            work.others, fallen = [*fallen, *_stale(composed)], []
        tied = TieOut(base, work, ending.kept, Reused(), ending.changed)
        result = deliver(stage.run, tied, base, Mode())
    else:
        path.unlink(missing_ok=True)
        result = Result(protocol="", case=name, status="needs_human", task=stage.question)
        result.inputs = stage.library.inputs()
    for number, finding in enumerate(fallen, 1):
        finding.id, finding.rollout = f"L{number}", LEFT_OUT
    result.findings += fallen
    result.protocol, result.text = stage.protocol, composed.markdown
    return result


def _stale(composed: Composed) -> list[Finding]:
    """Failed tests that no claim carries, such as that of a row of bare figures."""
    carried = {id(f) for claim, own in composed.owners.items() if claim[0] == "S" for f in own}
    return [
        left_out(filled, "refuted", f"It does not hold that {filled.failed}.")
        for filled in composed.kept
        if filled.failed and id(filled) not in carried
    ]


def _summary(stage: Stage, result: Result, objection: str, path: Path) -> str:
    kept = f" The text so far is in {path.name}, not published." * bool(result.text)
    if failures := stage.run.failures:
        failed = (f"the {f.role} of {f.lane}" if f.lane else f"the {f.role}" for f in failures)
        return f"No usable answer from {', '.join(failed)}. {failures[0].error.rstrip('.')}.{kept}"
    if not result.text:
        return f"Nothing that was read supports an answer, so there is none. {objection}".strip()
    if not result.deliverables and result.status == "blocked":
        return f"{objection} A person chose not to publish.{kept}"
    if not result.deliverables:
        return f"{result.doubts[0]}{kept} Answer with `sverka answer`."
    figures = sum(f.kind == "figure" and f.basis == "computed" for f in result.findings)
    said = [f"Code worked out {count(figures, 'figure')}." * bool(figures)]
    said.append(f"{objection} A person chose to publish." if objection else result.summary)
    if fallen := sum(finding.rollout == LEFT_OUT for finding in result.findings):
        said.append(f"Left out: {count(fallen, 'sentence')}, which the report lists.")
    return " ".join(filter(None, said))
