"""Raised text. Read flat, 10⁵ would be 105, and a note mark would turn 1987 into 19872."""

import re
from collections.abc import Container

_RAISED = str.maketrans("0123456789+-−–().,ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾·˒ⁿⁱ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_EXPONENT = re.compile(r"[-+−–]?\(?[-+−–]?\d[-\d+−–).,]*|[-+−ni]")
_MARKS = re.compile(r"[\[(]?(?:\d{1,3}|[*∗†‡§¶]+|[a-h])(?:[-–, ]+(?:\d{1,3}|[*∗†‡§¶]+))*[\]),]?")
_POWER_OF_TEN = re.compile(r"(?<![\d.,])10$")
# A unit or a variable is short, so after any other word a raised number is a note mark.
_TAKES_NO_POWER = re.compile(
    r"(?:[^\W\d_]{3}|[.,;:!?%”’\"»。，、]\)?|\w{3}\)|\b(?:1[5-9]|20)\d\d)$"
)
_ORDINAL = re.compile(r"st|nd|rd|th|[eèo]|è?me|er|re|[ºª]")
_CONTEXT = 8


def raised(before: str, text: str, notes: Container[str] = ()) -> str:
    """What to write for the raised `text` that follows `before`: an exponent, or nothing if it
    marks a note or a source. `notes` are the marks of the footnotes nearby.

    >>> raised("3 × 10", "5"), raised("in 1987", "2"), raised("4", "th"), raised("2", "k")
    ('⁵', '', 'th', '^k')
    """
    before, mark = before[-_CONTEXT:], text.strip()
    after_digit = before[-1:].isdigit()
    if not mark or (after_digit and _ORDINAL.fullmatch(mark)):
        return text
    is_note = mark in notes or mark[0] in "*∗†‡§¶[" or _TAKES_NO_POWER.search(before)
    if is_note and _MARKS.fullmatch(mark) and not _POWER_OF_TEN.search(before):
        return text[len(text.rstrip()) :]
    return exponent(text) or ("^" + text if after_digit and text[0].isalnum() else text)


def exponent(text: str) -> str:
    """`text` in raised characters, or nothing if it is not a number."""
    return text.translate(_RAISED) if _EXPONENT.fullmatch(text.strip()) else ""


def lowered(before: str, text: str) -> str:
    """A subscript is flat in "CO2", as people type it, but must not lengthen a number."""
    return text.translate(_LOWERED) if before[-1:].isdigit() else text
