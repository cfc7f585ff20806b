"""Run methods on labelled cases, each in a run of its own, and mark what they deliver."""

import asyncio
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sverka.api.jobs import Job
from sverka.api.spread import run_each
from sverka.api.running import RunOptions, conduct, load_result, open_run
from sverka.evaluation.metrics import Row
from sverka.evaluation.sets.item import Item, Method
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.report.wording import one_line
from sverka.roles.run import Run
from sverka.runs import folder as folders

UNFINISHED = ("error", "incomplete", "waiting")
PROBLEMS_SHOWN = 4


@dataclass(slots=True)
class Trial:
    """One method on one case. Its result stays on disk until it is marked."""

    item: Item
    method: Method
    job: Job
    ending: Result = field(init=False)
    """The result without its findings."""

    @property
    def is_finished(self) -> bool:
        return self.ending.status not in UNFINISHED

    def result(self) -> Result:
        return load_result(self.job.folder)

    def row(self) -> Row:
        item, ending = self.item, self.ending
        marks, remark = item.failure(self.method), ending.summary
        if self.is_finished:
            grade = item.grade(self.result())
            more = len(grade.problems) - PROBLEMS_SHOWN
            shown = grade.problems[:PROBLEMS_SHOWN] + [f"and {more} more"] * (more > 0)
            marks, remark = grade.marks, "; ".join(shown)
        return Row(
            set=item.set,
            case=item.name,
            method=str(self.method),
            held_out=item.held_out,
            marks=marks,
            finished=self.is_finished,
            remark=one_line(remark, 400),
            run=ending.run,
            usage=ending.usage,
            seconds=folders.read_manifest(self.job.folder).seconds if ending.run else 0,
        )


async def try_out(run: Run, items: Sequence[Item], methods: Sequence[Method]) -> list[Trial]:
    """Case by case, so that a spent budget or an outage hits every method alike."""
    trials = await asyncio.to_thread(_trials, run.folder, items, methods)
    options = RunOptions(pool=run.pool, dry_run=run.is_dry)
    if run.is_dry:
        for trial in trials:
            await _rehearse(run, trial.job, options)
        return []
    done = 0
    async for result in run_each([trial.job for trial in trials], options):
        trial, done = trials[done], done + 1
        kept = {"protocol", "case", "status", "summary", "run", "usage", "roles"}
        trial.ending = Result.model_validate(result.model_dump(include=kept))
        trial.ending.details = {"unable": result.details.get("unable", False)}
        run.tell("phase", f"{done} of {len(trials)}: {trial.method} on {trial.item.name}")
    return trials


def free_rows(item: Item) -> list[Row]:
    """A case whose rollouts cannot be read fails every baseline too."""
    try:
        marks = item.free_marks()
    except UsageError:
        marks = dict.fromkeys(("random", "vote", "oracle"), item.failure(Method("judge")))
    return [
        Row(set=item.set, case=item.name, method=method, held_out=item.held_out, marks=own)
        for method, own in marks.items()
    ]


def waiting(run: Run, protocol: str, trials: Sequence[Trial]) -> Result | None:
    """Nothing is marked while a host agent has roles to play, so that it learns no label."""
    runs = [trial.ending.run for trial in trials if trial.ending.status == "waiting"]
    if not runs:
        return None
    lines = [
        "Roles wait in these runs. Run each command and do what it prints:",
        *(f"    {folders.quoted('sverka', 'next', folder)}" for folder in runs),
        f"When none of them waits, go on with:\n    {folders.resume_command(run.folder)}",
    ]
    return Result(
        protocol=protocol,
        case=run.case,
        status="waiting",
        text="\n".join(lines),
        details={"waiting": list(runs)},
    )


def _trials(root: Path, items: Sequence[Item], methods: Sequence[Method]) -> list[Trial]:
    trials = []
    for item in items:
        for method in filter(item.can_grade, methods):
            protocol, request = item.request(method)
            folder = root / "runs" / f"{method}.{_safe(item.set)}.{_safe(item.name)}"
            job = Job(protocol, request.model_dump(mode="json"), item.name, folder)
            trials.append(Trial(item, method, job))
    return trials


async def _rehearse(run: Run, job: Job, options: RunOptions) -> None:
    """The estimate of a dry run covers the roles of every case."""
    job.folder.mkdir(parents=True)
    manifest = folders.Manifest(
        protocol=job.protocol, case=job.name, request=job.request, settings={}
    )
    own = open_run(job.folder, manifest, options)
    await conduct(own, manifest)
    run.planned += own.planned


def _safe(name: str) -> str:
    """A folder's name that is this name's alone, even where case is ignored."""
    if re.fullmatch(r"[a-z0-9_-]{1,48}", name):
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9_-]+', '-', name)[:40]}+{digest}"
