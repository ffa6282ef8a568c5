"""What a researcher's tables share, whether they hold articles or a system's summaries."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from lsalab.errors import InputError, about
from lsalab.readers import JSON, Record, as_text, column_key, json_records, read_text, table_records

TABLES = (".csv", ".tsv", ".parquet", ".xlsx", ".xls", ".ods")
ID_NAMES = (("id",), ("topic id", "doc id", "document id", "article id", "example id"))

_MOST_NAMED = 12


def some(names: Sequence[str]) -> str:
    """Names in a line that stays readable however many there are."""
    rest = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + rest


def read_rows(source: Any, wanted: Sequence[str]) -> list[Record]:
    """From a DataFrame or a file, which is JSON unless its name says otherwise."""
    if not isinstance(source, Path) or source.suffix.lower() in TABLES:
        return table_records(source, wanted)
    text = read_text(source)
    with about(source):
        try:
            return list(json_records(text))
        except InputError as error:
            if source.suffix.lower() in JSON:
                raise
            raise InputError(f"{error}; any other table must end in {some(TABLES)}") from None


def column_names(records: Iterable[Record]) -> list[str]:
    names = list(dict.fromkeys(name for _, record in records for name in record))
    if not names:
        raise InputError("holds no rows")
    return names


def find_column(
    columns: list[str],
    given: str | None,
    usual: Iterable[Sequence[str]],
    role: str,
    *,
    required: bool = True,
) -> str:
    """The `given` column, or the one with a `usual` name; "" if there is none to be had."""
    if given is not None:
        if column_key(given) not in columns:
            raise InputError(f"has no column {given!r} for the {role} (found: {some(columns)})")
        return column_key(given)
    advice = f"name one with {role}= or --{role.removesuffix('s')}-column"
    if role == "summaries":
        advice = "name the right one 'prediction'"
    for group in usual:
        found = [name for name in columns if name.replace("_", " ") in group]
        if len(found) > 1:
            raise InputError(f"the {role} could be in {' or '.join(found)}; {advice}")
        if found:
            return found[0]
    if required:
        raise InputError(f"no column has a usual name for the {role} ({some(columns)}); {advice}")
    return ""


def as_id(cell: Any) -> str:
    """A spreadsheet, or a column with a gap, turns 7 into 7.0."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else as_text(cell)
