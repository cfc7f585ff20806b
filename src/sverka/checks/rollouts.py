"""What the ranking and the disputes need to know of each rollout."""

import re

from sverka.claims.split import Claims
from sverka.evidence.case import Case, Rollout
from sverka.language.numbers import Number

OPENING = 300
"""So many characters of an answer are searched for a refusal."""
LONGEST_REFUSAL = 3_000

# This only orders attempts. It is never a verdict.
_REFUSAL = re.compile(
    r"\b(?:I|we)(?: am|['’]m| are)? (?:\w+ )?(?:cannot|can['’]t|could not|couldn['’]t|unable"
    r"|(?:do not|don['’]t) (?:know|have)|sorry|apologi[sz]e)\b|\bas an AI\b|^\W*unable to\b"
    r"|\b(?:not possible|impossible) to\b|\bcannot be (?:answered|determined|calculated)"
    r"|\b(?:does|do) not (?:\w+ )?(?:provide|contain|include)\b.{0,40}\b(?:information|data)"
    r"|\bне (?:могу|удалось)\b|\bich kann .{0,60}\bnicht\b|\bkann ich .{0,60}\bnicht\b"
    r"|[无無]法(?:回答|[确確]定)|抱歉",
    re.IGNORECASE,
)


def claims_by_rollout(case: Case) -> dict[str, Claims]:
    """Get it with `case.once`."""
    return {rollout.name: Claims(rollout.documents, case.sources) for rollout in case.rollouts}


def text_of(rollout: Rollout) -> str:
    """All the text of a rollout's files."""
    passages = (p for document in rollout.documents for p in document.passages)
    return "\n".join(passage.text for passage in passages if passage.kind != "metadata")


def declines(rollout: Rollout) -> bool:
    """Whether it is a short text that opens by saying that it cannot answer."""
    if any(d.tables or d.format in ("patch", "code", "json") for d in rollout.documents):
        return False
    text = text_of(rollout)
    return len(text) < LONGEST_REFUSAL and bool(_REFUSAL.search(text[:OPENING]))


def answering(case: Case) -> list[Rollout]:
    """The rollouts that are neither empty nor a refusal."""
    return [r for r in case.rollouts if r.is_only_log or (text_of(r).strip() and not declines(r))]


def leading_digits(number: Number) -> str:
    """The first three digits, by which a figure is known in any scale or rounding."""
    return f"{abs(number.value):.2e}"[:4]


def twins(case: Case) -> dict[str, list[Rollout]]:
    """The rollouts that read alike, under the name of the first. Get it with `case.once`."""
    groups: dict[tuple[object, ...], list[Rollout]] = {}
    for rollout in case.rollouts:
        groups.setdefault(_content(rollout), []).append(rollout)
    return {group[0].name: group for group in groups.values()}


def _content(rollout: Rollout) -> tuple[object, ...]:
    """Office files differ in their bytes each time they are saved, so their text is compared."""
    named = len(rollout.documents) > 1
    files = tuple(
        (
            document.name if named else "",
            document.sha256 if document.gaps or document.format == "workbook" else "",
            tuple(passage.text for passage in document.passages if passage.kind != "metadata"),
        )
        for document in rollout.documents
    )
    return files, rollout.evidence and rollout.evidence.sha256
