"""The likeliest source places of a figure. They are leads for a person or a model, never proof."""

from collections.abc import Iterable

from sverka.claims.matching import Matcher, cell_at
from sverka.claims.split import Claims
from sverka.evidence.corpus import Corpus, Place
from sverka.language.numbers import Number
from sverka.records.citation import Quote

MOST_LEADS = 3


def leads_for(claims: Claims, ids: Iterable[str], sources: Corpus) -> dict[str, list[Quote]]:
    """For each figure, the places that print its value under the most alike words, best first."""
    figures = [id for id in ids if id in claims.numbers]
    if not figures:
        return {}
    matcher = Matcher(claims, sources, figures)
    return {
        id: [_quote(matcher.places[at], n) for _, at, n in matcher.matches(id)[:MOST_LEADS]]
        for id in figures
    }


def _quote(place: Place, number: Number) -> Quote:
    locator, header = cell_at(place, number)
    quote = place.quote(number.text, locator=locator)
    quote.header, quote.start = header, number.start
    return quote
