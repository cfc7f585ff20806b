"""Errors that a user can act on."""


class UsageError(Exception):
    """Wrong usage or unusable input. The message is one line: the cause, then the mend."""


class UnreadableError(UsageError):
    """A file cannot be read at all."""


class EditError(Exception):
    """An edit cannot be applied to its file."""
