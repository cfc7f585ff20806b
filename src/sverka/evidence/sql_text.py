"""The little that must be known about a query's text: its words, and which rows it selects."""

import re
import unicodedata
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import pairwise

MOST_LETTERS = 48
TRUE_DIVISION = "* 1.0 /"
_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?(?:\*/|\Z)|'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|\w+|\s+|.""",
    re.DOTALL,
)
_RESERVED = re.compile(
    "add|all|alter|and|as|autoincrement|between|case|cast|check|collate|commit|constraint|create"
    "|cross|current_date|current_time|current_timestamp|default|deferrable|delete|distinct|drop"
    "|else|escape|except|exists|false|foreign|from|full|group|having|if|in|index|indexed|inner"
    "|insert|intersect|into|is|isnull|join|left|limit|natural|not|nothing|notnull|null|on|or|order"
    "|outer|primary|raise|references|returning|right|rowid|select|set|table|then|to|transaction"
    "|true|union|unique|update|using|values|when|where|with"
)
_AFTER_ROWS = {"group", "having", "window", "order", "limit", "union", "except", "intersect"}


def plain_name(words: str) -> str:
    """A name that needs no quotes in a query."""
    words = unicodedata.normalize("NFKC", words).lower().replace("%", " pct ")
    name = "_".join(re.findall(r"[^\W_]+", words))[:MOST_LETTERS].rstrip("_") or "t"
    if name[0].isdigit() or name.startswith("sqlite_"):
        return f"_{name}"
    return f"{name}_" if _RESERVED.fullmatch(name) else name


def words_of(sql: str) -> list[str]:
    """A query in pieces that, joined, are the query that is run.

    Division keeps its fraction. Names lose their case and quotes, so that a header can be written
    as the file has it, and so that a misspelt name in double quotes is not taken for a string.
    """
    words: list[str] = []
    for word in _TOKEN.findall(unicodedata.normalize("NFC", sql)):
        if word.startswith(("--", "/*")):
            word = " "
        elif word == "/":
            word = TRUE_DIVISION
        elif len(word) > 1 and word[0] in '"`[':
            word = f" {plain_name(word[1:-1])} "
        elif word[0] != "'":
            word = word.lower()
        words += filter(None, re.split("( )", word)) if word[0] == " " else [word]
    while words and (words[-1].isspace() or words[-1] == ";"):
        words.pop()
    return words


@dataclass(frozen=True, slots=True)
class Selection:
    """The FROM and WHERE of one SELECT."""

    text: str
    depth: int
    relations: dict[str, str]
    """The tables and views in its FROM, by what it calls them."""


def selections(words: list[str], known: Container[str]) -> list[Selection]:
    """The outermost SELECTs that read from any of the `known` tables and views."""
    found = [
        selection
        for at, depth in enumerate(_depths(words))
        if words[at] == "from" and (selection := _selection(words[at:], depth, known)).relations
    ]
    least = min((selection.depth for selection in found), default=0)
    return [selection for selection in found if selection.depth == least]


def names_after_from(words: list[str]) -> list[str]:
    """The tables that a query lists, without those that its own WITH defines."""
    solid = [word for word in words if not word.isspace()]
    own = {
        name
        for before, name, after in zip(solid, solid[1:], solid[2:], strict=False)
        if before in ("with", "recursive", ",") and after in ("as", "(")
    }
    listed = (name for word, name in pairwise(solid) if word in ("from", "join"))
    return [name for name in listed if name not in own]


def common_tables(words: list[str]) -> str:
    """The WITH clause that a query starts with, or nothing."""
    starts = (n for n, depth in enumerate(_depths(words)) if not depth and words[n] == "select")
    return "".join(words[: next(starts, 0)])


def _depths(words: list[str]) -> Iterator[int]:
    depth = 0
    for word in words:
        depth -= word == ")"
        yield depth
        depth += word == "("


def _selection(words: list[str], depth: int, known: Container[str]) -> Selection:
    end, own = len(words), []
    for at, inner in enumerate(_depths(words)):
        if inner < 0 or (not inner and words[at] in _AFTER_ROWS):
            end = at
            break
        if not inner and not words[at].isspace() and words[at] != "as":
            own.append(words[at])
    own = [*own[: own.index("where") if "where" in own else None], ""]
    relations = {}
    for before, name, after in zip(own, own[1:], own[2:], strict=False):
        if before in ("from", "join", ",") and name in known:
            is_alias = after.isidentifier() and not _RESERVED.fullmatch(after)
            relations[after if is_alias else name] = name
    return Selection("".join(words[:end]).strip(), depth, relations)
