"""Edit the words of an HTML file in place. Tags stay, and new text is only ever text."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sverka.documents.text.decoding import decode
from sverka.documents.text.markup import hide, mask_entity
from sverka.documents.text.masked_edits import Letters, confirm, letters, unrepeated
from sverka.documents.text.splicing import Source, Splice, passages_at, replacement
from sverka.documents.text.styling import apply_styles
from sverka.documents.text.webpage import REMARK_CLASS, UNSEEN, add_page, parsed
from sverka.records.document import Document
from sverka.records.edit import Edit, Insert, Remark
from sverka.records.errors import EditError

_MARKUP = re.compile(
    rf'<!--.*?(?:-->|\Z)|<p class="{REMARK_CLASS}">.*?</p>'
    rf"|<({'|'.join(UNSEEN)})(?=[\s>]).*?(?:</\1\s*>|\Z)"
    r"""|<[A-Za-z/!?](?:[^>=]++|=\s*"[^"]*"|=\s*'[^']*'|=)*+>?|(?P<entity>&#?\w{1,32};)""",
    re.DOTALL | re.IGNORECASE,
)
_TAG = re.compile(r"<(/?)([\w:-]+)")
_PAGE_END = re.compile(r"</body|</html|\Z", re.IGNORECASE)
_TABLE_END = re.compile(r"</table\s*>", re.IGNORECASE)
# After the paragraph's own closing tag, or else before whichever block starts or ends next.
_BLOCK_END = re.compile(
    r"</(?:p|h[1-6]|pre)\s*>|(?=</?(?:div|p|h[1-6]|li|[uo]l|t[dh]|table|section|body)\b)|\Z",
    re.IGNORECASE,
)


def edit(document: Document, data: bytes, edits: Sequence[tuple[Edit, str]]) -> bytes:
    decoded = decode(data)
    source = Source(decoded.text)
    mask = masked_page(source.text)
    changes = [replacement(document, e) for e, _ in edits if not isinstance(e, Insert | Remark)]
    document, changes = unrepeated(document, changes)
    page = Letters(source.text, mask, 0, len(mask))
    seen = (n for n, p in enumerate(document.passages) if p.kind != "metadata" and p.text)
    firsts = page.find(document, seen)

    def escape(text: str) -> str:
        # A page that declares no encoding shows references rightly whatever the browser assumes.
        encoding = "ascii" if source.text.isascii() else decoded.encoding
        return html.escape(text, quote=False).encode(encoding, "xmlcharrefreplace").decode(encoding)

    splices = [s for c in changes for s in page.splices(c, firsts.get(c.index), escape)]
    after = replace(document, passages=[], tables=[], properties={}, gaps=[])
    add_page(after, source.spliced(splices))
    confirm(document, after, changes)
    for addition, _ in edits:
        if isinstance(addition, Insert | Remark):
            at = _after(document, addition, page, firsts)
            tag = f'<p class="{REMARK_CLASS}">[sverka] ' if isinstance(addition, Remark) else "<p>"
            splices.append(Splice(at, at, f"{tag}{escape(addition.text)}</p>"))
    return decoded.encode(source.spliced(splices))


def masked_page(text: str) -> str:
    """The page with its tags and its struck text hidden."""
    root = parsed(text)
    struck = set() if root is None else set(apply_styles(root))
    counts: Counter[str] = Counter()
    parts, done, open_tag, depth = [], 0, "", 0
    for found in _MARKUP.finditer(text):
        between, done = text[done : found.start()], found.end()
        parts.append(hide(between) if depth else between)
        parts.append(mask_entity(found[0]) if found["entity"] and not depth else hide(found[0]))
        if tag := _TAG.match(found[0]):
            closes, name = tag[1], tag[2].lower()
            if depth and name == open_tag:
                depth += -1 if closes else 1
            elif not depth and not closes and (name, counts[name]) in struck:
                open_tag, depth = name, 1
            counts[name] += not closes
    return "".join([*parts, text[done:]])


def create(text: str) -> bytes:
    return text.encode()


def _after(document: Document, edit: Insert | Remark, page: Letters, firsts: dict[int, int]) -> int:
    """Where a new paragraph goes."""
    last = page.offsets[-1] if page.offsets else 0
    pattern = _PAGE_END
    if indexes := passages_at(document, edit):
        passage = document.passages[indexes[-1]]
        if indexes[-1] not in firsts:
            raise EditError(f"nothing can be added at {passage.locator}.")
        last = page.offsets[firsts[indexes[-1]] + len(letters(passage.text)) - 1]
        pattern = _TABLE_END if passage.kind == "row" else _BLOCK_END
    found = pattern.search(page.text, last)
    if not found:
        return len(page.text)
    return found.start() if pattern is _PAGE_END else found.end()
