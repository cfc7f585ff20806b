"""Edit JSON value by value. Layout, order and types stay as they are."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sverka.documents.text import code
from sverka.documents.text.decoding import decode
from sverka.documents.text.fields import scalar_text, top_values
from sverka.documents.text.splicing import Splice, replacements, spliced
from sverka.documents.text.wrapping import pieces
from sverka.records.document import Document
from sverka.records.edit import Edit
from sverka.records.errors import EditError

_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?|\[\s*\]|\{\s*\}|[^\s\[\]{},"]+')
_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    if any(passage.kind == "code" for passage in document.passages[:1]):
        return code.edit(document, data, edits)
    decoded = decode(data)
    places = list(_places(decoded.text))
    changed: dict[re.Match[str], list[Splice]] = defaultdict(list)
    for change in replacements(document, edits):
        token, offset, piece = places[change.index]
        key = change.passage.text[: len(change.passage.text) - len(piece)]
        start, end, new = change.splice
        if start < len(key):
            if end < len(key) or not new.startswith(key[start:]):
                raise EditError(f"the edit would change the key at {change.passage.locator}.")
            start, new = len(key), new[len(key) - start :]
        shift = offset - len(key)
        changed[token].append(Splice(start + shift, end + shift, new))
    splices = [Splice(*token.span(), _written(token[0], parts)) for token, parts in changed.items()]
    return decoded.encode(spliced(decoded.text, splices))


def create(text: str) -> bytes:
    try:
        list(top_values(text))
    except json.JSONDecodeError as error:
        raise EditError(f"the new text is not valid JSON: {error}.") from error
    return text.encode()


def _places(text: str) -> Iterator[tuple[re.Match[str], int, str]]:
    """For each passage in turn: its value's token, and which piece of the value it shows."""
    for token in _TOKEN.finditer(text):
        if not token[2]:
            for offset, piece in pieces(_shown(token[0])):
                yield token, offset, piece


def _shown(token: str) -> str:
    return scalar_text(json.loads(token)) if token[0] == '"' else "".join(token.split())


def _written(token: str, parts: list[Splice]) -> str:
    value = spliced(_shown(token), parts)
    if token[0] == '"':
        return json.dumps(value, ensure_ascii="\\u" in token)
    if not _LITERAL.fullmatch(value):
        raise EditError(f"{value!r} is not a JSON number, so it cannot replace {token}.")
    return value
