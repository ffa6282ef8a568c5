"""Paragraphs in the order to read them: each whole, and then whatever interrupted it."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator

from lsalab.document import (
    BODY,
    CAPTION,
    CODE,
    CONTENTS,
    FOOTNOTE,
    FORMULA,
    HEADING,
    TABLE,
    Passage,
)
from lsalab.readers import conventions, superscripts
from lsalab.readers.pdf.floats import FIGURE_LABEL
from lsalab.readers.pdf.furniture import LINE_NUMBER
from lsalab.readers.pdf.hyphens import Hyphens
from lsalab.readers.pdf.lines import NUMBER, RAISE, RAISED, same_size
from lsalab.readers.pdf.paragraphs import Paragraph, ends_sentence, join_lines
from lsalab.readers.plain.headings import numbered_level

_NOTE_NUMBER = re.compile(rf"{RAISE}?(\d{{1,3}})")
_REST_OF_WORD = re.compile(r"[^\s。！？]*[。！？]?")
_FARTHEST_PAGES, _MOST_PASSED, _MOST_BETWEEN = 3, 8, 1000
_SCRAP_WORDS = 4
_RUN_IN_WORDS, _RUN_IN_SENTENCE_WORDS = 8, 3
_FRAGMENTS = (TABLE, CONTENTS, FIGURE_LABEL, FORMULA, LINE_NUMBER)


def passages(paragraphs: list[Paragraph], hyphens: Hyphens) -> Iterator[Passage]:
    paragraphs = _gather_fragments([each for each in paragraphs if each.text])
    _write_raised(paragraphs)
    taken: set[Paragraph] = set()
    for place, each in enumerate(paragraphs):
        if each in taken:
            continue
        parts = [each]
        while each.kind == BODY and (place := _continuation(paragraphs, place, taken)):
            parts.append(paragraphs[place])
            taken.add(paragraphs[place])
        if each.kind == BODY:
            label, kind, each.text = _split_label(each)
            level = 1 if conventions.names_abstract(label) else numbered_level(label)
            yield Passage(hyphens.mend(label), kind, each.page, level=level)
        for order, (text, page) in enumerate(_whole_words(parts)):
            whole = hyphens.mend(text)
            yield Passage(
                whole, each.kind, page, runs_on=order > 0, depth=each.depth, level=each.level
            )


def _gather_fragments(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The cells of a row make one block, as do a figure's labels and the pieces of a formula."""
    gathered = paragraphs[:1]
    for last, each in itertools.pairwise(paragraphs):
        is_same = each.kind in _FRAGMENTS and (last.kind, last.page) == (each.kind, each.page)
        if is_same and (each.kind not in (TABLE, CONTENTS) or each.left > last.left):
            gathered[-1].text += " " + each.text
        else:
            gathered.append(each)
    return gathered


def _write_raised(paragraphs: list[Paragraph]) -> None:
    notes = defaultdict(set)
    for each in paragraphs:
        if each.kind == FOOTNOTE and (found := _NOTE_NUMBER.match(each.text)):
            notes[each.page].add(found[1])
    for each in paragraphs:
        if RAISE in each.text:
            text, *rest = RAISED.split(each.text)
            for mark, after in zip(rest[::2], rest[1::2], strict=True):
                if not text and each.kind == FOOTNOTE:
                    text = f"{mark} {after.lstrip()}"
                    continue
                written = superscripts.raised(text.rstrip(), mark, notes[each.page])
                is_spaced = not written and text.endswith(" ") and after[:1].isalnum()
                text = (text if is_spaced else text.rstrip()) + written + after
            each.text = text or rest[0]


def _continuation(paragraphs: list[Paragraph], place: int, taken: set[Paragraph]) -> int:
    """The place of the paragraph that goes on with this one, or 0."""
    last = paragraphs[place]
    is_open = not ends_sentence(last.text) and not last.text.endswith(":")
    if not (is_open or last.is_full):
        return 0
    passed = 0  # headings, pull quotes and scraps, which only a lower-case start reaches over
    for later in range(place + 1, min(place + _MOST_BETWEEN, len(paragraphs))):
        each = paragraphs[later]
        if each.page > last.page + _FARTHEST_PAGES or passed > _MOST_PASSED:
            break
        is_moved = each.page > last.page or each.top > last.bottom
        if each.kind in (FORMULA, CODE) and later == place + 1 and not is_moved:
            break
        if each.kind not in (BODY, HEADING) or each in taken:
            continue
        if each.kind == BODY and same_size(each.size, last.size):
            was_cut = is_moved or later > place + 1
            is_cut_short = is_open and last.is_full
            if each.is_item or NUMBER.match(each.text) or each.is_cell != last.is_cell:
                return _after_float(paragraphs, later, taken) if is_cut_short and is_moved else 0
            if each.text[0].islower():
                is_likely = was_cut and (is_open or not passed) and (last.is_full or last.is_prose)
                return later if is_cut_short or is_likely else 0
            if ends_sentence(each.text) or conventions.word_count(each.text) > _SCRAP_WORDS:
                if not (is_cut_short and was_cut):
                    return 0
                return _after_float(paragraphs, later, taken) or (0 if passed else later)
        passed += 1
    return 0


def _after_float(paragraphs: list[Paragraph], place: int, taken: set[Paragraph]) -> int:
    """A float with no rules reads as body, but a lower-case start under its caption betrays it."""
    for later in range(place + 1, len(paragraphs)):
        before, each = paragraphs[later - 1 : later + 1]
        if each.page != paragraphs[place].page or (
            before.is_full and before.kind == BODY and not ends_sentence(before.text)
        ):
            break
        if before.kind == CAPTION and each.kind == BODY and each.text[0].islower():
            return 0 if each in taken else later
    return 0


def _split_label(paragraph: Paragraph) -> tuple[str, str, str]:
    """A run-in heading, its kind, and the rest of the paragraph."""
    label, rest = conventions.split_run_in(paragraph.text)
    if label:
        return label, HEADING, rest
    first = paragraph.lines[0]
    label = first.text[: first.bold_start]
    rest = paragraph.text.removeprefix(label + " ")
    most = _RUN_IN_SENTENCE_WORDS if ends_sentence(label) else _RUN_IN_WORDS
    is_apart = label[:1].isupper() and label[-1] not in ":," and rest != paragraph.text
    is_heading = is_apart and conventions.word_count(label) <= most
    if is_heading and rest[0].isupper() and paragraph.is_prose:
        return label, HEADING if conventions.names_abstract(label) else "run-in heading", rest
    return "", HEADING, paragraph.text


def _whole_words(parts: list[Paragraph]) -> list[tuple[str, int]]:
    """The text on each page. Blocks are parted by a space, so none may end in mid-word."""
    pieces = [(parts[0].text, parts[0].page)]
    for each in parts[1:]:
        before, page = pieces[-1]
        joined = join_lines([before, each.text])
        cut = len(joined)
        if each.page != page and (found := _REST_OF_WORD.match(joined, len(before))):
            cut = found.end()
        pieces[-1] = joined[:cut], page
        if joined[cut:]:
            pieces.append((joined[cut:], each.page))
    return pieces
