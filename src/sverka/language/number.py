"""A number as a text writes it."""

from dataclasses import dataclass

from sverka.language.dates import Parts
from sverka.language.labels import Kind
from sverka.language.numerals import Numeral

Span = tuple[int, int]


@dataclass(slots=True)
class Number:
    """A number as a text writes it. Only an amount, a date or a time asserts anything."""

    start: int
    end: int
    text: str
    """With its sign, currency, scale and unit."""
    value: float
    """With sign and scale applied. 12% is 12, a date is 20250304, and a time is in hours."""
    other: float | None = None
    """The second reading, if it is ambiguous."""
    precision: float = 1
    """The size of its last digit, with the scale applied."""
    currency: str = ""
    unit: str = ""
    scale: float = 1
    kind: Kind = "amount"
    numeral: Numeral = Numeral(0)  # noqa: RUF009 - it is frozen
    digits: Span = (0, 0)
    """This and the other spans are positions in the whole text."""
    currency_span: Span | None = None
    scale_span: Span | None = None
    unit_span: Span | None = None
    parts: Parts = ()
    """Where the parts of a date or a time stand in `text`."""
    is_plain: bool = False
    """A larger value in its place gets no thousands separator that it does not have itself."""

    def part(self, span: Span | None) -> str:
        """The words at one of its spans."""
        return self.text[span[0] - self.start : span[1] - self.start] if span else ""

    def moved(self, by: int) -> "Number":
        """A copy of the number in a longer text, in which its own starts at `by`."""
        money, scale, unit = self.currency_span, self.scale_span, self.unit_span
        # Spelled out, since `replace` is five times slower and this runs for every cell.
        return Number(
            *(self.start + by, self.end + by, self.text, self.value, self.other, self.precision),
            *(self.currency, self.unit, self.scale, self.kind, self.numeral),
            (self.digits[0] + by, self.digits[1] + by),
            money and (money[0] + by, money[1] + by),
            scale and (scale[0] + by, scale[1] + by),
            unit and (unit[0] + by, unit[1] + by),
            self.parts,
            self.is_plain,
        )

    def matches(self, value: float) -> bool:
        """Whether `value`, rounded as this number is, gives either of its readings."""
        if rounds_to(value, self.value, self.precision):
            return True
        if self.other is None or not self.value:
            return False
        return rounds_to(value, self.other, self.precision * abs(self.other / self.value))


def rounds_to(value: float, rounded: float, precision: float) -> bool:
    return abs(value - rounded) <= precision / 2 + abs(rounded) * 1e-12
