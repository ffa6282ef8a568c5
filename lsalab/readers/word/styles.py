"""How a paragraph or a run looks, from its own settings and from the styles behind them."""

import re
from typing import NamedTuple

from lsalab.readers import marks
from lsalab.readers.word.elements import Element, attribute, child, name

_SWITCHES = {"vanish": "hidden", "strike": "struck", "dstrike": "struck", "b": "bold"}
_OFF = ("0", "false", "off")
_LEVELS = {str(level - 1): level for level in range(1, 10)}  # "9" is body text
_POSITION = re.compile(r"(-?\d+(?:\.\d+)?)(pt)?")

_Settings = dict[str, int | str]


class Look(NamedTuple):
    hidden: bool = False
    struck: bool = False
    bold: bool = False
    size: str = ""  # in half points
    shift: str = ""  # the mark for raised or lowered text
    font: str = ""


class Style(NamedTuple):
    names: tuple[str, ...] = ()  # its own, then those of the styles that it is based on
    settings: _Settings = {}  # noqa: RUF012 (never changed)


def settings(properties: Element | None) -> _Settings:
    """What the properties of a run or a paragraph set."""
    found: _Settings = {}
    if properties is None:
        return found
    if shift := marks.shift_of(properties):
        found["vertAlign"] = shift
    for each in properties:
        key = name(each.tag)
        if key in _SWITCHES:
            found[_SWITCHES[key]] = attribute(each) not in _OFF or found.get(_SWITCHES[key], False)
        elif key in ("sz", "rStyle", "pStyle"):
            found[key] = attribute(each)
        elif key == "vertAlign":
            found[key] = marks.SHIFTS.get(attribute(each), "")
        elif key == "position" and (offset := _POSITION.fullmatch(attribute(each))):
            found[key] = marks.shift_by(float(offset[1]) * (2 if offset[2] else 1))
        elif key == "rFonts":
            if font := attribute(each, "asciiTheme") or attribute(each, "ascii"):
                found["font"] = font
        elif key == "outlineLvl":
            found["level"] = _LEVELS.get(attribute(each), 0)
        elif key == "numPr":
            level = attribute(child(each, "ilvl"))
            is_listed = attribute(child(each, "numId")) != "0"
            found["depth"] = is_listed * (1 + int(level) if level.isdecimal() else 1)
    return found


class Styles:
    def __init__(self, part: Element | None) -> None:
        listed = [] if part is None else list(part.iterchildren("{*}style"))
        self._elements = {attribute(each, "styleId"): each for each in listed}
        self._styles: dict[str, Style] = {}
        self._defaults = settings(child(part, "docDefaults", "rPrDefault", "rPr"))
        self._normal = next(
            (
                key
                for key, each in self._elements.items()
                if attribute(each, "type") == "paragraph"
                and attribute(each, "default", "0") not in _OFF
            ),
            "",
        )

    def of_paragraph(self, own: _Settings) -> Style:
        return self._style(str(own.get("pStyle", self._normal)))

    def look(self, paragraph: Style, properties: Element | None) -> Look:
        own = settings(properties)
        character = self._style(str(own["rStyle"])).settings if "rStyle" in own else {}
        # A switch that both styles turn on is off again (ECMA-376, part 1, 17.7.3).
        toggled = {
            key: not paragraph.settings.get(key) for key in _SWITCHES.values() if character.get(key)
        }
        inherited = {key: value for key, value in character.items() if value}
        get = (self._defaults | paragraph.settings | inherited | toggled | own).get
        return Look(
            bool(get("hidden")),
            bool(get("struck")),
            bool(get("bold")),
            str(get("sz", "")),
            str(get("vertAlign") or get("position", "")),
            str(get("font", "")),
        )

    def _style(self, key: str) -> Style:
        if key not in self._styles:
            chain: dict[str, Element] = {}
            base = key
            while base in self._elements and base not in chain:
                chain[base] = self._elements[base]
                base = attribute(child(chain[base], "basedOn"))
            found: _Settings = {}
            for each in reversed(chain.values()):
                found |= settings(child(each, "rPr")) | settings(child(each, "pPr"))
            names = tuple(attribute(child(each, "name")).lower() for each in chain.values())
            self._styles[key] = Style(names, found)
        return self._styles[key]
