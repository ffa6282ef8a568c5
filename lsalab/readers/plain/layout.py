"""The layout of plain text: which lines make a paragraph, a list item or a heading."""

import functools
import re
from collections.abc import Sequence

from lsalab.document import BODY, CODE, HEADING, Block
from lsalab.language.punctuation import END_MARKS
from lsalab.readers.plain import lines
from lsalab.readers.plain.headings import LONGEST_HEADING, find_headings, numbered_level
from lsalab.readers.plain.lines import MARKER

_NUMBERED_LINE = re.compile(r"(?m)^[ \t]*(\d{1,3})\. ")
_RULE = re.compile(r"[-=_*~ ]{3,}")
_LINE = re.compile(r"\S.*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")

_Line = tuple[int, int, str]  # its offset, its indent and its stripped text
# Its start and end less any marker, its role, and its depth in a list or its level as a heading.
_Paragraph = tuple[int, int, str, int]
_PROSE, _ITEM = "prose", "item"  # roles, as HEADING is


class Layout:
    """Divides the body blocks of one text, which has line feeds only.

    Where "5." may be one of the `ordinals`, it is a list marker only beside a "4." or a "6.".
    """

    def __init__(self, text: str, *, ordinals: bool = False) -> None:
        self.text = text
        self.numbers = set(map(int, _NUMBERED_LINE.findall(text))) if ordinals else None
        self.underlines: dict[str, int] = {}  # each character's level, in the order of first use

    def divide(self, blocks: Sequence[Block], *, plain: bool) -> list[Block]:
        """The paragraphs, items and headings in `blocks`, less their markers.

        A reader knows its own headings, so unless the text is `plain` they are guessed only in a
        block that holds several paragraphs, as a `<pre>` may.
        """
        text, divided = self.text, []
        section, outer_section = None, None
        for block in blocks:
            kind, start, end, page, _, speaker, runs_on, outer_depth, _ = block
            if block.section != outer_section:
                section = outer_section = block.section
            is_line = text[start : start + 1].isupper() and text.find("\n", start, end) < 0
            if kind == CODE:
                code = _LINE.finditer(text, start, end)
                divided += [block._replace(start=line.start(), end=line.end()) for line in code]
                continue
            if kind != BODY or is_line:
                divided.append(block)
                continue
            found = self._paragraphs(start, end, runs_on)
            if speaker is None and (plain or _BLANK_LINE.search(text, start, end)):
                self._mark_headings(found)
            for start, end, role, depth in found:
                kind, level = BODY, 0
                if role is HEADING:
                    kind, section = HEADING, " ".join(text[start:end].split())
                    depth, level = 0, depth
                depth += outer_depth
                divided.append(
                    Block(kind, start, end, page, section, speaker, runs_on, depth, level)
                )
                runs_on = False
        return divided

    def _paragraphs(self, offset: int, end: int, runs_on: bool) -> list[_Paragraph]:
        """Join wrapped lines, and keep apart the lines that stand alone."""
        found: list[_Paragraph] = []
        run: list[_Line] = []
        raws = self.text[offset:end].split("\n")
        stripped = [*map(str.strip, raws), ""]
        for raw, line, following in zip(raws, stripped, stripped[1:], strict=False):
            if line:
                start = offset if line is raw else offset + raw.index(line[0])
                if not (run or following) and (line[0].isupper() or line[0] in '"“'):
                    found.append((start, start + len(line), _PROSE, 0))  # the commonest case
                elif line[0] in "-=_*~" and _RULE.fullmatch(line):
                    if len(run) == 1 and len(run[0][2]) == len(line) <= LONGEST_HEADING:
                        level = self.underlines.setdefault(line[0], len(self.underlines) + 1)
                        found.append((run[0][0], run[0][0] + len(line), HEADING, level))
                        run.clear()
                    self._add_run(run, found, runs_on)
                else:
                    run.append((start, start - offset, line))
                    if not following:
                        self._add_run(run, found, runs_on)
            offset += len(raw) + 1
        return found

    def _add_run(self, run: list[_Line], found: list[_Paragraph], runs_on: bool) -> None:
        """Move a `run` of lines, which has a blank line or a rule on each side, into `found`."""
        width = lines.wrap_width([each[2] for each in run], self._wraps_somewhere) if run[1:] else 0
        previous = ""
        for start, indent, line in run:
            marker = None if line[0].isupper() or (runs_on and not found) else self._marker(line)
            opened, closed, role, depth = found[-1] if found else (0, 0, HEADING, 0)
            if role is HEADING:
                joined = False
            elif not previous:
                joined = not marker and role is _PROSE and self._resumes(opened, closed, line)
            elif role is _ITEM and indent > run[0][1]:
                joined = not marker
            elif marker:
                joined = role is _PROSE and lines.is_chance_marker(previous, line, width)
            elif not width and previous[-1] in END_MARKS:
                joined = False
            else:
                joined = lines.wraps(previous, line, width, closed - opened <= len(previous))

            if joined:
                found[-1] = (opened, start + len(line), role, depth)
            elif marker:
                level = marker[0].count("#")
                role, depth = (HEADING, level) if level else (_ITEM, 1 + indent)
                found.append((start + marker.end(), start + len(line), role, depth))
            else:
                # The lines straight under "Members must never:" are a list, even with no markers.
                is_listed = previous.endswith(":") or bool(previous and depth and role is _PROSE)
                found.append((start, start + len(line), _PROSE, int(is_listed)))
            previous = line
        run.clear()

    @functools.cached_property
    def _wraps_somewhere(self) -> bool:
        return lines.WRAPPED_LINE.search(self.text) is not None

    def _marker(self, line: str) -> re.Match[str] | None:
        if self.numbers is not None and (number := _NUMBERED_LINE.match(line)):
            neighbours = {int(number[1]) - 1, int(number[1]) + 1}
            return MARKER.match(line) if neighbours & self.numbers else None
        return MARKER.match(line)

    def _resumes(self, start: int, end: int, following: str) -> bool:
        if not following[0].islower() or self.text[start].islower():
            return False
        last_line = self.text[max(start, self.text.rfind("\n", start, end)) : end].lstrip()
        return lines.resumes(last_line, following)

    def _mark_headings(self, found: list[_Paragraph]) -> None:
        text = self.text
        short = {
            place: text[start:end]
            for place, (start, end, role, _) in enumerate(found)
            if end - start <= LONGEST_HEADING and text[end - 1] not in END_MARKS and role is _PROSE
        }
        for place in find_headings(short, len(found)) if short else ():
            found[place] = (*found[place][:2], HEADING, numbered_level(short[place]))
