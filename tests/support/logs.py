"""Made-up logs, in each format. A step is a command, its output and its exit code."""

import json

PASSED, FAILED = "3 passed in 0.02s", "FAILED test_a.py::test_b\n2 failed, 1 passed in 0.03s"


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def claude(steps, final):
    """A step may also be the name and the arguments of another tool."""

    def turn(role, content):
        return {"type": role, "message": {"role": role, "content": content}}

    records = [turn("user", "Fix it.")]
    for n, step in enumerate(steps):
        is_shell = len(step) == 3
        name, given = ("Bash", {"command": step[0]}) if is_shell else step
        output, code = step[1:] if is_shell else ("Done.", 0)
        result = {"content": f"Exit code {code}\n" * bool(code) + output, "is_error": bool(code)}
        records += [
            turn("assistant", [{"type": "tool_use", "id": f"t{n}", "name": name, "input": given}]),
            turn("user", [{"type": "tool_result", "tool_use_id": f"t{n}", **result}]),
        ]
    return lines(records + [turn("assistant", [{"type": "text", "text": final}])] * bool(final))


def atif(steps, final):
    records = [{"source": "user", "message": "Fix it."}]
    for command, output, code in steps:
        call = {"tool_call_id": "c", "function_name": "bash", "arguments": {"command": command}}
        content = json.dumps({"returncode": code, "output": output})
        seen = {"results": [{"source_call_id": "c", "content": content}]}
        records.append(
            {"source": "agent", "message": "", "tool_calls": [call], "observation": seen}
        )
    records.append({"source": "agent", "message": final})
    numbered = [{"step_id": n, **record} for n, record in enumerate(records, 1)]
    return json.dumps({"schema_version": "ATIF-v1.6", "steps": numbered}, indent=1)


def codex(steps, final):
    items = [{"type": "message", "role": "user", "content": [{"text": "Fix it."}]}]
    for n, (command, output, code) in enumerate(steps):
        call = {"name": "exec_command", "arguments": json.dumps({"cmd": command})}
        head = f"Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code {code}\nOutput:\n"
        items.append({"type": "function_call", "call_id": str(n), **call})
        items.append({"type": "function_call_output", "call_id": str(n), "output": head + output})
    items.append({"type": "message", "role": "assistant", "content": [{"text": final}]})
    return lines({"type": "response_item", "payload": item} for item in items)


def codex_exec(steps, final):
    items = [
        {
            "type": "command_execution",
            "command": command,
            "aggregated_output": output,
            "exit_code": code,
            "status": "failed" if code else "completed",
        }
        for command, output, code in steps
    ]
    items.append({"type": "agent_message", "text": final})
    return lines({"type": "item.completed", "item": item} for item in items)


def openai(steps, final):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Fix it."}]
    for command, output, code in steps:
        function = {"name": "run_shell", "arguments": json.dumps({"command": command})}
        content = json.dumps({"output": output, "metadata": {"exit_code": code}})
        messages.append({"role": "assistant", "tool_calls": [{"id": "c", "function": function}]})
        messages.append({"role": "tool", "tool_call_id": "c", "content": content})
    return json.dumps([*messages, {"role": "assistant", "content": final}])


FORMATS = (claude, atif, codex, codex_exec, openai)
