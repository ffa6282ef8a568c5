"""The marks that end a sentence or a line."""

import re

END_MARKS = frozenset(".!?…。！？｡؟۔।॥።։။។\u037e")
CLOSERS = "\"'”’“‘»«›)]}」』）】》* \u200e\u200f"

_CITATIONS = re.compile(r"(?:\[[\w ,–-]{1,20}\])+$")
_LONGEST_CITATIONS = 80


def has_end_mark(text: str) -> bool:
    """Whether `text` ends as a sentence does, perhaps inside quotes or before a `[1]`."""
    if text.endswith("]"):
        text = _CITATIONS.sub("", text[-_LONGEST_CITATIONS:])
    return text.rstrip(CLOSERS)[-1:] in END_MARKS


def unify_line_ends(text: str) -> str:
    """`text` with every kind of line end as a line feed, and every offset unchanged."""
    if "\r" in text:
        text = text.replace("\r\n", " \n")
    for mark in "\r\v\f\x85\u2028\u2029":
        if mark in text:
            text = text.replace(mark, "\n")
    return text.replace("\ufeff", " ")
