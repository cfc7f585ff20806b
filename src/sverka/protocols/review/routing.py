"""One short call decides on the prisms that no sure rule calls or rules out."""

from sverka.protocols.review.answers import Routing
from sverka.protocols.review.briefs import Briefing, prompt
from sverka.protocols.review.rubrics import Prism
from sverka.roles.role import Role
from sverka.roles.run import Run


async def route(run: Run, briefing: Briefing, number: int, prisms: list[Prism]) -> None:
    """Settle the undecided prisms of one part. A veto prism runs unless the router clears it.

    The router sees no commit message, so an author's account cannot talk a prism away.
    """
    part = briefing.plan.parts[number]
    undecided = [p for p in prisms if p.name in part.undecided and p.name not in part.prisms]
    if not undecided:
        return
    outcome = await run.play(
        Role("router", prompt("router"), Routing),
        prompt("router-brief", prisms=undecided, diff=part.text),
        lane=briefing.lane("", number),
        round=briefing.round,
    )
    if outcome.status == "waiting":
        return
    answer = outcome.value or Routing(cleared=[])
    if run.is_dry:
        # The estimate allows for one routed prism.
        answer.cleared = [prism.name for prism in undecided[1:]]
    elif outcome.value is None:
        run.notes.append(
            "The router gave no answer, so every veto prism ran, and no other was added."
        )
    for prism in undecided:
        if prism.name in answer.needed:
            part.prisms[prism.name] = "the router's choice"
        elif prism.veto and prism.name not in answer.cleared:
            part.prisms[prism.name] = "a doubt that the router left"
