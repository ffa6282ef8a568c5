"""The turns of a transcript: who speaks, and the label and time stamps that say so."""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from lsalab.language.english import WEEKDAYS, word_set
from lsalab.language.punctuation import END_MARKS


class Turn(NamedTuple):
    """The span of a label or time stamp, and who speaks after it."""

    start: int
    end: int
    speaker: str | None


_TIME = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm]\b)?"
_STAMP = rf"[\[(]?(?:\d[\d/.-]{{4,9}},? )?{_TIME}(?: ?(?:-->|[-–]) ?{_TIME})?[\])]?"
_NAME = r"[^\W\d_][\w .,'’&#-]{0,48}?(?: ?\([^\W\d][^:\n]{0,90}\))?"
_END = r"[ \t]*(?:\n|\Z)"
_LABEL = re.compile(
    rf"[ \t]*(?:(?P<before>{_STAMP})(?:[ \t]*\n\n?|[ \t]+(?:[-–] )?(?:From +)?))?(?:"
    rf"\[?(?P<timed>{_NAME})\]?[ \t]{{1,12}}(?:[-–|] )?{_STAMP}(?::\s|{_END})"  # Teams, Otter, Zoom
    rf"|\[?(?P<named>{_NAME})\]?(?: +to +Everyone)? ?(?::(?=\s)|：)"
    rf"|(?(before)(?<=\n)(?P<alone>{_NAME})(?<![.,]){_END}|(?!)))"  # under its time: older Teams
)
_LONE_STAMP = re.compile(rf"[ \t]*(?:{_STAMP}{_END}|(?=[\[(]){_STAMP}(?<=[\])]) )")
_ROLE = re.compile(r" ?\(.*")
_NUMBER = re.compile(r"[\d.# ]+$")
_PARTICLES = word_set("van von de der den del da di du la le al el bin ben of the and for")
_MOST_NAME_WORDS, _LONGEST_LABEL = 6, 140
# These say what a line is, not who said it.
_FIELDS = WEEKDAYS | word_set("""
    note notes nb warning caution danger important tip hint example examples notice remember
    update edit ps todo action decision summary result results conclusion background method methods
    objective aim purpose description definition reason cause problem solution issue fix status
    pros cons source sources from to cc bcc subject date sent reply-to re title attendees present
    agenda topic location time error info debug warn fatal step figure fig table chapter section
    part item day week option input output usage default returns parameters comment comments
    true false yes no claim verdict fact myth before after added changed fixed removed
    address mail email e-mail fax phone telephone
""")
_FEWEST_TURNS = 3
_LONGEST_USUAL_TURN = 2500  # characters; labels further apart than this are asides in prose
_LONGEST_USUAL_SILENCE = 10_000  # names that recur more rarely belong to a repeated form
_MOST_VALUE_WORDS = 4
_MOST_FIELD_SHARE = 1 / 3
_REGULAR_SHARE = 0.4  # of the turns are by someone who speaks more than once
_CONTEXT_LENGTH = 200


def find_turns(text: str, may_be_label: Callable[[int], bool]) -> list[Turn]:
    """The turns of `text` in order, or none unless it is a transcript.

    In a transcript a few names come back again and again, and what follows them is speech. In
    a form, a log or a mail's head, what follows a label is a value.
    """
    labels: list[Turn] = []
    stamped = 0
    starts = list(_lines_with_colons(text))
    for start in starts if len(starts) >= _FEWEST_TURNS else ():
        is_new = not labels or start >= labels[-1].end
        if is_new and (found := _LABEL.match(text, start)) and may_be_label(found.end() - 1):
            name = " ".join((found["timed"] or found["named"] or found["alone"]).split())
            is_stamped = bool(found["before"] or found["timed"])
            if _is_name(name, is_stamped):
                labels.append(Turn(*found.span(), name))
                stamped += is_stamped
    if len(labels) < _FEWEST_TURNS:
        return []
    turns = _spoken(text, labels, 2 * stamped > len(labels))
    return _with_lone_stamps(text, turns) if turns else []


def _lines_with_colons(text: str) -> Iterator[int]:
    """The start of each line that has a colon early enough to be in a label or a time."""
    text, end = text.replace("：", ":"), 0
    while end >= 0 and (colon := text.find(":", end)) >= 0:
        start = text.rfind("\n", 0, colon) + 1
        if colon - start <= _LONGEST_LABEL:
            yield start
        end = text.find("\n", colon)


def _is_name(label: str, is_stamped: bool) -> bool:
    words = _ROLE.sub("", label).split()
    if len(words) > _MOST_NAME_WORDS or _NUMBER.sub("", " ".join(words)).lower() in _FIELDS:
        return False
    is_handle = is_stamped and len(words) == 1
    return is_handle or all(not word.islower() or word in _PARTICLES for word in words)


def _spoken(text: str, labels: list[Turn], is_stamped: bool) -> list[Turn]:
    """The labels that name a speaker."""
    ends = [label.start for label in labels[1:]] + [len(text)]
    said = [_is_speech(text, label.end, end) for label, end in zip(labels, ends, strict=True)]
    names = [_ROLE.sub("", label.speaker or "") for label in labels]
    counts, speaking = Counter(names), set(itertools.compress(names, said))
    regular = [counts[name] > 1 and name in speaking for name in names]
    fields = sum(counts[name] > 1 and name not in speaking for name in names)
    gaps = (following.start - label.end for label, following in itertools.pairwise(labels))
    if not any(regular) or fields >= _MOST_FIELD_SHARE * len(labels):
        return []
    if not is_stamped and (
        len(counts) < 2
        or statistics.median(gaps) > _LONGEST_USUAL_TURN
        or statistics.median(_silences(names, labels)) > _LONGEST_USUAL_SILENCE
    ):
        return []
    # Above the first speech are the particulars of the meeting.
    first = min(said.index(True), regular.index(True))
    return labels[first:] if sum(regular) >= _REGULAR_SHARE * (len(labels) - first) else []


def _silences(names: list[str], labels: list[Turn]) -> Iterator[int]:
    """How far each label is from the last one with its name."""
    last: dict[str, int] = {}
    for name, label in zip(names, labels, strict=True):
        if name in last:
            yield label.start - last[name]
        last[name] = label.end


def _is_speech(text: str, start: int, end: int) -> bool:
    line = text[start : min(end, start + _CONTEXT_LENGTH)].strip().partition("\n")[0].rstrip()
    return line[-1:] in END_MARKS or line[:1].islower() or len(line.split()) > _MOST_VALUE_WORDS


def _with_lone_stamps(text: str, turns: list[Turn]) -> list[Turn]:
    """A time stamp with no name beside it leaves the speaker as it was."""
    found = (_LONE_STAMP.match(text, start) for start in _lines_with_colons(text))
    stamps = [Turn(*stamp.span(), None) for stamp in found if stamp]
    merged: list[Turn] = []
    for turn in sorted(turns + stamps, key=lambda turn: (turn.start, turn.speaker is None)):
        if not merged:
            merged.append(turn)
        elif turn.start >= merged[-1].end:
            merged.append(turn if turn.speaker else turn._replace(speaker=merged[-1].speaker))
    return merged
