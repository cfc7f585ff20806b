"""Odd names, places, locales and streams."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from support.tying import checked
from support.verifying import snapshot, write

import sverka
from sverka.cli import main
from sverka.report.terminal import summary

SOURCES, TRIES = "исходные данные", "попытки 数据"
NOTE = "| Region | Sales |\n|---|---|\n"
NOTE += "| North | 120 |\n| South | 230 |\n| West | 410 |\n| Total | 790 |\n"
FILES = {
    f"{SOURCES}/a b.csv": "Region,Sales\nNorth,120\nSouth,230\nWest,410\n",
    f"{TRIES}/я.md": NOTE,
}
CASE = {"task": "Отчёт о продажах", "sources": SOURCES, "rollouts": TRIES}
posix = pytest.mark.skipif(os.name != "posix", reason="It needs a POSIX shell.")


@pytest.fixture(autouse=True)
def files():
    write(Path(), FILES)


@posix
@pytest.mark.parametrize("streams", ["", ">&- 2>&-"])
def test_any_names_in_the_c_locale_even_with_nowhere_to_print(streams):
    command = [sys.executable, "-m", "sverka", "verify", *(f"--{k}={v}" for k, v in CASE.items())]
    done = subprocess.run(
        ["sh", "-c", f'"$@" {streams}', "sh", *command],
        env=os.environ | {"LC_ALL": "C"},
        capture_output=True,
        check=False,
    )
    assert done.returncode == 1, done.stderr
    assert b"Traceback" not in done.stderr
    assert len(list(Path().glob(".sverka/runs/*/result.json"))) == 1
    assert streams or "claims left in попытки 数据" in done.stdout.decode()


def test_bytes_that_are_no_text_get_one_line_and_leave_no_run():
    for odd in ({"task": "caf\udce9 sales"}, {"out": "r\udce9sultat"}):
        with pytest.raises(sverka.UsageError, match="not UTF-8"):
            sverka.verify(**CASE | odd)
    assert sorted(path.name for path in Path().iterdir()) == [SOURCES, TRIES]


def test_a_run_among_the_sources_is_no_evidence_for_the_next():
    first, second = (sverka.verify(**CASE, out=SOURCES) for _ in range(2))
    assert first.findings == second.findings
    assert [i.file for i in second.inputs if not i.rollout] == ["spec/task.md", "a b.csv"]


def test_a_copy_of_the_result_among_the_sources_is_no_evidence_for_it():
    memo, terms = "The fee is $130.", "We charge a fee of $120."
    write("own", {"memo.md": memo, "data/memo (1).md": f"{memo}\n\n", "data/terms.md": terms})
    result = sverka.check("own/memo.md", sources="own/data")
    assert {finding.verdict for finding in result.findings} == {"unchecked"}
    assert "is a copy of the result" in result.model_dump_json()


def test_an_input_that_is_handed_back_with_the_result_stays_a_source():
    terms = "The fee is $120.\n\nIt is due in advance."
    write("own", {"work/memo.md": "The fee is $120.", "work/terms.md": terms})
    write("own", {"data/terms.md": terms, "data/other.md": "We open at dawn."})
    assert sverka.check("own/work", sources="own/data").status == "passed"


def test_a_run_is_never_put_among_the_attempts():
    before = snapshot(Path())
    with pytest.raises(sverka.UsageError, match="--out is inside"):
        sverka.verify(**CASE, out=f"{TRIES}/out")
    with pytest.raises(sverka.UsageError, match="--out is inside"):
        sverka.check(TRIES, sources=SOURCES, out=f"{TRIES}/out")
    assert snapshot(Path()) == before


def test_ctrl_c_while_a_command_loads_leaves_no_traceback(monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr(main, "build_app", interrupted)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(main, "gc", Mock())
    with pytest.raises(SystemExit, match="130"):
        main.main()


@pytest.mark.parametrize("task", ["tasks/one", "./", "задание.md"])
def test_a_mistyped_path_is_not_taken_for_the_task(task):
    with pytest.raises(sverka.UsageError, match="Check the path"):
        sverka.verify(**CASE | {"task": task})


def test_a_slip_in_the_flags_points_to_that_commands_help(capsys):
    assert main.run(["write", "--sources", SOURCES, "What was sold?"]) == 2
    assert "put that flag last. See `sverka write --help`" in capsys.readouterr().err


def test_two_doubted_figures_of_one_sentence_are_told_apart():
    challenger = ["S1 opinion", "1 none | No weight is given.", "2 none | No range is given."]
    note = "The van carries 900 kg and covers 315 km."
    result = checked(note, {"van.md": "The van is white."}, challenger, ["1 confirm", "2 confirm"])
    assert "F1 note.md L1: 900 kg in" in summary(result)
    assert "F2 note.md L1: 315 km in" in summary(result)
