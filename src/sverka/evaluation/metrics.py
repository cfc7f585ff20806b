"""What is measured, and one case's marks."""

from dataclasses import dataclass

from pydantic import BaseModel

from sverka.records.usage import Usage

Marks = dict[str, tuple[float, float]]
"""For each metric, a count and what it is out of. A set's figure is the ratio of their sums."""


@dataclass(frozen=True, slots=True)
class Metric:
    title: str
    meaning: str
    better: int = 1
    """1 if more is better, -1 if less is, and 0 for a plain mean, which is not a rate."""


METRICS = {
    "right": Metric("Right after repair", "Delivered results that meet the label."),
    "good_picks": Metric("Good picks", "Cases in which the rollout picked is labelled good."),
    "success": Metric("Success", "Cases that meet everything in their label."),
    "harm": Metric("Harm done", "Of the picks that were right, those delivered wrong.", -1),
    "edited": Metric("Clean picks edited", "Of the picks with no fault, those changed.", -1),
    "wrong_passed": Metric("Wrong, yet passed", "Cases that ended wrong with exit code 0.", -1),
    "left_alone": Metric("Controls passed", "Of the cases with no fault, those passed unedited."),
    "citations": Metric("Citation accuracy", "Citations that point at expected evidence."),
    "evidence": Metric("Evidence cited", "Of the expected evidence, what is cited."),
    "caught": Metric("Catch rate", "Of what is labelled faulty, what was flagged."),
    "found": Metric("Faults found", "Of the wrong words labelled in the base, those flagged."),
    "false_alarms": Metric("False alarms", "Of what is labelled sound, what was flagged.", -1),
    "precision": Metric("Precision", "Findings that match a labelled fault."),
    "revisions": Metric("Revisions", "Corrections made, or extra rounds, for each case.", 0),
    "words": Metric("Words in the pick", "So that no method wins by saying less.", 0),
}
MAIN = ("right", "good_picks", "success")
"""The first of these that a case has says whether it went well."""


class Row(BaseModel):
    """How one method did on one case."""

    set: str
    case: str
    method: str
    held_out: bool
    marks: Marks
    finished: bool = True
    remark: str = ""
    """What was wrong with the result, or why there is none."""
    run: str = ""
    usage: Usage = Usage()
    seconds: float = 0.0

    @property
    def score(self) -> float | None:
        """From 0 to 1, or None if the labels cannot tell."""
        marks = (self.marks[name] for name in MAIN if name in self.marks)
        return next((count / of for count, of in marks if of), None)
