"""The write protocol.

research (read-only tools) ─► writer ─► reviewer ─ passed ─► done
                                 ▲─ once ─┘ failed again ─► a person
"""

from dataclasses import dataclass, field

from sverka.protocols.cited.ending import Ending, conclude
from sverka.protocols.cited.markdown import Line
from sverka.protocols.cited.stage import Stage
from sverka.protocols.write.drafting import Written, draft, faults_of
from sverka.protocols.write.gathering import Evidence, gather
from sverka.protocols.write.reviewing import Reviewed, for_the_writer, review
from sverka.records.finding import Finding
from sverka.records.result import Result

REVISIONS = 1


@dataclass
class Work:
    """What the supervisor keeps. Roles pass nothing to each other but this."""

    evidence: Evidence | None = None
    drafts: list[list[Written]] = field(default_factory=list)
    reviews: list[Reviewed] = field(default_factory=list)


async def write(stage: Stage, wait: int) -> Result:
    """Answer the stage's question, one call at a time."""
    with stage.run.phase("research"):
        work = Work(await gather(stage))
    if work.evidence and work.evidence.places:
        await _write_and_review(stage, work, work.evidence)
    return await conclude(stage, _ending(stage, work), wait)


async def _write_and_review(stage: Stage, work: Work, evidence: Evidence) -> None:
    earlier: list[Written] = []
    issues: list[str] = []
    for round in range(1, REVISIONS + 2):
        with stage.run.phase("revising" if issues else "writing"):
            statements = await draft(stage, evidence, earlier, issues, round)
        if statements is None:
            return
        work.drafts.append(statements)
        with stage.run.phase(f"review {round}"):
            reviewed = await review(stage, evidence, statements, round)
        if reviewed is None:
            return
        work.reviews.append(reviewed)
        if reviewed.passed or reviewed.void:
            return
        earlier = [statement for statement in statements if not statement.grounding.faults]
        issues = list(
            dict.fromkeys([*map(for_the_writer, reviewed.issues), *faults_of(statements)])
        )


def _ending(stage: Stage, work: Work) -> Ending:
    statements = work.drafts[-1] if work.drafts else []
    lines = [Line(s.text, s.grounding.places) for s in statements if s.stands]
    evidence = work.evidence or Evidence({}, [], [])
    ending = Ending(
        lines,
        findings=[statement.finding() for statement in statements],
        left_out=len(statements) - len(lines),
        # A person may publish a text that failed, but the run still failed.
        approved="blocked",
        details={
            "observations": [observation.model_dump() for observation in evidence.observations],
            "evidence": [place.quote().model_dump() for place in evidence.places.values()],
            "sources": list({p.document.name: None for line in lines for p in line.places}),
            "notes": [note.model_dump() for note in evidence.notes],
            "drafts": [[statement.text for statement in each] for each in work.drafts],
            "reviews": [reviewed.model_dump() for reviewed in work.reviews],
            "revisions": max(0, len(work.drafts) - 1),
        },
    )
    if work.reviews and work.reviews[-1].void:
        ending.objection = stage.words.void_review
    elif len(work.reviews) > REVISIONS and not work.reviews[-1].passed:
        last = work.reviews[-1]
        ending.objection = stage.words.failed_review
        ending.findings += [
            Finding(
                text=issue.requirement,
                verdict="suspect",
                check="requirement",
                reason=issue.problem,
                by="model",
                role="reviewer",
            )
            for issue in last.issues
            if issue.requirement
        ]
    for number, reviewed in enumerate(work.reviews, 1):
        ending.notes += [
            f"Review {number} raised an issue that was set aside, since {aside.why}: "
            f"{aside.issue.problem}"
            for aside in reviewed.set_aside
        ]
    return ending
