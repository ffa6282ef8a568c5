"""What every structured format is reduced to, so that all are split by the same rules."""

import datetime
import re
from collections.abc import Iterable
from typing import NamedTuple

HEADING, ITEM, PARAGRAPH = "# ", "- ", ""

_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?!\d)")


class Prose(NamedTuple):
    """One document as a format's reader finds it. An empty `id` means the file's own name."""

    text: str
    title: str = ""
    date: datetime.date | None = None
    id: str = ""


def plain_text(blocks: Iterable[tuple[str, str]]) -> str:
    """(marker, text) pairs as paragraphs. A heading or list item is kept on one line."""
    paragraphs = []
    for marker, text in blocks:
        lines = [" ".join(line.split()) for line in text.strip().split("\n")]
        if any(lines):
            paragraphs.append(marker + (" " if marker else "\n").join(lines))
    return "\n\n".join(paragraphs)


def find_date(text: str) -> datetime.date | None:
    """The first year-month-day in a file name, document number or time stamp."""
    for year, _, month, day in _DATE.findall(text):
        try:
            return datetime.date(int(year), int(month), int(day))
        except ValueError:
            continue
    return None
