"""Methods side by side. One that fails says why in its own column, and leaves the others be."""

import base64
import json
from collections.abc import Mapping
from dataclasses import replace

from lsalab.errors import InputError
from lsalab.evaluation.score_file import to_csv
from lsalab.grouping import Summaries, summarize_each
from lsalab.registry import resolve
from lsalab.selection import Summary
from lsalab.selection.method import Summarizer, label
from lsalab.text.topic import Topic
from lsalab.views import render
from lsalab.views.fragments import Html, in_columns, message_html
from lsalab.views.highlights import sources
from lsalab.views.messages import explain


def run_method(method: Summarizer, topic: Topic) -> Summary:
    """The summary from a method that may be the user's own, under that method's name."""
    summary: object = method(topic)
    if not isinstance(summary, Summary):
        code = getattr(method, "__code__", None)
        place = f" ({code.co_name}, from line {code.co_firstlineno})" if code else ""
        raise InputError(
            f"the method{place} returned a {type(summary).__name__}, not a Summary; "
            "end it with: return lsalab.select(topic, scores)"
        )
    return replace(summary, method=label(method))


def downloads(name: str, texts: Mapping[str, str], lead: str = "Save as") -> Html:
    """A link for each suffix's text. The browser saves it, so the bench writes no file itself."""
    links = []
    for suffix, text in texts.items():
        # Excel takes a CSV for UTF-8 only after a byte order mark.
        data = text.encode("utf-8-sig" if suffix == "csv" else "utf-8", errors="replace")
        href = f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
        links += [f'<a download="{name}.{suffix}" style="color:#0072b2" href="{href}">{suffix}</a>']
    return Html(f'<nav style="font-size:.88em">{lead} {" · ".join(links)}</nav>')


def _saving(result: Summary | Summaries) -> str:
    table = result.to_frame().assign(query=result.topic.query)
    if isinstance(result, Summary):
        table = table.assign(match=result.match, notices="; ".join(result.notices))
    else:
        table = table.reset_index()
    texts = {
        "txt": render.report_text(result),
        "md": render.summary_markdown(result),
        "html": render.summary_page(result),
        "csv": to_csv(table),
        "json": json.dumps(result.to_dict(), indent=2),
    }
    return downloads("summary", texts)


def _column(method: Summarizer, topic: Topic, in_full: bool, by: str | None) -> str:
    try:
        result = summarize_each(topic, method, by) if by else run_method(method, topic)
        markup = render.summary_html(result)
    except Exception as error:
        return message_html(f"{label(method)}: {explain(error)}", "alert")
    if not in_full:
        return markup
    return markup + _saving(result) + (sources(result) if isinstance(result, Summary) else "")


def side_by_side(
    topic: Topic, *methods: str | Summarizer, in_full: bool = False, by: str | None = None
) -> Html:
    """A column for each method's summary and, `in_full`, its sources and links to save it.

    `by` gives a summary for each group, as it does for `summarize`.
    """
    return in_columns([_column(resolve(method), topic, in_full, by) for method in methods])
