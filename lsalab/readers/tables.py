"""A table's rows as documents."""

import re
from collections.abc import Callable

from lsalab.document import Document
from lsalab.errors import InputError, about
from lsalab.readers.cells import as_text, column_key
from lsalab.readers.columns import TextColumnError, find_text_column
from lsalab.readers.dates import AmbiguousDates, Moment, find_time, read_dates
from lsalab.readers.records import Row, Table

Notify = Callable[[str], None]

_DATE_NAME = re.compile(
    r"(?<![a-z])(?:date|datum|fecha|time|created|published|posted|sent|received|submitted)"
    r"(?:at|on|time|stamp)?(?![a-z])|(?<!up)(?<!candi)(?<!man)date$"
)
# These dates do not say when a row was written.
_OTHER_DATE = re.compile(r"birth|due|expir|deadline|join|hire")


def read_tables(
    tables: list[Table], name: str, text_column: str | None, notify: Notify
) -> list[Document]:
    """Of a workbook's sheets, one with no text is skipped with a notice."""
    documents: list[Document] = []
    errors = []
    for table in tables:
        if not table.sheet:
            documents += _read_rows(table, name, text_column, notify)
            continue
        try:
            with about(f"sheet {table.sheet}"):
                documents += _read_rows(table, f"{name}#{table.sheet}", text_column, notify)
        except InputError as error:
            errors.append((len(table.cells), error))
    # With the largest sheet unread, the result would be the workbook's cover note.
    size, largest = max(errors, key=lambda entry: entry[0], default=(0, None))
    is_open_choice = isinstance(largest, TextColumnError) and size >= len(documents)
    if largest and (is_open_choice or not documents):
        raise largest
    for _, skipped in errors:
        notify(f"skipped {skipped}")
    return documents


def _read_rows(table: Table, name: str, text_column: str | None, notify: Notify) -> list[Document]:
    """Optional columns are `id`, `title` and a date. A row with no id is `name#N`."""
    if not table.cells:
        raise InputError("holds no sentences")
    column = find_text_column(table) if text_column is None else column_key(text_column)
    table.require(column)
    rows = table.rows()
    date_columns = _date_columns([each for each in table.columns if each != column])
    wanted = [column, "id", "title", *date_columns]
    texts, ids, titles, *dates = _cells(rows, wanted)
    if column in ("id", "title"):
        (ids if column == "id" else titles)[:] = [None] * len(rows)
    nested = next((at for at, text in enumerate(texts) if isinstance(text, list | dict)), None)
    if nested is not None:
        kind = type(texts[nested]).__name__
        raise InputError(f"line {table.lines[nested]}: {column!r} is a {kind}, not text")
    empty = [line for line, text in zip(table.lines, texts, strict=True) if text is None]
    if 0 < len(empty) < len(rows):
        notify(f"skipped {len(empty)} row(s) with no {column}, the first at line {empty[0]}")
    moments = _moments(dict(zip(date_columns, dates, strict=True)), notify) or [(None, None)] * len(
        rows
    )
    fields = zip(texts, ids, titles, moments, table.rows(without=column), strict=True)
    return [
        Document(
            as_text(id) or f"{name}#{place}",
            str(text),
            as_text(title),
            date,
            time=time,
            row=place,
            metadata=others,
        )
        for place, (text, id, title, (date, time), others) in enumerate(fields, 1)
        if text is not None
    ]


def _cells(rows: list[Row], columns: list[str]) -> list[list[object]]:
    """These columns' cells, taken row by row so that each row is unpacked once."""
    present = [name for name in columns if name in rows[0]]
    found = zip(*([row[name] for name in present] for row in rows), strict=True)
    by_name = dict(zip(present, found, strict=True))
    return [list(by_name.get(name) or [None] * len(rows)) for name in columns]


def _date_columns(columns: list[str]) -> list[str]:
    found = [name for name in columns if _DATE_NAME.search(name) and not _OTHER_DATE.search(name)]
    return sorted(dict.fromkeys(found), key=lambda name: name != "date")


def _moments(columns: dict[str, list[object]], notify: Notify) -> list[Moment] | None:
    """From the first column that holds dates, with the times of day that another may hold."""
    written = {name: [as_text(cell) for cell in cells] for name, cells in columns.items()}
    for name, cells in written.items():
        try:
            moments = read_dates(cells)
        except InputError as error:
            if "date" in name or isinstance(error, AmbiguousDates):
                notify(f"{error}; rows stay in file order. Use YYYY-MM-DD")
                return None
            continue
        if not any(date for date, _ in moments):
            continue
        clock = written.get(name.replace("date", "time") if "date" in name else "time")
        if clock is None or clock is cells:
            return moments
        times = {cell: find_time(cell) for cell in set(clock)}
        return [(date, time or times[at]) for (date, time), at in zip(moments, clock, strict=True)]
    return None
