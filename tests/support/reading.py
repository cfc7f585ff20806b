"""Read and edit files that a test writes in its own folder."""

from pathlib import Path

from sverka.documents.edit import apply_edits
from sverka.documents.reader import read_document
from sverka.records.edit import Replace


def written(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(name, content):
    return read_document(written(name, content))


def texts(document, *kinds):
    return [p.text for p in document.passages if not kinds or p.kind in kinds]


def grid(table):
    width = max(row[-1].column for row in table.rows)
    by_column = ({cell.column: cell.text for cell in row} for row in table.rows)
    return [[row.get(column, "") for column in range(1, width + 1)] for row in by_column]


def edited(name, content, *edits):
    """The file's bytes after the edits. A pair stands for replacing the one by the other."""
    path = written(name, content)
    typed = [
        Replace(file=name, locator="", old=e[0], new=e[1]) if isinstance(e, tuple) else e
        for e in edits
    ]
    apply_edits(path, [(edit, "the source says so") for edit in typed])
    return path.read_bytes()
