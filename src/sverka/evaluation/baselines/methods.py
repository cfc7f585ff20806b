"""Five ways to get one result from several rollouts with a model, and no protocol."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import mean
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from sverka.evaluation.baselines.showing import Showing
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.lineup import Lineup
from sverka.roles.evidence_tools import agent_tools
from sverka.roles.prompts import render
from sverka.roles.role import Answer, Outcome, Role, Token
from sverka.roles.run import Run

prompt = partial(render, "sverka.evaluation.baselines")
ROLE = "baseline"
# As many as the three roles of `verify` have together.
AGENT_STEPS = 36
NO_PROBABILITIES = "The model gives no token probabilities."
GRADES = tuple("123456789")
CRITERIA = (
    "does every statement in it agree with the sources?",
    "are its figures and conclusions right?",
    "does it do all that the task asks?",
)


class File(BaseModel):
    name: str
    text: str = Field(description="Markdown for a document or slides, CSV for a workbook")


class UnfinishedError(Exception):
    """A role gave no answer, so the method has none."""


class UnableError(Exception):
    """The model lacks something that the method needs."""


@dataclass(frozen=True, slots=True)
class Choice:
    letter: str = ""
    reason: str = ""
    files: list[File] = field(default_factory=list)
    """Written over the chosen candidate's files, if one was chosen."""


class Grade(BaseModel):
    grade: int = Field(ge=1, le=9)


class Merged(BaseModel):
    files: list[File] = Field(min_length=1)


class Baselines:
    """Each public method is one baseline."""

    def __init__(self, run: Run, lineup: Lineup, showing: Showing) -> None:
        self.run, self.lineup, self.showing = run, lineup, showing
        self.letters = list(showing.texts)
        self.shared = showing.task_and_sources()

    async def judge(self) -> Choice:
        """Best of N: one call that sees everything."""
        return _choice(await self._compare(self.letters))

    async def tournament(self) -> Choice:
        """A knockout. Each pair is judged in both orders, and a draw goes to the earlier."""
        left = self.letters
        while left[1:]:
            pairs = [(a, b) for a, b in zip(left[::2], left[1::2], strict=False)]
            plays = await self.run.play_all(
                self._compare(order) for pair in pairs for order in (pair, pair[::-1])
            )
            won = [_choice(play).letter for play in plays]
            winners = [a if a in won[2 * n : 2 * n + 2] else b for n, (a, b) in enumerate(pairs)]
            left = left[2 * len(pairs) :] + winners
        return Choice(left[0], "It won the knockout.")

    async def score(self) -> Choice:
        """The expected grade under the model's token probabilities, averaged over criteria."""
        if self.run.settings.model_for(ROLE) == "host":
            raise UnableError(NO_PROBABILITIES)
        role = Role(ROLE, prompt("ground"), Grade, logprobs=True, essential=True)
        asked = [(letter, criterion) for letter in self.letters for criterion in CRITERIA]
        grades: dict[str, list[float]] = {letter: [] for letter in self.letters}
        # One call shows whether there are probabilities, before the rest are paid for.
        for wave in (asked,) if self.run.is_dry else (asked[:1], asked[1:]):
            plays = await self.run.play_all(
                self._play(role, "score", [letter], criterion=asks) for letter, asks in wave
            )
            for (letter, _), play in zip(wave, plays, strict=True):
                _answer(play)
                grades[letter].append(expected_grade(play.tokens))
        best = max(grades, key=lambda letter: mean(grades[letter]))
        return Choice(best, f"Its expected grade is {mean(grades[best]):.2f} of 9.")

    async def agent(self) -> Choice:
        """One agent with the tools that the roles have, which may pick and correct."""
        abilities = await self.run.abilities(ROLE)
        if not abilities.tools:
            raise UnableError("The model cannot call tools.")
        letters = self.lineup.letters
        delivered = (d for rollout in self.lineup.candidates for d in rollout.documents)
        files = (replace(d, name=f"{letters[d.rollout]}/{d.name}", rollout="") for d in delivered)
        tools = agent_tools(Corpus([*self.showing.case.sources, *files]), images=abilities.images)
        shape = _verdict(self.letters, files=(list[File], []))
        role = Role(ROLE, prompt("ground"), shape, tools, max_steps=AGENT_STEPS, essential=True)
        return _choice(await self._play(role, "agent", self.letters, self.showing.task()))

    async def merge(self) -> Choice:
        """One call that writes a new result from all the rollouts."""
        role = Role(ROLE, prompt("ground"), Merged, essential=True)
        merged = _answer(await self._play(role, "merge", self.letters))
        return Choice(reason="The rollouts were merged.", files=merged.files)

    async def _compare(self, letters: Sequence[str]) -> Outcome[Any]:
        role = Role(ROLE, prompt("ground"), _verdict(letters), essential=True)
        return await self._play(role, "judge", letters)

    async def _play(
        self,
        role: Role[Answer],
        method: str,
        letters: Sequence[str],
        shared: str = "",
        criterion: str = "",
    ) -> Outcome[Answer]:
        candidates = self.showing.candidates(letters)
        brief = prompt("ask", method=method, candidates=candidates, criterion=criterion)
        lane = "-".join(letters) if len(letters) <= 2 else ""
        return await self.run.play(role, brief, shared=shared or self.shared, lane=lane)


def expected_grade(tokens: Sequence[Token]) -> float:
    """The mean of the grades that could have stood in the answer, by their probabilities."""
    if not tokens:
        raise UnableError(NO_PROBABILITIES)
    token = next((token for token in reversed(tokens) if token.text.strip() in GRADES), None)
    if token is None:
        raise UnfinishedError("No token of its answer is a grade.")
    weights = [
        (int(text), math.exp(logprob))
        for text, logprob in ({token.text: token.logprob} | token.top).items()
        if text.strip() in GRADES
    ]
    return sum(grade * weight for grade, weight in weights) / sum(w for _, w in weights)


def _verdict(letters: Sequence[str], **more: Any) -> type[BaseModel]:
    best: Any = Literal[tuple(letters)]
    # The reason comes first, so that the choice can rest on it.
    reason = Field(max_length=600, description="Two or three sentences")
    return create_model("Verdict", reason=(str, reason), best=(best, ...), **more)


def _answer(outcome: Outcome[Answer]) -> Answer:
    if outcome.value is None:
        raise UnfinishedError(outcome.error)
    return outcome.value


def _choice(outcome: Outcome[Any]) -> Choice:
    verdict = _answer(outcome)
    return Choice(verdict.best, verdict.reason, getattr(verdict, "files", []))
