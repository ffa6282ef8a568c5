"""Quoted mail: the `>` marks at the start of its lines."""

import re
from collections.abc import Iterator

from lsalab.language.punctuation import unify_line_ends

_QUOTED_LINES = re.compile(r"\n[ \t]{0,8}>.*(?:\n[ \t]{0,8}>.*)*")
_MARKS = re.compile(r"\n[ \t]*>(?:[ \t]?>)*")
_GREATER_THAN = re.compile(r"\n[ \t]*>(?:=| ?[-$€£.]?\d)")


def quote_marks(text: str) -> Iterator[tuple[int, int, bool]]:
    """The span of each line's marks, and whether a new voice starts there.

    An empty span follows each quotation, where the reply goes on. Takes line feeds only.
    """
    text = "\n" + text  # so a line feed's offset here is that of its line in the text as given
    for run in _QUOTED_LINES.finditer(text):
        if len(_GREATER_THAN.findall(run[0])) == run[0].count("\n"):
            continue
        depth = 0
        for marks in _MARKS.finditer(text, *run.span()):
            yield marks.start(), marks.end() - 1, marks[0].count(">") != depth
            depth = marks[0].count(">")
        yield run.end() - 1, run.end() - 1, True


def unquoted(text: str) -> str:
    """`text` with spaces for the marks of quoted mail, and every offset unchanged."""
    if ">" not in text:
        return text
    parts, done = [], 0
    for start, end, _ in quote_marks(unify_line_ends(text)):
        parts += [text[done:start], " " * (end - start)]
        done = end
    return "".join(parts) + text[done:]
