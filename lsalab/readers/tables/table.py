"""A table of any format as named columns and numbered rows."""

import bisect
import functools
import itertools
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from lsalab.errors import InputError
from lsalab.readers.tables.cells import as_text, column_key
from lsalab.readers.tables.header import TOP_ROWS, extent, find_header, is_plainly_header
from lsalab.support import limits
from lsalab.support.progress import progress

T = TypeVar("T")
Record = tuple[int, dict[str, Any]]
# A row's cells, or those cells joined by _JOINT: a string for each would take ten times the memory.
Cells = Sequence[Any] | str

_JOINT = "\x1f"
_QUICK_CHARACTERS = 10_000_000
_NAMES_SHOWN, _NAME_CHARACTERS_SHOWN = 12, 40
# Between records: white space, commas, comment lines, and the fence of a pasted code block.
_GAP = re.compile(r"(?:[\s,\ufeff\x1a]+|(?:#|//|```)[^\r\n]*)*+")


@functools.lru_cache(maxsize=1)
def _unpack(packed: str) -> list[str]:
    return packed.split(_JOINT)


def _cell(cells: Sequence[Any], place: int) -> Any:
    cell = cells[place] if place < len(cells) else None
    return (cell.strip() or None) if isinstance(cell, str) else cell


class Row(Mapping[str, Any]):
    """A row's cells by their columns' keys. An empty cell is None."""

    __slots__ = ("_cells", "_places")

    def __init__(self, places: Mapping[str, int], cells: Cells) -> None:
        self._places, self._cells = places, cells

    def __getitem__(self, column: str) -> Any:
        place = self._places[column]
        cells = _unpack(self._cells) if isinstance(self._cells, str) else self._cells
        return _cell(cells, place)

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __repr__(self) -> str:
        return repr(dict(self))


class Merge(NamedTuple):
    """A cell that covers the rows numbered `first` to `last`, in the column at this place."""

    column: int
    first: int
    last: int


@dataclass
class Table:
    """`columns` are keys, in order. `lines` has each row's line in the file, and `numbers` the
    number that a spreadsheet shows beside it. `doubt` is a notice about a header that may be data.

    A row with nothing in it, such as ",,", has no `cells`. A blank line is no row.
    """

    columns: list[str]
    lines: Sequence[int]
    cells: list[Cells]
    numbers: Sequence[int] = ()
    sheet: str = ""
    merges: Sequence[Merge] = ()
    doubt: str = ""

    def spread_merged(self, without: str | None = None) -> None:
        """Give each row the merged cells that cover it."""
        for column, first, last in self.merges:
            top = bisect.bisect_left(self.numbers, first)
            is_in_table = first in self.numbers[top : top + 1] and 0 <= column < len(self.columns)
            if not is_in_table or self.columns[column] == without:
                continue
            for at in range(top + 1, bisect.bisect_right(self.numbers, last)):
                if cells := self.cells[at]:
                    value = _cell(self.cells[top], column)
                    self.cells[at] = (*cells[:column], value, *cells[column + 1 :])

    def rows(self, without: str | None = None) -> list[Row]:
        places: dict[str, int] = {}
        for place, name in enumerate(self.columns):
            places[f"{name} ({place + 1})" if name in places else name] = place
        places.pop(without or "", None)
        return [Row(places, cells) for cells in self.cells]

    def sample(self, places: slice) -> dict[str, Sequence[Any]]:
        """Each column's cells in some of the rows."""
        rows = Table(self.columns, (), self.cells[places]).rows()
        columns = zip(*(list(row.values()) for row in rows), strict=True)
        return dict(zip(rows[0], columns, strict=True))

    def column(self, name: str) -> list[Any]:
        """Its cells; all None if there is no such column."""
        if name not in self.columns:
            return [None] * len(self.cells)
        place = self.columns.index(name)
        return [
            _cell(cells.split(_JOINT, place + 1) if isinstance(cells, str) else cells, place)
            for cells in self.cells
        ]

    def records(self) -> Iterator[Record]:
        self.spread_merged()
        for line, cells, row in zip(self.lines, self.cells, self.rows(), strict=True):
            if cells:
                yield line, dict(row)

    def require(self, names: Sequence[str]) -> str:
        """The first of these columns that it has."""
        name = next((name for name in names if name in self.columns), None)
        if name is None:
            asked = " or ".join(map(repr, names))
            raise InputError(f"has no column named {asked} (found: {listed(self.columns)})")
        if self.columns.count(name) > 1:
            raise InputError(f"has two columns named {name!r}")
        return name


def listed(columns: Sequence[str]) -> str:
    return ", ".join(name[:_NAME_CHARACTERS_SHOWN] for name in columns[:_NAMES_SHOWN]) or "none"


def grid_table(
    grid: Iterator[tuple[int, Sequence[Any]]], wanted: Sequence[str], separator: str = ""
) -> Table:
    """The table in numbered rows of cells, which are all strings if a `separator` divided them."""
    top = list(itertools.islice(grid, TOP_ROWS))
    written = [[as_text(cell) for cell in cells] for _, cells in top]
    place = find_header(written, wanted)
    header = [] if place is None else written[place]
    width = max(map(len, written), default=0) if place is None else len(header)
    limits.check(width, limits.TABLE_COLUMNS, "columns")
    keys = [column_key(name) for name in header]
    named = extent(header)
    lines, numbers, rows, reach = [], [], [], named
    start = 0 if place is None else place + 1
    # A quoted cell may take several lines, and is still in one row.
    first = top[0][0] if top and not separator else 1
    for number, (line, cells) in enumerate(itertools.chain(top[start:], grid), first + start):
        if len(cells) > named:
            reach = max(reach, filled := extent([as_text(cell) for cell in cells]))
            if filled > width:
                raise InputError(
                    f"line {line} has {len(cells)} fields and the header has {width}; "
                    f"put quotes around text that holds {separator!r}"
                )
        is_header_again = named and cells and cells[named - 1 : named] == header[named - 1 : named]
        if is_header_again and [column_key(cell) for cell in cells[:named]] == keys[:named]:
            continue
        if any(map(str.strip if separator else as_text, cells)):
            rows.append(_packed(cells) if separator else cells)
        elif len(cells) > 1:
            rows.append(())
        else:
            continue
        lines.append(line)
        numbers.append(number)
    keys += [""] * (reach - len(keys))
    columns = [key or f"column {at}" for at, key in enumerate(keys[:reach], 1)]
    table = Table(columns, lines, rows, numbers)
    if header and set(wanted).isdisjoint(keys) and not is_plainly_header(header, written[start:]):
        table.doubt = (
            f"took row {first + start - 1} ({listed(header[:named])}) for the header; "
            "if it is data, add a header above it"
        )
    return table


def _packed(cells: Sequence[str]) -> Cells:
    packed = _JOINT.join(cells)
    return packed if packed.count(_JOINT) == len(cells) - 1 else cells


def watched(rows: Iterator[T], text: str) -> Iterator[T]:
    """The rows of `text`, if they are not too many; with a progress bar, if they need one."""
    lines = text.count("\n") or text.count("\r")
    limits.check(lines, limits.TABLE_LINES, "lines")
    if len(text) < _QUICK_CHARACTERS:
        return rows
    return iter(progress(rows, total=lines, desc="Reading", unit="row"))


def json_table(text: str) -> Table:
    return records_table(watched(json_records(text), text))


def json_records(text: str) -> Iterator[Record]:
    """Each object with its line number: one a line, indented over several, or in an array."""
    decoder = json.JSONDecoder(strict=False, parse_constant=lambda _: None)
    key = functools.cache(column_key)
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
            yield line, {key(name): cell for name, cell in record.items()}


def records_table(records: Iterable[Record]) -> Table:
    places: dict[str, int] = {}
    lines: list[int] = []
    rows: list[Cells] = []
    for line, record in records:
        for name in record:
            places.setdefault(name, len(places))
        limits.check(len(places), limits.TABLE_COLUMNS, "columns")
        limits.check(len(places) * len(rows), limits.TABLE_CELLS, "cells")
        lines.append(line)
        rows.append(tuple(map(record.get, places)))
    # The records of an array all have the line on which it starts.
    numbers = lines if len(set(lines)) == len(lines) else range(1, len(lines) + 1)
    return Table(list(places), lines, rows, numbers)


def frame_table(frame: Any) -> Table:
    """A pandas DataFrame. A named index counts as columns, and a row's line is its position."""
    if not hasattr(frame, "iloc"):
        raise InputError("is not a pandas DataFrame; convert it with .to_pandas()")
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    limits.check(frame.size, limits.TABLE_CELLS, "cells", "keep only the columns that you need")
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    for place in (at for at, kind in enumerate(frame.dtypes) if kind.kind == "O"):
        for row in cells:
            # Parquet's lists arrive as arrays.
            if hasattr(row[place], "tolist"):
                row[place] = row[place].tolist()
    numbers = range(1, len(cells) + 1)
    return Table([column_key(name) for name in frame.columns], numbers, cells, numbers)
