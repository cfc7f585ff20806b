"""Hear the prisms, each blind to the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sverka.protocols.review.answers import STANCES, Opinion, Stance
from sverka.protocols.review.briefs import Briefing, prompt
from sverka.protocols.review.change import Change
from sverka.protocols.review.faults import Fault, fault_of, problems_of
from sverka.protocols.review.rubrics import Prism
from sverka.protocols.review.synthesis import Voice
from sverka.roles.role import Outcome, Role
from sverka.roles.run import Run


@dataclass(slots=True)
class Hearing:
    """What one prism said of the whole change."""

    prism: Prism
    trigger: str
    stance: Stance | None = None
    faults: list[Fault] = field(default_factory=list)
    advice: str = ""
    """The one thing that it would change."""
    unjudged: dict[int, str] = field(default_factory=dict)
    """The parts on which it gave no usable verdict, and why."""
    waiting: bool = False

    @property
    def voice(self) -> Voice:
        critical = any(fault.critical and fault.anchor for fault in self.faults)
        prism = self.prism
        return Voice(
            prism.name, prism.weight, prism.veto, self.stance, critical, bool(self.unjudged)
        )

    def blocks_with(self, fault: Fault) -> bool:
        """Whether this fault is among the prism's grounds for a block."""
        is_veto = self.prism.veto and fault.critical
        return bool(fault.anchor) and (is_veto or (self.stance == "block" and fault.serious))

    def carried_to(self, change: Change) -> "Hearing":
        """The same verdict on a mended change, less the findings whose lines are gone."""
        faults = (fault_of(change, fault.role, fault.objection) for fault in self.faults)
        return replace(self, faults=[fault for fault in faults if fault.anchor])


async def hear_prisms(
    run: Run, briefing: Briefing, prisms: list[Prism], earlier: Mapping[str, list[str]]
) -> list[Hearing]:
    """Play each prism on every part that calls for it. `earlier` is what a fix set out to mend."""
    change, parts = briefing.change, briefing.plan.parts
    role = Role("prism", prompt("prism"), Opinion, briefing.tools, lambda o: _problems(change, o))
    calls = [(n, p) for n, part in enumerate(parts) for p in prisms if p.name in part.prisms]
    outcomes = await run.play_all(
        run.play(
            role,
            prompt(
                "prism-brief",
                prism=prism,
                trigger=parts[part].prisms[prism.name],
                earlier=earlier.get(prism.name, []),
            ),
            shared=briefing.openings[part],
            lane=briefing.lane(prism.name, part),
            round=briefing.round,
        )
        for part, prism in calls
    )
    hearings: dict[str, Hearing] = {}
    for (part, prism), outcome in zip(calls, outcomes, strict=True):
        hearing = hearings.setdefault(prism.name, Hearing(prism, parts[part].prisms[prism.name]))
        _take(hearing, part, outcome, change)
    return list(hearings.values())


def _problems(change: Change, opinion: Opinion) -> list[str]:
    problems = problems_of(change, opinion.findings)
    if opinion.verdict == "block" and all(f.severity == "minor" for f in opinion.findings):
        problems.append("A block needs a critical or major finding. Give one, or do not block.")
    return problems


def _take(hearing: Hearing, part: int, outcome: Outcome[Opinion], change: Change) -> None:
    opinion = outcome.value
    if opinion is None:
        hearing.waiting |= outcome.status == "waiting"
        hearing.unjudged[part] = outcome.error or outcome.status
        return
    faults = [fault_of(change, hearing.prism.name, found) for found in opinion.findings]
    hearing.faults += faults
    # What cannot be shown neither blocks nor passes.
    if any(fault.critical and not fault.anchor for fault in faults):
        hearing.unjudged[part] = "a critical finding could not be tied to a line"
    if opinion.verdict == "block" and not any(fault.serious and fault.anchor for fault in faults):
        hearing.unjudged[part] = "it voted to block, but showed no serious fault on any line"
    elif hearing.stance is None or STANCES.index(opinion.verdict) < STANCES.index(hearing.stance):
        hearing.stance, hearing.advice = opinion.verdict, opinion.change
