"""CPU time of the reports and of Word files, at one size and at ten times that size.

python benchmarks/report.py
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sverka.documents.edit import apply_edits
from sverka.documents.listing import File
from sverka.documents.reader import load
from sverka.documents.word.read import read
from sverka.records.document import Document
from sverka.records.edit import Replace
from sverka.report.batch import write_batch
from sverka.report.files import write_reports

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.office import paragraph, write_word
from support.results import crowded, pool


def timed(label: str, function, *arguments) -> None:
    start = time.process_time()
    function(*arguments)
    print(f"{label}: {time.process_time() - start:.2f} s")


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_batch([], folder)
        write_reports(pool(), folder)
        for size in (500, 5000):
            timed(f"report of {size} findings", write_reports, crowded(size), folder)
            print(f"  the page has {(folder / 'report.html').stat().st_size / 1e6:.1f} MB")
            timed(f"summary of {size // 5} cases", write_batch, [pool()] * (size // 5), folder)
            lines = (paragraph(f"Item {n} cost ", "1,200", " euros.") for n in range(size * 4))
            path = write_word(folder / "long.docx", *lines)
            document = Document(path.name, path, "", "word")
            timed(f"reading {size * 4} paragraphs", read, document, load(File(path, path.name)))
            edits = [
                (Replace(file=path.name, locator="", passage=n, old="1,200", new="900"), "Why.")
                for n in range(0, size * 4, 20)
            ]
            timed(f"{len(edits)} tracked changes in them", apply_edits, path, edits)


if __name__ == "__main__":
    main()
