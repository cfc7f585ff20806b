"""The scale, currency and unit that a figure has from its headers, titles and notes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sverka.evidence.corpus import Place
from sverka.evidence.figures.layout import is_amount
from sverka.language import units
from sverka.language.cues import says
from sverka.language.units import Measure, stated_measure
from sverka.language.words import content_words, sentences
from sverka.records.document import Document

LONGEST_NOTE = 160
LEGEND_ROWS = 40
NOTES_READ = 200
"""A note on the whole document stands near its start or end, or on a small sheet of its own."""


@dataclass(frozen=True, slots=True)
class Stated:
    """A measure, and the passage that states it."""

    measure: Measure = Measure()  # noqa: RUF009 - it is frozen
    place: Place | None = None


def stated_in(text: str, place: Place) -> Stated:
    """The measure in a header or a cell, which may be nothing but a unit."""
    if unit := units.unit_pattern().fullmatch(text):
        timed = units.conversion(units.unit_of(unit), "year") or text.lower() in (
            "day",
            "week",
            "second",
        )
        return Stated(Measure(unit="" if timed else units.unit_of(unit)), place)
    return Stated(Measure() if text[:1] in "—–-" else stated_measure(text), place)


def combine(levels: Iterable[Stated]) -> Stated:
    """Each part from the nearest level that states it. A unit of measure rules out money."""
    found = Stated()
    for level in levels:
        have, more = found.measure, level.measure
        if have.unit or (more.unit and (have.currency or (have.scale and more.unit == "%"))):
            continue
        settles = more.currency and units.may_mean(have.currency_text, more.currency)
        if settles or (more.currency and not have.currency):
            have = replace(have, currency=more.currency, currency_text=more.currency_text)
        have = replace(
            have, scale=have.scale or more.scale, unit="" if have.currency else more.unit
        )
        if have != found.measure:
            found = Stated(
                have,
                found.place if have.scale == found.measure.scale and found.place else level.place,
            )
    return found


def title_measure(text: str, place: Place) -> Stated:
    """A title's unit counts only if it is the title's one measure, as in "(in percent)"."""
    for start, end in reversed(sentences(text)):
        sentence = text[start:end]
        # A long caption says "(in thousands)" in brackets; the rest of it is about other things.
        asides = re.findall(r"[(（][^()（）]*[)）]", sentence) if len(sentence) > 100 else []
        for words in [*asides, sentence]:
            measure = stated_measure(words)
            if measure.currency or measure.scale:
                return Stated(replace(measure, unit=""), place)
            if measure.unit and len(words) < 60:
                return Stated(measure, place)
    return Stated()


def document_measure(document: Document) -> Stated:
    """What a note such as "All amounts in EUR thousand" or `currency=KZT` says of a whole file."""
    count = len(document.passages)
    indexes = {*range(min(count, NOTES_READ)), *range(max(0, count - NOTES_READ), count)}
    records = set()
    for table in document.tables:
        rows = {row[0].passage for row in table.rows[: NOTES_READ + 1]}
        indexes |= rows if table.is_sheet and len(rows) < LEGEND_ROWS else set()
        records |= {row[0].passage for row in table.rows[:NOTES_READ] if len(row) > 3}
    notes = []
    for index in sorted(indexes - records):
        passage = document.passages[index]
        if passage.kind == "row" and document.format not in ("workbook", "csv"):
            continue
        for start, end in sentences(passage.text[:1000]):
            words = passage.text[start:end]
            if len(words) <= LONGEST_NOTE and _is_note(words, passage.kind):
                notes.append(
                    Stated(replace(stated_measure(words), unit=""), Place(document, index))
                )
    currencies = {note.measure.currency for note in notes} - {""}
    scales = {note.measure.scale for note in notes} - {None}
    if len(currencies) > 1 or len(scales) > 1:
        return Stated()
    return combine(notes)


def legend(document: Document) -> list[tuple[frozenset[str], Stated]]:
    """Rows such as "Revenue | net, in thousands of euros", each for what bears its label."""
    entries = []
    for table in document.tables:
        for row in table.rows if len(table.rows) < LEGEND_ROWS else ():
            if len(row) == 2 and len(row[1].text) <= LONGEST_NOTE and not is_amount(row[1]):
                measure = replace(stated_measure(row[1].text), unit="")
                if measure != Measure() and not re.search("[1-9]", row[1].text):
                    place = Place(document, row[0].passage)
                    entries.append((frozenset(content_words(row[0].text)), Stated(measure, place)))
    return [(label, stated) for label, stated in entries if label]


def _is_note(words: str, kind: str) -> bool:
    # A setting such as "Ledger | KES" needs no known label.
    value = re.split(r" \| |: |=", words)[1:]
    is_setting = len(value) == 1 and not re.search(
        r"\w", units.currency_pattern().sub("", value[0])
    )
    if not (kind == "metadata" or is_setting or says("amounts", words)) or says("exchange", words):
        return False
    # A row of a table that has amounts of its own is data, whatever its label says.
    return not re.search(r"\| \(?-?\d[\d,. ]{2}", words) and stated_measure(words) != Measure()
