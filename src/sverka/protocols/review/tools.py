"""What a role of a review may do: read and search the reviewed tree, and nothing else."""

from sverka.evidence.git import GitError
from sverka.protocols.review.change import Change
from sverka.protocols.review.tree import LINE_WIDTH
from sverka.records.errors import UsageError
from sverka.roles.role import Tool, tool

USUAL_LINES = 80
SHOWN_LINES = 250
SHOWN_ROWS = 40
# So few hits come with the lines around them, which saves a turn of reading.
FEW_HITS = 3


class RepositoryTools:
    """Every answer is cut to a size that a small context can hold, and says where it was cut."""

    def __init__(self, change: Change) -> None:
        self._change = change

    def all(self) -> tuple[Tool, ...]:
        if not self._change.head.entries:
            return ()
        return tool(self.list_files), tool(self.read_file), tool(self.search)

    def list_files(self, folder: str = "") -> str:
        """List the repository's files, or those under one folder."""
        prefix = f"{folder.removeprefix('./').strip('/')}/".removeprefix("./").lstrip("/")
        paths = self._change.head.paths(prefix)
        if len(paths) > SHOWN_ROWS:
            names = (path[len(prefix) :].partition("/") for path in paths)
            paths = list(dict.fromkeys(prefix + name + slash for name, slash, _ in names))
        return _rows(paths, f"There are no files under {folder!r}.")

    def read_file(
        self, path: str, first_line: int = 1, last_line: int = 0, before_change: bool = False
    ) -> str:
        """Read some lines of a file, 80 unless `last_line` is given."""
        tree = self._change.base if before_change else self._change.head
        if tree.text(path) is None:
            raise UsageError(f"{path} is missing, binary, secret or too large. Try `list_files`.")
        total, first = len(tree.lines(path)), max(first_line, 1)
        wanted = last_line if last_line >= first else first + USUAL_LINES - 1
        last = min(wanted, first + SHOWN_LINES - 1, total)
        return f"{tree.numbered(path, first, last)}\n(lines {first} to {last} of {total})"

    def search(self, text: str, files: str = "*", regex: bool = False) -> str:
        """Find the lines that hold `text`, in any case. `files` is a glob such as `src/*.py`."""
        if not text.strip():
            raise UsageError("Give some text to look for.")
        try:
            hits = self._change.head.grep([text.strip()], [files], "-i", "-E" if regex else "-F")
        except GitError as error:
            raise UsageError(f"{error}. Use a POSIX extended pattern.") from error
        if 0 < len(hits) <= FEW_HITS:
            around = (self._change.head.numbered(h.path, h.number - 3, h.number + 8) for h in hits)
            return "\n".join(f"=== {h.path}\n{t}" for h, t in zip(hits, around, strict=True))
        rows = [f"{hit.path}:{hit.number}: {hit.text[:LINE_WIDTH]}" for hit in hits]
        return _rows(rows, "No line holds it.")


def _rows(rows: list[str], otherwise: str) -> str:
    more = [f"({len(rows) - SHOWN_ROWS} more: narrow it down)"] * (len(rows) > SHOWN_ROWS)
    return "\n".join([*rows[:SHOWN_ROWS], *more]) or otherwise
