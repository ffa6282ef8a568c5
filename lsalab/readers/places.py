"""Paragraphs that are known by their neighbours: a bibliography, and the frame of a letter."""

import itertools
import re
from collections.abc import Sequence
from typing import Protocol

from lsalab.document import BODY, CODE, FOOTNOTE, FORMULA, HEADING, REFERENCE, TABLE
from lsalab.readers.conventions import is_prose
from lsalab.readers.plain.headings import names_references

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?(?:[).,;:]|$)")
_SOURCE = re.compile(r"https?:|www\.|\bdoi\b|\bISBN|\bpp?\. ?\d|\bn\.d\.|\d\(\d+\)|\d: ?\d+[-–]\d")
_ENTRY = re.compile(
    r"\[[^\]]{1,30}\]|(?:\d{1,3}\.? )?"
    r"(?:(?:[^\W\d][\w'’-]+ ){0,2}[^\W\d][\w'’-]+(?:, [A-ZА-Я]\.| [A-ZА-Я]{1,3}[,.] ?| [A-Z]+ \()"
    r"|(?:[A-ZА-Я]\. ?){1,3}[A-ZА-Я]\w+(?:,| and ))"
)
_GREETING = re.compile(
    r"(?:Dear|To whom|Sehr geehrte|Liebe|Ch[eè]re?|Madame|Monsieur|Estimad)[^!?]{0,60}[,:]"
    r"|Dear [\w. ]{1,40}"
)
_FAREWELL = re.compile(
    r"(?i)(?:yours(?: \w+)?|sincerely(?: yours)?|(?:with )?(?:\w+ )?regards|best wishes"
    r"|mit \w+ grüßen|cordialement|atentamente),?(?:\n|$)"
)
_FEWEST_ENTRIES = 3  # where no heading announces them
_LONGEST_ENTRY, _LONGEST_GAP = 600, 400  # characters
_SIGNATURE = 6  # paragraphs


class Marked(Protocol):
    text: str
    kind: str


def mark_by_place(paragraphs: Sequence[Marked]) -> None:
    _mark_references(paragraphs)
    _mark_letter([each for each in paragraphs if each.kind == BODY])


def _mark_references(paragraphs: Sequence[Marked]) -> None:
    """Under a heading, an entry opens with a name or cites a source. Elsewhere it must do both."""
    is_titled, entries = False, 0
    doubtful: list[Marked] = []  # those not yet followed by enough to settle them
    gap = 0  # characters since the last entry
    for each in paragraphs:
        text = each.text
        if each.kind == HEADING:
            is_titled, entries, doubtful, gap = names_references(text), 0, [], 0
        if each.kind not in (BODY, TABLE, FORMULA, CODE, FOOTNOTE if is_titled else BODY):
            continue
        opens = _ENTRY.match(text) is not None
        if not (is_titled or opens or entries):
            continue
        clues = len(_YEAR.findall(text)) + len(_SOURCE.findall(text))
        cites = clues * _LONGEST_ENTRY >= len(text)
        is_rest = entries > 0 and not gap and not is_prose(text)
        is_entry = (opens or cites or is_rest) if is_titled else (opens and cites)
        doubtful.append(each)
        entries, gap = (entries + 1, 0) if is_entry else (entries, gap + len(text))
        if gap > (_LONGEST_ENTRY if is_titled else _LONGEST_GAP):
            is_titled, entries, doubtful, gap = False, 0, [], 0
        elif is_entry and (is_titled or entries >= _FEWEST_ENTRIES):
            for entry in doubtful:
                entry.kind = REFERENCE
            doubtful = []


def _mark_letter(paragraphs: Sequence[Marked]) -> None:
    """The addresses and date down to the greeting, and the names from the farewell on."""
    head = _before_prose(paragraphs)
    greeting = next((at for at, each in enumerate(head) if _GREETING.fullmatch(each.text)), None)
    if greeting is None:
        return
    for each in head[: greeting + 1]:
        each.kind = "letterhead"
    for at, each in enumerate(paragraphs):
        if _FAREWELL.match(each.text):
            for line in _before_prose(paragraphs[at : at + _SIGNATURE]):
                line.kind = "signature"


def _before_prose(paragraphs: Sequence[Marked]) -> list[Marked]:
    def is_short(each: Marked) -> bool:
        return bool(_GREETING.fullmatch(each.text)) or not is_prose(each.text)

    return list(itertools.takewhile(is_short, paragraphs))
