"""A diff with its faults, for `review`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from sverka.api.review import Order, request_for
from sverka.api.running import RunOptions
from sverka.evaluation.metrics import Marks
from sverka.evaluation.sets.item import Grade, Item, Method
from sverka.evaluation.sets.labels import DiffLabel
from sverka.protocols.review.repository import Repository
from sverka.records.errors import UsageError
from sverka.records.finding import Finding
from sverka.records.result import Result

Pairs = set[tuple[int, int]]
"""The numbers of a finding and of a labelled fault that are the same thing."""


class DiffItem(Item):
    METHODS = ("review",)

    def __init__(self, folder: Path, name: str, label: DiffLabel) -> None:
        super().__init__(folder, name)
        self.label = label
        self.pairs: dict[str, Pairs] = {}
        """By run, what a model paired. Without that, pairs are made by line."""
        self._root = None
        if not (folder / label.diff).is_file():
            raise UsageError(f"{folder / label.diff} does not exist. Mend the label of {name}.")
        if label.repository:
            if not (found := Repository.around(folder / label.repository)):
                raise UsageError(f"{folder / label.repository} is not a git repository. Clone it.")
            self._root = found.root.resolve()

    def sources(self) -> list[Path]:
        return [self.folder / self.label.diff]

    def reach(self) -> list[Path]:
        return [*self.sources(), *filter(None, [self._root])]

    def request(self, method: Method) -> tuple[str, BaseModel]:
        # Never the repository around the set, which may hold the labels.
        with TemporaryDirectory() as nowhere:
            order = Order(
                folder=self._root or Path(nowhere),
                file=self.folder / self.label.diff,
                base=self.label.base,
                requirements=self.label.requirements,
            )
            return "review", request_for(order, RunOptions())

    def grade(self, result: Result) -> Grade:
        faults, found = self.label.faults, objections(result)
        by_line = {
            (n, m)
            for n, finding in enumerate(found)
            for m, fault in enumerate(faults)
            if fault.is_named_by(finding)
        }
        pairs = self.pairs.get(result.run, by_line)
        caught = {m for _, m in pairs}
        is_stopped = result.exit_code != 0
        problems = [
            f"misses {fault.file} L{fault.lines[0]}"
            for m, fault in enumerate(faults)
            if m not in caught
        ]
        if is_stopped != bool(faults):
            problems.append("stops a sound change" if is_stopped else "passes a faulty change")
        marks: Marks = {
            "success": (not problems, 1),
            "caught": (len(caught), len(faults)),
            "precision": (len({n for n, _ in pairs}), len(found)),
            "wrong_passed": (bool(faults) and not is_stopped, 1),
            "false_alarms": (is_stopped and not faults, not faults),
        }
        return Grade(marks, problems)

    def failure(self, method: Method) -> Marks:
        return {"success": (0, 1), "caught": (0, len(self.label.faults))}


def objections(result: Result) -> list[Finding]:
    return [finding for finding in result.findings if finding.severity]
