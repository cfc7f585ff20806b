"""What the readers make of ordinary files: python benchmarks/ordinary_files.py FOLDER"""

import sys
from collections import Counter
from pathlib import Path

from sverka.documents.listing import list_files
from sverka.documents.reader import read_many


def ordinary_files(folder: Path) -> None:
    counts = Counter()
    for document in read_many(list_files(folder)):
        unread = [gap for gap in document.gaps if not gap.minor]
        if unread:
            print(f"  {document.name} {unread[0].locator}: {unread[0].reason}")
            counts["name a part that was not read"] += 1
        elif document.gaps:
            counts["read, with a note on pictures or the like"] += 1
        else:
            counts["read whole" if document.passages else "EMPTY WITH NO REASON"] += 1
    print(f"{counts.total()} ordinary files:", ", ".join(f"{n} {k}" for k, n in counts.items()))


if __name__ == "__main__":
    ordinary_files(Path(sys.argv[1]))
