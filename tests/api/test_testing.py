import asyncio
from pathlib import Path

import pytest
from support.tying import role
from support.verifying import snapshot, write

from sverka.roles.scripted import Scripted
from sverka.testing import CheckFailedError, assert_passes, assert_passes_async

RIGHT = "Revenue in 2025 was $120 million."


@pytest.fixture
def given(tmp_path):
    write(".", {"data/report.md": RIGHT, "note.md": RIGHT})
    return {"sources": "data", "out": tmp_path}


def test_a_sound_file_or_text_passes_and_leaves_the_project_as_it_was(given):
    before = snapshot(".")
    assert assert_passes("note.md", **given).status == "passed"
    assert asyncio.run(assert_passes_async(text=RIGHT, **given)).status == "passed"
    assert snapshot(".") == before


def test_a_fault_fails_the_test_with_its_findings_and_writes_nothing():
    roles = {"challenger": role("1 = 120@<Revenue>", "S1 ok"), "judge": role("1 confirm | Less.")}
    with pytest.raises(AssertionError, match=r"\$130 million") as caught:
        assert_passes(text=RIGHT.replace("120", "130"), passages=[RIGHT], model=Scripted(roles))
    assert [finding.verdict for finding in caught.value.result.remaining] == ["refuted"]
    assert not list(Path().iterdir())


def test_with_no_model_a_paraphrase_passes_only_if_unchecked_claims_are_allowed(given):
    with pytest.raises(CheckFailedError, match=r"left in text\. Name a model"):
        assert_passes(text="We took $120 million.", **given)
    assert_passes(text="We took $120 million.", allow_unchecked=True, **given)


def test_an_answer_with_nothing_to_check_does_not_pass(given):
    with pytest.raises(CheckFailedError):
        assert_passes(text="Sorry, I cannot help with that.", **given)
    with pytest.raises(AssertionError, match="empty"):
        assert_passes(text=" ", **given)
