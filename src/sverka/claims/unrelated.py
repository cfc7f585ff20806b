"""Notice that the wrong sources were given, from what the run itself shows."""

from collections import Counter
from collections.abc import Iterator

from sverka.claims.split import Claims
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus
from sverka.language.words import content_words, fold
from sverka.records.finding import Finding

UNRELATED = "The sources seem to be about something else"
FEWEST_FIGURES = 12
LOST = 0.85
"""The share of long figures that must have no source and no lead. Short ones turn up anywhere."""
COMMONEST = 20


def unrelated(claims: Claims, findings: list[Finding], sources: Corpus) -> Iterator[str]:
    """A warning, if hardly any of the document's figures can be found in its sources."""
    given = [document for document in sources if document.name != TASK]
    long = [
        finding
        for finding in findings
        if (number := claims.numbers.get(finding.id))
        and number.kind == "amount"
        and abs(number.value) >= 1000 * number.precision
        and not (finding.id in claims.cells and claims.cells[finding.id].formula)
    ]
    lost = [f for f in long if not (f.holds or f.evidence or f.leads)]
    if not given or len(long) < FEWEST_FIGURES or len(lost) < LOST * len(long):
        return
    own = Counter(w for line in claims.lines for w in content_words(line.text) if w.isalpha())
    text = fold("\n".join(passage.text for document in given for passage in document.passages))
    shared = [word in text for word, _ in own.most_common(COMMONEST)]
    # Figures that are added up from rows of data stand nowhere, so there the words decide.
    has_rows = any(document.format in ("csv", "workbook", "json") for document in given)
    is_searched = all(finding.is_fault for finding in lost)
    if is_searched or not has_rows or sum(shared) < len(shared) / 2:
        yield (
            f"{UNRELATED}: {len(lost):,} of the {len(long):,} figures with four or more digits "
            "were not found in them. Check that these are the right files."
        )
