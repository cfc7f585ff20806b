"""Build a log from messages, tool calls and results. All formats share the tools' conventions."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from sverka.documents.logs.shell import changes_by, commands_in, patch_changes
from sverka.records.log import Change, Log, Step

NO_LAST_WORD = "It ends after a tool call, with no final message."
_SHELL = re.compile(r"bash|shell|terminal|exec|command|^run$|^sh$", re.IGNORECASE)
_EDITOR = re.compile(r"write|edit|create|replace|patch", re.IGNORECASE)
_ENDINGS = ("finish", "submit", "mark_task_complete", "attempt_completion")
_SUBMIT = "echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT"
"""How mini-swe-agent ends its work."""
_HEADERS = re.compile(
    r"(?:Chunk ID: .*\n)?(?:Wall time: .*\n)?(?:Process running with session ID (?P<session>\d+)"
    r"|(?:Exit code:?|Process exited with code|\(exit code|<returncode>) ?(?P<code>-?\d{1,9}))"
    r"(?:\) ?|</returncode>)?\n?(?:(?:Wall time|Total output lines|Original token count): .*\n)*"
    r"(?:Output:\n?)?"
)
_CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def loads(text: str) -> Any:
    """The JSON value, or as much as there is of one that was cut off, or else None."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        try:
            return from_json(text.encode(errors="replace"), allow_partial="trailing-strings")
        except ValueError:
            return None


def text_of(content: object) -> str:
    """The text of a string or of a list of parts, without terminal codes."""
    match content:
        case str():
            return _CONTROL.sub("", content.replace("\r\n", "\n").replace("\r", "\n"))
        case list():
            return "\n".join(filter(None, map(text_of, content)))
        case {"text": str(text)}:
            return text_of(text)
    return ""


class Builder:
    """Takes a log's events in order."""

    def __init__(self) -> None:
        self.log = Log(unfinished="It ends before the agent answers.")
        self.has_agent = False
        self._steps: dict[str, Step] = {}
        self._sessions: dict[str, Step] = {}

    def ask(self, content: object) -> None:
        if text := text_of(content).strip():
            self.log.asked.append(text)
            self.log.unfinished = "It ends before the agent answers."

    def say(self, content: object) -> None:
        if text := text_of(content).strip():
            self.has_agent = True
            self.log.final, self.log.unfinished = text, ""

    def stop(self, cause: object) -> None:
        self.log.unfinished = f"It was cut off ({text_of(cause)[:200] or 'by an error'})."

    def call(self, id: object, name: object, given: object) -> None:
        """A tool call. Its arguments may be a mapping, JSON or plain text."""
        self.has_agent, tool = True, text_of(name)
        arguments = _arguments(tool, given)
        if tool == "write_stdin" and (step := self._sessions.get(str(arguments.get("session_id")))):
            self._steps[str(id)] = step
            return
        step = Step(len(self.log.steps) + 1, tool)
        command = _first(arguments, "command", "cmd", "keystrokes")
        if _SHELL.search(tool) and command:
            is_list = isinstance(command, list)
            step.command = text_of(shlex.join(map(str, command)) if is_list else command).strip()
            step.changes = list(changes_by(commands_in(step.command)))
        else:
            step.arguments = text_of(json.dumps(arguments, ensure_ascii=False))
            step.changes = list(_edits(arguments)) if _EDITOR.search(tool) else []
        if tool in _ENDINGS or step.command.startswith(_SUBMIT):
            self.say(_first(arguments, "message", "result"))
            self.log.unfinished = ""
        else:
            self.log.final, self.log.unfinished = "", NO_LAST_WORD
            self.log.steps.append(step)
            self._steps[str(id)] = step

    def result(
        self, id: object, content: object, *, code: object = None, failed: bool | None = None
    ) -> None:
        """What a call returned. `failed` is None in a format that does not say."""
        if (step := self._steps.get(str(id))) is None:
            return
        text = json.dumps(content) if isinstance(content, dict) else text_of(content)
        # A program can print anything, so its words never overrule what the format says.
        if code is None and failed is not False and (step.command or step.changes):
            text, code = self._unwrapped(step, text)
        if failed is False and step.command and "running in background" not in text[:200]:
            code = 0
        step.output = (step.output or "") + text
        step.exit_code = code if isinstance(code, int) else None
        step.failed = bool(failed or step.exit_code)
        if step.failed and not step.command:
            step.changes = []

    def _unwrapped(self, step: Step, text: str) -> tuple[str, object]:
        """The output and the exit code, out of the wrapper that a harness puts round them."""
        whole: Any = loads(text) if text.startswith("{") else None
        match whole:
            case {"metadata": {"exit_code": code}} | {"returncode": code} | {"exit_code": code}:
                parts = ("output", "output_head", "output_tail", "stdout", "stderr")
                return text_of([whole.get(key) for key in (*parts, "exception_info")]), code
        if not (header := _HEADERS.match(text)):
            return text, None
        if header["session"]:
            self._sessions[header["session"]] = step
        return text[header.end() :], header["code"] and int(header["code"])


def _first(arguments: dict[str, Any], *keys: str) -> Any:
    return next((arguments[key] for key in keys if arguments.get(key) is not None), None)


def _arguments(tool: str, given: object) -> dict[str, Any]:
    match given:
        # Converters to ATIF write the calls of other tools as if they were typed.
        case {"keystrokes": str(typed)} if typed.startswith(f"[{tool}] "):
            return _arguments(tool, typed.removeprefix(f"[{tool}] "))
        case str():
            return found if isinstance(found := loads(given), dict) else {"input": given}
    return given if isinstance(given, dict) else {}


def _edits(arguments: dict[str, Any]) -> Iterator[Change]:
    """What a tool for files changes."""
    yield from patch_changes(text_of(_first(arguments, "input", "patch")))
    path = text_of(_first(arguments, "file_path", "path", "notebook_path", "filename"))
    if not path or arguments.get("command") == "view":
        return
    edits = arguments.get("edits")
    for edit in edits if isinstance(edits, list) else [arguments]:
        match edit:
            case {"old_string": str(old), "new_string": str(new)} | {
                "old_str": str(old),
                "new_str": str(new),
            }:
                yield Change(path, text_of(new), text_of(old), bool(edit.get("replace_all")))
            case {"content": str(new)} | {"file_text": str(new)}:
                yield Change(path, text_of(new))
            case _:
                yield Change(path)
