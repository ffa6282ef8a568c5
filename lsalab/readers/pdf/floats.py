"""The text of a table or a figure: what lies among the rules and pictures next to a caption."""

import functools

from lsalab.document import CAPTION, TABLE
from lsalab.readers import conventions
from lsalab.readers.pdf.lines import DOT, THIN, Body, Box, Page
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence

FIGURE_LABEL = "figure label"

_FIRST_GAP, _NEXT_GAP = 12, 4  # ems of blank space
_WIDE = 0.8  # of the body's width
_TEXT_SIZE = 0.96  # of the body's size
_TOUCHING = 3  # points
_GRID_RULES, _MOST_RULES = 3, 2000  # upright rules; more than that make a picture


def mark_floats(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    for caption in [each for each in paragraphs if each.kind == CAPTION]:
        is_table = conventions.names_table(caption.text)
        sides = [_reach(caption, side, paragraphs, page, body) for side in (1, -1)]
        found = [each for each in sides if each]
        if not found:
            continue
        # Of two floats, a table is the nearer. A figure is the one above, unless that is far off.
        is_above = not is_table and found[0][0] < _NEXT_GAP * body.size
        _, area = found[0] if is_above else min(found)
        for each in paragraphs:
            middle = (each.top + each.bottom) / 2
            slack = 0 if is_table or each.is_prose else (each.top - each.bottom) / 2
            is_inside = area.bottom - slack < middle < area.top + slack
            if not each.kind and is_inside and each.overlaps(area.left, area.right):
                each.kind = TABLE if is_table else FIGURE_LABEL


def mark_grids(paragraphs: list[Paragraph], page: Page) -> None:
    """In a ruled grid, whatever holds no sentence's end is a table, even with no caption."""
    uprights = [box for box in page.drawings if box.width < THIN < box.height]
    if not _GRID_RULES <= len(uprights) <= _MOST_RULES:
        return

    @functools.cache
    def rules_at(y: float) -> set[int]:
        return {round(box.left / _TOUCHING) for box in uprights if box.bottom < y < box.top}

    for each in paragraphs:
        if not each.kind and not each.is_item:
            crossing = rules_at(each.lines[0].y)
            left = each.left / _TOUCHING + 1
            if len(crossing) >= _GRID_RULES and min(crossing) <= left <= max(crossing):
                each.is_cell = True
                if not (ends_sentence(each.text) or ". " in each.text):
                    each.kind = TABLE


def _reach(
    caption: Paragraph, side: int, paragraphs: list[Paragraph], page: Page, body: Body
) -> tuple[float, Box] | None:
    """The gap to the first drawing above (1) or below (-1), and the area that the drawings cover
    before the running text resumes."""

    def extent(each: Box | Paragraph) -> tuple[float, float]:
        return (each.bottom, each.top) if side > 0 else (-each.top, -each.bottom)

    edge = reach = extent(caption)[1]
    left, right, gap = caption.left, caption.right, None
    drawings = [box for box in page.drawings if max(box.width, box.height) > DOT]
    things: list[Box | Paragraph] = [*drawings, *paragraphs]
    beyond = [each for each in things if extent(each)[0] > edge - _TOUCHING]
    filled = edge
    for each in sorted(beyond, key=extent):
        near, far = extent(each)
        if each is caption or each.left > right + _TOUCHING or each.right < left - _TOUCHING:
            continue
        if near - filled > (_FIRST_GAP if gap is None else _NEXT_GAP) * body.size:
            break
        if isinstance(each, Box):
            gap = near - edge if gap is None else gap
            left, right, reach = min(left, each.left), max(right, each.right), max(reach, far)
        elif each.kind == CAPTION or (
            near > reach and _is_running_text(each, body, is_first=gap is None)
        ):
            break
        elif gap is not None and near - reach < body.size and _is_row(each, side):
            reach = max(reach, far)  # a row beyond the last rule
        filled = max(filled, far)
    if gap is None:
        return None
    return gap, Box(left, edge, right, reach) if side > 0 else Box(left, -reach, right, -edge)


def _is_row(paragraph: Paragraph, side: int) -> bool:
    """A table's head may be above its first rule. Under the last, a short line may be a heading."""
    is_head = side > 0 and paragraph.font.bold and not paragraph.text[0].isdigit()
    return not paragraph.is_prose and (paragraph.is_cell or is_head)


def _is_running_text(paragraph: Paragraph, body: Body, *, is_first: bool) -> bool:
    """Between two rules it must be wide, since it may be a cell. Before any, it need not be."""
    if paragraph.size < _TEXT_SIZE * body.size or paragraph.is_cell or paragraph.kind == TABLE:
        return False
    is_wide = paragraph.right - paragraph.left > _WIDE * body.width
    is_text = paragraph.is_prose or paragraph.is_item
    return bool(paragraph.kind) or (is_text and (is_wide or is_first))
