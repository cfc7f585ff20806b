import pytest
from support.verifying import corpus_of

from sverka.evidence.excerpts import show
from sverka.evidence.selection import select_passages
from sverka.language.words import count_tokens

POLICY = "Amounts exclude tax."
LEDGER = "Account,2024,2025\n" + "".join(f"Item {n},{n}1,{n}2\n" for n in range(900))
FILES = {"policy.md": POLICY, "ledger.csv": LEDGER.replace("Item 600,", "Freight,")}


@pytest.fixture
def corpus(tmp_path):
    return corpus_of(tmp_path, FILES)


def test_everything_is_shown_if_it_fits(corpus):
    assert select_passages(corpus, "", [], tokens=10**6) == list(corpus.places())


@pytest.mark.parametrize(("task", "claims"), [("Freight?", []), ("How much?", ["It was 6002."])])
def test_the_task_or_a_claim_finds_its_row_with_the_header_and_the_small_file(corpus, task, claims):
    shown = show(select_passages(corpus, task, claims, tokens=900))
    assert all(words in shown for words in ("Freight | 6001", "Account | 2024", POLICY))


@pytest.mark.parametrize("tokens", [0, 40, 300, 3000])
def test_the_budget_holds(corpus, tokens):
    places = select_passages(corpus, "Freight and each item", ["Item 7"], tokens=tokens)
    assert count_tokens(show(places)) <= tokens
    assert bool(places) == bool(tokens)
