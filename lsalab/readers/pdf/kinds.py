"""The kind of each paragraph on a page. It is body unless something shows that it is not."""

import itertools
import re

from lsalab.document import BODY, HEADING
from lsalab.readers import conventions
from lsalab.readers.conventions import CAPTION, CODE, FOOTNOTE, FORMULA, TABLE
from lsalab.readers.pdf.floats import FIGURE_LABEL, mark_floats, mark_grids
from lsalab.readers.pdf.lines import NUMBER, RAISE, THIN, Body, Page
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence

_SECTION_NUMBER = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[A-Z](?:\.\d{1,2})+\.?|[A-Z]\.|[IVX]+\.) +[^\W\d]"
)
_NOTE_MARK = re.compile(rf"{RAISE}|[*∗†‡§¶¹²³⁴-⁹]|\d{{1,3}}[.)]? ?[^\W\d]")
_TABLE_NOTE = re.compile(r"(?i)(?:notes?|sources?|quelle|fuente|fonte)\s?[:.]")
_MATHS = re.compile("[=<>^∀-⋿±×←-⇿α-ω\U0001d400-\U0001d7ff]")
# Times the body's size:
_LARGER, _SMALLER, _TINY = 1.12, 0.95, 0.8
_HEADING_LINES, _HEADING_WORDS, _PLAIN_HEADING_WORDS, _LABEL_WORDS, _CELL_WORDS = 3, 24, 8, 4, 10
_FOOT = 0.25  # of the page's height, above its lowest line
_RULE_ABOVE = 2.5  # ems


def mark_kinds(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    for each in paragraphs:
        each.kind = each.kind or conventions.kind_by_wording(each.text) or ""
    _extend_captions(paragraphs, body)
    mark_floats(paragraphs, page, body)
    mark_grids(paragraphs, page)
    _mark_footnotes(paragraphs, page, body)
    for place, each in enumerate(paragraphs):
        if not each.kind:
            following = paragraphs[place + 1] if place + 1 < len(paragraphs) else None
            each.kind = HEADING if _is_heading(each, following, body) else _other_kind(each, body)
            if place and paragraphs[place - 1].kind in (TABLE, FIGURE_LABEL, CAPTION):
                each.kind = CAPTION if _TABLE_NOTE.match(each.text) else each.kind


def keep_tabled_prose(paragraphs: list[Paragraph]) -> None:
    """Where tables hold most of the prose, as in minutes or a form, they are the text."""
    tabled = [
        each for each in paragraphs if each.kind == TABLE and conventions.is_prose(each.text + ".")
    ]
    text = [each for each in paragraphs if each.kind == BODY]
    if sum(len(each.text) for each in tabled) > sum(len(each.text) for each in text):
        for each in tabled:
            each.kind = BODY


def _extend_captions(paragraphs: list[Paragraph], body: Body) -> None:
    """A caption's words may stand under its number, or go on after a short line."""
    for caption, each in itertools.pairwise(paragraphs):
        if caption.kind == CAPTION and not each.kind and not each.is_cell:
            step = caption.bottom - each.lines[0].y
            is_bare = (
                conventions.word_count(caption.text) == 1 and len(each.lines) <= _HEADING_LINES
            )
            is_small = each.size == caption.size < _SMALLER * body.size and each.is_prose
            if 0 < step < (2 if is_bare else 1.1) * body.leading(each.size) and (
                is_bare or is_small
            ):
                caption.lines += each.lines
                caption.text, each.text, each.kind = f"{caption.text} {each.text}", "", CAPTION
    paragraphs[:] = [each for each in paragraphs if each.text]


def _mark_footnotes(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    """Small type with only small type under it, from the first mark or rule down."""
    free = [each for each in paragraphs if not each.kind]
    text = [
        each
        for each in free
        if each.size >= _SMALLER * body.size and each.text[0] != RAISE and not each.text.isdigit()
    ]
    if not text:
        return
    notes: list[Paragraph] = []
    lowest = min(each.bottom for each in paragraphs)
    for each in sorted(set(free).difference(text), key=lambda each: (-each.top, each.left)):
        if (each.text.isdigit() and each.size >= body.size) or any(
            other.top < each.top and other.overlaps(each.left, each.right) for other in text
        ):
            continue
        is_low = each.top < lowest + _FOOT * page.height
        is_marked = (
            _NOTE_MARK.match(each.text) and not each.is_cell and (is_low or each.text[0] == RAISE)
        )
        is_imprint = page.number == 1 and is_low and _is_far_below(each, text, body)
        follows = any(note.overlaps(each.left, each.right) for note in notes[-2:])
        if is_marked or is_imprint or follows or (is_low and _is_under_rule(each, page, body)):
            each.kind = FOOTNOTE
            notes.append(each)


def _is_far_below(paragraph: Paragraph, text: list[Paragraph], body: Body) -> bool:
    return all(
        other.bottom - paragraph.top > body.size
        for other in text
        if other.overlaps(paragraph.left, paragraph.right)
    )


def _is_under_rule(paragraph: Paragraph, page: Page, body: Body) -> bool:
    return not paragraph.is_cell and any(
        box.height < THIN
        and -THIN < box.bottom - paragraph.top < _RULE_ABOVE * paragraph.size
        and abs(box.left - paragraph.left) < _RULE_ABOVE * paragraph.size
        for box in page.drawings
    )


def _is_heading(paragraph: Paragraph, following: Paragraph | None, body: Body) -> bool:
    text = paragraph.text
    is_quotation = text[0] in '“„«"' and text[-1] in '”“»"'
    if len(paragraph.lines) > _HEADING_LINES or paragraph.is_item or is_quotation:
        return False
    if not paragraph.is_cell and not text[0].islower() and conventions.names_section(text):
        return True
    words, is_numbered = conventions.word_count(text), _SECTION_NUMBER.match(text)
    if not 0 < words <= _HEADING_WORDS or paragraph.size < _TINY * body.size:
        return False
    is_bold = paragraph.font.bold and not body.font.bold
    if text.endswith((".", "!", "。", ",", ";")) and not (
        is_numbered and is_bold and words <= _PLAIN_HEADING_WORDS
    ):
        return False
    if paragraph.size > _LARGER * body.size:
        return not paragraph.is_cell or is_bold
    if paragraph.is_cell or text[0].islower() or _MATHS.search(text):
        return False
    if is_bold:
        return not text.endswith(":") or words <= _LABEL_WORDS
    # In the body's own type, a heading is one short line with a paragraph under it.
    heads = (
        following
        and following.is_prose
        and not following.is_item
        and not following.text[0].islower()
    )
    if (
        not heads
        or paragraph.lines[1:]
        or paragraph.font.mono
        or ends_sentence(text)
        or text.endswith(":")
    ):
        return False
    if paragraph.font.italic or text.isupper() or (is_numbered and not NUMBER.match(text)):
        return bool(is_numbered) or words <= _PLAIN_HEADING_WORDS
    return False


def _other_kind(paragraph: Paragraph, body: Body) -> str:
    text = paragraph.text
    if (
        paragraph.font.mono
        and not body.font.mono
        and not (paragraph.is_prose and ends_sentence(text))
    ):
        return CODE
    if paragraph.is_prose or paragraph.is_item:
        return BODY
    words = conventions.word_count(text)
    is_symbols = 2 * words <= text.count(" ") + 1
    if is_symbols and _MATHS.search(text):
        return FORMULA
    if paragraph.is_cell and (is_symbols or (words < _CELL_WORDS and not ends_sentence(text))):
        return TABLE
    if paragraph.size < _TINY * body.size and words <= _LABEL_WORDS and not ends_sentence(text):
        return FIGURE_LABEL
    return BODY if words or ends_sentence(text) else FIGURE_LABEL
