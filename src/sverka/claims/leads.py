"""The likeliest source places of a figure. They are leads for a person or a model, never proof."""

from collections.abc import Iterable

from sverka.claims.inputs import quote_of
from sverka.claims.matching import Matcher
from sverka.claims.split import Claims
from sverka.evidence.corpus import Corpus
from sverka.records.citation import Quote

MOST_LEADS = 3


def leads_for(claims: Claims, ids: Iterable[str], sources: Corpus) -> dict[str, list[Quote]]:
    """For each figure, the places that print its value under the most alike words, best first."""
    figures = [id for id in ids if id in claims.numbers]
    if not figures:
        return {}
    matcher = Matcher(claims, sources, figures)
    return {
        id: [quote_of(matcher.places[at], n) for _, at, n in matcher.matches(id)[:MOST_LEADS]]
        for id in figures
    }
