"""A readme or a settings file that states the currency or the scale of the data beside it."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from sverka.evidence.figures.reading import Reading, reading_of
from sverka.language.cues import says
from sverka.language.units import Measure
from sverka.records.document import Document

LONGEST = 40
"""In passages."""
MOST_NOTES = 20


def share_measures(documents: Sequence[Document]) -> None:
    """Give each data file the measure of the note that names it, or that describes all the data."""
    data = [d for d in documents if d.tables and d.format in ("csv", "workbook", "json")]
    short = (d for d in documents if data and len(d.passages) <= LONGEST and not d.tables)
    notes = [d for d in short if any(says("amounts", p.text) for p in d.passages)][:MOST_NOTES]
    for note in notes:
        stated = reading_of(note).measure
        if stated.measure == Measure() or not stated.place:
            continue
        text = " ".join(passage.text for passage in note.passages)
        named = [d for d in data if PurePosixPath(d.name).name in text]
        # "Show all amounts in millions" is about the report to be written, not about the data.
        describes = says("data", f"{note.name} {stated.place.passage.text}")
        if not says("instruction", stated.place.passage.text):
            for document in named or (data if describes else []):
                if reading_of(document).inherited != stated:
                    document.reading = Reading(document, stated)
