"""What an evaluation found: the marks of each case, and the figures over them."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sverka.api.running import load_result
from sverka.evaluation.intervals import Figure, figures_of
from sverka.evaluation.metrics import MAIN, METRICS, Row
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.usage import Usage
from sverka.runs.folder import resume_command

FORMAT = 1


class Spending(BaseModel):
    """One method's totals."""

    method: str
    cases: int = 0
    unfinished: int = 0
    usage: Usage = Usage()
    seconds: float = 0.0


class Evaluation(BaseModel):
    """It stands in a result under `details.evaluation`."""

    format: int = FORMAT
    subject: str
    """The method that is measured. The others are what it is compared with."""
    figures: list[Figure]
    spending: list[Spending]
    rows: list[Row]

    @classmethod
    def of(cls, rows: list[Row], subject: str) -> "Evaluation":
        figures = figures_of(rows, subject)
        return cls(subject=subject, figures=figures, spending=_spending(rows), rows=rows)

    @classmethod
    def within(cls, result: Result) -> "Evaluation | None":
        try:
            found = cls.model_validate(result.details.get("evaluation"))
        except ValidationError:
            return None
        return found if found.format == FORMAT else None

    @classmethod
    def load(cls, run: Path) -> "Evaluation":
        result = load_result(run)
        if result.protocol == "eval" and result.status == "waiting":
            raise UsageError(f"{run} has not ended. Run `{resume_command(run)}`.")
        if not (found := cls.within(result)):
            raise UsageError(f"{run} is not a run of this version's `sverka eval`. Name one.")
        return found

    def overall(self, metric: str) -> Figure | None:
        """The measured method's figure: of the only set, or the mean over all."""
        sets = {row.set for row in self.rows}
        key = (sets.pop() if len(sets) == 1 else "", metric, self.subject)
        return next((f for f in self.figures if (f.set, f.metric, f.method) == key), None)

    def headline(self) -> str:
        return " ".join(
            f"{METRICS[metric].title}: {f.value:.1f}% ({f.low:.1f} to {f.high:.1f})."
            for metric in MAIN
            if (f := self.overall(metric))
        )

    def under(self, floors: dict[str, float]) -> list[str]:
        """Each floor that is not met. Where less is better, a floor is the most allowed."""
        broken = []
        for metric, floor in floors.items():
            title, better = METRICS[metric].title, METRICS[metric].better
            if not (figure := self.overall(metric)):
                broken.append(f"{title} has a floor, but these cases cannot measure it.")
            elif (figure.value - floor) * better < 0:
                side = "under" if better > 0 else "over"
                broken.append(f"{title} is {figure.value:.1f}%, {side} the limit of {floor:g}%.")
        return broken


def _spending(rows: Iterable[Row]) -> list[Spending]:
    totals: dict[str, Spending] = {}
    for row in rows:
        if row.run or not row.finished:
            total = totals.setdefault(row.method, Spending(method=row.method))
            total.cases += 1
            total.unfinished += not row.finished
            total.usage += row.usage
            total.seconds = round(total.seconds + row.seconds, 3)
    return list(totals.values())
