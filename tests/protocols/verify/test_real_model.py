"""Every role on a real, small model. It shows that the wires hold, not that the model is right."""

import os

import pytest
from support.verifying import delivered, write

import sverka
from sverka.api.verify import DEMO

MODEL = os.environ.get("SVERKA_TEST_OLLAMA")


@pytest.mark.skipif(not MODEL, reason="SVERKA_TEST_OLLAMA names no model")
def test_all_roles_run_on_ollama_and_undo_no_proof(tmp_path):
    # A paraphrase, which code cannot judge, gives the challenger something to ask.
    extra = "\nA partner firm handles the goods that go to wholesale buyers.\n"
    notes = {
        f"{path.parts[-3]}.md": path.read_text(encoding="utf-8") + extra
        for path in DEMO.glob("rollouts/*/deliverables/*.md")
    }
    result = sverka.verify(
        task="Write a note on revenue in 2025.",
        sources=DEMO / "workspace",
        rollouts=write(tmp_path, notes),
        model=f"ollama:{MODEL}",
    )
    assert {(role.role, role.status) for role in result.roles} == {
        ("resolver", "done"),
        ("challenger", "done"),
        ("judge", "done"),
    }
    assert result.usage.input_tokens > 0
    assert "came to €120 million" in delivered(result, "r02.md")
