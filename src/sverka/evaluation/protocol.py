"""`eval`: run methods side by side on labelled cases, and say how they did."""

import asyncio
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from sverka.api.running import RunOptions, execute
from sverka.api.skills import skill_paths
from sverka.evaluation.evaluation import Evaluation
from sverka.evaluation.metrics import METRICS, Row
from sverka.evaluation.pages import plain_text, write_reports
from sverka.evaluation.sets import pairing
from sverka.evaluation.sets.diffs import DiffItem
from sverka.evaluation.sets.item import Item, Method
from sverka.evaluation.sets.loading import LABELS, find_sets, load_items
from sverka.evaluation.sets.pool import ABLATIONS, BASELINES, PoolItem
from sverka.evaluation.trials import Trial, estimate, free_rows, try_out, waiting
from sverka.protocols.verify.inputs import find_cases
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.status import status_of
from sverka.records.usage import Usage
from sverka.report.wording import count
from sverka.roles.run import Run
from sverka.runs import folder as folders

__all__ = ["Request", "conduct", "start", "write_reports"]
Part = Literal["all", "tuning", "held-out"]
GROUPS = {"baselines": BASELINES, "ablations": ABLATIONS}
EARLIER = "earlier"
FEW = 30


class Request(BaseModel):
    sets: list[Path] = []
    measured: Path | None = None
    """In place of sets: an evaluation that has ended, whose marks are used again."""
    methods: list[str] = []
    cases: list[str] = []
    part: Part = "all"
    skills: list[Path] = []
    against: Path | None = None
    floors: dict[str, float] = {}

    def takes(self, name: str, held_out: bool) -> bool:
        is_in_part = self.part == "all" or held_out == (self.part == "held-out")
        return is_in_part and (not self.cases or name in self.cases)


async def start(paths: Sequence[Path], request: Request, options: RunOptions) -> Result:
    """Measure on the sets at `paths`, or look again at the evaluation there."""
    if not paths:
        raise UsageError(f"Name a folder with a {LABELS}, or try `sverka eval --example pool`.")
    rates = [name for name, metric in METRICS.items() if metric.better]
    for name, floor in request.floors.items():
        if name not in rates or not 0 <= floor <= 100:
            raise UsageError(f"A floor is NAME=PERCENT, with one of: {', '.join(rates)}.")
    update: dict[str, object] = {"skills": skill_paths(request.skills)}
    if request.against:
        update["against"] = folders.find(request.against)
    if len(paths) == 1 and _is_run(paths[0]):
        if request.methods or request.skills:
            raise UsageError(f"{paths[0]} has run already. Name its sets to run other methods.")
        update["measured"] = folders.find(paths[0])
    else:
        update["sets"] = find_sets(paths)
    name = "eval-" + "-".join(path.resolve().name.removeprefix("eval-") for path in paths)
    return await execute("eval", request.model_copy(update=update), options, name=name)


async def conduct(run: Run, request: Request) -> Result:
    earlier = Evaluation.load(request.against) if request.against else None
    result = Result(protocol="eval", case=run.case, status="passed")
    if request.measured:
        measured = Evaluation.load(request.measured)
        rows = [row for row in measured.rows if request.takes(row.case, row.held_out)]
        rows = [row for row in rows if not (earlier and row.method == EARLIER)]
        _require_cases(request, (row.case for row in rows))
        subject = measured.subject
        if subject in DiffItem.METHODS and pairing.ROLE in run.settings.role_models:
            items_by_name = {(i.set, i.name): i for i in _items_of(request.measured)}
            again = {
                number: Trial.behind(row, items_by_name[row.set, row.case])
                for number, row in enumerate(rows)
                if row.finished and (row.set, row.case) in items_by_name
            }
            if unended := await _unpaired(run, list(again.values())):
                return unended
            rows = [again[n].row() if n in again else row for n, row in enumerate(rows)]
    else:
        items = await asyncio.to_thread(load_items, request.sets)
        result.notes = _unlabelled(request.sets, items)
        items = [item for item in items if request.takes(item.name, item.held_out)]
        _require_cases(request, (item.name for item in items))
        if earlier:
            _shared_cases({(item.set, item.name) for item in items}, earlier)
        methods = _methods(run, request, items, result.notes)
        if run.is_dry:
            return (await estimate(run, (items, methods))).model_copy(update={"protocol": "eval"})
        trials = await try_out(run, items, methods)
        if unended := waiting(run, "eval", trials) or await _unpaired(run, trials):
            return unended
        rows = await asyncio.to_thread(_rows, items, trials, result.notes)
        subject = methods[0].name
        result.usage = sum((trial.ending.usage for trial in trials), Usage())
    if earlier:
        rows = _beside(rows, earlier, result.notes)
    return _conclude(result, Evaluation.of(rows, subject), request.floors, run)


def _is_run(path: Path) -> bool:
    places = [path] if path.exists() else [folders.RUNS / path]
    return (places[0] / folders.MANIFEST).is_file()


def _items_of(evaluation: Path) -> list[Item]:
    request = Request.model_validate(folders.read_manifest(evaluation).request)
    return _items_of(request.measured) if request.measured else load_items(request.sets)


def _require_cases(request: Request, names: Iterable[str]) -> None:
    found = set(names)
    if missing := [name for name in request.cases if name not in found]:
        raise UsageError(f"There is no case {missing[0]} in this part. Take names from {LABELS}.")
    if not found:
        raise UsageError(f"The {request.part} part has no cases. Leave --part out.")


def _unlabelled(sets: Sequence[Path], items: Sequence[Item]) -> list[str]:
    known = {item.folder / item.name for item in items}
    names = [case.name for case in find_cases(sets) if case not in known and case not in sets]
    return [f"Left out, with no label: {', '.join(names)}."] if names else []


def _methods(run: Run, request: Request, items: Sequence[Item], notes: list[str]) -> list[Method]:
    known, is_pool = items[0].METHODS, isinstance(items[0], PoolItem)
    names = [name for given in request.methods for name in GROUPS.get(given, [given])]
    if unknown := [name for name in names if name not in known]:
        choices = ", ".join([*known, *(GROUPS if is_pool else ())])
        raise UsageError(f"These cases have no method {unknown[0]}. Choose from: {choices}.")
    if is_pool:
        names = [known[0], *(names or ["judge"] * run.has_model)]
    names = list(dict.fromkeys(names or known[:1]))
    if needy := [name for name in names if name not in ("sverka", "no-checks")]:
        run.require_model(f"eval --methods {needy[0]}")
    methods = [Method(name, request.skills) for name in names]
    if ungraded := [m for m in methods if not all(item.can_grade(m) for item in items)]:
        notes.append(
            f"{ungraded[0]} was not run: it picks nothing, and not every label says what a right "
            "result is."
        )
    return [method for method in methods if method not in ungraded]


async def _unpaired(run: Run, trials: Sequence[Trial]) -> Result | None:
    if pairing.ROLE not in run.settings.role_models:
        return None
    paired = await run.play_all(
        pairing.pair_up(run, trial.item, trial.result())
        for trial in trials
        if isinstance(trial.item, DiffItem) and trial.is_finished
    )
    if all(paired):
        return None
    summary = f"The matcher gave no usable answer. Run `{folders.resume_command(run.folder)}`."
    return Result(protocol="eval", case=run.case, status="incomplete", summary=summary)


def _rows(items: Sequence[Item], trials: Sequence[Trial], notes: list[str]) -> list[Row]:
    """A baseline that the model cannot play at all is no rival, so it does not count as beaten."""
    unable = {t.method.name: t.ending.summary for t in trials if t.ending.details["unable"]}
    notes += [f"{name} is left out. {why}" for name, why in unable.items()]
    rows = [trial.row() for trial in trials if trial.method.name not in unable]
    return rows + [row for item in items for row in free_rows(item)]


def _shared_cases(cases: set[tuple[str, str]], earlier: Evaluation) -> set[tuple[str, str]]:
    if shared := cases & {(row.set, row.case) for row in earlier.rows}:
        return shared
    raise UsageError("The two evaluations share no case. Compare runs on the same sets.")


def _beside(rows: list[Row], earlier: Evaluation, notes: list[str]) -> list[Row]:
    cases = {(row.set, row.case) for row in rows}
    shared = _shared_cases(cases, earlier)
    if left := len(cases - shared):
        notes.append(f"Left out, since the earlier run lacks them: {count(left, 'case')}.")
    own = (row for row in earlier.rows if row.method == earlier.subject)
    both = [*rows, *(row.model_copy(update={"method": EARLIER}) for row in own)]
    return [row for row in both if (row.set, row.case) in shared]


def _conclude(result: Result, found: Evaluation, floors: dict[str, float], run: Run) -> Result:
    broken = found.under(floors)
    unfinished = [row for row in found.rows if not row.finished and row.method != EARLIER]
    cases = len({(row.set, row.case) for row in found.rows})
    parts = [f"{found.subject} on {count(cases, 'case')}.", found.headline(), *broken]
    if unfinished:
        first = unfinished[0]
        parts.append(
            f"Unfinished, and counted as failed: {count(len(unfinished), 'run')}, such as "
            f"{first.method} on {first.case}: {first.remark}"
        )
        if first.run and Path(first.run).is_relative_to(run.folder):
            result.notes.append(f"To try them again: {folders.resume_command(run.folder)}")
    if cases < FEW:
        result.notes.append(f"With under {FEW} cases, the intervals are themselves uncertain.")
    result.status = status_of(failed=bool(unfinished), blocked=bool(broken))
    result.summary = " ".join(filter(None, parts))
    result.text = plain_text(found)
    result.details = {"evaluation": found.model_dump(mode="json")}
    return result
