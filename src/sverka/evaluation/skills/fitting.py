"""Keep a teacher's brief within its model's context."""

from collections.abc import Iterable

from sverka.evidence.excerpts import indented
from sverka.language.words import count_tokens

BRIEF_TOKENS = 12_000
SHARE_OF_CONTEXT = 0.5


def brief_size(context_tokens: int) -> int:
    return min(BRIEF_TOKENS, int(context_tokens * SHARE_OF_CONTEXT))


def fit_lines(lines: Iterable[str], tokens: float) -> str:
    """The first lines that fit, and how many do not."""
    lines, kept = list(map(indented, lines)), list[str]()
    for text in lines:
        tokens -= count_tokens(text)
        if tokens < 0 and kept:
            kept.append(f"({len(lines) - len(kept)} lesser ones are left out)")
            break
        kept.append(text)
    return "\n".join(kept)
