"""Add tables, pictures and properties to a document, the same way in every format."""

import gc
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time

from sverka.records.document import Cell, Document, Gap, Passage, Table

SEPARATOR = " | "
CAPTION_PASSAGES = 3
CAPTION_CHARACTERS = 400

Merge = tuple[int, int, int, int]
_AMOUNT = re.compile(r"(?!(?:19|20)\d\d$)\W*(?:[A-Z]{2,3}\W+)?\d[\d\s.,']*\W*(?:[^\W\d]+\W*)?")


def add_table(
    document: Document,
    rows: Sequence[Sequence[str]],
    locators: Sequence[str],
    *,
    name: str,
    caption: str = "",
    section: str = "",
    merged: Sequence[Merge] = (),
    deleted: Sequence[str] = (),
) -> Table:
    """Append a passage for each non-empty row, and the table.

    `locators` has one entry for each row, and so has `deleted` if it is given.
    """
    table = Table(name, [], caption=caption, merged=list(merged))
    passages = document.passages
    labels: dict[int, dict[int, str]] = {}
    for top, left, bottom, _ in merged:
        if is_label(label := "".join(rows[top - 1][left - 1 : left]).strip(), left == 1):
            for number in range(top + 1, min(bottom, len(rows)) + 1):
                labels.setdefault(number, {})[left] = label
    for number, (row, locator) in enumerate(zip(rows, locators, strict=True), 1):
        texts = [text.strip() for text in row]
        if number in labels and any(texts):
            texts = [text or labels[number].get(at, "") for at, text in enumerate(texts, 1)]
        cells, start, index = [], 0, len(passages)
        for column, text in enumerate(texts, 1):
            if text:
                cells.append(Cell(number, column, text, text, index, start))
            start += len(text) + len(SEPARATOR)
        struck = deleted[number - 1].strip() if deleted else ""
        if cells or struck:
            shown = SEPARATOR.join(texts[: cells[-1].column]) if cells else ""
            passages.append(Passage(locator, shown, "row", section, struck, bool(struck)))
        if cells:
            table.rows.append(cells)
    if table.rows:
        document.tables.append(table)
    return table


def is_label(text: str, leads: bool) -> bool:
    """Whether a merged cell is shown in each row that it covers. An amount would count twice."""
    return bool(text) and not (_AMOUNT.fullmatch(text) and not (leads and text[0].isdigit()))


def repeated_cells(table: Table) -> Iterator[Cell]:
    """The cells that only show a merged label again."""
    areas = [area for area in table.merged if area[2] > area[0]]
    covered = {(row, left) for top, left, bottom, _ in areas for row in range(top + 1, bottom + 1)}
    return (cell for row in table.rows for cell in row if (cell.row, cell.column) in covered)


def exact_text(cell: Cell) -> str:
    """A cell for queries: a sheet's number unrounded and in no locale, and its date as ISO text."""
    value = cell.value
    if type(value) is str:
        return value.strip().replace("\0", "")
    if type(value) is float and not cell.number_format.startswith("000"):
        percent = "%" * ("%" in cell.number_format)
        text = f"{value * 100 if percent else value:.15g}"
        # With a fourth decimal, 1.204 cannot be taken for a thousand and more.
        return f"{text}0{percent}" if text[-4:-3] == "." else text + percent
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    return value.isoformat() if isinstance(value, date | time) else cell.text


def mark_long(document: Document, table: Table, more_rows: int) -> None:
    """Record that only the first rows of a table are passages."""
    table.more_rows = max(1, more_rows)
    reason = f"The {table.more_rows:,} rows after this one are read by queries only."
    last = document.passages[table.rows[-1][0].passage]
    document.gaps.append(Gap(last.locator, reason, minor=True))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Cells form no cycles, and looking for some among a million doubles the time of reading."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def next_table_name(document: Document) -> str:
    """The name of a table in a format that gives its tables none."""
    return f"table {len(document.tables) + 1}"


def caption_above(document: Document) -> str:
    """The last few passages, back to a heading or a table: the caption of a table added next."""
    texts: list[str] = []
    for passage in reversed(document.passages[-CAPTION_PASSAGES:]):
        if passage.kind not in ("text", "heading", "item") or passage.hidden:
            break
        texts.insert(0, passage.text)
        if passage.kind == "heading":
            break
    caption = "\n".join(texts)
    if len(caption) <= CAPTION_CHARACTERS:
        return caption
    # Half a word or half a number would be misread.
    return caption[-CAPTION_CHARACTERS:].split(maxsplit=1)[-1]


def add_picture(document: Document, locator: str, key: str, description: str = "") -> None:
    """Name a picture as not read, unless the same one is named already."""
    if not any(gap.picture == key for gap in document.gaps):
        named = f" ({' '.join(description.split())[:120]})" if description.strip() else ""
        document.gaps.append(Gap(locator, f"A picture{named} was not read.", True, key))


def add_properties(document: Document, properties: Mapping[str, str]) -> None:
    """Record the non-empty properties, each also as a passage so that it can be cited."""
    for key, value in properties.items():
        if value := " ".join(value.split()):
            document.properties[key] = value
            document.passages.append(Passage("properties", f"{key}: {value}", "metadata"))
