"""A summary as terminal text, Markdown or HTML. All of the user's text is escaped."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable

from lsalab import escaping
from lsalab.escaping import html
from lsalab.selection import Pick, Summary
from lsalab.text.layout import unify_line_ends

_FAINT = "opacity:.7;font-size:.88em"
_SOURCE_NAME = "display:inline-block;font-size:.85em;color:#2b83ba"
_MARK = "background:#f0e44280;color:inherit"
_SOURCE = "white-space:pre-line;line-height:1.4;max-width:62em"
_CONTEXT_CHARACTERS = 1200


def _heading(summary: Summary) -> str:
    budget = summary.topic.budget
    used = summary.words if budget.unit == "words" else len(summary.sentences)
    parts = [summary.method, f"{used} of {budget}"]
    parts += [f"k = {summary.dimensions}"] if summary.dimensions else []
    return " · ".join(filter(None, parts))


def summary_text(summary: Summary) -> str:
    return "".join(escaping.terminal(sentence.text) + "\n" for sentence in summary.sentences)


def summary_markdown(summary: Summary) -> str:
    text = escaping.markdown
    lines = [f"**{text(summary.topic.query)}**", ""] if summary.topic.query.strip() else []
    lines += [f"> {text(notice)}\n" for notice in summary.notices]
    lines += [f"- {text(s.text)} *({text(s.document)})*" for s in summary.sentences]
    return "\n".join([*lines, "", text(_heading(summary))]) + "\n"


def message_html(message: str) -> str:
    style = "border-left:4px solid #e69f00;padding:4px 10px;margin:4px 0;line-height:1.4"
    return escaping.html_block(f'<div role="status" style="{style}">{html(message)}</div>')


def _details(title: str, head: list[str], rows: list[list[str]]) -> str:
    table = escaping.html_table(head, rows)
    return f'<details><summary style="{_FAINT}">{title}</summary>{table}</details>' if rows else ""


def summary_html(summary: Summary) -> str:
    """The sentences under their sources, and the record of the selection folded away."""
    parts = [f'<div style="{_FAINT}">{html(_heading(summary))}</div>']
    if summary.topic.query.strip():
        parts.append(f'<div dir="auto"><b>{html(summary.topic.query)}</b></div>')
    parts += map(message_html, summary.notices)
    for document, picks in itertools.groupby(summary.sentences, lambda pick: pick.document):
        text = " ".join(html(pick.text) for pick in picks)
        source = f'<bdi style="{_SOURCE_NAME}">{html(document)}</bdi>'
        parts.append(f'<p dir="auto" style="margin:.45em 0">{text} {source}</p>')
    taken = [[str(s.rank), f"{s.score:.3f}", s.reason, s.text] for s in summary.ranked]
    refused = [[f"{s.score:.3f}", s.reason, s.text] for s in summary.refused[:12]]
    parts.append(_details("Why these were taken", ["pick", "score", "reason", "sentence"], taken))
    parts.append(_details("Why others were refused", ["score", "reason", "sentence"], refused))
    return escaping.html_block(f'<div style="max-width:62em">{"".join(parts)}</div>')


def sources_html(summary: Summary) -> str:
    """Each document that was drawn on, with the picks marked. Long stretches between are cut."""
    topic, by_document = summary.topic, defaultdict(list)
    for pick in sorted(summary.sentences, key=lambda pick: pick.index):
        by_document[topic.sentences.document[pick.index]].append(pick)
    parts: list[str] = []
    for place, picks in by_document.items():
        name = f'<summary style="{_FAINT}">{html(picks[0].document)}</summary>'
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


def summary_page(summary: Summary) -> str:
    return (
        '<!doctype html>\n<meta charset="utf-8">\n<title>Summary</title>\n'
        '<body style="font-family:system-ui,sans-serif;margin:2em auto;max-width:50em">\n'
        f"{summary_html(summary)}\n</body>\n"
    )


FORMATS: dict[str, Callable[[Summary], str]] = {
    "text": summary_text,
    "markdown": summary_markdown,
    "html": summary_page,
}
