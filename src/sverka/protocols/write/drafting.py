"""The writer, and code's check of each statement."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sverka.evidence.corpus import Place
from sverka.language.words import tokens
from sverka.protocols.cited.grounding import Grounding, ground, in_order, quotes, without_ids
from sverka.protocols.cited.stage import Stage
from sverka.protocols.write.gathering import Evidence
from sverka.protocols.write.schemas import Draft, citing
from sverka.records.finding import Finding, Verdict
from sverka.roles.role import Role

LABEL_WORDS = 3


@dataclass(eq=False)
class Written:
    """One statement of a draft."""

    text: str
    grounding: Grounding
    reviewed: bool = False
    skill: str = ""
    issues: list[str] = field(default_factory=list)
    against: list[Place] = field(default_factory=list)

    @property
    def stands(self) -> bool:
        return not self.grounding.faults and not self.issues

    def finding(self) -> Finding:
        verdict: Verdict = "supported"
        check, role, reason = "review", "reviewer", "The reviewer raised no issue with it."
        if self.grounding.faults:
            verdict, check, role = "unsupported", "citation", ""
            reason = "; ".join(self.grounding.faults)
        elif self.issues:
            verdict, reason = "refuted", " ".join(self.issues)
        elif not self.reviewed:
            verdict, role, reason = "unchecked", "", "no reviewer has seen it"
        places = self.grounding.places
        return Finding(
            file=places[0].document.name if places else "",
            locator=places[0].passage.locator if places else "",
            text=self.text,
            verdict=verdict,
            check=check,
            reason=reason,
            evidence=quotes(in_order([*places, *self.against])),
            by="model" if role else "code",
            role=role,
            skill=self.skill,
        )


async def draft(
    stage: Stage, evidence: Evidence, earlier: Sequence[Written], issues: Sequence[str], round: int
) -> list[Written] | None:
    """Every statement of a new draft, sound or not. None if the writer gave no answer."""

    def checked(answer: Draft) -> list[Written]:
        statements = [
            Written(without_ids(s.text), ground(s.text, s.source, evidence.places.get))
            for s in answer.statements
        ]
        for statement in statements:
            if why := _emptiness(statement, stage.question):
                statement.grounding.faults.append(why)
        return statements

    def problems(answer: Draft) -> list[str]:
        return faults_of(checked(answer))

    output = citing(Draft, list(evidence.places))
    role = Role("writer", stage.prompt("writer"), output, check=problems)
    brief = stage.prompt(
        "writer_brief",
        task=stage.question,
        notes="\n".join(f"- {_cited(note.text, note.source)}" for note in evidence.notes),
        draft=numbered(earlier),
        issues=issues,
    )
    outcome = await stage.play(role, brief, shared=evidence.shown, round=round)
    if outcome.value is None:
        return None
    distinct: dict[str, Written] = {}
    for statement in checked(outcome.value):
        if statement.text not in distinct or not distinct[statement.text].stands:
            distinct[statement.text] = statement
    return list(distinct.values())


def _emptiness(statement: Written, task: str) -> str:
    """Why words that stand in a source still answer nothing, if so."""
    text, words = statement.text, tokens(statement.text)
    if not words:
        return ""
    if text.endswith(("?", "？")) or words == tokens(task):
        return "it only asks or repeats the task. State the answer"
    passages = (place.passage for place in statement.grounding.places)
    is_heading = any(p.kind == "heading" and tokens(p.text) == words for p in passages)
    is_label = len(words) <= LABEL_WORDS and not re.search(r"\d|[.!。！]$", text)
    return "it is a bare heading. Write a sentence" if is_heading or is_label else ""


def faults_of(statements: Sequence[Written]) -> list[str]:
    """What code finds wrong with a draft."""
    faults = (f"“{s.text}”: {fault}" for s in statements for fault in s.grounding.faults)
    return list(dict.fromkeys(faults)) if statements else ["the answer is empty"]


def numbered(statements: Iterable[Written]) -> str:
    return "\n".join(
        f"{number}. {_cited(s.text, (place.id for place in s.grounding.places))}"
        for number, s in enumerate(statements, 1)
    )


def _cited(text: str, ids: Iterable[str]) -> str:
    return " ".join([*text.split(), *(f"[{passage_id}]" for passage_id in ids)])
