"""The formats of logs. Each record is known by its shape, and one of another shape is skipped."""

import json
import re
from typing import Any

from sverka.documents.logs.calls import Builder, loads, text_of
from sverka.documents.text.decoding import split_lines
from sverka.records.log import Log

_DELEGATES = ("Task", "Agent")
"""Claude Code's tools whose result is only another agent's word."""


def parse_log(text: str) -> Log | None:
    """The log that `text` holds, or None if it is other data."""
    records, damage = _records(text)
    if len(records) == 1:
        match records[0]:
            case {"steps": list(inner), "schema_version": _} | {"messages": list(inner)}:
                records = inner
            case list(inner):
                records = inner
    builder, seen = Builder(), set[str]()
    for record in _mappings(records):
        # A resumed session writes its earlier records again.
        if (key := text_of(record.get("uuid"))) not in seen:
            for read in (_atif, _claude, _codex_event, _openai):
                read(builder, record)
            seen.update([key] * bool(key))
    builder.log.damage = damage
    return builder.log if builder.has_agent else None


def _records(text: str) -> tuple[list[Any], str]:
    """One JSON value, or one to a line, and what is wrong with the rest."""
    if whole := _whole(text):
        return whole, ""
    lines = [(n, _whole(line)) for n, line in enumerate(split_lines(text), 1) if line.strip()]
    if not (lines and lines[0][1]) and (start := loads(text)):
        return [start], "the file is cut off, so the end of the log is missing"
    broken = next((number for number, values in lines if not values), 0)
    damage = f"line {broken} is cut off or damaged, so a step may be missing" * bool(broken)
    return [value for _, values in lines for value in values], damage


def _whole(text: str) -> list[Any]:
    try:
        return [json.loads(text, strict=False)]
    except (ValueError, RecursionError):
        return []


def _mappings(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _atif(builder: Builder, step: dict[str, Any]) -> None:
    """A step of Harbor's Agent Trajectory Interchange Format."""
    if "step_id" not in step or step.get("is_copied_context"):
        return
    if step.get("source") == "user":
        builder.ask(step.get("message"))
    if step.get("source") != "agent":
        return
    builder.say(step.get("message"))
    calls, seen = _mappings(step.get("tool_calls")), step.get("observation")
    results = _mappings(seen.get("results")) if isinstance(seen, dict) else []
    ids = [call.get("tool_call_id") or f"{step['step_id']}.{n}" for n, call in enumerate(calls)]
    for id, call in zip(ids, calls, strict=True):
        builder.call(id, call.get("function_name") or call.get("tool_name"), call.get("arguments"))
    # A terminal gives one screen for several calls, which is what the last of them left.
    owners = ids if len(ids) == len(results) else (ids[-1:] or [None]) * len(results)
    for id, result in zip(owners, results, strict=True):
        if not result.get("subagent_trajectory_ref"):
            builder.result(result.get("source_call_id") or id, result.get("content"))


def _claude(builder: Builder, record: dict[str, Any]) -> None:
    """A line of a Claude Code session, or of its `--output-format stream-json`."""
    is_aside = ("isSidechain", "parent_tool_use_id", "isMeta", "isCompactSummary")
    match record:
        case {"type": "user" | "assistant", "message": dict(message)}:
            _message(builder, message, is_aside=any(map(record.get, is_aside)))
            if record.get("isApiErrorMessage") or record.get("error"):
                builder.log.final = ""
                builder.stop(message.get("content"))
        case {"type": "result", "subtype": cause} if record.get("is_error") or cause != "success":
            builder.stop(cause if cause != "success" else record.get("result"))


def _codex_event(builder: Builder, record: dict[str, Any]) -> None:
    """A line of a Codex session, or of `codex exec --json`."""
    match record:
        case {"type": "response_item", "payload": dict(item)}:
            _openai(builder, item)
        case {"type": "event_msg", "payload": {"type": "turn_aborted"} as event}:
            builder.stop(event.get("reason"))
        case {"type": "turn.failed", "error": {"message": cause}}:
            builder.stop(cause)
        case {"type": "item.completed", "item": dict(item)}:
            _codex_item(builder, item)
        case {"type": "item.started", "item": {"type": "command_execution"}}:
            builder.log.final = ""
            builder.stop("a command was still running")


def _codex_item(builder: Builder, item: dict[str, Any]) -> None:
    failed = item.get("status") != "completed"
    match item:
        case {"type": "agent_message", "text": text}:
            builder.say(text)
        case {"type": "command_execution", "aggregated_output": output}:
            builder.call("", "shell", item)
            builder.result("", output, code=item.get("exit_code"), failed=failed or None)
        case {"type": "file_change", "changes": changes}:
            for change in _mappings(changes):
                builder.call("", "apply_patch", change)
                builder.result("", "", failed=failed)
        case {"type": "mcp_tool_call", "tool": tool, "result": result}:
            builder.call("", tool, item.get("arguments"))
            builder.result("", isinstance(result, dict) and result.get("content"), failed=failed)


def _openai(builder: Builder, item: dict[str, Any]) -> None:
    """A message of Chat Completions, or an item of the Responses API."""
    match item:
        case {"type": "function_call" | "custom_tool_call", "call_id": id, "name": name}:
            builder.call(id, name, item.get("arguments") or item.get("input"))
        case {"type": "local_shell_call", "call_id": id, "action": action}:
            builder.call(id, "shell", action)
        case {"call_id": id, "output": output} | {"tool_call_id": id, "content": output}:
            builder.result(id, output)
        case {"role": "user" | "assistant"}:
            _message(builder, item)
            for call in _mappings(item.get("tool_calls")):
                if isinstance(function := call.get("function"), dict):
                    builder.call(call.get("id"), function.get("name"), function.get("arguments"))


def _message(builder: Builder, message: dict[str, Any], *, is_aside: bool = False) -> None:
    """Words, calls and results. The words of an aside, such as a subagent's, are left out."""
    content, log = message.get("content"), builder.log
    if message.get("role") == "assistant":
        builder.say("" if is_aside else content)
    elif re.match(r"\[Request interrupted by user", text_of(content)):
        builder.stop("the user interrupted it")
    elif not is_aside:
        builder.ask(content)
    for block in _mappings(content):
        match block:
            case {"type": "tool_use", "id": id, "name": name}:
                builder.call(None if name in _DELEGATES else id, name, block.get("input"))
            case {"type": "tool_result", "tool_use_id": str(id)}:
                flag = block.get("is_error")
                builder.result(
                    id, block.get("content"), failed=flag if flag is None else bool(flag)
                )
    if message.get("stop_reason") == "max_tokens" and log.final:
        builder.stop("its answer reached the token limit")
