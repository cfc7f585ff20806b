"""Split Markdown or plain text into passages and tables. Agents write Markdown in both."""

import re

from sverka.documents.columns import MOST_COLUMNS, Span, arrange
from sverka.documents.symbols import TICKED, UNTICKED
from sverka.documents.tables import add_picture, add_table, caption_above, next_table_name
from sverka.documents.text.code import add_code
from sverka.documents.text.decoding import line_range, split_lines
from sverka.documents.text.images import markdown_images, picture_key
from sverka.documents.text.markup import PADDING, hide, mask_inline, mask_live, shown
from sverka.documents.text.wrapping import is_wrapped, join_lines, pieces
from sverka.records.document import Document, Passage, PassageKind

REMARK = "> [sverka] "

_QUOTE = re.compile(r"(?:\s{0,8}>(?= |>|$))*\s*")
_HEADING = re.compile(r"#{1,6}[ \t]+")
ITEM = re.compile(r"(?:[-*+•–]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?")
# German dates, such as "1. Januar", start like an item.
_DAY = re.compile(r"\d\d?\. (?:Januar|Februar|März|Mai|Ju[nl]i|Oktober|Dezember|Quartal)\b")
_FOOTNOTE = re.compile(r"\[\^[^\]]{1,40}\]:\s")
_FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,})")
_RULE = re.compile(r"[-=*_+|:][-=*_+|: \t]{2,}$")
_PIPE = re.compile(rf"(?<!\\)\|(?!{PADDING})")
_BOX = re.compile(r"\[[ xX]\] ")
_LONGEST_HTML = 20_000
_GUTTER = re.compile(r"\t| {2,}")
_FIELD = re.compile(r"([\w-][\w -]{0,40}):\s+(\S.*)")


class Blocks:
    """Reads a text line by line. `masks` then holds each line with its markup hidden."""

    def __init__(self, document: Document, text: str) -> None:
        self.document = document
        self.lines = split_lines(text)
        self.masks = list(self.lines)
        self.bodies = [line[_indent(line) :].rstrip() for line in self.lines]
        self.section = ""
        self.deleted: dict[int, str] = {}
        """What is struck out in a table's line."""

    def read(self) -> None:
        at = self._front_matter()
        while at < len(self.lines):
            at = self._block(at)
        for number, address, description in markdown_images(self.lines):
            add_picture(self.document, f"L{number}", picture_key(address), description)

    def _block(self, at: int) -> int:
        """Read the block that starts at this line, and return the line after it."""
        body = self.bodies[at]
        if self.lines[at].startswith(REMARK) and self.document.passages:
            self.document.passages[-1].remarks += (shown(mask_inline(body)).split("] ", 1)[-1],)
        elif fence := _FENCE.match(body):
            return self._code(at, fence[1])
        elif body.startswith("<!--"):
            return self._comment(at)
        elif body.startswith("<table") and (end := self._table_end(at)) is not None:
            return self._html_table(at, end)
        elif body and not _RULE.match(body):
            return self._table(at) or self._paragraph(at)
        self.masks[at] = hide(self.lines[at])
        return at + 1

    def _front_matter(self) -> int:
        head = self.bodies[:60]
        if head[0] != "---" or "---" not in head[1:] or not _FIELD.match(head[1]):
            return 0
        end = head.index("---", 1)
        for at in range(1, end):
            if field := _FIELD.match(head[at]):
                self.document.properties[field[1]] = field[2].strip("\"'")
            self._add(at, at, head[at], "metadata")
        return end + 1

    def _code(self, at: int, fence: str) -> int:
        end = at + 1
        while end < len(self.lines) and not self.bodies[end].startswith(fence):
            end += 1
        add_code(self.document, self.lines[at + 1 : end], at + 2, self.section)
        return end + 1

    def _comment(self, at: int) -> int:
        end = at
        while end + 1 < len(self.lines) and "-->" not in self.lines[end]:
            end += 1
        comment, _, after = " ".join(self.bodies[at : end + 1]).partition("-->")
        self._add(at, end, shown(comment[4:]), "note", hidden=True)
        self._add(end, end, shown(after), "text")
        return end + 1

    def _table(self, at: int) -> int:
        """Read a table if one starts here, and return the line after it, or else 0."""
        if not self._starts_table(at):
            return 0
        piped = "|" in self.bodies[at]
        end = at
        while end < len(self.lines) and self._is_row(end, piped):
            end += 1
        numbers = [n for n in range(at, end) if not _RULE.match(self.bodies[n])]
        if piped:
            rows = [self._piped_cells(n) for n in numbers]
        else:
            rows = _aligned_cells([self._mask(n) for n in numbers])
        add_table(
            self.document,
            rows,
            [line_range(n + 1, n + 1) for n in numbers],
            name=next_table_name(self.document),
            caption=caption_above(self.document),
            section=self.section,
            deleted=[self.deleted[n] for n in numbers],
        )
        return end

    def _html_table(self, at: int, end: int) -> int:
        """Markdown has no merged cells, so a table with some is written in HTML."""
        from sverka.documents.text.styling import apply_styles
        from sverka.documents.text.webpage import Page, parsed
        from sverka.documents.text.webpage_edit import masked_page

        text, first = "\n".join(self.lines[at : end + 1]), len(self.document.passages)
        root, page = parsed(text), Page(self.document, self.section)
        assert root is not None
        apply_styles(root)
        page.visit(root)
        page.flush()
        added = self.document.passages[first:]
        starts = [at + int(passage.locator[1:]) for passage in added]
        for passage, start, stop in zip(added, starts, [*starts[1:], end + 2], strict=False):
            passage.locator = line_range(start, max(start, stop - 1))
        mask, start = masked_page(text), 0
        for n in range(at, end + 1):
            self.masks[n] = mask[start : start + len(self.lines[n])]
            start += len(self.lines[n]) + 1
        return end + 1

    def _table_end(self, at: int) -> int | None:
        lines = range(at, min(at + _LONGEST_HTML, len(self.lines)))
        return next((n for n in lines if "</table>" in self.lines[n]), None)

    def _starts_table(self, at: int) -> bool:
        if at + 1 >= len(self.lines):
            return False
        first, second = self.bodies[at : at + 2]
        if "|" in first:
            ruled = "|" in second and bool(_RULE.match(second))
            return ruled or (first.startswith("|") and second.startswith("|"))
        return self._is_row(at, False) and self._is_row(at + 1, False)

    def _is_row(self, at: int, piped: bool) -> bool:
        body = self.bodies[at]
        if _RULE.match(body):
            return True
        if piped:
            return "|" in body and not self.lines[at].startswith(REMARK)
        cells = _GUTTER.split(body)
        # Typists put two spaces after a full stop, and a tab after a bullet.
        return (
            1 < len(cells) <= MOST_COLUMNS
            and not (ITEM.match(body) or _HEADING.match(body))
            and all(len(cell) <= 40 for cell in cells[1:])
            and not cells[0].endswith((".", "!", "?", ","))
        )

    def _piped_cells(self, at: int) -> list[str]:
        masked = self._mask(at)
        cells = [shown(cell.replace("\\|", "|")) for cell in _PIPE.split(masked)]
        return cells[1:] if self.bodies[at].startswith("|") else cells

    def _paragraph(self, at: int) -> int:
        kind, marker = self._kind(at)
        end = at + 1
        while kind != "heading" and end < len(self.lines) and self._continues(end):
            end += 1
        raw = " ".join(self._unmarked(n, marker if n == at else 0) for n in range(at, end))
        masked, deleted = mask_live(raw)
        start = 0
        for n in range(at, end):
            self.masks[n] = masked[start : start + len(self.lines[n])]
            start += len(self.lines[n]) + 1
        text = join_lines(shown(mask) for mask in self.masks[at:end])
        if kind == "heading":
            text = self.section = text.rstrip("#").rstrip() if text.endswith(" #") else text
        self._add(at, end - 1, text, kind, deleted=deleted)
        return end

    def _kind(self, at: int) -> tuple[PassageKind, int]:
        """What starts at this line, and the length of the marker that says so."""
        body = self.bodies[at]
        if marker := _HEADING.match(body):
            return "heading", marker.end()
        if (marker := ITEM.match(body)) and not _DAY.match(body):
            return "item", marker.end()
        if _FOOTNOTE.match(body):
            return "footnote", 0
        below = self.bodies[at + 1] if at + 1 < len(self.lines) else ""
        underlined = len(below) >= 3 and set(below) in ({"="}, {"-"})
        return ("heading" if underlined and len(body) < 80 and body[-1] != "." else "text"), 0

    def _continues(self, at: int) -> bool:
        body = self.bodies[at]
        if not body or _RULE.match(body) or _FENCE.match(body) or body.startswith("<!--"):
            return False
        if self.lines[at].startswith(REMARK) or self._starts_table(at):
            return False
        return self._kind(at)[0] == "text" and is_wrapped(
            self.bodies[at - 1].replace("*", ""), body.replace("*", "")
        )

    def _unmarked(self, at: int, marker: int = 0) -> str:
        line = self.lines[at]
        width = _indent(line) + marker
        if marker and (box := _BOX.match(line, max(width - 4, 0))):
            mark = UNTICKED if box[0][1] == " " else TICKED
            return f"{hide(line[: box.start()])}{mark}{hide('[]')} {line[width:]}"
        return hide(line[:width]) + line[width:]

    def _mask(self, at: int) -> str:
        self.masks[at], self.deleted[at] = mask_live(self._unmarked(at))
        return self.masks[at]

    def _add(
        self,
        first: int,
        last: int,
        text: str,
        kind: PassageKind,
        *,
        deleted: str = "",
        hidden: bool = False,
    ) -> None:
        locator = line_range(first + 1, last + 1)
        for _, piece in pieces(text):
            if piece or deleted:
                self.document.passages.append(
                    Passage(locator, piece, kind, self.section, deleted, bool(deleted), (), hidden)
                )
            deleted = ""


def _indent(line: str) -> int:
    """The width of the spaces and quotation marks before a line's content."""
    found = _QUOTE.match(line)
    return found.end() if found else 0


def _aligned_cells(masks: list[str]) -> list[list[str]]:
    """Cells of a table that is laid out with tabs or spaces."""
    if all("\t" in mask for mask in masks):
        return [[shown(cell) for cell in mask.split("\t")] for mask in masks]
    rows = []
    for mask in masks:
        found = re.finditer(r"[^\s\0]+(?:(?:\0*[^\S\t]\0*|\0+)[^\s\0]+)*", mask.expandtabs())
        rows.append([Span(cell.start(), cell.end(), shown(cell[0])) for cell in found])
    return arrange(rows).rows
