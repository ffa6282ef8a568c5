"""The place and agency that open a news story: `LIMA (AFP) - `, `ELY, Nev. _ `.

A label such as `CANCELLED - ` looks the same and must stay, so it takes evidence to cut one.
"""

import re

from lsalab.language.english import CALENDAR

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
    r"|kyodo|yonhap|interfax|marketwatch|dow jones))\b|(?:News|Press|(?i:wire)|Agency|Service)$"
)
_STATE = re.compile(
    r", ?(?:[NSDR]\.[CDHIJMY]|W\.Va|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga|Ill|Ind|Kan|Ky|La|Md"
    r"|Mass|Mich|Minn|Miss|Mo|Mont|Neb|Nev|Okla|Ore|Pa|Tenn|Vt|Va|Wash|Wis|Wyo)\."
)
# "NASA - America's space agency - said" opens with its subject, not with a place.
_ASIDE_END = re.compile(r"[^.]{0,60}?(?: (?:--?|[_–]) |—)")
_SETTING = re.compile(r" (?:in|near) ([A-Z]\w+(?: [A-Z]\w+)*)")
_LABELLED = re.compile(r"(?m)^[A-Z][A-Z ,.]{2,40}[-–—]")  # several of these make a list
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
        is_set_off = region.istitle() and found["dash"] in ("--", "—")
        return found.end() if place[-1:].isupper() or found["credit"] or is_set_off else 0
    is_day = place.lower() in CALENDAR or place.lower().endswith("day")  # also "TODAY"
    if is_day or _ASIDE_END.match(paragraph, found.end()):
        return 0
    story = story[:_SEARCHED]
    is_place = place.title() in _SETTING.findall(story) and len(_LABELLED.findall(story)) < 2
    return found.end() if is_place or found["dash"] == "_" else 0
