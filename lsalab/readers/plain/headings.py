"""Which short lines are headings, and which paragraphs are the reference list under one."""

import itertools
import re
from collections.abc import Iterator

from lsalab.document import BODY, HEADING, REFERENCE, Block
from lsalab.language import english
from lsalab.language.english import word_set
from lsalab.language.punctuation import has_end_mark

LONGEST_HEADING = 120
_MOST_WORDS, _MOST_TOPIC_WORDS = 16, 3
_PARAGRAPHS_A_HEADLINE = 4
_MOST_STACKED = 2  # a title and its first heading; more short lines than that are a list

_SEVERAL_CLAUSES = re.compile(r"[.!?] |。|: | [-–—] |[,;，、]$|[-–—][\"”’']?$")
_STATES = word_set("""
    i we he she they it my our is are was were has have had will would can cannot could must
    should did does not never isn't wasn't don't doesn't didn't won't can't
""")
_ASKS = word_set("what why how when where who which is are can do does should")

SECTION_NUMBER = r"(?:(?:[\dIVX]{1,4}|[A-Z])(?:\.\d+)*[.:)]?\s+)?"
_REFERENCES = re.compile(
    rf"(?i)(?:(?:appendix|annex) \w\W+)?{SECTION_NUMBER}(?:(?:notes and |selected? |list of "
    r"|normative |informative )?(?:references?|bibliography)(?: cited| and notes| list)?"
    r"|(?:works|literature|sources) cited|literature|sources|further reading|einzelnachweise"
    r"|(?:literatur|quellen)(?:verzeichnis)?|bibliogra(?:ph|f)(?:ie|[ií]a?|y)"
    r"|r[ée]f[ée]r[eê]n(?:ces|cias|ties|ser|cer)(?: bibliogr\w+)?|riferimenti(?: bibliografici)?"
    r"|(?:seznam |použitá |použité )*literatu+r[ay]?|litteratur|lähteet|kaynak(?:ça|lar)"
    r"|irodalom(?:jegyzék)?|piśmiennictwo|daftar pustaka|tài liệu tham khảo|βιβλιογραφία"
    r"|(?:список )?(?:использованн\w+ )?(?:л[иі]тератур[аыи]|источник\w+)|библиография"
    r"|[参參引] ?[考用] ?文 ?[献獻]|참고 ?문헌|(?:ال)?مراجع|منابع|ביבליוגרפיה|מקורות|संदर्भ):?"
)
_LONGEST_REFERENCES_HEADING = 40
_NUMBERING = re.compile(r"(?:(?:\d{1,2}|[A-Z](?=\.\d))(?P<parts>(?:\.\d{1,2})*)\.?|[IVX]+\.)\s")
_CITES = re.compile(r"\b(?:1[5-9]|20)\d\d[a-z]?(?:[).,;:]|$)|https?://|\bdoi:|\bn\.d\.|\bpp\. ")
_LONGEST_ENTRY = 450
_MOST_UNDATED = 2  # paragraphs in a row, since a wrapped entry may be read as several


def find_headings(short: dict[int, str], paragraphs: int) -> Iterator[int]:
    """The places of the headings among the `short` lines of a text with so many `paragraphs`.

    A heading never enters a summary, so a line that may be a note or a list item is not one.
    """
    places = [place for place, line in short.items() if not has_end_mark(line)]
    for _, numbered in itertools.groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
        stack = [place for _, place in numbered]
        if stack[-1] == paragraphs - 1:
            continue  # nothing follows for it to head
        if stack == [0] and len(places) * _PARAGRAPHS_A_HEADLINE <= paragraphs:
            # Above punctuated prose, even a whole statement is a headline.
            yield from [0] if _is_headline(short[0]) else []
        elif len(stack) <= _MOST_STACKED:
            yield from (place for place in stack if _could_head(short[place], place == 0))
        elif _is_titled(short[stack[-1]]) and not _is_titled(short[stack[-2]]):
            yield from (place for place in stack[-1:] if _could_head(short[place], False))


def _is_titled(line: str) -> bool:
    return all(not word.islower() or word in english.STOP_WORDS for word in line.split())


def _is_headline(line: str) -> bool:
    is_statement = line[0].isupper() and not _SEVERAL_CLAUSES.search(line) and line[-1].isalnum()
    return _could_head(line, True) or (is_statement and len(line.split()) <= _MOST_WORDS)


def _could_head(line: str, is_first: bool) -> bool:
    words = line.replace("’", "'").split()
    if len(words) > _MOST_WORDS or words[0].islower() or words[-1] in english.LINKS:
        return False
    if len(words) > _MOST_TOPIC_WORDS and _is_titled(line):
        return is_first or not _SEVERAL_CLAUSES.search(line)
    if _SEVERAL_CLAUSES.search(line) or (line[-1] in ":：" and len(words) > _MOST_TOPIC_WORDS):
        return False
    return words[0].lower() in _ASKS or _STATES.isdisjoint(map(str.lower, words))


def numbered_level(heading: str) -> int:
    """1 for "2 Costs" or "II. Costs", 2 for "2.1 Fuel", and 0 with no number."""
    found = _NUMBERING.match(heading)
    return 1 + (found["parts"] or "").count(".") if found else 0


def names_references(heading: str) -> bool:
    return _REFERENCES.fullmatch(heading) is not None


def mark_references(text: str, blocks: list[Block]) -> None:
    """Set aside what follows a heading such as "References", for as long as it cites."""
    for place in [
        place
        for place, block in enumerate(blocks)
        if block.end - block.start <= _LONGEST_REFERENCES_HEADING
        and block.kind in (BODY, HEADING)
        and names_references(text[block.start : block.end])
    ]:
        last, title = place, blocks[place]
        for at in range(place + 1, len(blocks)):
            kind, start, end = blocks[at][:3]
            if at - last > _MOST_UNDATED + 1 or names_references(text[start:end]):
                break
            if len(_CITES.findall(text, start, end)) * _LONGEST_ENTRY >= end - start:
                last = at
            elif kind == HEADING or end - start > _LONGEST_ENTRY:
                break
        if last > place:
            section = text[title.start : title.end]
            blocks[place : last + 1] = [title._replace(kind=HEADING, section=section)] + [
                entry._replace(kind=REFERENCE, section=section)
                for entry in blocks[place + 1 : last + 1]
            ]
