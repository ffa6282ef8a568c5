"""Dates and times of day, in file names, time stamps and a table's column."""

import contextlib
import datetime
import re
from collections.abc import Iterable

from lsalab.errors import InputError

Moment = tuple[datetime.date | None, datetime.time | None]

_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)")
_HALF_DAY = r"(?:\s?(?P<half>[ap])\.?m\b\.?)?"
_ZONE = (
    r"\s*(?P<zone>[a-z]{1,4}(?![a-z]))?"
    r"(?:\s*(?P<sign>[-+])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?!\d))?"
)
_TIME = re.compile(
    r"(?i)(?:T|\bat )?(?<![\d:])(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)|(?=\s?[ap]\.?m\b))"
    r"(?::(?P<second>\d\d(?:[.,]\d+)?))?" + _HALF_DAY + _ZONE
)
# A file's name cannot hold a colon.
_NAME_TIME = re.compile(
    r"(?i)(?: at |[-T_ ]|(?<=\d{8}))(?P<hour>\d\d|\d(?=[.:h]))[-_.:h]?(?P<minute>\d\d)"
    r"(?:[-_.:m]?(?P<second>\d\d))?(?!\d)"
    + _HALF_DAY
    + r"(?:(?P<sign>\+)(?P<hours>\d\d)(?P<minutes>\d\d))?"
)
_ZONE_HOURS = {
    **{"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3},
    **{"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7},
}
_UNIX_TIME = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")
_SERIAL, _SERIAL_ZERO = re.compile(r"[2-5]\d{4}([.,]\d+)?"), datetime.datetime(1899, 12, 30)
_ISO_START = re.compile(r"\d{4}-\d\d-\d\d")
_FILLER = re.compile(r"(?i)\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|\bof\b")
_YEAR_FIRST = "%y %m %d"
_FORMATS = (
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y", _YEAR_FIRST, "%Y%m%d"),
    *("%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y"),
)


class AmbiguousDates(InputError):
    """A column of dates has more than one reading."""


def _first_date(text: str) -> tuple[datetime.date | None, re.Match[str] | None]:
    """With what may be a time of day after it."""
    for found in _DATE.finditer(text):
        clock = _NAME_TIME.match(text, found.end())
        if clock or not text[found.end() : found.end() + 1].isdigit():
            with contextlib.suppress(ValueError):
                return datetime.date(int(found[1]), int(found[3]), int(found[4])), clock
    return None, None


def find_date(text: str) -> datetime.date | None:
    """The first year-month-day in a file name, document number or time stamp."""
    return _first_date(text)[0]


def find_time(text: str) -> datetime.time | None:
    """The first time of day in `text`, with its zone if it gives one."""
    with contextlib.suppress(ValueError):
        return _clock(found) if (found := _TIME.search(text)) else None
    return None


def _clock(found: re.Match[str]) -> datetime.time:
    parts = found.groupdict("")
    hour, seconds = int(parts["hour"]), float(parts["second"].replace(",", ".") or 0)
    if parts["half"]:
        hour = hour % 12 + (12 if parts["half"] in "pP" else 0)
    offset: float | None = _ZONE_HOURS.get(parts.get("zone", "").lower())
    if parts["sign"]:
        offset = int(parts["hours"]) + int(parts["minutes"] or 0) / 60
        offset = -offset if parts["sign"] == "-" else offset
    zone = None if offset is None else datetime.timezone(datetime.timedelta(hours=offset))
    minute, microsecond = int(parts["minute"] or 0), int(seconds % 1 * 1e6)
    return datetime.time(hour, minute, int(seconds), microsecond, zone)


def name_moments(names: Iterable[str]) -> list[Moment]:
    """The date in each file's name or folder, and the time of day that follows it.

    If any of those times is impossible they are serial numbers, and none is taken.
    """
    files = ((name, name.rpartition("/")[2]) for name in names)
    found = [_first_date(file if find_date(file) else path) for path, file in files]
    try:
        return [(date, _clock(clock) if clock else None) for date, clock in found]
    except ValueError:
        return [(date, None) for date, _ in found]


def read_dates(cells: list[str], *, serials: bool = False) -> list[Moment]:
    """The one reading that fits the whole column. A cell such as "n/a" has no date.

    With `serials`, a number such as 45365.5 counts days as a spreadsheet does.
    """
    moments: dict[str, Moment] = {}
    days = {}
    for cell in dict.fromkeys(cells):
        if stamp := _stamp(cell, serials):
            time = stamp.timetz()
            moments[cell] = stamp.date(), time if time != datetime.time() else None
        elif any(map(str.isdigit, cell)):
            days[cell] = _TIME.sub(" ", cell).strip()
    if days:
        dates = _one_reading(list(dict.fromkeys(days.values())), next(iter(days)))
        moments |= {cell: (dates[day], find_time(cell)) for cell, day in days.items()}
    return [moments.get(cell, (None, None)) for cell in cells]


def _stamp(cell: str, serials: bool) -> datetime.datetime | None:
    if serials and _SERIAL.fullmatch(cell):
        length = datetime.timedelta(days=float(cell.replace(",", ".")))
        return _SERIAL_ZERO + datetime.timedelta(seconds=round(length.total_seconds()))
    if seconds := _UNIX_TIME.fullmatch(cell):
        return datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC)
    try:
        return datetime.datetime.fromisoformat(cell) if _ISO_START.match(cell) else None
    except ValueError:
        return None


def _one_reading(days: list[str], example: str) -> dict[str, datetime.date]:
    # Three letters name a month, however it is spelled out.
    plain = [
        " ".join(re.findall(r"\d+|(?<![a-z])[a-z]{3}", _FILLER.sub("", d).lower())) for d in days
    ]
    readings = {}
    for pattern in _FORMATS:
        with contextlib.suppress(ValueError):
            readings[pattern] = tuple(datetime.datetime.strptime(d, pattern).date() for d in plain)
    spans = {pattern: max(dates) - min(dates) for pattern, dates in readings.items()}
    # With slashes or dots a short year seldom comes first: only if that draws the dates together.
    if "-" not in days[0] and _YEAR_FIRST in spans and spans[_YEAR_FIRST] > min(spans.values()):
        del readings[_YEAR_FIRST]
    if not readings:
        raise InputError(f"dates such as {example!r} are not all in one known form")
    if len(set(readings.values())) > 1:
        orders = {"%d": "day-first", "%m": "month-first", "%y": "year-first"}
        fitting = dict.fromkeys(orders.get(pattern[:2], "year-first") for pattern in readings)
        raise AmbiguousDates(f"dates such as {example!r} could be {' or '.join(fitting)}")
    return dict(zip(days, readings.popitem()[1], strict=True))
