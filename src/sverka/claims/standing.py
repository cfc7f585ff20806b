"""What a source's row stands under, which tells it from another row with the same words."""

from sverka.claims.split import FIGURES
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.layout import row_at
from sverka.evidence.numbers import numbers_at
from sverka.records.document import Table


def row_labels(place: Place, sources: Corpus) -> str:
    """A row's caption, its group, and its own years, codes and dates. Empty for other passages."""
    if not (found := row_at(place)):
        return ""
    table, groups = found[0], sources.once(_groups)
    if id(table) not in groups:
        groups[id(table)] = _groups_of(table)
    numbers = numbers_at(place)
    # Beside an amount, a date says which amount it is. Alone, it is the row's value.
    values = ("amount",) if any(n.kind == "amount" for n in numbers) else FIGURES
    own = sorted(number.text for number in numbers if number.kind not in values)
    return "\n".join([_caption(place, table), groups[id(table)][place.index], *own])


def _groups(_sources: Corpus) -> dict[int, dict[int, str]]:
    """The groups of each table that was asked about, by its `id()`."""
    return {}


def _groups_of(table: Table) -> dict[int, str]:
    """For each row's passage, the last row above with only a label, and the label it leaves out."""
    left = min(row[0].column for row in table.rows)
    groups, group, label = {}, "", ""
    for row in table.rows:
        is_labelled = row[0].column == left
        group = row[0].text if len(row) == 1 and is_labelled else group
        label = row[0].text if is_labelled else label
        groups[row[0].passage] = group if is_labelled else f"{group}\n{label}"
    return groups


def _caption(place: Place, table: Table) -> str:
    """The words before a table, without their figures."""
    top = table.rows[0][0].passage
    if table.is_sheet or not top or place.document.passages[top - 1].kind in ("row", "metadata"):
        return ""
    above = Place(place.document, top - 1)
    text = above.passage.text
    for number in reversed(numbers_at(above)):
        if number.kind in FIGURES:
            text = text[: number.start] + text[number.end :]
    return text
