"""JSON and tables as fields, named so that the order of rows and members does not matter."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sverka.evidence.case import Case
from sverka.evidence.corpus import Place
from sverka.language.dates import find_dates
from sverka.language.numbers import find_numbers
from sverka.language.words import fold
from sverka.records.citation import Citation, Quote
from sverka.records.document import Document, Table
from sverka.records.finding import Finding, Verdict

_ITEM = re.compile(r"^L\d+|\[\d+\]")
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Field:
    """One value of a JSON file or a table."""

    group: str
    """The table or list that holds it, if any."""
    record: str
    """What identifies its row or item: an id or a name, or else its position, as `#3`."""
    name: str
    """Its column, or its path within the item. Empty for a member of a plain list."""
    text: str
    place: Place
    start: int
    locator: str

    @property
    def label(self) -> str:
        group = f"{self.group}[{self.record}]" if self.group and self.record else self.record
        return ".".join(part for part in (group, self.name) if part)

    def quote(self) -> Quote:
        return self.place.quote(self.text, locator=self.locator)

    def finding(
        self, check: str, verdict: Verdict, reason: str, evidence: list[Citation]
    ) -> Finding:
        return Finding(
            rollout=self.place.document.rollout,
            file=self.place.document.name,
            locator=self.locator,
            text=f"{self.label}: {self.text}",
            verdict=verdict,
            check=check,
            reason=reason,
            evidence=evidence,
            value=self.text,
            passage=self.place.index,
            start=self.start,
        )


def delivered_fields(case: Case) -> dict[tuple[str, str], list[Field]]:
    """The fields of each JSON and CSV deliverable, by rollout and file. Get it with `once`."""
    return {
        (rollout.name, document.name): fields_of(document)
        for rollout in case.rollouts
        for document in rollout.documents
        if document.format in ("json", "csv")
    }


def fields_of(document: Document) -> list[Field]:
    if document.format == "json":
        return _json_fields(document)
    return [field for table in document.tables for field in _table_fields(document, table)]


def same_value(first: str, second: str) -> bool:
    """Whether two fields say the same, apart from case, rounding and the spelling of a date."""
    if first == second or plain(first) == plain(second):
        return True
    dates = [
        d for text in (first, second) for d in find_dates(text) if d.end - d.start == len(text)
    ]
    if len(dates) == 2:
        return dates[0].same_day(dates[1])
    numbers = [
        n for text in (first, second) for n in find_numbers(text) if n.end - n.start == len(text)
    ]
    if len(numbers) != 2 or any(number.kind != "amount" for number in numbers):
        return False
    a, b = numbers
    if (a.currency and b.currency and a.currency != b.currency) or a.unit != b.unit != "" != a.unit:
        return False
    return a.matches(b.value) or b.matches(a.value)


def plain(text: str) -> str:
    return " ".join(fold(text).split())


def _json_fields(document: Document) -> list[Field]:
    """A path's last list is the group. Lists above it keep their positions."""
    items: defaultdict[str, defaultdict[str, list[tuple[str, Place, int]]]]
    items = defaultdict(lambda: defaultdict(list))
    for index, passage in enumerate(document.passages):
        if passage.kind != "field":
            continue
        path = passage.locator
        last = next(reversed(list(_ITEM.finditer(path))), None)
        group, item, name = (
            (path[: last.start()] or "$", last[0], path[last.end() :]) if last else ("", "", path)
        )
        key, colon, _ = passage.text.partition(": ")
        start = len(key) + 2 if colon and key in path else 0
        items[group][item].append((name.lstrip("."), Place(document, index), start))
    fields = []
    for group, members in items.items():
        rows = [
            {name: place.passage.text[start:] for name, place, start in member}
            for member in members.values()
        ]
        for record, member in zip(_identities(rows), members.values(), strict=True):
            fields += [
                Field(
                    group,
                    record if group else "",
                    name,
                    place.passage.text[start:],
                    place,
                    start,
                    place.passage.locator,
                )
                for name, place, start in member
            ]
    return fields


def _table_fields(document: Document, table: Table) -> Iterator[Field]:
    # Title rows above the header are narrower than the table.
    width = Counter(len(row) for row in table.rows).most_common(1)[0][0] if table.rows else 0
    top = next((n for n, row in enumerate(table.rows) if len(row) >= width), None)
    if top is None:
        return
    header = {cell.column: cell.text for cell in table.rows[top]}
    body = [[c for c in row if c.column in header] for row in table.rows[top + 1 :]]
    records = _identities([{header[c.column]: c.text for c in row} for row in body])
    group = table.name if len(document.tables) > 1 else ""
    for record, row in zip(records, body, strict=True):
        for cell in row:
            place, locator = Place(document, cell.passage), document.locate(table, cell)
            yield Field(group, record, header[cell.column], cell.text, place, cell.start, locator)


def _identities(rows: list[dict[str, str]]) -> list[str]:
    """What tells rows apart: the first column that does so, or the first two together."""
    names = list(rows[0]) if rows else []
    worded = [name for name in names if _LETTER.search(rows[0][name])]
    ids = [name for name in names if re.search(r"(?:^|[\W_])(?:id|no|nr|№)$", name, re.IGNORECASE)]
    for key in [*([name] for name in [*ids, *names[:1], *worded[:3]]), names[:2]]:
        records = [" ".join(row.get(name, "") for name in key).strip() for row in rows]
        if all(records) and len(set(records)) == len(rows):
            return records
    return [f"#{number}" for number in range(1, len(rows) + 1)]
