"""Dates, which a workbook stores as a count of days."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta

# Not from `calendar`, whose names follow the locale of the machine.
_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
_LAST_DAY = 2_957_003


def _epoch(serial: float, from_1904: bool) -> datetime:
    if from_1904:
        return datetime(1904, 1, 1)
    # Excel counts a 29 February 1900 that never was.
    return datetime(1899, 12, 31 if serial < 60 else 30)


def _moment(serial: float, from_1904: bool) -> datetime:
    return _epoch(serial, from_1904) + timedelta(seconds=round(serial * 86400))


def from_serial(serial: float, from_1904: bool = False) -> datetime | date | time | float:
    """The date or time that a number stands for, or the number if it can be neither."""
    if not 0 <= serial <= _LAST_DAY:
        return serial
    moment = _moment(serial, from_1904)
    if serial < 1:
        return moment.time()
    return moment if serial % 1 else moment.date()


def to_serial(value: datetime | date | time, from_1904: bool = False) -> float:
    """The number that a workbook stores for a date or time."""
    if isinstance(value, time):
        return (value.hour * 3600 + value.minute * 60 + value.second) / 86400
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    early = moment.year <= 1900 and moment.month < 3
    return (moment.replace(tzinfo=None) - _epoch(0 if early else 60, from_1904)) / timedelta(days=1)


def date_writer(parts: list[tuple[str, str]], from_1904: bool) -> Callable[[float], str]:
    """Shows a number in a date format, given as pairs of a code or else literal text."""
    codes = [code for code, _ in parts if code]
    twelve_hours = "am/pm" in codes or "a/p" in codes
    # `m` is the minute after an hour or before a second, and the month anywhere else.
    units = [code.lstrip("[")[0] for code in codes]
    minutes = {
        index
        for index, code in enumerate(codes)
        if code in ("m", "mm")
        and (units[index - 1 : index] == ["h"] or units[index + 1 : index + 2] == ["s"])
    }
    named = iter("n" * len(code) if i in minutes else code for i, code in enumerate(codes))
    parts = [(next(named) if code else "", text) for code, text in parts]

    def write(serial: float) -> str:
        if serial > _LAST_DAY:
            return f"{serial:.15g}"
        moment = _moment(serial, from_1904)
        return "".join(
            _field(code, moment, twelve_hours) if code else text for code, text in parts
        ).strip()

    return write


def _field(code: str, moment: datetime, twelve_hours: bool) -> str:
    unit, size = code.lstrip("[")[0], len(code)
    if unit == "a":
        return "AM" if moment.hour < 12 else "PM"
    if unit == "y":
        return str(moment.year)[0 if size > 2 else 2 :]
    if unit in "md" and size > 2:
        name = _MONTHS[moment.month - 1] if unit == "m" else _DAYS[moment.weekday()]
        return name if size == 4 else name[:3]
    hour = (moment.hour % 12 or 12) if twelve_hours else moment.hour
    fields = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}
    return str(fields[unit]).zfill(min(size, 2))
