"""The kind of each paragraph on a page. It is body unless something shows that it is not."""

import itertools
import re

from lsalab.document import BODY, CAPTION, CODE, FORMULA, TABLE
from lsalab.readers import conventions
from lsalab.readers.pdf.floats import FIGURE_LABEL, mark_floats, mark_grids
from lsalab.readers.pdf.footnotes import mark_footnotes
from lsalab.readers.pdf.headings import mark_headings
from lsalab.readers.pdf.lines import MATHS, SMALLER, TINY, Body, Page
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence

_TABLE_NOTE = re.compile(r"(?i)(?:notes?|sources?|quelle|fuente|fonte)\s?[:.]")
_SENTENCE_BREAK = re.compile(r"[a-z]\. [A-Z][a-z]")
_LONG_WORD = re.compile(r"\b[A-ZА-Я]?[a-zà-ÿа-я]{4,}\b|[\u0590-\u1cff\u3040-\ud7af]{2}")
_CAPTION_LINES, _LABEL_WORDS, _CELL_WORDS = 3, 4, 10
_UNDER_NUMBER, _NEXT_LINE = 2, 1.1  # leadings


def mark_kinds(paragraphs: list[Paragraph], page: Page, body: Body) -> None:
    for each in paragraphs:
        each.kind = each.kind or conventions.kind_by_wording(each.text) or ""
    _extend_captions(paragraphs, body)
    mark_floats(paragraphs, page, body)
    mark_grids(paragraphs, page)
    mark_footnotes(paragraphs, page, body)
    mark_headings(paragraphs, body)
    before = ""
    for each in paragraphs:
        if not each.kind:
            is_note = before in (TABLE, FIGURE_LABEL, CAPTION) and _TABLE_NOTE.match(each.text)
            each.kind = CAPTION if is_note else _kind(each, body)
        before = each.kind
    _widen_formulas(paragraphs)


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
                conventions.word_count(caption.text) == 1 and len(each.lines) <= _CAPTION_LINES
            )
            is_small = each.size == caption.size < SMALLER * body.size and each.is_prose
            reach = (_UNDER_NUMBER if is_bare else _NEXT_LINE) * body.leading(each.size)
            if 0 < step < reach and (is_bare or is_small):
                caption.bottom = each.bottom
                caption.text, each.text, each.kind = f"{caption.text} {each.text}", "", CAPTION
    paragraphs[:] = [each for each in paragraphs if each.text]


def _kind(paragraph: Paragraph, body: Body) -> str:
    text = paragraph.text
    if paragraph.font.mono and not body.font.mono:
        has_end = ends_sentence(text) or _SENTENCE_BREAK.search(text)
        return BODY if has_end and conventions.has_phrase(text) else CODE
    if "=" in text and not (paragraph.is_item or _has_words(text)):
        return FORMULA
    if paragraph.is_prose or paragraph.is_item:
        return BODY
    words = conventions.word_count(text)
    is_symbols = 2 * words <= text.count(" ") + 1
    if MATHS.search(text) and is_symbols and not conventions.has_phrase(text):
        return FORMULA
    if paragraph.is_cell and (is_symbols or (words < _CELL_WORDS and not ends_sentence(text))):
        return TABLE
    if paragraph.size < TINY * body.size and words <= _LABEL_WORDS and not ends_sentence(text):
        return FIGURE_LABEL
    return BODY if words or ends_sentence(text) else FIGURE_LABEL


def _has_words(text: str) -> bool:
    return _LONG_WORD.search(text) is not None or conventions.has_phrase(text)


def _widen_formulas(paragraphs: list[Paragraph]) -> None:
    """A displayed formula falls into many pieces, of which only some look like one."""

    def is_piece(each: Paragraph) -> bool:
        is_wordless = not (each.is_item or _has_words(each.text))
        return each.kind == FORMULA or (each.kind in (BODY, TABLE, FIGURE_LABEL) and is_wordless)

    if any(each.kind == FORMULA for each in paragraphs):
        for are_pieces, group in itertools.groupby(paragraphs, is_piece):
            pieces = list(group)
            if are_pieces and any(each.kind == FORMULA for each in pieces):
                for each in pieces:
                    each.kind = FORMULA
