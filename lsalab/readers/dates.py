"""Dates, in file names and time stamps."""

import datetime
import re

_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")


def find_date(text: str) -> datetime.date | None:
    """The first year-month-day in a file name, document number or time stamp."""
    for year, _, month, day in _DATE.findall(text):
        try:
            return datetime.date(int(year), int(month), int(day))
        except ValueError:
            continue
    return None
