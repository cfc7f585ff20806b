from pathlib import Path

import pytest

from sverka.claims.references import references_at
from sverka.evidence.corpus import Corpus, Place
from sverka.records.document import Document, Passage


def document(name, kind, *texts, **more):
    passages = [Passage(f"p{n}" if kind == "pdf" else f"L{n}", t) for n, t in enumerate(texts, 1)]
    return Document(name, Path("/nowhere", name), name, kind, passages=passages, **more)


FILING = document("ACME_2024_10K.pdf", "pdf", *"abcdefgh", page_labels={"p5": "3", "p8": "41"})
SURVEY = document("data/town survey.md", "markdown", "See also annex.pdf for more.")
SOURCES = Corpus([FILING, SURVEY])


def cited(*texts):
    return references_at(Place(document("note.md", "markdown", *texts), 0), SOURCES)


@pytest.mark.parametrize(
    ("text", "words", "file", "pages"),
    [
        ("Sales rose (p. 5).", "p. 5", "", (5,)),
        ("Sales rose (Acme 10-K, pp. 3-4, 7).", "Acme 10-K, pp. 3-4, 7", FILING.name, (3, 4, 7)),
        ("See acme_2024_10k.pdf, page 2.", "acme_2024_10k.pdf, page 2", FILING.name, (2,)),
        ("As in town survey.md, it rose.", "town survey.md", SURVEY.name, ()),
        ("Выручка выросла (стр. 4).", "стр. 4", "", (4,)),
        ("Der Umsatz stieg (S. 41).", "S. 41", "", (41,)),
        ("收入增长（第6页）。", "第6页", "", (6,)),
    ],
)
def test_a_citation_names_its_file_and_pages(text, words, file, pages):
    (found,) = cited(text)
    assert (text[found.start : found.end], found.pages) == (words, pages)
    assert "".join(found.files) == file
    assert not found.missing


@pytest.mark.parametrize(
    "texts",
    [
        ["Sales rose (10-K p. 350)."],
        ["Sales rose (census.md)."],
        ["See census.pdf, p. 2."],
        ["Sales rose.[^2]", "[^1]: The filing."],
        ["Sales rose [2].", "[1] The filing."],
    ],
)
def test_what_leads_nowhere_is_missing(texts):
    assert [bool(found.missing) for found in cited(*texts)] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "I saved the table as summary.xlsx.",
        "The workbook (summary.xlsx) follows tomorrow.",
        "Sales rose (annex.pdf).",
        "Sales rose (Smith 2020, p. 350).",
        "Sales rose [2].",
        "See https://example.org/report.pdf.",
    ],
)
def test_what_may_exist_is_not_missing(text):
    assert not any(found.missing for found in cited(text))


@pytest.mark.parametrize("text", ["In the U.S. 54 shops closed.", "It rose 2 pp. 30 shops shut."])
def test_other_abbreviations_are_no_pages(text):
    assert cited(text) == []


def test_a_page_is_its_position_or_its_printed_number():
    (found,) = cited("Sales rose.[^a]", "[^a]: 10-K p. 3")
    assert [p.passage.locator for p in SOURCES.places() if found.covers(p)] == ["p3", "p5"]


def test_a_link_that_was_not_given_covers_nothing():
    (found,) = cited("See https://example.org/report.")
    assert not found.checkable
    assert not any(map(found.covers, SOURCES.places()))
