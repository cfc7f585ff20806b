"""Damaged text gets a result or a refusal from each of our parsers, never another error."""

import pytest
from support.parsers import PARSERS, feed

from sverka import UsageError

DIGITS = "9" * 5000


@pytest.mark.parametrize("name", PARSERS)
def test_a_sound_text_is_read_and_a_damaged_one_breaks_nothing(name):
    parser, sound = PARSERS[name]
    parser(sound)
    for seed in range(25):
        feed(name, seed)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("settings", f"max_calls = {DIGITS}"),
        ("settings", "model = " + "[" * 5000),
        ("prisms", "---\nquestion: 2024-02-30\n---\nLook.\n"),
        ("locators", f"L{DIGITS}"),
        ("diffs", f"--- a\n+++ b\n@@ -{DIGITS} +1 @@\n-a\n+b\n"),
    ],
    ids=["a long number", "deep lists", "no such date", "no such line", "a long hunk"],
)
def test_what_a_library_chokes_on_is_refused(name, text):
    with pytest.raises(UsageError):
        PARSERS[name][0](text)


def test_a_typed_number_that_no_float_holds_is_refused():
    kept = PARSERS["ties"][0]("1 = select sum(sales) * 1e999 from sales")
    assert not any(claim.ties for line in kept.lines for claim in line.claims)


def test_a_broken_escape_in_a_patch_costs_only_that_character():
    (file,) = PARSERS["diffs"][0]('--- "a/x\\u1"\n+++ "b/x\\u1"\n@@ -1 +1 @@\n-a\n+b\n')
    assert (file.path, [line.text for line in file.lines]) == ("xu1", ["a", "b"])
