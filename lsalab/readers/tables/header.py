"""Which of a table's top rows, if any, name its columns."""

import itertools
import re
import statistics
from collections.abc import Mapping, Sequence

from lsalab.language.punctuation import has_end_mark
from lsalab.readers.tables.cells import as_text, column_key, holds_prose, is_number, is_text_name

TOP_ROWS = 50

_USUAL_NAMES = ("id", "title", "date", "time", "name", "label", "author", "rating", "category")
_LONGEST_NAME_WORDS = 5
_TITLE_ROWS, _MOST_EXTRA_ROWS = 3, 2
# Older exports call the columns V1, V2 and so on, and have the names in the second row.
_OLD_QUALTRICS_NAME = "startdate"
_YEAR = re.compile(r"(19|20)\d\d")
_IDENTIFIER = re.compile(r"[^\W\d_]+(_\w+|\d+)")


def extent(row: Sequence[str]) -> int:
    """How many cells a row has, less the empty ones at its end."""
    return next((place for place in range(len(row), 0, -1) if row[place - 1]), 0)


def is_known_name(cell: str) -> bool:
    key = column_key(cell)
    return key in _USUAL_NAMES or is_text_name(key)


def find_header(rows: list[list[str]], wanted: Sequence[str] = ()) -> int | None:
    """The header's place among `rows`: the first with a `wanted` name, or the likeliest.

    Rows above it are titles. None means that the first row is already data.
    """
    filled = [place for place, row in enumerate(rows) if any(row)]
    named = (
        at for at in filled if wanted and not set(wanted).isdisjoint(map(column_key, rows[at]))
    )
    if (place := next(named, None)) is not None or not filled:
        return place
    spanning = [place for place in filled if sum(map(bool, rows[place])) > 1]
    if not spanning:
        return _over_one_column({place: "".join(rows[place]) for place in filled})
    # Over a column of row numbers, pandas leaves the name empty.
    spanning = [place for place in filled if extent(rows[place]) > 1]
    width = min(statistics.multimode(extent(rows[place]) for place in spanning))
    columns = [_Column(cells) for cells in itertools.zip_longest(*(rows[at] for at in spanning))]
    votes = {at: sum(map(_Column.vote, columns, rows[at])) for at in spanning}
    if len(spanning) > 1 and votes[spanning[0]] < 0 < votes[spanning[1]] - 1:
        del spanning[0]  # a title with a comma in it

    def merit(place: int) -> tuple[int, int]:
        # Right under a full row, a row must do clearly better to be the header in its stead.
        is_second = place > 0 and extent(rows[place - 1]) >= width
        is_second |= place > spanning[0] and place + 1 not in filled  # rows may be double-spaced
        return votes[place] - is_second, min(extent(rows[place]), width)

    above_data = list(itertools.takewhile(lambda place: votes[place] >= 0, spanning))
    return max(above_data, key=merit, default=None)


def is_plainly_header(header: list[str], below: list[list[str]]) -> bool:
    """False where it could as well be a short first answer, as "Leeds,Too noisy" could."""
    for name, *cells in itertools.zip_longest(header, *below, fillvalue=""):
        values = list(filter(None, cells))
        if name and (
            _Column([name, *values]).vote(name) > 0
            or (is_known_name(name) and name not in values)
            or (_IDENTIFIER.fullmatch(name) and not any(map(_IDENTIFIER.fullmatch, values)))
            or (name.endswith(("?", ":")) and not any(v.endswith(name[-1]) for v in values))
        ):
            return True
    # Names are often all in lower case, which a row among capitalized answers is not.
    return "".join(header).islower() and not any("".join(row).islower() for row in below)


def count_extra_headers(top: Mapping[str, Sequence[object]]) -> int:
    """Qualtrics adds each question's wording and id, and SurveyMonkey each answer's kind."""
    columns = {name: [column_key(as_text(cell)) for cell in cells] for name, cells in top.items()}
    rows = list(zip(*columns.values(), strict=True))[:_MOST_EXTRA_ROWS]
    for count in range(len(rows), 0, -1):
        if any(cell.startswith(('{"importid"', "{'importid'")) for cell in rows[count - 1]):
            return count
    has_kinds = not rows[0][0] and not {"response", "open-ended response"}.isdisjoint(rows[0])
    # On top of a column of numbers or dates, its own name in other spacing is nobody's answer.
    has_wording = any(
        first.replace(" ", "") in (name.replace(" ", ""), _OLD_QUALTRICS_NAME)
        and any(map(is_number, others))
        and not is_number(first)
        for name, (first, *others) in columns.items()
    )
    return int(has_kinds or has_wording)


def _over_one_column(cells: dict[int, str]) -> int | None:
    """A lone word may be an answer, so it is the header only if it is plainly a column's name."""
    places = list(cells)
    first = next((place for place in places if not cells[place].startswith("#")), places[0])
    if is_known_name(cells[first]) or _IDENTIFIER.fullmatch(cells[first]):
        return first
    # Further down, it takes a gap under the titles to tell a name from an answer.
    for above, place in itertools.pairwise(places[: _TITLE_ROWS + 1]):
        if has_end_mark(cells[above]):
            break
        if place - above > 1:
            return place if is_known_name(cells[place]) else None
    return None


class _Column:
    def __init__(self, cells: Sequence[str | None]) -> None:
        self.cells = [cell for cell in cells if cell]
        below = self.cells[1:]
        self.has_numbers = bool(below) and 2 * sum(map(is_number, below)) >= len(below)
        self.has_prose = holds_prose(below)

    def vote(self, cell: str) -> int:
        """Above 0 if `cell` looks like this column's name, and below 0 if like its values."""
        if not cell or _YEAR.fullmatch(cell):
            return 0
        if is_number(cell):
            return -self.has_numbers
        if is_known_name(cell) and (self.has_prose or not is_text_name(column_key(cell))):
            return 1 + self.has_numbers
        if self.has_numbers:
            return 1
        is_long = has_end_mark(cell) or len(cell.split()) > _LONGEST_NAME_WORDS
        is_statement = self.has_prose and is_long and not cell.endswith(("?", ":"))
        return -(is_statement or (self.cells.count(cell) > 1 and not is_known_name(cell)))
