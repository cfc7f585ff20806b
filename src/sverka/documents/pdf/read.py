"""Read a PDF."""

import re
from functools import partial
from typing import Any

from sverka.documents.limits import MAX_OCR_PAGES, MAX_PAGES, require
from sverka.documents.pdf.assembly import add_pages
from sverka.documents.pdf.glyphs import spellings
from sverka.documents.pdf.library import opened
from sverka.documents.pdf.pages import Page, read_pages, scan_page
from sverka.documents.tables import add_properties
from sverka.documents.workers import spread
from sverka.records.document import Document, Gap

PAGES_A_JOB = 12
PAGES_A_PROCESS = 25
PAST_OCR_LIMIT = (
    f"it is a picture, and OCR stops after {MAX_OCR_PAGES} pages of a file. "
    "Split the file, or give a copy that has text."
)
_DATE = re.compile(r"D:(\d{4})(\d\d)(\d\d).*")


def read(document: Document, data: bytes) -> None:
    with opened(data) as pdf:
        count, attached = len(pdf), pdf.count_attachments()
        require(count, MAX_PAGES, "pages")
        properties = {key.lower(): _property(pdf, key) for key in ("Title", "Subject", "Author")}
        properties["created"] = _DATE.sub(r"\1-\2-\3", _property(pdf, "CreationDate"))
    # Each job opens the file again, which costs more the longer the file is.
    size = max(PAGES_A_JOB, count // 16)
    jobs = [range(count)[at : at + size] for at in range(0, count, size)]
    work = partial(read_pages, data)
    pages = [page for part in spread(work, jobs, worth=count // PAGES_A_PROCESS) for page in part]
    _scan(data, pages)
    places = {w: (n, at) for n, page in enumerate(pages) for w, at in page.broken_words.items()}
    add_pages(document, pages, spellings(data, places))
    add_properties(document, properties)
    if attached:
        document.gaps.append(Gap("attachments", "the files attached to it were not read.", True))


def _property(pdf: Any, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""


def _scan(data: bytes, pages: list[Page]) -> None:
    wanted = [index for index, page in enumerate(pages) if page.needs_ocr]
    scans = spread(partial(scan_page, data), wanted[:MAX_OCR_PAGES], worth=len(wanted))
    scans += [Page(gap=PAST_OCR_LIMIT) for _ in wanted[MAX_OCR_PAGES:]]
    for index, scan in zip(wanted, scans, strict=True):
        page = pages[index]
        if scan.blocks:
            page.blocks = scan.blocks + [block for block in page.blocks if block.kind == "field"]
        page.gap, page.gap_is_minor = scan.gap, scan.gap_is_minor
