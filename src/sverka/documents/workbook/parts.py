"""The parts of a workbook's package other than its cells."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from sverka.documents.package import (
    Element,
    Package,
    R,
    damaged,
    parse_part,
    parse_xml,
    part_in_pieces,
    whole_number,
)
from sverka.documents.workbook.addresses import Area, Spot, parse_area
from sverka.documents.workbook.formats import BUILT_IN
from sverka.documents.workbook.formulas import as_shown

PIECE_BYTES = 2**20
_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")


def plain_text(text: str) -> str:
    """Text with the `_x000D_` escapes of a workbook undone, and plain line ends."""
    if "_x" in text:
        text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return text.replace("\r\n", "\n")


def rich_text(element: Element) -> str:
    """The text of a string with runs. Phonetic guides are not part of it."""
    if len(element) == 1 and not len(element[0]):
        return plain_text(element[0].text or "")
    runs = [*element.iterfind("{*}t"), *element.iterfind("{*}r/{*}t")]
    return plain_text("".join(run.text or "" for run in runs))


@dataclass(frozen=True, slots=True)
class Sheet:
    """A tab of the workbook."""

    name: str
    part: str
    hidden: bool
    has_cells: bool
    """False for a tab that is one chart."""


class Book(Package):
    """An open xlsx or xlsm package."""

    @property
    def root(self) -> Element:
        return self.tree(self.main)

    @cached_property
    def from_1904(self) -> bool:
        settings = self.root.find("{*}workbookPr")
        return settings is not None and settings.get("date1904") in ("1", "true")

    @property
    def calculates_by_hand(self) -> bool:
        settings = self.root.find("{*}calcPr")
        return settings is not None and settings.get("calcMode") == "manual"

    @property
    def calculates_on_opening(self) -> bool:
        settings = self.root.find("{*}calcPr")
        return settings is not None and settings.get("fullCalcOnLoad") in ("1", "true")

    def parts(self, owner: str, kind: str) -> list[str]:
        """Every part of one kind that a part links to."""
        links = self.links(owner).values()
        return [link.target for link in links if link.kind == kind and self.has(link.target)]

    @cached_property
    def sheets(self) -> list[Sheet]:
        sheets = []
        for entry in self.root.iterfind("{*}sheets/{*}sheet"):
            name, link = entry.get("name", ""), entry.get(f"{R}id")
            # A tab of macro code has no link at all.
            if not link:
                continue
            if not (part := self.target(self.main, link)):
                raise damaged(f"its sheet {name} is missing")
            has_cells = self.links(self.main)[link].kind == "worksheet"
            sheets.append(Sheet(name, part, entry.get("state", "visible") != "visible", has_cells))
        if not sheets:
            raise damaged("it has no sheets")
        return sheets

    @cached_property
    def strings(self) -> list[str]:
        return self._shared_strings[0]

    @property
    def styled_strings(self) -> dict[int, Element]:
        """The shared strings that are made of runs, by number."""
        return self._shared_strings[1]

    @cached_property
    def _shared_strings(self) -> tuple[list[str], dict[int, Element]]:
        part = self.linked(self.main, "sharedStrings")
        items = self._string_items(part) if part else ()
        texts, styled = [], {}
        for number, item in enumerate(items):
            texts.append(rich_text(item))
            if len(item) and item[0].tag.endswith("}r"):
                styled[number] = deepcopy(item)  # A copy lets the whole tree be freed.
        return texts, styled

    def _string_items(self, part: str) -> Iterator[Element]:
        """Parsed in pieces, since the tree of a million strings takes ten times their memory."""
        if self.archive.getinfo(part).file_size < 8 * PIECE_BYTES:
            yield from parse_part(self.archive, part).iter("{*}si")
            return
        opening = b""
        for piece in part_in_pieces(self.archive, part, b"</si>", PIECE_BYTES):
            closing = b"</sst>" * piece.endswith(b"</si>")
            yield from parse_xml(opening + piece + closing, part).iter("{*}si")
            opening = opening or piece[: piece.find(b"<si")]

    @cached_property
    def formats(self) -> list[str]:
        """The number format of each style."""
        formats = []
        for styles in map(self.tree, self.parts(self.main, "styles")):
            own = styles.iterfind("{*}numFmts/{*}numFmt")
            codes = BUILT_IN | {
                whole_number(f.get("numFmtId")): f.get("formatCode", "") for f in own
            }
            for style in styles.iterfind("{*}cellXfs/{*}xf"):
                code = codes.get(whole_number(style.get("numFmtId")), "")
                formats.append("" if code.lower() == "general" else code)
        return formats

    def names(self) -> dict[str, str]:
        """Defined names and tables. A name that holds on one sheet only is `Sheet!Name`."""
        names = {}
        tabs = [entry.get("name") for entry in self.root.iterfind("{*}sheets/{*}sheet")]
        for entry in self.root.iterfind("{*}definedNames/{*}definedName"):
            name, scope = entry.get("name", ""), entry.get("localSheetId")
            if not name.startswith("_xl") and entry.text:
                owner = f"{tabs[int(scope)]}!" if scope and int(scope) < len(tabs) else ""
                names[owner + name] = as_shown(entry.text)
        for sheet in self.sheets:
            quoted = sheet.name.replace("'", "''")
            for table in map(self.tree, self.parts(sheet.part, "table")):
                names[table.get("displayName", "")] = f"='{quoted}'!{table.get('ref')}"
        return names

    def table_headers(self, sheet_name: str) -> list[Area]:
        """The header row of each named table on a sheet."""
        part = next(sheet.part for sheet in self.sheets if sheet.name == sheet_name)
        return [
            area._replace(bottom=area.top)
            for table in map(self.tree, self.parts(part, "table"))
            if table.get("headerRowCount") != "0" and (area := parse_area(table.get("ref", "")))
        ]

    def comments(self, sheet: Sheet) -> dict[Spot, str]:
        """Notes, and threads of comments, by cell."""
        notes: dict[str, list[str]] = {}
        for part in self.parts(sheet.part, "threadedComment"):
            for reply in self.tree(part).iterfind("{*}threadedComment"):
                notes.setdefault(reply.get("ref", ""), []).append(reply.findtext("{*}text") or "")
        # A thread also has a note that only says to use a newer Excel.
        for part in self.parts(sheet.part, "comments"):
            for note in self.tree(part).iterfind("{*}commentList/{*}comment"):
                notes.setdefault(note.get("ref", ""), list(map(rich_text, note)))
        return {
            (area.top, area.left): text
            for ref, texts in notes.items()
            if (area := parse_area(ref)) and (text := "\n".join(texts).strip())
        }
