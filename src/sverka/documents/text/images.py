"""The pictures that a web page or a Markdown file shows."""

import re
from collections.abc import Iterator
from hashlib import sha256

DATA_ADDRESS = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=%\s]*")
_TAG = re.compile(r"""<img\b[^<>]*?\bsrc\s*=\s*["']?([^"'<>\s]+)""", re.IGNORECASE)


def markdown_images(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """The line, address and description of each picture. Examples in code are not pictures."""
    if not any("![" in line or "<img" in line.lower() for line in lines):
        return
    from markdown_it import MarkdownIt

    for block in MarkdownIt().parse("\n".join(lines)):
        line = block.map[0] + 1 if block.map else 1
        for token in block.children or [block]:
            if token.type == "image":
                yield line, str(token.attrs["src"]), token.content
            elif token.type in ("html_block", "html_inline"):
                yield from ((line, address, "") for address in _TAG.findall(token.content))
            line += token.type in ("softbreak", "hardbreak")


def picture_key(address: str) -> str:
    """The key by which `pictures.picture_png` finds the picture at this address."""
    if written := DATA_ADDRESS.match(address.strip()):
        return "data:" + sha256("".join(written[0].split()).encode()).hexdigest()
    return f"link:{address.strip()[:2000]}"
