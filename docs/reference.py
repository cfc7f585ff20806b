"""Print the command reference, from the commands themselves. `make docs` saves it."""

import re
from collections import Counter

from sverka.cli.main import build_app

SHARED_BY = 4
"""A flag that so many commands take is described once, at the end."""


def reference() -> str:
    text = re.sub(r' *\*\[default: (?:False|""|\(\)|0)\]\*', "", build_app().generate_docs())
    # A description that goes on over several lines belongs to its item.
    text = re.sub(r"(?m)^\* `.*(?:\n(?!\* ).+)+", lambda item: " ".join(item[0].split()), text)
    commands = [part.splitlines() for part in re.split(r"\n#{2,3} (?=sverka )", text)[1:]]
    flags = Counter(
        line.strip() for lines in commands for line in lines if line.startswith("* `--")
    )
    shared = [flag for flag, times in flags.items() if times >= SHARED_BY]
    parts = ["# Commands", "Flags that many commands take are described [once](#shared-flags)."]
    for name, *lines in commands:
        lines = [line.strip() for line in lines if line.strip()]
        usage = [line for line in lines if line.startswith(name)][:1]
        about = " ".join(line for line in lines if not line.startswith(("*", "`", name)))
        own = [line for line in lines if line.startswith("* `") and line not in shared]
        common = [line[2:].partition(":")[0] for line in lines if line in shared]
        own += [f"* Also {', '.join(common)}."] * bool(common)
        parts += [
            f"## {name}",
            " ".join([*(f"`{line}`." for line in usage), about]),
            "\n".join(own),
        ]
    return "\n\n".join(filter(None, [*parts, "## Shared flags", "\n".join(shared)])) + "\n"


if __name__ == "__main__":
    print(reference(), end="")
