"""A baseline as a protocol, so that it has the same journal, budget and host mode as the rest."""

import asyncio
import re
import shutil
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sverka.claims.correct import copy_files
from sverka.documents.edit import apply_edits
from sverka.evaluation.baselines.methods import (
    ROLE,
    Baselines,
    Choice,
    UnableError,
    UnfinishedError,
)
from sverka.evaluation.baselines.showing import Showing
from sverka.evidence.case import Rollout
from sverka.protocols.verify.inputs import inputs_of, load_case
from sverka.protocols.verify.lineup import line_up
from sverka.records.edit import NewFile
from sverka.records.errors import EditError
from sverka.records.result import Result
from sverka.records.status import status_of
from sverka.roles.run import Run

Baseline = Literal["judge", "tournament", "score", "agent", "merge"]


class Request(BaseModel):
    case: Path
    method: Baseline


async def conduct(run: Run, request: Request) -> Result:
    case = await asyncio.to_thread(load_case, request.case)
    inputs = inputs_of(case.everything)
    await run.rests_on(inputs)
    lineup = line_up(case)
    showing = Showing(case, lineup, (await run.abilities(ROLE)).context_tokens)
    result = Result(
        protocol="baseline", case=case.name, status="passed", task=case.task, inputs=inputs
    )
    try:
        choice: Choice = await getattr(Baselines(run, lineup, showing), request.method)()
        base = next((r for r in lineup.candidates if lineup.letters[r.name] == choice.letter), None)
        result.deliverables = str(_deliver(base, choice, run.folder / "deliverables"))
    except UnableError as error:
        result.status, result.summary, result.details = "error", str(error), {"unable": True}
    except (UnfinishedError, EditError) as error:
        result.status, result.summary = "incomplete", str(error)
    else:
        result.base, result.summary = base.name if base else None, choice.reason
        result.status = status_of(corrected=bool(choice.files))
    return result


def _deliver(base: Rollout | None, choice: Choice, folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    copy_files(base.documents if base else [], folder)
    for file in choice.files:
        # A model made the name up, so it may lead anywhere.
        if not re.fullmatch(r"\w[\w .-]{0,120}", file.name):
            raise EditError(f"{file.name[:80]!r} is no plain file name.")
        apply_edits(folder / file.name, [(NewFile(file=file.name, text=file.text), "")])
    return folder
