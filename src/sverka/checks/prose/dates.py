"""Dates, years and version numbers must stand in a source, or follow from one."""

import re
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterator

from sverka.checks.prose.lookup import holding_all, not_found
from sverka.checks.prose.statements import Statement, all_statements
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.search import PassageIndex, search
from sverka.language.dates import YEAR, Date, find_dates
from sverka.language.words import content_words
from sverka.records.finding import Finding

DATE, VERSION = "date", "version-number"
_DURATION = re.compile(
    r"\b(?:days?|weeks?|months?|years?|tag(?:en?)?|wochen?|monat(?:en?)?|jahren"
    r"|дн(?:я|ей)|день|недел[а-я]+|месяц[а-я]*|лет)\b|[天周週]|[个個]月|[日年][内內后後前]",
    re.IGNORECASE,
)
# A writer may date the work, and propose dates of their own.
_OWN_DATE = re.compile(
    r"\b(?:date|prepared|written|today|propos|suggest|recommend|should|datum|stand\b|erstellt"
    r"|vorschlag|дата|подготовл|составл|предлага|рекоменд)|日期|建[议議]",
    re.IGNORECASE,
)
YEARS_AHEAD = 5
"""Plans and contract terms run this far past the years that their sources name."""


def check_dates(case: Case) -> Iterator[Finding]:
    if not len(case.sources):
        return
    given = find_dates(" ".join([case.task, *(document.name for document in case.sources)]))
    for statement in all_statements(case):
        for number in statement.numbers:
            strange = number.kind == "year" and not _year_is_near(case, int(number.value))
            if strange and not _OWN_DATE.search(statement.text):
                yield not_found(case, statement, DATE, (number.start, number.end), "year")
        if any(number.kind == "date" for number in statement.numbers):
            for date in find_dates(statement.text):
                if not any(date.same_day(other) for other in given):
                    yield _judge_date(case, statement, date)


def _judge_date(case: Case, statement: Statement, date: Date) -> Finding:
    span = (date.start, date.end)
    if found := _find_date(case.sources, statement, date):
        place, same = found
        quote = place.quote(place.passage.text[same.start : same.end])
        reason = f"The date stands in {quote.file}, {quote.locator}."
        return statement.finding(DATE, "supported", reason, span=span, evidence=[quote], stakes=0.3)
    if excuse := _excuse(case, statement, date):
        reason = f"No source holds this date, but {excuse}."
        return statement.finding(DATE, "unchecked", reason, span=span, stakes=0.3)
    return not_found(case, statement, DATE, span, "date")


def _find_date(sources: Corpus, statement: Statement, date: Date) -> tuple[Place, Date] | None:
    # The passages on the same subject give the better citation, and spare reading every date.
    for place in search(sources, statement.text):
        for other in find_dates(place.passage.text):
            if date.same_day(other):
                return place, other
    by_day = sources.once(_dates_by_day)
    for _, month, day in date.readings:
        for place, other in by_day.get((month, day), {}).values():
            if date.same_day(other):
                return place, other
    return None


def _dates_by_day(sources: Corpus) -> dict[tuple[int, int], dict[int, tuple[Place, Date]]]:
    """The first mention of each date, by month and day and then by year."""
    found: defaultdict[tuple[int, int], dict[int, tuple[Place, Date]]] = defaultdict(dict)
    for place in sources.places():
        for date in find_dates(place.passage.text):
            for year, month, day in date.readings:
                found[month, day].setdefault(year, (place, date))
    return found


def _excuse(case: Case, statement: Statement, date: Date) -> str:
    """How a writer could rightly have come by a date that no source states."""
    last_day = monthrange(date.year or 2001, date.month)[1]
    if date.day in (1, last_day) and (not date.year or _year_is_near(case, date.year)):
        return "it may be the first or last day of a period that they name"
    by_day = case.sources.once(_dates_by_day)
    if _DURATION.search(statement.text) and by_day:
        return "it may be counted from another"
    earlier = [
        year for day in (date.day, date.day + 1) for year in by_day.get((date.month, day), ())
    ]
    if statement.place.passage.kind == "row" and any(year < date.year for year in earlier):
        return "it may be the anniversary of one that they hold"
    alone = len(content_words(statement.text[: date.start] + statement.text[date.end :])) < 2
    in_letterhead = statement.place.index < 4 and not statement.text.endswith((".", "。"))
    if _OWN_DATE.search(statement.text) or alone or in_letterhead:
        return "it may be the writer's own"
    return ""


def _year_is_near(case: Case, year: int) -> bool:
    years = case.once(_known_years)
    return any(known in years for known in range(year - YEARS_AHEAD, year + 2))


def _known_years(case: Case) -> frozenset[int]:
    words = " ".join(case.sources.once(PassageIndex).vocabulary)
    text = " ".join([words, case.task, *(document.name for document in case.sources)])
    years = {int(year) for year in re.findall(rf"(?<!\d){YEAR}(?!\d)", text)}
    if not years:
        # Only short forms are left to look for, such as FY25 and 03/04/25.
        short = re.compile(r"(?:FY ?|Q\d[ '’]|\d[./]\d\d?[./])(\d\d)\b")
        texts = (place.passage.text for place in case.sources.places())
        years = {2000 + int(year) for text in texts for year in short.findall(text)}
    return frozenset(years)


def check_versions(case: Case) -> Iterator[Finding]:
    if not len(case.sources):
        return
    given = " ".join([case.task, *(document.name for document in case.sources)])
    for statement in all_statements(case):
        for number in statement.numbers:
            # Bare dotted digits at the start of a line number a section.
            if number.kind != "version" or "." not in number.text or not number.start:
                continue
            if number.text in given:
                continue
            span = (number.start, number.end)
            if found := _find_version(case.sources, number.text):
                place, written = found
                reason = f"The version stands in {place.document.name}, {place.passage.locator}."
                evidence = [place.quote(written)]
                yield statement.finding(VERSION, "supported", reason, span=span, evidence=evidence)
            else:
                yield not_found(case, statement, VERSION, span, "version")


def _find_version(sources: Corpus, version: str) -> tuple[Place, str] | None:
    """Version 3.11 is held by 3.11.4, and 2.0 by 2.0.0, but 3.1 is not held by 3.11."""
    vocabulary = sources.once(PassageIndex).vocabulary
    longer = [word for word in vocabulary if word.startswith(f"{version}.")]
    for word, written in zip([*content_words(version), *longer], [version, *longer], strict=False):
        for place in holding_all(sources, [word]):
            if written in place.passage.text:
                return place, written
    return None
