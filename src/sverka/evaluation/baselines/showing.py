"""A case as a baseline's model is shown it: plain text, and all of it that the model can take."""

from collections.abc import Iterable
from itertools import groupby

from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.places import best_places, within
from sverka.language.words import count_tokens
from sverka.protocols.verify.lineup import Lineup

SHARE_OF_CONTEXT = 0.8


class Showing:
    """Candidates get up to half of the room, and the sources the rest."""

    def __init__(self, case: Case, lineup: Lineup, context_tokens: int) -> None:
        self.case = case
        self.room = int(context_tokens * SHARE_OF_CONTEXT) - count_tokens(case.task)
        share = self.room // 2 // len(lineup.candidates)
        self.texts = {lineup.letters[r.name]: _fitted(r, share) for r in lineup.candidates}

    def task(self) -> str:
        return f"# Task\n\n{self.case.task}"

    def task_and_sources(self) -> str:
        """Sources too long for the model are cut to the passages that best match the task."""
        room = self.room - count_tokens(self.candidates(self.texts))
        sources = self.case.sources
        text = _plain(sources.places())
        if count_tokens(text) > room:
            text = show_sources(sources, best_places(sources, self.case.task, room))
        return f"{self.task()}\n\n# Sources\n\n{text}"

    def candidates(self, letters: Iterable[str]) -> str:
        return "\n\n".join(f"# Candidate {letter}\n\n{self.texts[letter]}" for letter in letters)


def _fitted(rollout: Rollout, tokens: int) -> str:
    places = (Place(d, i) for d in rollout.documents for i in range(len(d.passages)))
    fitting, cut = within(places, tokens)
    return _plain(fitting) + ("\n(The rest is left out.)" if cut else "")


def _plain(places: Iterable[Place]) -> str:
    return "\n\n".join(
        "\n".join([f"## {name}", *(place.passage.text for place in group)])
        for name, group in groupby(places, lambda place: place.document.name)
    )
