"""`evaluate` and `sweep`."""

import itertools
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from tqdm.std import tqdm

from lsalab.datasets import Dataset, load
from lsalab.errors import InputError, Notice
from lsalab.evaluation.fingerprint import digest, method_fingerprint, topic_fingerprint
from lsalab.evaluation.journal import Journal
from lsalab.evaluation.results import Results
from lsalab.evaluation.rouge import MEASURES
from lsalab.evaluation.scoring import Scorer, resolve_scorer
from lsalab.evaluation.workers import Outcome, Task, run_tasks
from lsalab.methods import Summarizer, resolve
from lsalab.methods.method import label, method_name, parameters
from lsalab.text.topic import Topic
from lsalab.text.words import count_words

AnyMethod = str | Summarizer
AnyDataset = Dataset | str | os.PathLike[str]


def evaluate(
    methods: AnyMethod | Iterable[AnyMethod] | Mapping[str, AnyMethod],
    data: AnyDataset,
    *,
    scorer: str | Scorer = "rouge-1.5.5",
    entrants: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: bool | Journal = True,
    progress: bool = True,
) -> Results:
    """Score each method on each topic. A dict of methods names the rows.

    `entrants` adds the summaries that the dataset ships. A topic on which a method fails scores
    0 and is named. An interrupted run goes on where it stopped, unless `resume` is false.
    """
    dataset = data if isinstance(data, Dataset) else load(data)
    named, scorer = _name(methods), resolve_scorer(scorer)
    _check(named, dataset, entrants, jobs)
    journal = resume if isinstance(resume, Journal) else Journal(on_disk=resume)
    # Progress appears only once a run has proved long.
    bar = tqdm(desc=dataset.name, total=len(dataset), unit="topic", delay=3, disable=not progress)
    with journal, bar:
        keys = _journal_keys(named, dataset) if resume else {}
        outcomes: dict[str, dict[str, Outcome]] = {topic.id: {} for topic in dataset}
        for (topic_id, name), key in keys.items():
            if (text := journal.get(key)) is not None:
                outcomes[topic_id][name] = Outcome(text)
        tasks = [
            Task(topic, dataset.references[topic.id], left)
            for topic in dataset
            if (left := {name: m for name, m in named.items() if name not in outcomes[topic.id]})
        ]
        bar.update(len(dataset) - len(tasks))
        for topic_id, found in run_tasks(tasks, jobs, scheduler):
            outcomes[topic_id] |= found
            if resume:
                journal.put({keys[topic_id, n]: o.text for n, o in found.items() if not o.error})
            bar.update()

        systems = {name: _describe(method) for name, method in named.items()}
        for name, texts in dataset.entrants.items() if entrants else ():
            kind = "topline" if name in dataset.toplines else "entrant"
            systems[name] = {"kind": kind, "settings": "{}"}
            for topic_id, found in outcomes.items():
                found[name] = Outcome(
                    texts.get(topic_id, ""), "no summary" * (topic_id not in texts)
                )
        rows = [_rows(dataset, topic, systems, outcomes[topic.id], scorer) for topic in dataset]
    results = Results.from_rows(
        row for same_system in zip(*rows, strict=True) for row in same_system
    )
    for notice in results.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return results


def sweep(
    method: AnyMethod,
    data: AnyDataset,
    *,
    scorer: str | Scorer = "rouge-1.5.5",
    jobs: int | None = None,
    scheduler: str | None = None,
    resume: bool = True,
    progress: bool = True,
    **grid: Iterable[Any],
) -> Results:
    """Evaluate `method` at every combination of the settings in `grid`."""
    axes = [[v] if isinstance(v, str) or not isinstance(v, Iterable) else v for v in grid.values()]
    variants = {}
    for values in itertools.product(*axes):
        variant = resolve(method, **dict(zip(grid, values, strict=True)))
        shown = ", ".join(f"{name}={getattr(variant, name)}" for name in grid)
        variants[f"{method_name(variant)}({shown})"] = variant
    return evaluate(
        variants,
        data,
        scorer=scorer,
        jobs=jobs,
        scheduler=scheduler,
        resume=resume,
        progress=progress,
    )


def _name(methods: Any) -> dict[str, Summarizer]:
    if isinstance(methods, Mapping):
        return {str(name): resolve(method) for name, method in methods.items()}
    named: dict[str, Summarizer] = {}
    single = isinstance(methods, str) or not isinstance(methods, Iterable)
    for method in map(resolve, [methods] if single else methods):
        # Two lambdas, say, have one name and need two rows.
        names = (label(method) + f" #{n}" * (n > 1) for n in itertools.count(1))
        named[next(name for name in names if named.get(name, method) == method)] = method
    return named


def _check(
    named: dict[str, Summarizer], dataset: Dataset, entrants: bool, jobs: int | None
) -> None:
    if entrants and not dataset.entrants:
        raise InputError(f"{dataset.name} has no entrants' summaries")
    if not named and not entrants:
        raise InputError("there is no method to evaluate")
    if entrants and (shared := named.keys() & dataset.entrants.keys()):
        raise InputError(f"{shared.pop()!r} names both a method and an entrant")
    if jobs is not None and (not isinstance(jobs, int) or not (jobs == -1 or 1 <= jobs <= 1024)):
        raise InputError(f"jobs must be from 1 to 1024, or -1 for every core, not {jobs}")


def _journal_keys(named: dict[str, Summarizer], dataset: Dataset) -> dict[tuple[str, str], str]:
    """The journal holds summaries and never scores, so the scorer is no part of a key."""
    methods = {name: method_fingerprint(method) for name, method in named.items()}
    topics = {topic.id: topic_fingerprint(topic, dataset.references[topic.id]) for topic in dataset}
    return {(t, m): digest(topics[t], methods[m]) for t in topics for m in methods}


def _describe(method: Summarizer) -> dict[str, str]:
    settings = {name: getattr(method, name) for name in parameters(method)}
    described = {"method": method_name(method), **settings}
    return {"kind": "method", "settings": json.dumps(described, default=str)}


def _rows(
    dataset: Dataset,
    topic: Topic,
    systems: dict[str, dict[str, str]],
    outcomes: dict[str, Outcome],
    scorer: Scorer,
) -> list[dict[str, Any]]:
    texts = [outcomes[name].text for name in systems]
    scores = scorer.score(texts, dataset.references[topic.id], topic.language)
    columns = {
        f"{metric} {measure}": values
        for metric, table in scores.items()
        for measure, values in zip(MEASURES, table.T.tolist(), strict=True)
    }
    shared = {"dataset": dataset.name, "topic": topic.id, "update": bool(topic.known)}
    shared["scorer"] = scorer.signature(topic.language)
    return [
        {"method": name, **shared, **described, **outcomes[name]._asdict()}
        | {"words": count_words(texts[place])}
        | {column: values[place] for column, values in columns.items()}
        for place, (name, described) in enumerate(systems.items())
    ]
