"""A paragraph: its lines joined, and what the later steps ask about it."""

import functools
import itertools

from lsalab.language.punctuation import has_end_mark
from lsalab.language.words import is_unspaced
from lsalab.readers import conventions
from lsalab.readers.pdf.lines import BREAK, BULLET, RAISE, RAISED, Line, common_font

_INDENT_POINTS = 8


class Paragraph:
    def __init__(self, lines: list[Line], page: int, *, is_full: bool) -> None:
        first = lines[0]
        self.lines, self.page, self.kind = lines, page, first.kind
        self.level = 0  # as a heading
        self.is_full = is_full  # whether its last line reaches the margin, and so may go on
        self.text = join_lines([line.text for line in lines])
        bullet = BULLET.match(self.text)
        self.is_item = bullet is not None
        if bullet and bullet.end() < len(self.text):
            self.text, first.bold_start = self.text[bullet.end() :], 0
        self.left, self.right, self.size = first.left, first.right, first.size
        self.font, self.is_cell = first.font, first.is_cell
        if len(lines) > 1:
            self.left = min([line.left for line in lines])
            self.right = max([line.right for line in lines])
            self.size = max(lines, key=lambda line: len(line.text)).size
            self.font = common_font([line.font for line in lines])
            self.is_cell = any(line.is_cell for line in lines)
        self.top, self.bottom = first.y + self.size, lines[-1].y

    @property
    def depth(self) -> int:
        """In a list, by its indent."""
        return 1 + max(int(self.left // _INDENT_POINTS), 0) if self.is_item else 0

    @functools.cached_property
    def is_prose(self) -> bool:
        return conventions.is_prose(RAISED.sub("", self.text))

    def overlaps(self, left: float, right: float) -> bool:
        return self.left < right and self.right > left


def ends_sentence(text: str) -> bool:
    return has_end_mark(RAISED.sub("", text) if RAISE in text else text)


def join_lines(texts: list[str]) -> str:
    parts = texts[:1]
    for before, text in itertools.pairwise(texts):
        last = before[-1]
        if last in "-‐" and before[-2:-1].isalnum():
            parts[-1] = before[:-1] + BREAK
        elif not (last == BREAK or _needs_no_space(before, text)):
            parts.append(" ")
        parts.append(text)
    return "".join(parts)


def _needs_no_space(before: str, after: str) -> bool:
    last = before[-1]
    if last in "—–/":
        return before[-2:-1] != " "
    return min(last, after[0]) > "\u0e00" and (is_unspaced(last) or last in "。，、；：）」")
