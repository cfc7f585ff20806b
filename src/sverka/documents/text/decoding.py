"""Bytes to text and back."""

import re
from dataclasses import dataclass

from sverka.documents.limits import MAX_LINES, MAX_TEXT_BYTES, require, require_size
from sverka.records.errors import EditError, UnreadableError

# Logs hold colour codes, backspaces and bells, which would pass for a sign of binary data.
_TERMINAL_CODES = bytes.maketrans(b"\x07\x08\x0b\x0c\x1a\x1b", b" " * 6)
_NOT_PLAIN = re.compile(rb"(?i)[\0-\x08\x0b\x0c\x0e-\x1f\x7f]|charset|coding|^%PDF|^\xef\xbb\xbf")
LINE_END = re.compile(r"\r\n|\r|\n")
NOT_TEXT = "it is neither text nor a format that is read. Export it as UTF-8 text, CSV or PDF."


@dataclass(frozen=True, slots=True)
class Decoded:
    """A file's text, with its line endings as they are."""

    text: str
    encoding: str
    data: bytes

    def encode(self, text: str) -> bytes:
        """`text` in this file's encoding, after the same byte order mark."""
        encodings = [self.encoding]
        if self.encoding in ("utf-16", "utf-32"):
            encodings = [f"{self.encoding}-le", f"{self.encoding}-be"]
        for encoding in encodings:
            body = self.text.encode(encoding)
            mark = self.data[: len(self.data) - len(body)]
            if mark + body == self.data and mark in (b"", "\ufeff".encode(encoding, "ignore")):
                try:
                    return mark + text.encode(encoding)
                except UnicodeEncodeError as error:
                    raise EditError(
                        f"its encoding, {encoding}, has no {text[error.start]!r}. Save it as UTF-8."
                    ) from error
        raise EditError(f"its encoding, {self.encoding}, cannot be kept. Save it as UTF-8.")


def decode(data: bytes) -> Decoded:
    """The text of a file, or UnreadableError if it is not text."""
    require_size(len(data), MAX_TEXT_BYTES)
    require(max(data.count(b"\n"), data.count(b"\r")), MAX_LINES, "lines")
    encoding = encoding_of(data)
    if "\0" in (text := data.decode(encoding, "replace")):
        raise UnreadableError(NOT_TEXT)
    return Decoded(text, encoding, data)


def encoding_of(data: bytes) -> str:
    """The encoding of a file, or UnreadableError if it is not text."""
    # The library takes a tenth of a second to load, and a short file in UTF-8 does not need it.
    is_utf8 = len(data) < 2**20 and data.decode(errors="ignore").encode() == data
    if is_utf8 and not _NOT_PLAIN.search(data):
        return "utf-8"
    import chardet

    encoding = chardet.detect(
        data.translate(_TERMINAL_CODES),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=MAX_TEXT_BYTES,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if not encoding:
        raise UnreadableError(NOT_TEXT)
    return "utf-8" if encoding == "ascii" else encoding


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them. `str.splitlines` also breaks at form feeds."""
    return LINE_END.split(text)


def line_range(first: int, last: int) -> str:
    """The locator of these lines."""
    return f"L{first}" if first == last else f"L{first}-L{last}"
