"""Themes as terminal text, Markdown, HTML or CSV. All of the user's text is escaped."""

import csv
import io

from lsalab.analysis.themes import NO_THEME, Breakdown, Theme, Themes
from lsalab.errors import unknown
from lsalab.language.words import first_words
from lsalab.support import escaping
from lsalab.support.escaping import html, markdown, one_line
from lsalab.views.fragments import FAINT, message_html, narrow_block, page

_BAR = "height:4px;background:#0072b2;margin:2px 0 4px;min-width:2px"
_QUOTATION_WORDS = 70


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def _heading(found: Themes) -> str:
    heading = f"{_counted(len(found), 'theme')} in {_counted(len(found.texts), found.texts.noun)}"
    left = int((found.text_labels == NO_THEME).sum())
    return f"{heading}; {left:,} with too few words to place" if left else heading


def _percent(share: float) -> str:
    return "<1%" if 0 < 100 * share < 1 else f"{share:.0%}"


def _size(found: Themes, theme: Theme) -> str:
    return f"{_counted(theme.size, found.texts.noun)}, {_percent(theme.share)}"


def _words(theme: Theme) -> str:
    return ", ".join(theme.words) or theme.name


def _quotations(theme: Theme) -> list[tuple[str, str]]:
    """Each one's text and source. Text with no full stops is one long sentence, and is cut."""
    return [
        (cut if (cut := first_words(s.text, _QUOTATION_WORDS)) == s.text else f"{cut}…", s.citation)
        for s in theme.quotations
    ]


def _table(found: Themes, by: Breakdown) -> list[list[str]]:
    head = [by.column, "size", *(f"{t.label}: {(t.words or ['-'])[0]}" for t in found)]
    rows = zip(by.values, by.counts.sum(axis=1).tolist(), by.shares.tolist(), strict=True)
    return [head, *([str(v), f"{size:,}", *map(_percent, shares)] for v, size, shares in rows)]


def _text(found: Themes, by: Breakdown | None) -> str:
    lines = [_heading(found)]
    for theme in found:
        lines += ["", f"{theme.label}: {one_line(_words(theme))} ({_size(found, theme)})"]
        lines += [
            f"   {one_line(text)} [{one_line(source)}]" for text, source in _quotations(theme)
        ]
    if by:
        table = [[one_line(cell) for cell in row] for row in _table(found, by)]
        first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
        lines.append("")
        lines += ["  ".join([r[0].ljust(first), *map(str.rjust, r[1:], widths)]) for r in table]
    return "\n".join(lines) + "\n"


def _markdown(found: Themes, by: Breakdown | None) -> str:
    lines = [_heading(found), *(f"\n> {markdown(notice)}" for notice in found.notices)]
    for theme in found:
        size = markdown(_size(found, theme))
        lines += ["", f"**{theme.label}: {markdown(_words(theme))}** ({size})", ""]
        lines += [f"- {markdown(t)} *({markdown(source)})*" for t, source in _quotations(theme)]
    if by:
        head, *rows = ([markdown(cell) for cell in row] for row in _table(found, by))
        lines += ["", *(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))]
    return "\n".join(lines) + "\n"


def themes_html(found: Themes, by: Breakdown | None = None) -> str:
    parts = [f'<div style="{FAINT}">{html(_heading(found))}</div>']
    parts += map(message_html, found.notices)
    for theme in found:
        quoted = "".join(
            f'<div dir="auto" style="margin:0 0 2px 1.2em">{html(text)} '
            f'<bdi style="{FAINT}">{html(source)}</bdi></div>'
            for text, source in _quotations(theme)
        )
        parts.append(
            f'<div style="margin:.7em 0">{theme.label}: <b><bdi>{html(_words(theme))}</bdi></b> '
            f'<span style="{FAINT}">{html(_size(found, theme))}</span>'
            f'<div style="{_BAR};width:{theme.share:.1%}"></div>{quoted}</div>'
        )
    if by:
        head, *rows = _table(found, by)
        parts.append(escaping.html_table(head, rows))
    return narrow_block(parts)


def _csv(found: Themes, by: Breakdown | None) -> str:
    """A row for each text or, with `by`, for each value of that column."""
    rows: list[list[object]]
    if by:
        parts = zip(by.values, by.counts.sum(axis=1).tolist(), by.shares.tolist(), strict=True)
        rows = [[by.column, "size", *found.names], *([v, n, *shares] for v, n, shares in parts)]
    else:
        records = found.records()
        rows = [list(records[0]), *(list(record.values()) for record in records)]
    file = io.StringIO()
    csv.writer(file, lineterminator="\n").writerows(map(_cell, row) for row in rows)
    return file.getvalue()


def _cell(value: object) -> object:
    if value is None or isinstance(value, int | float):
        return value
    return escaping.cell(escaping.terminal(str(value).replace("\r\n", "\n")))


def export(found: Themes, form: str, by: Breakdown | None) -> str:
    forms = {"text": _text, "markdown": _markdown, "html": themes_html, "csv": _csv}
    if form not in forms:
        raise unknown("format", form, forms)
    written = forms[form](found, by)
    return page("Themes", written) if form == "html" else written
