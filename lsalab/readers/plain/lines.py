"""Lines of plain text: where they end, and whether the writer or the margin ended them."""

import itertools
import re

from lsalab.language import english
from lsalab.language.punctuation import END_MARKS, has_end_mark
from lsalab.language.words import is_unspaced

MARKER = re.compile(
    r"#{1,6}\s+|[•◦▪▫●○■□‣⁃·・➢➤►✓✔\uf0b7\uf0a7]\s*|[-*+–]\s+(?:\[[ xX]\]\s+)?"
    r"|\(?(?:\d{1,3}(?:\.\d{1,2})*[.)]|[a-z][.)]|[ivx]{2,4}[.)])\s+|\d{1,2}[、．](?!\d)"
)
WRAPPED_LINE = re.compile(r"\n(?<=[\w, ]\n)[ \t]{0,8}[a-zà-ÿа-я]")

_LABELLED = re.compile(r"[A-Z][\w .-]{0,24}: ")
_UNFINISHED = (",", "，", "、", "،", " --", " –", " —")
_NARROWEST_WRAP, _USUAL_WRAP, _WIDEST_WRAP = 12, 60, 200
_FULL_SHARE = 0.8  # of the width; type is proportional, and margins are ragged
_CUT_SHARE = 0.15  # of a paragraph's lines must stop in mid-sentence, if it is wrapped
_SHORTEST_INTERRUPTED = 30
_LONGEST_ACRONYM = 12
_CONTEXT_LENGTH = 80  # characters that are enough to find the word or marks at one end of a line


def wrap_width(lines: list[str], wraps_somewhere: bool) -> int:
    """The column at which these lines were wrapped, or 0 if each was ended on purpose."""
    # A long address cannot be wrapped, so it says nothing about the width.
    width = max([len(line) for line in lines if " " in line] or map(len, lines))
    if width > _WIDEST_WRAP:
        return 0
    # Short lines that all start afresh are notes, unless the text is wrapped elsewhere.
    could_be_notes = width < _USUAL_WRAP and not wraps_somewhere
    if could_be_notes and all(_is_capitalized(x) or MARKER.match(x) for x in lines[1:]):
        return 0
    cut = sum(
        not has_end_mark(line) and _is_full(line, following, width) and not MARKER.match(following)
        for line, following in itertools.pairwise(lines)
    )
    if not all(map(END_MARKS.isdisjoint, reversed(lines))):
        wrapped = cut > _CUT_SHARE * (len(lines) - 1) and width >= _NARROWEST_WRAP
    else:
        # With no end mark, it takes a regular right margin that is long, or a caption's capital.
        narrowest = _USUAL_WRAP // 2 if _is_capitalized(lines[0]) else _USUAL_WRAP
        wrapped = cut == len(lines) - 1 and width >= narrowest and not lines[1][0].isupper()
    return width if wrapped else 0


def wraps(line: str, following: str, width: int, is_first: bool) -> bool:
    """Whether `following` goes on from `line`, which `is_first` in its paragraph or is not."""
    full = _is_full(line, following, width)
    if (full and following[0].islower()) or has_end_mark(line):
        return full
    if _LABELLED.match(line) and _LABELLED.match(following):
        return False
    if line[-_CONTEXT_LENGTH:].rsplit(maxsplit=1)[-1] in english.LINKS or line.endswith(
        _UNFINISHED
    ):
        return True
    first, second, *_ = [*following[:_CONTEXT_LENGTH].split(maxsplit=2), ""]
    # A heading can fill its line too; "The library" then starts the text, but "The Times" may not.
    opens = first.istitle() and first.lower() in english.SENTENCE_OPENERS and not second.istitle()
    shouts = line.isupper() and len(line) > _LONGEST_ACRONYM and _is_capitalized(following)
    if is_first and (opens or shouts) and not any(mark in line for mark in ',:"“'):
        return False
    runs_on = first.islower() and not line.endswith(":")
    return full or (runs_on and (width > 0 or (line[0].isupper() and has_end_mark(following))))


def resumes(line: str, following: str) -> bool:
    """Whether a sentence goes on over a blank line, as at a page end or in double spacing."""
    return (
        len(line) >= _SHORTEST_INTERRUPTED
        and not (line.endswith(":") or line.isupper() or has_end_mark(line))
        and _first_word(following).islower()
    )


def is_chance_marker(line: str, following: str, width: int) -> bool:
    """Wrapping can bring a dash or a "12." to the start of a line, in mid-sentence."""
    could_be_prose = following[0] in "-–" or following[0].isalnum()
    is_open = not has_end_mark(line) and not line.endswith(":")
    opens_list = following.startswith(("1.", "1)", "a.", "a)"))
    return could_be_prose and is_open and not opens_list and _is_full(line, following, width)


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether `line` was wrapped at `width` to make room for the next word."""
    room = _FULL_SHARE * width - len(line) - 1
    if not width or room < 1:
        return width > 0
    return not is_unspaced(following[0]) and len(_first_word(following)) > room


def _first_word(line: str) -> str:
    return line[:_CONTEXT_LENGTH].split(maxsplit=1)[0]


def _is_capitalized(line: str) -> bool:
    return line[0].isupper() and not line.isupper()
