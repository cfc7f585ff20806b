"""Host mode, driven only by the commands that it prints."""

import io
import json
import re
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.toy import toy

from sverka.api import host
from sverka.api.running import load_result, resume, wait
from sverka.cli.main import run


@pytest.fixture
def sverka(capsys, monkeypatch):
    def command(*words, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = run(list(words))
        printed = capsys.readouterr()
        return code, printed.out + printed.err

    return command


def printed_command(text, verb):
    line = re.search(rf"^ *\S*sverka\S* ({verb} .*?)( TOOL| <<|$)", text, re.MULTILINE)
    return shlex.split(line[1])


def test_an_agent_that_follows_the_printed_commands_ends_the_run(sverka):
    assert toy("host", out="a run's папка").exit_code == 4
    played = []
    while "No role is waiting" not in (listing := sverka("next", "a run's папка")[1]):
        brief = sverka(*printed_command(listing, "next"))[1]
        played.append(re.match(r"# You are the (\w+)", brief)[1])
        if played[-1] == "reader":
            assert "look name=TEXT [times=N]" in brief
            looked = sverka(*printed_command(brief, "tool"), "look", "name=revenue", "times=2")
            assert looked == (0, "Выручка 120\nВыручка 120\n")
        code, _ = sverka(*printed_command(brief, "submit"), stdin='```json\n{"value": 120}\n```')
        assert code == (0 if played[-1] == "judge" else 4)
    assert played == ["reader", "reader", "judge"]
    result = load_result("a run's папка")
    assert result.status == "passed" and len(result.details["seen"][1]) == 1
    assert (result.usage.tokens, result.usage.cost) == (None, None)
    assert any("Only the host can have kept them apart" in note for note in result.notes)


def test_an_answer_is_checked_as_a_models_is(sverka):
    toy("host", readers=1, out="r")
    assert "100 is not in the source" in sverka("submit", "r", "reader", stdin='{"value": 100}')[1]
    assert "100 is not in the source" in sverka("next", "r", "reader")[1]
    Path("answer.json").write_text('{"value": 90}', encoding="utf-16")
    reply = json.loads(sverka("submit", "r", "reader", "answer.json", "--json")[1])
    assert reply["details"]["problems"] == [["90 is not in the source"]]
    assert sverka("submit", "r", "reader", stdin='{"value": 120}')[0] == 2


def test_a_failed_role_stays_failed_until_the_run_is_resumed(sverka):
    toy("host", readers=0, out="r")
    assert [sverka("submit", "r", "judge", stdin="{}")[0] for _ in range(3)] == [4, 3, 2]
    assert resume("r").status == "waiting"
    assert sverka("submit", "r", "judge", stdin='{"value": 120}')[0] == 0


def test_a_slip_in_a_command_costs_the_role_nothing(sverka):
    toy("host", out="r")
    role = host.pending("r")[0].id
    slips = {
        ("submit", "r", role): "empty",
        ("submit", "r", role, "missing.json"): "missing.json",
        ("tool", "r", "reader", "look"): "Name one of",
        ("tool", "r", role, "write"): "Its tools are look",
        ("tool", "r", role, "look", "revenue"): "NAME=VALUE",
        ("next", "nowhere"): "not a run folder",
    }
    for words, mend in slips.items():
        code, said = sverka(*words)
        assert (code, said.count("\n")) == (2, 1) and mend in said
    assert resume("r").usage.model_calls == 0
    assert sverka("tool", "r", role, "look", '{"name": "cost"}')[0] == 1
    assert sverka("tool", "r", role, "look", "name=-", stdin="revenue")[0] == 0


def test_tools_close_at_the_step_limit_and_the_answer_is_still_taken(sverka):
    toy("host", readers=1, out="r")
    said = [sverka("tool", "r", "reader", "look", "name=revenue") for _ in range(11)]
    assert [code for code, _ in said] == [0] * 9 + [2] * 2 and "No more tools" in said[8][1]
    assert "accepted" in sverka("submit", "r", "reader", stdin='{"value": 120}')[1]


def test_host_roles_are_capped_by_count_and_time():
    assert [role.status for role in toy("host", 6, max_roles=5).roles].count("waiting") == 4
    folder = Path(toy("host", max_seconds=600).run)
    manifest = json.loads((folder / "run.json").read_text())
    (folder / "run.json").write_text(json.dumps(manifest | {"started": "2020-01-01T00:00:00Z"}))
    assert {role.status for role in resume(folder).roles} == {"timeout"}


def test_several_agents_can_submit_at_once():
    folder = toy("host", readers=4).run
    with ThreadPoolExecutor() as agents:
        moves = [host.submit(folder, role.id, '{"value": 120}') for role in host.pending(folder)]
        assert {done.role.status for done in agents.map(wait, moves)} == {"done"}
    (judge,) = host.pending(folder)
    assert "[120, 120, 120, 120]" in judge.brief


def test_a_long_brief_comes_in_parts_that_lose_nothing(sverka, monkeypatch):
    monkeypatch.setattr("sverka.cli.host.PART_CHARACTERS", 150)
    toy("host", out="run")
    [role, *_] = json.loads(sverka("next", "run", "--json")[1])["roles"]
    parts = [sverka("next", "run", role["id"])[1]]
    while "Read on with: " in parts[-1]:
        parts[-1], command = parts[-1].split("This was part")
        parts.append(sverka(*shlex.split(command.split("Read on with: ")[1])[1:])[1])
    assert len(parts) > 3
    assert "".join("".join(parts).split()) == "".join(role["prompt"].split())
