"""The passages of large sources that one section of a document needs.

The hidden figures help to choose them, so a row always comes among its neighbours, and no cell is
marked.
"""

import heapq
from collections.abc import Sequence

from sverka.claims.leads import Matcher, wording
from sverka.claims.split import Claims, Line
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.layout import row_at
from sverka.evidence.overview import overview
from sverka.language.words import content_words, count_tokens

__all__ = ["extracts_for", "overview"]

NEIGHBOURS = 3
"""The fewest rows that are shown around a chosen one."""
WHOLE_TABLE_HITS = 3
LONGEST_WHOLE_TABLE = 60
LONGEST_WHOLE_PASSAGE = 300
ROWS_TRIED = 40
SURE = 9.0


def extracts_for(
    claims: Claims,
    lines: Sequence[Line],
    sources: Corpus,
    task: str,
    tokens: int,
    shown: set[int],
) -> list[Place]:
    """The passages that these lines seem to rest on, beyond those `shown`, within `tokens`."""
    matcher = Matcher(claims, sources, [c.id for line in lines for c in line.figures])
    choice = _Choice(matcher, sources, tokens, shown)
    wanted = []
    for line in lines:
        words = set(content_words(wording(line)))
        scores = matcher.words.scores(sorted(words))
        ranked = heapq.nlargest(ROWS_TRIED, scores, key=scores.__getitem__)
        for figure in line.figures:
            found = matcher.matches(figure.id)
            if found and found[0][0] > SURE:
                wanted.append((found[0][0], found[0][1], words, found[0][2].start))
        if ranked and not line.table:
            wanted.append((scores[ranked[0]] / 2, ranked[0], words, None))
    for _, at, words, offset in sorted(wanted, key=lambda want: -want[0]):
        choice.take(at, words, offset)
    return choice.result()


class _Choice:
    def __init__(self, matcher: Matcher, sources: Corpus, tokens: int, shown: set[int]) -> None:
        self.places, self.left, self.sources, self.shown = matcher.places, tokens, sources, shown
        self.chosen: dict[int, Place] = {}

    def take(self, at: int, words: set[str], offset: int | None) -> None:
        place = self.places[at]
        if self.sources.number(place) in self.shown or (
            place.document.format in ("csv", "workbook")
        ):
            return
        around = range(max(0, at - 2), min(len(self.places), at + 3))
        rows = [self.places[n] for n in around if self.places[n].passage.kind == "row"]
        for each in rows if row_at(place) else [place]:
            number = self.sources.number(each)
            if number not in self.chosen and (cost := count_tokens(each.passage.text)) < self.left:
                self.chosen[number], self.left = each, self.left - cost - 10

    def result(self) -> list[Place]:
        return [self.chosen[number] for number in sorted(self.chosen)]
