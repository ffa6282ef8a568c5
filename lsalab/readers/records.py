"""Rows of a CSV file and objects of a JSON Lines file, as people and spreadsheets save them."""

import csv
import io
import itertools
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from lsalab import limits
from lsalab.errors import InputError

Record = tuple[int, dict[str, Any]]

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 50
# Between records: white space, commas, comment lines, and the fence of a pasted code block.
_GAP = re.compile(r"(?:[\s,\ufeff\x1a]+|(?:#|//|```)[^\r\n]*)*+")


def column_key(name: object) -> str:
    """Column names match whatever their case and spacing."""
    return " ".join(str(name).replace("\ufeff", "").split()).casefold()


def no_column(wanted: Sequence[str], found: Sequence[object]) -> InputError:
    names = ", ".join(str(name)[:30] for name in found[:12])
    return InputError(f"has no column named {wanted[0]!r} (found: {names or 'none'})")


def _rows(text: str, separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(limits.FILE_BYTES)
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_header(text: str, wanted: Sequence[str]) -> tuple[str, int]:
    """The separator, and how many rows stand above the row that names a wanted column."""
    top = text[:100_000]
    starts = {
        sep: list(itertools.islice(_rows(top, sep), _HEADER_SEARCH_ROWS)) for sep in _SEPARATORS
    }
    for name in wanted:
        found = [
            (place, -len(row), order, separator)
            for order, (separator, rows) in enumerate(starts.items())
            for place, row in enumerate(rows)
            if name in map(column_key, row)
        ]
        if found:
            place, *_, separator = min(found)
            return separator, place
    first: list[str] = max((next(filter(any, rows), []) for rows in starts.values()), key=len)
    raise no_column(wanted, first)


def csv_records(text: str, wanted: Sequence[str]) -> Iterator[Record]:
    """Each row with its line number. The header is the first row with one of `wanted`."""
    separator, above = _find_header(text, wanted)
    rows = _rows(text, separator, strict=True)
    line = 1
    try:
        header = [column_key(name) for name in next(itertools.islice(rows, above, None))]
        for name in wanted:
            if header.count(name) > 1:
                raise InputError(f"has two columns named {name!r}")
        line = rows.line_num + 1
        for row in rows:
            if len(header) == 1:
                # With one column, a comma can only be part of the text.
                row = [f"{separator} ".join(filter(None, row))]
            elif any(cell.strip() for cell in row[len(header) :]):
                raise InputError(
                    f"line {line} has {len(row)} fields and the header has {len(header)}; "
                    f"put quotes around text that holds {separator!r}"
                )
            is_header_again = (
                len(row[0] if row else "") < 100 and list(map(column_key, row)) == header
            )
            if any(cell.strip() for cell in row) and not is_header_again:
                yield line, dict(zip(header, row, strict=False))
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line} has a stray or unclosed quotation mark ({error})") from None


def json_records(text: str) -> Iterator[Record]:
    """Each object with its line number: one a line, indented over several, or in an array."""
    decoder = json.JSONDecoder(strict=False)
    line, position, counted = 1, 0, 0
    while (position := _GAP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            cause = getattr(error, "msg", "too deep or too long")
            raise InputError(
                f"line {getattr(error, 'lineno', line)} is not JSON: {cause}"
            ) from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise InputError(f"line {line} is not a JSON object")
            yield line, {column_key(name): cell for name, cell in record.items()}
