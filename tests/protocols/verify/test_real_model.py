"""Every role on a real, small model. It shows that the wires hold, not that the model is right."""

import os

import pytest
from support.pools import NOTE, revenue_case
from support.verifying import delivered

import sverka

MODEL = os.environ.get("SVERKA_TEST_OLLAMA")


@pytest.mark.skipif(not MODEL, reason="SVERKA_TEST_OLLAMA names no model")
def test_the_roles_run_on_ollama_and_no_unproved_figure_is_delivered(tmp_path):
    result = sverka.verify(revenue_case(tmp_path), model=f"ollama:{MODEL}", answer_tokens=150)
    assert {"resolver", "challenger"} <= {role.role for role in result.roles}
    assert result.usage.input_tokens > 0
    assert result.exit_code or "€121" not in delivered(result, NOTE)
