"""What is printed round the text: running heads, page numbers and line numbers."""

import functools
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Hashable

from lsalab.document import RUNNING_HEAD
from lsalab.language.punctuation import has_end_mark
from lsalab.readers.pdf.lines import Body, Line, Page, same_size

PAGE_NUMBER, LINE_NUMBER = "page number", "line number"

_DIGITS = re.compile(r"\d+")
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\s]*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d+)?[-–—\s]*"
)
_BROWSER_NOTE = re.compile(r"\d+[/.]\d+[/.]\d+,? \d+:\d+.*|(?:https?|file)://\S+ \d+/\d+")
_LINE_NUMBER = re.compile(r"(\d{1,4})(?: |$)")
_DEEPEST = 4  # rows from the edge
_MARGIN = 0.22  # of the page's height
_SHORTEST_HALF = 12  # characters
_GRID = 4  # points within which two positions are the same
_APART = 1.3  # leadings
_LARGE = 1.25  # times the body's size
_FEWEST_NUMBERED, _NUMBERED_SHARE = 5, 0.4
_NEARBY = 2  # pages: left and right pages may have different heads
_OFTEN = 3  # on one page in so many

_Row = list[Line]


def mark_furniture(pages: list[Page], body: Body) -> None:
    _mark_line_numbers(pages)
    # For the top and the foot of each page: its outer rows, and the pages on which each recurs.
    edges = []
    seen: dict[Hashable, set[int]] = defaultdict(set)
    for page in pages:
        from_top = _rows(page)
        for rows in (from_top[: _DEEPEST + 1], from_top[: -_DEEPEST - 2 : -1]):
            outer = itertools.takewhile(functools.partial(_is_in_margin, page), rows[:_DEEPEST])
            recurrences = [[seen[key] for key in _keys(row, page.number)] for row in outer]
            for found in itertools.chain(*recurrences):
                found.add(page.number)
            edges.append((page.number, rows, recurrences))
    for number, rows, recurrences in edges:
        depth = 0
        for place, (row, recurs) in enumerate(zip(rows, recurrences, strict=False)):
            if not _is_furniture(row, number, recurs, len(pages), body, is_outermost=not place):
                break
            if place + 1 == len(rows) or _is_apart(row, rows[place + 1], body):
                depth = place + 1
        if depth == len(rows) and any(has_end_mark(_text(row)) for row in rows):
            continue  # a page that is only a repeated sentence still says it
        for line in itertools.chain(*rows[:depth]):
            line.kind = PAGE_NUMBER if _PAGE_NUMBER.fullmatch(line.text) else RUNNING_HEAD
        # Proceedings stamp a page's number above whatever else is at its foot.
        for row, recurs in zip(rows, recurrences, strict=False):
            if _OUTER_NUMBER.fullmatch(_text(row)) and len(recurs[-1]) > _NEARBY:
                row[0].kind = PAGE_NUMBER


def _is_in_margin(page: Page, row: _Row) -> bool:
    return min(row[0].y - page.box.bottom, page.box.top - row[0].y) < _MARGIN * page.box.height


def _rows(page: Page) -> list[_Row]:
    """The lines that share a baseline, from the top."""
    rows: list[_Row] = []
    for line in sorted((line for line in page.lines if not line.kind), key=lambda line: -line.y):
        if rows and rows[-1][0].y - line.y < _GRID:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _text(row: _Row) -> str:
    return " ".join(line.text for line in sorted(row, key=lambda line: line.left))


def _keys(row: _Row, page: int) -> list[Hashable]:
    """What would recur on other pages: the words, or a number that keeps step with the page."""
    text, level = _text(row), round(row[0].y / _GRID)
    offsets = [int(found) - page for line in row for found in _OUTER_NUMBER.findall(line.text)]
    if len(row) == 1 and has_end_mark(text):
        return [(text, level)]  # a sentence that differs by a number is another sentence
    # A head that names the section is new on each page, but for its other half or its capitals.
    halves = [line.text for line in row if len(row) == 2 and len(line.text) > _SHORTEST_HALF]
    words = [_DIGITS.sub("", text), *halves, *(["capitals"] if text.isupper() else [])]
    return [*((each, level) for each in words), *((offset, level) for offset in offsets)]


def _is_furniture(
    row: _Row, page: int, recurs: list[set[int]], pages: int, body: Body, *, is_outermost: bool
) -> bool:
    text, size = _text(row), max(line.size for line in row)
    if size > _LARGE * body.size:
        return False
    if is_outermost and (_PAGE_NUMBER.fullmatch(text) or _BROWSER_NOTE.fullmatch(text)):
        return True
    if max(map(len, recurs)) >= max(2, pages // _OFTEN):
        return not (has_end_mark(text) and size >= body.size and not is_outermost)
    # A chapter's head is on a few pages only.
    nearby = {page - _NEARBY, page - 1, page + 1, page + _NEARBY}
    is_near = any(found & nearby for found in recurs)
    return is_near and is_outermost and size <= body.size and not has_end_mark(text)


def _is_apart(row: _Row, inner: _Row, body: Body) -> bool:
    size = inner[0].size
    is_far = abs(row[0].y - inner[0].y) > _APART * body.leading(size)
    return is_far or not same_size(row[0].size, size)


def _mark_line_numbers(pages: list[Page]) -> None:
    """Numbers that count up in even steps, beside a good share of a page's lines."""
    counted_to = None
    for page in pages:
        matches = ((line, _LINE_NUMBER.match(line.text)) for line in page.lines)
        numbered = [(line, found) for line, found in matches if found]
        values = [int(found[1]) for _, found in numbered]
        steps = Counter(after - before for before, after in itertools.pairwise(sorted(values)))
        step = max((1, 5, 10), key=steps.__getitem__)
        count = steps[step] + 1
        rows = len({round(line.y) for line in page.lines})
        goes_on = counted_to is not None and counted_to + step in values
        if not (count >= _FEWEST_NUMBERED or goes_on) or count * step < _NUMBERED_SHARE * rows:
            counted_to = None
            continue
        present = set(values)
        counting = [
            pair
            for pair, value in zip(numbered, values, strict=True)
            if present & {value - step, value + step} or value - step == counted_to
        ]
        counted_to = max((int(found[1]) for _, found in counting), default=None)
        for line, found in counting:
            if found.end() == len(line.text):
                line.kind = LINE_NUMBER
            elif 2 * sum(each.end() < len(other.text) for other, each in counting) > len(counting):
                line.text = line.text[found.end() :]
        _forget_gaps(page.lines)


def _forget_gaps(lines: list[Line]) -> None:
    """A line is no table's cell for having a number beside it."""
    for before, line in itertools.pairwise(lines):
        if LINE_NUMBER in (before.kind, line.kind):
            line.beside = False
    for line, after in itertools.zip_longest(lines, lines[1:]):
        line.is_cell = line.beside or bool(after and after.beside)
