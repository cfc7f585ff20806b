import pytest
from support.verifying import corpus_of

from sverka.evidence.search import search

FILES = {
    "en.md": "The hall is large.\n\nEither party may terminate the contracts.",
    "ru.md": "Зал большой.\n\nКаждая сторона вправе расторгнуть договоры.",
    "zh.md": "大厅很宽敞。\n\n任何一方均可终止合同。",
    "de.md": "Der Saal ist groß.\n\nJede Partei darf die Verträge kündigen.",
}


@pytest.mark.parametrize(
    ("query", "file"),
    [
        ("contract termination", "en.md"),
        ("о договоре", "ru.md"),
        ("终止合同", "zh.md"),
        ("Vertrag", "de.md"),
    ],
)
def test_other_forms_of_the_words_are_found(tmp_path, query, file):
    (place,) = search(corpus_of(tmp_path, FILES), query)
    assert (place.document.name, place.passage.locator) == (file, "L3")


def test_a_rare_word_counts_for_more(tmp_path):
    corpus = corpus_of(tmp_path, {"a.md": "Rent rent.\n\nRent due.\n\nRent paid.\n\nDeposit held."})
    assert [p.passage.text for p in search(corpus, "rent deposit", limit=1)] == ["Deposit held."]


def test_files_narrow_it_and_no_query_is_an_error(tmp_path):
    corpus = corpus_of(tmp_path, FILES)
    assert search(corpus, "hall", files=["ru.md"]) == []
    assert search(corpus, "") == search(corpus, '"the" AND (*') == []
