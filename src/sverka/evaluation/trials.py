"""Run methods on labelled cases, each in a run of its own, and mark what they deliver."""

import asyncio
import hashlib
import re
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from pathlib import Path

from sverka.api.jobs import Job
from sverka.api.running import RunOptions, load_result
from sverka.api.scheduler import awaiting_host, rehearse, run_each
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

    @classmethod
    def behind(cls, row: Row, item: Item) -> "Trial":
        """The finished trial that a row was made from, to be marked again."""
        ending = load_result(row.run)
        trial = cls(item, Method(row.method), Job(ending.protocol, {}, item.name, Path(row.run)))
        trial.ending = ending
        return trial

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
    jobs = [trial.job for trial in trials]
    kept = {"protocol", "case", "status", "summary", "run", "usage", "roles"}
    async with aclosing(run_each(jobs, RunOptions(pool=run.pool, progress=run.progress))) as each:
        for trial in trials:
            result = await anext(each)
            trial.ending = Result.model_validate(result.model_dump(include=kept))
            trial.ending.details = {"unable": result.details.get("unable", False)}
    return trials


async def estimate(run: Run, *plans: tuple[Sequence[Item], Sequence[Method]]) -> Result:
    """The result of a dry run, with each file named once."""
    jobs = [trial.job for plan in plans for trial in _trials(run.folder, *plan)]
    result = await rehearse(run, jobs)
    result.inputs = list({(given.rollout, given.file): given for given in result.inputs}.values())
    return result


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
    return awaiting_host(run, protocol, runs) if runs else None


def _trials(root: Path, items: Sequence[Item], methods: Sequence[Method]) -> list[Trial]:
    trials = []
    for item in items:
        for method in filter(item.can_grade, methods):
            protocol, request = item.request(method)
            folder = root / "runs" / f"{method}.{_safe(item.set)}.{_safe(item.name)}"
            job = Job(protocol, request.model_dump(mode="json"), item.name, folder)
            trials.append(Trial(item, method, job))
    return trials


def _safe(name: str) -> str:
    """A folder's name that is this name's alone, even where case is ignored."""
    if re.fullmatch(r"[a-z0-9_-]{1,48}", name):
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9_-]+', '-', name)[:40]}+{digest}"
