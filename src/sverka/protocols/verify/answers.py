"""What the challenger and the judge hand in, and what they are told about it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from sverka.claims.prove import Prover
from sverka.claims.rewording import addition, rewording
from sverka.claims.ties import NotationError, Ties, short
from sverka.evidence.formulas import FormulaError

MOST_PROBLEMS = 40
MOST_LINES = 20_000


class Lines(BaseModel):
    lines: list[str]


@dataclass(slots=True)
class Sheet:
    """One role's lines so far. Its correction adds to its first answer."""

    role: str
    ties: Ties = field(default_factory=Ties)

    def take(self, answer: Lines) -> list[str]:
        """Read an answer, and name the lines that are not in the notation."""
        later, problems = Ties(), []
        for line in [part for entry in answer.lines for part in entry.splitlines()][:MOST_LINES]:
            try:
                later.read(line, self.role)
            except NotationError as error:
                problems.append(f"`{line[:60]}`: {error}")
        self.ties.update(later)
        return problems

    def about(self, ids: Collection[str], *, but: Collection[str] = ()) -> Ties:
        """Its ties on these claims alone."""
        ties = self.ties

        def is_kept(id: str) -> bool:
            return (id in ids or (id.startswith("M") and "M" in ids)) and id not in but

        return Ties(
            {id: own for id, own in ties.of.items() if is_kept(id)},
            {id: ruling for id, ruling in ties.rulings.items() if is_kept(id)},
            dict(ties.views),
            dict(ties.names),
        )


def merged(base: Ties, later: Ties) -> Ties:
    """A copy of `base` that has taken over `later`."""
    both = Ties(dict(base.of), dict(base.rulings), dict(base.views), dict(base.names))
    both.update(later)
    return both


def problem_with(prover: Prover, id: str) -> str:
    """Why a claim's ties cannot be used. It says nothing of whether they bear the claim out."""
    try:
        if added := prover.ties.find(id, "add"):
            addition(prover, added, lambda _: "")
        if id not in prover.claims.all:
            return ""
        for words in prover.ties.rewordings(id) if id in prover.claims.line_of else ():
            rewording(prover, id, words, lambda _: "")
    except FormulaError as error:
        return str(error)
    return prover[id].problem


def told(problems: dict[str, str], unanswered: Sequence[str], others: list[str]) -> list[str]:
    """The problems of an answer as a few short lines."""
    by_problem: dict[str, list[str]] = {}
    for id, problem in problems.items():
        by_problem.setdefault(problem, []).append(id)
    lines = [f"{listed(ids)}: {problem}" for problem, ids in by_problem.items()]
    lacking = [f"no line for {listed(unanswered)}"] * bool(unanswered)
    return [*lacking, *lines, *others][:MOST_PROBLEMS]


def listed(ids: Iterable[str]) -> str:
    """Ids in the notation, with runs as ranges: `3-5,S2`."""
    runs: list[list[str]] = []
    for id in sorted(ids, key=lambda id: (id[0], int(id[1:]))):
        if runs and id == f"{runs[-1][-1][0]}{int(runs[-1][-1][1:]) + 1}":
            runs[-1][1:] = [id]
        else:
            runs.append([id])
    return ",".join("-".join(map(short, run)) for run in runs)
