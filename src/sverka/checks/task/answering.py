"""Whether a rollout answers at all: it may be empty, unreadable or a refusal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sverka.checks.prose.quotes import QUOTED
from sverka.checks.prose.statements import PROSE_FORMATS, Statement, statements_by_rollout
from sverka.evidence.case import Case, Rollout
from sverka.language.words import content_words
from sverka.records.document import Document
from sverka.records.finding import Finding

CHECK = "no-answer"
State = Literal["answers", "hedges", "refuses", "unreadable", "empty"]

_DO = r"(?:answer|determin|calculat|comput|provid|giv|say|tell|find|access|help|assist|complet)"
_MATERIAL = (
    r"(?:text|context|passage|document|source|file|filing|excerpt|information|data|evidence"
    r"|material|article|report|exhibit)s?"
)
# The writer says that they cannot do it.
_INABILITY = re.compile(
    rf"\b(?:I|we)(?: am|['’]m| are)? (?:\w+ )?(?:cannot|can['’]?t|can not|could not|couldn['’]t"
    rf"|unable to|not able to|won['’]t be able to) (?:\w+ )?{_DO}"
    r"|\bI (?:do not|don['’]t) (?:know|have)\b|\bas an AI\b|\bI(?: am|['’]m) sorry\b"
    r"|^I apologi[sz]e\b"
    r"|\bmy (?:last|latest) (?:\w+ )?update\b|\bmy (?:knowledge|training) (?:cut-?off|data)\b"
    r"|\b(?:please|if you(?: can| could)?) (?:provide|share|supply|send)\b.{0,120}"
    r"\bI (?:can|could|will|would)\b|\bI would need\b"
    rf"|^\W*unable to {_DO}|\b(?:not possible|impossible) to (?:\w+ )?"
    r"(?:answer|determine|calculate|compute|provide)"
    r"|\bcannot be (?:\w+ )?(?:answered|determined|calculated)"
    r"|\bне (?:могу|можем|удалось|смог[а-я]*) (?:\w+ )?"
    r"(?:ответить|определить|рассчитать|найти|помочь|выполнить)"
    r"|невозможно (?:ответить|определить|рассчитать)|\bу меня нет\b"
    r"|\bich kann .{0,60}\bnicht\b|\bkann ich .{0,60}\bnicht\b|\bich habe keinen zugriff"
    r"|lässt sich .{0,40}nicht (?:beantworten|bestimmen|berechnen)"
    r"|[无無]法(?:回答|[确確]定|[计計]算|提供|完成|判[断斷])|我不知道|抱歉",
    re.IGNORECASE,
)
# The writer says that the sources do not tell.
_SILENT_SOURCES = re.compile(
    rf"\b{_MATERIAL}\b[^.]{{0,40}}\b(?:do|does|did)(?: not|n['’]t) (?:\w+ )?(?:provide|contain"
    r"|include|mention|specify|state|say|give)"
    r"|\b(?:no|not enough|insufficient) (?:\w+ )?information"
    r"|\byou have(?: not|n['’]t) provided|\bis not (?:\w+ )?(?:provided|stated|mentioned) in"
    r"|(?:нет|недостаточно|не содерж[а-я]+) (?:\w+ )?(?:данных|информации|сведений)"
    r"|(?:keine|nicht genug) (?:\w+ )?(?:Informationen|Angaben)"
    r"|(?:[没沒]有|未)(?:提供|提及|包含)|(?:信息|資訊|[资資]料)不足",
    re.IGNORECASE,
)
LONGEST_REFUSAL = 30
"""In sentences. In anything longer, such words are a caveat."""


@dataclass(frozen=True, slots=True)
class Stance:
    """How far a rollout answers, and the sentence that shows it."""

    state: State
    statement: Statement | None = None

    @property
    def answers(self) -> bool:
        return self.state in ("answers", "hedges")


def stances(case: Case) -> dict[str, Stance]:
    """Get it with `case.once`."""
    statements = case.once(statements_by_rollout)
    return {r.name: _stance(case, r, statements[r.name]) for r in case.rollouts}


def _stance(case: Case, rollout: Rollout, statements: list[Statement]) -> Stance:
    readable = [d for d in rollout.documents if any(p.kind != "metadata" for p in d.passages)]
    if not readable:
        return Stance("unreadable" if any(_has_content(d) for d in rollout.documents) else "empty")
    if any(d.format not in PROSE_FORMATS or d.tables for d in readable):
        return Stance("answers")
    said = [s for s in statements if s.place.passage.kind != "heading"]
    if len(said) > LONGEST_REFUSAL:
        return Stance("answers")
    own_words = [(s, QUOTED.sub("", s.text)) for s in said]
    declining = [s for s, text in own_words[:2] + own_words[-2:] if _INABILITY.search(text)]
    declining += [s for s, text in own_words[:1] if _SILENT_SOURCES.search(text)]
    if not declining:
        return Stance("answers")
    rest = [s for s, t in own_words if not _INABILITY.search(t) and not _SILENT_SOURCES.search(t)]
    asked = set(content_words(case.task))
    figures = {
        number.text
        for statement in rest
        for number in statement.numbers
        if number.kind == "amount" and not asked.issuperset(content_words(number.text))
    }
    # Words of inability at the very start announce a refusal. At the end, they limit an answer.
    opens = declining[0] is said[0]
    gives_something = len(figures) >= 2 or (not opens and len(rest) >= 2 * len(declining))
    return Stance("hedges" if gives_something else "refuses", declining[0])


def _has_content(document: Document) -> bool:
    return bool(document.gaps) and not (
        document.path.is_file() and not document.path.stat().st_size
    )


def check_answers(case: Case) -> Iterator[Finding]:
    for name, stance in case.once(stances).items():
        if stance.statement and stance.state == "refuses":
            reason = "The rollout declines to answer. A person must see whether the sources tell."
            yield stance.statement.finding(CHECK, "suspect", reason, stakes=1)
        elif stance.statement:
            reason = "The rollout says that it cannot answer in full."
            yield stance.statement.finding(CHECK, "qualified", reason)
        elif stance.state != "answers":
            empty = stance.state == "empty"
            yield Finding(
                rollout=name,
                text="The rollout delivers a result.",
                verdict="refuted" if empty else "unchecked",
                check=CHECK,
                reason="It delivers nothing." if empty else "None of its files could be read.",
                binding=empty,
                stakes=1,
            )


def answering_rollouts(case: Case) -> list[Rollout]:
    """The rollouts that give an answer. The others take no position on anything."""
    return [rollout for rollout in case.rollouts if case.once(stances)[rollout.name].answers]
