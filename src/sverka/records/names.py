"""File names that any record can hold."""

import re

_UNDECODED = re.compile("[\udc80-\udcff]")


def printable(name: str) -> str:
    """Old disks and archives have names that are not UTF-8. Their bytes are read as Latin-1."""
    return _UNDECODED.sub(lambda byte: chr(ord(byte[0]) - 0xDC00), name)
