"""Subtitles (SRT, WebVTT, SBV): cues joined into what each speaker says."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex
import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from lsalab.document import BODY, Document, Passage
from lsalab.errors import InputError
from lsalab.language.punctuation import has_end_mark
from lsalab.language.words import UNSPACED_SCRIPTS, count_words
from lsalab.readers.plain.speakers import find_turns
from lsalab.support import limits

SOUND = "sound"

_FORMATS = {"srt": "SRT", "vtt": "WebVTT", "sbv": "SBV"}
_TIMED_TEXT = re.compile(r"(?m)^[ \t]*\d[^\n>]*+(?<=--)>.*\n[ \t]*(?!\d+\s*$)\S")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]+([^<>]*)>")
_STYLE = re.compile(
    r"</?(?:[cibuv]|font|ruby|lang)\b[^<>]*>|<\d[\d:.]+>|<rt>[^<]*|</rt>|\{\\[^{}]*\}"
)
_NEW_VOICE = re.compile(r">>+\s*|(?:--|[-–—])(?!\d)\s*")
_SOUND = re.compile(r"(?:\[[^\[\]]*\]|\([^()]*\)|[♪♫\s])+")
_BRACKETED = re.compile(r"[\[(]([^\[\]():]+)[\])]:? (?=\S)")
_NAMES_SOUND = re.compile(
    r"(?i)\b(?:music|applause|laughter|inaudible|crosstalk|silence|noise|\w{4,}ing"
    r"|(?:laugh|sigh|chuckle|cough|gasp|groan|grunt|scoff|scream|shout|sob|whisper|cheer)s?)\b"
)
_DASHES = "-–—"
_CARRIED_OVER = re.compile(r"(?:\.\.\.|…)?\n(?:\.\.\.|…) ?")
_UNSPACED_BREAK = regex.compile(rf"(?<=[{UNSPACED_SCRIPTS}，、。])\n(?=[{UNSPACED_SCRIPTS}])")
_MOST_ROLLED = 4  # lines; no screen shows more
_PAUSE_SECONDS = 2
_CLAUSE_WORDS = 20  # speech with no end marks is cut at the first cue's end past this many words
_PUNCTUATED_SHARE = 0.05  # of the lines end a sentence, if anyone has punctuated them


class _Line(NamedTuple):
    text: str
    speaker: str | None
    is_new_voice: bool
    is_after_pause: bool
    has_dash: bool = False


def read_subtitles(text: str, suffix: str) -> Document:
    """`suffix` is ".srt", ".vtt" or ".sbv"."""
    limits.check(len(text), limits.SUBTITLE_CHARACTERS, "characters of subtitles")
    text = text.lstrip("\ufeff \t\r\n").replace("\r\n", "\n").replace("\r", "\n")
    name = "vtt" if text.startswith("WEBVTT") else suffix.lower().lstrip(".")
    if name != "vtt":  # where a line of one space is part of a cue
        text = "\n".join(map(str.rstrip, text.split("\n")))
    try:
        cues = webvtt.from_buffer(io.StringIO(text), format=name).captions
    except (MalformedFileError, MalformedCaptionError) as error:
        raise InputError(f"is not a valid {_FORMATS[name]} file ({error})") from None
    if not cues:
        raise InputError(f"has no {_FORMATS[name]} cue with valid times and text")
    # The library passes over a cue that it cannot read.
    if (lost := len(_TIMED_TEXT.findall(text)) - len(cues)) > 0:
        raise InputError(f"has a damaged number or time on {lost} of its {_FORMATS[name]} cues")
    lines = _without_drafts(_with_dashes_joined(list(_lines(cues))))
    return Document.from_passages(_passages(_with_labels_read(lines)))


def _lines(cues: Iterable[webvtt.Caption]) -> Iterator[_Line]:
    """Each line once, although rolling captions show it again above the next."""
    shown: list[str] = []
    ended, speaker = 0, None
    for cue in cues:
        gap = cue.start_in_seconds - ended
        lines = list(_cue_lines(cue.raw_text))
        texts = [line.text for line in lines]
        is_same_voice = not lines or lines[0].speaker in (None, speaker)
        repeats = _overlap(shown, texts) if gap <= 1 and is_same_voice else 0
        for place, line in enumerate(lines[repeats:]):
            speaker = line.speaker
            yield line._replace(is_after_pause=not place and gap >= _PAUSE_SECONDS)
        shown, ended = texts, cue.end_in_seconds


def _cue_lines(cue: str) -> Iterator[_Line]:
    parts = [None, *_VOICE.split(cue)]
    for voice, said in zip(parts[::2], parts[1::2], strict=True):
        speaker = html.unescape(voice).strip() if voice else None
        for line in html.unescape(_STYLE.sub("", said or "")).split("\n"):
            line = " ".join(line.split())
            dash = _NEW_VOICE.match(line)
            if line := line[dash.end() if dash else 0 :]:
                has_dash = dash is not None and dash[0][0] in _DASHES
                yield _Line(line, speaker, dash is not None, False, has_dash)


def _overlap(shown: list[str], texts: list[str]) -> int:
    """How many of a cue's first lines were the last of the cue before."""
    sizes = range(min(len(shown), len(texts), _MOST_ROLLED), 0, -1)
    return next((size for size in sizes if shown[-size:] == texts[:size]), 0)


def _is_punctuated(lines: list[_Line]) -> bool:
    return sum(has_end_mark(line.text) for line in lines) > _PUNCTUATED_SHARE * len(lines)


def _with_dashes_joined(lines: list[_Line]) -> list[_Line]:
    """A dash before a small letter carries on an unfinished sentence, and is no new voice."""
    is_punctuated = _is_punctuated(lines)
    for place in range(1, len(lines)):
        last, line = lines[place - 1], lines[place]
        if line.has_dash and line.text[0].islower() and line.speaker == last.speaker:
            opening = last.text.rstrip(_DASHES + " ")
            if opening != last.text or (is_punctuated and not has_end_mark(opening)):
                lines[place - 1] = last._replace(text=opening)
                lines[place] = line._replace(is_new_voice=False, is_after_pause=False)
    return lines


def _without_drafts(lines: list[_Line]) -> list[_Line]:
    """Live captions show a line again each time that it gains a word."""
    kept: list[_Line] = []
    for line in lines:
        last = kept[-1] if kept and not (line.is_after_pause or line.is_new_voice) else None
        is_same_voice = last and last.speaker == line.speaker and not has_end_mark(last.text)
        if last and is_same_voice and line.text.startswith(last.text + " "):
            kept[-1] = last._replace(text=line.text)
        else:
            kept.append(line)
    return kept


def _with_labels_read(lines: list[_Line]) -> list[_Line]:
    """Zoom and others write "Name: " or "[Name] " in the text of a cue, not in a voice tag."""
    labelled = [_with_colon(line.text) for line in lines]
    text = "\n".join(labelled)
    turns = {turn.start: turn for turn in find_turns(text, lambda _: True)}
    read, start, speaker = [], 0, None
    for line, written in zip(lines, labelled, strict=True):
        turn = turns.get(start)
        speaker = turn.speaker if turn else None if line.is_new_voice else speaker
        said = written[turn.end - start :].strip() if turn else line.text
        start += len(written) + 1
        if said:
            read.append(line._replace(text=said, speaker=line.speaker or speaker))
    return read


def _with_colon(line: str) -> str:
    label = _BRACKETED.match(line)
    return (
        f"{label[1]}: {line[label.end() :]}"
        if label and not _NAMES_SOUND.search(label[1])
        else line
    )


def _passages(lines: list[_Line]) -> Iterator[Passage]:
    is_punctuated = _is_punctuated(lines)
    said: list[str] = []
    sounds: list[Passage] = []  # held back, so that none cuts a sentence in two
    speaker, words = None, 0
    for line in lines:
        if _SOUND.fullmatch(line.text):
            sounds.append(Passage(line.text, SOUND))
            continue
        if is_punctuated:
            has_ended = has_end_mark("".join(said[-1:])) and not line.text.startswith(("...", "…"))
            is_over = has_ended and (bool(sounds) or line.is_after_pause)
        else:
            is_over = line.is_after_pause or words >= _CLAUSE_WORDS
        if is_over or not said or line.is_new_voice or line.speaker != speaker:
            yield from (Passage(_joined(said), BODY, speaker=speaker), *sounds)
            said, sounds, speaker, words = [], [], line.speaker, 0
        said.append(line.text)
        words += count_words(line.text)
    yield from (Passage(_joined(said), BODY, speaker=speaker), *sounds)


def _joined(lines: list[str]) -> str:
    """Dots at the end of one cue and the start of the next show that a sentence goes on."""
    return _CARRIED_OVER.sub(" ", _UNSPACED_BREAK.sub("", "\n".join(lines))).replace("\n", " ")
