import json
import shutil
import subprocess
from pathlib import Path

import pytest
from support.providers import Fails, Says, provider
from support.verifying import snapshot, write

from sverka.api.skills import skill_paths
from sverka.cli.main import run
from sverka.roles.settings import load_settings
from sverka.skills.loader import load_skills

FILES = {
    "my data/report.md": "Revenue in 2025 was $120 million.",
    "my data/.env": "KEY=1",
    "a.md": "Revenue in 2025 was $120 million.",
    "b.md": "Revenue in 2025 was $210 million.",
}
FLAGS = ["--task", "State the revenue.", "--sources", "my data", "--rollouts", "a.md", "b.md"]


@pytest.fixture(autouse=True)
def files(scratch_home):
    write(".", FILES)


def test_init_writes_a_case_that_verifies_with_settings_and_skills_that_count(capsys):
    mistakes = ["--mistake", "Выручка с НДС", "--mistake", "Old prices -> look for a later list"]
    assert run(["init", *FLAGS, *mistakes, "--model", "host"]) == 0
    assert [path.name for path in snapshot("case/workspace")] == ["report.md"]
    assert load_settings().model == "host"
    skills = load_skills(skill_paths(), library=False)
    assert {skill.description for skill in skills} == {"Выручка с НДС", "Old prices"}
    capsys.readouterr()
    assert run(["verify", "case", "--model", "none", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["base"] == "a"


def test_the_questions_give_what_the_flags_give(monkeypatch, capsys):
    run(["init", "flagged", *FLAGS])
    typed = iter(
        ["State the revenue.", "nowhere", "'my data'", "", "a.md", "b.md", "", "", "gpt", ""]
    )
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    assert run(["init", "asked"]) == 0
    assert list(snapshot("asked").values()) == list(snapshot("flagged").values())
    printed = capsys.readouterr().out
    assert "nowhere does not exist" in printed
    assert "Unknown model 'gpt'" in printed


def test_init_neither_replaces_nor_trusts_settings_that_are_there():
    write(".", {"sverka.toml": 'model = "cli:codex"', ".sverka/skills/mistakes.txt": "A -> b"})
    assert run(["init", *FLAGS, "--model", "host", "--mistake", "C -> d"]) == 0
    assert Path("sverka.toml").read_text("utf-8") == 'model = "cli:codex"'
    assert load_settings().model == "none"
    assert len(load_skills(skill_paths(), library=False)) == 2


@pytest.mark.parametrize(
    "arguments", [[], ["my data", *FLAGS], [*FLAGS, "lost.md"], [*FLAGS, "--model", "gpt"]]
)
def test_init_that_is_refused_writes_nothing(arguments):
    before = snapshot(".")
    assert run(["init", *arguments]) == 2
    assert snapshot(".") == before


def examined(capsys, *flags):
    capsys.readouterr()
    code = run(["doctor", "--json", *flags])
    return code, {
        note["subject"]: note for note in map(json.loads, capsys.readouterr().out.splitlines())
    }


def test_doctor_names_what_is_missing_and_what_is_installed(capsys, monkeypatch, scratch_home):
    write(scratch_home, {".gemini/settings.json": "{}"})
    run(["install", "codex"])
    monkeypatch.setenv("PATH", "")
    code, notes = examined(capsys)
    assert code == 0
    assert [notes[name]["state"] for name in ("model", "git", "gemini")] == ["absent"] * 3
    assert [notes[name]["state"] for name in ("compute", "codex")] == ["ok"] * 2
    assert "cursor" not in notes


def test_doctor_reaches_a_model_without_asking_it_anything(capsys, monkeypatch):
    with provider(Says()) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        code, notes = examined(capsys, "--model", "ollama:m")
    assert (code, wire.bodies) == (0, [])
    assert "8,192 tokens" in notes["model"]["text"]
    with provider(
        Says(), facts={"/api/show": Fails(404, {"error": "model 'm' not found"})}
    ) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        code, notes = examined(capsys, "--model", "ollama:m")
    assert code == 1
    assert "ollama pull" in notes["model"]["text"]


@pytest.mark.parametrize(
    ("file", "subject", "mend"),
    [
        ("sverka.toml", "settings", "sverka trust"),
        (".sverka/skills/x/SKILL.md", "skills", "front matter"),
        (".sverka/runs", "runs", "--out"),
    ],
)
def test_doctor_gives_the_mend(file, subject, mend, capsys):
    write(".", {file: "# nothing"})
    code, notes = examined(capsys)
    assert (code, notes[subject]["state"]) == (1, "broken")
    assert mend in notes[subject]["text"]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_and_flags(capsys):
    assert run(["completion", "bash"]) == 0
    tries = "".join(
        f"COMP_WORDS=(sverka {words}); COMP_CWORD={len(words.split())}\n"
        '_sverka; echo "${COMPREPLY[@]}"\n'
        for words in ("veri", "verify --pick")
    )
    script = f"{capsys.readouterr().out}\n{tries}"
    done = subprocess.run(["bash"], input=script, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["verify", "--pick-only"]
