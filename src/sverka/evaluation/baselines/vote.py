"""The pick of a plain vote, which never opens a source."""

from sverka.checks.task.answering import answering_rollouts
from sverka.checks.task.content import words_by_rollout
from sverka.evidence.case import Case


def vote(case: Case) -> str:
    """Without the refusals, the answer that is nearest to the others in figures and words."""
    names = [rollout.name for rollout in answering_rollouts(case) or case.rollouts]
    words = case.once(words_by_rollout)
    figures = {name: {word for word in words[name] if word[0].isdigit()} for name in names}

    def nearness(name: str) -> float:
        pairs = [
            (of[name], of[other]) for of in (words, figures) for other in names if other != name
        ]
        return sum(len(a & b) / len(a | b) for a, b in pairs if a or b)

    return max(names, key=nearness)
