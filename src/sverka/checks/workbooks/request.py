"""What the task asks of a workbook: where the answer goes, and whether it is to be audited."""

import re
from functools import partial
from pathlib import PurePosixPath

from sverka.checks.workbooks.origin import origin_of
from sverka.checks.workbooks.sheets import Sheet, Workbook, delivered
from sverka.documents.workbook.addresses import Area, parse_area

MOST_ANSWERS = 200_000

_CELLS = r"(?<![A-Za-z\d$])\$?[A-Z]{1,3}\$?\d{1,7}(?::\$?[A-Z]{1,3}\$?\d{1,7})?(?![A-Za-z\d(])"
_PLACE = re.compile(rf"(?:[^!\n,;]{{1,40}}!)?({_CELLS})")
_MORE = re.compile(rf"\s*(?:[,;、和]|,? ?(?:and|und|и) )\s*({_PLACE.pattern})")
_CELL_WORDS = r"(?:the )?(?:cells?|range|Zellen?|Bereich|ячейк\w+|диапазон\w*|单元格|區域|区域)"
# The first kind that the task uses decides, since "fill" often speaks of an example.
_ASKS = [
    r"answers?(?: \w+){0,3}? (?:in|into|at|to|position:?)|Antwort\w* in"
    r"|ответ\w*(?: \w+)? в|答案\w{0,3}[在到入]",
    r"(?:results?|outputs?|formulas?)(?: \w+){0,3}? (?:in|into)"
    r"|(?:fill|populate|complete)(?: in| out)?"
    r"|(?:Ergebnis|Formel)\w* in|[Ff]ülle\w*(?: Sie)?|(?:результат|формул)\w*(?: \w+)? в|заполни\w*"
    r"|[结結]果\w{0,3}[在到入]|填[写寫入充]",
]
_AUDIT = re.compile(
    r"\b(?:audit|debug|(?:fix|find|correct|repair|check)\w*(?: \w+){0,4} "
    r"(?:errors?|mistakes?|bugs?))|\bFehler\b|ошибк|[错錯][误誤]",
    re.I,
)
_RESHAPING = re.compile(
    r"\b(?:sort|delet|remov|insert|dedup|clean|re(?:arrang|order|structur|nam|plac)|transpos|merg|mov(?:e|ing)"
    r"|convert|lösch|entfern|einfüg|bereinig|ersetz|verschieb|сортир|отсортир|удали|встав|очист"
    r"|замени|перенес|переимен)|排序|[删刪]除|插入|去重|清[理洗]|替[换換]|移[动動]",
    re.I,
)
_EDITING = re.compile(
    r"\b(?:update|fill|complete|finish|edit|modify|extend|fix|aktualisier|ergänz|vervollständig"
    r"|обнови|заполни|дополни|исправ)|更新|填[写寫入充]|[补補][全充]|修改",
    re.I,
)
# Quarters and half-years look like cells.
_PERIOD = re.compile(r"Q[1-4]|H[12]|FY\d+")


def is_audit(task: str) -> bool:
    """Whether the faults that the input already had are the rollout's to mend."""
    return not task.strip() or bool(_AUDIT.search(task))


def wants_formulas(task: str) -> bool:
    return bool(re.search(r"formula|formel|формул|公式", task, re.I))


def is_to_keep(book: Workbook, source: Workbook) -> bool:
    """Whether the task is to work within the given workbook, and to leave its cells in place.

    A new workbook may hold a sheet copied from a source, and do with it as it likes.
    """
    task = book.case.task
    is_same = PurePosixPath(source.document.name).stem in book.document.name
    is_edit = is_same or bool(book.once(answer_ranges) or _EDITING.search(task))
    return is_edit and not _RESHAPING.search(task)


def answer_ranges(book: Workbook) -> list[tuple[Sheet, Area]]:
    """The cells in which the task wants the answer. Use through `book.once`."""
    found = []
    for written, area in _asked(book.case.task):
        named = [s for s in book if written.casefold().endswith(s.name.strip().casefold())]
        sheets = sorted(named, key=lambda sheet: -len(sheet.name)) if written else list(book)
        if sheets and area.size <= MOST_ANSWERS:
            found.append((max(sheets[:1] if written else sheets, key=partial(_fit, area)), area))
    return found


def is_answer(sheet: Sheet, row: int, column: int) -> bool:
    return any(s is sheet and a.holds(row, column) for s, a in sheet.book.once(answer_ranges))


def _asked(task: str) -> list[tuple[str, Area]]:
    """Each range, after the words that end in its sheet's name."""
    for words in _ASKS:
        places = []
        for ask in re.finditer(rf"(?:{words})\s*(?:{_CELL_WORDS}\s*)?", task, re.I):
            match = _PLACE.match(task, ask.end())
            while match:
                places.append(match[match.re.groups - 1])
                match = _MORE.match(task, match.end())
        found = []
        for sheet, _, cells in (place.rpartition("!") for place in places):
            if (area := parse_area(cells)) and (sheet or not _PERIOD.fullmatch(cells)):
                found.append((sheet.rstrip("'’ "), area))
        if found:
            return list(dict.fromkeys(found))
    return []


def _fit(area: Area, sheet: Sheet) -> tuple[int, bool]:
    """A range with no sheet is on the one where most rollouts wrote into it, or on the first."""
    writers = 0
    for book in sheet.book.case.once(delivered):
        if own := book.sheets.get(sheet.name):
            origin = origin_of(own)
            writers += any(not origin or not origin.has(cell) for cell in own.within(area))
    return writers, not sheet.table.hidden
