"""Give the claims of a built file the ties of the manuscript that it was built from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sverka.claims.filling import Filled, Piece
from sverka.claims.split import Claims
from sverka.claims.ties import Tie, Ties
from sverka.evidence.corpus import Corpus, Place
from sverka.records.claim import Claim

Strip = tuple[Filled, Sequence[Piece]]
"""A sentence or a row, as it was written into the file."""
FRAME = Tie(verb="opinion", role="code", notes=["It belongs to the template."])
LABEL = Tie(verb="given", role="code", notes=["It is part of a name that a query gives."])


@dataclass(frozen=True, slots=True)
class _Span:
    start: int
    end: int
    owner: Filled
    piece: Piece


def attach(
    claims: Claims, strips: Iterable[Strip], sources: Corpus, ties: Ties
) -> dict[str, list[Filled]]:
    """Add each claim's ties to `ties`, and say which sentences each claim comes from.

    Formats differ in their marks and spaces, so texts are matched by letters and digits alone. A
    claim that is matched with nothing stays untied.
    """
    (document,) = claims.documents
    letters = [
        (index, at)
        for index, passage in enumerate(document.passages)
        if passage.kind not in ("metadata", "margin")
        for at, letter in enumerate(passage.text)
        if letter.isalnum()
    ]
    spans = _spans("".join(document.passages[i].text[at] for i, at in letters), strips)
    starts, ends = [span.start for span in spans], [span.end for span in spans]
    owners: dict[str, list[Filled]] = {}
    firsts: dict[str, str] = {}
    for claim in claims:
        line = claims.line_of.get(claim.id)
        if line is None or line.place.passage.kind == "margin":
            ties.of[claim.id] = [FRAME.model_copy()]
            continue
        first, last = (
            bisect_left(letters, (line.place.index, at)) for at in _extent(claims, claim)
        )
        own = spans[bisect_right(ends, first) : bisect_left(starts, last)]
        owners[claim.id] = list({id(span.owner): span.owner for span in own}.values())
        if own and (found := _ties_of(claims, claim, own, owners[claim.id], sources)):
            ties.of[claim.id] = [tie.model_copy(update={"first": claim.id}) for tie in found]
            if claim.kind == "figure" and (tie := ties.of[claim.id][0]).count > 1:
                tie.first = firsts.setdefault(tie.body, claim.id)
    return owners


def _spans(text: str, strips: Iterable[Strip]) -> list[_Span]:
    spans, at = [], 0
    for owner, pieces in strips:
        parts = ["".join(filter(str.isalnum, piece.text)) for piece in pieces]
        if (found := text.find("".join(parts), at)) >= 0:
            at = found
            for piece, part in zip(pieces, parts, strict=True):
                spans += [_Span(at, at + len(part), owner, piece)] * bool(part)
                at += len(part)
    return spans


def _extent(claims: Claims, claim: Claim) -> tuple[int, int]:
    if claim.kind == "figure":
        return claims.numbers[claim.id].digits
    line, start = claims.line_of[claim.id], claim.start or 0
    return (start, start + len(claim.value)) if claim.value else (line.start, line.end)


def _ties_of(
    claims: Claims, claim: Claim, spans: list[_Span], owners: list[Filled], sources: Corpus
) -> list[Tie]:
    piece, owner = spans[0].piece, owners[0]
    role = next((tie.role for tie in owner.ties), "")
    is_name = piece.tie and piece.tie.sql and piece.value is None
    if claim.kind == "figure":
        number = claims.numbers[claim.id]
        if piece.copied:
            body = f'{"-" * (number.value < 0)}"{number.part(number.digits)}"@{piece.copied}'
            return [Tie(verb="=", body=body, role=role)]
        if is_name and number.kind != "date":
            return [LABEL]
        if piece.tie and not piece.tie.sql and number.text[0] == "(" and number.value < 0:
            # The author put it in brackets, which is how a table shows an outflow.
            return [piece.tie.model_copy(update={"body": f"-({piece.tie.body})"})]
        return [piece.tie] if piece.tie else []
    if claim.kind == "citation":
        if piece.tie and piece.tie.verb == "ok":
            return [piece.tie]
        reference = claims.references[claim.id]
        named = (sources.get(name) for name in reference.files if not reference.pages)
        places = [*owner.places, *(Place(d, 0) for d in named if d and d.passages)]
        return [Tie(verb="ok", body=" ".join(f"@{sources.number(p)}" for p in places), role=role)]
    ties = [tie for each in owners for tie in each.ties]
    if is_name and piece.tie and claim.value and len(spans) == 1 and _is_whole(piece, claim):
        return [piece.tie, *(tie for tie in ties if tie.body)]
    return ties


def _is_whole(piece: Piece, claim: Claim) -> bool:
    return piece.text.replace("\\", "") == claim.value
