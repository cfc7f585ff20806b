"""Checked statements as Markdown with numbered citations. Only code writes the numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sverka.evidence.corpus import Place
from sverka.protocols.cited.grounding import without_ids
from sverka.protocols.cited.literals import CODE
from sverka.protocols.cited.wording import Wording
from sverka.records.result import OpenQuestion

_MARKUP = re.compile(r"[\\`*\[\]<]|(?<!\w)_|_(?!\w)|&(?=#?\w+;)")
_BLOCK_MARK = re.compile(r"^(\d*)((?<=\d)[.)](?= )|(?<!\d)[#>+~|=-])")


@dataclass(frozen=True, slots=True)
class Line:
    """One statement of the answer."""

    text: str
    places: list[Place]
    heading: str = ""
    caveats: list[str] = field(default_factory=list)


def render_answer(
    title: str, lines: Sequence[Line], words: Wording, fetched: Mapping[str, str], left_out: int
) -> str:
    """The answer and its sources, or nothing if there are no lines. `fetched` dates the pages."""
    if not lines:
        return ""
    numbers: dict[tuple[str, str], int] = {}
    blocks = [f"# {escape(title)}"]
    for heading, group in groupby(lines, lambda line: line.heading):
        if heading:
            blocks.append(f"## {escape(heading)}")
        blocks += [_paragraph(line, numbers, words) for line in group]
    if left_out:
        blocks.append(words.left_out.format(left_out))
    sources = [
        f"{number}. {escape(name)}, {escape(locator)}"
        + (f" ({words.fetched} {fetched[name][:10]})" if name in fetched else "")
        for (name, locator), number in numbers.items()
    ]
    return "\n\n".join([*blocks, f"## {words.sources}", "\n".join(sources)]) + "\n"


def render_answers(questions: Sequence[OpenQuestion], words: Wording) -> str:
    """What a person said, apart from what the sources say."""
    items = [f"- {escape(q.question)} **{escape(q.answer)}**\n" for q in questions if q.answer]
    return f"\n## {words.person}\n\n{''.join(items)}" if items else ""


def _paragraph(line: Line, numbers: dict[tuple[str, str], int], words: Wording) -> str:
    cited = {
        numbers.setdefault((place.document.name, place.passage.locator), len(numbers) + 1)
        for place in line.places
    }
    marks = "".join(f"[{number}]" for number in sorted(cited))
    caveats = "".join(f" ({words.caveat}: {escape(without_ids(c))})" for c in line.caveats)
    return f"{escape(without_ids(line.text))} {marks}{caveats}"


def escape(text: str) -> str:
    """One line that keeps its code spans and cannot be a link, an image, HTML or a citation."""
    pieces = CODE.split(re.sub("`+", "`", " ".join(text.split())))
    escaped = "".join(
        f"`{piece}`" if odd % 2 else _MARKUP.sub(r"\\\g<0>", piece)
        for odd, piece in enumerate(pieces)
    )
    return _BLOCK_MARK.sub(r"\1\\\2", escaped)
