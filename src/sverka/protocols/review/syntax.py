"""Parse source files."""

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# Each family is searched as one, since its languages call each other and share their shapes.
_FAMILIES = (
    {"javascript": ".js .jsx .mjs .cjs", "typescript": ".ts .mts .cts", "tsx": ".tsx"},
    {"c": ".c", "cpp": ".cc .cpp .cxx .h .hh .hpp"},
    {"java": ".java", "kotlin": ".kt .kts", "scala": ".scala"},
    {"python": ".py .pyi"},
    {"go": ".go"},
    {"rust": ".rs"},
    {"ruby": ".rb"},
    {"php": ".php"},
    {"csharp": ".cs"},
    {"swift": ".swift"},
    {"dart": ".dart"},
    {"elixir": ".ex .exs"},
    {"lua": ".lua"},
    {"solidity": ".sol"},
)


def language_of(path: str) -> str:
    """The grammar for this file, or "" if there is none."""
    suffix = PurePosixPath(path).suffix
    names = (n for family in _FAMILIES for n, known in family.items() if suffix in known.split())
    return next(names, "")


def kin_of(path: str) -> list[str]:
    """Patterns for the files that are written in this file's language or a close one."""
    language = language_of(path)
    for family in _FAMILIES:
        if language in family:
            return [f"*{suffix}" for suffixes in family.values() for suffix in suffixes.split()]
    name = PurePosixPath(path)
    return [f"*{name.suffix or name.name}"]


def parse(path: str, text: str) -> "SgNode | None":
    """The file's syntax tree, if its language is known."""
    from ast_grep_py import SgRoot

    language = language_of(path)
    return SgRoot(text, language).root() if language else None
