"""A case with rollouts, for `verify` and the baselines."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from statistics import mean
from typing import NamedTuple, get_args

from pydantic import BaseModel

from sverka.api import verify
from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
from sverka.evaluation.baselines import protocol as baseline
from sverka.evaluation.baselines.vote import vote
from sverka.evaluation.metrics import Marks
from sverka.evaluation.sets.expected import shortfalls
from sverka.evaluation.sets.item import Grade, Item, Method
from sverka.evaluation.sets.labels import PoolLabel, Span
from sverka.protocols.verify.inputs import list_case, read_case
from sverka.protocols.verify.mode import Part
from sverka.records.document import Document
from sverka.records.errors import UsageError
from sverka.records.result import Result

BASELINES: tuple[str, ...] = get_args(baseline.Baseline)
ABLATIONS = tuple(f"no-{part}" for part in get_args(Part))


class _Facts(NamedTuple):
    """All that is kept of a case's rollouts, so that a pool need not fit in memory."""

    voted: str
    words: dict[str, int]
    right: set[str]


class PoolItem(Item):
    METHODS = ("sverka", *BASELINES, *ABLATIONS)

    def __init__(self, folder: Path, name: str, label: PoolLabel) -> None:
        super().__init__(folder, name)
        self.label = label
        self.listing = list_case(folder / name)
        names = self.listing.rollouts
        named = [*label.rollouts, *(label.good_bases or ()), *(label.clean_rollouts or ())]
        if unknown := [rollout for rollout in named if rollout not in names]:
            raise UsageError(f"{folder / name} has no rollout {unknown[0]}. Correct its label.")
        self.good = {r: own.good for r, own in label.rollouts.items() if own.good is not None}
        if label.good_bases is not None:
            self.good = {rollout: rollout in label.good_bases for rollout in names}
        self.clean = self.good
        if label.clean_rollouts is not None:
            self.clean = {rollout: rollout in label.clean_rollouts for rollout in names}
        if not (label.rollouts or self.good or label.says_what_is_right):
            raise UsageError(
                f"The label of {folder / name} gives nothing to measure. Say which rollouts are "
                "good, or what a right result must match."
            )

    def sources(self) -> list[Path]:
        return [file.path for file in self.listing.sources]

    def reach(self) -> list[Path]:
        groups = (*self.listing.rollouts.values(), *self.listing.trajectories.values())
        task = self.folder / self.name / "spec" / "task.md"
        return [task, *self.sources(), *(file.path for group in groups for file in group)]

    def request(self, method: Method) -> tuple[str, BaseModel]:
        case = self.folder / self.name
        if method.name in BASELINES:
            return "baseline", baseline.Request.model_validate(
                {"case": case, "method": method.name}
            )
        without = [method.name.removeprefix("no-")] if method.name in ABLATIONS else []
        given = {"case": case, "skills": method.skills, "without": without}
        return "verify", verify.Request.model_validate(given)

    def can_grade(self, method: Method) -> bool:
        return method.name != "merge" or self.label.says_what_is_right

    def grade(self, result: Result) -> Grade:
        base = result.base or ""
        grade = Grade(self._as_it_came(base) if base else {})
        marks = grade.marks
        is_edited = result.status == "corrected" or any(
            change.state == "applied" for change in result.changes
        )
        if self.good.get(base) is False:
            grade.problems.append(f"picked {base}, which is not good")
        if not base and self.good and result.protocol == "verify":
            # Leaving a hard case out of the count would flatter the method.
            marks["good_picks"] = (0, 1)
        # Whether an edited result is right, only a label that describes one can tell.
        is_wrong = None if is_edited or base not in self.good else not self.good[base]
        if self.label.says_what_is_right:
            lacks = self._shortfalls(read_many(list_files(result.deliverables or "")))
            if base in self._facts.right:
                marks["harm"] = (bool(lacks), 1)
            grade.problems = lacks + ["asks no question"] * (self.label.open and not result.open)
            is_wrong = bool(grade.problems)
            marks["right"] = (not is_wrong, 1)
        if result.protocol == "verify":
            marks |= self._as_reviewer(result, is_edited, is_wrong)
        return grade

    def failure(self, method: Method) -> Marks:
        marks: Marks = {"right": (0, int(self.label.says_what_is_right))}
        if method.name != "merge":
            marks["good_picks"] = (0, int(bool(self.good)))
        if method.name not in BASELINES:
            marks["caught"] = (0, sum(not clean for clean in self.clean.values()))
            if len(self.listing.rollouts) == 1:
                marks["found"] = (0, len(self._spans(*self.listing.rollouts)))
            marks["left_alone"] = (0, int(self._is_control))
        return marks

    def free_marks(self) -> dict[str, Marks]:
        each = [self._as_it_came(name) for name in self.listing.rollouts]
        values = {
            metric: [marks[metric][0] for marks in each if metric in marks]
            for metric in {metric for marks in each for metric in marks}
        }
        return {
            "random": {metric: (mean(found), 1) for metric, found in values.items()},
            "vote": self._as_it_came(self._facts.voted),
            "oracle": {m: (max(found), 1) for m, found in values.items() if m != "words"},
        }

    def truth(self) -> list[str]:
        label = self.label
        return [
            *[label.explanation] * bool(label.explanation),
            *[f"The answer: {label.answer}"] * (label.answer != ""),
            *(f"Good rollouts: {names}" for names in [_names(self.good)] if names),
            *(
                f"Wrong in {name}: {span.text}"
                for name, own in label.rollouts.items()
                for span in own.spans
            ),
        ]

    def _as_it_came(self, rollout: str) -> Marks:
        marks: Marks = {"words": (self._facts.words[rollout], 1)}
        if rollout in self.good:
            marks["good_picks"] = (float(self.good[rollout]), 1)
        if self.label.says_what_is_right:
            marks["right"] = (float(rollout in self._facts.right and not self.label.open), 1)
        return marks

    def _as_reviewer(self, result: Result, is_edited: bool, is_wrong: bool | None) -> Marks:
        flagged = {finding.rollout for finding in result.findings if finding.is_fault}
        sound = {name for name, clean in self.clean.items() if clean}
        faulty = self.clean.keys() - sound
        passed = result.status == "passed" and not is_edited
        spans = self._spans(result.base)
        faults = [f for f in result.findings if f.is_fault and f.rollout == result.base]
        roots = {f.cause or f.id for f in faults} if spans or result.base in sound else set()
        named = {f.cause or f.id for f in faults if any(span.is_named_by(f) for span in spans)}
        return {
            "found": (sum(any(map(span.is_named_by, faults)) for span in spans), len(spans)),
            "precision": (len(named), len(roots)),
            "caught": (len(faulty & flagged), len(faulty)),
            "false_alarms": (len(sound & flagged), len(sound)),
            "edited": (is_edited and result.base in sound, result.base in sound),
            "left_alone": (passed and self._is_control, self._is_control),
            "wrong_passed": (bool(is_wrong) and result.exit_code == 0, is_wrong is not None),
            "revisions": (sum(change.state == "applied" for change in result.changes), 1),
        }

    def _spans(self, rollout: str | None) -> list[Span]:
        own = self.label.rollouts.get(rollout or "")
        return own.spans if own else []

    def _shortfalls(self, documents: Sequence[Document]) -> list[str]:
        label = self.label
        if label.deliverable:
            documents = [d for d in documents if d.name == label.deliverable]
        if not documents:
            return [f"lacks {label.deliverable or 'any file'}"]
        return shortfalls(documents, label.must_match, label.must_not_match, label.cells)

    @property
    def _is_control(self) -> bool:
        return all(self.clean.get(name) for name in self.listing.rollouts) and not self.label.open

    @cached_property
    def _facts(self) -> _Facts:
        case = read_case(replace(self.listing, sources=[], trajectories={}))
        words = {
            r.name: sum(len(passage.text.split()) for d in r.documents for passage in d.passages)
            for r in case.rollouts
        }
        right = {r.name for r in case.rollouts if not self._shortfalls(r.documents)}
        return _Facts(vote(case), words, right)


def _names(good: dict[str, bool]) -> str:
    return ", ".join(name for name in good if good[name])
