"""The paragraphs that Word shows, with tracked changes accepted, and what encloses each."""

import itertools
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from lsalab.document import CONTENTS, FORMULA, REFERENCE, TABLE
from lsalab.readers import marks, symbol_font
from lsalab.readers.word.elements import Element, attribute, child, name
from lsalab.readers.word.equations import linear
from lsalab.readers.word.styles import Look, Style, Styles, settings

# A text box is stored twice, and moved text also where it used to be. "rt" glosses a word.
_UNSEEN = frozenset({"Fallback", "moveFrom", "del", "rt", "pPr", "rPr", "sdtPr", "tblPr", "tcPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_GENERATED = {"TOC": CONTENTS, "INDEX": CONTENTS, "BIBLIOGRAPHY": REFERENCE}
_INSTRUCTION = re.compile(r"\s*(TOC|INDEX|BIBLIOGRAPHY)\b")
_CODE = re.compile(r"[\dA-Fa-f]{1,4}")
_SPACES = re.compile(r" {2,}")


@dataclass(slots=True)
class Paragraph:
    style: Style
    place: str  # the kind that its surroundings suggest, if any
    level: int  # in the outline
    depth: int  # in a list
    runs: list[tuple[str, Look]] = field(default_factory=list)
    text: str = ""
    kind: str = ""
    row: object = None  # of the innermost table


@dataclass(slots=True)
class _Field:
    """An instruction, which is not shown, and then its result. Either may hold other fields."""

    instruction: str = ""
    has_result: bool = False


class Walker:
    def __init__(self, styles: Styles, follow: Callable[[Element], Iterable[Paragraph]]) -> None:
        """`follow` gives the paragraphs of another part of the file, where one is shown."""
        self.styles, self.follow = styles, follow
        self.fields: list[_Field] = []  # those that are open
        self.carried: list[tuple[str, Look]] = []

    def paragraphs(self, element: Element, place: str = "") -> Iterator[Paragraph]:
        for each in element:
            key = name(each.tag)
            if key == "p":
                yield from self._paragraph(each, place)
            elif key == "altChunk":
                yield from self.follow(each)
            elif key == "tr" and len(each.findall("{*}tc")) > 1:
                row = object()
                for paragraph in self.paragraphs(each, place or TABLE):
                    paragraph.row = paragraph.row or row
                    yield paragraph
            elif key not in _UNSEEN and not _is_prompt(each, key):
                yield from self.paragraphs(each, place)

    def _paragraph(self, element: Element, place: str) -> Iterator[Paragraph]:
        properties = child(element, "pPr")
        own = settings(properties)
        style = self.styles.of_paragraph(own)
        get = (style.settings | own).get
        found = Paragraph(style, place, int(get("level", 0)), int(get("depth", 0)), self.carried)
        self.carried = []
        boxes: list[Element] = []
        self._collect(element, found, self.styles.look(style, None), boxes)
        is_joined = child(properties, "rPr", "del") is not None and element.getnext() is not None
        if is_joined and name(element.getnext().tag) == "p":  # the break itself was deleted
            self.carried = found.runs
        elif found.runs:
            found.text = write([run for run in found.runs if not run[1].struck])
            yield found
        for box in boxes:
            yield from self.paragraphs(box) if name(box.tag) == "txbxContent" else self.follow(box)

    def _collect(
        self, element: Element, found: Paragraph, look: Look, boxes: list[Element]
    ) -> None:
        for each in element:
            key = name(each.tag)
            if key == "t":
                self._add(found, symbol_font.printed(each.text or "", look.font), look)
            elif key == "rPr":
                look = self.styles.look(found.style, each)
            elif key in _CHARACTERS:
                is_page_break = attribute(each, "type") in ("page", "column")
                self._add(found, " " if is_page_break else _CHARACTERS[key], look)
            elif key == "sym" and _CODE.fullmatch(code := attribute(each, "char")):
                sign = symbol_font.printed(chr(int(code, 16)), attribute(each, "font"))
                self._add(found, sign if sign.isprintable() else " ", look)
            elif key in ("fldChar", "instrText"):
                self._add(found, self._follow_field(each), look)
            elif key in ("footnoteReference", "endnoteReference") and found.runs:
                self._add(found, marks.APART, found.runs[-1][1])
            elif key == "oMath":
                self._add(found, linear(each), look)
                if name(element.tag) == "oMathPara":
                    self._add(found, " ", look)
                    found.place = FORMULA
            elif key in ("txbxContent", "relIds", "OLEObject"):
                if not look.hidden:
                    boxes.append(each)
            elif key not in _UNSEEN and not _is_prompt(each, key):
                self._collect(each, found, look, boxes)

    def _add(self, found: Paragraph, text: str, look: Look) -> None:
        if self.fields:
            if not self.fields[-1].has_result or not self.fields[0].has_result:
                return
            if generates := _INSTRUCTION.match(self.fields[0].instruction):
                found.place = _GENERATED[generates[1]]
        if text and not look.hidden:
            found.runs.append((text, look))

    def _follow_field(self, element: Element) -> str:
        """The sign to show, at the end of a field that stores none."""
        step = attribute(element, "fldCharType")
        if step == "begin":
            self.fields.append(_Field())
        elif self.fields and step == "end":
            ended = self.fields.pop()
            return "" if ended.has_result else symbol_font.field_result(ended.instruction)
        elif self.fields:
            self.fields[-1].instruction += element.text or ""
            self.fields[-1].has_result |= step == "separate"
        return ""


def _is_prompt(element: Element, key: str) -> bool:
    """Whether it is a form's field that still says "Click here to enter text"."""
    return key == "sdt" and child(element, "sdtPr", "showingPlcHdr") is not None


def write(runs: list[tuple[str, Look]]) -> str:
    parts = []
    is_all_shifted = all(look.shift for _, look in runs)  # then it is the line that has moved
    for shift, group in itertools.groupby(runs, lambda run: run[1].shift):
        text = "".join(text for text, _ in group)
        is_level = not shift or (is_all_shifted and shift == runs[0][1].shift)
        parts.append(text if is_level else shift + text + marks.LEVEL)
    return _SPACES.sub(" ", marks.unmarked("".join(parts))).strip()
