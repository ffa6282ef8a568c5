"""The experiments of both papers, and the ablation of `coverage`, runnable on any dataset."""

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
    tables = {
        (name, view): _table(experiment, results)
        for name, experiment in chosen.items()
        for view, results in views.items()
    }
    return pd.concat(tables, names=["experiment", "view", "variant"]).reset_index()


def _find(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise unknown("experiment", name, EXPERIMENTS)
    return EXPERIMENTS[name]


def _table(experiment: Experiment, results: Results) -> pd.DataFrame:
    own = results.only({name: label(method) for name, method in experiment.variants.items()})
    means = own.table(measure=experiment.measure, metrics=METRICS).loc[:, "rouge-1":]
    first = means.index[0]
    finished = own.rows.pivot(index="topic", columns="method", values="error") == ""
    shared = finished.mul(finished[first], axis=0)
    columns: dict[str, Any] = {}
    for metric in METRICS:
        scores = own.scores(metric, experiment.measure)
        both = shared.reindex_like(scores)
        differences = scores.sub(scores[first], axis=0) * both
        base = both.mul(scores[first], axis=0).sum()
        columns[f"{metric} change"] = 100 * differences.sum() / base.replace(0, np.nan)
        if metric == "rouge-2":
            others = differences.drop(columns=first)
            columns |= {"wins": (others > 0).sum(), "losses": (others < 0).sum()}
            p = pd.Series(holm(paired_p(others.to_numpy(float))), others.columns)
            columns["p"] = p.where(both.sum() > 1)
    columns |= {f"rouge-1 {m}": own.scores("rouge-1", m).mean() for m in ("recall", "precision")}
    found = means.assign(**columns, measure=experiment.measure, scorer=results.signature)
    found.attrs = {}
    return found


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
