"""The sure rules by which a file calls for a prism, or rules it out."""

import re
from collections.abc import Sequence
from functools import cache

from pathspec import GitIgnoreSpec

from sverka.evidence.suite import TEST_FILES
from sverka.protocols.review.change import WHOLE_DOCUMENT, FileChange
from sverka.protocols.review.rubrics import Prism
from sverka.records.errors import UsageError

# Names that a rubric may use in place of a pattern.
GROUPS = {
    "docs": "*.md *.mdx *.rst *.adoc LICENSE* NOTICE*",
    "tests": " ".join(TEST_FILES),
    "generated": "*.lock *-lock.json *-lock.yaml go.sum *.snap *.min.js *.pb.go *_pb2.py",
    "interface": "*.tsx *.jsx *.vue *.svelte *.astro *.html *.css *.scss *.less *.erb *.hbs *.twig "
    "*.blade.php *.cshtml *.razor *.xaml *.storyboard **/res/layout/",
}
_CAMEL = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SEPARATORS = re.compile(r"(?:[^\w\n]|_)+")
# A pattern with `.+` in it can cost the square of a line's length.
_LONG_LINE = re.compile(r"(.{400}\S*) ")


def words_of(file: FileChange) -> str:
    """Changed lines as plain words: `req.params.orgId` reads `req params org id`."""
    text = "\n".join(line.text for line in file.lines if line.sign != " ")
    words = _SEPARATORS.sub(" ", _CAMEL.sub(" ", text)).lower()
    return "\n".join(_LONG_LINE.sub("\\1\n", w) if len(w) > 400 else w for w in words.split("\n"))


def matches(path: str, patterns: Sequence[str]) -> bool:
    """Patterns are written as in `.gitignore`, and match in any case."""
    return _spec(tuple(patterns)).match_file(path.lower())


def is_in_scope(prism: Prism, file: FileChange) -> bool:
    return not all(matches(name, prism.excepted) for name in file.names)


def trigger(prism: Prism, file: FileChange, words: str) -> str:
    """Why this file calls for this prism, or "" if no sure rule says that it does."""
    if file.status == WHOLE_DOCUMENT:
        if prism.artifacts:
            return "its being a document"
    elif not is_in_scope(prism, file):
        return ""
    elif any(matches(name, prism.paths) for name in file.names):
        return "its path"
    elif matches(file.path, ["generated"]):
        return ""
    found = next(filter(None, (re.search(pattern, words) for pattern in prism.content)), None)
    return f"the words `{found[0][:40]}`" if found else ""


@cache
def _spec(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    lines = [line for p in patterns for line in (GROUPS[p].split() if p in GROUPS else [p])]
    try:
        return GitIgnoreSpec.from_lines(line.lower() for line in lines)
    except ValueError as error:
        raise UsageError(f"In the review's rules: {error}. Mend that pattern.") from error
