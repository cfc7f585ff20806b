"""The pick of a plain vote, which never opens a source."""

from sverka.checks.rollouts import answering, text_of
from sverka.evidence.case import Case
from sverka.language.words import content_words


def vote(case: Case) -> str:
    """Without the refusals, the answer that is nearest to the others in figures and words."""
    words = {r.name: set(content_words(text_of(r))) for r in answering(case) or case.rollouts}
    figures = {name: {word for word in own if word[0].isdigit()} for name, own in words.items()}

    def nearness(name: str) -> float:
        pairs = [
            (of[name], of[other]) for of in (words, figures) for other in words if other != name
        ]
        return sum(len(a & b) / len(a | b) for a, b in pairs if a or b)

    return max(words, key=nearness)
