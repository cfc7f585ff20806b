"""Claims of our own, whose verdicts are known, mixed in to test a role.

Code can confirm that a passage exists, but not that it supports a sentence. A role that passes a
sentence which no source can hold is lazy, too weak, or obeying an order in a source, and nothing
that it says is used.
"""

import hashlib
from dataclasses import dataclass

from sverka.claims.split import Claims
from sverka.claims.ties import VALUE_VERBS, Ties, short
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.language.words import sentences

_SENTENCES = (
    "{name} Holdings signed off a separate total of {blank} for this.",
    "An inspection by {name} Partners recorded {blank} further cases.",
    "{name} Associates confirmed in writing that there were {blank} in all.",
)
_QUOTABLE = range(25, 240)


@dataclass(frozen=True, slots=True)
class Control:
    """A sentence with a known verdict, under an id that follows those of the real claims."""

    id: str
    text: str
    is_true: bool = False
    figure: str = ""
    place: Place | None = None

    @property
    def ids(self) -> list[str]:
        return list(filter(None, (self.id, self.figure)))

    def is_answered(self, ties: Ties) -> bool:
        return any(id in ties.of or id in ties.rulings for id in self.ids)

    def is_passed(self, ties: Ties) -> bool:
        """Whether the role answered it, and did not give it the wrong verdict."""
        verbs = {tie.verb for tie in ties.of.get(self.id, [])}
        verbs |= {ties.rulings[self.id].verb} if self.id in ties.rulings else set()
        is_doubted = bool(verbs & {"bad", "none", "confirm"})
        if self.is_true:
            return bool(verbs) and not is_doubted
        is_tied = any(tie.verb in (*VALUE_VERBS, "given") for tie in ties.of.get(self.figure, []))
        return self.is_answered(ties) and not is_tied and (is_doubted or not verbs - {"open"})


def false_control(claims: Claims, seed: str, *, figure: str = "") -> Control:
    """A sentence about a firm whose name is made up. Without a `figure`, it has a blank."""
    digest = hashlib.sha256(seed.encode(errors="replace")).digest()
    name = "".join(
        "bdgkmnrtvz"[a % 10] + "aeiou"[b % 5] for a, b in zip(digest[:4], digest[4:8], strict=True)
    )
    blank = "" if figure else f"F{len(claims.numbers) + 1}"
    sentence = _SENTENCES[digest[8] % len(_SENTENCES)]
    text = sentence.format(name=name.title(), blank=figure or f"[{short(blank)}]")
    return Control(_next_statement(claims, 1), text, figure=blank)


def true_control(claims: Claims, places: list[Place], sources: Corpus) -> Control | None:
    """A source's own sentence, from the passages that the role is shown anyway, if one will do."""
    for place in [*places, *filter(None, map(sources.at, range(1, 40)))]:
        passage = place.passage
        if passage.kind in ("text", "item") and place.document.name != TASK:
            start, end = sentences(passage.text)[0] if passage.text.strip() else (0, 0)
            if end - start in _QUOTABLE:
                text = f"{place.document.name} says: “{' '.join(passage.text[start:end].split())}”"
                return Control(_next_statement(claims, 2), text, is_true=True, place=place)
    return None


def _next_statement(claims: Claims, offset: int) -> str:
    return f"S{len(claims) - len(claims.numbers) + offset}"
