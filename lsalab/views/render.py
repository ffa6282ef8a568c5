"""Results as text, Markdown or HTML. All of the user's text is escaped.

`to_html`, `to_text` and `export` are the ways in. The three forms of a summary are three
`_Writer`s, which share one walk over it.
"""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from lsalab.document import CODE, HEADING
from lsalab.errors import unknown
from lsalab.grouping import Summaries
from lsalab.selection import Pick, Summary
from lsalab.support import escaping
from lsalab.support.escaping import html
from lsalab.text.edits import Spans, changed_spans
from lsalab.views.fragments import FAINT, message_html, narrow_block, page

Result = Summary | Summaries
Escape = Callable[[str], str]

_SOURCE_NAME = "display:inline-block;font-size:.85em;color:#2b83ba"
_TITLE = "font-size:.88em;font-weight:600;opacity:.75;margin-top:.7em"
_ADDED = "background:#009e7333;text-decoration:none;font-weight:600"
_REMOVED = "background:#d55e0026"
_CELL = "text-align:start;vertical-align:top;padding:2px 10px 2px 0;border-top:1px solid #8884"
_REFUSALS_SHOWN = 12
_LONGEST_LABEL = 300
_LIKELIHOODS = {
    0.8: "Very likely the answer",
    0.55: "Probably the answer",
    0.25: "Possibly the answer",
    0: "The closest, but uncertain",
}


def heading(summary: Summary) -> str:
    budget = summary.topic.budget
    used = summary.words if budget.unit == "words" else len(summary.sentences)
    parts = [
        summary.method,
        f"{used} of {budget}",
        summary.dimensions and f"k = {summary.dimensions}",
    ]
    return " · ".join(str(part) for part in parts if part)


def spoken(pick: Pick) -> str:
    return f"{pick.speaker}: " if pick.speaker else ""


def _marking(text: str, spans: Spans, escape: Escape, form: str) -> str:
    """`text`, with each of the `spans` put into `form`."""
    edges = [0, *itertools.chain(*spans), len(text)]
    parts = (escape(text[start:end]) for start, end in itertools.pairwise(edges))
    return "".join(form.format(part) if at % 2 else part for at, part in enumerate(parts))


def versions(pick: Pick, escape: Escape, added: str, removed: str) -> tuple[str, str]:
    """The pick and the sentence that it replaces, if any, with the changed words marked."""
    if pick.replaces is None:
        return escape(spoken(pick) + pick.text), ""
    old, new = changed_spans(pick.replaces.text, pick.text)
    return (
        escape(spoken(pick)) + _marking(pick.text, new, escape, added),
        _marking(pick.replaces.text, old, escape, removed),
    )


def in_plain_words(confidence: float) -> str:
    likelihood = next(words for least, words in _LIKELIHOODS.items() if confidence >= least)
    tenths = round(confidence * 10)
    odds = {0: "under 1", 10: "over 9"}.get(tenths, f"about {tenths}")
    return f"{likelihood} ({odds} in 10)"


def sections(summary: Summary) -> Iterator[tuple[str, list[list[Pick]]]]:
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


def by_source(runs: list[list[Pick]]) -> Iterator[list[Pick]]:
    """The `runs`, divided wherever the citation changes."""
    for run in runs:
        yield from (list(picks) for _, picks in itertools.groupby(run, lambda pick: pick.citation))


class _Writer(ABC):
    """`write` fixes what is shown, and in what order. A subclass says how each part looks."""

    escape: Escape
    # Each has a place for the escaped text, and then one for what stands under it.
    query: str
    title: str
    group: str
    removed: str
    section = "{}"

    def write(self, result: Result) -> str:
        query = result.topic.query
        asked = self.query.format(self.escape(query)) if query.strip() else ""
        if isinstance(result, Summary):
            return self.single(result, asked, self.body(result))
        groups = (
            self.group.format(self.escape(name), self.body(summary))
            for name, summary in result.items()
        )
        return asked + "".join(map(self.notice, result.notices)) + self.table("".join(groups))

    def body(self, summary: Summary) -> str:
        parts = [*map(self.notice, summary.notices)]
        for title, runs in sections(summary):
            parts += [self.title.format(title)] if title else []
            lines = (line for picks in by_source(runs) for line in self.passage(picks))
            parts.append(self.section.format("".join(lines)))
        if summary.removed:
            gone = (
                self.removed.format(*map(self.escape, (s.text, s.citation)))
                for s in summary.removed
            )
            parts += [self.title.format("Removed"), self.section.format("".join(gone))]
        return "".join(parts)

    def single(self, summary: Summary, query: str, body: str) -> str:
        return query + body

    def table(self, groups: str) -> str:
        return groups

    @abstractmethod
    def notice(self, message: str) -> str: ...

    @abstractmethod
    def passage(self, picks: list[Pick]) -> Iterator[str]:
        """Picks that are read together, and have one citation."""


class _Text(_Writer):
    escape = staticmethod(str)
    query, title, group = "{}\n\n", "{}:\n\n", "== {} ==\n{}"
    removed = "[-{}-]\n    ({})\n\n"

    def notice(self, message: str) -> str:
        return f"Note: {message}\n\n"

    def passage(self, picks: list[Pick]) -> Iterator[str]:
        for pick in picks:
            new, old = versions(pick, str, "[+{}+]", "[-{}-]")
            yield f"{new}\n    was: {old}\n" if old else f"{new}\n"
        yield f"    ({picks[0].citation})\n\n"


def _markdown(text: str) -> str:
    """Escaped, with the white space at either end kept."""
    start, end = text[:1].isspace(), text[1:][-1:].isspace()
    return f"{' ' if start else ''}{escaping.markdown(text)}{' ' if end else ''}"


class _Markdown(_Writer):
    escape = staticmethod(escaping.markdown)
    query, title, group, section = "**{}**\n\n", "{}:\n\n", "### {}\n\n{}", "{}\n"
    removed = "- <del>{}</del> *({})*\n"

    def body(self, summary: Summary) -> str:
        return f"{super().body(summary)}{self.escape(heading(summary))}\n\n"

    def notice(self, message: str) -> str:
        return f"> {self.escape(message)}\n\n"

    def passage(self, picks: list[Pick]) -> Iterator[str]:
        for pick in picks:
            new, old = versions(pick, _markdown, "<ins>{}</ins>", "<del>{}</del>")
            yield f"- {new} *({self.escape(pick.citation)})*\n"
            if old:
                yield f"  - was: {old}\n"


class _Html(_Writer):
    escape = staticmethod(html)
    query = '<div dir="auto"><b>{}</b></div>'
    title = f'<div style="{_TITLE}">{{}}</div>'
    removed = (
        f'<p dir="auto" style="margin:.45em 0"><del style="{_REMOVED}">{{}}</del> '
        f'<bdi style="{_SOURCE_NAME}">{{}}</bdi></p>'
    )
    group = (
        f'<tr><th style="{_CELL};overflow-wrap:anywhere;min-width:8em">{{}}</th>'
        f'<td style="{_CELL}">{{}}</td></tr>'
    )

    def single(self, summary: Summary, query: str, body: str) -> str:
        return f'<div style="{FAINT}">{html(heading(summary))}</div>{query}{body}{_record(summary)}'

    def table(self, groups: str) -> str:
        return f"<table>{groups}</table>"

    def notice(self, message: str) -> str:
        return message_html(message)

    def passage(self, picks: list[Pick]) -> Iterator[str]:
        """A paragraph for each speaker, and one for each sentence that replaces another."""
        forms = f'<ins style="{_ADDED}">{{}}</ins>', f'<del style="{_REMOVED}">{{}}</del>'
        for _, group in itertools.groupby(picks, lambda p: (p.speaker, p.replaces and p.index)):
            first, *rest = group
            new, old = versions(first, html, *forms)
            text = " ".join(
                [_in_kind(first, new), *(_in_kind(pick, html(pick.text)) for pick in rest)]
            )
            source = f'<bdi style="{_SOURCE_NAME}">{html(first.citation)}</bdi>'
            was = f'<br><span style="{FAINT}">was: {old}</span>' if old else ""
            yield f'<p dir="auto" style="margin:.45em 0">{text} {source}{was}</p>'


def _in_kind(pick: Pick, markup: str) -> str:
    """A heading or a command that a pick brought with it must not run into the prose."""
    return {HEADING: "<b>{}</b><br>", CODE: "<br><code>{}</code>"}.get(pick.kind, "{}").format(
        markup
    )


def _details(title: str, head: list[str], rows: list[list[str]]) -> str:
    table = escaping.html_table(head, rows)
    return f'<details><summary style="{FAINT}">{title}</summary>{table}</details>' if rows else ""


def _record(summary: Summary) -> str:
    taken = [[str(s.rank), f"{s.score:.3f}", s.reason, s.text] for s in summary.ranked]
    refused = [[f"{s.score:.3f}", s.reason, s.text] for s in summary.refused[:_REFUSALS_SHOWN]]
    return _details("Why these were taken", ["pick", "score", "reason", "sentence"], taken) + (
        _details("Why others were refused", ["score", "reason", "sentence"], refused)
    )


def summary_text(result: Result) -> str:
    """For other programs: a sentence a line, after its group's name and a tab if it has one."""
    groups = result if isinstance(result, Summaries) else {"": result}
    return "".join(
        (f"{escaping.one_line(name)}\t" if name else "") + escaping.terminal(f"{line}\n")
        for name, summary in groups.items()
        for line in (
            *(spoken(pick) + pick.text for pick in summary.sentences),
            *(f"removed: {gone.text}" for gone in summary.removed),
        )
    )


def report_text(result: Result) -> str:
    """For a reader: with the question, the notices, the sources and what was changed."""
    return escaping.terminal(_Text().write(result).rstrip() + "\n")


def summary_markdown(result: Result) -> str:
    return _Markdown().write(result).removesuffix("\n")


def summary_html(result: Result) -> str:
    """The sentences with their sources, and the record of the selection folded away; or a table
    with a row for each group."""
    return narrow_block([_Html().write(result)])


def summary_page(result: Result) -> str:
    return page("Summary", summary_html(result))


_FORMATS: dict[str, Callable[[Result], str]] = {
    "text": summary_text,
    "report": report_text,
    "markdown": summary_markdown,
    "html": summary_page,
}


def _neighbours_html(neighbours: list[tuple[str, float]]) -> str:
    rows = (
        [f"{cosine:.2f}", text[:_LONGEST_LABEL] + ("…" if text[_LONGEST_LABEL:] else "")]
        for text, cosine in neighbours
    )
    return escaping.html_block(escaping.html_table(["cosine", "nearest"], rows))


def _theme_report() -> ModuleType:
    """Imported late, so that showing a summary does not load `analysis`."""
    from lsalab.views import theme_report

    return theme_report


def export(result: Any, form: str, **options: Any) -> str:
    """A summary, a group of them or themes, as the text of a file."""
    forms = _FORMATS if isinstance(result, Result) else _theme_report().FORMATS
    if form not in forms:
        raise unknown("format", form, forms)
    return forms[form](result, **options)


def to_text(result: Any) -> str:
    return export(result, "report" if isinstance(result, Result) else "text")


def to_html(result: Any) -> str:
    if isinstance(result, Result):
        return summary_html(result)
    if isinstance(result, list):
        return _neighbours_html(result)
    return _theme_report().themes_html(result)
