"""Passages as a model is shown them."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from sverka.evidence.corpus import Place


def show(places: Iterable[Place], *, names: Mapping[str, str] | None = None) -> str:
    """Passages under their file, one to a line, each with its id and locator.

    `names` renames rollouts. A passage's own line breaks are indented, so that its text cannot
    pass for another passage or file.
    """
    blocks = []
    for (rollout, file), group in groupby(places, lambda p: (p.document.rollout, p.document.name)):
        owner = f"{(names or {}).get(rollout, rollout)}: " if rollout else ""
        lines = [_indented(f"## {owner}{file}")]
        previous = None
        for place in group:
            if previous is not None and place.index != previous + 1:
                lines.append("...")
            lines.append(line(place))
            previous = place.index
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks)


def line(place: Place) -> str:
    """One passage, with what a reader of the file would see beside it."""
    passage = place.passage
    parts = [f"[{place.id}] {passage.locator}: {passage.text}"]
    if passage.hidden:
        parts.append("(hidden)")
    if passage.deleted:
        parts.append(f"(a tracked change deleted: {passage.deleted})")
    elif passage.revised:
        parts.append("(a tracked change)")
    parts.extend(f"(remark: {remark})" for remark in passage.remarks)
    return _indented(" ".join(parts))


def _indented(text: str) -> str:
    return "\n  ".join(text.splitlines())
