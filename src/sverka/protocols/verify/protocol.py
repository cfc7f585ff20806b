"""Verify: code checks, then resolver and challenger at once, then the judge, then delivery."""

import asyncio

from pydantic import TypeAdapter

from sverka.checks.registry import Inspection
from sverka.evidence.case import Case
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.plan import Plan
from sverka.records.result import Result
from sverka.roles.run import Run


async def verify_case(run: Run, case: Case, mode: Mode) -> Result:
    """Pick the best rollout, correct it, and say what is left for a person."""
    with run.phase("checks"):
        inspection = await _inspection(run, case, mode)
    plan = Plan.by_code(inspection)

    if run.has_model:
        from sverka.protocols.verify.panel import Panel

        panel = Panel(run, case, inspection, plan, mode)
        for phase in (panel.investigate, panel.judge, panel.rebuild):
            with run.phase(phase.__name__):
                await phase()
            if panel.is_waiting:
                return Result(protocol="verify", case=case.name, status="waiting", task=case.task)
        plan.restate_ranking()

    with run.phase("delivery"):
        folder = run.folder / "deliverables"
        return await asyncio.to_thread(deliver, case, inspection, plan, folder, mode)


async def _inspection(run: Run, case: Case, mode: Mode) -> Inspection:
    """Each move of a host agent replays the run, so there the checks are journalled."""
    if not run.is_hosted:
        return await asyncio.to_thread(mode.inspect, case)
    stored = TypeAdapter(Inspection)

    def inspect() -> object:
        return stored.dump_python(mode.inspect(case), mode="json")

    key = ["checks", case.task, sorted(mode.without)]
    return stored.validate_python(await run.remember(key, lambda: asyncio.to_thread(inspect)))
