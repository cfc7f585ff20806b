"""Play the prisms, each blind to the others."""

from collections.abc import Awaitable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from sverka.protocols.review.answers import STANCES, Objection, Opinion, Stance
from sverka.protocols.review.briefs import STEPS, Briefing, prompt
from sverka.protocols.review.change import Change
from sverka.protocols.review.faults import is_shown, problems_of
from sverka.protocols.review.routing import route
from sverka.protocols.review.rubrics import Prism
from sverka.protocols.review.synthesis import Voice
from sverka.roles.role import Outcome, Role
from sverka.roles.run import Run


@dataclass(slots=True)
class PrismResult:
    """What one prism said of the whole change."""

    prism: Prism
    trigger: str
    stance: Stance | None = None
    objections: list[Objection] = field(default_factory=list)
    critical: bool = False
    """It has a critical finding whose quote was found."""
    advice: str = ""
    """The one thing that it would change."""
    unjudged: dict[int, str] = field(default_factory=dict)
    """The parts on which it gave no usable verdict, and why."""

    @property
    def voice(self) -> Voice:
        prism, failed = self.prism, bool(self.unjudged)
        return Voice(prism.name, prism.weight, prism.veto, self.stance, self.critical, failed)

    def blocks_with(self, objection: Objection) -> bool:
        """Whether this is among the prism's grounds for a block."""
        is_veto = self.prism.veto and objection.severity == "critical"
        return is_veto or (self.stance == "block" and objection.serious)

    def carried_to(self, change: Change) -> "PrismResult":
        """The same verdict on a mended change, less the findings whose lines are gone."""
        return replace(self, objections=[o for o in self.objections if is_shown(change, o)])


async def play_prisms(run: Run, briefing: Briefing, prisms: list[Prism]) -> list[PrismResult]:
    """Play each prism on every part that calls for it."""
    change, parts = briefing.change, briefing.plan.parts
    check = partial(_problems, change)
    role = Role("prism", prompt("prism"), Opinion, briefing.tools, check, STEPS, usual_steps=1)

    def called() -> list[tuple[int, Prism]]:
        return [(n, p) for n, part in enumerate(parts) for p in prisms if p.name in part.prisms]

    async def ask(calls: list[tuple[int, Prism]]) -> list[Outcome[Opinion]]:
        return await run.play_all(
            run.play(
                role,
                prompt("prism-brief", prism=prism),
                shared=briefing.openings[part],
                lane=briefing.lane(prism.name, part),
                round=briefing.round,
            )
            for part, prism in calls
        )

    # The sure prisms need not wait for the router, and they fill the cache for the routed ones.
    calls = called()
    routings = [route(run, briefing, number, prisms) for number in range(len(parts))]
    plays: list[Awaitable[Any]] = [ask(calls), *routings]
    outcomes = (await run.play_all(plays))[0]
    routed = [call for call in called() if call not in calls]
    calls, outcomes = calls + routed, outcomes + await ask(routed)
    run.stop_if_waiting()
    prism_results: dict[str, PrismResult] = {}
    for (part, prism), outcome in zip(calls, outcomes, strict=True):
        result = prism_results.setdefault(
            prism.name, PrismResult(prism, parts[part].prisms[prism.name])
        )
        _take(result, part, outcome, change)
    return list(prism_results.values())


def _problems(change: Change, opinion: Opinion) -> list[str]:
    problems = problems_of(change, opinion.findings)
    if opinion.verdict == "block" and not any(found.serious for found in opinion.findings):
        problems.append("A block needs a critical or major finding. Give one, or do not block.")
    return problems


def _take(result: PrismResult, part: int, outcome: Outcome[Opinion], change: Change) -> None:
    opinion = outcome.value
    if opinion is None:
        result.unjudged[part] = outcome.error or outcome.status
        return
    shown = [objection for objection in opinion.findings if is_shown(change, objection)]
    result.objections += opinion.findings
    result.critical |= any(objection.severity == "critical" for objection in shown)
    # What cannot be shown neither blocks nor passes.
    if any(o.severity == "critical" and o not in shown for o in opinion.findings):
        result.unjudged[part] = "a critical finding could not be tied to a line"
    if opinion.verdict == "block" and not any(objection.serious for objection in shown):
        result.unjudged[part] = "it voted to block, but showed no serious fault on any line"
    elif result.stance is None or STANCES.index(opinion.verdict) < STANCES.index(result.stance):
        result.stance, result.advice = opinion.verdict, opinion.change
