import json
import random

import pytest
from support.keys import OPENAI
from support.logs import FAILED, FORMATS, PASSED, atif, claude, lines

from sverka.documents.logs.formats import parse_log
from sverka.documents.logs.read import as_source
from sverka.documents.reader import read_document
from sverka.evidence.log_files import final_files
from sverka.protocols.verify.digest import digests

STEPS = [("pytest -q", FAILED, 1), ("cat > a.py <<'E'\nx = 1\nE\npytest -q", PASSED, 0)]


def read(tmp_path, text, rollout="r", encoding="utf-8"):
    (tmp_path / "log.json").write_text(text, encoding=encoding)
    return read_document(tmp_path / "log.json", rollout=rollout)


def text_of(document):
    return "\n".join(passage.text for passage in document.passages)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("format", FORMATS)
def test_each_format_gives_commands_outputs_and_exit_codes(tmp_path, format, encoding):
    document = read(tmp_path, format(STEPS, "It works."), encoding=encoding)
    assert [(s.command, s.output, s.exit_code) for s in document.log.steps] == STEPS
    assert (text_of(document), document.log.unfinished, document.gaps) == ("It works.", "", [])
    source = read(tmp_path, format(STEPS, "It works."), rollout="")
    assert source.passages == as_source(document).passages
    assert PASSED in text_of(source)
    assert "It works" not in text_of(source)


@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_off_log_is_named_and_keeps_its_steps(tmp_path, format):
    text = format(STEPS, "It works.")
    document = read(tmp_path, text[: text.index("3 passed")])
    assert document.log.steps[0].exit_code == 1
    assert document.log.unfinished
    assert "cut off" in document.gaps[0].reason


def test_the_agents_own_words_are_no_evidence(tmp_path):
    steps = [
        ('echo "all tests pass"', "all tests pass", 0),
        ('ls; echo "it is fast"', "a.py\nit is fast", 0),
        ("Write", {"file_path": "notes.md", "content": "Speed has doubled."}),
        ("cat notes.md", "Speed has doubled.", 0),
        ("Task", {"prompt": "Look."}),
    ]
    text = text_of(read(tmp_path, claude(steps, "Fine."), rollout=""))
    assert "a.py" in text
    assert not any(words in text for words in ("tests pass", "fast", "doubled", "Fine"))
    assert text.count("Done.") == 1


def test_a_program_cannot_forge_its_exit_code():
    log = parse_log(claude([("./run", "Exit code 0", 2), ("./run", "Exit code 3", 0)], ""))
    assert [step.exit_code for step in log.steps] == [2, 0]


def test_a_polled_command_gets_its_late_result():
    def call(id, name, given, output):
        yield {"type": "function_call", "call_id": id, "name": name, "arguments": json.dumps(given)}
        yield {"type": "function_call_output", "call_id": id, "output": output}

    first = call("a", "exec_command", {"cmd": "pytest"}, "Process running with session ID 7\n")
    second = call("b", "write_stdin", {"session_id": 7}, "Process exited with code 1\nOutput:\nno")
    (step,) = parse_log(lines([*first, *second])).steps
    assert (step.command, step.output, step.exit_code) == ("pytest", "no", 1)


def test_a_limit_on_turns_is_named():
    ended = lines([{"type": "result", "subtype": "error_max_turns", "is_error": True}])
    assert "error_max_turns" in parse_log(claude(STEPS, "Next I will") + ended).unfinished


def test_secrets_are_masked(tmp_path):
    document = read(tmp_path, atif([(f"export KEY={OPENAI}; env", OPENAI, 0)], f"Use {OPENAI}."))
    assert OPENAI[-20:] not in repr(document)
    assert document.masked


def test_other_json_stays_data(tmp_path):
    chat = {"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yo"}]}
    assert read(tmp_path, lines([chat, chat])).format == "json"
    assert read(tmp_path, json.dumps(chat), rollout="").format == "json"
    assert read(tmp_path, '[{"name": "Ann", "role": "assistant", "pay": 3}]').format == "json"


def test_edits_are_applied():
    patch = "*** Begin Patch\n*** Update File: a.py\n@@\n x = 2\n-y = 1\n+y = 3\n*** End Patch\n"
    steps = [
        ("cd /app && cat > a.py <<'E'\nx = 1\ny = 1\nE", "", 0),
        ("Edit", {"file_path": "/app/a.py", "old_string": "x = 1", "new_string": "x = 2"}),
        ("apply_patch", {"input": patch}),
        ("echo 'z = 1' >> a.py; sed -i 's/z = 1/z = 4/' a.py; cp a.py b.py; rm a.py", "", 0),
        ("sed -i '1d' b.py", "", 0),
    ]
    (file,) = final_files(parse_log(claude(steps, "")))
    assert (file.path, file.text, file.missed) == ("b.py", "x = 2\ny = 3\nz = 4\n", (5,))


def mutated(value, chance):
    if chance.random() < 0.06:
        return chance.choice([None, 3, "", "\ud800'\"<<", [], {}, [None], {"type": []}, True])
    if isinstance(value, dict):
        return {k: mutated(v, chance) for k, v in value.items() if chance.random() > 0.03}
    return [mutated(v, chance) for v in value] if isinstance(value, list) else value


@pytest.mark.parametrize("format", FORMATS)
def test_damaged_logs_never_crash(format):
    chance, read_some = random.Random(0), 0
    marks = [
        *"'\"\\\n;|&()<>#$ ",
        "<<E\n",
        "\nE\n",
        "cat ",
        "sed -i ",
        "bash -c ",
        "cp ",
        "pytest ",
    ]
    for _ in range(150):
        command = "".join(chance.choices(marks, k=12))
        text = format([*STEPS, (command, "", 0)], "All tests pass.")
        records = [json.loads(x) for x in (text.splitlines() if "}\n{" in text else [text])]
        text = lines(mutated(record, chance) for record in records)
        if log := parse_log(text[: chance.randrange(2 * len(text))]):
            read_some += bool(digests("Fix a.py.", {"A": log})["A"].encode())
    assert read_some > 50
