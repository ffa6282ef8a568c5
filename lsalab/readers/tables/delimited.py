"""The rows of a CSV or TSV file, as people and spreadsheets save them."""

import csv
import io
import itertools
import re
import statistics
from collections.abc import Iterator, Sequence

from lsalab.errors import InputError
from lsalab.readers.tables.cells import column_key, is_free_text, is_number
from lsalab.readers.tables.header import TOP_ROWS, extent, find_header, is_known_name
from lsalab.readers.tables.table import Table, grid_table, watched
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


def csv_table(text: str, wanted: Sequence[str]) -> Table:
    """The header is the first row with one of `wanted`, or else the row that looks like one."""
    separator = find_separator(text, wanted)
    if separator == NO_SEPARATOR:
        text = text.replace(NO_SEPARATOR, "")
    return grid_table(watched(split_rows(text, separator), text), wanted, separator)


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
    if separator == "\t":
        return len(row) > 1
    return any(
        (is_number(left) or not right.startswith(" "))
        and not _THOUSANDS.match(left[-1:] + separator + right)
        for left, right in itertools.pairwise(row)
    )


def split_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's cells, with the line on which it starts."""
    csv.field_size_limit(limits.FILE_BYTES)
    # As a list of str, the lines could take four bytes for each character.
    data = text.rstrip("\x1a").encode(errors="surrogatepass").splitlines(keepends=True)

    def line_at(place: int) -> str:
        return data[place].decode(errors="surrogatepass")

    done = tabs = 0
    while done < len(data):
        line, number, height = line_at(done), done + 1, 1
        if '"' not in line:
            cells = line.rstrip("\r\n").split(separator)
        else:
            lines = map(line_at, range(done, len(data)))
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
            try:
                cells, height = next(reader), reader.line_num
            except csv.Error as error:
                if separator not in ("\t", NO_SEPARATOR):
                    cause = f"line {number} has a stray or unclosed quotation mark ({error})"
                    raise InputError(cause) from None
                cells = _literal(line, separator)
            # An open quotation that a later row happens to close would swallow those between.
            if height > 1 and 0 < tabs == line.count("\t") == line_at(number).count("\t"):
                cells, height = _literal(line, separator), 1
        done += height
        if separator == "\t" and len(cells) > 1:
            tabs = len(cells) - 1
        if not (_FENCE.fullmatch(line) or (number == 1 and _EXCEL_HINT.match(line))):
            yield number, cells


def _literal(line: str, separator: str) -> list[str]:
    """Most programs do not quote what tabs divide, so there a quotation mark may be text."""
    cells = line.rstrip("\r\n").split(separator)
    return [q[1].replace('""', '"') if (q := _QUOTED.fullmatch(c)) else c for c in cells]
