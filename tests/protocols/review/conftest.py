from support.reviewing import repo  # noqa: F401
