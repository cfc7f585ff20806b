"""The rows that a demand such as "licences that expire before 30 June" picks from a table."""

import re
from collections import defaultdict
from dataclasses import dataclass

from sverka.checks.structured.fields import Field, fields_of
from sverka.evidence.corpus import Corpus
from sverka.evidence.figures.wording import terms
from sverka.language.dates import YEAR, find_dates
from sverka.language.numbers import Number, find_numbers
from sverka.language.words import fold, language_of
from sverka.language.words_common import NEGATION
from sverka.records.citation import Quote
from sverka.records.document import Document

MOST_ROWS = 20
_BELOW = re.compile(
    r"(?:\b(?:before|by|until|under|below|less than|vor(?: dem)?|bis(?: zum)?|unter|до|раньше"
    r"|ранее|ниже|меньше|менее)|低[于於]|少[于於]|小[于於])\s*__|__\s?(?:[之以]?前|以下)",
    re.IGNORECASE,
)
_ABOVE = re.compile(
    r"(?:\b(?:after|over|above|more than|nach(?: dem)?|über|после|позже|выше|больше|более|свыше)"
    r"|高[于於]|大[于於]|超[过過])\s*__|__\s?(?:[之以]?[后後]|以上)",
    re.IGNORECASE,
)
_YEAR_END = re.compile(
    rf"(?<= )(?:(?:the )?end of (?:the year|{YEAR})|year[ -]end(?: {YEAR})?|Jahresende(?: {YEAR})?"
    rf"|Ende {YEAR}|конца (?:{YEAR} )?года)|(?:{YEAR}|今)?年[底末]",
    re.IGNORECASE,
)
# A demand with one of these is for a figure about the rows, or has a second condition.
_NOT_A_LIST = re.compile(
    r"\b(?:how|total|sum|number|count|share|average|or|who|whose|except|only|wie|anzahl|summe|oder"
    r"|сколько|сумм\w*|числ\w*|количеств\w*|или|кроме)\b|多少|[总總合][计計额額数數]|[数數]量|或|且",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Rows:
    """For each picked row, the cell that names it and the cell by which it was picked."""

    cells: list[tuple[Field, Field]]

    @property
    def text(self) -> str:
        return "; ".join(f"{name.text} ({value.text})" for name, value in self.cells)

    @property
    def evidence(self) -> list[Quote]:
        return [value.quote() for _, value in self.cells]

    def sentence(self, demand: str) -> str:
        colon, stop = ("：", "。") if language_of(demand) == "zh" else (": ", ".")
        return f"{demand[0].upper()}{demand[1:]}{colon}{self.text}{stop}"

    def are_in(self, document: Document) -> bool:
        """Whether each value stands in a passage that also names its row."""
        return all(
            any(
                fold(name.text) in fold(passage.text)
                and any(n.matches(_number(value).value) for n in find_numbers(passage.text))
                for passage in document.passages
            )
            for name, value in self.cells
        )


def select_rows(sources: Corpus, demand: str) -> Rows | None:
    """None unless one bound, one column and the side of every row are beyond doubt."""
    demand = _with_year_end(sources, demand)
    bounds = [n for n in find_numbers(demand, language_of(demand)) if n.kind in ("date", "amount")]
    if len(bounds) != 1 or _NOT_A_LIST.search(demand) or NEGATION.search(demand):
        return None
    (bound,) = bounds
    blanked = f"{demand[: bound.start]}__{demand[bound.end :]}"
    below, above = _BELOW.search(blanked), _ABOVE.search(blanked)
    columns = sorted(_columns(sources, demand, bound), key=lambda column: -column[0])
    if bool(below) == bool(above) or not columns or not _is_plain(bound, bound):
        return None
    (score, rows, name), *others = columns
    values = [_number(row[name]).value for row in rows]
    # Whether "by 30 June" takes in 30 June is for a person to say.
    if (others and others[0][0] == score) or bound.value in values:
        return None
    picked = [row for row, v in zip(rows, values, strict=True) if (v < bound.value) == bool(below)]
    if not 0 < len(picked) <= MOST_ROWS:
        return None
    return Rows([(_naming(row, demand), row[name]) for row in picked])


def _with_year_end(sources: Corpus, demand: str) -> str:
    """Write "the end of the year" as a date, if it names the year or some files have only one."""
    found = _YEAR_END.search(demand)
    if not found:
        return demand
    dated = (
        {d.year for p in file.passages for d in find_dates(p.text) if p.kind != "metadata"}
        for file in sources
    )
    years = set(re.findall(YEAR, found[0])) or {str(*own) for own in dated if len(own) == 1}
    return demand.replace(found[0], f" {years.pop()}-12-31") if len(years) == 1 else demand


def _columns(
    sources: Corpus, demand: str, bound: Number
) -> list[tuple[int, list[dict[str, Field]], str]]:
    """Each column of the bound's kind that the demand names: how well, its rows and its name."""
    found = []
    for document in sources:
        if not any(
            terms(demand) & terms(c.text) for t in document.tables for r in t.rows[:5] for c in r
        ):
            continue
        tables: defaultdict[str, dict[str, dict[str, Field]]] = defaultdict(dict)
        for field in fields_of(document):
            tables[field.group].setdefault(field.record, {})[field.name] = field
        for records in tables.values():
            rows = list(records.values())
            for name in rows[0]:
                score = len(terms(name) & terms(demand))
                if score and all(name in row and _fits(row[name], bound) for row in rows):
                    found.append((score, rows, name))
    return found


def _number(field: Field) -> Number:
    return find_numbers(field.text)[0]


def _fits(field: Field, bound: Number) -> bool:
    numbers = find_numbers(field.text)
    return len(numbers) == 1 and numbers[0].text == field.text and _is_plain(numbers[0], bound)


def _is_plain(number: Number, bound: Number) -> bool:
    """One reading, with its year or in the bound's own measure."""
    measure = (number.kind, number.unit, number.currency)
    dated = number.kind != "date" or number.value > 10_000
    return dated and number.other is None and measure == (bound.kind, bound.unit, bound.currency)


def _naming(row: dict[str, Field], demand: str) -> Field:
    """The cell of words whose column the demand names best, or else the first."""
    worded = [field for field in row.values() if not find_numbers(field.text)] or [*row.values()]
    return max(worded, key=lambda field: len(terms(field.name) & terms(demand)))
