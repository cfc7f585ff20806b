from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from sverka.roles.answers import AnswerError, read_answer
from sverka.roles.role import schema_of


class Ruling(BaseModel):
    verdict: str
    title: str = ""


class Holes(BaseModel):
    holes: list[Ruling] = []


@pytest.mark.parametrize(
    "text",
    [
        '{"verdict": "no"}',
        'Here it is:\n```json\n{"verdict": "no"}\n```\nI hope {this} helps.',
        '<think>Perhaps {"verdict": "yes"}</think>{"verdict": "no"}',
        'Perhaps {"verdict": "yes"}, but wait.</think>\n{"verdict": "no"}',
        'Perhaps {"verdict": "ye</think>{"verdict": "no"}',
        '[THINK]{"verdict": "yes"}[/THINK]{"verdict": "no"}',
        '{"verdict": "no", "title": "it quotes </think> and {\\"verdict\\": \\"yes\\"}"}',
        '{"verdict": "no", "title": "two\nlines"}',
        '{"verdict": "no"} So: {"verdict": "no"}',
    ],
)
def test_the_answer_is_found_outside_reasoning_and_fences(text):
    assert read_answer(text, Ruling).verdict == "no"


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("", Ruling),
        ("It looks fine to me.", Holes),
        ('{"title": "no verdict"}', Ruling),
        ('<think>I think {"verdict": "yes"}', Ruling),
        ('{"verdict": "yes"} or rather {"verdict": "no"}', Ruling),
        ('{"all": [{"verdict": "yes"}, {"verdict": "n', Ruling),
        ('{"holes": [{"verdict": "yes"}, {"verd', Holes),
        ('{"error": "rate limit"}', Holes),
        ("The code sets `options = {}`, and I found three holes.", Holes),
        ('[{"verdict": "yes"}]', Holes),
        ('{"a":' * 5000, Holes),
    ],
    ids=lambda value: str(value)[:30],
)
def test_anything_doubtful_is_no_answer(text, shape):
    with pytest.raises(AnswerError):
        read_answer(text, shape)


PIECES = [
    "{",
    "}",
    '"',
    "[",
    "<think>",
    "</think>",
    '"verdict"',
    ":",
    '"no"',
    "\\",
    "\ud83d",
    "9e999",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_gives_an_answer_or_a_refusal(text):
    with suppress(AnswerError):
        assert "verdict" in text or not read_answer(text, Ruling)


def test_a_field_may_be_called_title():
    assert schema_of(Ruling)["properties"]["title"] == {"default": "", "type": "string"}
    assert "title" not in schema_of(Ruling)
