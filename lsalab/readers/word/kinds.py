"""The kind of each paragraph: by its style where it has one, or else by its look and wording."""

import dataclasses
import itertools
import re
from collections import Counter
from collections.abc import Iterator

from lsalab.document import (
    AUTHORS,
    BODY,
    CAPTION,
    CODE,
    CONTENTS,
    FORMULA,
    HEADING,
    REFERENCE,
    TABLE,
    Passage,
)
from lsalab.language.punctuation import has_end_mark
from lsalab.readers import conventions
from lsalab.readers.places import mark_by_place
from lsalab.readers.word.paragraphs import Paragraph, write

# Word stores the names of its own styles in English, whatever language it shows.
_STYLES = {
    HEADING: re.compile(r"(?:toc |index )?heading.*|(?:sub)?title"),
    CONTENTS: re.compile(r"(?:toc|index|contents) \d|table of (?:figures|authorities)"),
    CAPTION: re.compile(r"(?:\w+ )?caption"),
    REFERENCE: re.compile(r"(?:endnote )?bibliography(?: \d)?"),
    CODE: re.compile(r"(?:source )?code(?: block)?"),
    AUTHORS: re.compile(r"authors?|affiliations?"),
}
_NUMBERED = re.compile(r"heading [1-9]")
_HEADING_WORDS, _STYLED_HEADING_WORDS, _CELL_WORDS = 16, 30, 10
_LONGEST_BYLINE = 12  # paragraphs
_LARGER = 1.2  # times the usual size


def passages(paragraphs: list[Paragraph]) -> Iterator[Passage]:
    shown = [part for each in paragraphs if each.text for part in _part_bold_line(each)]
    sizes: Counter[str] = Counter()
    for each in shown:
        sizes[each.runs[0][1].size] += len(each.text)
    usual = _size(max(sizes, key=sizes.__getitem__, default=""))
    for each in shown:
        each.kind = _kind(each)
    stand_out = [_stands_out(each, usual) for each in shown]
    for place, each in enumerate(shown):
        # A title may stand over a heading, but a longer stretch of bold lines is text.
        if each.kind == BODY and stand_out[place] and not all(stand_out[place + 1 : place + 3]):
            each.kind = HEADING if _could_head(each) else BODY
    mark_by_place(shown)
    _mark_byline(shown)
    for each in shown:
        label, rest = conventions.split_run_in(each.text) if each.kind == BODY else ("", each.text)
        yield Passage(label, HEADING)
        text = rest if each.kind == BODY else " ".join(rest.split())
        yield Passage(text, each.kind, depth=each.depth, level=_level(each), row=each.row)
    for each in paragraphs:
        for is_struck, runs in itertools.groupby(each.runs, lambda run: run[1].struck):
            if is_struck:
                yield Passage(write(list(runs)), "struck out")


def title(paragraphs: list[Paragraph]) -> str:
    """The paragraph in the Title style, or else a heading that opens the document."""
    shown = [each for each in paragraphs if each.text]
    opening = [each for each in shown[:1] if not conventions.names_section(each.text)]
    styled = [each for each in shown if "title" in each.style.names[:1]]
    return next(
        (" ".join(each.text.split()) for each in styled + opening if each.kind == HEADING), ""
    )


def _mark_byline(paragraphs: list[Paragraph]) -> None:
    """The short lines between a title and its abstract."""
    for place, each in enumerate(paragraphs[:_LONGEST_BYLINE]):
        if conventions.names_abstract(conventions.split_run_in(each.text)[0] or each.text):
            for line in paragraphs[1:place]:
                line.kind = AUTHORS if line.kind == BODY else line.kind
            return
        if place and (
            each.depth or each.style.settings.get("level") or conventions.has_phrase(each.text)
        ):
            return


def _part_bold_line(paragraph: Paragraph) -> list[Paragraph]:
    """A heading may be parted from its text by a line break alone."""
    runs = paragraph.runs
    cut = next((place for place, (text, _) in enumerate(runs) if text == "\n"), 0)
    if not (cut and all(look.bold for _, look in runs[:cut]) and not runs[-1][1].bold):
        return [paragraph]
    halves = [[run for run in half if not run[1].struck] for half in (runs[:cut], runs[cut + 1 :])]
    return [
        dataclasses.replace(paragraph, runs=half, text=text)
        for half in halves
        if (text := write(half))
    ]


def _kind(paragraph: Paragraph) -> str:
    text = paragraph.text
    named = (
        kind
        for name in paragraph.style.names
        for kind, pattern in _STYLES.items()
        if pattern.fullmatch(name)
    )
    kind = next(named, HEADING if paragraph.level else "")
    if (
        kind == HEADING
        and has_end_mark(text)
        and conventions.word_count(text) > _STYLED_HEADING_WORDS
    ):
        return BODY  # prose in a heading's style
    if kind := kind or conventions.kind_by_wording(text) or "":
        return kind
    if paragraph.place == TABLE:
        # Word's tables hold more running text than a web page's, so it takes less to be prose.
        words = conventions.word_count(text)
        is_prose = paragraph.depth or words >= _CELL_WORDS or (words > 1 and has_end_mark(text))
        return BODY if is_prose else TABLE
    if paragraph.place == FORMULA:
        return BODY if conventions.is_prose(text) and not text.endswith(":") else FORMULA
    is_named = conventions.names_section(text) or conventions.names_contents(text)
    return paragraph.place or (HEADING if is_named and not paragraph.depth else BODY)


def _level(paragraph: Paragraph) -> int:
    if paragraph.kind != HEADING:
        return 0
    styled = (int(name[-1]) for name in paragraph.style.names if _NUMBERED.fullmatch(name))
    return paragraph.level or next(styled, 0)


def _size(half_points: str) -> int:
    return int(half_points) if half_points.isdecimal() else 0


def _stands_out(paragraph: Paragraph, usual: int) -> bool:
    looks = (look for text, look in paragraph.runs if not text.isspace())
    return all(look.bold or 0 < _LARGER * usual <= _size(look.size) for look in looks)


def _could_head(paragraph: Paragraph) -> bool:
    text = paragraph.text
    is_closed = has_end_mark(text) and not text.endswith("?")
    is_short = 0 < conventions.word_count(text) <= _HEADING_WORDS and "\n" not in text
    return is_short and not is_closed and text[-1] not in ",;" and not text[0].islower()
