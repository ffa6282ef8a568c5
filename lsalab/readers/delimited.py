"""The rows of a CSV or TSV file, as people and spreadsheets save them."""

import csv
import io
import itertools
import re
import statistics
from collections import deque
from collections.abc import Iterator, Sequence

from lsalab.errors import InputError
from lsalab.readers.cells import column_key, is_free_text, is_number
from lsalab.readers.header import TOP_ROWS, extent, find_header, is_known_name
from lsalab.support import limits

# For a file of one column, where a comma can only be part of the text.
NO_SEPARATOR = "\0"

_SEPARATORS = "\t,;|"
_TOP_CHARACTERS = 1_000_000
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]')
# Around a table that was pasted from a chat or a README.
_FENCE = re.compile(r"```\w*\s*")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_THOUSANDS = re.compile(r"\d,\d{3}(?!\d)")


def find_separator(text: str, wanted: Sequence[str] = ()) -> str:
    """The separator under which the top rows look most like a table."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    top = text[:_TOP_CHARACTERS]
    merits = {each: _score(top, each, wanted) for each in _SEPARATORS if each in top}
    best = max(merits, key=merits.__getitem__, default=NO_SEPARATOR)
    return best if best in merits and any(merits[best][:2]) else NO_SEPARATOR


def _score(top: str, separator: str, wanted: Sequence[str]) -> tuple[bool, bool, float, int]:
    """Whether it gives known names, whether it divides most rows, how evenly, and into how many."""
    csv.field_size_limit(limits.FILE_BYTES)
    lines = csv.reader(io.StringIO(top, newline=""), delimiter=separator)
    written = list(itertools.islice(lines, TOP_ROWS))
    rows = [[cell.strip().strip('"') for cell in row] for row in written]
    place = find_header(rows, wanted)
    header = [] if place is None else rows[place]
    is_named = extent(header) > 1 and (
        not set(wanted).isdisjoint(map(column_key, header))
        or (any(map(is_known_name, header)) and not any(map(is_free_text, header)))
        or sum(map(is_known_name, header)) > 1
    )
    body = [row for row in written[place:] if row] or [[""]]
    divided = sum(_is_divided(row, separator) for row in body)
    widths = [len(row) for row in body]
    width = statistics.mode(widths)
    is_under_one_name = separator == "," and all(rows[:2]) and is_known_name(",".join(rows[0]))
    is_table = 2 * divided > len(body) and not is_under_one_name
    return is_named, is_table, widths.count(width) / len(widths), width


def _is_divided(row: list[str], separator: str) -> bool:
    """False where the separators are punctuation, as in "Rain, then snow" or "1,000 pounds"."""
    return len(row) > 1 and any(
        separator == "\t"
        or (is_number(left) and not _THOUSANDS.match(left[-1:] + separator + right))
        or not (right.startswith(" ") or _THOUSANDS.match(left[-1:] + separator + right))
        for left, right in itertools.pairwise(row)
    )


def split_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line on which it starts."""
    csv.field_size_limit(limits.FILE_BYTES)
    # A StringIO would take four bytes for each character.
    data = io.BytesIO(text.rstrip("\x1a").encode(errors="surrogatepass"))
    lines = enumerate(io.TextIOWrapper(data, "utf-8", "surrogatepass", newline=""), 1)
    ahead: deque[tuple[int, str]] = deque()

    def from_here(first: str) -> Iterator[str]:
        yield first
        for place in itertools.count():
            if place == len(ahead):
                ahead.extend(itertools.islice(lines, 1))
            if place == len(ahead):
                return
            yield ahead[place][1]

    tabs = 0
    while entry := ahead.popleft() if ahead else next(lines, None):
        number, line = entry
        if (number == 1 and _EXCEL_HINT.match(line)) or _FENCE.fullmatch(line):
            continue
        if '"' not in line:
            cells = line.rstrip("\r\n").split(separator)
        else:
            reader = csv.reader(
                from_here(line), delimiter=separator, skipinitialspace=True, strict=True
            )
            try:
                cells, further = next(reader), reader.line_num - 1
                # An open quotation that a later row happens to close would swallow those between.
                if further and 0 < tabs == line.count("\t") == ahead[0][1].count("\t"):
                    cells, further = _literal(line, separator), 0
            except csv.Error as error:
                if separator not in ("\t", NO_SEPARATOR):
                    cause = f"line {number} has a stray or unclosed quotation mark ({error})"
                    raise InputError(cause) from None
                cells, further = _literal(line, separator), 0
            for _ in range(further):
                ahead.popleft()
        if separator == "\t" and len(cells) > 1:
            tabs = len(cells) - 1
        yield number, cells


def _literal(line: str, separator: str) -> list[str]:
    """Most programs do not quote what tabs divide, so there a quotation mark may be text."""
    cells = line.rstrip("\r\n").split(separator)
    return [q[1].replace('""', '"') if (q := _QUOTED.fullmatch(c)) else c for c in cells]
