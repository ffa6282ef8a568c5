"""`explore` and `explore_map`, and the `Question` that several of their views can follow."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets
from numpy.typing import ArrayLike

from lsalab.api import read_topic
from lsalab.datasets import Dataset, load
from lsalab.errors import unknown
from lsalab.evaluation.run import evaluate
from lsalab.latent import Space
from lsalab.registry import resolve
from lsalab.selection.method import Summarizer, configure, label
from lsalab.text.topic import Topic
from lsalab.views.columns import run_method
from lsalab.views.controls import dropdown, grid, limit_slider, query_box, setting_controls
from lsalab.views.live import Live
from lsalab.views.maps import Map
from lsalab.views.points import Cited, Points


class Question:
    """A topic with controls for its query and its limit. Give it to `explore` and `explore_map`
    in place of the topic, and a question that is typed into any of those views reaches them all.

    A `continuous` limit acts during a drag.
    """

    def __init__(self, topic: Topic, *, continuous: bool = False) -> None:
        self._start = topic
        self.controls = {
            "query": query_box(topic.query),
            topic.budget.unit: limit_slider(topic.budget, continuous=continuous),
        }

    @property
    def topic(self) -> Topic:
        """With the query and the limit as they are set."""
        return read_topic(self._start, **{name: each.value for name, each in self.controls.items()})

    def show(self, view: Callable[[Topic], Any]) -> Live:
        """What `view` makes of the topic, redrawn for each new question."""
        return Live(lambda **_: view(self.topic), self.controls)


def explore(
    method: str | Summarizer,
    subject: Topic | Question | Dataset | str | Sequence[str | Dataset],
    *first: str,
    plot: Callable[[Any, Topic], Any] | None = None,
) -> Live:
    """A control for each of a method's settings, over a summary or a ROUGE table, in a notebook.

    Parameters
    ----------
    method : str, Method or function
        The plain fields of a dataclass of your own get controls too.
    subject : Topic, Question, Dataset, or one or more datasets' names
        On a topic the view is its summary, with controls for the query and the limit. On a
        dataset it is a table that compares the method as set with the method as given. Views
        of one `lsalab.views.Question` share its query and limit.
    *first : str
        The settings to show. The others are folded away; with none named, all are shown.
        "query" alone folds them all.
    plot : function of the method as set and the topic, optional
        What it returns (axes, a table, or a tuple of those) is drawn above the summary.

    Returns
    -------
    Live
        A widget. `controls` holds each control by name, and `output.value` is the view's HTML.

    Examples
    --------
    >>> panel = lsalab.explore("lsi", lsalab.load("sample")[0], "fraction")
    >>> panel.controls["fraction"].value = 0.3
    >>> "lsi(fraction=0.3)" in panel.output.value
    True
    """
    summarizer = resolve(method)
    if isinstance(subject, Topic):
        subject = Question(subject, continuous=True)
    settings = setting_controls(summarizer, continuous=isinstance(subject, Question))
    if strange := [name for name in first if name not in (*settings, "query")]:
        raise unknown("setting", strange[0], settings)

    def as_set() -> Summarizer:
        return configure(summarizer, **{name: each.value for name, each in settings.items()})

    if isinstance(subject, Question):
        own = subject.controls

        def view(**_: Any) -> Any:
            chosen, topic = as_set(), subject.topic
            summary = run_method(chosen, topic)
            return (plot(chosen, topic), summary) if plot else summary

    else:
        names = [subject] if isinstance(subject, Dataset | str) else list(subject)
        choices = [(getattr(each, "name", str(each)), each) for each in names]
        own = {"dataset": dropdown("dataset", choices)}
        loaded = functools.cache(lambda each: each if isinstance(each, Dataset) else load(each))

        def view(**_: Any) -> Any:
            given, chosen = label(summarizer), as_set()
            rows: dict[str, Any] = {"lead": "lead", given: summarizer}
            rows[f"{label(chosen)}, as set"] = chosen
            results = evaluate(rows, loaded(own["dataset"].value), resume=False, progress=False)
            return results.table(baseline=given)

    shown = [settings[name] for name in first or settings if name in settings]
    layout = [grid(*own.values(), *shown)]
    if folded := [control for control in settings.values() if control not in shown]:
        layout.append(widgets.Accordion([grid(*folded)], titles=["More settings"]))
    renamed = {f"{name}_" if name in own else name: each for name, each in settings.items()}
    return Live(view, own | renamed, *layout)


def explore_map(
    source: Summarizer | Space | ArrayLike,
    subject: Topic | Question | Cited = (),
    *,
    colours: Mapping[str, Sequence[object]] | None = None,
    x: int = 2,
    y: int = 3,
) -> Map:
    """Texts as points in two dimensions: point at one to read it, select some for their summary.

    It takes a method that has a `space`, and a topic or a `Question`; a labelled `Space` alone; or
    vectors, one row each, and their texts. Each of the `colours` is a way to colour the points,
    with a group's name for every text.

    Beside vectors, plain strings are cited by number. To cite file and row, or page, give a
    `Themes` (a vector for each of its `texts.strings`), or a list of `Sentence` or `Document`,
    such as `[topic.sentences[index] for index in topic.sentences.used]`.
    """

    def points() -> Points:
        if isinstance(source, Space):
            return Points.of_space(source)
        given = subject.topic if isinstance(subject, Question) else subject
        if isinstance(given, Topic):
            return Points.of_method(resolve(source), given)  # type: ignore[arg-type]
        return Points.of_vectors(source, given)  # type: ignore[arg-type]

    asking = subject.controls if isinstance(subject, Question) else {}
    return Map(points, colours or {}, x, y, asking)
