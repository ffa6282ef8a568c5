"""A table's rows as documents."""

import itertools
import re

from lsalab.document import Document
from lsalab.errors import InputError, about
from lsalab.readers.dates import AmbiguousDates, Moment, find_time, read_dates
from lsalab.readers.read_options import Notify, ReadOptions
from lsalab.readers.tables.cells import TEXT_NAMES, as_text, column_key
from lsalab.readers.tables.header import TOP_ROWS, count_extra_headers
from lsalab.readers.tables.table import Table, listed, records_table
from lsalab.readers.tables.text_column import TextColumnError, find_text_column

_DATE_NAME = re.compile(
    r"(?<![a-z])(?:date|datum|fecha|time|created|published|posted|sent|received|submitted)"
    r"(?:at|on|time|stamp)?(?![a-z])|(?<!up)(?<!candi)(?<!man)date$"
)
# These dates do not say when a row was written.
_OTHER_DATE = re.compile(r"birth|due|expir|deadline|join|hire")


def read_tables(
    tables: list[Table], name: str, source: str, options: ReadOptions, notify: Notify
) -> list[Document]:
    """Of a workbook's sheets, one with no text is skipped with a notice."""
    if len(tables) == 1:
        return _read_rows(_unwrapped(tables[0], options.wanted), name, source, options, notify)
    documents: list[Document] = []
    errors = []
    for table in tables:
        sheet, notices = f"sheet {table.sheet}", list[str]()
        try:
            with about(sheet):
                documents += _read_rows(
                    table, f"{name}#{table.sheet}", source, options, notices.append
                )
        except InputError as error:
            errors.append((len(table.cells), error))
        for notice in notices:
            notify(f"{sheet}: {notice}")
    # To pass over a sheet with a choice of columns could leave only the workbook's cover note.
    errors.sort(key=lambda entry: (not isinstance(entry[1], TextColumnError), -entry[0]))
    if errors:
        rows, first = errors[0]
        if not documents or (isinstance(first, TextColumnError) and rows >= len(documents)):
            raise first
    for _, skipped in errors:
        notify(f"skipped {skipped}")
    return documents


def _unwrapped(table: Table, wanted: tuple[str, ...]) -> Table:
    """A service often wraps its records in one object, as in {"count": 2, "results": [...]}."""
    if len(table.cells) != 1 or not set(wanted or TEXT_NAMES).isdisjoint(table.columns):
        return table
    lists = [cell for cell in table.cells[0] if isinstance(cell, list) and cell]
    inner = [items for items in lists if all(isinstance(item, dict) for item in items)]
    if len(inner) != 1:
        return table
    keyed = ({column_key(name): cell for name, cell in item.items()} for item in inner[0])
    return records_table((table.lines[0], record) for record in keyed)


def _read_rows(
    table: Table, name: str, source: str, options: ReadOptions, notify: Notify
) -> list[Document]:
    """Optional columns are `id`, `title` and a date.

    A row with no id is `name#N`. Stored scores depend on N, which counts the filled rows under the
    first header, and so is not the number that is cited.
    """
    if not any(table.cells):
        raise InputError("holds no sentences")
    places = list(itertools.accumulate(map(bool, table.cells), initial=1))
    if table.doubt:
        notify(table.doubt)
    if extra := count_extra_headers(table.sample(slice(TOP_ROWS))):
        table.cells[:extra] = [()] * extra
        notify(f"skipped {extra} more row(s) of the header, from row {table.numbers[0]}")
    column = table.require(options.wanted or [find_text_column(table)])
    if unread := [key for key in options.wanted if key != column and key in table.columns]:
        notify(f"read {column} and not {listed(unread)}, since a table has one column of text")
    texts = table.column(column)
    nested = next((at for at, text in enumerate(texts) if isinstance(text, list | dict)), None)
    if nested is not None:
        kind = type(texts[nested]).__name__
        raise InputError(f"row {table.numbers[nested]}: {column!r} is a {kind}, not text")
    empty = [table.numbers[at] for at, text in enumerate(texts) if text is None and table.cells[at]]
    if empty and not options.keep_empty:
        notify(f"skipped {len(empty)} row(s) with no {column}, the first at row {empty[0]}")
    ids = table.column("id" if column != "id" else "")
    # A merged text was written once, and counts once.
    table.spread_merged(without=column)
    titles = table.column("title" if column != "title" else "")
    moments = _moments(table, column, notify) or [(None, None)] * len(texts)
    rows = table.rows(without=column)
    fields = zip(texts, ids, titles, moments, rows, places, table.numbers, strict=False)
    return [
        Document(
            as_text(id) or f"{name}#{place}",
            as_text(text),
            as_text(title),
            date,
            source,
            time=time,
            row=number,
            metadata=others,
        )
        for text, id, title, (date, time), others, place, number in fields
        if text is not None or options.keep_empty
    ]


def _moments(table: Table, text_column: str, notify: Notify) -> list[Moment] | None:
    """From the first column that holds dates, with the times of day that another may hold."""
    names = [n for n in table.columns if _DATE_NAME.search(n) and not _OTHER_DATE.search(n)]
    unread = []
    for name in sorted((n for n in names if n != text_column), key=lambda name: name != "date"):
        try:
            moments = read_dates(list(map(as_text, table.column(name))), serials="date" in name)
        except InputError as error:
            # A column named "time" or "sent" may well hold something else.
            if "date" in name or isinstance(error, AmbiguousDates):
                unread.append(error)
            continue
        if not any(date for date, _ in moments):
            continue
        partner = name.replace("date", "time") if "date" in name else "time"
        if partner == name or partner not in names:
            return moments
        clock = list(map(as_text, table.column(partner)))
        times = {cell: find_time(cell) for cell in set(clock)}
        return [(date, time or times[at]) for (date, time), at in zip(moments, clock, strict=True)]
    if unread:
        notify(f"{unread[0]}; rows stay in file order. Use YYYY-MM-DD")
    return None
