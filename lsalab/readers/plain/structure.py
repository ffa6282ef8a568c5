"""A text's blocks: those that its reader found, divided by what the text itself shows."""

import bisect
import re
from collections.abc import Sequence

from lsalab.document import BODY, HEADING, Block
from lsalab.readers.plain.datelines import dateline_length
from lsalab.readers.plain.headings import mark_references
from lsalab.readers.plain.layout import Layout
from lsalab.readers.plain.mail import quote_marks, unquoted
from lsalab.readers.plain.speakers import Turn, find_turns

LICENCE = "licence"
_DATELINE_PARAGRAPHS = 4
_SPOKEN_SHARE = 2 / 3

_BOOK_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,400}\*\*\*")
_BOOK_END = re.compile(
    r"End of (?:[Tt]h(?:e|is) )?Project Gutenberg|\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG"
)


def find_blocks(text: str, given: Sequence[Block], *, ordinals: bool = False) -> list[Block]:
    """Every paragraph, item and heading, less markers and labels. Takes line feeds only."""
    blocks = list(given) or [Block(BODY, 0, len(text))]
    if "\n" in text and "*" in text:
        blocks = _without_licence(text, blocks)
    if ">" in text:
        voices = [Turn(start, start, None) for start, _, is_new in quote_marks(text) if is_new]
        blocks, text = _cut(blocks, voices), unquoted(text)
    if "\n" in text and (":" in text or "：" in text):

        def may_be_label(offset: int) -> bool:
            block = blocks[bisect.bisect(blocks, offset, key=lambda block: block.start) - 1]
            return block.kind in (BODY, HEADING) and block.speaker is None

        turns = find_turns(text, may_be_label)
        if turns and _is_mostly_spoken(spoken := _cut(blocks, turns)):
            blocks = spoken
    blocks = Layout(text, ordinals=ordinals).divide(blocks, plain=not given)
    mark_references(text, blocks)
    for place, block in enumerate(blocks[:_DATELINE_PARAGRAPHS]):
        is_story = block.kind == BODY and block.speaker is None
        if is_story and (length := dateline_length(text[block.start : block.end], text)):
            blocks[place] = block._replace(start=block.start + length)
    return blocks


def _is_mostly_spoken(blocks: list[Block]) -> bool:
    """Labels that recur in one part of a report do not make it a transcript."""
    body = [block for block in blocks if block.kind == BODY]
    spoken = sum(block.end - block.start for block in body if block.speaker)
    return spoken >= _SPOKEN_SHARE * sum(block.end - block.start for block in body)


def _without_licence(text: str, blocks: list[Block]) -> list[Block]:
    """Set aside what Project Gutenberg puts before and after each of its books."""
    edges: list[int] = []
    for opening in _BOOK_START.finditer(text):
        if edges and opening.start() < edges[-1]:
            continue
        closing = _BOOK_END.search(text, opening.end())
        edges += [opening.end(), closing.start() if closing else len(text)]
    if not edges:
        return blocks
    return [
        block if bisect.bisect(edges, block.start) % 2 else block._replace(kind=LICENCE)
        for block in _cut(blocks, [Turn(edge, edge, None) for edge in edges])
    ]


def _cut(blocks: list[Block], turns: list[Turn]) -> list[Block]:
    """Divide `blocks` at the `turns`. A speaker goes on until the next turn or heading."""
    if not turns:
        return blocks
    pieces: list[Block] = []
    at, done, speaker = 0, 0, None
    for block in blocks:
        if block.kind == HEADING and done <= block.start:
            speaker = None
        while True:
            is_cut = at < len(turns) and turns[at].start < block.end
            start, end = max(done, block.start), turns[at].start if is_cut else block.end
            if start < end:
                who = block.speaker or (speaker if block.kind == BODY else None)
                runs_on = block.runs_on and done < block.start
                pieces.append(block._replace(start=start, end=end, speaker=who, runs_on=runs_on))
            if not is_cut:
                break
            _, done, speaker = turns[at]
            at += 1
    return pieces
