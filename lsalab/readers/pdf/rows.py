"""Pieces that belong to a line: its drop capital, its drawn bullet, and words after a wide gap."""

import itertools
import re

from lsalab.readers.pdf.lines import (
    BULLET,
    DOT,
    FARTHEST_STEP,
    NUMBER,
    RAISED,
    THIN,
    Font,
    Line,
    Page,
    same_size,
)

_LABEL = re.compile(
    rf"\d{{1,2}}(?:\.\d{{1,2}})*|[A-Z](?:\.\d{{1,2}})*\.?|[IVX]+\.|\[[^\]]{{1,30}}\]|{RAISED.pattern}"
)
_LABEL_GAP, _REACH = 4, 2  # ems
_DROP_CAP = 1.8  # times the size of the text beside it
_MOST_DOTS = 100  # more than that on a page are a plot


def whole_lines(page: Page) -> list[Line]:
    lines = _close_gaps(_attach_drop_caps(page.lines))
    _attach_bullets(lines, page)
    return lines


def _attach_bullets(lines: list[Line], page: Page) -> None:
    """A browser draws its bullets as shapes."""
    dots = [
        box for box in page.drawings if THIN < box.width < DOT and abs(box.width - box.height) < 1
    ]
    for dot in dots if len(dots) <= _MOST_DOTS else []:
        for line in lines:
            if 0 < dot.top - line.y < line.size and 0 < line.left - dot.right < _REACH * line.size:
                line.text = "• " + line.text
                break


def _attach_drop_caps(lines: list[Line]) -> list[Line]:
    caps = [line for line in lines if len(line.text.lstrip('“‘"«')) == 1 and line.text.isupper()]
    for cap in caps:
        beside = [
            line
            for line in lines
            if line.size * _DROP_CAP < cap.size
            and abs(line.left - cap.right) < _REACH * line.size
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
                is_label or any(_spans(other, row, last, line) for other in near)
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


def _spans(other: Line, row: list[Line], left: Line, right: Line) -> bool:
    size = left.size
    is_near = abs(other.y - left.y) <= FARTHEST_STEP * size
    if other.is_cell or not (is_near and same_size(other.size, size)):
        return False
    is_justified = abs(other.left - row[0].left) + abs(other.right - row[-1].right) < _REACH * size
    is_gap = right.left - left.right < _LABEL_GAP * size and (len(row) == 2 or is_justified)
    return is_gap and other.left < left.right and other.right > right.left
