"""A protocol of your own: `python second_opinion.py ollama:qwen3 "Move billing on Friday"`."""

import sys

from pydantic import BaseModel

from sverka.api.blocks import Role, Steps, run_protocol


class Opinion(BaseModel):
    reason: str
    safe: bool


async def second_opinion(steps: Steps, plan: str) -> str:
    critic = Role("critic", "Judge whether the plan is safe, from your angle alone.", Opinion)
    briefs = {angle: f"Angle: {angle}\nPlan: {plan}" for angle in ("cost", "security", "rollback")}
    doubts = []
    with steps.phase("criticism"):
        async for angle, outcome in steps.play_many(critic, briefs):
            if outcome.value is None:
                doubts.append(f"{angle}: not checked")
            elif not outcome.value.safe:
                doubts.append(f"{angle}: {outcome.value.reason}")
    if not doubts:
        return "No critic objected."
    choice = await steps.ask(f"Go on despite {'; '.join(sorted(doubts))}?", ["Go on", "Stop"])
    return f"Decision: {choice or 'none yet'}"


if __name__ == "__main__":
    result = run_protocol(second_opinion, sys.argv[2], model=sys.argv[1])
    print(result.status, result.text, result.run, sep="\n")
