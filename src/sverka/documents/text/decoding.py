"""Bytes to text and back."""

import re
from dataclasses import dataclass

from charset_normalizer import from_bytes

from sverka.documents.limits import MAX_LINES, MAX_TEXT_BYTES, require
from sverka.records.errors import EditError, UnreadableError

# With every code page on offer, a short file is often taken for an exotic one.
ENCODINGS = [
    *("ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1251", "cp1252", "gb18030", "big5", "koi8_r", "cp866"),
]
LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, slots=True)
class Decoded:
    """A file's text, with its line endings as they are."""

    text: str
    encoding: str
    data: bytes

    def encode(self, text: str) -> bytes:
        """`text` in this file's encoding, after the same byte order mark."""
        encodings = [self.encoding]
        if self.encoding in ("utf_16", "utf_32"):
            encodings = [f"{self.encoding}_le", f"{self.encoding}_be"]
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
    require(len(data), MAX_TEXT_BYTES, "bytes of text")
    require(data.count(b"\n"), MAX_LINES, "lines")
    best = from_bytes(data, cp_isolation=ENCODINGS, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best):
        raise UnreadableError(
            "it is neither text nor a format that is read. Export it as UTF-8 text, CSV or PDF."
        )
    encoding = "utf_8" if best.encoding == "ascii" else best.encoding
    return Decoded(str(best).removeprefix("\ufeff"), encoding, data)


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them. `str.splitlines` also breaks at form feeds."""
    return LINE_END.split(text)


def line_range(first: int, last: int) -> str:
    """The locator of these lines."""
    return f"L{first}" if first == last else f"L{first}-L{last}"
