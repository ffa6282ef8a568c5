"""Sentence boundaries: `sentencex`, a paragraph at a time, with its known faults mended."""

import bisect
import re
from collections.abc import Iterator, Sequence

import sentencex

from lsalab.document import CODE, HEADING, Block
from lsalab.language import english
from lsalab.language.english import word_set
from lsalab.language.punctuation import unify_line_ends
from lsalab.readers import find_blocks, unquoted

Span = tuple[int, int, Block]

# These write "5th" as "5.", which looks like the number of a list item.
_ORDINAL_DOT = word_set("bs cs da de et fi hr hu is lv no pl sk sl sr tr")

# The splitter takes these English words for abbreviations, whatever follows them.
_MISSED_END = re.compile(
    r"\.(?= +(?:[A-Z][a-z]|[AI][ '’]))(?:(?<=\b(?:me|[Nn]o|OK|ok|mm|hr)\.)"
    r"|(?<=\b(?:[Mm]ay|etc|ill|art|arc|ark|fed|con|ore|fig|min|sec)\.)|(?<=\bmiss\.)"
    r"|(?<=\d [ghlms]\.))"
)
# As in "ASP.NET", "sql.Tx" and ".NET", but not "Ph.D.", which the splitter knows.
_DOT_IN_NAME = re.compile(r"\.(?<![^\w\s()`]\.)(?=([A-Z]\w*+)(?:(?<=\w\w)|(?!\.)))")
_OPENING_WORDS = english.SENTENCE_OPENERS | word_set("""
    but however then that those his her its their our my after although also so what why
""")
_DOT_BEFORE_NUMBER = re.compile(
    r"\.(?= +[(\[]?[A-Z]?\d)(?:(?<=\b(?:[Ee]q|Ch)\.)|(?<=\b(?:[Ee]q[ns]|Chs|Tab)\.)"
    r"|(?<=\b(?:[Ff]igs|[Ee]qns|[Rr]efs|[Vv]ols|Tabs|Sec[st]|Chap)\.))"
)
_QUOTATION = r'(?<!\w")(?=\S)[^"]{1,600}+(?<=\S)"(?!\w)'
_PAIRED_QUOTES = re.compile(rf'(?:[^"]*+"{_QUOTATION})*+[^"]*+')
_QUOTATION_OR_STRAY = re.compile(f'"(?:{_QUOTATION})?')
_OPENER = re.compile(r"[“‘«„「『(\[`]|(?<![\w.,!?])[\"']")
_THAI_GAP = re.compile(r"(?<=[\u0e01-\u0e45\u0e47-\u0e5b])\s+(?=[\u0e01-\u0e5b])")
_LATIN_ABBREVIATION = re.compile(r"(?:^|[\s(])(?:[A-Z]|approx|est|excl|incl|max|min|misc|ca)\.\s*$")
_ORDINAL = re.compile(r"(?<![\w.,])\d{1,4}\. +$")
_GERMAN_ORDINAL = re.compile(r"(?i)\b(?:[aiz]u?m|vom|beim|zur|d(?:e[mnrs]|ie|as)) \d{1,3}\. +$")
_DOTTED = re.compile(r"\b[A-Za-z]\.[A-Za-z]\. $")
_PIECE = re.compile(r"\s*(?:.{1,160}(?:\s|$)|.{1,50})")

_WINDOW = 8000
_LONG_SENTENCE = 450
_RUN_ON = 1200
_SHORTEST_THAI = 30
_TAIL = 12  # characters at a sentence's end that can hold an abbreviation


def sentence_spans(text: str, language: str, blocks: Sequence[Block] = ()) -> Iterator[Span]:
    """Each sentence's start and end in `text`, and the block that it starts in.

    Without `blocks` the layout is guessed. List markers, speakers' labels and datelines fall
    between the spans.
    """
    text = unify_line_ends(text)
    found = find_blocks(text, blocks, ordinals=language in _ORDINAL_DOT)
    flat = _for_splitter(text, language)
    if not any(block.runs_on for block in blocks):
        return _spans(flat, found, language)
    starts = [block.start for block in found]
    spans = _spans(flat, _joined(found), language)
    return ((start, end, found[bisect.bisect(starts, start) - 1]) for start, end, _ in spans)


def _for_splitter(text: str, language: str) -> str:
    """`text` on one line and at its own length, with what would mislead the splitter changed."""
    flat = unquoted(text).replace("\n", " ")
    try:
        flat.encode()
    except UnicodeEncodeError:  # JSON that was cut in mid-emoji leaves a lone surrogate
        flat = re.sub("[\ud800-\udfff]", "\ufffd", flat)
    if "[" in flat:
        flat = flat.replace("et al. [", "et alQ [").replace("et al.[", "et alQ[")
    flat = _DOT_BEFORE_NUMBER.sub("Q", _DOT_IN_NAME.sub(_hide_dot_in_name, flat))
    return _MISSED_END.sub("!", flat) if language == "en" else flat


def _hide_dot_in_name(dot: re.Match[str]) -> str:
    """In "It ended.The next", only a space was lost."""
    return "." if dot[1].istitle() and dot[1].lower() in _OPENING_WORDS else "Q"


def _joined(blocks: list[Block]) -> list[Block]:
    """One block for each paragraph, even if it runs on over a page."""
    joined = blocks[:1]
    for block in blocks[1:]:
        if block.runs_on:
            joined[-1] = joined[-1]._replace(end=block.end)
        else:
            joined.append(block)
    return joined


def _spans(flat: str, blocks: list[Block], language: str) -> Iterator[Span]:
    for block in blocks:
        start = block.start
        for piece in _pieces(flat[start : block.end], block.kind, language):
            if kept := piece.strip():
                first = start + piece.index(kept[0])
                yield first, first + len(kept), block
            start += len(piece)


def _pieces(paragraph: str, kind: str, language: str) -> list[str]:
    """Its sentences, with the white space between them."""
    if kind in (HEADING, CODE) and len(paragraph) < _RUN_ON:
        return [paragraph]
    # The splitter would cut "The choices are 1) this and 2) that." at each number.
    has_one_end = "." not in paragraph[:-1] and "?" not in paragraph and "!" not in paragraph
    if has_one_end and paragraph.isascii() and len(paragraph) <= _WINDOW:
        return _mend([paragraph], language)
    if '"' in paragraph and not _PAIRED_QUOTES.fullmatch(paragraph):
        paragraph = _QUOTATION_OR_STRAY.sub(_hide_stray_quote, paragraph)
    return _mend(_split_in_windows(paragraph, language), language)


def _mend(found: list[str], language: str) -> list[str]:
    """Pieces that together are exactly as long as those `found`."""
    pieces: list[str] = []
    for piece in found:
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
        # A writer who opens with a capital would have used one after "3." too, were it an end.
        counts = language in _ORDINAL_DOT or (first.islower() and sentence[0].isupper())
        is_ordinal = counts and _ORDINAL.search(sentence[-_TAIL:])
        return bool(quoted or is_ordinal or _LATIN_ABBREVIATION.search(sentence[-_TAIL:]))
    if language == "de" and _GERMAN_ORDINAL.search(sentence[-_TAIL:]):
        return True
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
