"""Add one entry to another program's settings, or take it out, and leave every other byte.

These files hold comments and trailing commas, which a load and a dump would lose.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

_TOKEN = re.compile(
    r"""(?P<gap>[\s\ufeff]+|//[^\n]*|/\*.*?\*/)
    |"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[{}\[\]:,]|[^\s{}\[\]:,"'/]+|(?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
Keys = Sequence[str]


@dataclass(frozen=True)
class _Member:
    start: int
    value: int
    end: int
    comma: int | None
    """Where the comma after it stands."""


class Json:
    """JSON, with what JSON5 adds. Each method raises ValueError for a text that is neither."""

    @staticmethod
    def has(text: str, keys: Keys) -> bool:
        return len(_path(text.strip() or "{}", keys)) == len(keys)

    @staticmethod
    def added(text: str, keys: Keys, entry: Mapping[str, Any]) -> str:
        text = text if text.strip() else "{}\n"
        found = _path(text, keys)
        opening = found[-1].value if found else _root(text)
        value: Any = entry
        for key in reversed(keys[len(found) + 1 :]):
            value = {key: value}
        indent = _newline(text) + "  " * (len(found) + 1)
        member = f'"{keys[len(found)]}": {json.dumps(value, indent=2)}'.replace("\n", indent)
        after = "," if _members(text, opening) else indent[:-2] * (text[opening + 1] == "}")
        return f"{text[: opening + 1]}{indent}{member}{after}{text[opening + 1 :]}"

    @staticmethod
    def without(text: str, keys: Keys) -> str:
        """An object that held nothing else goes too."""
        found = _path(text, keys)
        member = found.pop()
        while found and _is_alone(text, member, found[-1].value):
            member = found.pop()
        opening = found[-1].value if found else _root(text)
        before = text[: member.start]
        # A line comment before the member must keep the end of its line.
        *_, previous = (t[0] for t in _TOKEN.finditer(before, opening) if not t[0].isspace())
        if not previous.startswith("//"):
            before = before.rstrip()
        if member.comma is not None:
            return before + text[member.end : member.comma] + text[member.comma + 1 :]
        commas = [other.comma for other in _members(text, opening).values() if other.comma]
        if commas:
            before = before[: commas[-1]] + before[commas[-1] + 1 :]
        return before + text[member.end :]


class Toml:
    """Each edit is read back, and raises ValueError if anything else would change."""

    @staticmethod
    def has(text: str, keys: Keys) -> bool:
        return keys[1] in _table(text).get(keys[0], {})

    @staticmethod
    def added(text: str, keys: Keys, entry: Mapping[str, Any]) -> str:
        pairs = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in entry.items())
        edited = text + _newline(text).join(["", f"[{'.'.join(keys)}]", *pairs, ""])
        _require_same_but_for(keys, text, edited)
        return edited

    @staticmethod
    def without(text: str, keys: Keys) -> str:
        head = rf"(?:\r?\n|\A)\[{keys[0]}\.\"?{keys[1]}\"?(?:\.[^\]\n]*)?\][^\n]*"
        # Comments at a table's end are about what follows it.
        edited = re.sub(rf"{head}(?:(?:\n[ \t\r]*(?:#.*)?)*\n[ \t]*[^\[#\s].*)*\n?", "\0", text)
        edited = re.sub(r"(?<=[^\n\0])\0+(?=[^\0])", _newline(text), edited).replace("\0", "")
        _require_same_but_for(keys, text, edited)
        if Toml.has(edited, keys):
            raise ValueError("the entry is not a table of its own")
        return edited


def _table(text: str) -> dict[str, Any]:
    return tomllib.loads(text.removeprefix("\ufeff"))


def _require_same_but_for(keys: Keys, *texts: str) -> None:
    first, second = tables = [_table(text) for text in texts]
    for table in tables:
        table.setdefault(keys[0], {}).pop(keys[1], None)
    if first != second:
        raise ValueError("the edit would change other settings")


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _tokens(text: str, start: int) -> Iterator[re.Match[str]]:
    for token in _TOKEN.finditer(text, start):
        if token["stray"]:
            raise _unexpected(text, token)
        if not token["gap"]:
            yield token
    raise ValueError("it ends too early")


def _unexpected(text: str, token: re.Match[str]) -> ValueError:
    line = text.count("\n", 0, token.start()) + 1
    return ValueError(f"line {line} is not as expected")


def _root(text: str) -> int:
    return next(_tokens(text, 0)).start()


def _members(text: str, opening: int) -> dict[str, _Member]:
    tokens, members = _tokens(text, opening), {}
    if (token := next(tokens))[0] != "{":
        raise _unexpected(text, token)
    while (key := next(tokens))[0] != "}":
        if (colon := next(tokens))[0] != ":":
            raise _unexpected(text, colon)
        first = last = next(tokens)
        depth = 0
        while depth := depth + (last[0] in ("{", "[")) - (last[0] in ("}", "]")):
            last = next(tokens)
        if (after := next(tokens))[0] not in (",", "}"):
            raise _unexpected(text, after)
        comma = after.start() if after[0] == "," else None
        members[key[0].strip("\"'")] = _Member(key.start(), first.start(), last.end(), comma)
        if comma is None:
            break
    return members


def _path(text: str, keys: Keys) -> list[_Member]:
    """The members that lead to `keys`, as far as there are any."""
    found: list[_Member] = []
    for key in keys:
        member = _members(text, found[-1].value if found else _root(text)).get(key)
        if member is None:
            break
        found.append(member)
    return found


def _is_alone(text: str, member: _Member, opening: int) -> bool:
    is_first = not text[opening + 1 : member.start].strip()
    return is_first and text[member.end :].lstrip(", \t\r\n").startswith("}")
