"""Unified diffs: the one parser, and patches as documents."""

from collections.abc import Sequence

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from sverka.documents.text.code import add_code, code_splice
from sverka.documents.text.decoding import decode
from sverka.documents.text.splicing import Source, replacements
from sverka.records.document import Document, Gap
from sverka.records.edit import Edit
from sverka.records.errors import EditError, UnreadableError


def parse_diff(text: str) -> PatchSet:
    """The files, hunks and numbered lines of a diff, whatever its line endings."""
    try:
        files = PatchSet(text.replace("\r\n", "\n"))
    except (UnidiffParseError, ValueError) as error:
        cause = " ".join(str(error).split())[:120]
        raise UnreadableError(
            f"it is not a well-formed diff ({cause}). Make it again with `git diff`."
        ) from error
    if text.strip() and not files:
        raise UnreadableError("it holds no diff. Make it again with `git diff`.")
    return files


def read(document: Document, data: bytes) -> None:
    """The diff's own lines, each under the name of the file that it changes."""
    text = decode(data).text
    starts, lines = {1: ""}, Source(text).lines
    try:
        for file in parse_diff(text):
            first = file.diff_line_no or 1
            starts[first - lines[first - 1].startswith("+++ ")] = file.path
            if file.is_binary_file:
                reason = f"the change to {file.path} is binary."
                document.gaps.append(Gap(f"L{file.diff_line_no}", reason, minor=True))
    except UnreadableError as error:
        document.gaps.append(Gap("L1", str(error)))
    for (first, path), end in zip(starts.items(), [*list(starts)[1:], len(lines) + 1], strict=True):
        add_code(document, lines[first - 1 : end - 1], first, path)


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    """Change what the patch adds. The rest must still match the files that it applies to."""
    decoded = decode(data)
    source = Source(decoded.text)
    text = source.spliced([code_splice(source, r) for r in replacements(document, edits)])
    if _frame(text) != _frame(decoded.text):
        raise EditError(
            "only the content of added lines can be changed in place. Write the whole patch again."
        )
    return decoded.encode(text)


def create(text: str) -> bytes:
    parse_diff(text)
    return (text if text.endswith("\n") else text + "\n").encode()


def _frame(text: str) -> list[str]:
    """The patch's lines, without the content of those that it adds."""
    lines = text.split("\n")
    for file in parse_diff(text):
        for line in (line for hunk in file for line in hunk if line.is_added):
            lines[(line.diff_line_no or 0) - 1] = "+"
    return lines
