"""The experiments of both papers, and the ablation of `coverage`, runnable on any dataset."""

import functools
from typing import Any

import numpy as np
import pandas as pd

from lsalab.errors import unknown
from lsalab.evaluation.designs import BASELINE, BELL, EXPERIMENTS, FINAL, SUTLER, Experiment
from lsalab.evaluation.formatting import noted
from lsalab.evaluation.published import published
from lsalab.evaluation.results import Results
from lsalab.evaluation.run import evaluate
from lsalab.evaluation.significance import holm, paired_p
from lsalab.selection.method import label

__all__ = ["BASELINE", "BELL", "EXPERIMENTS", "FINAL", "SUTLER", "run", "table"]

METRICS = ("rouge-1", "rouge-2", "rouge-su4")


def run(data: Any, *names: str, **options: Any) -> pd.DataFrame:
    """The named experiments, or all of them, in one table. `options` go to `evaluate`.

    A row is a variant in the view "all", or "update" where only some topics are updates.
    `change` is the percentage gain on the experiment's first variant, and p compares with it.
    Both are over the topics that the two variants finished.
    """
    chosen = {name: _find(name) for name in names or EXPERIMENTS}
    methods = {label(m): m for each in chosen.values() for m in each.variants.values()}
    views = {"all": evaluate(methods, data, **options)}
    if 0 < views["all"].rows["update"].mean() < 1:
        views["update"] = views["all"].updates()
    found = {view: _tables(chosen, results) for view, results in views.items()}
    tables = {(name, view): found[view][name] for name in chosen for view in views}
    return pd.concat(tables, names=["experiment", "view", "variant"]).reset_index()


def _find(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise unknown("experiment", name, EXPERIMENTS)
    return EXPERIMENTS[name]


def _tables(chosen: dict[str, Experiment], results: Results) -> dict[str, pd.DataFrame]:
    # Experiments share their variants, so each mean and interval is found once.
    means, scores = functools.cache(results.table), functools.cache(results.scores)
    finished = results.rows.pivot(index="topic", columns="method", values="error") == ""
    shared = {f"rouge-1 {m}": scores("rouge-1", m).mean() for m in ("recall", "precision")}
    signature, tables = results.signature, {}
    for name, experiment in chosen.items():
        rows, measure = list(map(label, experiment.variants.values())), experiment.measure
        own = {metric: scores(metric, measure)[rows] for metric in METRICS}
        changes = _changes(own, finished.loc[own["rouge-2"].index, rows].to_numpy())
        found = means(measure=measure, metrics=METRICS).loc[rows, "rouge-1":]
        found = found.drop(columns="rank", errors="ignore")
        found = found.assign(**changes, **shared, measure=measure, scorer=signature)
        found.attrs = {}
        tables[name] = found.set_axis(list(experiment.variants))
    return tables


def _changes(scores: dict[str, pd.DataFrame], finished: np.ndarray) -> dict[str, Any]:
    """Each variant against the first. All are topics × variants."""
    both = finished & finished[:, :1]
    columns: dict[str, Any] = {}
    for metric, frame in scores.items():
        first = frame.to_numpy()[:, :1]
        differences, base = (frame.to_numpy() - first) * both, (first * both).sum(axis=0)
        columns[f"{metric} change"] = 100 * differences.sum(axis=0) / np.where(base, base, np.nan)
        if metric == "rouge-2":
            others = differences[:, 1:]
            columns["wins"] = [np.nan, *(others > 0).sum(axis=0)]
            columns["losses"] = [np.nan, *(others < 0).sum(axis=0)]
            columns["p"] = np.where(both.sum(axis=0) > 1, [np.nan, *holm(paired_p(others))], np.nan)
    return columns


def table(experiments: pd.DataFrame, name: str, view: str = "all") -> pd.DataFrame:
    """One experiment from what `run` gave, with the paper's DUC 2006 figures in `paper` columns.

    It is empty, and says so, where the experiment was not part of that run.
    """
    experiment, figures = _find(name), published(experiment=name)
    rows = experiments[(experiments["experiment"] == name) & (experiments["view"] == view)]
    rows = rows.set_index("variant")
    # The change in ROUGE-2, and in whatever else the paper gives as a change.
    changed = {"rouge-2", *figures.loc[figures["measure"] == "change", "metric"]}
    shown = [*METRICS, "rouge-2 low", "rouge-2 high"]
    shown += ["rouge-1 recall", "rouge-1 precision"] if name == "margin" else []
    shown += [f"{metric} change" for metric in METRICS if metric in changed]
    found = rows[[*shown, "p", "failed"]].copy()
    for setting in experiment.axes:
        found[setting] = [getattr(experiment.variants[variant], setting) for variant in found.index]
    for (metric, measure), reported in figures.groupby(["metric", "measure"]):
        column = f"paper {metric} change" if measure == "change" else f"paper {metric}"
        found[column] = reported.set_index("system")["value"].reindex(found.index)
    finding = f" In the paper: {experiment.finding}" if experiment.finding else ""
    notices = list(experiments.attrs.get("notices", ()))
    if found.empty:
        notices.insert(0, "This experiment has not been run on these topics.")
    if found["failed"].any():
        notices.insert(0, "A change and its p compare only the topics that both rows finished.")
    return noted(found, notices, f"{experiment.title} ({experiment.measure}).{finding}")
