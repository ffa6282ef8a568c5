"""RTF for anydoc: without hidden and deleted text, with its signs and raised text made plain."""

import re
from typing import NamedTuple

from lsalab.readers import marks, symbol_font
from lsalab.readers.read_options import Notify
from lsalab.support import limits

_PICTURE = re.compile(rb"(?<![\da-fA-F\r\n])[\da-fA-F\r\n]{1000,}+")
# Groups whose text is a name, an instruction or data.
_UNPRINTED = (
    "fonttbl|colortbl|stylesheet|listtable|listtext|pntext|info|pict|objdata|fldinst|bkmkstart"
    "|bkmkend|sn|sv"
)
_HEEDED = rf"{_UNPRINTED}|bin|fldrslt|par|line|f|v|deleted|super|sub|nosupersub|up|dn|uc|plain"
_SIGNS = r"e[mn]dash|(?:e[mn]|qm)space|bullet|[lr](?:dbl)?quote|tab"
# Word writes dozens of control words for each paragraph, so those that do not matter are one token.
_TOKEN = re.compile(
    rf"(?:\\(?!(?:{_HEEDED}|{_SIGNS}|u)(?![a-zA-Z]))[a-zA-Z]++(?:-?\d{{1,10}})? ?)++"
    rf"|(?P<text>(?:[^\\{{}}]++|\\'[\da-fA-F]{{2}}|\\u-?\d+ ?|\\[\\{{}}~_-]"
    rf"|\\(?:{_SIGNS})(?![a-zA-Z]) ?)++)"
    r"|\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|\\?.",
    re.S,
)
_CHARACTER = re.compile(r"\\u(-?\d{1,5}) ?|\\'(..)|\\([\\{}])|\\[a-z]+ ?|\\.|([^\r\n])")
_USUAL_OFFSET = 6  # half points, for \up and \dn with no number


class _State(NamedTuple):
    """What holds until the end of a group."""

    destination: str = ""
    font: int | None = None
    hidden: bool = False
    deleted: bool = False
    shift: str = ""
    fallback: int = 1  # how many characters after each \u are only for old readers


def marked(data: bytes, notify: Notify) -> bytes:
    data = _PICTURE.sub(b"", data)
    limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
    source = data.decode("latin-1")
    state, outer = _State(), []
    fonts: dict[int | None, str] = {}
    written, instruction, place = [], "", 0
    while found := _TOKEN.match(source, place):
        token, word, place = found[0], found["word"], found.end()
        is_shown = not (state.hidden or state.deleted)
        if token == "{":
            outer.append(state)
        elif token == "}":
            state = outer.pop() if outer else state
        elif token == r"\*" and state.destination == "fonttbl":
            state = state._replace(destination="more about a font")
        elif word == "bin":
            token, place = "{}", place + max(int(found["number"] or 0), 0)
        elif word == "fldrslt":
            if is_shown and (sign := symbol_font.field_result(instruction)):
                token += _escaped(sign)
                state = state._replace(hidden=True)  # a stored result would repeat it
            instruction = ""
        elif word in ("par", "line"):
            token = token if is_shown else ""
        elif word:
            state = _changed(state, word, int(found["number"]) if found["number"] else None)
        elif found["text"] and token.strip("\r\n"):
            if state.destination == "fonttbl":
                fonts[state.font] = fonts.get(state.font) or token.strip("; \r\n")
            elif state.destination == "fldinst":
                instruction += token
            elif not state.destination:
                token = _run(token, state, fonts.get(state.font, "")) if is_shown else ""
        written.append(token)
    if outer:
        notify("the RTF file is cut short, so the end of its text is missing")
    return ("".join(written).rstrip("\\") + "}" * len(outer)).encode("latin-1")


def _changed(state: _State, word: str, number: int | None) -> _State:
    match word:
        case "f":
            return state._replace(font=number)
        case "v":
            return state._replace(hidden=number != 0)
        case "deleted":
            return state._replace(deleted=number != 0)
        case "super" | "sub" | "nosupersub":
            shift = {"super": marks.RAISED, "sub": marks.LOWERED}.get(word, "")
            return state._replace(shift="" if number == 0 else shift)
        case "up" | "dn":
            offset = _USUAL_OFFSET if number is None else number
            return state._replace(shift=marks.shift_by(offset if word == "up" else -offset))
        case "uc":
            return state._replace(fallback=number or 0)
        case "plain":
            return _State(state.destination, fallback=state.fallback)
    return state._replace(destination=word) if word in _UNPRINTED.split("|") else state


def _run(text: str, state: _State, font: str) -> str:
    if symbol_font.is_symbolic(font):
        text = _in_font(text, font, state.fallback)
    return _escaped(state.shift) + text + _escaped(marks.LEVEL) if state.shift else text


def _in_font(text: str, font: str, fallback: int) -> str:
    written, to_skip = [], 0
    for found in _CHARACTER.finditer(text):
        number, code, escaped, plain = found.groups()
        if number:
            sign, to_skip = chr(int(number) % 2**16), fallback
        elif to_skip:
            to_skip -= 1
            continue
        else:
            sign = chr(int(code, 16)) if code else escaped or plain
        written.append(_escaped(symbol_font.printed(sign, font)) if sign else found[0])
    return "".join(written)


def _escaped(sign: str) -> str:
    """RTF writes a character as a signed 16-bit number."""
    return rf"{{\uc0\u{(ord(sign) + 2**15) % 2**16 - 2**15} }}"
