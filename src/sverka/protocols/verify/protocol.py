"""Verify: code checks, then resolver and challenger at once, then the judge, then delivery."""

import asyncio

from sverka.evidence.case import Case
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.plan import Plan
from sverka.records.result import Result
from sverka.roles.run import Run


async def verify_case(run: Run, case: Case, mode: Mode) -> Result:
    """Pick the best rollout, correct it, and say what is left for a person."""
    with run.phase("checks"):
        inspection = await asyncio.to_thread(mode.inspect, case)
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
