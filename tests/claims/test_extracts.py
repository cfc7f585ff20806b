from support.cases import case_of

from sverka.claims.extracts import extracts_for
from sverka.claims.split import Claims
from sverka.evidence.excerpts import show_sources
from sverka.evidence.overview import overview
from sverka.language.words import count_tokens

FILLER = "\n\n".join(f"Exhibit {n} is filed with this report as required." for n in range(400))
NAMES = "Rent Wages Freight Power Water Legal Repairs Travel Audit Phones Paper Fuel"
LABELS = [*NAMES.split(), *(f"Other {letter}" for letter in "ABCDEFGHIJKLMNOPQRST")]
ROWS = "".join(f"| {x} | {7013 + 977 * n:,} | {5003 + 311 * n:,} |\n" for n, x in enumerate(LABELS))
PADDING = "The board met as usual and noted the papers. " * 6
FILING = f"""{FILLER}

In thousands

| | 2025 | 2024 |
|---|---|---|
{ROWS}
{PADDING}The Harwick warehouse lease cannot be terminated early. {PADDING}
"""


def brief(note, tokens=5000, source=FILING):
    case = case_of(source, note)
    claims = Claims(case.rollouts[0].documents, case.sources)
    shown = overview(case.sources, 5000)[1]
    places = extracts_for(claims, claims.lines, case.sources, "", tokens, shown)
    return show_sources(case.sources, places)


def test_a_row_comes_among_neighbours_that_do_not_give_it_away():
    text = brief("Legal cost $11.9 million.")
    assert "Legal|11,898|6,558" in text
    assert "In thousands" in text
    assert "Exhibit 7" not in text
    assert "Rent" not in text
    assert text == brief("Travel cost $13.9 million.") == brief("Travel cost $7.2 million.")


def test_a_table_that_many_figures_come_from_is_whole():
    text = brief("Rent was $7,013 thousand. Fuel was $17,760 thousand. Water was $10,921 thousand.")
    assert all(f" {label}|" in text for label in LABELS)


def test_growth_finds_its_row():
    table = "| Cost | Growth |\n|---|---|\n| Audit | 97.96% |\n"
    assert "Audit|14,829|7,491" in brief(table)


def test_a_sentence_without_figures_gets_the_sentence_on_its_subject():
    text = brief("We cannot terminate the lease of the Harwick warehouse.")
    assert "… The Harwick warehouse lease cannot be terminated early. …" in text
    assert "board met" not in text


def test_nothing_is_added_for_an_opinion_or_to_sources_shown_whole():
    assert brief("We like the outlook.") == ""
    assert brief("The fee is $1,234.", source="The fee is $1,234.") == ""


def test_the_budget_is_a_cap():
    note = "Rent was $7,013 thousand. Fuel was $17,760 thousand. Water was $10,921 thousand."
    assert 0 < count_tokens(brief(note, 120)) <= 120 < count_tokens(brief(note))
