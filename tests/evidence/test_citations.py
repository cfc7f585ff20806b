import pytest
from support.verifying import corpus_of, place_of

from sverka.evidence.citations import holds, resolve
from sverka.records.citation import Computation, Operand, Search

FILES = {
    "fleet.md": "# Fleet\n\nThe depot ran 412 buses in May.\n\nIt ran 388 buses in April.\n",
    "costs.csv": "Costs in thousands of euros\n\nItem,2025\nFuel,1250\nTyres,310\n",
}


@pytest.fixture
def corpus(tmp_path):
    return corpus_of(tmp_path, FILES)


def test_a_real_quote_holds(corpus):
    assert resolve(place_of(corpus, "412").quote("412"), corpus) is None


def test_an_invented_quote_is_rejected(corpus):
    quote = place_of(corpus, "412").quote(words="The depot ran 500 buses")
    assert "does not say" in resolve(quote, corpus)


def test_a_real_quote_at_another_locator_is_rejected(corpus):
    quote = place_of(corpus, "412").quote(locator=place_of(corpus, "388").passage.locator)
    assert "does not say" in resolve(quote, corpus)


@pytest.mark.parametrize("value", ["388", "41", "12", "4120", "trams"])
def test_a_real_quote_that_lacks_the_value_is_rejected(corpus, value):
    assert "does not hold the value" in resolve(place_of(corpus, "412").quote(value), corpus)


def test_a_table_figure_holds_with_its_tables_scale(corpus):
    fuel = place_of(corpus, "Fuel")
    assert resolve(fuel.quote("1.25 million"), corpus) is None
    assert resolve(fuel.quote("12.5 million"), corpus)


def test_another_currency_is_another_value():
    assert holds("It cost €40 million.", "EUR 40 million")
    assert not holds("It cost €40 million.", "$40 million")


def total(corpus, result, may=412):
    inputs = [
        Operand(name="may", value=may, source=place_of(corpus, "412").quote("412")),
        Operand(name="april", value=388, source=place_of(corpus, "388").quote("388")),
    ]
    return Computation(expression="may + april", inputs=inputs, result=result)


def test_a_sum_is_run_again(corpus):
    assert resolve(total(corpus, 800), corpus) is None
    assert "gives 800.0, not 810.0" in resolve(total(corpus, 810), corpus)


def test_an_input_must_be_what_its_quote_says(corpus):
    assert "does not hold may" in resolve(total(corpus, 810, may=422), corpus)


def test_an_absence_is_searched_again(corpus):
    assert resolve(Search(query="trams"), corpus) is None
    assert "has 2 hits" in resolve(Search(query="buses"), corpus)
    assert resolve(Search(query="buses", scope=["costs.csv"]), corpus) is None
