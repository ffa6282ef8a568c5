"""Where paragraphs end: lines make stacks by their spacing, and a stack breaks by their shape."""

import itertools
import re
from collections.abc import Iterator

from lsalab.language import english
from lsalab.language.words import is_unspaced
from lsalab.readers import conventions
from lsalab.readers.pdf.lines import (
    BREAK,
    BULLET,
    FARTHEST_STEP,
    LARGER,
    NUMBER,
    RAISE,
    Body,
    Line,
    Page,
    same_size,
)
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence
from lsalab.readers.pdf.rows import whole_lines

_SPEAKER = re.compile(r"[A-Z][\w .]{0,24}: ")
_LOOK_BACK = 8  # stacks, since the lines of neighbouring columns may come in turn
_LOOSEST = 1.22  # leadings
# In ems:
_CLOSEST, _INDENT, _DEEPEST_INDENT, _SLACK, _FLUSH = 0.5, 0.7, 5, 1.5, 0.05
_NARROW = 0.6  # of the body's width
_SHORT_CELL, _SHORT_LINE = 12, 25  # characters


def find_paragraphs(page: Page, body: Body) -> list[Paragraph]:
    return [
        Paragraph(lines, page.number, is_full=is_full)
        for stack in _stacks(whole_lines(page), body)
        for lines, is_full in _divide(stack, body)
    ]


def _stacks(lines: list[Line], body: Body) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    for line in lines:
        for stack in itertools.islice(reversed(stacks), _LOOK_BACK):
            if _is_over(stack[-1], line):
                break
        else:
            stack = []
        if stack and _is_next(stack[-1], line, body):
            stack.append(line)
        else:
            stacks.append([line])
    return stacks


def _is_over(above: Line, line: Line) -> bool:
    reach = 0 if line.is_cell else _DEEPEST_INDENT * line.size
    return above.kind == line.kind and line.left < above.right and line.right > above.left - reach


def _is_next(above: Line, line: Line, body: Body) -> bool:
    step = above.y - line.y
    if not _CLOSEST * line.size < step < FARTHEST_STEP * line.size:
        return False
    if (above.is_cell or line.is_cell) and not _may_wrap(above):
        return False
    if same_size(above.size, line.size) and step < _LOOSEST * body.leading(line.size):
        return True
    # A tall formula spreads the lines, and OCR guesses each line's size anew.
    is_wide = above.right - above.left > _NARROW * body.width and not line.is_cell
    is_like = max(above.size, line.size) < LARGER * min(above.size, line.size)
    return is_wide and is_like and _reads_on(above, line) and above.font.mono == line.font.mono


def _may_wrap(cell: Line) -> bool:
    return cell.text[-1] == BREAK or (
        len(cell.text) > _SHORT_CELL and conventions.word_count(cell.text) > 1
    )


def _reads_on(above: Line, line: Line) -> bool:
    return above.text[-1] == BREAK or (line.text[0].islower() and not ends_sentence(above.text))


def _divide(stack: list[Line], body: Body) -> Iterator[tuple[list[Line], bool]]:
    """The lines of each paragraph, and whether its last one is full."""
    if len(stack) == 1:
        yield stack, stack[0].right - stack[0].left > _NARROW * body.width
        return
    left, right = min(line.left for line in stack), max(line.right for line in stack)
    # In a narrow stack even the longest line may have been ended by its writer, as in an address.
    is_wrapped = (
        right - left > _NARROW * body.width
        or stack[0].size > LARGER * body.size
        or (stack[0].is_cell and not stack[-1].is_cell)
        or stack[0].text.rpartition(" ")[2] in english.LINKS
        or any(line.text[0].isalpha() and not line.text[0].isupper() for line in stack[1:])
    )
    start = 0
    for place in range(1, len(stack)):
        above, line = stack[place - 1 : place + 1]
        is_full = is_wrapped and (
            _room(above, left, right) < _first_word(line) + _SLACK * line.size
            or _is_flush(stack, place - 1)
        )
        if _breaks(stack[start], above, line, is_full):
            yield stack[start:place], False
            start = place
    last = stack[-1]
    yield stack[start:], is_wrapped and _room(last, left, right) < _DEEPEST_INDENT * last.size


def _is_flush(stack: list[Line], place: int) -> bool:
    """Beside a picture, justified lines stop short of the margin, but all at one point."""
    line = stack[place]
    near = [*stack[max(place - 1, 0) : place], stack[place + 1]]
    return len(line.text) > _SHORT_LINE and any(
        abs(each.right - line.right) < _FLUSH * line.size for each in near
    )


def _room(line: Line, left: float, right: float) -> float:
    """What is left of a line, at its right end or, in Hebrew and Arabic, at its left."""
    room = right - line.right
    return room if line.text[0] < "\u0590" or line.text[0] > "\u08ff" else line.left - left


def _first_word(line: Line) -> float:
    letters = 1 if is_unspaced(line.text[0]) else len(line.text.partition(" ")[0])
    return (line.right - line.left) * letters / len(line.text)


def _breaks(first: Line, above: Line, line: Line, is_full: bool) -> bool:
    """Whether `line` opens a paragraph, and does not go on with the one from `first` to `above`."""
    if above.text[-1] == BREAK:
        return False
    is_closed = ends_sentence(above.text) or above.text[-1] in ":;"
    if not line.text[0].isupper() and (BULLET.match(line.text) or NUMBER.match(line.text)):
        # Wrapping can also bring a dash or a "12." to the start of a line.
        is_level = line.left < first.left + _INDENT * line.size
        is_listed = is_level and (BULLET.match(first.text) or NUMBER.match(first.text))
        may_be_wrapped = line.text[0].isalnum() or line.text[0] in "(-–*∗"
        if is_closed or is_listed or not (is_full and may_be_wrapped):
            return True
    if line.text[0] == RAISE and (is_closed or first.text[0] == RAISE):
        return True
    if above.font.mono != line.font.mono and not is_full:
        return True
    if line.text[0].islower() and not is_closed:
        return line.is_cell and above.is_cell and not is_full
    if above.font.bold != line.font.bold and not conventions.kind_by_wording(first.text):
        is_emphasis = is_full and not is_closed and (line.bold_start or above is not first)
        return not is_emphasis
    if not is_full or conventions.has_leader(above.text):
        return True
    if above is first and conventions.names_section(above.text):
        return True
    if _SPEAKER.match(line.text) and (is_closed or _SPEAKER.match(above.text)):
        return True
    return is_closed and above is not first and abs(line.left - above.left) > _INDENT * line.size
