"""A page's lines as paragraphs: first stacks of evenly spaced lines, then the breaks in each."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lsalab.readers import conventions
from lsalab.readers.pdf.lines import (
    BREAK,
    BULLET,
    LARGER,
    NUMBER,
    RAISE,
    RAISED,
    Body,
    Font,
    Line,
    Page,
    common_font,
    same_size,
)
from lsalab.text import english
from lsalab.text.lines import has_end_mark
from lsalab.text.words import is_unspaced

_LABEL = re.compile(
    rf"\d{{1,2}}(?:\.\d{{1,2}})*|[A-Z](?:\.\d{{1,2}})*\.?|[IVX]+\.|\[[^\]]{{1,30}}\]|{RAISED.pattern}"
)
_SPEAKER = re.compile(r"[A-Z][\w .]{0,24}: ")
_LOOK_BACK = 8  # stacks, since the lines of neighbouring columns may come in turn
_LOOSEST = 1.22  # leadings
# In ems:
_CLOSEST, _FARTHEST, _INDENT, _DEEPEST_INDENT, _LABEL_GAP, _SLACK = 0.5, 2.6, 0.7, 5, 4, 1.5
_DROP_CAP = 1.8  # times the size of the text beside it
_NARROW = 0.6  # of the body's width

_SHORT_CELL = 12  # characters


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    page: int
    text: str
    left: float
    right: float
    size: float
    font: Font
    kind: str
    is_full: bool  # whether its last line reaches the margin, so that it may go on elsewhere
    is_item: bool
    is_cell: bool
    is_prose: bool

    @property
    def top(self) -> float:
        return self.lines[0].y + self.size

    @property
    def bottom(self) -> float:
        return self.lines[-1].y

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
    return (
        last > "\u0e00" and (is_unspaced(last) or last in "。，、；：）」") and after[0] > "\u0e00"
    )


def find_paragraphs(page: Page, body: Body) -> list[Paragraph]:
    lines = _close_gaps(_attach_drop_caps(page.lines))
    return [
        _paragraph(part, page.number, is_full)
        for stack in _stacks(lines, body)
        for part, is_full in _divide(stack, body)
    ]


def _paragraph(lines: list[Line], page: int, is_full: bool) -> Paragraph:
    first = lines[0]
    text = join_lines([line.text for line in lines])
    bullet = BULLET.match(text)
    if bullet and bullet.end() < len(text):
        text, first.bold_start = text[bullet.end() :], 0
    main = max(lines, key=lambda line: len(line.text))
    font = common_font(line.font for line in lines)
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    is_cell = any(line.is_cell for line in lines)
    is_prose = conventions.is_prose(RAISED.sub("", text) if RAISE in text else text)
    return Paragraph(
        lines,
        page,
        text,
        left,
        right,
        main.size,
        font,
        first.kind,
        is_full,
        bool(bullet),
        is_cell,
        is_prose,
    )


def _attach_drop_caps(lines: list[Line]) -> list[Line]:
    for cap in [
        line for line in lines if len(line.text.lstrip('“‘"«')) == 1 and line.text.isupper()
    ]:
        beside = [
            line
            for line in lines
            if line.size * _DROP_CAP < cap.size
            and abs(line.left - cap.right) < _SLACK * line.size
            and -line.size < line.y - cap.y < cap.size
        ]
        if beside:
            top = max(beside, key=lambda line: line.y)
            word = top.text.partition(" ")[0]
            is_word = cap.text in "AIO" and any(f" {word} " in line.text for line in lines)
            top.text = cap.text + (" " if is_word else "") + top.text
            for line in beside:
                line.left = cap.left
            lines = [line for line in lines if line is not cap]
    return lines


def _close_gaps(lines: list[Line]) -> list[Line]:
    """A wide gap parts two cells, unless it follows a label or the next row runs across it."""
    rows: list[list[Line]] = []
    for line in lines:
        if line.beside and rows:
            rows[-1].append(line)
        else:
            rows.append([line])
    for place, row in enumerate(rows):
        if len(row) == 1:
            continue
        near = [*itertools.chain(*rows[max(place - 1, 0) : place], *rows[place + 1 : place + 2])]
        cells = row[:1]
        for line in row[1:]:
            last = cells[-1]
            is_label = last is row[0] and len(row) == 2 and _is_label(last, line)
            if last.kind == line.kind and (
                is_label or any(_spans(other, last, line) for other in near)
            ):
                if is_label or last.font.bold == line.font.bold:
                    last.font, last.size = line.font, line.size
                else:
                    last.bold_start = len(last.text) if last.font.bold else last.bold_start
                    last.font = Font()
                last.text, last.right = f"{last.text} {line.text}", line.right
            else:
                cells.append(line)
        cells[0].is_cell = len(cells) > 1
        rows[place] = cells
    return list(itertools.chain(*rows))


def _is_label(label: Line, line: Line) -> bool:
    is_marker = BULLET.fullmatch(label.text) or NUMBER.fullmatch(label.text) or label.text in "-–*o"
    is_near = line.left - label.right < _LABEL_GAP * line.size
    return (
        bool(is_marker or _LABEL.fullmatch(label.text)) and is_near and not line.text[0].isdigit()
    )


def _spans(other: Line, left: Line, right: Line) -> bool:
    is_next = abs(other.y - left.y) < _FARTHEST * left.size and same_size(other.size, left.size)
    is_gap = right.left - left.right < _LABEL_GAP * left.size
    return (
        is_next
        and is_gap
        and not other.is_cell
        and other.left < left.right
        and other.right > right.left
    )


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
    if not _CLOSEST * line.size < step < _FARTHEST * line.size:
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
        is_full = is_wrapped and _room(above, left, right) < _first_word(line) + _SLACK * line.size
        if _breaks(stack[start], above, line, is_full):
            yield stack[start:place], False
            start = place
    last = stack[-1]
    is_wide = len(stack) > 1 or right - left > _NARROW * body.width
    yield (
        stack[start:],
        is_wrapped and is_wide and _room(last, left, right) < _DEEPEST_INDENT * last.size,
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
        if (
            is_closed
            or not is_full
            or is_listed
            or not (line.text[0].isalnum() or line.text[0] in "(-–*∗")
        ):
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
