"""Quotation marks, in the styles of newswire and of most languages."""

import re

# A straight quote between Hebrew letters marks an abbreviation. Each branch opens with a plain
# character, which lets `re` skip ahead.
_MARK = re.compile("|".join(['"(?!(?<=[א-ת]")[א-ת])', *"“”„«»「」『』", "``", "''"]))
QUOTED = re.compile(rf"(?:{_MARK.pattern})\s*(.*?\w.*?)\s*(?:{_MARK.pattern})", re.DOTALL)


def count_quotation_marks(text: str) -> int:
    return len(_MARK.findall(text))


def without_quotations(text: str) -> str:
    return QUOTED.sub("", text)
