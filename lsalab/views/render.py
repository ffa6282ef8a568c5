"""A summary as a file of each format, and marked in its sources. The user's text is escaped."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable

from lsalab.grouping import Summaries
from lsalab.language.punctuation import unify_line_ends
from lsalab.selection import Pick, Summary
from lsalab.support import escaping
from lsalab.support.escaping import html
from lsalab.views.display import (
    FAINT,
    groups,
    heading,
    page,
    report_text,
    sections,
    spoken,
    summary_html,
    versions,
)

_MARK = "background:#f0e44280;color:inherit"


_SOURCE = "white-space:pre-line;line-height:1.4;max-width:62em"

_CONTEXT_CHARACTERS = 1200

Result = Summary | Summaries


def summary_text(result: Result) -> str:
    """For other programs: a sentence a line, after its group's name and a tab if it has one."""
    return "".join(
        (f"{escaping.one_line(name)}\t" if name else "")
        + escaping.terminal(f"{spoken(pick)}{pick.text}\n")
        for name, summary in groups(result)
        for pick in summary.sentences
    )


def _markdown(text: str) -> str:
    """Escaped, with the white space at either end kept."""
    start, end = text[:1].isspace(), text[1:][-1:].isspace()
    return f"{' ' if start else ''}{escaping.markdown(text)}{' ' if end else ''}"


def summary_markdown(result: Result) -> str:
    text = escaping.markdown
    lines = [f"**{text(result.topic.query)}**", ""] if result.topic.query.strip() else []
    if isinstance(result, Summaries):
        lines += [f"> {text(notice)}\n" for notice in result.notices]
    for name, summary in groups(result):
        lines += [f"### {text(name)}", ""] if name else []
        lines += [f"> {text(notice)}\n" for notice in summary.notices]
        for title, runs in sections(summary):
            lines += [f"{title}:", ""] if title else []
            for pick in itertools.chain(*runs):
                new, old = versions(pick, _markdown, "<ins>{}</ins>", "<del>{}</del>")
                lines += [f"- {new} *({text(pick.citation)})*", *[f"  - was: {old}"] * bool(old)]
            lines += [""]
        lines += [text(heading(summary)), ""]
    return "\n".join(lines)


def sources_html(summary: Summary) -> str:
    """Each document that was drawn on, with the picks marked. Long stretches between are cut."""
    topic, by_document = summary.topic, defaultdict(list)
    for pick in sorted(summary.sentences, key=lambda pick: pick.index):
        by_document[topic.sentences.document[pick.index]].append(pick)
    parts: list[str] = []
    for place, picks in by_document.items():
        name = f'<summary style="{FAINT}">{html(topic.documents[place].citation)}</summary>'
        marked = _marked(topic.documents[place].text, picks)
        text = f'<div dir="auto" style="{_SOURCE}">{marked}</div>'
        parts.append(f"<details{' open' * (not parts)}>{name}{text}</details>")
    return escaping.html_block("".join(parts))


def _marked(text: str, picks: list[Pick]) -> str:
    def between(start: int, end: int) -> str:
        stretch, half = text[start:end], _CONTEXT_CHARACTERS // 2
        if len(stretch) > _CONTEXT_CHARACTERS:
            stretch = f"{stretch[:half]} […] {stretch[-half:]}"
        return html(re.sub(r"\s*\n\s*", "\n", unify_line_ends(stretch)))

    parts, position = [], 0
    for pick in picks:
        mark = f'<mark style="{_MARK}"><sup>{pick.rank}</sup> {html(pick.text)}</mark>'
        parts += [between(position, pick.start), mark]
        position = pick.end
    return "".join([*parts, between(position, len(text))])


def summary_page(result: Result) -> str:
    return page("Summary", summary_html(result))


FORMATS: dict[str, Callable[[Result], str]] = {
    "text": summary_text,
    "report": report_text,
    "markdown": summary_markdown,
    "html": summary_page,
}

to_html, to_text = summary_html, report_text
