"""A page as lines and drawings, and the measures of a document's running text.

Lengths are in points, and `y` grows upwards. Elsewhere, a length in ems is one in font sizes.
"""

import itertools
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

# Noncharacters, so no text holds them: a hyphen at a line's end, and brackets for raised text.
BREAK, RAISE, LOWER = "\ufffe", "\ufdd0", "\ufdd1"
RAISED = re.compile(f"{RAISE}([^{LOWER}]*){LOWER}")
BULLET = re.compile(r"[•◦▪▫●○■□‣⁃∙·➢➤►▶▸▷✓✔❖◆◇★☐☒\uf020-\uf0ff]\s*|[-–*∗o]\s+(?=\S)")
NUMBER = re.compile(r"\(?(?:\d{1,3}(?:\.\d{1,2})*[.)]|[a-z][.)]|[ivx]{2,4}[.)])(?:\s+|$)")

MATHS = re.compile("[=<>^∀-⋿±×←-⇿\U0001d400-\U0001d7ff]|(?<![Ά-ώ])[α-ω](?![ά-ώ])")
LARGER, SMALLER, TINY = 1.12, 0.95, 0.75  # times the body's size
FARTHEST_STEP = 2.6  # ems from one line of a paragraph to the next
THIN, DOT = 2.5, 8  # a drawing no thicker is a rule, and one no larger may be a bullet

_SAME_SIZE = 0.06
_PROSE_WEIGHT = 4  # so that tables and listings do not outvote it
_NARROWEST_COLUMN = 17  # ems; narrower lines are more often wrapped in a cell
_USUAL_LEADING, _LEADINGS = 1.2, (0.8, 3.0)


class Font(NamedTuple):
    bold: bool = False
    mono: bool = False
    name: bytes = b""


def common_font(fonts: Iterable[Font]) -> Font:
    """What holds of them all."""
    first, *others = set(fonts)
    if not others:
        return first
    return Font(
        first.bold and all(x.bold for x in others), first.mono and all(x.mono for x in others)
    )


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline, as far as a wide gap."""

    text: str
    left: float
    right: float
    y: float
    size: float
    font: Font  # what holds of the whole line
    bold_start: int = 0  # how many characters are bold, if only the first are
    beside: bool = False  # whether it follows the line before, after a wide gap
    is_cell: bool = False  # whether a wide gap parts it from a line on either side
    kind: str = ""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def area(self) -> float:
        return self.width * self.height

    def holds(self, line: Line) -> bool:
        is_level = self.bottom <= line.y <= self.top
        return is_level and self.left <= line.left and line.right <= self.right

    def touches(self, other: "Box") -> bool:
        is_level = self.bottom <= other.top and other.bottom <= self.top
        return is_level and self.left <= other.right and other.left <= self.right

    def turned(self, turns: int) -> "Box":
        """As it lies once the page is given so many quarter turns clockwise."""
        left, bottom, right, top = self
        for _ in range(turns):
            left, bottom, right, top = bottom, -right, top, -left
        return Box(left, bottom, right, top)


@dataclass(slots=True)
class Page:
    number: int
    box: Box
    lines: list[Line]
    drawings: list[Box]  # rules, outlines and pictures
    is_scan: bool
    has_comment: bool


class Body(NamedTuple):
    """How most of the text is set."""

    size: float
    font: Font
    width: float
    floor: float  # the lowest baseline of a full page
    leadings: dict[float, float]  # for each size, the step from one line to the next

    def leading(self, size: float) -> float:
        return self.leadings.get(size, _USUAL_LEADING * size)


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= _SAME_SIZE * other


def measure_body(pages: list[Page]) -> Body:
    lines = [line for page in pages for line in page.lines]
    amounts: dict[tuple[float, Font], int] = defaultdict(int)
    for line in lines:
        is_narrow = line.right - line.left < _NARROWEST_COLUMN * line.size
        weight = 1 if line.is_cell or is_narrow or line.font.mono else _PROSE_WEIGHT
        amounts[line.size, line.font] += weight * len(line.text)
    size, font = max(amounts, key=amounts.__getitem__)
    widths = sorted(line.right - line.left for line in lines if line.size == size)
    steps = defaultdict(list)
    for above, line in itertools.pairwise(lines):
        step = above.y - line.y
        if above.size == line.size and _LEADINGS[0] < step / line.size < _LEADINGS[1]:
            is_wrapped = above.text[-1] not in ".!?:。" and not line.text[0].isupper()
            if is_wrapped and line.text[0].isalpha() and not line.font.mono:
                steps[line.size].append(step)
    leadings = {each: statistics.median_low(found) for each, found in steps.items()}
    floor = statistics.median_low(
        min(line.y for line in page.lines) for page in pages if page.lines
    )
    return Body(size, font, widths[len(widths) * 3 // 4], floor, leadings)
