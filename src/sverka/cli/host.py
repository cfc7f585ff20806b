"""`sverka next`, `sverka tool` and `sverka submit`: how a host agent plays the roles."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from sverka.api import host
from sverka.api.running import load_result, wait
from sverka.api.waiting import Pending, ToolSheet, find_pending, pending
from sverka.cli.instructions import instructions, program
from sverka.cli.options import AsJson
from sverka.cli.output import emit, say
from sverka.records.errors import UsageError
from sverka.records.result import EXIT_CODES
from sverka.roles.models.model import compact
from sverka.runs import folder as folders

# Agents' shells cut longer output, some of them in the middle and without a word.
PART_CHARACTERS = 24_000


def next_roles(run: str, role: str = "", /, *, part: int = 1, as_json: AsJson = False) -> int:
    """Show the roles that wait for a host agent, or one role's whole brief.

    Parameters
    ----------
    run
        The run's folder or name.
    role
        A waiting role's id.
    part
        Which part of a long brief to print.
    """
    folder = folders.find(run)
    roles = [find_pending(folder, role)] if role else pending(folder)
    if as_json:
        listed = [
            {**item.model_dump(mode="json"), "prompt": _brief(folder, item)} for item in roles
        ]
        say(compact({"format": 1, "run": str(folder), "roles": listed}))
    elif role:
        say(_part(folder, roles[0], part))
    elif roles:
        say(instructions("waiting", folder, roles=roles))
    else:
        result = load_result(folder)
        if result.status != "waiting":
            say("No role is waiting.\n")
        emit(result, as_json)
    return 0


def tool(
    run: str,
    role: str,
    name: str,
    /,
    *arguments: Annotated[str, Parameter(allow_leading_hyphen=True)],
) -> int:
    """Call one of a waiting role's tools. Exits 1 if the tool refuses the call.

    Parameters
    ----------
    run
        The run's folder or name.
    role
        A waiting role's id.
    name
        The tool.
    arguments
        NAME=VALUE pairs, or one JSON object. The value - is read from standard input.
    """
    sheets = {sheet.name: sheet for sheet in find_pending(run, role).tools}
    known = sheets[name].parameters.get("properties", {}) if name in sheets else {}
    seen = wait(host.call_tool(run, role, name, _arguments(arguments, known)))
    say(seen.result)
    return int(seen.failed)


def submit(
    run: str,
    role: str,
    file: Annotated[str, Parameter(allow_leading_hyphen=True)] = "-",
    /,
    *,
    as_json: AsJson = False,
) -> int:
    """Hand in a waiting role's answer. Exits 4 while any role waits, then as the run does.

    Parameters
    ----------
    run
        The run's folder or name.
    role
        A waiting role's id.
    file
        The answer as JSON. By default it is read from standard input.
    """
    from sverka.documents.text.decoding import decode

    answer = _input() if file == "-" else decode(Path(file).read_bytes()).text
    done = wait(host.submit(run, role, answer))
    accepted = done.role.status == "done"
    if as_json:
        fields = {"accepted": accepted, "correction": done.correction, "error": done.role.error}
        say(compact({**done.result.model_dump(mode="json"), **fields}))
    elif done.correction:
        say(f"{done.correction}\nUse the same submit command.")
    else:
        say(f"{done.role.id}: {'accepted' if accepted else done.role.error}\nThis role is over.\n")
        if done.result.status == "waiting":
            command = folders.quoted("sverka", "next", done.result.run)
            say(f"Other roles wait. Whoever leads the run sees them with: {command}")
        else:
            emit(done.result, as_json)
    return EXIT_CODES[done.result.status]


def _brief(folder: Path, role: Pending) -> str:
    return instructions("role", folder, role=role, compact=compact, signature=_signature)


def _part(folder: Path, role: Pending, number: int) -> str:
    size = PART_CHARACTERS
    parts = re.findall(rf"(?s).{{1,{size}}}(?:\n|\Z)|.{{{size}}}", _brief(folder, role))
    if not 1 <= number <= len(parts):
        raise UsageError(f"The brief has no part {number}. Its parts are 1 to {len(parts)}.")
    if number == len(parts):
        return str(parts[-1])
    command = folders.quoted(*program(), "next", folder, role.id, "--part", str(number + 1))
    return f"{parts[number - 1]}\nThis was part {number} of {len(parts)}. Read on with: {command}"


def _signature(sheet: ToolSheet) -> str:
    required = sheet.parameters.get("required", [])
    words = [sheet.name]
    for name, shape in sheet.parameters.get("properties", {}).items():
        kinds = {"string": "TEXT", "integer": "N", "number": "N", "boolean": "true|false"}
        kind = kinds.get(str(shape.get("type")), "JSON")
        words.append(f"{name}={kind}" if name in required else f"[{name}={kind}]")
    return " ".join(words)


def _arguments(words: tuple[str, ...], known: dict[str, Any]) -> dict[str, Any]:
    if len(words) == 1 and (words[0] == "-" or words[0].lstrip().startswith("{")):
        whole = _parsed(_input() if words[0] == "-" else words[0])
        if not isinstance(whole, dict):
            raise UsageError("The arguments are not a JSON object. Give NAME=VALUE pairs.")
        return whole
    arguments = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals:
            raise UsageError(f"{word!r} is not NAME=VALUE. The names are: {', '.join(known)}.")
        value = _input() if value == "-" else value
        is_text = known.get(name, {}).get("type") == "string"
        arguments[name] = value if is_text else _parsed(value)
    return arguments


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text


def _input() -> str:
    if sys.stdin.isatty():
        raise UsageError("Nothing is on standard input. Pipe the text in, or name a file.")
    return sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
