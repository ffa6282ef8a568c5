"""Sentence boundaries: `sentencex`, a paragraph at a time, with its known faults mended."""

import re
from collections.abc import Iterator, Sequence

import sentencex

from lsalab.document import BODY, HEADING, Block
from lsalab.text import english
from lsalab.text.datelines import dateline_length
from lsalab.text.layout import guess_blocks, unify_line_ends

_DATELINE_PARAGRAPHS = 4
# These write "5th" as "5.", which looks like the number of a list item.
_ORDINAL_DOT = {
    "bs",
    "cs",
    "da",
    "de",
    "et",
    "fi",
    "hr",
    "hu",
    "is",
    "lv",
    "no",
    "pl",
    "sk",
    "sl",
    "sr",
    "tr",
}

_QUOTATION_OR_STRAY = re.compile(r'"(?:(?<!\w")(?=\S)[^"]{1,600}(?<=\S)"(?!\w))?')
_OPENER = re.compile(r"[“‘«„「『(\[`]|(?<![\w.,!?])[\"']")
_THAI_GAP = re.compile(r"(?<=[\u0e01-\u0e45\u0e47-\u0e5b])\s+(?=[\u0e01-\u0e5b])")
_LATIN_ABBREVIATION = re.compile(r"(?:^|[\s(])(?:[A-Z]|approx|est|excl|incl|max|min|misc|ca)\.\s*$")
_SURROGATE = re.compile("[\ud800-\udfff]")
_DOTTED = re.compile(r"\b[A-Za-z]\.[A-Za-z]\. $")
_PIECE = re.compile(r"\s*(?:.{1,160}(?:\s|$)|.{1,50})")

_WINDOW = 8000
_LONG_SENTENCE = 450
_RUN_ON = 1200
_SHORTEST_THAI = 30


def sentence_spans(
    text: str, language: str, blocks: Sequence[Block] = ()
) -> Iterator[tuple[int, int, Block]]:
    """Each sentence's start and end in `text`, and the block that it starts in.

    Without `blocks` the layout is guessed. List markers and datelines fall between the spans.
    """
    # JSON that was cut in mid-emoji leaves a lone surrogate, which the splitter cannot take.
    text = unify_line_ends(text if text.isascii() else _SURROGATE.sub("\ufffd", text))
    blocks = blocks or guess_blocks(text, ordinals=language in _ORDINAL_DOT)
    for place, run in enumerate(_runs(blocks)):
        start, kind = run[0].start, run[0].kind
        body = text[start : run[-1].end].replace("\n", " ")
        if kind == HEADING and len(body) < _RUN_ON:
            yield start, run[-1].end, run[0]
            continue
        if place < _DATELINE_PARAGRAPHS and kind == BODY:
            skipped = dateline_length(body)
            start, body = start + skipped, body[skipped:]
        at = 0
        for piece in _split(body, language):
            if kept := piece.strip():
                first = start + piece.index(kept[0])
                while first >= run[at].end:
                    at += 1
                yield first, first + len(kept), run[at]
            start += len(piece)


def _runs(blocks: Sequence[Block]) -> list[list[Block]]:
    """The blocks of each paragraph: one, unless it runs on over a page."""
    runs: list[list[Block]] = []
    for block in blocks:
        if block.runs_on and runs:
            runs[-1].append(block)
        else:
            runs.append([block])
    return runs


def _split(paragraph: str, language: str) -> list[str]:
    """Pieces that together are exactly as long as `paragraph`."""
    if '"' in paragraph:
        paragraph = _QUOTATION_OR_STRAY.sub(_hide_stray_quote, paragraph)
    pieces: list[str] = []
    for piece in _split_in_windows(paragraph, language):
        if len(piece) > _LONG_SENTENCE or language == "th":
            pieces += _split_long(piece, language)
        elif pieces and _goes_on(pieces[-1], piece, language):
            pieces[-1] += piece
        else:
            pieces.append(piece)
    return pieces


def _hide_stray_quote(match: re.Match[str]) -> str:
    """The splitter pairs an unclosed quote or inch mark with the next, and fuses all between."""
    if len(match[0]) > 1:
        return match[0]
    opens = match.start() == 0 or match.string[match.start() - 1].isspace()
    return "Q" if opens else "”"


def _split_in_windows(paragraph: str, language: str) -> list[str]:
    """The splitter's time grows faster than its input, so it sees a window at a time."""
    pieces: list[str] = []
    start = 0
    while len(paragraph) - start > _WINDOW:
        found = sentencex.segment(language, paragraph[start : start + _WINDOW])
        # The window's edge may have cut the last sentences; they are split again in the next.
        keep = found[:-2] if sum(map(len, found[:-2])) > _WINDOW // 2 else []
        if not keep:
            edge = paragraph.rfind(" ", start + _WINDOW // 2, start + _WINDOW) + 1
            keep = [paragraph[start : edge or start + _WINDOW]]
        pieces += keep
        start += sum(map(len, keep))
    return pieces + sentencex.segment(language, paragraph[start:])


def _goes_on(sentence: str, piece: str, language: str) -> bool:
    """Whether the splitter cut after a quotation or abbreviation that the sentence outlasts."""
    first = piece.lstrip()[:1]
    if len(sentence) > _LONG_SENTENCE or not first:
        return False
    if first.islower() or first.isdigit():
        quoted = first.islower() and sentence.rstrip().endswith(('"', "”", "’", "'", "»", ")"))
        return quoted or _LATIN_ABBREVIATION.search(sentence[-12:]) is not None
    if language == "en" and sentence[-4:-3] == "." and _DOTTED.search(sentence[-6:]):
        # "the U.S. Senate" and "9 a.m. Friday" go on; "in the U.S. The" does not.
        return piece.split(maxsplit=1)[0].strip(',"“').lower() not in english.STOP_WORDS
    if language == "fr":
        return sentence.endswith((" M. ", " MM. ")) or sentence in ("M. ", "MM. ")
    return first in ",;:、" or (sentence.endswith(("」", "』")) and first in "とっなをがはのにも")


def _split_long(piece: str, language: str) -> list[str]:
    """Split inside long quotations and at Thai spaces; cut up what has no end marks at all."""
    parts = sentencex.segment(language, _OPENER.sub("Q", piece))
    if language == "th":
        parts = [clause for part in parts for clause in _thai_clauses(part)]
    return [cut for part in parts for cut in (_cut_up(part) if len(part) > _RUN_ON else [part])]


def _cut_up(run_on: str) -> list[str]:
    ends = [match.end() for match in _PIECE.finditer(run_on.rstrip())]
    return _cut_at(run_on, ends[:-1])


def _thai_clauses(text: str) -> list[str]:
    """Thai ends a sentence with a space, and also puts spaces around names and numbers."""
    cuts = [0]
    for gap in _THAI_GAP.finditer(text):
        if gap.end() - cuts[-1] >= _SHORTEST_THAI and len(text) - gap.end() >= _SHORTEST_THAI // 2:
            cuts.append(gap.end())
    return _cut_at(text, cuts[1:])


def _cut_at(text: str, cuts: list[int]) -> list[str]:
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
