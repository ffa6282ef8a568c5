"""Headings: short paragraphs that stand out by size, weight, face, number or name."""

import itertools
import re

from lsalab.document import HEADING
from lsalab.readers import conventions
from lsalab.readers.pdf.lines import LARGER, MATHS, TINY, Body
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence
from lsalab.readers.plain.headings import names_references

_NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[A-Z](?:\.\d{1,2})+\.?|[A-Z]\.|[IVX]+\.) +[^\W\d]"
)
_LOWER_CASE_WORD = re.compile(r"\b[a-zà-ÿа-я]{5}")
_MOST_LINES, _MOST_WORDS, _MOST_PLAIN_WORDS, _MOST_LABEL_WORDS = 3, 24, 8, 4
_MOST_STACKED = 2
_STATEMENT_WORDS = 6


def mark_headings(paragraphs: list[Paragraph], body: Body) -> None:
    free = [each for each in paragraphs if not each.kind]
    for each, following in itertools.zip_longest(free, free[1:]):
        if _is_heading(each, following, body):
            each.kind = HEADING
    # A heading never enters a summary, so large type that heads nothing, as on a slide, is text.
    for (kind, *_), group in itertools.groupby(
        paragraphs, lambda each: (each.kind, each.size, each.font)
    ):
        stack = list(group)
        if kind != HEADING or stack[0].page == 1:
            continue
        is_last = (
            stack[-1] is free[-1] and conventions.word_count(stack[-1].text) >= _STATEMENT_WORDS
        )
        for each in stack if is_last or len(stack) > _MOST_STACKED else []:
            if not (_NUMBERED.match(each.text) or conventions.names_section(each.text)):
                each.kind = ""


def _is_heading(paragraph: Paragraph, following: Paragraph | None, body: Body) -> bool:
    text = paragraph.text
    is_quotation = text[0] in '“„«"' and text[-1] in '”“»"'
    if len(paragraph.lines) > _MOST_LINES or paragraph.is_item or is_quotation:
        return False
    is_bold = paragraph.font.bold and not body.font.bold
    is_large = paragraph.size > LARGER * body.size
    heads_prose = (
        following and following.is_prose and not (following.is_item or following.text[0].islower())
    )
    if not (paragraph.is_cell or text[0].islower()) and conventions.names_section(text):
        return bool(is_bold or is_large or heads_prose or not following or names_references(text))
    if not (is_bold or is_large or heads_prose) or paragraph.size < TINY * body.size:
        return False
    words, is_numbered = conventions.word_count(text), bool(_NUMBERED.match(text))
    may_have_stop = is_numbered and is_bold and words <= _MOST_PLAIN_WORDS
    if not 0 < words <= _MOST_WORDS or (text[-1] in ".!。,;" and not may_have_stop):
        return False
    if is_large:
        return is_bold or not paragraph.is_cell
    if paragraph.is_cell or text[0].islower() or MATHS.search(text):
        return False
    if is_bold:
        return text[-1] != ":" or words <= _MOST_LABEL_WORDS
    if paragraph.lines[1:] or paragraph.font.mono or ends_sentence(text) or ":" in text:
        return False
    is_distinct = paragraph.font.name not in (b"", body.font.name) or text.isupper()
    is_titled = text[0].isupper() and not _LOWER_CASE_WORD.search(text) and "," not in text
    if is_numbered:
        return is_distinct or words <= _MOST_PLAIN_WORDS
    return words <= _MOST_PLAIN_WORDS and (
        is_distinct or (is_titled and words <= _MOST_LABEL_WORDS)
    )
