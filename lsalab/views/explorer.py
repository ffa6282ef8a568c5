"""`explore`: controls made from any method's fields, over a summary or a ROUGE table."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets

from lsalab.api import read_topic
from lsalab.datasets import Dataset, load
from lsalab.errors import unknown
from lsalab.escaping import html_attribute
from lsalab.evaluation.run import evaluate
from lsalab.methods import QueryLSI, Summarizer, resolve
from lsalab.methods.method import Parameter, configure, method_name, parameters
from lsalab.text.topic import Topic
from lsalab.views import plots
from lsalab.views.live import Live, grid, labelled, picture

_HOVER_POINTS = 1000


def _control(name: str, each: Parameter, value: Any, *, continuous: bool) -> widgets.Widget:
    if isinstance(value, bool):
        control = widgets.Checkbox(value)
    elif each.choices:
        control = widgets.Dropdown(options=list(each.choices), value=value)
    elif isinstance(value, str):
        control = widgets.Text(value, continuous_update=False)
    else:
        low = each.low if math.isfinite(each.low) else min(2 * value, 0)
        high = max(each.slider_high or each.high, value)
        high = high if math.isfinite(high) else max(3 * abs(value), 1)
        # The browser moves a value to the nearest step, so the steps must include it.
        steps = (0.01 if high - low <= 2 else 0.1, 0.01, 0.001, 1e-6)
        step = next(
            (s for s in steps if math.isclose((value - low) / s, round((value - low) / s))), 1e-9
        )
        kind = widgets.FloatSlider
        if isinstance(value, int):
            kind, step = widgets.IntSlider, 1
        control = kind(value, min=low, max=high, step=step, continuous_update=continuous)
    return labelled(control, name, each.help)


def word_slider(words: int) -> widgets.Widget:
    slider = widgets.IntSlider(words, min=min(10, words), max=max(400, words))
    return labelled(slider, "words", "The word limit")


def query_box(query: str) -> widgets.Widget:
    box = widgets.Text(query, placeholder="Ask a question and press Enter", continuous_update=False)
    box.layout.grid_area = "auto / 1 / auto / -1"
    return labelled(box, "query")


def explore(
    method: str | Summarizer,
    subject: Topic | Dataset | str | Sequence[str],
    *first: str,
    plot: Callable[[Any, Topic], Any] | None = None,
) -> Live:
    """A control for each of `method`'s settings, with the `first` ones shown and the rest folded.

    On a topic the view is its summary, below `plot(method, topic)` if that is given. On a
    dataset, or a list of dataset names to choose from, it is a ROUGE table.
    """
    summarizer = resolve(method)
    described, on_topic = parameters(summarizer), isinstance(subject, Topic)
    for name in set(first) - described.keys():
        raise unknown("setting", name, described)
    settings = {
        name: _control(name, each, getattr(summarizer, name), continuous=on_topic)
        for name, each in described.items()
    }

    def configured() -> Any:
        values = {name: each.value for name, each in settings.items()}
        # The browser's steps bring rounding noise, such as 0.8500000000000002.
        values |= {name: round(v, 10) for name, v in values.items() if isinstance(v, float)}
        return configure(summarizer, **values)

    if isinstance(subject, Topic):
        own = {"query": query_box(subject.query), "words": word_slider(subject.words or 250)}

        def view(**_: Any) -> Any:
            topic = read_topic(subject, query=own["query"].value, words=own["words"].value)
            chosen = configured()
            return (plot(chosen, topic), chosen(topic)) if plot else chosen(topic)

    else:
        names = [subject] if isinstance(subject, Dataset | str) else list(subject)
        choices = [(getattr(each, "name", str(each)), each) for each in names]
        own = {"dataset": labelled(widgets.Dropdown(options=choices), "dataset")}
        loaded = functools.cache(lambda each: each if isinstance(each, Dataset) else load(each))

        def view(**_: Any) -> Any:
            name = method_name(summarizer)
            rows: dict[str, Any] = {
                "lead": "lead",
                name: summarizer,
                f"{name}, as set": configured(),
            }
            results = evaluate(rows, loaded(own["dataset"].value), resume=False, progress=False)
            return results.table(baseline=name)

    shown = [settings[name] for name in first or settings]
    layout = [grid(*own.values(), *shown)]
    if folded := [control for control in settings.values() if control not in shown]:
        layout.append(widgets.Accordion([grid(*folded)], titles=["More settings"]))
    return Live(view, own | {n + "_" * (n in own): c for n, c in settings.items()}, *layout)


def explore_map(method: QueryLSI, topic: Topic) -> Live:
    """The sentences in any two topics. Point at one, or move the slider, to read it."""
    vectors, summary, texts = method.vectors(topic), method(topic), topic.sentences.texts
    k = min(len(vectors[0]), 30)

    def view(x: int, y: int, sentence: int) -> Any:
        ax = plots.sentence_map(vectors, summary, x, y, sentence)

        def hover_targets() -> str:
            points = vectors[0][[x - 1, y - 1]].T
            places = 100 * (ax.transData - ax.figure.transFigure).transform(points)
            # Where there are very many, the outlying ones are those that can be told apart.
            outlying = (points**2).sum(axis=1).argsort()[-_HOVER_POINTS:]
            return "".join(
                f'<span title="{index}: {html_attribute(texts[index])}" style="position:absolute;'
                f"left:{places[index, 0]:.1f}%;bottom:{places[index, 1]:.1f}%;width:10px;"
                'height:10px;margin:-5px;cursor:help"></span>'
                for index in outlying
            )

        return picture(ax, hover_targets), f"{sentence}: {texts[sentence]}"

    sliders = {
        "x": widgets.IntSlider(min(2, k), min=1, max=k),
        "y": widgets.IntSlider(min(3, k), min=1, max=k),
        "sentence": widgets.IntSlider(summary.ranked[0].index, max=len(texts) - 1),
    }
    return Live(view, {name: labelled(slider, name) for name, slider in sliders.items()})
