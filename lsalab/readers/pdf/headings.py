"""Headings: short paragraphs that stand out by size, weight, face, number or name."""

import itertools
import re
import statistics

from lsalab.document import BODY, HEADING
from lsalab.readers import conventions
from lsalab.readers.pdf.lines import LARGER, MATHS, TINY, Body
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence
from lsalab.readers.plain.headings import names_references, numbered_level

_NUMBERED = re.compile(
    r"(?:\d{1,2}(?:\.\d{1,2})*\.?|[A-Z](?:\.\d{1,2})+\.?|[A-Z]\.|[IVX]+\.) +[^\W\d]"
)
_LOWER_CASE_WORD = re.compile(r"\b[a-zà-ÿа-я]{5}")
_MOST_LINES, _MOST_WORDS, _MOST_PLAIN_WORDS, _MOST_LABEL_WORDS = 3, 24, 8, 4
_MOST_STACKED = 2
_STATEMENT_WORDS = 6

_Style = tuple[int, bool, bool]  # size, bold and capitals, so that the greater stands out more


def mark_headings(paragraphs: list[Paragraph], body: Body) -> None:
    free = [each for each in paragraphs if not each.kind]
    for each, following in itertools.zip_longest(free, free[1:]):
        if _is_heading(each, following, body):
            each.kind = HEADING
    # A heading never enters a summary, so large type that heads nothing, as on a slide, is text.
    for _, group in itertools.groupby(paragraphs, lambda each: (each.kind, each.size, each.font)):
        stack = list(group)
        last = stack[-1]
        if last.kind != HEADING or last.page == 1:
            continue
        is_last = last is free[-1] and conventions.word_count(last.text) >= _STATEMENT_WORDS
        for each in stack if is_last or len(stack) > _MOST_STACKED else []:
            if not (_NUMBERED.match(each.text) or conventions.names_section(each.text)):
                each.kind = ""


def set_levels(paragraphs: list[Paragraph]) -> None:
    """A heading's level is its number's, or that of the numbered headings in the same type.
    Where the numbers do not lead, it is the rank of its type."""
    headings = [each for each in paragraphs if each.kind == HEADING and each.text]
    # A cover has sizes of its own, which would outrank every section.
    text = itertools.dropwhile(lambda each: not (each.kind == BODY and each.is_prose), paragraphs)
    styles = [_style(each) for each in text if each.kind == HEADING]
    numbered: dict[int, list[_Style]] = {}
    for each in headings:
        if level := numbered_level(each.text):
            numbered.setdefault(level, []).append(_style(each))
    usual = {level: statistics.mode(found) for level, found in numbered.items()}
    tops = len(numbered.get(1, ()))
    numbers_lead = tops > 1 and tops > sum(size > usual[1][0] for size, _, _ in styles)
    if not numbers_lead:
        usual = dict(enumerate(sorted(set(styles), reverse=True), 1))
    for each in headings:
        matched = [level for level, style in usual.items() if style <= _style(each)]
        by_type, by_number = min(matched, default=len(usual) + 1), numbered_level(each.text)
        each.level = by_number if numbers_lead and by_number > 1 else max(by_type, by_number)


def _style(heading: Paragraph) -> _Style:
    return round(heading.size), heading.font.bold, heading.text.isupper()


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
        introduces_list = text[-1] == ":" and conventions.has_phrase(text)
        return is_bold or not (paragraph.is_cell or introduces_list)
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
    if is_distinct:
        return words <= _MOST_PLAIN_WORDS
    return is_titled and words <= _MOST_LABEL_WORDS
