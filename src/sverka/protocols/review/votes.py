"""Two independent votes on whether the change is done, one of them a skeptic's."""

from contextlib import suppress
from dataclasses import dataclass, field

from sverka.protocols.review.anchors import Anchor, AnchorError, anchor
from sverka.protocols.review.answers import Ballot, Confirmation, Objection
from sverka.protocols.review.briefs import Briefing, prompt
from sverka.protocols.review.faults import Fault, fault_of, problems_of
from sverka.roles.role import Outcome, Role
from sverka.roles.run import Run

VOTERS = ("voter", "skeptic")


@dataclass(slots=True)
class Vote:
    """One voter's word on the whole change."""

    role: str
    checked: list[str] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    confirmed: dict[str, tuple[str, Anchor]] = field(default_factory=dict)
    """By requirement: the check that was made, and the line that meets it."""
    unmet: set[str] = field(default_factory=set)
    unjudged: dict[int, str] = field(default_factory=dict)
    waiting: bool = False

    @property
    def against(self) -> bool:
        return any(fault.blocking for fault in self.faults)

    @property
    def word(self) -> str:
        return "not done" if self.against else "no vote" if self.unjudged else "done"


async def take_votes(run: Run, briefing: Briefing, tests: str) -> list[Vote]:
    """Both voters read every part. `tests` says how the user's tests fared."""
    calls = [(part, name) for part in range(len(briefing.plan.parts)) for name in VOTERS]
    outcomes = await run.play_all(
        run.play(
            Role(name, prompt("vote"), Ballot, briefing.tools, lambda b: _problems(briefing, b)),
            prompt("vote-brief", skeptic=name == "skeptic", tests=tests),
            shared=briefing.openings[part],
            lane=briefing.lane("", part),
            round=briefing.round,
        )
        for part, name in calls
    )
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


def _line_of(briefing: Briefing, answer: Confirmation) -> Anchor:
    return anchor(briefing.change, answer.file, answer.line, answer.quote)


def _problems(briefing: Briefing, ballot: Ballot) -> list[str]:
    objections = _objections(briefing, ballot)
    problems = problems_of(briefing.change, objections)
    serious = any(objection.severity != "minor" for objection in objections)
    if serious != (ballot.vote == "not done"):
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
                _line_of(briefing, answers[id])
            except AnchorError as error:
                problems.append(f"Requirement {id}: {error}")
    return problems


def _take(vote: Vote, part: int, outcome: Outcome[Ballot], briefing: Briefing) -> None:
    ballot = outcome.value
    if ballot is None:
        vote.waiting |= outcome.status == "waiting"
        vote.unjudged[part] = outcome.error or outcome.status
        return
    faults = [fault_of(briefing.change, vote.role, o) for o in _objections(briefing, ballot)]
    for fault in faults:
        fault.blocking = fault.serious and fault.anchor is not None
    objects = ballot.vote == "not done" or any(fault.serious for fault in faults)
    if objects and not any(fault.blocking for fault in faults):
        vote.unjudged[part] = "it objected, but showed no serious fault on any line"
    vote.checked.append(ballot.checked)
    vote.faults += faults
    for answer in ballot.requirements:
        if answer.state == "unmet":
            vote.unmet.add(answer.id)
        elif answer.state == "met":
            with suppress(AnchorError):
                vote.confirmed.setdefault(answer.id, (answer.how, _line_of(briefing, answer)))
