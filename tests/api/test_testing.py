import asyncio
from pathlib import Path

import pytest
from support.verifying import snapshot, write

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


def test_a_fault_fails_the_test_with_its_findings_though_a_copy_was_mended(given):
    with pytest.raises(AssertionError, match=r"\$120 billion") as caught:
        assert_passes(text="Revenue in 2025 was $120 billion.", **given)
    result = caught.value.result
    assert [finding.verdict for finding in result.findings if finding.is_fault] == ["refuted"]
    assert Path(result.run, "report.html").exists()


def test_an_answer_with_nothing_to_check_does_not_pass(given):
    with pytest.raises(CheckFailedError):
        assert_passes(text="Sorry, I cannot help with that.", **given)
    with pytest.raises(AssertionError, match="empty"):
        assert_passes(text=" ", **given)
