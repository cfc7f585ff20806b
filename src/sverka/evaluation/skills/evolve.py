"""`skills evolve`: propose libraries from failures, and keep one only if it provably does better.

each round:  run on `learn` ─► teacher × candidates ─► run each on `gate` ─► adopt one, or none
at the end:  the first and the last library on `test`, once
"""

import asyncio
import hashlib
import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sverka.api.running import RunOptions, execute, load_result
from sverka.api.skills import skill_paths
from sverka.evaluation.evaluation import Evaluation
from sverka.evaluation.metrics import Row
from sverka.evaluation.pages import plain_text
from sverka.evaluation.sets.diffs import DiffItem
from sverka.evaluation.sets.item import Item, Method
from sverka.evaluation.sets.loading import LABELS, find_sets, load_items
from sverka.evaluation.sets.pool import PoolItem
from sverka.evaluation.skills import gate
from sverka.evaluation.skills.library import Files, diff_of, write_skills
from sverka.evaluation.skills.misses import Miss
from sverka.evaluation.skills.split import split_cases
from sverka.evaluation.skills.teaching import Teacher
from sverka.evaluation.trials import estimate, try_out, waiting
from sverka.records.errors import UsageError
from sverka.records.result import Input, Result
from sverka.records.usage import Usage
from sverka.report.wording import columns, count, one_line
from sverka.roles.run import Run
from sverka.runs import folder as folders
from sverka.skills.loader import load_skills

ANGLES = (
    "Take the cause that the most misses share.",
    "Find the skill that should have caught these, and make its steps more exact.",
    "Take the miss that would cost a reader the most.",
    "Look for what the checkers accepted or flagged on too little evidence.",
    "Look for a kind of source that the checkers never opened.",
)
MAX_ROUNDS = 10
MISSES_SHOWN = 5
SKILLS_AT_ONCE = 3
MOST_UNFINISHED = 0.1
"""Up to this share of unfinished runs count as failures. More would measure an outage."""


class Request(BaseModel):
    sets: list[Path]
    skills: list[Path] = []
    method: str = ""
    rounds: int = 2
    candidates: int = 3


class StoppedError(Exception):
    """The evolution cannot go on in this sitting."""

    def __init__(self, result: Result) -> None:
        self.result = result


async def start(request: Request, options: RunOptions) -> Result:
    if not (0 < request.rounds <= MAX_ROUNDS and 0 < request.candidates <= len(ANGLES)):
        raise UsageError(f"Give 1 to {MAX_ROUNDS} rounds and 1 to {len(ANGLES)} candidates.")
    found = {"sets": find_sets(request.sets), "skills": skill_paths(request.skills)}
    request = request.model_copy(update=found)
    return await execute("evolve", request, options, name=f"evolve-{request.sets[0].name}")


async def conduct(run: Run, request: Request) -> Result:
    run.require_model("skills evolve")
    evolution = Evolution(run, request, await asyncio.to_thread(load_items, request.sets))
    await evolution.require_fit()
    if run.is_dry:
        return (await evolution.estimate()).model_copy(update={"protocol": "evolve"})
    try:
        for round in range(1, request.rounds + 1):
            if not await evolution.go_round(round):
                break
        result = await evolution.conclude()
    except StoppedError as stop:
        result = stop.result
    result.usage = sum(evolution.spent.values(), Usage())
    return result


class Evolution:
    def __init__(self, run: Run, request: Request, items: Sequence[Item]) -> None:
        self.run, self.request, self.kind = run, request, items[0]
        self.items = {f"{item.set}/{item.name}": item for item in items}
        self.split = split_cases({name: item.sources() for name, item in self.items.items()})
        self.method = request.method or self.kind.METHODS[0]
        self.tries = request.rounds * request.candidates
        self.library: Files = {}
        """What has been adopted, on top of the skills that there were."""
        self.label = "first"
        self.history: dict[str, dict[str, Any]] = {}
        """What became of each candidate."""
        self.spent: dict[str, Usage] = {}
        self.marks: defaultdict[str, dict[str, dict[str, Row]]] = defaultdict(dict)
        """By part, library and case."""

    async def require_fit(self) -> None:
        is_pool = isinstance(self.kind, PoolItem)
        if isinstance(self.kind, DiffItem):
            raise UsageError("Reviews follow prisms, not skills. Give a pool or a question bank.")
        if self.method not in (methods := self.kind.METHODS[: 1 if is_pool else None]):
            raise UsageError(
                f"These cases have no method {self.method}. Use {' or '.join(methods)}."
            )
        if is_pool and not (await self.run.abilities("challenger")).tools:
            raise UsageError("A model that cannot call tools is given no skills. Choose another.")
        needed = gate.fewest_groups(self.tries)
        if len(self.split.gate) < needed or not self.split.test:
            raise UsageError(
                f"No gain could be told from luck: the gate has {len(self.split.gate)} groups of "
                f"cases with sources of their own, and needs {needed}. Give at least {2 * needed} "
                "such cases, or use `sverka skills learn`."
            )
        labels = [
            Input(file=LABELS, path=str(path), sha256=hashlib.sha256(path.read_bytes()).hexdigest())
            for path in (folder / LABELS for folder in self.request.sets)
        ]
        await self.run.rests_on(labels)

    async def estimate(self) -> Result:
        """As if every round found candidates, and adopted one."""
        libraries = {"learn": self.request.rounds, "gate": 1 + self.tries, "test": 2}
        plans = (
            (
                self._part(part),
                [Method(self.method, self.request.skills, str(n)) for n in range(most)],
            )
            for part, most in libraries.items()
        )
        return await estimate(self.run, *plans)

    async def go_round(self, round: int) -> bool:
        """False once there is nothing left to learn from."""
        rows = await self._measure("learn", {self.label: self.library})
        failed = [name for name, row in rows[self.label].items() if row.finished and row.score == 0]
        if not failed:
            return False
        random.Random(round).shuffle(failed)
        shown = {name: rows[self.label][name] for name in failed[:MISSES_SHOWN]}
        if not (candidates := await self._propose(shown, round)):
            return True
        scored = await self._measure("gate", {self.label: self.library, **candidates})
        scores = {
            label: {name: int(row.score == 1) for name, row in own.items()}
            for label, own in scored.items()
        }
        verdicts = {
            label: gate.weigh(scores[self.label], scores[label], self.split.gate, self.tries)
            for label in candidates
        }
        best = gate.best_of(verdicts)
        for label, verdict in verdicts.items():
            outcome = "adopted" if label == best else "passed, but not the best"
            self.history[label] |= asdict(verdict)
            self.history[label]["outcome"] = outcome if verdict.admits else "not proven"
        if best:
            self.label, self.library = best, candidates[best]
        return True

    async def conclude(self) -> Result:
        result = Result(protocol="evolve", case=self.run.case, status="passed")
        sizes = {part: sum(map(len, groups)) for part, groups in asdict(self.split).items()}
        result.details = {"split": asdict(self.split), "candidates": dict(self.history)}
        parts = "Cases: {learn} to learn from, {gate} at the gate, {test} kept for the end."
        result.notes = [parts.format(**sizes)]
        blocks = [self._history()] if self.history else []
        if not self.library:
            why = "no candidate's gain could be told from luck"
            why = why if self.history else "no case to learn from failed"
            result.summary = f"The skills stay as they are, since {why}."
        else:
            rows = await self._measure("test", {self.label: self.library, "first": {}})
            named = (("evolved", rows[self.label]), ("first", rows["first"]))
            found = Evaluation.of(
                [r.model_copy(update={"method": m}) for m, own in named for r in own.values()],
                "evolved",
            )
            diff = diff_of(self.library, load_skills(self.request.skills))
            folders.write_whole(self.run.folder / "skills.diff", diff)
            result.deliverables = str(write_skills(self.library, self.run.folder / "skills"))
            result.details["evaluation"] = found.model_dump(mode="json")
            result.summary = (
                f"Adopted {count(len(self.library), 'skill')}. On the untouched cases: "
                f"{found.headline()} Before: {Evaluation.of(found.rows, 'first').headline()}"
            )
            result.notes.append("To use them, copy the result's folders into .sverka/skills/.")
            blocks += [f"diff\n{diff}", f"\n{plain_text(found)}"]
        result.text = "\n\n".join(f"```{block.rstrip()}\n```" for block in blocks)
        return result

    async def _propose(self, failed: Mapping[str, Row], round: int) -> dict[str, Files]:
        """The teacher sees cases of the `learn` part only, and no word of how the gate went."""
        misses = [
            await asyncio.to_thread(
                Miss.of, load_result(row.run), [f"The result {row.remark}", *self.items[n].truth()]
            )
            for n, row in failed.items()
        ]
        teacher = Teacher(self.run, misses, load_skills(self._skills(self.label, self.library)))
        angles = {
            f"round-{round}-{letter}": angle
            for letter, angle in zip("abcde", ANGLES[: self.request.candidates], strict=False)
        }
        with self.run.phase(f"round {round}: proposing"):
            lessons = await self.run.play_all(
                teacher.teach(most=SKILLS_AT_ONCE, angle=angle, lane=label, round=round)
                for label, angle in angles.items()
            )
        if failure := next((lesson.failure for lesson in lessons if lesson.failure), ""):
            raise self._stop(failure)
        candidates: dict[str, Files] = {}
        for label, lesson in zip(angles, lessons, strict=True):
            files = {**self.library, **{skill.name: skill.file() for skill in lesson.skills}}
            outcome = f"refused: {lesson.refusal}" if lesson.refusal else "nothing new"
            self.history[label] = {"skills": [s.name for s in lesson.skills], "outcome": outcome}
            if files != self.library and files not in candidates.values():
                candidates[label] = files
        return candidates

    async def _measure(
        self, part: str, libraries: Mapping[str, Files]
    ) -> dict[str, dict[str, Row]]:
        """Each library's marks on a part. Once made they are kept, so that no decision changes."""
        new = {label: files for label, files in libraries.items() if label not in self.marks[part]}

        async def marked() -> list[Any]:
            methods = [
                Method(self.method, self._skills(label, files), label)
                for label, files in new.items()
            ]
            with self.run.phase(f"the {part} cases"):
                trials = await try_out(self.run, self._part(part), methods)
            self.spent |= {trial.ending.run: trial.ending.usage for trial in trials}
            if unended := waiting(self.run, "evolve", trials):
                raise StoppedError(unended)
            lost = [trial.ending for trial in trials if not trial.is_finished]
            is_cut = any(role.status == "killed" for ending in lost for role in ending.roles)
            if is_cut or len(lost) > MOST_UNFINISHED * len(trials):
                why = f" {lost[0].case}: {lost[0].summary}" if lost else ""
                raise self._stop(f"{count(len(lost), 'run')} did not finish.{why}")
            rows = await asyncio.to_thread(lambda: [trial.row() for trial in trials])
            return [row.model_dump(mode="json") for row in rows]

        kept: list[Any] = await self.run.remember([part, new], marked) if new else []
        for row in map(Row.model_validate, kept):
            self.marks[part].setdefault(row.method, {})[f"{row.set}/{row.case}"] = row
            if row.run and row.run not in self.spent:
                self.spent[row.run] = row.usage
                # Opening a run charges what it spent in an earlier sitting to the budget.
                Run(Path(row.run), self.run.pool)
        return {label: self.marks[part][label] for label in libraries}

    def _part(self, part: str) -> list[Item]:
        return [self.items[name] for group in getattr(self.split, part) for name in group]

    def _skills(self, label: str, files: Files) -> list[Path]:
        own = [write_skills(files, self.run.folder / "libraries" / label)] if files else []
        return [*self.request.skills, *own]

    def _stop(self, why: str) -> StoppedError:
        summary = (
            f"{why} Nothing is decided on that. Run `{folders.resume_command(self.run.folder)}`."
        )
        return StoppedError(
            Result(protocol="evolve", case=self.run.case, status="incomplete", summary=summary)
        )

    def _history(self) -> str:
        rows = [
            [
                label,
                one_line(", ".join(own["skills"]), 40),
                one_line(own["outcome"], 60),
                *(str(own.get(key, "")) for key in ("wins", "losses")),
                f"{own['chance']:.1%}" if "chance" in own else "",
            ]
            for label, own in self.history.items()
        ]
        header = ["Candidate", "Skills", "Outcome", "Won", "Lost", "By luck"]
        return f"\n{columns([header, *rows], 3)}"
