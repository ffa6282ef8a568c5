"""Two methods' summaries beside the references, topic by topic, with shared word pairs marked."""

import itertools
from collections.abc import Mapping
from typing import NamedTuple

import ipywidgets as widgets
import pandas as pd

from lsalab.datasets import Dataset
from lsalab.errors import InputError
from lsalab.evaluation.results import Results
from lsalab.evaluation.rouge import rouge_stem
from lsalab.language.languages import stem
from lsalab.language.words import WORD, space_words, tokenize
from lsalab.support.escaping import html
from lsalab.views.controls import labelled
from lsalab.views.fragments import Html, in_columns
from lsalab.views.frames import caption
from lsalab.views.live import Live

Pair = tuple[str, str]

# One method's mark is a fill and the other's a line, so that a word can carry both.
_FILLED, _UNDERLINED = "background:#56b4e955", "border-bottom:2px solid #e69f00"
_SCROLLING = "max-height:33em;overflow-y:auto"


class Words(NamedTuple):
    """A text, where each of its words is, and each one's pair of stems with the next."""

    text: str
    spans: list[tuple[int, int]]
    pairs: list[Pair]


def _words(text: str, language: str) -> Words:
    text = space_words(text)
    found = list(WORD.finditer(text))
    tokens = tokenize([each[0] for each in found])
    stems = [*map(rouge_stem, tokens.words)] if language == "en" else stem(tokens.words, language)
    spans = [found[at].span() for at in tokens.owners.tolist()]
    return Words(text, spans, list(itertools.pairwise(stems[at] for at in tokens.ids.tolist())))


def _marked(words: Words, pairs_by_style: Mapping[str, set[Pair]]) -> str:
    styles = [""] * len(words.text)
    for style, shared in pairs_by_style.items():
        places: set[int] = set()
        for pair, (first, second) in zip(words.pairs, itertools.pairwise(words.spans), strict=True):
            if pair in shared:
                places.update(range(first[0], second[1]))
        for place in places:
            styles[place] += f"{style};"
    runs = itertools.groupby(zip(styles, words.text, strict=True), lambda each: each[0])
    texts = ((style, html("".join(letter for _, letter in run))) for style, run in runs)
    return "".join(
        f'<span style="{style}">{text}</span>' if style else text for style, text in texts
    )


def _column(title: str, style: str, paragraphs: list[str]) -> str:
    body = "".join(f'<p dir="auto" style="line-height:1.5">{each}</p>' for each in paragraphs)
    return f'<b style="{style}">{html(title)}</b><div style="{_SCROLLING}">{body}</div>'


def _topic_html(row: pd.Series, data: Dataset, a: str, b: str) -> Html:
    language = data[str(row.name)].language
    references = [_words(text, language) for text in data.references[str(row.name)]]
    wanted = {pair for reference in references for pair in reference.pairs}
    columns, offered = [], {}
    for side, name, style in (("a", a, _FILLED), ("b", b, _UNDERLINED)):
        summary = _words(row[f"summary_{side}"], language)
        offered[style] = set(summary.pairs)
        title = f"{name}: {row[f'score_{side}']:.3f}"
        columns.append(_column(title, style, [_marked(summary, {style: wanted})]))
    columns.insert(1, _column("references", "", [_marked(each, offered) for each in references]))
    return in_columns(columns, "16em")


def explore_differences(results: Results, data: Dataset, a: str, b: str) -> Live:
    """Step through `results.differences(a, b)`. `data` is the dataset that was scored.

    Words are stemmed as ROUGE-1.5.5 stems them. Every use of a shared pair is marked, although
    ROUGE counts it no more often than a reference has it.
    """
    table = results.differences(a, b)
    if not set(table.index) <= {topic.id for topic in data}:
        raise InputError(f"these results are not of {data.name}; give the dataset that was scored")
    if not (table["summary_a"] + table["summary_b"]).any():
        raise InputError("these results hold no summaries; run lsalab.evaluate to get them")

    def view(place: int) -> tuple[Html, Html]:
        row = table.iloc[place - 1]
        about = f"{place} of {len(table)}: {row.name}, margin {row['margin']:+.3f}. {row['query']}"
        return caption(about), _topic_html(row, data, a, b)

    return Live(view, {"place": labelled(widgets.IntSlider(1, min=1, max=len(table)), "place")})
