"""The layout of plain text: which lines make a paragraph, a list item or a heading."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from lsalab.document import BODY, HEADING, Block
from lsalab.text import english
from lsalab.text.words import is_unspaced

END_MARKS = frozenset(".!?…。！？｡؟۔।॥።։။។\u037e")
CLOSERS = "\"'”’“‘»«›)]}」』）】》* \u200e\u200f"

_MARKER = re.compile(
    r"(?P<heading>#{1,6}\s+)|[•◦▪▫●○■□‣⁃·・➢➤►✓✔\uf0b7\uf0a7]\s*|[-*+–]\s+(?:\[[ xX]\]\s+)?"
    r"|\(?(?:\d{1,3}(?:\.\d{1,2})*[.)]|[a-z][.)]|[ivx]{2,4}[.)])\s+|\d{1,2}[、．](?!\d)"
)
_NUMBERED_LINE = re.compile(r"(?m)^[ \t]*(\d{1,3})\. ")
_WRAPPED_LINE = re.compile(r"\n(?<=[\w, ]\n)[ \t]{0,8}[a-zà-ÿа-я]")
_SPEAKER = re.compile(r"[A-Z][\w .]{0,24}: ")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_CITATIONS = re.compile(r"(?:\[[\w ,–-]{1,20}\])+$")
_UNFINISHED = (",", "，", "、", "،", " --", " –", " —")
_HEADING_WORDS = 16
_USUAL_WRAP, _WIDEST_WRAP = 60, 200


@dataclass(slots=True)
class Paragraph:
    """A span of the text, without its list or heading marker."""

    start: int
    end: int
    kind: str  # "prose", "item" or "heading"


def has_end_mark(text: str) -> bool:
    """Whether `text` ends as a sentence does, perhaps inside quotes or before a `[1]`."""
    if text.endswith("]"):
        text = _CITATIONS.sub("", text[-80:])
    return text.rstrip(CLOSERS)[-1:] in END_MARKS


def unify_line_ends(text: str) -> str:
    """`text` with every kind of line end as a line feed, and every offset unchanged."""
    text = text.replace("\r\n", " \n").replace("\ufeff", " ")
    for mark in "\r\v\f\x85\u2028\u2029":
        text = text.replace(mark, "\n")
    return text


def guess_blocks(text: str, *, ordinals: bool = False) -> list[Block]:
    """The blocks of plain text, each in the section of the heading before it."""
    blocks, section = [], None
    for each in paragraphs(text, ordinals=ordinals):
        if is_heading := each.kind == "heading":
            section = " ".join(text[each.start : each.end].split())
        blocks.append(Block(HEADING if is_heading else BODY, each.start, each.end, None, section))
    return blocks


def paragraphs(text: str, *, ordinals: bool = False) -> list[Paragraph]:
    """Join wrapped lines, and keep apart the lines that stand alone. Takes line feeds only.

    Where "5." may be one of the `ordinals`, it is a list marker only beside a "4." or a "6.".
    """
    found: list[Paragraph] = []
    previous, wraps_somewhere = "", _WRAPPED_LINE.search(text) is not None
    numbers = set(map(int, _NUMBERED_LINE.findall(text))) if ordinals else set()
    for block in _blocks(text):
        width = _wrap_width([line for *_, line in block], wraps_somewhere) if block[1:] else 0
        for place, (start, indent, line) in enumerate(block):
            marker = _MARKER.match(line)
            if marker and ordinals and (number := _NUMBERED_LINE.match(line)):
                marker = marker if numbers & {int(number[1]) - 1, int(number[1]) + 1} else None
            if not place:
                joined = not marker and _resumes(previous, line, found, text)
            elif found[-1].kind == "item" and indent > block[0][1]:
                joined = not marker
            elif found[-1].kind == "heading":
                joined = False
            elif marker:
                joined = found[-1].kind == "prose" and _is_chance_marker(previous, line, width)
            else:
                is_first = found[-1].end - found[-1].start <= len(previous)
                joined = _wraps(previous, line, width, is_first)

            if joined:
                found[-1].end = start + len(line)
            elif marker:
                kind = "heading" if marker["heading"] else "item"
                found.append(Paragraph(start + marker.end(), start + len(line), kind))
            else:
                found.append(Paragraph(start, start + len(line), "prose"))
            previous = line
    _mark_headings(found, text)
    return found


def _blocks(text: str) -> Iterator[list[tuple[int, int, str]]]:
    """Runs of lines between blank lines or rules: each line's offset, indent and stripped text."""
    block: list[tuple[int, int, str]] = []
    offset = 0
    for raw in text.split("\n"):
        line = raw.strip()
        if line and not (line[0] in "-=_*~" and _RULE.fullmatch(line)):
            indent = raw.index(line[0])
            block.append((offset + indent, indent, line))
        elif block:
            yield block
            block = []
        offset += len(raw) + 1
    if block:
        yield block


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether `line` was wrapped at `width` to make room for the next word."""
    room = 0.8 * width - len(line) - 1
    if not width or room < 1:
        return width > 0
    return not is_unspaced(following[0]) and len(following[:80].split(maxsplit=1)[0]) > room


def _is_capitalized(line: str) -> bool:
    return line[0].isupper() and not line.isupper()


def _wrap_width(lines: list[str], wraps_somewhere: bool) -> int:
    """The column at which these lines were wrapped, or 0 if each was ended on purpose."""
    # A long address cannot be wrapped, so it says nothing about the width.
    width = max([len(line) for line in lines if " " in line] or map(len, lines))
    if width > _WIDEST_WRAP:
        return 0
    # Short lines that all start afresh are notes, unless the text is wrapped elsewhere.
    could_be_notes = width < _USUAL_WRAP and not wraps_somewhere
    if could_be_notes and all(_is_capitalized(x) or _MARKER.match(x) for x in lines[1:]):
        return 0
    cut = sum(
        not has_end_mark(line) and _is_full(line, following, width) and not _MARKER.match(following)
        for line, following in itertools.pairwise(lines)
    )
    if not all(map(END_MARKS.isdisjoint, reversed(lines))):
        wrapped = cut > 0.15 * (len(lines) - 1) and width >= 12
    else:
        # With no end mark, it takes a regular right margin that is long, or a caption's capital.
        narrowest = _USUAL_WRAP // 2 if _is_capitalized(lines[0]) else _USUAL_WRAP
        wrapped = cut == len(lines) - 1 and width >= narrowest and not lines[1][0].isupper()
    return width if wrapped else 0


def _is_chance_marker(line: str, following: str, width: int) -> bool:
    """Wrapping can bring a dash or a "12." to the start of a line, in mid-sentence."""
    could_be_prose = following[0] in "-–" or following[0].isalnum()
    is_open = not has_end_mark(line) and not line.endswith(":")
    opens_list = following.startswith(("1.", "1)", "a.", "a)"))
    return could_be_prose and is_open and not opens_list and _is_full(line, following, width)


def _wraps(line: str, following: str, width: int, is_first: bool) -> bool:
    """Whether `following` goes on from `line`, which `is_first` in its paragraph or is not."""
    full = _is_full(line, following, width)
    if (full and following[0].islower()) or has_end_mark(line):
        return full
    if _SPEAKER.match(line) and _SPEAKER.match(following):
        return False
    if line[-30:].rsplit(maxsplit=1)[-1] in english.LINKS or line.endswith(_UNFINISHED):
        return True
    first, second, *_ = [*following[:60].split(maxsplit=2), ""]
    # A heading can fill its line too; "The library" then starts the text, but "The Times" may not.
    opens = first.istitle() and first.lower() in english.SENTENCE_OPENERS and not second.istitle()
    shouts = line.isupper() and len(line) > 12 and _is_capitalized(following)
    if is_first and (opens or shouts) and not any(mark in line for mark in ',:"“'):
        return False
    runs_on = first.islower() and not line.endswith(":")
    return full or (runs_on and (width > 0 or (line[0].isupper() and has_end_mark(following))))


def _resumes(line: str, following: str, found: list[Paragraph], text: str) -> bool:
    """Whether a sentence goes on over a blank line, as at a page end or in double spacing."""
    return (
        following[0].islower()
        and len(line) >= 30
        and found[-1].kind == "prose"
        and not text[found[-1].start].islower()
        and not line.endswith(":")
        and not has_end_mark(line)
        and following[:30].split(maxsplit=1)[0].islower()
    )


def _mark_headings(found: list[Paragraph], text: str) -> None:
    """A short line with no end mark is a heading if prose or a list follows it."""
    introduces = False
    for paragraph in reversed(found):
        if paragraph.kind != "prose" or paragraph.end - paragraph.start > 120:
            introduces = True
            continue
        line = text[paragraph.start : paragraph.end]
        if has_end_mark(line) or ". " in line or "。" in line:
            introduces = True
        elif introduces and len(line.split()) <= _HEADING_WORDS:
            paragraph.kind = "heading"
