"""Pages into one document: what can only be told by looking at several of them."""

import re
from collections import Counter
from collections.abc import Callable

from sverka.documents.pdf.glyphs import BROKEN_WORD
from sverka.documents.pdf.layout import Block
from sverka.documents.pdf.pages import BY_OCR, Page
from sverka.documents.pdf.spans import HYPHEN, joined
from sverka.documents.symbols import UNKNOWN, name_unknown_glyphs
from sverka.documents.tables import add_picture, add_table, caption_above, next_table_name
from sverka.documents.text.wrapping import pieces
from sverka.records.document import Document, Gap, Passage

_PAGE_NUMBER = re.compile(r"(?<![\w.,$-])([A-Z]{1,2}-)?(\d{1,4})(?![\w%]|[.,]\d)")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])[.!?][”\")]?\s+(?=[A-Z“\"(])|[。！？]")
_UNFINISHED = re.compile(rf"(?:\b[^\W\dA-Z]+|[,{HYPHEN}])$")
_BROKEN = re.compile(rf"(?<!\w)(\w*){HYPHEN}(\w*)")


def add_pages(document: Document, pages: list[Page], spellings: dict[str, str]) -> None:
    """`spellings` has the words whose unknown glyphs were read after all."""

    def mend(text: str) -> str:
        if UNKNOWN in text:
            text = BROKEN_WORD.sub(lambda word: spellings.get(word[0], word[0]), text)
        return unbroken(text)

    _mark_margins(pages)
    unbroken = _hyphen_mender(pages)
    _join_sentences(pages)
    section, caption = "", ""
    previous: Block | None = None
    keys: dict[str, str] = {}
    for number, page in enumerate(pages, 1):
        locator, first = f"p{number}", len(document.passages)
        for block in page.blocks:
            if block.kind == "row":
                rows = [[mend(cell) for cell in row] for row in block.rows]
                goes_on = previous is not None and previous.kind == "row"
                caption = caption if goes_on else caption_above(document)
                if previous and goes_on and _lacks_header(block, previous):
                    rows.insert(0, previous.rows[0])
                    block.deleted.insert(0, "")
                    block.has_header = True
                block.rows = rows
                name, locators = next_table_name(document), [locator] * len(rows)
                struck = list(map(mend, block.deleted))
                add_table(
                    document,
                    rows,
                    locators,
                    name=name,
                    caption=caption,
                    section=section,
                    deleted=struck,
                )
            else:
                text = mend(block.text)
                section = text if block.kind == "heading" else section
                deleted = mend("".join(block.deleted))
                for _, piece in pieces(text):
                    passage = Passage(locator, piece, block.kind, section, hidden=block.hidden)
                    passage.deleted, passage.revised, deleted = deleted, bool(deleted), ""
                    document.passages.append(passage)
            previous = previous if block.kind in ("margin", "note") else block
        for passage in document.passages[first:] if page.gap == BY_OCR else ():
            passage.scanned = True
        if page.remarks:
            if len(document.passages) == first:
                document.passages.append(Passage(locator, "", "note", section))
            document.passages[first].remarks = tuple(page.remarks)
        if page.label not in ("", str(number)):
            document.page_labels[locator] = page.label
        for picture in page.pictures:
            key = f"page:{number}:" + ",".join(f"{edge:.1f}" for edge in picture[:4])
            add_picture(document, locator, keys.setdefault(picture.digest, key))
        if page.gap:
            document.gaps.append(Gap(locator, page.gap, page.gap_is_minor))
    name_unknown_glyphs(document)


def _join_sentences(pages: list[Page]) -> None:
    """Make whole a sentence that runs over into the next column or page.

    Only a part with no digits changes its page, so every figure stays where it is printed.
    """
    before: tuple[Page, Block] | None = None
    for page in pages:
        for block in [b for b in page.blocks if b.kind not in ("margin", "note", "field")]:
            if (
                before
                and before[0].gap == page.gap
                and _runs_on(before[1], block, before[0] is page)
            ):
                _join(before[1], block, before[0] is page)
            before = (page, block) if block.text or block.rows else before
    for page in pages:
        page.blocks = [
            block for block in page.blocks if block.text or block.rows or any(block.deleted)
        ]


def _runs_on(above: Block, block: Block, same_page: bool) -> bool:
    if above.kind not in ("text", "item") or block.kind != "text" or len(above.text) < 70:
        return False
    if above.text.rstrip('”")').endswith((".", "!", "?", ":", ";")):
        return False
    return block.text[:1].islower() or (
        not same_page and bool(_UNFINISHED.search(above.text[-30:]))
    )


def _join(above: Block, block: Block, same_page: bool) -> None:
    end = None if same_page else _SENTENCE_END.search(block.text)
    cut = end.end() if end else len(block.text)
    start = max((found.end() for found in _SENTENCE_END.finditer(above.text)), default=0)
    if same_page or not any(map(str.isdigit, block.text[:cut])):
        above.text, block.text = joined([above.text, block.text[:cut].strip()]), block.text[cut:]
    elif not any(map(str.isdigit, above.text[start:])):
        above.text, block.text = (
            above.text[:start].strip(),
            joined([above.text[start:], block.text]),
        )


def _lacks_header(block: Block, previous: Block) -> bool:
    """Whether a table goes on from the one before it, as over a page break."""
    same_width = len(block.rows[0]) == len(previous.rows[0])
    return previous.has_header and not block.has_header and same_width


def _mark_margins(pages: list[Page]) -> None:
    """Headers and footers repeat from page to page, and page numbers count up with the pages."""
    edges = [[block for block in page.blocks if block.at_edge] for page in pages]
    texts = Counter(text for blocks in edges for text in {block.text for block in blocks})
    numbers = [
        {
            (found[1] or "", int(found[2]) - index): (found[0], block)
            for block in blocks
            for found in _PAGE_NUMBER.finditer(block.text)
            if len(block.text) < 100
        }
        for index, blocks in enumerate(edges)
    ]
    for index, page in enumerate(pages):
        near = numbers[max(index - 2, 0) : index] + numbers[index + 1 : index + 3]
        for series, (label, block) in numbers[index].items():
            support = sum(series in other for other in near)
            if support > 1 or (support and block.text == label):
                page.label = label if page.label in ("", str(index + 1)) else page.label
                block.kind = "margin"
        for block in edges[index]:
            if texts[block.text] > max(2, len(pages) // 5):
                block.kind = "margin"


def _hyphen_mender(pages: list[Page]) -> Callable[[str], str]:
    """A word broken at a line's end is spelt as it is elsewhere, or else as most such are."""
    blocks = [block for page in pages for block in page.blocks]
    whole = " ".join(block.text for block in blocks).lower()
    words = {word.strip(".,;:()") for word in set(whole.split())}
    broken = [f for word in words if HYPHEN in word for f in _BROKEN.finditer(word)]
    lean = sum((f[1] + f[2] in words) - (f"{f[1]}-{f[2]}" in words) for f in broken)

    def spell(found: re.Match[str]) -> str:
        solid, hyphenated = found[1] + found[2], f"{found[1]}-{found[2]}"
        if not (found[1].isalpha() and found[2].islower()) or hyphenated.lower() in words:
            return hyphenated
        return solid if solid.lower() in words or lean > 0 else hyphenated

    return lambda text: _BROKEN.sub(spell, text).replace(HYPHEN, "-") if HYPHEN in text else text
