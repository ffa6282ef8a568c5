"""Summaries as terminal text, Markdown or HTML. All of the user's text is escaped."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from lsalab import escaping
from lsalab.escaping import html
from lsalab.grouping import Summaries
from lsalab.selection import Pick, Summary
from lsalab.text.edits import Spans, changed_spans
from lsalab.text.lines import unify_line_ends

_FAINT = "opacity:.7;font-size:.88em"
_SOURCE_NAME = "display:inline-block;font-size:.85em;color:#2b83ba"
_MARK = "background:#f0e44280;color:inherit"
_ADDED = "background:#009e7333;text-decoration:none;font-weight:600"
_REMOVED = "background:#d55e0026"
_SOURCE = "white-space:pre-line;line-height:1.4;max-width:62em"
_CELL = "text-align:start;vertical-align:top;padding:2px 10px 2px 0;border-top:1px solid #8884"
_CONTEXT_CHARACTERS = 1200
_REFUSALS_SHOWN = 12

Result = Summary | Summaries
Escape = Callable[[str], str]


def _heading(summary: Summary) -> str:
    budget = summary.topic.budget
    used = summary.words if budget.unit == "words" else len(summary.sentences)
    parts = [
        summary.method,
        f"{used} of {budget}",
        summary.dimensions and f"k = {summary.dimensions}",
    ]
    return " · ".join(str(part) for part in parts if part)


def _spoken(pick: Pick) -> str:
    return f"{pick.speaker}: " if pick.speaker else ""


def _marking(text: str, spans: Spans, escape: Escape, form: str) -> str:
    """`text`, with each of the `spans` put into `form`."""
    edges = [0, *itertools.chain(*spans), len(text)]
    parts = (escape(text[start:end]) for start, end in itertools.pairwise(edges))
    return "".join(form.format(part) if at % 2 else part for at, part in enumerate(parts))


def _versions(pick: Pick, escape: Escape, added: str, removed: str) -> tuple[str, str]:
    """The pick and the sentence that it replaces, if any, with the changed words marked."""
    if pick.replaces is None:
        return escape(_spoken(pick) + pick.text), ""
    old, new = changed_spans(pick.replaces.text, pick.text)
    return (
        escape(_spoken(pick)) + _marking(pick.text, new, escape, added),
        _marking(pick.replaces.text, old, escape, removed),
    )


def _groups(result: Result) -> Iterator[tuple[str, Summary]]:
    yield from result.items() if isinstance(result, Summaries) else [("", result)]


def summary_text(result: Result) -> str:
    """For other programs: a sentence a line, after its group's name and a tab if it has one."""
    return "".join(
        (f"{escaping.one_line(name)}\t" if name else "")
        + escaping.terminal(f"{_spoken(pick)}{pick.text}\n")
        for name, summary in _groups(result)
        for pick in summary.sentences
    )


def report_text(result: Result) -> str:
    """For a reader: with the question, the notices, the sources and what was changed."""
    lines = [result.topic.query, ""] if result.topic.query.strip() else []
    if isinstance(result, Summaries):
        lines += [f"Note: {notice}\n" for notice in result.notices]
    for name, summary in _groups(result):
        lines += [f"== {name} =="] if name else []
        lines += [f"Note: {notice}\n" for notice in summary.notices]
        for citation, picks in itertools.groupby(summary.sentences, lambda pick: pick.citation):
            for pick in picks:
                new, old = _versions(pick, str, "[+{}+]", "[-{}-]")
                lines += [new, f"    was: {old}"] if old else [new]
            lines += [f"    ({citation})", ""]
    return escaping.terminal("\n".join(lines).rstrip() + "\n")


def _markdown(text: str) -> str:
    """Escaped, with the white space at either end kept."""
    start, end = text[:1].isspace(), text[1:][-1:].isspace()
    return f"{' ' if start else ''}{escaping.markdown(text)}{' ' if end else ''}"


def summary_markdown(result: Result) -> str:
    text = escaping.markdown
    lines = [f"**{text(result.topic.query)}**", ""] if result.topic.query.strip() else []
    if isinstance(result, Summaries):
        lines += [f"> {text(notice)}\n" for notice in result.notices]
    for name, summary in _groups(result):
        lines += [f"### {text(name)}", ""] if name else []
        lines += [f"> {text(notice)}\n" for notice in summary.notices]
        for pick in summary.sentences:
            new, old = _versions(pick, _markdown, "<ins>{}</ins>", "<del>{}</del>")
            lines += [f"- {new} *({text(pick.citation)})*", *([f"  - was: {old}"] if old else [])]
        lines += ["", text(_heading(summary)), ""]
    return "\n".join(lines)


def message_html(message: str) -> str:
    style = "border-left:4px solid #e69f00;padding:4px 10px;margin:4px 0;line-height:1.4"
    return escaping.html_block(f'<div role="status" style="{style}">{html(message)}</div>')


def _details(title: str, head: list[str], rows: list[list[str]]) -> str:
    table = escaping.html_table(head, rows)
    return f'<details><summary style="{_FAINT}">{title}</summary>{table}</details>' if rows else ""


def _paragraphs(summary: Summary) -> Iterator[str]:
    """A paragraph for each source, and one for each sentence that replaces another."""
    forms = f'<ins style="{_ADDED}">{{}}</ins>', f'<del style="{_REMOVED}">{{}}</del>'
    yield from map(message_html, summary.notices)
    for (citation, *_), group in itertools.groupby(
        summary.sentences, lambda pick: (pick.citation, pick.speaker, pick.replaces and pick.index)
    ):
        first, *rest = group
        new, old = _versions(first, html, *forms)
        text = " ".join([new, *(html(pick.text) for pick in rest)])
        source = f'<bdi style="{_SOURCE_NAME}">{html(citation)}</bdi>'
        was = f'<br><span style="{_FAINT}">was: {old}</span>' if old else ""
        yield f'<p dir="auto" style="margin:.45em 0">{text} {source}{was}</p>'


def _record(summary: Summary) -> str:
    taken = [[str(s.rank), f"{s.score:.3f}", s.reason, s.text] for s in summary.ranked]
    refused = [[f"{s.score:.3f}", s.reason, s.text] for s in summary.refused[:_REFUSALS_SHOWN]]
    return _details("Why these were taken", ["pick", "score", "reason", "sentence"], taken) + (
        _details("Why others were refused", ["score", "reason", "sentence"], refused)
    )


def summary_html(result: Result) -> str:
    """The sentences with their sources, and the record of the selection folded away; or a table
    with a row for each group."""
    query = result.topic.query
    asked = f'<div dir="auto"><b>{html(query)}</b></div>' if query.strip() else ""
    if isinstance(result, Summaries):
        rows = "".join(
            f'<tr><th style="{_CELL};overflow-wrap:anywhere;min-width:8em">{html(name)}</th>'
            f'<td style="{_CELL}">{"".join(_paragraphs(summary))}</td></tr>'
            for name, summary in result.items()
        )
        parts = [asked, *map(message_html, result.notices), f"<table>{rows}</table>"]
    else:
        heading = f'<div style="{_FAINT}">{html(_heading(result))}</div>'
        parts = [heading, asked, *_paragraphs(result), _record(result)]
    return escaping.html_block(f'<div style="max-width:62em">{"".join(parts)}</div>')


def sources_html(summary: Summary) -> str:
    """Each document that was drawn on, with the picks marked. Long stretches between are cut."""
    topic, by_document = summary.topic, defaultdict(list)
    for pick in sorted(summary.sentences, key=lambda pick: pick.index):
        by_document[topic.sentences.document[pick.index]].append(pick)
    parts: list[str] = []
    for place, picks in by_document.items():
        name = f'<summary style="{_FAINT}">{html(topic.documents[place].citation)}</summary>'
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


def page(title: str, markup: str) -> str:
    """`markup` as a page of its own."""
    return (
        f'<!doctype html>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        '<body style="font-family:system-ui,sans-serif;margin:2em auto;max-width:50em">\n'
        f"{markup}\n</body>\n"
    )


def summary_page(result: Result) -> str:
    return page("Summary", summary_html(result))


FORMATS: dict[str, Callable[[Result], str]] = {
    "text": summary_text,
    "report": report_text,
    "markdown": summary_markdown,
    "html": summary_page,
}
