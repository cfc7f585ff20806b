"""Times of day must stand in a source, and for the weekday that they are given for."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sverka.checks.prose.lookup import not_found
from sverka.checks.prose.statements import Statement, all_statements
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus, Place
from sverka.language.words_common import WEEKDAYS
from sverka.records.finding import Finding

CHECK = "time"
_CLOCK = re.compile(
    r"(?<![\d:.,])(2[0-4]|[01]?\d)(?:(?::([0-5]?\d)(?::\d\d)?|\.([0-5]\d))? ?([ap])\.?m\b"
    r"|:([0-5]?\d)(?::\d\d)?(?![\d:])|(?:\.([0-5]\d))? (?=Uhr|o'clock))",
    re.IGNORECASE,
)
_DAY = re.compile("|".join(f"({day})" for day in WEEKDAYS), re.IGNORECASE)
_RUNS = {
    re.compile(r"\bweekdays\b|werktags|по будням|в будни|工作日", re.IGNORECASE): range(5),
    re.compile(r"\bweekends\b|wochenende|выходны[ем]|[周週]末", re.IGNORECASE): range(5, 7),
    re.compile(r"daily|every day|(?:seven|7) days a week|täglich|ежедневно|每天", re.I): range(7),
}
_THROUGH = re.compile(r"s? ?(?:[-–—至到]|to|through|thru|until|bis|по|до) ?", re.IGNORECASE)
_QUALIFIED = re.compile(r"except|closed|vary|varying|außer|кроме|除", re.IGNORECASE)
MOST_OF_A_WEEK = 4
_ZONE = re.compile(r"\b(?:UTC|GMT|[ECMP][SD]?T|CES?T|MES?Z|МСК)\b")


@dataclass(frozen=True, slots=True)
class Clock:
    """A time of day, in minutes. One without a.m. or p.m. may be in either half of the day."""

    span: tuple[int, int]
    readings: frozenset[int]


def check_times(case: Case) -> Iterator[Finding]:
    if not len(case.sources):
        return
    given = {minute for clock in _clocks(case.task) for minute in clock.readings}
    for statement in all_statements(case):
        # A ratio such as 3:1 is no time, and a time in another zone is worked out.
        clocks = [c for c in _clocks(statement.text) if not _is_ratio(statement.text, c)]
        if not clocks or _ZONE.search(statement.text) or not statement.is_sentence:
            continue
        known = given | case.sources.once(_source_times)
        strange = [clock for clock in clocks if not clock.readings & known]
        if strange:
            yield not_found(case, statement, CHECK, strange[0].span, "time")
        elif finding := _check_days(case, statement, clocks):
            yield finding


def _clocks(text: str) -> list[Clock]:
    clocks = []
    for match in _CLOCK.finditer(text):
        hour, half = int(match[1]), (match[4] or "").lower()
        minute = int(match[2] or match[3] or match[5] or match[6] or 0)
        if half and hour <= 12:
            hours = {hour % 12 + 12 * (half == "p")}
        else:
            hours = {hour % 24, (hour + 12) % 24} if 0 < hour <= 12 else {hour % 24}
        clocks.append(Clock(match.span(), frozenset(h * 60 + minute for h in hours)))
    return clocks


def _is_ratio(text: str, clock: Clock) -> bool:
    return (
        bool(re.fullmatch(r"\d+:[1-9]", text[slice(*clock.span)]))
        or "ratio" in text.lower().split()
    )


def _source_times(sources: Corpus) -> set[int]:
    text = "\n".join(place.passage.text for place in sources.places())
    minutes = {minute for clock in _clocks(text) for minute in clock.readings}
    # Whole hours are often written bare or in words: "from 9 to 5", "at noon".
    bare = re.findall(r"\b(?:at|from|to|until|by|um|von|bis|в|с|до) (\d\d?)\b(?![.,:]\d)", text)
    bare += re.findall(r"(\d\d?)(?: ?[-–] ?\d\d? ?[ap]\.?m| ?[点點时時])", text)
    bare += ["12"] if re.search("noon|midnight|[Mm]ittag|Mitternacht|полдень|полноч", text) else []
    return minutes | {(int(hour) + half) % 24 * 60 for hour in bare for half in (0, 12)}


def _timetable(sources: Corpus) -> dict[int, list[tuple[Place, frozenset[int]]]]:
    """The times in each row or field that is about one weekday."""
    found: defaultdict[int, list[tuple[Place, frozenset[int]]]] = defaultdict(list)
    for place in sources.places():
        text = place.passage.text
        if place.passage.kind in ("row", "field", "item") and _DAY.match(text):
            minutes = frozenset(minute for clock in _clocks(text) for minute in clock.readings)
            for day in _days(text) if minutes else ():
                found[day].append((place, minutes))
    return found


def _days(text: str) -> list[int]:
    """The weekdays that a text names, with those inside a range."""
    days: list[int] = []
    end = 0
    for match in _DAY.finditer(text):
        day = (match.lastindex or 1) - 1
        if days and _THROUGH.fullmatch(text, end, match.start()):
            days += [(days[-1] + step) % 7 for step in range(1, (day - days[-1]) % 7)]
        days.append(day)
        end = match.end()
    return days or [day for pattern, run in _RUNS.items() if pattern.search(text) for day in run]


def _check_days(case: Case, statement: Statement, clocks: list[Clock]) -> Finding | None:
    """Each day that the sentence names must have at least one of its times, or of its spans."""
    days = _days(statement.text)
    if not days or _QUALIFIED.search(statement.text):
        return None
    spans = [
        (first, second)
        for first, second in pairwise(clocks)
        if _THROUGH.fullmatch(statement.text[first.span[1] : second.span[0]].lstrip("."))
    ]
    paired = {clock for span in spans for clock in span}
    spans += [(clock, clock) for clock in clocks if clock not in paired]
    timetable = case.sources.once(_timetable)
    for day in days:
        entries = timetable.get(day, [])
        # A timetable of most of the week leaves out the days on which there is nothing.
        if not entries and len(timetable) >= MOST_OF_A_WEEK and timetable.keys() & days:
            quotes = [listed[0][0].quote() for listed in timetable.values()]
            reason = f"{quotes[0].file} lists no times for one of these days."
            return statement.finding(CHECK, "suspect", reason, evidence=quotes)
        minutes = {minute for _, times in entries for minute in times}
        if entries and not any(a.readings & minutes and b.readings & minutes for a, b in spans):
            quote = entries[0][0].quote()
            reason = f"{quote.file} has other times for one of these days: {quote.quote}."
            return statement.finding(CHECK, "suspect", reason, evidence=[quote])
    return None
