"""`verify`, `check`, `audit`, `search` and `compute` as a user runs them, with no model."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.pools import NOTE, revenue_case, revenue_model
from support.verifying import delivered, snapshot, write, write_case

import sverka
from sverka.cli.main import run


@pytest.fixture
def case(tmp_path):
    return revenue_case(tmp_path / "выручка 2025")


@pytest.fixture
def ties(case, tmp_path):
    return Path(sverka.verify(case, model=revenue_model(), out=tmp_path / "tied").run, "ties.json")


@pytest.fixture
def sverka_cli(capfd):
    def call(*arguments):
        code = run([str(argument) for argument in arguments])
        return code, *capfd.readouterr()

    return call


@pytest.fixture
def as_json(sverka_cli):
    def call(*arguments):
        code, out, _ = sverka_cli(*arguments, "--json")
        return code, *map(json.loads, out.splitlines())

    return call


def test_with_no_model_nothing_is_edited_and_only_the_flag_lets_it_pass(case, as_json):
    code, result = as_json("verify", case)
    assert (code, result["status"], result["changes"], result["format"]) == (
        1,
        "needs_human",
        [],
        1,
    )
    assert result["disputes"][0]["positions"]
    assert Path(result["run"], "report.html").is_file()
    assert as_json("verify", case, "--allow-unchecked")[0] == 0


def test_check_sends_a_case_folder_to_verify(case, capsys):
    assert run(["check", str(case)]) == 2
    assert "Run `sverka verify " in capsys.readouterr().err


def test_pruning_deletes_only_old_runs_that_ended_and_that_nobody_decided(case, as_json):
    old, decided, new = (Path(sverka.verify(case, model=revenue_model()).run) for _ in range(3))
    waiting = Path(sverka.verify(case, model="host").run)
    sverka.decide(decided, "F1", "accept")
    other = write(old.parent / "mine", {"result.json": "{}"})
    for folder in (old, decided, waiting, other):
        os.utime(folder / "result.json", (0, 0))
    assert [Path(p).name for p in as_json("runs", "--prune")[1]["deleted"]] == [old.name]
    assert set(old.parent.glob("*/")) == {decided, new, waiting, other}
    as_json("runs", "--prune", "--older-than", "0")
    assert set(old.parent.glob("*/")) == {decided, waiting, other}


def test_with_no_model_no_model_library_is_loaded(case):
    code = (
        "import sys, sverka; sverka.verify(sys.argv[1]);"
        "print([m for m in ('pydantic_ai', 'httpx', 'ollama', 'mcp') if m in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", code, case], capture_output=True, text=True)
    assert done.stdout == "[]\n"


def test_inputs_and_earlier_runs_are_never_written_to(case, tmp_path):
    before = snapshot(case)
    first = sverka.verify(case, out=tmp_path / "out")
    kept = snapshot(first.run)
    second = asyncio.run(sverka.verify_async(case, out=tmp_path / "out"))
    assert first.run != second.run
    assert snapshot(case) == before
    assert kept.items() <= snapshot(first.run).items()


def test_loose_files_give_the_same_result(case, ties, as_json):
    attempts = sorted(case.glob(f"rollouts/*/deliverables/{NOTE}"))
    task, sources = case / "spec/task.md", sorted((case / "workspace").iterdir())
    given = ["--task", task, "--ties", ties, "--sources", *sources]
    code, result = as_json("verify", *given, "--rollouts", *attempts)
    assert code == 0
    text = Path(result["deliverables"], NOTE).read_text(encoding="utf-8")
    assert text == delivered(sverka.verify(case, ties=ties), NOTE)


def test_pick_only_delivers_the_base_untouched_and_exits_on_its_faults(case, ties, as_json):
    code, result = as_json("verify", case, "--pick-only", "--ties", ties)
    original = (case / "rollouts/r02/deliverables" / NOTE).read_bytes()
    assert (code, result["base"], result["changes"]) == (1, "r02", [])
    assert Path(result["deliverables"], NOTE).read_bytes() == original


def test_check_exits_on_the_users_file_and_its_mended_copy_passes(case, ties, as_json):
    draft = case / "rollouts/r02/deliverables" / NOTE
    given = ["--task", case / "spec/task.md", "--ties", ties, "--sources", case / "workspace"]
    code, result = as_json("check", draft, *given)
    assert (code, result["status"]) == (1, "needs_human")
    mended = Path(result["deliverables"], NOTE)
    assert "€120 million" in mended.read_text(encoding="utf-8")
    assert as_json("check", mended, *given)[0] == 0
    assert sverka.audit(result["run"]).holds


def test_a_file_among_its_sources_is_no_evidence_for_itself(tmp_path):
    write(tmp_path, {"note.md": "Revenue was $7,731,904.", "memo.md": "The office moved in May."})
    assert sverka.check(tmp_path / "note.md", sources=tmp_path).exit_code == 1


def test_nothing_checked_is_not_a_pass(tmp_path):
    result = sverka.check(write(tmp_path, {"note.md": "All went well."}) / "note.md")
    assert result.status == "needs_human"
    assert "No sources were given" in result.summary


def test_an_unread_source_needs_a_person(case):
    (case / "workspace/minutes.docx").write_bytes(b"not a document")
    result = sverka.verify(case)
    assert result.status == "needs_human"
    assert "minutes.docx" in result.summary


def test_one_corrupt_rollout_does_not_stop_the_others(case):
    write(case, {"rollouts/r00/deliverables/revenue_note.docx": b"PK\x03\x04 cut short"})
    result = sverka.verify(case, model=revenue_model())
    assert (result.status, result.base) == ("corrected", "r02")
    assert [part.rollout for part in result.coverage.unread] == ["r00"]


@pytest.mark.parametrize("link", ["r04.md", "r04", "r04/deliverables", "r04/deliverables/a.md"])
def test_a_rollouts_link_is_never_followed_outside(case, tmp_path, link):
    private = write(tmp_path / "private", {"a.md": "Revenue in 2025 was marmalade."})
    path = case / "rollouts" / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(private / "a.md" if link.endswith(".md") else private)
    result = sverka.verify(case)
    assert not any(b"marmalade" in data for data in snapshot(result.run).values())
    assert "link" in result.coverage.unread[0].reason


def test_an_earlier_run_among_the_rollouts_is_no_rollout(case):
    shutil.move(sverka.verify(case).run, case / "rollouts/earlier")
    assert sorted(s.rollout for s in sverka.verify(case).ranking) == ["r01", "r02", "r03"]


def test_one_bad_case_does_not_stop_the_rest(case, ties, tmp_path, as_json):
    bad = write_case(tmp_path / "bad", "Sum up.", {"a.md": "Text."}, {})
    code, *results = as_json("verify", bad, case, "--ties", ties, "--out", tmp_path / "out")
    assert code == 2
    assert {r["case"]: r["status"] for r in results} == {"bad": "error", case.name: "corrected"}


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, ["verify"], "Name a case folder"),
        ({}, ["verify", "nowhere"], "nowhere does not exist"),
        ({"c/rollouts/a/deliverables/n.md": "x"}, ["verify", "c"], "give --task"),
        ({"a.md": "x"}, ["verify", "--rollouts", "a.md"], "Give it with --task"),
        ({"a.md": "x"}, ["verify", "--task", "tsak.md", "--rollouts", "a.md"], "does not exist"),
        ({"c/spec/task.md": "Sum up."}, ["verify", "c"], "has no rollouts"),
        ({"c/spec/task.md": ""}, ["verify", "c"], "empty"),
        ({"n.md": ""}, ["check", "n.md"], "empty. Save"),
        ({"n.xlsx": "broken"}, ["check", "n.xlsx"], "n.xlsx cannot be read"),
        ({"n.md": "x"}, ["check", "n.md", "--sources", "gone"], "gone"),
        ({"n.md": "x"}, ["check", "n.md", "--model", "gpt"], "gpt"),
        ({}, ["audit", "nowhere"], "not a run folder"),
        ({}, ["compute", "1 / 0"], "ZeroDivisionError"),
    ],
)
def test_bad_input_gets_one_line(sverka_cli, files, arguments, words):
    write(Path.cwd(), files)
    code, out, err = sverka_cli(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
    assert not list(Path().glob(".sverka/runs/*/"))


def test_veriharness_records_are_written_on_request(case):
    write(case, {"workspace/old.xlsx.cells.tsv": "A1\t999"})
    run_folder = Path(sverka.verify(case, model=revenue_model(), veriharness=True).run)
    elim, fals, finish, repair = (
        json.loads((run_folder / f"{name}.json").read_text(encoding="utf-8"))
        for name in ("ledger_elim", "ledger_fals", "finish", "repair")
    )
    assert set(elim["disagreements"][0]) == {"question", "checked", "found", "verdict"}
    assert "Another governs." in elim["disagreements"][0]["found"]
    assert isinstance(fals["challenges"], list)
    assert (finish["base"], finish["repair"]["changed"], repair["applied"]) == ("r02", [NOTE], True)
    assert "€120" in (run_folder / "out/deliverables" / NOTE).read_text(encoding="utf-8")


def test_an_audit_names_each_changed_source_and_what_fails(case, sverka_cli, tmp_path):
    folder = shutil.move(sverka.verify(case, model=revenue_model()).run, tmp_path / "moved")
    assert sverka_cli("audit", folder)[0] == 0
    export = case / "workspace/sales_report_v3.md"
    export.write_text(export.read_text().replace("120", "125"))
    (case / "workspace/distribution_contract.md").unlink()
    write(case, {"workspace/sales_report_v4.md": "Restated."})
    code, out, _ = sverka_cli("audit", folder)
    assert code == 1
    for words in ["v3.md has changed", "contract.md is gone", "v4.md is new", "does not say"]:
        assert words in out


def test_search_and_compute(case, sverka_cli, as_json):
    assert "distribution_contract.md L4" in sverka_cli("search", "annual fees", case)[1]
    assert sverka_cli("search", "zebra", "--sources", case)[0] == 1
    fee = "fee=distribution_contract.md:L4"
    code, answer = as_json("compute", "fee * years", fee, "years=2", "--sources", case)
    assert (code, answer["result"], answer["inputs"][0]["source"]["locator"]) == (0, 500000, "L4")
