"""The edits that put a figure right, in the number style and language of its document."""

import re
from math import log10

from sverka.checks.figures.directions import direction_word
from sverka.checks.figures.trace import Trace
from sverka.evidence.corpus import Place
from sverka.evidence.figures.derived import core
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import target_of
from sverka.evidence.figures.reading import beside, reading_of
from sverka.language import phrasing, units
from sverka.language.cues import opposite, says
from sverka.language.numbers import Span, find_numbers, restyle
from sverka.records.document import Cell
from sverka.records.edit import Edit, Replace, SetCell


def fix(trace: Trace) -> list[Edit]:
    """Nothing, unless all that is wrong with the figure can be put right."""
    claim, number = trace.figure, trace.figure.number
    if trace.right is None and trace.check not in ("currency", "points"):
        return []
    value = claim.value if trace.right is None else trace.right
    edits: list[Edit] = []
    # "5,466,312 in millions" would be no better with more digits.
    is_scaled_apart = (
        trace.check == "scale" and not claim.column and units.stated_measure(claim.after).scale
    )
    if is_scaled_apart or _changes_sides(claim, value):
        return []
    if trace.turned:
        if word := _turned_word(claim):
            edits.append(word)
        elif claim.column or number.text[0] in "+-−–(":
            value = -value
        else:
            return []
    if trace.right_currency and not number.currency_span:
        edits += _stated_currency(claim, trace.right_currency)
    if (
        claim.cell
        and isinstance(claim.cell.value, float)
        and claim.place.document.format == "workbook"
    ):
        if trace.right_currency and number.currency_span:
            return []
        stored = value / claim.value * claim.cell.value if claim.value else value
        cell = SetCell(
            file=claim.place.document.name, locator=claim.locator, value=float(f"{stored:.12g}")
        )
        return edits + [cell] * (value != claim.value)
    text = _rewritten(trace, value)
    if text != number.text:
        edits.append(_replace(claim.place, claim.locator, number.start, number.text, text))
    return edits


def _changes_sides(claim: Figure, value: float) -> bool:
    """At a new price, "it fits within the grant of $68,000" may no longer be true."""
    if claim.column or not any(says(n, claim.sentence) for n in ("compares", "above", "below")):
        return False
    others = [f for f in beside(claim) if (f.unit, f.currency) == (claim.unit, claim.currency)]
    crosses = any(
        (claim.value - f.value) * (value - f.value) < 0 and 0.5 < value / f.value < 2
        for f in others
        if f.value
    )
    # A difference in the sentence turns its own word of direction.
    return crosses and (len(others) == 1 or bool(says("compares", claim.sentence)))


def _replace(place: Place, locator: str, start: int, old: str, new: str) -> Replace:
    file = place.document.name
    return Replace(file=file, locator=locator, old=old, new=new, passage=place.index, start=start)


def _turned_word(claim: Figure) -> Replace | None:
    found = direction_word(claim, ("rise", "fall", "above", "below"))
    words = found and opposite(claim.place.passage.text, found[1])
    return _replace(claim.place, claim.locator, found[1], *words) if found and words else None


def _rewritten(trace: Trace, value: float) -> str:
    claim, number = trace.figure, trace.figure.number
    language = reading_of(claim.place.document).language
    words: dict[Span, str] = {}
    source = core(trace.correct) if trace.correct else None
    if trace.right_unit == "pp" and number.unit_span:
        words[number.digits[1], number.unit_span[1]] = phrasing.points(language)
    elif trace.right_unit and number.unit_span and (unit := _unit_word(source, language)):
        words[number.unit_span], value = unit, claim.value
    if (
        trace.check == "scale"
        and value * claim.value
        and (word := _scale_word(claim, value, language))
    ):
        end = number.digits[1]
        words[number.scale_span or (end, end)], value = word, claim.value
    if trace.right_currency and number.currency_span:
        words[number.currency_span] = _currency(
            claim, number.currency_span, trace.right_currency, language
        )
    # Words after the digits change first, so that the positions before them stay as they are.
    text = number.text
    for (start, end), word in sorted(words.items(), reverse=True):
        text = text[: start - number.start] + word + text[end - number.start :]
    if value == claim.value:
        return text
    if (step := target_of(claim).step) > claim.precision and says("about", claim.before[-20:]):
        value = round(value / step) * step
    reworded = find_numbers(text, language)[0] if words else number
    shown = value / claim.scale * number.scale
    digits = restyle(reworded, shown, language, decimals=_decimals(claim, value, source))
    return text.replace(reworded.text, digits, 1)


def _unit_word(source: Fact | None, language: str) -> str:
    """The unit as the source writes it. Without one, the value is converted instead."""
    if source is None:
        return ""
    written = source.number.text if isinstance(source, Figure) else ""
    if reading_of(source.place.document).language == language:
        for word in units.unit_pattern().finditer(f"{written} | {source.header}"):
            if units.unit_of(word) == source.unit:
                return word[0]
    return "" if units.is_time(source.unit) else source.unit


def _decimals(claim: Figure, value: float, source: Fact | None) -> int:
    """As many as it had, or more if too little of the new value would be left."""
    decimals, size = claim.number.numeral.decimals, abs(value) / claim.scale
    allowed = 0.025 if 0.2 < abs(value / (claim.value or value or 1)) < 5 else 0.003
    # A rate that a source states is copied, not rounded.
    if claim.is_percent and isinstance(source, Figure) and source.is_percent:
        return max(decimals, min(2, source.number.numeral.decimals))
    while size and decimals < 6 and abs(round(size, decimals) - size) > allowed * size:
        decimals += 1
    return decimals


def _scale_word(claim: Figure, value: float, language: str) -> str | None:
    """The digits were right, so it is the word that changes."""
    number = claim.number
    if (
        claim.column
        or not 0.95 < (ratio := abs(value / claim.value)) / 10 ** round(log10(ratio)) < 1.05
    ):
        return None
    if not number.scale_span and number.numeral.value >= 1000:
        return None
    word = phrasing.scale_like(
        number.part(number.scale_span), number.scale * 10 ** round(log10(ratio)), language
    )
    return word if number.scale_span or not word else f" {word}"


def _currency(claim: Figure, span: Span, currency: str, language: str) -> str:
    text = claim.place.passage.text
    written = text[slice(*span)]
    word = phrasing.currency_like(written, currency, language)
    if word[-1].isalpha() and word.isascii() and text[span[1] : span[1] + 1].isdigit():
        return f"{word} "
    # The full stop of "руб." may also end the sentence.
    ends = written.endswith(".") and re.match(r"\s+[A-ZА-ЯЁ]|\s*$", text[span[1] :])
    is_prose = claim.place.passage.kind == "text" and not claim.cell
    return word + "." if ends and is_prose and not word.endswith(".") else word


def _stated_currency(claim: Figure, currency: str) -> list[Edit]:
    """Change the header or the note from which the figure has its currency."""
    reading = reading_of(claim.place.document)
    block = reading.block_at(claim.place.index)
    headers = block.headers.get(claim.cell.column, []) if block and claim.cell else []
    spots: list[tuple[Place, int, str, Cell | None]] = [
        (Place(claim.place.document, c.passage), c.start, c.text, c) for c in headers
    ]
    spots += [(claim.stated_at, 0, claim.stated_at.passage.text, None)] if claim.stated_at else []
    for place, offset, text, cell in spots:
        found = [
            m
            for m in units.currency_pattern().finditer(text)
            if units.currency_of(m) == claim.currency
        ]
        if len(found) == 1 and not says("exchange", text):
            locator = (
                place.document.locate(block.table, cell)
                if block and cell
                else place.passage.locator
            )
            new = phrasing.currency_like(found[0][0], currency, reading.language)
            return [_replace(place, locator, offset + found[0].start(), found[0][0], new)]
    return []
