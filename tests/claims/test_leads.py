import pytest
from support.cases import case_of

from sverka.claims.leads import leads_for
from sverka.claims.split import Claims

REPORT = """In thousands of dollars

| | 2025 | 2024 |
|---|---|---|
| Rent | 9,611,204 | 410 |
| Revenue | 9,611,204 | 8,002,000 |
| Margin | 12.46% | 11% |

The lease was signed on 4 March 2025 for 1 250 000 euros.
"""


def leads(note, source=REPORT):
    case = case_of(source, note)
    claims = Claims(case.rollouts[0].documents, case.sources)
    return leads_for(claims, claims.all, case.sources)["F1"]


@pytest.mark.parametrize(
    ("note", "value", "header", "words"),
    [
        ("Revenue was $9.6 billion.", "9,611,204", "2025", "Revenue"),
        ("Rent was $9,611 million.", "9,611,204", "2025", "Rent"),
        ("The margin was 12.5%.", "12.46%", "2025", "Margin"),
        ("It was signed on March 4, 2025.", "4 March 2025", "", "The lease"),
    ],
)
def test_the_first_lead_has_the_value_under_like_words(note, value, header, words):
    first = leads(note)[0]
    assert (first.value, first.header) == (value, header)
    assert first.quote.startswith(words)
    assert first.quote[first.start :].startswith(value)


@pytest.mark.parametrize("note", ["Revenue was $9.7 billion.", "It was 9.6%.", "On 4 May 2025."])
def test_another_value_is_no_lead(note):
    assert leads(note) == []


def test_a_common_value_is_found_by_its_words():
    source = "\n\n".join([*["A crate holds 12 tins."] * 500, "The notice period is 12 weeks."])
    found = leads("We must give 12 weeks of notice.", source)
    assert len(found) == 3
    assert "notice" in found[0].quote
