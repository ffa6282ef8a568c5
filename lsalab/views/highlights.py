"""A summary's picks, marked in their documents."""

import re
from collections import defaultdict

from lsalab.language.punctuation import unify_line_ends
from lsalab.selection import Pick, Summary
from lsalab.support.escaping import html, html_block
from lsalab.views.fragments import FAINT, Html

_MARK = "background:#f0e44280;color:inherit"
_SOURCE = "white-space:pre-line;line-height:1.4;max-width:62em"
_CONTEXT_CHARACTERS = 1200


def sources(summary: Summary) -> Html:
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
    return Html(f'<div style="max-height:30em;overflow-y:auto">{html_block("".join(parts))}</div>')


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
