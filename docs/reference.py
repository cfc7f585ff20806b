"""Print the command reference, from the commands themselves. `make docs` saves it."""

import re

from sverka.cli.main import build_app

GROUP = re.compile(r"\*\*(Budget|Many cases)\*\*:\n\n(?:\* .*\n)+")


def reference() -> str:
    text = re.sub(r"[ \t]+\n", "\n", build_app().generate_docs())
    text = re.sub(r' \*\[default: (?:False|""|\(\)|0)\]\*', "", text)
    index, commands = (
        text[text.index("**Commands**:") :].removeprefix("**Commands**:").split("\n## ", 1)
    )
    # Groups of flags that many commands share stand once, at the end.
    shared: dict[str, str] = {}
    for group in GROUP.finditer(commands):
        shared.setdefault(group[1], group[0])

    def link(group: re.Match[str]) -> str:
        same = group[0] == shared[group[1]]
        return f"**{group[1]}**: see [shared flags](#shared-flags).\n" if same else group[0]

    parts = [
        "# Commands",
        index,
        f"## {GROUP.sub(link, commands)}",
        "## Shared flags",
        *shared.values(),
    ]
    return "\n\n".join(part.strip() for part in parts) + "\n"


if __name__ == "__main__":
    print(reference(), end="")
