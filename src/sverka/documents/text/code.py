"""Source code, and any other text whose lines must stay as they are."""

import warnings
from collections.abc import Sequence

from sverka.documents.formats import suffix_of
from sverka.documents.text.decoding import LINE_END, decode, line_range, split_lines
from sverka.documents.text.splicing import Replacement, Source, Splice, passages_at, replacement
from sverka.documents.text.wrapping import pieces
from sverka.records.document import Document, Passage
from sverka.records.edit import Edit, Insert
from sverka.records.errors import EditError

PASSAGE_LINES = 20


def read(document: Document, data: bytes) -> None:
    add_code(document, split_lines(decode(data).text))


def add_code(document: Document, lines: Sequence[str], first: int = 1, section: str = "") -> None:
    """Add each run of lines between blank ones. `first` is the number of `lines[0]`."""
    start = 0
    for at, line in enumerate([*lines, ""]):
        blank = not line.strip()
        if blank or at - start == PASSAGE_LINES:
            if at > start:
                locator = line_range(first + start, first + at - 1)
                for _, piece in pieces("\n".join(lines[start:at])):
                    document.passages.append(Passage(locator, piece, "code", section))
            start = at + blank


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    decoded = decode(data)
    source = Source(decoded.text)
    splices = []
    for change, _ in edits:
        if isinstance(change, Insert):
            indexes = passages_at(document, change)
            end = source.span(document.passages[indexes[-1]])[1] if indexes else None
            splices.append(source.lines_after(end, change.text))
        else:
            splices.append(code_splice(source, replacement(document, change)))
    text = source.spliced(splices)
    suffix = suffix_of(document.name)
    if not _parses(text, suffix) and _parses(source.text, suffix):
        raise EditError("it would no longer parse after this edit.")
    return decoded.encode(text)


def create(text: str) -> bytes:
    return text.encode()


def code_splice(source: Source, change: Replacement) -> Splice:
    """The change in the file's text, for a passage that `add_code` made."""
    first, last = source.span(change.passage)
    written = source.text[first:last]
    lines = LINE_END.sub("\n", written)
    offset = [start for start, _ in pieces(lines)][change.index - change.first_piece]
    endings = LINE_END.findall(written)

    def place(at: int) -> int:
        returns = endings[: lines.count("\n", 0, offset + at)].count("\r\n")
        return first + offset + at + returns

    start, end, text = change.splice
    return Splice(place(start), place(end), LINE_END.sub(source.newline, text))


def _parses(text: str, suffix: str) -> bool:
    """Whether the text is well-formed, for the languages that we have a parser of."""
    import ast
    import tomllib
    from xml.parsers import expat

    import yaml

    try:
        if suffix in (".py", ".pyi"):
            with warnings.catch_warnings(action="ignore"):
                ast.parse(text)
        elif suffix == ".toml":
            tomllib.loads(text)
        elif suffix in (".yaml", ".yml"):
            list(yaml.parse(text, yaml.SafeLoader))
        elif suffix in (".xml", ".svg"):
            expat.ParserCreate().Parse(text, True)
    except (SyntaxError, ValueError, RecursionError, yaml.YAMLError, expat.ExpatError):
        return False
    return True
