"""Add tables, pictures and properties to a document, the same way in every format."""

from collections.abc import Mapping, Sequence

from sverka.records.document import Cell, Document, Gap, Passage, Table

SEPARATOR = " | "
CAPTION_PASSAGES = 3
CAPTION_CHARACTERS = 400


def add_table(
    document: Document,
    rows: Sequence[Sequence[str]],
    locators: Sequence[str],
    *,
    name: str,
    caption: str = "",
    section: str = "",
) -> Table:
    """Append a passage for each non-empty row, and the table. `locators` has one for each row."""
    table = Table(name, [], caption=caption)
    passages = document.passages
    for number, (row, locator) in enumerate(zip(rows, locators, strict=True), 1):
        texts = [text.strip() for text in row]
        cells, start, index = [], 0, len(passages)
        for column, text in enumerate(texts, 1):
            if text:
                cells.append(Cell(number, column, text, text, index, start))
            start += len(text) + len(SEPARATOR)
        if cells:
            shown = SEPARATOR.join(texts[: cells[-1].column])
            passages.append(Passage(locator, shown, "row", section))
            table.rows.append(cells)
    if table.rows:
        document.tables.append(table)
    return table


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
