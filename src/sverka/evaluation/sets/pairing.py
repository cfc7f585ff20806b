"""Have a model say which findings and labelled faults are the same, once a review is over."""

from pydantic import BaseModel

from sverka.evaluation.sets.diffs import DiffItem, objections
from sverka.records.result import Result
from sverka.roles.prompts import render
from sverka.roles.role import Role
from sverka.roles.run import Run

ROLE = "matcher"


class Pair(BaseModel):
    finding: int
    fault: int


class Paired(BaseModel):
    pairs: list[Pair]


async def pair_up(run: Run, item: DiffItem, result: Result) -> bool:
    """Leave the pairs with the item. False if the model gave none."""
    findings, faults = objections(result), item.label.faults
    if not (findings and faults):
        return True

    def strays(answer: Paired) -> list[str]:
        return [
            f"There is no finding {pair.finding} or no fault {pair.fault}."
            for pair in answer.pairs
            if not (0 < pair.finding <= len(findings) and 0 < pair.fault <= len(faults))
        ]

    role = Role(ROLE, render("sverka.evaluation", "matcher"), Paired, check=strays, essential=True)
    brief = render("sverka.evaluation", "matcher_brief", findings=findings, faults=faults)
    outcome = await run.play(role, brief, lane=item.name)
    if outcome.value is None or outcome.problems:
        return False
    item.pairs[result.run] = {(pair.finding - 1, pair.fault - 1) for pair in outcome.value.pairs}
    return True
