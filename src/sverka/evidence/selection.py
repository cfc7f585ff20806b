"""Which passages a first brief shows."""

from collections import defaultdict
from collections.abc import Sequence

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import line
from sverka.evidence.search import PassageIndex
from sverka.language.words import content_words, count_tokens


def select_passages(
    corpus: Corpus, task: str, queries: Sequence[str], *, tokens: int
) -> list[Place]:
    """The passages most worth showing within `tokens`, in reading order; all, if they fit."""
    index = corpus.once(PassageIndex)
    worth: defaultdict[int, float] = defaultdict(float)
    for query in (task, *queries):
        for number, score in index.scores(content_words(query)).items():
            worth[number] += score
    chosen = []
    for number in sorted(range(len(index.places)), key=lambda n: -worth[n]):
        tokens -= count_tokens(line(index.places[number])) + 2
        if tokens < 0:
            break
        chosen.append(number)
    return [index.places[number] for number in sorted(chosen)]
