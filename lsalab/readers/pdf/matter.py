"""Front and back matter, known by its place: the title, authors, contents and bibliography."""

import itertools
import re

from lsalab.document import AUTHORS, BODY, CONTENTS, HEADING, TABLE
from lsalab.readers import conventions
from lsalab.readers.pdf.floats import FIGURE_LABEL
from lsalab.readers.pdf.lines import RAISED, Body
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence
from lsalab.readers.places import mark_by_place

TITLE_PAGE = "title page"

# These kinds go by looks alone, so a paragraph's place may overrule them.
_UNSETTLED = (BODY, HEADING, TABLE, FIGURE_LABEL)
_EMAIL = re.compile(r"[\w}]@[\w-]+\.\w")
_PAGE_REFERENCE = re.compile(r"(?:^|[ .])(?:\d{1,4}|[ivx]{1,5})$")
_FRONT_PAGES, _COVER_LINES = 3, 5
_FEWEST_ENTRIES, _WIDEST_GAP = 3, 3  # paragraphs
_MOSTLY = 0.5
_LONG = 200  # characters


def mark_front_and_back(paragraphs: list[Paragraph], body: Body) -> str:
    """Set these aside, and give the title."""
    _mark_contents(paragraphs)
    mark_by_place(paragraphs)
    free = [each for each in paragraphs if each.kind in _UNSETTLED]
    title = _title(free, body)
    _mark_front([each for each in free if each not in title], has_title=bool(title))
    for each in title[1:]:
        title[0].text, each.text = f"{title[0].text} {each.text}", ""
    return RAISED.sub("", title[0].text) if title else ""


def _title(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """The largest heading that comes before the first prose, on the first page with any text."""
    opening = itertools.takewhile(
        lambda each: each.page == paragraphs[0].page and not _is_text(each), paragraphs
    )
    headings = [each for each in opening if each.kind == HEADING]
    largest = max(headings, key=lambda each: each.size, default=None)
    if not largest or conventions.names_section(largest.text):
        return []
    title = [largest]
    for each in headings[headings.index(largest) + 1 :]:
        is_next = 0 < title[-1].bottom - each.lines[0].y < 2 * each.size
        if is_next and each.size == largest.size > body.size:
            title.append(each)
    return title


def _is_text(paragraph: Paragraph) -> bool:
    """Whether it is running text, and not a list of names and addresses."""
    if paragraph.kind != BODY or not paragraph.is_prose:
        return False
    words, is_closed = paragraph.text.split(), ends_sentence(paragraph.text)
    if sum(word[0].isupper() or "@" in word for word in words) > _MOSTLY * len(words):
        return is_closed and conventions.has_phrase(paragraph.text)
    return is_closed or len(paragraph.text) > _LONG or paragraph.text.endswith(":")


def _mark_front(paragraphs: list[Paragraph], *, has_title: bool) -> None:
    """What comes before a paper's abstract, its authors' addresses or a report's first prose."""
    front = list(itertools.takewhile(lambda each: each.page <= _FRONT_PAGES, paragraphs))
    opening = list(itertools.takewhile(lambda each: not _is_text(each), front))
    for place, each in enumerate(front):
        label, _ = conventions.split_run_in(each.text)
        if conventions.names_abstract(each.text) or conventions.names_abstract(label):
            before = [other for other in front[:place] if other.page == each.page]
            if not any(_is_text(other) and len(other.text) > _LONG for other in before):
                _set_aside(before, AUTHORS)
            break
    for place, each in enumerate(opening):
        if _EMAIL.search(each.text) and len(opening) < len(front):
            before = [other for other in opening[: place + 1] if other.page == each.page]
            _set_aside(before, AUTHORS)
    lengths = [len(each.text) for each in paragraphs if each.kind == BODY]
    if sum(length for length in lengths if length > _LONG) > _MOSTLY * sum(lengths):
        begins = front[len(opening)].page if len(opening) < len(front) else _FRONT_PAGES
        _set_aside([each for each in opening if each.page < begins], TITLE_PAGE)
    elif has_title and paragraphs and paragraphs[-1].page >= _FRONT_PAGES:
        cover = [each for each in front if each.page == 1]
        has_phrase = any(conventions.has_phrase(each.text) for each in cover)
        if len(cover) <= _COVER_LINES and not has_phrase:
            _set_aside(cover, TITLE_PAGE)  # the first of some slides


def _set_aside(paragraphs: list[Paragraph], kind: str) -> None:
    for each in paragraphs:
        if each.kind in _UNSETTLED and not (each.is_item or _is_text(each)):
            each.kind = kind


def _mark_contents(paragraphs: list[Paragraph]) -> None:
    """Entries that end in page numbers, with dots before them or under a heading that says so."""
    run: list[Paragraph] = []
    entries, gap, is_named = 0, 0, False
    for each in paragraphs:
        if each.kind not in (*_UNSETTLED, CONTENTS):
            continue
        if conventions.names_contents(each.text):
            each.kind, run, entries, gap, is_named = HEADING, [], 0, 0, True
        elif each.kind == CONTENTS or (
            (is_named or entries) and each.kind != HEADING and _PAGE_REFERENCE.search(each.text)
        ):
            run.append(each)
            entries, gap = entries + 1, 0
            if entries >= _FEWEST_ENTRIES:
                for entry in run:
                    entry.kind = CONTENTS
                run = []
        elif (
            gap < _WIDEST_GAP
            and (is_named or entries)
            and not (each.is_prose and ends_sentence(each.text) and len(each.text) > _LONG // 2)
        ):
            run.append(each)
            gap += 1
        else:
            run, entries, gap, is_named = [], 0, 0, False
