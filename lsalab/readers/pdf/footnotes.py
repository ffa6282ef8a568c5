"""Footnotes: small type with only small type under it, from the first mark or rule down."""

import re

from lsalab.document import FOOTNOTE
from lsalab.readers import conventions
from lsalab.readers.pdf.lines import RAISE, SMALLER, THIN, Body, Page
from lsalab.readers.pdf.paragraphs import Paragraph

_MARK = re.compile(r"[*∗†‡§¶¹²³⁴-⁹]|\d{1,3}[.)]? ?[^\W\d]")
_FOOT = 0.25  # of the page's height
_RULE_ABOVE = 2.5  # ems


def mark_footnotes(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    text: list[Paragraph] = []
    small: list[Paragraph] = []
    for each in paragraphs:
        if not each.kind and not each.text.isdigit():
            is_small = each.size < SMALLER * body.size or each.text[0] == RAISE
            (small if is_small else text).append(each)
    notes: list[Paragraph] = []
    for each in sorted(small, key=lambda each: (-each.top, each.left)) if text else []:
        column = (other for other in reversed(text) if other.overlaps(each.left, each.right))
        lowest = min(column, key=lambda other: other.bottom, default=None)
        if lowest and lowest.bottom < each.bottom:
            continue
        follows = any(note.overlaps(each.left, each.right) for note in notes[-2:])
        if follows or each.text[0] == RAISE or _opens_notes(each, lowest, page, body):
            each.kind = FOOTNOTE
            notes.append(each)


def _opens_notes(paragraph: Paragraph, above: Paragraph | None, page: Page, body: Body) -> bool:
    is_high = paragraph.top > body.floor + _FOOT * page.box.height
    if is_high or paragraph.is_cell or paragraph.is_item:
        return False
    is_headed = above and conventions.names_section(above.text)
    if is_headed or conventions.split_run_in(paragraph.text)[0]:
        return False
    is_imprint = page.number == 1 and above and above.bottom - paragraph.top > body.size
    reach = _RULE_ABOVE * paragraph.size
    return bool(is_imprint or _MARK.match(paragraph.text)) or any(
        box.height < THIN
        and -THIN < box.bottom - paragraph.top < reach
        and abs(box.left - paragraph.left) < reach
        for box in page.drawings
    )
