"""Spell out what Excel does when a function that wants one value is given many.

Excel applies it to each: `SUMPRODUCT(--ISNUMBER(SEARCH("a",A1:A9)))` counts cells. Both engines
get most such formulas wrong, and often without an error, so they are given one that says it with
MAP. The rewritten formula never leaves the engine's copy of the workbook.
"""

import re
from collections.abc import Callable, Container, Iterator
from itertools import count
from typing import NamedTuple

from sverka.documents.workbook.addresses import address
from sverka.documents.workbook.calls import Call, Expression, nested, written
from sverka.documents.workbook.formulas import Reference, parse, rewrite

_SCALAR = re.compile(
    r"IS(?!REF|FORMULA|OMITTED)\w+|N|T|NOT|TYPE|IFS|SWITCH|CHOOSE|LENB?|LEFTB?|RIGHTB?|MIDB?|TRIM|CLEAN"
    r"|UPPER|LOWER|PROPER|EXACT|SEARCHB?|FINDB?|SUBSTITUTE|REPLACE|REPT|CONCATENATE|(?:UNI)?(?:CODE|CHAR)"
    r"|TEXT|FIXED|(?:NUMBER|DATE|TIME)?VALUE|YEAR|MONTH|DAY|HOUR|MINUTE|SECOND|WEEKDAY|WEEKNUM|DATE|TIME"
    r"|DAYS|DAYS360|DATEDIF|EDATE|EOMONTH|YEARFRAC|M?ROUND|ROUNDUP|ROUNDDOWN|TRUNC|INT|MOD|QUOTIENT|ABS"
    r"|SIGN|SQRT|POWER|EXP|LN|LOG|LOG10|(?:CEILING|FLOOR)(?:\.\w+)?|EVEN|ODD|I?PMT|PPMT|PV|FV"
)
# Functions of which only some arguments are single values, and which ones.
_PARTLY = {
    **dict.fromkeys(("MATCH", "XMATCH", "XLOOKUP", "LOOKUP", "RANK", "RANK.EQ"), range(1)),
    **dict.fromkeys(("TEXTBEFORE", "TEXTAFTER", "REGEXTEST"), range(1)),
    **dict.fromkeys(("VLOOKUP", "HLOOKUP"), range(0, 3, 2)),
    **dict.fromkeys(("COUNTIF", "SUMIF", "AVERAGEIF", "LARGE", "SMALL"), range(1, 2)),
    **dict.fromkeys(("PERCENTILE", "PERCENTILE.INC", "QUARTILE", "QUARTILE.INC"), range(1, 2)),
    **dict.fromkeys(("SUMIFS", "AVERAGEIFS", "MINIFS", "MAXIFS"), range(2, 255, 2)),
    **dict.fromkeys(("NETWORKDAYS", "WORKDAY"), range(2)),
    "COUNTIFS": range(1, 255, 2),
    "INDEX": range(1, 3),
}
_MAKES_ARRAY = re.compile(
    r"FILTER|UNIQUE|SORT|SORTBY|SEQUENCE|TRANSPOSE|MMULT|FREQUENCY|TEXTSPLIT|[HV]STACK|TO(?:ROW|COL)"
    r"|TAKE|DROP|(?:CHOOSE|WRAP)(?:ROWS|COLS)|MAP|SCAN|BY(?:ROW|COL)|MAKEARRAY|ANCHORARRAY"
)
# These take whole arrays even in a formula that was not entered as an array formula.
_TAKES_ARRAY = re.compile(rf"SUMPRODUCT|LOOKUP|XLOOKUP|XMATCH|AGGREGATE|LET|{_MAKES_ARRAY.pattern}")
_PASSES_ARRAY = {"", "IF", "IFERROR", "IFNA", "ROW", "COLUMN"}
_SKIPS_BOOLEANS = re.compile(
    r"AVERAGE|MEDIAN|(?:STDEV|VAR)(?:P|\.[SP])?|(?:MODE|PERCENTILE|QUARTILE).*"
)
# These take a range whole, but not one that is computed with. The empty name is plain brackets.
_INTERSECTS = re.compile(r"|IF|IFERROR|SUM|AVERAGE|MIN|MAX|MEDIAN|COUNTA?|PRODUCT|AND|OR")
_SHEET_OF_ERROR = re.compile(r"(?:'(?:[^']|'')+'|[\w.]+)!#VALUE!")
_AGGREGATES = {"1": "AVERAGE", "4": "MAX", "5": "MIN", "9": "SUM", "14": "LARGE", "15": "SMALL"}
_OPERATOR = re.compile(r"[-+*/^&=<>{]")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")


class Part(NamedTuple):
    """A rewritten piece of a formula."""

    text: str
    is_array: bool = False
    is_range: bool = False
    """An array that is cells as they stand, with nothing computed from them."""


def spelled_out(formula: str, is_array: bool, ranges: Container[str]) -> str:
    """The formula as an engine should see it. `ranges` are the defined names that are ranges."""
    try:
        text = _Speller(ranges).expression(nested(formula[1:]), is_array).text
    except (TypeError, IndexError, RecursionError):
        return formula
    return formula if text.upper() == formula[1:].upper() else f"={text}"


def needs_array_entry(formula: str, ranges: Container[str]) -> bool:
    """Whether the formula computes with a whole range, as only an array formula does."""
    speller = _Speller(ranges)
    # IF goes through a range only in an array formula, even inside SUMPRODUCT.
    bare = re.sub(r"(?i)SUMPRODUCT(?=\(.*\bIF(?:ERROR)?\()", "SUM", formula[1:])
    texts = _single_values(nested(bare), False, lambda name, _: name != "SUMPRODUCT")
    return any(speller.plain(str(holder[at]), True).is_array for holder, at in texts)


def intersected(formula: str, row: int, column: int) -> str:
    """A plain formula as Excel works it out in this cell, which the engines do not.

    Where it computes with a range, it takes only the cell in its own row or column.
    """

    def enters(name: str, index: int) -> bool:
        takes_array = "LOOKUP" in name or (name, index) == ("INDEX", 0) or name in ("N", "T")
        known = name in _PARTLY or _SCALAR.fullmatch(name) or _INTERSECTS.fullmatch(name)
        return bool(known) and not takes_array

    def one_cell(reference: Reference) -> str:
        top, left, bottom, right = area = reference.area
        spot = (top if top == bottom else row), (left if left == right else column)
        return address(*spot) if area.holds(*spot) else "#VALUE!"

    expression = nested(formula[1:])
    for holder, at in list(_single_values(expression, False, enters)):
        text = str(holder[at])
        if any(reference.area.size > 1 for reference in parse(text).references):
            holder[at] = _SHEET_OF_ERROR.sub("#VALUE!", rewrite(text, one_cell))
    text = f"={written(expression)}"
    return formula if text.upper() == formula.upper() else text


def _single_values(
    expression: Expression, is_single: bool, enters: Callable[[str, int], bool]
) -> Iterator[tuple[Expression, int]]:
    """The places of the texts in which an operator or a function wants one value."""
    texts = {at: piece for at, piece in enumerate(expression) if isinstance(piece, str)}
    bare = (_QUOTED.sub("", text).replace("{", "") for text in texts.values())
    is_single = is_single or any(map(_OPERATOR.search, bare))
    yield from ((expression, at) for at in texts if is_single)
    for call in (piece for piece in expression if isinstance(piece, Call)):
        single = range(255) if _SCALAR.fullmatch(call.name) else _PARTLY.get(call.name, ())
        for index, argument in enumerate(call.arguments):
            # What one of these picks may be a whole range.
            picks = call.name in ("IF", "IFS", "CHOOSE", "SWITCH")
            wants_one = index == 0 if picks else index in single
            if enters(call.name, index):
                inherits = is_single and call.name in _PASSES_ARRAY
                yield from _single_values(argument, wants_one or inherits, enters)


class _Speller:
    def __init__(self, ranges: Container[str]) -> None:
        self.ranges = ranges
        self.bound: set[str] = set()
        """The names that LET gave to arrays."""
        self.names = (f"each_{number}_" for number in count())

    def expression(self, expression: Expression, whole: bool) -> Part:
        """`whole` is false where Excel takes from a range only the cell in the formula's row."""
        parts = [
            self.call(piece, whole) if isinstance(piece, Call) else self.plain(piece, whole)
            for piece in expression
        ]
        arrays = any(part.is_array for part in parts)
        return Part("".join(p.text for p in parts), arrays, len(parts) == 1 and parts[0].is_range)

    def plain(self, text: str, whole: bool) -> Part:
        parsed, bare = parse(text), _QUOTED.sub("", text)
        wide = any(reference.area.size > 1 for reference in parsed.references)
        if "[" in bare:
            wide = wide or not re.search(r"#This Row|@", bare, re.I)
        else:
            wide = wide or any(name in self.ranges for name in parsed.names)
        computed = "{" in bare or not self.bound.isdisjoint(parsed.names)
        return Part(text, (wide and whole) or computed, not computed and not _OPERATOR.search(bare))

    def call(self, call: Call, whole: bool) -> Part:
        name, parts = call.name, list[Part]()
        for index, argument in enumerate(call.arguments):
            inner = whole or bool(_TAKES_ARRAY.fullmatch(name)) or (name, index) == ("INDEX", 0)
            # The value to look up is a single one, unless the whole formula is an array.
            inner = whole if "LOOKUP" in name and index == 0 else inner
            parts.append(self.expression(argument, inner))
            if name == "LET" and index % 2 and parts[-1].is_array:
                self.bound.add(parts[-2].text.strip().upper())
        single = range(255) if _SCALAR.fullmatch(name) else _PARTLY.get(name, range(0))
        if name == "CHOOSE" and not parts[0].is_array:
            single = range(0)
        many = [index for index, part in enumerate(parts) if part.is_array and index in single]
        return self.mapped(name, parts, many) if many else self.applied(name, parts, whole)

    def mapped(self, name: str, parts: list[Part], many: list[int]) -> Part:
        """The function applied to each value of the arguments at `many`."""
        if name == "CHOOSE" and any(part.is_array for part in parts[1:]):
            choices = "".join(
                f"IF({parts[0].text}={n},{p.text}," for n, p in enumerate(parts[1:], 1)
            )
            return Part(f"{choices}#VALUE!{')' * (len(parts) - 1)}", True)
        names = {index: next(self.names) for index in many}
        inner = [Part(names[n]) if n in names else part for n, part in enumerate(parts)]
        function = f"LAMBDA({','.join(names.values())},{self.applied(name, inner).text})"
        if len(many) == 1:
            return Part(f"MAP({parts[many[0]].text},{function})", True)
        # MAP wants arrays of one shape, while Excel stretches a row and a column to a table.
        held, shape = {next(self.names): parts[index].text for index in many}, next(self.names)
        ones = "*".join(self.each(array, "1") for array in held)
        stretched = ",".join(f"IF({shape},{array},{array})" for array in held)
        bindings = "".join(f"{array},{text}," for array, text in held.items())
        return Part(f"LET({bindings}{shape},{ones},MAP({stretched},{function}))", True)

    def each(self, array: str, result: str) -> str:
        """`result` for each value of an array, which it calls `§`."""
        value = next(self.names)
        return f"MAP({array},LAMBDA({value},{result.replace('§', value)}))"

    def applied(self, name: str, parts: list[Part], whole: bool = False) -> Part:
        texts = [part.text for part in parts]
        computed = [part.is_array and not part.is_range for part in parts]
        if (any(computed) or name == "AGGREGATE") and (
            other := self.instead(name, texts, computed)
        ):
            return other
        spans = name == "INDEX" and any(text.strip() in ("", "0") for text in texts[1:])
        passed = (
            parts[-1:] if name == "LET" else parts * (name in _PASSES_ARRAY or name == "CHOOSE")
        )
        is_array = bool(_MAKES_ARRAY.fullmatch(name)) or any(part.is_array for part in passed)
        text = f"{name}({','.join(texts)})"
        if (name == "OFFSET" and len(texts) > 3) or (name == "INDIRECT" and ":" in texts[0]):
            return Part(text, whole, True)
        return Part(text, is_array or (spans and parts[0].is_array), spans and parts[0].is_range)

    def instead(self, name: str, texts: list[str], computed: list[bool]) -> Part | None:
        """Another way to say a call that the engine gets wrong when an array is a computed one."""
        given = [text.strip() for text in texts] + [""] * 4
        if name == "COUNT" and len(texts) == 1:
            return Part(f"SUM({self.each(texts[0], '1*ISNUMBER(§)')})")
        if _SKIPS_BOOLEANS.fullmatch(name) and computed[0]:
            numbers = self.each(texts[0], 'IF(ISLOGICAL(§),"",§)')
            return Part(f"{name}({','.join([numbers, *texts[1:]])})")
        if name == "AGGREGATE" and given[0] in _AGGREGATES and given[1] == "6" and len(texts) < 5:
            numbers = self.each(texts[2], 'IF(ISNUMBER(§),§,"")')
            return Part(f"{_AGGREGATES[given[0]]}({','.join([numbers, *texts[3:]])})")
        if name in ("TEXTJOIN", "CONCAT"):
            return self.joined(*(texts if name == "TEXTJOIN" else ['""', "TRUE", *texts]))
        if len(texts) < 2 or not computed[1] or given[1].startswith("{"):
            return None
        if name == "XLOOKUP":
            place = f"XMATCH({texts[0]},{texts[1]},{given[4] or 0},{given[5] or 1})"
            row, column = (f"CHOOSE{line}({texts[2]},{place})" for line in ("ROWS", "COLS"))
            found = f"IF(ROWS({texts[1]})>1,{row},{column})"
            return Part(f"IF(ISNA({place}),{given[3] or 'NA()'},{found})", True)
        if name == "LOOKUP" or (name == "MATCH" and given[2] == ("1" if len(texts) > 2 else "")):
            # The last value that is not larger, passing over errors.
            fits = self.each(texts[1], f"IF(TYPE(§)=TYPE({texts[0]}),§<=({texts[0]}),FALSE)")
            place = f"XMATCH(TRUE,{fits},0,-1)"
            return Part(place if name == "MATCH" else f"INDEX({given[2] or texts[1]},{place})")
        return None

    def joined(self, between: str, skips: str, *arrays: str) -> Part:
        text = '""'
        for array in arrays:
            so_far, value = next(self.names), next(self.names)
            is_skipped = f'AND({skips.strip() or "TRUE"},{value}="")'
            step = f"IF({is_skipped},{so_far},{so_far}&({between})&{value})"
            text = f"REDUCE({text},{array},LAMBDA({so_far},{value},{step}))"
        return Part(f"MID({text},LEN({between})+1,32767)")
