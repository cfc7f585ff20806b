"""Markdown and plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sverka.documents.symbols import name_unknown_glyphs
from sverka.documents.text import delimited, delimited_edit
from sverka.documents.text.blocks import ITEM, REMARK, Blocks
from sverka.documents.text.code import code_splice
from sverka.documents.text.decoding import decode
from sverka.documents.text.masked_edits import Letters, confirm, unrepeated
from sverka.documents.text.splicing import Replacement, Source, Splice, passages_at, replacement
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert, Remark

_TAG_START = r"(?<!\\)<(?=[A-Za-z/!?])"
# Tags and pictures are what a Markdown viewer would run or fetch.
_ACTIVE = re.compile(rf"{_TAG_START}|(?<!\\)!(?=\[)")
_SPECIAL = re.compile(r"[*~\[]|<(?=[A-Za-z/!?])|(?<!\w)_|_(?!\w)|&(?=#?\w+;)|\\(?!\w)")
_UNDERLINE = re.compile(r"(?:\r?\n[=-]{3,}(?=[\r\n]|\Z))?")
_BLOCK_ENDS = {
    "row": re.compile(r"(?:\r?\n[^\r\n]*(?:\||\t|\S  +\S)[^\r\n]*)*"),
    "code": re.compile(r"[\r\n][ \t>]*(?:```|~~~)[^\r\n]*"),
    "metadata": re.compile(r"[\r\n]---[^\r\n]*"),
}
_TABLE_RULE = re.compile(r"(?:\r?\n[ |:]*-[ |:-]*(?=[\r\n]|\Z))?")
_NEXT_LINE_FILLED = re.compile(r"(?:\r\n|\r|\n)[ \t]*\S")


def read(document: Document, data: bytes) -> None:
    text = decode(data).text
    if _is_export(document, text):
        delimited.add_rows(document, text)
    else:
        Blocks(document, text).read()
    name_unknown_glyphs(document)


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    decoded = decode(data)
    if _is_export(document, decoded.text):
        return delimited_edit.edit(document, data, edits)
    source = Source(decoded.text)
    mask = _mask(document, source)
    additions = [e for e, _ in edits if isinstance(e, Insert | Remark)]
    changes = [replacement(document, e) for e, _ in edits if not isinstance(e, Insert | Remark)]
    document, changes = unrepeated(document, changes)
    splices = [splice for change in changes for splice in _replace(source, mask, change)]
    after = replace(document, passages=[], tables=[], properties={}, gaps=[])
    Blocks(after, source.spliced(splices)).read()
    confirm(document, after, changes)
    splices += [_add(document, source, addition) for addition in additions]
    return decoded.encode(source.spliced(splices))


def create(text: str) -> bytes:
    return text.encode()


def _is_export(document: Document, text: str) -> bool:
    """Spreadsheets save tables as .txt too, with a tab or a semicolon in every line."""
    if document.format != "text":
        return False
    lines = [line for line in text[:20_000].splitlines()[:50] if line.strip()]
    if any(line.endswith(".") for line in lines[:1]) or len(lines) < 3:
        return False
    counts = ({line.count(delimiter) for line in lines[:-1]} for delimiter in "\t;")
    return any(len(count) == 1 and count != {0} for count in counts)


def _mask(document: Document, source: Source) -> str:
    blocks = Blocks(Document(document.name, document.path, "", document.format), source.text)
    blocks.read()
    widths = (end - start for start, end in zip(source.starts, source.starts[1:], strict=False))
    return "".join(mask.ljust(next(widths, 0)) for mask in blocks.masks)


def _replace(source: Source, mask: str, change: Replacement) -> Iterator[Splice]:
    document, passage = change.document, change.passage
    if passage.kind == "code":
        yield code_splice(source, change)
        return

    def escape(words: str) -> str:
        words = " ".join(words.splitlines())
        if document.format == "markdown":
            words = _SPECIAL.sub(r"\\\g<0>", words)
        return words.replace("|", "\\|") if passage.kind == "row" else words

    stretch = Letters(source.text, mask, *source.span(passage))
    found = stretch.find(document, range(change.first_piece, change.index + 1))
    yield from stretch.splices(change, found.get(change.index), escape)


def _add(document: Document, source: Source, edit: Insert | Remark) -> Splice:
    text = _ACTIVE.sub(r"\\\g<0>", edit.text) if document.format == "markdown" else edit.text
    if isinstance(edit, Remark):
        text = REMARK + " ".join(text.split())
    indexes = passages_at(document, edit)
    if not indexes:
        return source.lines_after(None, "\n" + text)
    passage = document.passages[indexes[-1]]
    end = source.span(passage)[1]
    is_row = passage.kind == "row" and "|" in text and "\n" not in text.strip()
    is_item = passage.kind == "item" and bool(ITEM.match(text))
    if isinstance(edit, Insert) and (is_row or is_item):
        rule = _TABLE_RULE.match(source.text, end)
        return source.lines_after(rule.end() if rule else end, text)
    # A paragraph goes after the whole table, code block or underlined heading.
    if block_end := _BLOCK_ENDS.get(passage.kind, _UNDERLINE).search(source.text, end):
        end = block_end.end()
    followed = _NEXT_LINE_FILLED.match(source.text, end)
    splice = source.lines_after(end, "\n" + text)
    return splice._replace(text=splice.text + source.newline) if followed else splice
