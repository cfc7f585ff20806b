from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.verifying import corpus_of

from sverka.evidence.places import places_at
from sverka.records.errors import UsageError


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return corpus_of(tmp_path_factory.mktemp("places"), {"a.md": "One\n\nTwo\n\nThree\n"})


@pytest.mark.parametrize(
    ("at", "texts"),
    [("", "One Two Three"), ("L3", "Two"), ("l3-l5", "Two Three"), ("L1-3", "One Two")],
)
def test_a_locator_or_a_range(corpus, at, texts):
    assert [p.passage.text for p in places_at(corpus.get("a.md"), at)] == texts.split()


def test_a_place_that_is_not_there_names_the_ones_that_are(corpus):
    with pytest.raises(UsageError, match="It runs L1 to L5"):
        places_at(corpus.get("a.md"), "p7")


@given(st.text("Lp!:-$.' slide0123456789AF²", max_size=14) | st.text(max_size=8))
def test_any_locator_gets_passages_or_a_refusal(corpus, at):
    with suppress(UsageError):
        assert list(places_at(corpus.get("a.md"), at))
