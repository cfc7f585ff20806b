"""Repair is a transaction: an edit that makes the result worse is undone, and the rest stay."""

import pytest
from support.verifying import delivered, write_case

from sverka.checks import registry
from sverka.checks.check import Check
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.inputs import load_case
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.plan import Plan, Step
from sverka.records.edit import Replace
from sverka.records.finding import Finding

SOURCE = "The depot ran 412 buses in May.\n\nThe depot employs 950 drivers.\n"
NOTE = "The depot ran 412 buses in May.\n\nThe garage employs 950 drivers.\n"


@pytest.fixture
def edited(tmp_path):
    case = load_case(write_case(tmp_path / "case", "Sum up.", {"depot.md": SOURCE}, {"a": NOTE}))

    def run(*edits):
        inspection = Mode().inspect(case)
        plan = Plan.by_code(inspection)
        for locator, old, new in edits:
            where = {"rollout": "a", "file": "note.md", "locator": locator, "by": "model"}
            finding = plan.add(Finding(text=old, verdict="refuted", check="x", reason="r", **where))
            edit = Replace(file="note.md", locator=locator, old=old, new=new)
            plan.steps.append(Step([finding], [edit]))
        return deliver(case, inspection, plan, tmp_path / "deliverables", Mode())

    return run


def test_a_harmful_edit_is_undone_and_a_good_one_stays(edited):
    result = edited(("L1", "May.", "May, at a cost of $7,731,904."), ("L3", "garage", "depot"))
    assert delivered(result) == SOURCE
    assert {c.before: c.state for c in result.changes} == {"May.": "undone", "garage": "applied"}
    assert (result.status, [f.text for f in result.remaining]) == ("needs_human", ["May."])


def test_an_edit_that_cannot_be_applied_is_listed(edited, tmp_path):
    result = edited(("L1", "trams", "buses"))
    assert delivered(result) == NOTE
    assert (result.status, result.changes[0].state) == ("needs_human", "listed")
    assert "trams -> buses" in (tmp_path / "corrections.txt").read_text()


def test_an_edit_that_breaks_the_recheck_is_undone(edited, monkeypatch):
    def fragile(case):
        if case.rollouts[0].before:
            raise RuntimeError("It broke.")
        return []

    checks = [*registry.all_checks(), Check("fragile", "It may break.", fragile)]
    monkeypatch.setattr(registry, "all_checks", lambda: checks)
    result = edited(("L3", "garage", "depot"))
    assert (delivered(result), result.changes[0].state) == (NOTE, "undone")


def test_code_has_the_last_word_over_a_models_edit(edited):
    assert "412 buses" in delivered(edited(("L1", "412", "421")))
