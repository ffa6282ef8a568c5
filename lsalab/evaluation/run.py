"""`evaluate` and `sweep`."""

import contextlib
import functools
import itertools
import warnings
from collections.abc import Iterable
from typing import Any

from lsalab.coverage.semantic import Semantic
from lsalab.datasets import Dataset, load
from lsalab.errors import InputError, Notice
from lsalab.evaluation.journal import Journal
from lsalab.evaluation.results import Results
from lsalab.evaluation.scorers import Scorer, resolve_scorers, score_columns
from lsalab.evaluation.systems import System, budget_of, find_method, gather
from lsalab.evaluation.workers import Outcome, Task, run_tasks
from lsalab.language.words import count_words
from lsalab.selection.method import Summarizer, method_name, parameters
from lsalab.support.progress import progress as progress_bar
from lsalab.text.topic import Topic

_MOST_JOBS = 1024


def evaluate(
    methods: Any,
    data: Any,
    *,
    scorer: Any = "rouge-1.5.5",
    words: int | None = None,
    sentences: int | None = None,
    entrants: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: bool | Journal | None = None,
    progress: bool = True,
) -> Results:
    """Score each method on each topic of a dataset.

    Parameters
    ----------
    methods : one, a list, or a dict that names the rows
        Each is a method's name ("lead-3" too), a configured method, or a function from a `Topic`
        to a `Summary` or a string. What a method returns is cut to the limit. Or it is another
        system's outputs, which are scored whole: a file, a dict by topic id, or a list in order.
    data : Dataset, or whatever `load` takes
    scorer : "rouge-1.5.5", "rouge-score", Rouge, function, or a list of those
        A function takes a summary and a list of references, and gives a number or a dict of
        numbers. Higher must be better. One with a `topic` parameter is also given the `Topic`.
    words, sentences : int, optional
        A limit in place of the dataset's.
    entrants : bool
        Add the summaries that the corpus ships, and rank every row among them.
    jobs : int, optional
        Processes; -1 for every core. By default a long run moves to every core.
    scheduler : str, optional
        The address of a Dask cluster.
    resume : bool, optional
        By default lsalab's own methods go on from where an interrupted run stopped. True extends
        that to your functions, which must not have changed since. False keeps nothing on disk.
    progress : bool

    Returns
    -------
    Results
        A topic on which a method raises an error scores 0, and is named.

    Examples
    --------
    >>> results = lsalab.evaluate(["lead-3", "coverage"], "sample", sentences=3)
    >>> results.table(baseline="lead-3")["topics"].to_dict()
    {'lead-3': 6, 'coverage': 6}
    """
    if jobs is not None and not (isinstance(jobs, int) and (jobs == -1 or 1 <= jobs <= _MOST_JOBS)):
        raise InputError(f"jobs must be from 1 to {_MOST_JOBS}, or -1 for every core, not {jobs}")
    scorers = resolve_scorers(scorer)
    dataset = (data if isinstance(data, Dataset) else load(data)).limited(words, sentences)
    systems = gather(methods, dataset, entrants)
    chosen = {name: each.method for name, each in systems.items() if each.method is not None}
    for method in chosen.values():
        if isinstance(method, Semantic):
            # A missing model stops the run here, and workers do not each download it.
            method.load()
    settings = {name: system.settings for name, system in systems.items()}
    topics, rows = {topic.id: topic for topic in dataset}, {}
    tasks = [Task(topic, dataset.references[topic.id], chosen) for topic in dataset]
    run = functools.partial(run_tasks, jobs=jobs, scheduler=scheduler)
    said: set[str] = set()
    with contextlib.ExitStack() as stack:
        if not isinstance(resume, Journal) and (resume is None or resume):
            resume = stack.enter_context(Journal(trust_functions=resume is True))
        finished = resume.finish(dataset.name, tasks, run) if resume else run(tasks)
        options = {"desc": dataset.name, "total": len(dataset), "unit": "topic"}
        options |= {} if progress else {"disable": True}
        # Each topic is scored at once, so a faulty scorer stops the run at its start.
        for at, found in stack.enter_context(progress_bar(finished, **options)):
            with warnings.catch_warnings(record=True) as caught:
                rows[at] = _rows(dataset, topics[at], systems, found, scorers)
            # What a scorer says of every topic is said once.
            for each in caught:
                if str(each.message) not in said:
                    said.add(str(each.message))
                    warnings.warn(each.message, stacklevel=2)
    in_order = (rows[at][name] | {"settings": settings[name]} for name in systems for at in topics)
    results = Results.from_rows(in_order, methods=chosen)
    for notice in results.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return results


def sweep(method: str | Summarizer, data: Any, **grid: Any) -> Results:
    """Evaluate one method at every combination of some settings.

    Parameters
    ----------
    method : str or Method
    data : Dataset, or whatever `load` takes
    **grid
        The values to try for each setting. `scorer`, `words`, `sentences`, `jobs` and the other
        options of `evaluate` go to that, unless the method has a setting of the same name.

    Returns
    -------
    Results
        Its `best()` is the winning method. The winner's own score flatters it, so report that
        method on other topics.

    Examples
    --------
    >>> data = lsalab.load("sample")
    >>> tuned = lsalab.sweep("lsi", data[:4], fraction=[0.2, 0.6]).best()
    >>> lsalab.evaluate({"tuned": tuned}, data[4:]).table()["topics"].to_dict()
    {'tuned': 2}
    """
    passed_on = (evaluate.__kwdefaults__ or {}).keys() - parameters(find_method(method))
    options = {name: grid.pop(name) for name in passed_on & grid.keys()}
    axes = [[v] if isinstance(v, str) or not isinstance(v, Iterable) else v for v in grid.values()]
    variants = {}
    for values in itertools.product(*axes):
        variant = find_method(method, **dict(zip(grid, values, strict=True)))
        shown = ", ".join(f"{name}={getattr(variant, name)}" for name in grid)
        variants[f"{method_name(variant)}({shown})"] = variant
    return evaluate(variants, data, **options)


def _rows(
    dataset: Dataset,
    topic: Topic,
    systems: dict[str, System],
    outcomes: dict[str, Outcome],
    scorers: list[Scorer],
) -> dict[str, dict[str, Any]]:
    """One topic's row for each system."""
    shared = {"dataset": dataset.name, "topic": topic.id, "update": bool(topic.known)}
    shared["query"] = "\n".join(filter(None, [topic.title, topic.query]))
    rows: dict[str, dict[str, Any]] = {}
    for name, (kind, method, texts) in systems.items():
        if method is None:
            budget = None
            outcome = Outcome(texts[topic.id]) if topic.id in texts else Outcome("", "no summary")
        else:
            budget, outcome = budget_of(method, topic), outcomes[name]
        signature = "; ".join(each.signature(topic.language, budget) for each in scorers)
        rows[name] = {"method": name, "kind": kind, "scorer": signature, **shared}
        rows[name] |= {"words": count_words(outcome.text), **outcome._asdict()}
    summaries = [row["text"] for row in rows.values()]
    columns = score_columns(scorers, summaries, dataset.references[topic.id], topic)
    for column, values in columns.items():
        for row, value in zip(rows.values(), values, strict=True):
            row[column] = value
    return rows
