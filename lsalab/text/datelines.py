"""The place and agency that open a news story: `LIMA (AFP) - `, `ELY, Nev. _ `.

A label such as `CANCELLED - ` looks the same and must stay, so it takes evidence to cut one.
"""

import re

_NAME = r"(?:Ma?c|De|La)?[A-ZÀ-Þ][A-ZÀ-Þ.'-]{1,30}"
_MAY_OPEN = re.compile(
    r"(?:Ma?c|De|La)?[A-ZÀ-Þ][A-ZÀ-Þ.'-]|\(|[A-Z][a-z]++(?: [A-Z][a-z]++)?(?:,| \()"
)
_DATELINE = re.compile(
    rf"(?:(?P<place>{_NAME}(?:[ /]{_NAME}){{0,4}}|[A-Z][a-z]+(?: [A-Z][a-z]+)?(?=,| \())"
    r"(?P<region>(?:, ?[A-Z][\w. '-]{1,30}?){0,3}),? {0,3})?"
    r"(?:\((?P<credit>[A-Za-z][\w .&/-]{1,30})\) {0,3})?"
    r"(?P<dash>--|[_—]|(?<=[ )])[-–](?= )|(?<=\))[-–]) {0,3}(?=[A-ZÀ-Þ\d\"“`'])"
)
_AGENCY = re.compile(
    r"\b(?:A[AF]?P|UPI|PTI|ANI|IANS|CNN|BBC|PA|CP|EFE|ANSA|TASS|(?i:dpa|reuters|xinhua|bloomberg"
    r"|kyodo|yonhap|interfax|marketwatch|dow jones))\b|(?i:news|press\b|wire\b)"
)
_STATE = re.compile(
    r", ?(?:[NSDR]\.[CDHIJMY]|W\.Va|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky|La|Md"
    r"|Mass|Mich|Minn|Miss|Mo|Mont|Neb|Nev|Okla|Ore|Pa|Tenn|Vt|Va|Wash|Wis|Wyo)\."
)
_CALENDAR = re.compile(r"(?i)\w+day|(?:jan|febr)uary|march|april|may|june|july|august|\w+[mo]ber")
# "NASA - America's space agency - said" opens with its subject, not with a place.
_ASIDE_END = re.compile(r"[^.]{0,60}?(?: (?:--?|[_–]) |—)")
_SEARCHED = 20_000  # characters of the story


def dateline_length(paragraph: str, story: str = "", *, newswire: bool = False) -> int:
    """How many characters of `paragraph` are surely a dateline.

    That takes a news agency, a state, the wire's own dash, or a `story` that speaks of being in
    that place. In `newswire`, a dateline is to be expected.
    """
    if not _MAY_OPEN.match(paragraph):
        return 0
    found = _DATELINE.match(paragraph.replace("\n", " "))
    if not found or not (found["place"] or found["credit"]):
        return 0
    place, region = found["place"] or "", found["region"] or ""
    if _AGENCY.search(found["credit"] or "") or _STATE.match(region):
        return found.end()
    if newswire:
        is_aside = not place.isupper() and not found["credit"] and found["dash"] not in ("--", "—")
        return 0 if is_aside else found.end()
    if _ASIDE_END.match(paragraph, found.end()) or not place or _CALENDAR.fullmatch(place):
        return 0
    names = [place.title(), region.strip(", ")]
    is_place = any(
        f" {word} {name}" in story[:_SEARCHED]
        for name in names
        for word in ("in", "near")
        if name and not _CALENDAR.match(name)
    )
    return found.end() if is_place or found["dash"] == "_" else 0
