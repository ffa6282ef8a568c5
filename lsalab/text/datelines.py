"""The place and agency that open a news story: `LIMA (AFP) - `, `ELY, Nev. _ `."""

import re

_NAME = r"(?:Ma?c|De|La)?[A-ZÀ-Þ][A-ZÀ-Þ.'-]{1,30}"
_REGION = r"(?:, ?[A-Z][\w. '-]{1,30}?){0,3}"
_PLACE = rf"{_NAME}(?:[ /]{_NAME}){{0,4}}{_REGION}"
_DASH = r"(?:--?|[_–—])"
_CREDITED = re.compile(
    rf"(?:(?:{_PLACE}|[A-Z][a-z]+{_REGION}),? {{0,3}})?"
    rf"\([A-Z][\w .&/-]{{1,30}}\) {{0,3}}{_DASH} {{0,3}}(?=[A-ZÀ-Þ\d\"“`'])"
)
_BARE = re.compile(
    rf"(?:{_PLACE}|[A-Z][a-z]+(?: [A-Z][a-z]+)?, [A-Z][a-z.]+(?: [A-Z][a-z]+)?(?= (?:--|—)))"
    rf"(?: {{1,3}}{_DASH} {{1,3}}| ?(?:--|[_—]) ?)(?=[A-ZÀ-Þ\d\"“`'])"
)
# "NASA - America's space agency - said" opens with its subject, not with a place.
_ASIDE_END = re.compile(rf"[^.]{{0,60}}?(?: {_DASH} |—)")
_LABELS = ("ACTION", "CAUTION", "DANGER", "DO ", "IMPORTANT", "NO ", "NOT", "TODO", "WARNING")


def dateline_length(paragraph: str, *, newswire: bool = False) -> int:
    """How many characters of `paragraph` are a dateline. In `newswire`, one is to be expected."""
    if found := _CREDITED.match(paragraph):
        return found.end()
    found = _BARE.match(paragraph)
    if not found or (not newswire and _may_be_prose(paragraph, found.end())):
        return 0
    return found.end()


def _may_be_prose(paragraph: str, end: int) -> bool:
    is_aside = _ASIDE_END.match(paragraph, end) is not None
    return is_aside or paragraph[: end + 60].isupper() or paragraph.startswith(_LABELS)
