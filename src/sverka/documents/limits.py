"""How large a file may be. Each limit is above what users bring; docs/formats.md states them."""

from sverka.records.errors import UnreadableError

MAX_FILE_BYTES = 256 * 2**20
MAX_TEXT_BYTES = 64 * 2**20
MAX_UNPACKED_BYTES = 1024 * 2**20
MAX_PARTS = 20_000
MAX_CELLS = 3_000_000
"""In a file that is held whole. Of a long table in a source, only the first rows are held."""
MAX_QUERIED_CELLS = 50_000_000
LONG_TABLE_ROWS = 5_000
LONG_TABLE_CELLS = 300_000
MAX_LINES = 1_000_000
MAX_PAGES = 5_000
MAX_OCR_PAGES = 50
MAX_PIXELS = 80_000_000
MAX_NESTING = 100
MAX_ATTACHMENT_DEPTH = 5
MAX_FILES = 50_000

_MEND = "which is the limit. Split it, or give only the part that matters."
MODEL_PIXELS = 1568
"""Models scale larger pictures down to about this."""


def require(amount: int, limit: int, what: str) -> None:
    """Refuse a file that has more than `limit` of `what`, a plural such as "pages"."""
    if amount > limit:
        raise UnreadableError(f"it has more than {limit:,} {what}, {_MEND}")


def is_long(rows: int, cells: int) -> bool:
    """Whether a source's table is left in its file, for queries to read from there."""
    require(cells, MAX_QUERIED_CELLS, "cells")
    return rows > LONG_TABLE_ROWS and cells > LONG_TABLE_CELLS


def require_size(size: int, limit: int) -> None:
    """Refuse a file of more than `limit` bytes."""
    if size > limit:
        raise UnreadableError(f"it is larger than {limit // 2**20} MB, {_MEND}")
