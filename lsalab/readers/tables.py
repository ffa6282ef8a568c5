"""A table with a text column: each row is a document."""

import datetime
import re
from collections.abc import Callable, Iterable
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers.records import Record, column_key, no_column

_TEXT_COLUMNS = ("text", "body", "content", "article", "document", "abstract", "comment")
_DATE_FORMATS = (
    "%Y %m %d",
    "%d %m %Y",
    "%m %d %Y",
    "%d %m %y",
    "%m %d %y",
    "%Y%m%d",
    "%d %b %Y",
    "%d %B %Y",
    "%b %d %Y",
    "%B %d %Y",
    "%d %b %y",
)
_TIME = re.compile(r"[T ]+\d{1,2}:\d\d.*")


def text_columns(named: str | None) -> tuple[str, ...]:
    return (column_key(named),) if named else _TEXT_COLUMNS


def read_rows(
    records: Iterable[Record], name: str, wanted: tuple[str, ...], notify: Callable[[str], None]
) -> list[Document]:
    """Optional columns are `id`, `title` and `date`. A row with no id is `name#N`."""
    rows = list(records)
    columns = list(dict.fromkeys(column for _, row in rows for column in row))
    column = next((each for each in wanted if each in columns), None)
    if column is None:
        raise no_column(wanted, columns) if rows else InputError("holds no sentences")
    for line, row in rows:
        if isinstance(row.get(column), list | dict):
            raise InputError(f"line {line}: {column!r} is a {type(row[column]).__name__}, not text")
    empty = [str(line) for line, row in rows if not _cell(row, column)]
    rows = [(line, row) for line, row in rows if _cell(row, column)]
    if empty and rows:
        notify(f"skipped {len(empty)} row(s) with no {column}, the first at line {empty[0]}")
    dates = _dates([_cell(row, "date") for _, row in rows], notify)
    return [
        Document(
            _cell(row, "id") or f"{name}#{place}",
            _cell(row, column),
            _cell(row, "title"),
            date,
            row=place,
        )
        for place, ((_, row), date) in enumerate(zip(rows, dates, strict=True), 1)
    ]


def _cell(row: dict[str, Any], column: str) -> str:
    return "" if row.get(column) is None else str(row[column]).strip()


def _dates(cells: list[str], notify: Callable[[str], None]) -> list[datetime.date | None]:
    """The one reading that fits the whole column. 01/02/2024 alone has two, so it gives none."""
    plain = {cell: " ".join(re.split(r"[-/., ]+", _TIME.sub("", cell))) for cell in cells if cell}
    readings = []
    for pattern in _DATE_FORMATS:
        try:
            parsed = {c: datetime.datetime.strptime(v, pattern).date() for c, v in plain.items()}
        except ValueError:
            continue
        if parsed not in readings:
            readings.append(parsed)
    if len(readings) != 1:
        cause = "could be day-first or month-first" if readings else "are not all in one known form"
        notify(
            f"dates such as {next(iter(plain))!r} {cause}; rows stay in file order. Use YYYY-MM-DD"
        )
        readings = [{}]
    return [readings[0].get(cell) for cell in cells]
