"""Two independent votes on whether the change is done, one of them a skeptic's."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from sverka.protocols.review.anchors import AnchorError, placed
from sverka.protocols.review.answers import Ballot, Confirmation, Objection
from sverka.protocols.review.briefs import STEPS, Briefing, prompt
from sverka.protocols.review.faults import is_shown, problems_of
from sverka.records.finding import Finding
from sverka.roles.role import Outcome, Role
from sverka.roles.run import Run

VOTERS = ("voter", "skeptic")
REQUIREMENT = "requirement"


@dataclass(slots=True)
class Vote:
    """One voter's word on the whole change."""

    role: str
    checked: list[str] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)
    against: bool = False
    confirmed: dict[str, Finding] = field(default_factory=dict)
    """By requirement: the check that was made, and the line that meets it."""
    unmet: set[str] = field(default_factory=set)
    unjudged: dict[int, str] = field(default_factory=dict)

    @property
    def word(self) -> str:
        return "not done" if self.against else "no vote" if self.unjudged else "done"


async def take_votes(run: Run, briefing: Briefing) -> list[Vote]:
    """Both voters read every part."""
    calls = [(part, name) for part in range(len(briefing.plan.parts)) for name in VOTERS]
    check = partial(_problems, briefing)
    outcomes = await run.play_all(
        run.play(
            Role(name, prompt("vote"), Ballot, briefing.tools, check, STEPS, usual_steps=1),
            prompt("vote-brief", skeptic=name == "skeptic"),
            shared=briefing.openings[part],
            lane=briefing.lane("", part),
            round=briefing.round,
        )
        for part, name in calls
    )
    run.stop_if_waiting()
    votes = {name: Vote(name) for _, name in calls}
    for (part, name), outcome in zip(calls, outcomes, strict=True):
        _take(votes[name], part, outcome, briefing)
    return list(votes.values())


def _objections(briefing: Briefing, ballot: Ballot) -> list[Objection]:
    """Its findings, and each unmet requirement as one more."""
    return ballot.findings + [
        Objection(
            title=f"{answer.id} is not met: {briefing.requirements[answer.id]}",
            severity="major",
            reason=answer.how,
            **answer.model_dump(include={"file", "line", "quote"}),
        )
        for answer in ballot.requirements
        if answer.state == "unmet" and answer.id in briefing.requirements
    ]


def _confirmed(briefing: Briefing, role: str, answer: Confirmation) -> Finding:
    finding = Finding(
        file=answer.file,
        text=briefing.requirements[answer.id],
        verdict="supported",
        check=REQUIREMENT,
        reason=answer.how,
        by="model",
        role=role,
    )
    return placed(briefing.change, finding, answer.line, answer.quote)


def _problems(briefing: Briefing, ballot: Ballot) -> list[str]:
    objections = _objections(briefing, ballot)
    problems = problems_of(briefing.change, objections)
    if any(objection.serious for objection in objections) != (ballot.vote == "not done"):
        problems.append(
            "Vote `not done` if, and only if, you give a critical or major finding or an unmet "
            "requirement."
        )
    answers = {answer.id: answer for answer in ballot.requirements}
    for id in briefing.requirements:
        if id not in answers:
            problems.append(f"Requirement {id} has no answer.")
        elif answers[id].state == "met":
            try:
                _confirmed(briefing, "", answers[id])
            except AnchorError as error:
                problems.append(f"Requirement {id}: {error}")
    return problems


def _take(vote: Vote, part: int, outcome: Outcome[Ballot], briefing: Briefing) -> None:
    ballot = outcome.value
    if ballot is None:
        vote.unjudged[part] = outcome.error or outcome.status
        return
    objections = _objections(briefing, ballot)
    serious = [objection for objection in objections if objection.serious]
    if any(is_shown(briefing.change, objection) for objection in serious):
        vote.against = True
    elif serious or ballot.vote == "not done":
        vote.unjudged[part] = "it objected, but showed no serious fault on any line"
    vote.checked.append(ballot.checked)
    vote.objections += objections
    for answer in ballot.requirements:
        if answer.state == "unmet":
            vote.unmet.add(answer.id)
        elif answer.state == "met" and answer.id in briefing.requirements:
            with suppress(AnchorError):
                vote.confirmed.setdefault(answer.id, _confirmed(briefing, vote.role, answer))
