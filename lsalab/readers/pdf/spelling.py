"""Characters that a PDF stores out of order: loose accents, and right-to-left text."""

import bisect
import re
import unicodedata
from typing import NamedTuple

from lsalab.readers.pdf.characters import Characters

_COMBINING = "\u0308\u0301\u0300\u0302\u0303\u030c\u030a\u0327\u0306\u0307\u030b\u0304\u0328"
_ACCENTS = dict(zip("¨´`ˆ˜ˇ˚¸˘˙˝¯˛", _COMBINING, strict=True))
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_REACH = 120  # characters: an accent may be drawn at the end of its line
_WORD_GAP, _SURE_GAP = 0.14, 0.45  # ems

_LETTERS = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = re.compile(f"[{_LETTERS}]")
# Over one letter for each glyph, as `_direction` gives them.
_LEFT_TO_RIGHT_RUN = re.compile(r"L(?:[^R]*[Ld])?|d(?:,?d)*")
_RIGHT_TO_LEFT_RUN = re.compile(r"R(?:[^L]*R)?")
_WORD = re.compile(r"\S+")
_BRACKET = re.compile(r"[()\[\]]")
_MIRRORED = str.maketrans("()[]", ")(][")


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    word: int  # where its word starts in PDFium's text


def place_accents(characters: Characters, spelt: list[str]) -> None:
    """Move each accent that is a glyph of its own onto the letter that it is drawn over."""
    text = characters.text
    for found in _ACCENT.finditer(text):
        at = found.start()
        size = characters.size(at)
        middle, y = sum(characters.span(at)) / 2, characters.baseline(at)
        for base in range(min(at + 2, len(text) - 1), max(at - _REACH, -1), -1):
            if not text[base].isalpha() or text[base] in _ACCENTS:
                continue
            left, right = characters.span(base)
            if left < middle < right and abs(characters.baseline(base) - y) < size / 2:
                letter = spelt[base].replace("ı", "i") + _ACCENTS[found[0]]
                spelt[base], spelt[at] = unicodedata.normalize("NFC", letter), ""
                _close_up(characters, spelt, at, size)
                break


def _close_up(characters: Characters, spelt: list[str], at: int, size: float) -> None:
    """PDFium takes the jumps to and from an accent for spaces. Keep one only at a real gap."""
    text = characters.text
    spaces = [index for index in (at - 1, at + 1) if text[index : index + 1] == " "]
    before, after = min([at, *spaces]) - 1, max([at, *spaces]) + 1
    if before >= 0 and after < len(text):
        if characters.span(after)[0] - characters.span(before)[1] > _WORD_GAP * size:
            spaces = spaces[1:]
        for index in spaces:
            spelt[index] = ""


def reorder(characters: Characters, start: int, end: int, size: float) -> tuple[str, float, float]:
    """A line that holds right-to-left text, in reading order, with its left and right ends.

    PDFium's own order depends on how the file was written, so only the positions are trusted.
    """
    glyphs = _glyphs(characters, start, end, size)
    shown = [each.text for each in glyphs]
    classes = "".join(map(_direction, shown))
    is_reversed = 2 * classes.count("R") >= classes.count("L")
    for run in (_LEFT_TO_RIGHT_RUN if is_reversed else _RIGHT_TO_LEFT_RUN).finditer(classes):
        first, last = run.span()
        shown[first:last] = shown[first:last][::-1]
    text = unicodedata.normalize("NFKC", "".join(reversed(shown) if is_reversed else shown))
    return _face_brackets(text), glyphs[0].left, glyphs[-1].right


def _glyphs(characters: Characters, start: int, end: int, size: float) -> list[_Glyph]:
    """From left to right: each letter with its marks, each ligature, and the spaces between."""
    placed = [
        _Glyph(characters.text[at], *characters.span(at), word.start())
        for word in _WORD.finditer(characters.text, start, end)
        for at in range(*word.span())
    ]
    placed.sort(key=lambda each: each.left + each.right)
    marks = [each for each in placed if unicodedata.combining(each.text)]
    glyphs: list[_Glyph] = []
    for each in [each for each in placed if not unicodedata.combining(each.text)] or marks:
        last = glyphs[-1] if glyphs else None
        if last and last[1:] == each[1:]:
            each = each._replace(text=_ligature(glyphs.pop().text, each.text))
        elif last:
            # Some glyphs have only the box of their ink, so a gap within a word must be wider.
            is_within = each.word == last.word and (last.text + each.text).isalpha()
            least = _SURE_GAP if is_within else _WORD_GAP
            if each.left - last.right > least * size:
                glyphs.append(_Glyph(" ", last.right, each.left, last.word))
        glyphs.append(each)
    middles = [each.left + each.right for each in glyphs]
    for mark in marks:
        after = bisect.bisect(middles, mark.left + mark.right, hi=len(glyphs) - 1)
        at = after - 1 if after and mark.left + mark.right < 2 * glyphs[after].left else after
        glyphs[at] = glyphs[at]._replace(text=glyphs[at].text + mark.text)
    return glyphs


def _ligature(first: str, second: str) -> str:
    """Its letters share a position, and may come in either order. Lam always opens its own."""
    return second + first if second == "ل" else first + second


def _direction(glyph: str) -> str:
    if RIGHT_TO_LEFT.match(glyph):
        return "R"
    if glyph[0].isdigit():
        return "d"
    return "L" if glyph[0].isalpha() else "," if glyph in ".,:/-٫٬" else " "


def _face_brackets(text: str) -> str:
    """Some files store a bracket as it looks, and some as it reads. Its neighbours tell."""

    def faced(found: re.Match[str]) -> str:
        before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
        opens = not before.strip() and after.isalnum()
        closes = before.strip() and not after.isalnum()
        is_wrong = closes if found[0] in "([" else opens
        return found[0].translate(_MIRRORED) if is_wrong else found[0]

    return _BRACKET.sub(faced, text)
