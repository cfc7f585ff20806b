"""The write protocol.

research (read-only tools) ─► writer ─► reviewer ─ passed ─► done
                                 ▲─ once ─┘ failed again ─► a person
"""

from dataclasses import dataclass, field

from sverka.claims.manuscript import Manuscript
from sverka.protocols.cited.authoring import Author, Text
from sverka.protocols.cited.composing import Composed
from sverka.protocols.cited.ending import Ending, conclude, left_out
from sverka.protocols.cited.stage import Stage
from sverka.protocols.write.gathering import Evidence, gather
from sverka.protocols.write.reviewing import Reviewed, numbered, review
from sverka.records.finding import Finding
from sverka.records.result import Result
from sverka.roles.role import Role

REVISIONS = 1


@dataclass
class Record:
    """What the supervisor keeps. Roles pass nothing to each other but this."""

    evidence: Evidence
    drafts: list[Composed] = field(default_factory=list)
    reviews: list[Reviewed] = field(default_factory=list)


async def write(stage: Stage, wait: int) -> Result:
    """Write the document that the stage's task asks for, one call at a time."""
    with stage.run.phase("research"):
        record = Record(await gather(stage) or Evidence())
    issues: list[str] = []
    for round in range(1, REVISIONS + 2) if record.evidence.shown else ():
        with stage.run.phase("revising" if issues else "writing"):
            draft = await _draft(stage, record, issues, round)
        if draft is None:
            break
        record.drafts.append(draft)
        with stage.run.phase(f"review {round}"):
            reviewed = await review(stage, record.evidence, draft, round)
        if reviewed is None:
            break
        record.reviews.append(reviewed)
        issues = [*map(str, reviewed.issues), *draft.problems]
        if reviewed.void or not issues:
            break
    return await conclude(stage, _ending(stage, record), wait)


async def _draft(stage: Stage, record: Record, issues: list[str], round: int) -> Composed | None:
    composer, earlier = stage.composer("writer", final=True), record.drafts[-1:]
    composer.definitions, composer.seen = record.evidence.definitions, record.evidence.seen
    author = Author(composer.compose, earlier[0].manuscript if earlier else None)
    instructions = await stage.instructions("writer")
    role = Role("writer", instructions, Text, check=author.check, amends=True)
    draft = numbered(earlier[0].sentences) if earlier else ""
    brief = stage.prompt("revision", task=stage.question, draft=draft, issues=issues)
    outcome = await stage.play(role, brief, shared=record.evidence.shown, round=round)
    return author.composed if outcome.value else None


def _ending(stage: Stage, record: Record) -> Ending:
    evidence, reviews = record.evidence, record.reviews
    draft = record.drafts[-1] if record.drafts else Composed(Manuscript(), [])
    last = reviews[-1] if reviews and len(reviews) == len(record.drafts) else None
    ending = Ending(stage.composer("writer", final=True), stays_failed=True)
    ending.is_checked = bool(last and not last.void)
    ending.left_out = [left_out(filled) for filled in draft.refused]
    issues = last.issues if last and last.by == "reviewer" else []
    for issue in issues:
        finding = Finding(
            text=issue.requirement, verdict="suspect", check="requirement", reason=issue.problem
        )
        if issue.sentence:
            finding = left_out(draft.sentences[issue.sentence - 1], "refuted", issue.problem)
        finding.evidence += [place.quote() for place in stage.passages(issue.source)[0]]
        finding.by, finding.role, finding.skill = "model", "reviewer", stage.skill(issue.skill)
        ending.left_out.append(finding)
    gone = [*(f.sentence.number for f in draft.refused), *(i.sentence or 0 for i in issues)]
    ending.manuscript = Manuscript([*evidence.definitions, *draft.manuscript.without(gone).lines])
    if last and (last.void or (issues and len(reviews) > REVISIONS)):
        ending.objection = stage.words.void_review if last.void else stage.words.failed_review
    ending.notes = [
        f"Review {number} raised an issue that was set aside, since {aside.why}: "
        f"{aside.issue.problem}"
        for number, reviewed in enumerate(reviews, 1)
        for aside in reviewed.set_aside
    ]
    places = filter(None, map(stage.library.corpus.at, sorted(evidence.seen)))
    ending.details = {
        "observations": [observation.model_dump() for observation in evidence.observations],
        "evidence": [place.quote().model_dump() for place in places],
        "sources": list({p.document.name: None for f in draft.statements for p in f.places}),
        "notes": list(evidence.notes),
        "drafts": [[filled.text for filled in each.sentences] for each in record.drafts],
        "reviews": [reviewed.model_dump() for reviewed in reviews],
        "revisions": max(0, len(record.drafts) - 1),
    }
    return ending
