"""Closed questions, for a model too small for tools: code finds passages, the model names one.

Such a model is often wrong. So an answer counts only if the judge gives it again with the passages
in reverse order, and it never clears or overturns a fault that code found.
"""

from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from pydantic import BaseModel, create_model

from sverka.checks.registry import Inspection
from sverka.evidence.case import Case
from sverka.evidence.citations import as_figure, cited_places, holds
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import indented
from sverka.evidence.figures.reading import values_at
from sverka.evidence.search import search
from sverka.protocols.verify.plan import Plan
from sverka.records.dispute import Dispute, Position
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion

QUESTIONS = 3
PASSAGES = 4
PASSAGE_CHARACTERS = 500
NONE = "none"


@dataclass(slots=True)
class Poll:
    """One question about a dispute or about one statement of the base."""

    role: str
    question: str
    options: list[Place]
    subject: Dispute | Finding
    sides: list[Position] = field(default_factory=list)
    """For a dispute, the position that each option backs."""
    answers: list[int | None] = field(default_factory=list)


class Ballot:
    """A poll as one role is shown it."""

    def __init__(self, poll: Poll, *, reverse: bool) -> None:
        order = list(range(len(poll.options)))[:: -1 if reverse else 1]
        self._options = {f"P{shown}": option for shown, option in enumerate(order, 1)}
        lines = [f"[{key}] {_shown(poll.options[n])}" for key, n in self._options.items()]
        self.text = "\n\n".join([*lines, indented(poll.question)])
        choice = Literal[(*self._options, NONE)]  # type: ignore[valid-type]
        self.schema: type[BaseModel] = create_model("Answer", passage=(choice, ...))

    def read(self, answer: BaseModel) -> int | None:
        return self._options.get(answer.model_dump()["passage"])


def polls_for(role: str, case: Case, inspection: Inspection, plan: Plan) -> list[Poll]:
    """The few questions that matter most."""
    subjects: list[Dispute | Finding]
    if role == "resolver":
        subjects = [claim for claim in inspection.claims if claim.disputed]
    else:
        subjects = [f for f in plan.findings if f.rollout == plan.base and f.verdict == "unchecked"]
    polls = (
        _dispute(subject, case, plan) if isinstance(subject, Dispute) else _support(subject, case)
        for subject in sorted(subjects, key=lambda subject: -subject.stakes)[: QUESTIONS * 10]
    )
    return list(islice(filter(None, polls), QUESTIONS))


def settle(poll: Poll, plan: Plan) -> None:
    """Enter an answer that was given twice. Any other settles nothing."""
    if len(poll.answers) < 2:
        return
    chosen, again = poll.answers
    if chosen != again:
        plan.notes.append(f"The {poll.role} and the judge disagreed on: {poll.question}")
    elif isinstance(poll.subject, Finding):
        _enter(poll.subject, None if chosen is None else poll.options[chosen], plan)
    elif chosen is not None:
        _back(poll.subject, poll.sides[chosen], poll.options[chosen], plan)


def _dispute(claim: Dispute, case: Case, plan: Plan) -> Poll | None:
    """Each value beside the source passage that it came from."""
    origins: dict[str, tuple[Place, Position]] = {}
    for position in claim.positions:
        places = (
            place
            for finding in _findings_at(position, plan)
            for citation in finding.evidence
            for place in cited_places(citation, case.sources)
            if _states(place, finding.value)
        )
        if place := next(places, None):
            origins.setdefault(place.id, (place, position))
    if len(origins) < 2:
        return None
    options, sides = zip(*list(origins.values())[:PASSAGES], strict=True)
    question = f"The passages differ on “{claim.label}”. Which one should be relied on?"
    return Poll("resolver", question, list(options), claim, list(sides))


def _support(finding: Finding, case: Case) -> Poll | None:
    if finding.passage is None or not (found := search(case.sources, finding.text, limit=PASSAGES)):
        return None
    question = f"Which passage confirms this statement? “{finding.text[:PASSAGE_CHARACTERS]}”"
    return Poll("challenger", question, found, finding)


def _enter(finding: Finding, place: Place | None, plan: Plan) -> None:
    update: dict[str, object] = {"by": "model", "role": "challenger", "check": "challenger"}
    if place is None:
        reason = "Asked twice, the model found it in none of the nearest passages."
        update |= {"verdict": "unsupported", "reason": reason, "evidence": []}
    elif as_figure(finding.value) and not _states(place, finding.value):
        return
    else:
        reason = "Asked twice, the model chose this passage as confirming it."
        update |= {"verdict": "supported", "reason": reason, "evidence": [place.quote()]}
    plan.add(finding.model_copy(update=update))


def _back(claim: Dispute, side: Position, place: Place, plan: Plan) -> None:
    """The model sides with the base, which is noted, or against it, which a person must settle."""
    said = f"Asked twice about “{claim.label}”, the model chose {side.value}"
    own = next(position for position in claim.positions if plan.base in position.rollouts)
    if own is side:
        plan.notes.append(f"{said}, as the base has it ({place.document.name}).")
    elif any(f.binding and f.is_fault for f in _findings_at(side, plan)):
        plan.notes.append(f"{said}. Code has a proof against that, and the proof stands.")
    elif not any(question.claim == claim.id for question in plan.open):
        question = OpenQuestion(
            question=f"{said}, against the base. Which is right?",
            readings=[own.value or "not stated", f"{side.value} ({place.document.name})"],
            claim=claim.id,
            evidence=[place.quote()],
            role="resolver",
        )
        if mention := next((m for m in own.mentions if m.rollout == plan.base), None):
            question.file, question.locator = mention.file, mention.locator
            question.passage = mention.passage
        plan.ask(question, plan.base)


def _findings_at(position: Position, plan: Plan) -> list[Finding]:
    spots = {(m.rollout, m.file, m.passage, m.start) for m in position.mentions}
    return [f for f in plan.findings if (f.rollout, f.file, f.passage, f.start) in spots]


def _states(place: Place, value: str) -> bool:
    return holds(place.passage.text, value, (scaled for _, scaled in values_at(place)))


def _shown(place: Place) -> str:
    """A file's opening lines usually say what it is and whether it is final."""
    opening = [p.text for p in place.document.passages[: min(place.index, 2)]]
    about = " ".join(" ".join(opening).split())[:160]
    text = " ".join(place.passage.text.split())[:PASSAGE_CHARACTERS]
    return f"From {place.document.name}" + (f" ({about})" if about else "") + f": {text}"
