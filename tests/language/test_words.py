import pytest
from hypothesis import given
from hypothesis import strategies as st

from sverka.language.words import content_words, count_tokens, language_of, sentences, tokens


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("the Contracts", "a contract"),
        ("о договорах", "договор"),
        ("der Verträge", "der Vertrag"),
        ("ЁЛКА", "елка"),
        ("1,204.5", "1.204,5"),
        ("ＡＢＣ", "abc"),
    ],
)
def test_forms_of_a_word_are_one(first, second):
    assert content_words(first) == content_words(second) != []


def test_chinese_gives_pairs_and_a_compound_gives_its_parts():
    assert tokens("营业收入") == ["营业", "业收", "收入"]
    assert set(tokens("net income")) < set(tokens("NetIncome"))


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Okafor paid $1.5 million, e.g. for rent.", "It rose!"],
        ["Выручка 5 тыс. руб. за год.", "Это мало."],
        ["Am 3. März kamen ca. 5 Mio. Euro.", "Das reicht."],
        ["收入增长。", "成本下降！"],
        ["Mme. Roy a payé 1,5 M€.", "Était-ce trop ?"],
        ["आय बढ़ी।", "लागत घटी।"],
    ],
)
def test_sentences_end_only_where_they_should(expected):
    text = " ".join(expected)
    assert [text[start:end] for start, end in sentences(text)] == expected


@given(st.text('aB .!?。\n1"«я'))
def test_sentences_lose_nothing_but_space(text):
    kept = "".join(text[start:end] for start, end in sentences(text))
    assert "".join(kept.split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The war in the den", "en"),
        ("Выручка по IFRS выросла", "ru"),
        ("Q3 营业收入增长", "zh"),
        ("Der Umsatz ist gestiegen", "de"),
        ("Verpflegung | Summe | 64.146,45 €", "de"),
        ("The young summer staff sung for €4.35", "en"),
        ("120", "en"),
        ("Le chiffre d'affaires a augmenté de 5 % en 2024.", "fr"),
        ("Los ingresos del grupo crecieron un 5 % en el año.", "es"),
        ("Przychody wzrosły o 5% w porównaniu do roku 2023, ale nie we wszystkich.", "pl"),
        ("Виручка зросла на 5% і перевищила план", "uk"),
        ("売上高は前年より増加しました", "ja"),
        ("Ana de la Cruz | 5 | Jan van der Berg | 6", "en"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


def test_figures_and_chinese_cost_more_tokens_than_english():
    assert count_tokens("") == 0
    assert count_tokens("word " * 8) < count_tokens("1,204" * 8) < count_tokens("营业收入增" * 8)


def test_a_german_noun_that_ends_in_s_meets_its_plural():
    assert tokens("Preis Erlös Kurs") == tokens("Preise Erlöse Kurse")
