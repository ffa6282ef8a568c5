"""Summaries as text, Markdown or HTML. All of the user's text is escaped."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby, pairwise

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

_SOURCE = "display:inline-block;font-size:.85em;color:#2b83ba"
_TITLE = "font-size:.88em;font-weight:600;opacity:.75;margin-top:.7em"
_ADDED = "background:#009e7333;text-decoration:none;font-weight:600"
_REMOVED = "background:#d55e0026"
_CELL = "text-align:start;vertical-align:top;padding:2px 10px 2px 0;border-top:1px solid #8884"
_PARAGRAPH = f'<p dir="auto" style="margin:.45em 0">{{}} <bdi style="{_SOURCE}">{{}}</bdi>{{}}</p>'
# A heading or a command that a pick brought with it must not run into the prose.
_KINDS = {HEADING: "<b>{}</b><br>", CODE: "<br><code>{}</code>"}
_REFUSALS_SHOWN = 12
_LIKELIHOODS = {
    0.8: "Very likely the answer",
    0.55: "Probably the answer",
    0.25: "Possibly the answer",
    0: "The closest, but uncertain",
}


def heading(summary: Summary) -> str:
    budget = summary.topic.budget
    used = summary.words if budget.unit == "words" else len(summary.sentences)
    k = f"k = {summary.dimensions}" if summary.dimensions else ""
    return " · ".join(filter(None, [summary.method, f"{used} of {budget}", k]))


def spoken(pick: Pick) -> str:
    return f"{pick.speaker}: " if pick.speaker else ""


def _marking(text: str, spans: Spans, escape: Escape, form: str) -> str:
    """`text`, with each of the `spans` put into `form`."""
    edges = [0, *chain(*spans), len(text)]
    parts = (escape(text[start:end]) for start, end in pairwise(edges))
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


class _Text:
    """What is shown, in what order, and how it looks as text. The subclasses change the looks."""

    escape: Escape = staticmethod(str)
    # Each has a place for the escaped text, and then one for what stands under it.
    query = "{}\n\n"
    notice = "Note: {}\n\n"
    title = "{}:\n\n"
    removed = "[-{}-]\n    ({})\n\n"
    group = "== {} ==\n{}"
    section = table = "{}"

    def write(self, result: Result) -> str:
        query = result.topic.query
        asked = self.query.format(self.escape(query)) if query.strip() else ""
        if isinstance(result, Summary):
            return asked + self.body(result)
        groups = (self.group.format(self.escape(name), self.body(result[name])) for name in result)
        return asked + self.notices(result) + self.table.format("".join(groups))

    def notices(self, result: Result) -> str:
        return "".join(self.notice.format(self.escape(each)) for each in result.notices)

    def body(self, summary: Summary) -> str:
        parts = [self.notices(summary)]
        for title, runs in sections(summary):
            cited = (picks for run in runs for _, picks in groupby(run, lambda p: p.citation))
            lines = (line for picks in cited for line in self.passage(list(picks)))
            parts += [title and self.title.format(title), self.section.format("".join(lines))]
        if summary.removed:
            gone = (map(self.escape, (each.text, each.citation)) for each in summary.removed)
            lines = (self.removed.format(*each) for each in gone)
            parts += [self.title.format("Removed"), self.section.format("".join(lines))]
        return "".join(parts)

    def passage(self, picks: list[Pick]) -> Iterator[str]:
        """Picks that are read together, and have one citation."""
        for pick in picks:
            new, old = versions(pick, str, "[+{}+]", "[-{}-]")
            yield f"{new}\n    was: {old}\n" if old else f"{new}\n"
        yield f"    ({picks[0].citation})\n\n"


def _markdown(text: str) -> str:
    """Escaped, with the white space at either end kept."""
    start, end = text[:1].isspace(), text[1:][-1:].isspace()
    return f"{' ' if start else ''}{escaping.markdown(text)}{' ' if end else ''}"


class _Markdown(_Text):
    escape = staticmethod(escaping.markdown)
    query = "**{}**\n\n"
    notice = "> {}\n\n"
    group = "### {}\n\n{}"
    section = "{}\n"
    removed = "- <del>{}</del> *({})*\n"

    def body(self, summary: Summary) -> str:
        return f"{super().body(summary)}{self.escape(heading(summary))}\n\n"

    def passage(self, picks: list[Pick]) -> Iterator[str]:
        for pick in picks:
            new, old = versions(pick, _markdown, "<ins>{}</ins>", "<del>{}</del>")
            yield f"- {new} *({self.escape(pick.citation)})*\n"
            if old:
                yield f"  - was: {old}\n"


class _Html(_Text):
    escape = staticmethod(html)
    query = '<div dir="auto"><b>{}</b></div>'
    notice = message_html("{}")
    title = f'<div style="{_TITLE}">{{}}</div>'
    removed = _PARAGRAPH.format(f'<del style="{_REMOVED}">{{}}</del>', "{}", "")
    group = (
        f'<tr><th style="{_CELL};overflow-wrap:anywhere;min-width:8em">{{}}</th>'
        f'<td style="{_CELL}">{{}}</td></tr>'
    )
    table = "<table>{}</table>"

    def passage(self, picks: list[Pick]) -> Iterator[str]:
        """A paragraph for each speaker, and one for each sentence that replaces another."""
        forms = f'<ins style="{_ADDED}">{{}}</ins>', f'<del style="{_REMOVED}">{{}}</del>'
        for _, group in groupby(picks, lambda p: (p.speaker, p.replaces and p.index)):
            first, *rest = group
            new, old = versions(first, html, *forms)
            texts = [_KINDS.get(first.kind, "{}").format(new)]
            texts += [_KINDS.get(pick.kind, "{}").format(html(pick.text)) for pick in rest]
            was = f'<br><span style="{FAINT}">was: {old}</span>' if old else ""
            yield _PARAGRAPH.format(" ".join(texts), html(first.citation), was)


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
    parts = [_Html().write(result)]
    if isinstance(result, Summary):
        parts = [f'<div style="{FAINT}">{html(heading(result))}</div>', *parts, _record(result)]
    return narrow_block(parts)


def summary_page(result: Result) -> str:
    return page("Summary", summary_html(result))


_FORMATS: dict[str, Callable[[Result], str]] = {
    "text": summary_text,
    "report": report_text,
    "markdown": summary_markdown,
    "html": summary_page,
}


def export(result: Result, form: str) -> str:
    if form not in _FORMATS:
        raise unknown("format", form, _FORMATS)
    return _FORMATS[form](result)
