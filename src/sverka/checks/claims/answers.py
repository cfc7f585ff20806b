"""The row of the table for the answer itself, where the task is a question."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from sverka.checks.claims.positions import claim_of
from sverka.checks.claims.twins import distinct_answers
from sverka.checks.claims.values import Value, naming_words, values_by_rollout
from sverka.checks.prose.statements import Statement, statements_by_rollout
from sverka.checks.task.demands import task_sentences
from sverka.evidence.case import Case
from sverka.evidence.search import PassageIndex
from sverka.language.numbers import find_numbers
from sverka.language.words_common import DISCOURSE, NEGATION
from sverka.records.dispute import Dispute, Mention

_YES_OR_NO = re.compile(
    r"(?:^|[,:] )(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should"
    r"|ist|sind|war|waren|hat|haben|hatte|kann|wird|wurde|gibt|gilt|darf|muss)\b|\bли\b|[吗嗎]|是否",
    re.IGNORECASE,
)
_OPEN = re.compile(r"\b(?:what|which|who|why|how|or|oder|или)\b|[还還]是", re.IGNORECASE)
_HOW_MUCH = re.compile(
    r"\b(?:how (?:much|many|long|large|big|high)|what(?:['’]s| is| was| were| percent| share)"
    r"|wie (?:viel|hoch|groß|lang)|сколько|како[вй]|чему рав)|多少|[几幾]",
    re.IGNORECASE,
)
# An order to work out one figure, and nothing more, is as good as a question.
_WORK_OUT = re.compile(
    r"(?:calculate|compute|work out|berechnen?|рассчитай(?:те)?|посчитай(?:те)?|[请請]?[计計]算)"
    r"(?:(?! (?:and|und|и|each|every|per|by|je|pro|по) )[^,:;，、：和及每各])+",
    re.IGNORECASE,
)
_WHO = re.compile(r"^(?:who(?! are| were)|which|кто|как(?:ой|ая|ое))\b", re.IGNORECASE)
_CAPITALISED = re.compile(r"\b[A-ZА-ЯЁ][\w&-]+(?: [A-ZА-ЯЁ][\w&-]+)*")
_VERDICT = re.compile(
    r"^\W*(?:\w+: ?)?(?:(?P<yes>yes|ja|да|是的?)|no|nein|нет|不是|否)(?:[,.!:;，。！*]| [-–—]|$)",
    re.IGNORECASE,
)
_WONDERING = re.compile(r"\b(?:if|whether|ob|ли|если)\b|是否|如果|\?", re.IGNORECASE)
_CONCLUDES = re.compile(
    r"\b(?:therefore|so|thus|hence|answer|result|round(?:ed|ing)|somit|also|daher|ergebnis|antwort"
    r"|итак|ответ|итого|следовательно|таким образом)\b|因此|所以|答案",
    re.IGNORECASE,
)
FINAL = 1.7
"""The least score of a figure that answers the question."""
_EQUALS = (
    r"(?:[=≈:：为為是]|\b(?:is|was|were|c[ao]mes?|amount\w*|total\w*|betr[äau]g\w*|состав\w+)"
    r"(?: \w+)?)\W*$"
)
RESTATES = 0.7
"""A sentence with this share of the question's words answers it without saying yes or no."""


def answer_claims(case: Case) -> Iterator[Dispute]:
    for claim in _answers(case):
        yield claim.model_copy(update={"is_answer": True})


def _answers(case: Case) -> Iterator[Dispute]:
    question = case.once(question_of)
    statements = case.once(statements_by_rollout)
    if figures := case.once(final_figures).values():
        exact_first = sorted(figures, key=lambda value: value.precision / (value.size or 1))
        said = ((value.mention, value) for value in exact_first)
        yield claim_of(question, 1, said, same=_same_answer, show=lambda value: value.shown)
    elif _YES_OR_NO.search(question) and not _OPEN.search(question):
        found = (_yes_or_no(question, statements[r.name]) for r in distinct_answers(case))
        if verdicts := [verdict for verdict in found if verdict]:
            yield claim_of(question, 1, verdicts)
    elif _WHO.match(question):
        named = (_names(case, question, statements[r.name]) for r in distinct_answers(case))
        if names := [name for name in named if name]:
            yield claim_of(question, 1, names, same=_share_a_name, show=", ".join)


def final_figures(case: Case) -> dict[str, Value]:
    """The figure that each rollout answers with, if the task asks for one. Get it with `once`."""
    question = case.once(question_of)
    if not _HOW_MUCH.search(question) and not _WORK_OUT.fullmatch(question):
        return {}
    asked = naming_words(question)
    given = {number.part(number.digits) for number in find_numbers(case.task)}
    by_rollout = case.once(values_by_rollout)
    scored = {}
    for rollout, values in by_rollout.items():
        own = [v for v in values if v.unit != "date" and not v.aside and _digits(v) not in given]
        scored[rollout] = {v: _finality(v, asked) + n / len(own) for n, v in enumerate(own, 1)}
    # The kind of figure that most rollouts end on tells what kind is asked for.
    kinds = Counter(max(own, key=own.__getitem__).kind for own in scored.values() if own)
    found = {}
    for rollout, own_scores in scored.items():
        usual = kinds.most_common(1)[0][0] if own_scores else None
        scores = {v: score + 0.5 * (v.kind == usual) for v, score in own_scores.items()}
        if scores and max(scores.values()) > FINAL:
            found[rollout] = max(scores, key=scores.__getitem__)
    return _reconciled(found, by_rollout) if 2 * len(found) > len(by_rollout) else {}


def _digits(value: Value) -> str:
    return re.sub(r"^\D+|\D+$", "", value.text)


def _reconciled(found: dict[str, Value], by_rollout: dict[str, list[Value]]) -> dict[str, Value]:
    """Two rollouts that each state the other's figure give one answer, in another order."""
    (size, _), *_ = Counter(value.size for value in found.values()).most_common(1)
    usual = next(value for value in found.values() if value.size == size)
    beside_usual = by_rollout[usual.mention.rollout]
    return {
        rollout: next((value for value in by_rollout[rollout] if value.agrees(usual)), own)
        if not own.agrees(usual) and any(map(own.agrees, beside_usual))
        else own
        for rollout, own in found.items()
    }


def question_of(case: Case) -> str:
    """The task's question, if it asks just one. Get it with `case.once`."""
    sentences = task_sentences(case.task)
    questions = [text for text in sentences if text.endswith(("?", "？"))]
    if not questions and len(sentences) == 1:
        questions = list(filter(_WORK_OUT.fullmatch, sentences))
    return " ".join(questions[0].split()) if len(questions) == 1 else ""


def _finality(value: Value, asked: frozenset[str]) -> float:
    """An answer stands in a sentence that restates the question, and is no operand or aside."""
    sentence = value.mention.text
    before, after = value.beside
    operand = re.search(r"(?:[-+*/×÷(]|\bx|\\times)\s?$", before) or re.match(
        r"\)?\s?(?:[+*/×÷=]|- )", after
    )
    compared = re.search(r"\b(?:from|than|versus|vs|to|of|gegenüber|против) $", before)
    # A figure that stands alone can only be the answer.
    restates = len(asked & value.around) + len(asked & value.words) if value.around else len(asked)
    return (
        restates / max(1, len(asked))
        + 0.5 * bool(_CONCLUDES.search(sentence))
        + 0.5 * bool(re.search(_EQUALS, before))
        - bool(operand)
        - 0.3 * bool(compared and not re.search(_EQUALS, before))
    )


def _same_answer(first: Value, second: Value) -> bool:
    """A ratio may be given as 0.25 or as 25%."""
    ratio, percent = sorted((first, second), key=lambda value: value.unit == "%")
    if percent.unit == "%" and not ratio.unit and not ratio.currency and ratio.size < percent.size:
        ratio = replace(ratio, size=ratio.size * 100, precision=ratio.precision * 100)
    return ratio.agrees(percent)


def _yes_or_no(question: str, statements: list[Statement]) -> tuple[Mention, str] | None:
    for statement in statements[:2] + statements[-2:]:
        if verdict := _VERDICT.match(statement.text):
            return statement.mention(), "yes" if verdict["yes"] else "no"
    asked = naming_words(question)
    for statement in reversed(statements):
        restates = len(asked.intersection(statement.words)) >= RESTATES * len(asked)
        if (
            restates
            and statement.place.passage.kind != "heading"
            and not _WONDERING.search(statement.text)
        ):
            denies = bool(NEGATION.search(statement.text)) != bool(NEGATION.search(question))
            # Only a denial shows in the wording. "Margins fell" may restate "Did margins rise?".
            if denies or asked.issubset(statement.words):
                return statement.mention(), "no" if denies else "yes"
    return None


def _names(
    case: Case, question: str, statements: list[Statement]
) -> tuple[Mention, list[str]] | None:
    """The names that the sentence likest the question adds to it."""
    asked, index = naming_words(question), case.sources.once(PassageIndex)
    common = asked | naming_words(DISCOURSE)
    common |= naming_words(" ".join(w for s in statements for w in s.text.split() if w.islower()))
    body = [s for s in statements if s.place.passage.kind != "heading" and not s.text.endswith(":")]
    for statement in sorted(body, key=lambda s: -len(asked.intersection(s.words)))[:2]:
        runs = ((run, naming_words(run)) for run in _CAPITALISED.findall(statement.text))
        if names := [run for run, words in runs if any(w in index for w in words - common)]:
            return statement.mention(), names
    return None


def _share_a_name(first: list[str], second: list[str]) -> bool:
    return not naming_words(" ".join(first)).isdisjoint(naming_words(" ".join(second)))
