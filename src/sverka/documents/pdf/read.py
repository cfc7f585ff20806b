"""Read a PDF."""

import threading

import pypdfium2

from sverka.records.document import Document, Gap, Passage

LOCK = threading.Lock()


def read(document: Document, data: bytes) -> None:
    with LOCK, pypdfium2.PdfDocument(data) as pdf:
        for number, page in enumerate(pdf, 1):
            lines = [line.strip() for line in page.get_textpage().get_text_range().splitlines()]
            document.passages += [Passage(f"p{number}", line) for line in lines if line]
            if not any(lines):
                document.gaps.append(Gap(f"p{number}", "the page has no text."))
