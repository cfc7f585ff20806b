"""A command that the user typed as one string, with no shell to read it."""

import os
import shlex


def split_command(line: str, *, windows: bool = os.name == "nt") -> list[str]:
    """Its words, without their quotes. Raises ValueError for a quote that is not closed."""
    # On Windows a backslash separates folders, and escapes nothing.
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    words.escape = "" if windows else "\\"
    return list(words)
