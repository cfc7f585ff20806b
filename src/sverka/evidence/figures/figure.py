"""A figure, with all that its surroundings say about it."""

from collections.abc import Hashable
from dataclasses import dataclass

from sverka.evidence.corpus import Place
from sverka.language.numbers import Number
from sverka.language.periods import Period
from sverka.records.citation import Quote
from sverka.records.document import Cell


@dataclass(slots=True, eq=False, kw_only=True)
class Fact:
    """A labelled quantity: a figure as it stands, or a total over the rows of a table."""

    place: Place
    value: float
    """With the scale applied, whether the number or its table states it. 12% is 12."""
    scale: float = 1
    currency: str = ""
    unit: str = ""
    per: str = ""
    """The unit that it is a rate for, as in "per mile" or "monthly"."""
    label: str = ""
    """The row's label or, in prose, the clause around the figure."""
    header: str = ""
    """The column's headers, from the top down."""
    sentence: str = ""
    """The whole sentence or, in a table, the words of the row and of the subheading above it."""
    context: str = ""
    """Titles, the caption and the section."""
    period: Period | None = None
    period_stated: bool = False
    """Whether its own clause, row or column names the period, rather than a title."""
    row: Hashable = None
    """Equal for the facts of one row or sentence."""
    column: Hashable = None
    """Equal for the facts of one column. None in prose."""
    stated_at: Place | None = None
    """The header, title or note from which it has its currency or scale."""

    @property
    def is_percent(self) -> bool:
        return self.unit in ("%", "pp")

    @property
    def is_computed(self) -> bool:
        """Whether a formula in a workbook gives it."""
        return False

    @property
    def name(self) -> str:
        """Its label, header and period, for a reason given in words."""
        words = " ".join(self.label.split()) if self.column else ""
        parts = [words[:60], self.header[:60]]
        if self.period and self.period_stated and str(self.period) not in words + self.header:
            parts.append(str(self.period))
        return ", ".join(part for part in parts if part)


@dataclass(slots=True, eq=False, kw_only=True)
class Figure(Fact):
    """A number in a document."""

    number: Number
    """As written. Its positions count from the start of the passage."""
    locator: str
    precision: float
    """The size of its last shown digit, with the scale applied."""
    other: float | None = None
    """Its second reading, if neither its column nor its document settles it."""
    cell: Cell | None = None
    """The cell that holds it, alone or among words."""
    clause: tuple[int, int] = (0, 0)
    """Where the words about it stand in the passage."""

    @property
    def is_computed(self) -> bool:
        return bool(self.cell and self.cell.formula)

    @property
    def before(self) -> str:
        return self.place.passage.text[self.clause[0] : self.number.start]

    @property
    def after(self) -> str:
        return self.place.passage.text[self.number.end : self.clause[1]]

    def quote(self) -> Quote:
        quote = self.place.quote(self.number.text, locator=self.locator)
        quote.header = self.header
        return quote
