"""How a summary shows itself, as text and as HTML. All of the user's text is escaped."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING

from lsalab.document import CODE, HEADING
from lsalab.support import escaping
from lsalab.support.escaping import html
from lsalab.text.edits import Spans, changed_spans

if TYPE_CHECKING:
    from lsalab.grouping import Summaries
    from lsalab.selection.summary import Pick, Summary

    Result = Summary | Summaries

Escape = Callable[[str], str]

FAINT = "opacity:.7;font-size:.88em"
_SOURCE_NAME = "display:inline-block;font-size:.85em;color:#2b83ba"
_TITLE = "font-size:.88em;font-weight:600;opacity:.75;margin-top:.7em"
_ADDED = "background:#009e7333;text-decoration:none;font-weight:600"
_REMOVED = "background:#d55e0026"
_CELL = "text-align:start;vertical-align:top;padding:2px 10px 2px 0;border-top:1px solid #8884"
_REFUSALS_SHOWN = 12
_LIKELIHOODS = {
    0.8: "Very likely the answer",
    0.55: "Probably the answer",
    0.25: "Possibly the answer",
    0: "The closest, but uncertain",
}


def heading(summary: "Summary") -> str:
    budget = summary.topic.budget
    used = summary.words if budget.unit == "words" else len(summary.sentences)
    parts = [
        summary.method,
        f"{used} of {budget}",
        summary.dimensions and f"k = {summary.dimensions}",
    ]
    return " · ".join(str(part) for part in parts if part)


def spoken(pick: "Pick") -> str:
    return f"{pick.speaker}: " if pick.speaker else ""


def _marking(text: str, spans: Spans, escape: Escape, form: str) -> str:
    """`text`, with each of the `spans` put into `form`."""
    edges = [0, *itertools.chain(*spans), len(text)]
    parts = (escape(text[start:end]) for start, end in itertools.pairwise(edges))
    return "".join(form.format(part) if at % 2 else part for at, part in enumerate(parts))


def versions(pick: "Pick", escape: Escape, added: str, removed: str) -> tuple[str, str]:
    """The pick and the sentence that it replaces, if any, with the changed words marked."""
    if pick.replaces is None:
        return escape(spoken(pick) + pick.text), ""
    old, new = changed_spans(pick.replaces.text, pick.text)
    return (
        escape(spoken(pick)) + _marking(pick.text, new, escape, added),
        _marking(pick.replaces.text, old, escape, removed),
    )


def groups(result: "Result") -> Iterator[tuple[str, "Summary"]]:
    yield from result.items() if isinstance(result, Mapping) else [("", result)]


def in_plain_words(confidence: float) -> str:
    likelihood = next(words for least, words in _LIKELIHOODS.items() if confidence >= least)
    tenths = round(confidence * 10)
    odds = {0: "under 1", 10: "over 9"}.get(tenths, f"about {tenths}")
    return f"{likelihood} ({odds} in 10)"


def sections(summary: "Summary") -> Iterator[tuple[str, list[list["Pick"]]]]:
    """The picks as a reader is shown them: under a title, in runs that are read together.

    An answer has its first pick first, and then the other candidates, best first.
    """
    if summary.confidence is None:
        yield "", [list(summary.sentences)]
        return
    passages: dict[int, list[Pick]] = {pick.passage: [] for pick in summary.ranked}
    for pick in summary.sentences:
        passages[pick.passage].append(pick)
    first, *others = passages.values()
    yield in_plain_words(summary.confidence), [first]
    if others:
        yield "Other candidates", others


def by_source(runs: list[list["Pick"]]) -> Iterator[list["Pick"]]:
    """The `runs`, divided wherever the citation changes."""
    for run in runs:
        yield from (list(picks) for _, picks in itertools.groupby(run, lambda pick: pick.citation))


def report_text(result: "Result") -> str:
    """For a reader: with the question, the notices, the sources and what was changed."""
    lines = [result.topic.query, ""] if result.topic.query.strip() else []
    if isinstance(result, Mapping):
        lines += [f"Note: {notice}\n" for notice in result.notices]
    for name, summary in groups(result):
        lines += [f"== {name} =="] if name else []
        lines += [f"Note: {notice}\n" for notice in summary.notices]
        for title, runs in sections(summary):
            lines += [f"{title}:", ""] if title else []
            for picks in by_source(runs):
                for pick in picks:
                    new, old = versions(pick, str, "[+{}+]", "[-{}-]")
                    lines += [new, f"    was: {old}"] if old else [new]
                lines += [f"    ({picks[0].citation})", ""]
    return escaping.terminal("\n".join(lines).rstrip() + "\n")


def message_html(message: str) -> str:
    style = "border-left:4px solid #e69f00;padding:4px 10px;margin:4px 0;line-height:1.4"
    return escaping.html_block(f'<div role="status" style="{style}">{html(message)}</div>')


def _details(title: str, head: list[str], rows: list[list[str]]) -> str:
    table = escaping.html_table(head, rows)
    return f'<details><summary style="{FAINT}">{title}</summary>{table}</details>' if rows else ""


def _paragraphs(summary: "Summary") -> Iterator[str]:
    yield from map(message_html, summary.notices)
    for title, runs in sections(summary):
        if title:
            yield f'<div style="{_TITLE}">{title}</div>'
        for picks in by_source(runs):
            yield from _paragraphs_of_one_source(picks)


def _paragraphs_of_one_source(picks: list["Pick"]) -> Iterator[str]:
    """A paragraph for each speaker, and one for each sentence that replaces another."""
    forms = f'<ins style="{_ADDED}">{{}}</ins>', f'<del style="{_REMOVED}">{{}}</del>'
    for _, group in itertools.groupby(picks, lambda p: (p.speaker, p.replaces and p.index)):
        first, *rest = group
        new, old = versions(first, html, *forms)
        text = " ".join([_in_kind(first, new), *(_in_kind(pick, html(pick.text)) for pick in rest)])
        source = f'<bdi style="{_SOURCE_NAME}">{html(first.citation)}</bdi>'
        was = f'<br><span style="{FAINT}">was: {old}</span>' if old else ""
        yield f'<p dir="auto" style="margin:.45em 0">{text} {source}{was}</p>'


def _in_kind(pick: "Pick", markup: str) -> str:
    """A heading or a command that a pick brought with it must not run into the prose."""
    return {HEADING: "<b>{}</b><br>", CODE: "<br><code>{}</code>"}.get(pick.kind, "{}").format(
        markup
    )


def _record(summary: "Summary") -> str:
    taken = [[str(s.rank), f"{s.score:.3f}", s.reason, s.text] for s in summary.ranked]
    refused = [[f"{s.score:.3f}", s.reason, s.text] for s in summary.refused[:_REFUSALS_SHOWN]]
    return _details("Why these were taken", ["pick", "score", "reason", "sentence"], taken) + (
        _details("Why others were refused", ["score", "reason", "sentence"], refused)
    )


def summary_html(result: "Result") -> str:
    """The sentences with their sources, and the record of the selection folded away; or a table
    with a row for each group."""
    query = result.topic.query
    asked = f'<div dir="auto"><b>{html(query)}</b></div>' if query.strip() else ""
    if isinstance(result, Mapping):
        rows = "".join(
            f'<tr><th style="{_CELL};overflow-wrap:anywhere;min-width:8em">{html(name)}</th>'
            f'<td style="{_CELL}">{"".join(_paragraphs(summary))}</td></tr>'
            for name, summary in result.items()
        )
        parts = [asked, *map(message_html, result.notices), f"<table>{rows}</table>"]
    else:
        top = f'<div style="{FAINT}">{html(heading(result))}</div>'
        parts = [top, asked, *_paragraphs(result), _record(result)]
    return narrow_block(parts)


def narrow_block(parts: list[str]) -> str:
    """The `parts` in one block, narrow enough to read."""
    return escaping.html_block(f'<div style="max-width:62em">{"".join(parts)}</div>')


def page(title: str, markup: str) -> str:
    """`markup` as a page of its own."""
    return (
        f'<!doctype html>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        '<body style="font-family:system-ui,sans-serif;margin:2em auto;max-width:50em">\n'
        f"{markup}\n</body>\n"
    )
