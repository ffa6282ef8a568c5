"""One page's characters as lines, from the size and position of a few in each."""

import re
from dataclasses import dataclass
from typing import Any

from lsalab.document import TABLE
from lsalab.readers.pdf import spelling
from lsalab.readers.pdf.characters import Characters
from lsalab.readers.pdf.lines import BREAK, LOWER, RAISE, Font, Line, common_font

# PDFium puts BREAK where a line ended in a hyphen, and no line end after it.
_PIECE = re.compile(rf"[^\s{BREAK}](?:[^\r\n{BREAK}]*[^\s{BREAK}])?{BREAK}?")
_GAP = re.compile(r"\s+")
_NUMERAL = re.compile(r"\d\S*")
_LINE_END = re.compile("\r\n")
_MAY_BE_RAISED = re.compile(
    r"[\d*∗†‡§¶−–+\[(-](?:(?<=[\d*∗†‡§¶])|(?=\d))[-\d*∗†‡§¶,.–−+\])]*[a-zè]{0,3}"
)
_DENOMINATOR = re.compile(r"(?=[\s/⁄∕])\s*(?P<slash>[/⁄∕]?)\s*\d")
# A glyph that the font does not name comes as its code, which for a ligature is often a low one.
_UNNAMED = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\uffff](?:(?<=[a-z]{2}.)|(?=[a-z]{2}))")
_UNUSUAL = re.compile("[\x00-\x1f\xa0\xad\ud800-\udfff\ufb00-\ufb06\uffff]")
_PLAIN = str.maketrans(
    dict.fromkeys([*range(0x20), 0xFFFF], "")
    | {"\t": " ", "\xa0": " ", "\xad": ""}
    | {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
# In ems:
_SAME_ROW, _OVERLAP, _RAISED_BY = 0.6, 1.0, 0.15
_WIDE_GAP, _WORD_GAP, _NARROW_LETTER = 0.9, 0.15, 0.4
_EXCURSION, _EXCURSION_WIDTH = 1.0, 8
_LONGEST_EXCURSION = 8  # pieces
_SMALLER = 0.9
_LOOSER = 1.02  # than the lines without a wide gap, in width for each character
_FEW, _SHORT, _LONG = 3, 30, 45  # characters


@dataclass(slots=True)
class _Row:
    """A stretch of the page's text that is on one baseline."""

    start: int
    end: int
    left: float
    right: float
    y: float
    size: float


class Scanner:
    def __init__(self, handle: Any, turns: int) -> None:
        self.characters = Characters(handle, turns)
        self.text = self.characters.text
        self.spelt = list(self.text)  # what to write for each character
        self.pitch = 0.0

    def scan(self) -> list[Line]:
        spelling.place_accents(self.characters, self.spelt)
        has_right_to_left = spelling.RIGHT_TO_LEFT.search(self.text) is not None
        lines = []
        for row in self._rows():
            if has_right_to_left and spelling.RIGHT_TO_LEFT.search(self.text, row.start, row.end):
                text, left, right = spelling.reorder(self.characters, row.start, row.end, row.size)
                font, _ = self._font(row.start, row.end)
                lines.append(Line(_plain(text), left, right, row.y, row.size, font))
            else:
                self._mark_raised(row)
                lines += self._cut(row)
        return [line for line in lines if line.text]

    def _rows(self) -> list[_Row]:
        """PDFium also ends a line at a superscript, so its pieces are joined again."""
        characters, text = self.characters, self.text
        rows: list[_Row] = []
        for found in _PIECE.finditer(text):
            start, end = found.span()
            # A change of size may be only a mark or a subscript, so it takes a second look.
            early = self._inked(start, end, 1 / 3)
            size, main = characters.size(early), early
            if not rows or size != rows[-1].size:
                late = self._inked(start, end, 2 / 3)
                size, main = max((size, main), (characters.size(late), late))
            final = end - 1
            while final > start and not self.spelt[final].strip():  # an accent that has moved
                final -= 1
            y = characters.baseline(main)
            left, right = characters.span(start)[0], characters.span(final)[1]
            if rows and self._goes_on(rows, y, left, size, start):
                last = rows[-1]
                for between in _LINE_END.finditer(text, last.end, start):
                    self.spelt[between.start() : between.end()] = ["", ""]
                if left - last.right > _WORD_GAP * size:
                    self.spelt[start] = " " + self.spelt[start]
                if size > last.size or (size == last.size and end - start > last.end - last.start):
                    last.y, last.size = y, size
                last.end, last.right = end, max(right, last.right)
            else:
                rows.append(_Row(start, end, left, right, y, size))
        return rows

    def _goes_on(self, rows: list[_Row], y: float, left: float, size: float, start: int) -> bool:
        row = rows[-1]
        if left + size > row.right and _absorb_excursion(rows, y, left, size):
            return True
        smaller, larger = sorted((size, row.size))
        if abs(row.y - y) > _SAME_ROW * larger or larger > 2 * smaller:
            return False
        is_onward = left > row.right - _OVERLAP * larger
        return is_onward or bool(spelling.RIGHT_TO_LEFT.search(self.text, row.start, start))

    def _inked(self, start: int, end: int, share: float) -> int:
        """The character that far along, or the next if it is a space, which has no font."""
        index = start + int((end - start) * share)
        while self.text[index].isspace():
            index += 1
        return index

    def _mark_raised(self, row: _Row) -> None:
        characters = self.characters
        floor, small = row.y + _RAISED_BY * row.size, _SMALLER * row.size
        for found in _MAY_BE_RAISED.finditer(self.text, row.start, row.end):
            start, end = found.span()
            if self._write_fraction(row, start, end):
                continue
            is_open = False
            for at in range(start, end):
                is_up = characters.baseline(at) > floor and characters.size(at) < small
                if is_up != is_open:
                    spelt = self.spelt[at]
                    self.spelt[at] = spelt[:-1] + (RAISE if is_up else LOWER) + spelt[-1:]
                    is_open = is_up
            if is_open:
                self.spelt[end - 1] += LOWER

    def _write_fraction(self, row: _Row, start: int, end: int) -> bool:
        """Whether these digits end in a raised numerator, which is then written as in "2 3/8"."""
        characters, text = self.characters, self.text
        below = _DENOMINATOR.match(text, end, row.end)
        if not below or not text[end - 1].isdigit():
            return False
        floor, first = row.y + _RAISED_BY * row.size, end
        while (
            first > start and text[first - 1].isdigit() and characters.baseline(first - 1) > floor
        ):
            first -= 1
        digit, slash = below.end() - 1, below["slash"]
        is_small = characters.size(digit) < _SMALLER * row.size
        if first == end or not (slash == "⁄" or (is_small and characters.baseline(digit) < floor)):
            return False
        # With no slash it is stacked, as are also the two indices of a variable.
        is_under = characters.span(digit)[0] < sum(characters.span(end - 1)) / 2
        if not slash and (not is_under or text[row.start : first].rstrip("\r\n")[-1:].isalpha()):
            return False
        if "".join(self.spelt[row.start : first])[-1:].isalnum():
            self.spelt[first] = " " + self.spelt[first]
        self.spelt[end : digit + 1] = [*[""] * (digit - end), "/" + text[digit]]
        return True

    def _cut(self, row: _Row) -> list[Line]:
        """The row as lines, cut at each wide gap unless it is typewritten."""
        whole = self._line(row, row.start, row.end, row.left, row.right)
        gaps = [] if whole.font.mono else self._wide_gaps(row)
        if len(gaps) >= _FEW and 2 * len(_NUMERAL.findall(whole.text)) > whole.text.count(" "):
            whole.kind, whole.is_cell = TABLE, True  # a row of figures, which need not be cut
        if not gaps or whole.is_cell:
            return [whole]
        lines, start, left = [], row.start, row.left
        for end, right, after, resumed in [*gaps, (row.end, row.right, 0, 0)]:
            lines.append(self._line(row, start, end, left, right))
            start, left = after, resumed
        return lines

    def _wide_gaps(self, row: _Row) -> list[tuple[int, float, int, float]]:
        """The index and position at which each opens and closes. A row as tight as those that had
        none is not searched, nor is a word's end looked up if the next word starts close by."""
        length = row.end - row.start
        pitch = (row.right - row.left) / row.size / length
        if pitch <= _LOOSER * self.pitch and not self.text[row.start].isdigit():
            return []
        gaps, start, left, span = [], row.start, row.left, self.characters.span
        for gap in _GAP.finditer(self.text, row.start, row.end):
            end, after = gap.span()
            resumed = span(after)[0]
            if resumed - left > (_WIDE_GAP + _NARROW_LETTER * (end - start)) * row.size:
                right = span(end - 1)[1]
                if resumed - right > _WIDE_GAP * row.size and self.spelt[end - 1]:
                    gaps.append((end, right, after, resumed))
            start, left = after, resumed
        if not gaps and length > _SHORT:
            self.pitch = (self.pitch + pitch) / 2 if self.pitch else pitch
        return gaps

    def _line(self, row: _Row, start: int, end: int, left: float, right: float) -> Line:
        font, bold_start = self._font(start, end)
        text = _plain("".join(self.spelt[start:end]))
        is_cell = start > row.start or end < row.end
        size = row.size
        if is_cell and end - start > _SHORT:
            size = self.characters.size(self._inked(start, end, 1 / 2))
        return Line(text, left, right, row.y, size, font, bold_start, start > row.start, is_cell)

    def _font(self, start: int, end: int) -> tuple[Font, int]:
        """What holds of the whole line, and how much is bold if only its start is."""
        font = self.characters.font
        first = font(start)
        if end - start <= _FEW or (end - start > _LONG and not (first.bold or first.mono)):
            return first, 0
        others = font(self._inked(start, end, 1 / 2)), font(self._inked(start, end, 0.9))
        whole = first if others == (first, first) else common_font((first, *others))
        if whole.bold or not first.bold:
            return whole, 0
        gaps = _GAP.finditer(self.text, start, end)
        stop = next((gap.start() for gap in gaps if not font(gap.end()).bold), start)
        return whole, len(_plain("".join(self.spelt[start:stop])))


def _absorb_excursion(rows: list[_Row], y: float, left: float, size: float) -> bool:
    """Whether the text is back on its baseline after a fraction or a tall bracket, whose pieces
    then join that row."""
    for back in range(2, min(_LONGEST_EXCURSION, len(rows)) + 1):
        row, piece = rows[-back], rows[1 - back]
        if abs(piece.y - y) > _EXCURSION * size or piece.right > left + size:
            break
        if abs(row.y - y) < _WORD_GAP * size and row.size == size:
            if all(
                row.right - size < each.left < row.right + _EXCURSION_WIDTH * size
                for each in rows[1 - back :]
            ):
                row.right = max(each.right for each in rows[-back:])
                del rows[1 - back :]
                return True
            break
    return False


def _plain(text: str) -> str:
    if _UNUSUAL.search(text):
        if text.endswith("\xad"):
            text = text[:-1] + BREAK
        text = _UNNAMED.sub("\ufffd", text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore").translate(_PLAIN)
    return " ".join(text.split()) if "  " in text else text.strip()
