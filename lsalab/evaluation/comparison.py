"""From per-topic scores to one table: means, intervals, paired tests and ranks."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lsalab.datasets.column_names import some
from lsalab.errors import unknown
from lsalab.evaluation.formatting import Table
from lsalab.evaluation.significance import SIGNIFICANT, bootstrap_interval, holm, paired_p
from lsalab.evaluation.systems import ENTRANT, TOPLINE
from lsalab.methods.oracle import Oracle
from lsalab.selection.method import label

SEED = 0
_MOST_VARIED_SETTINGS = 3


def main_metric(metrics: Sequence[str]) -> str:
    return "rouge-2" if "rouge-2" in metrics else metrics[0]


def signature(signatures: Iterable[str], seed: int) -> str:
    """The rows' signatures as one. A field on which they differ lists its values."""
    scorers: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    for joined in dict.fromkeys(signatures):
        for name, *fields in (each.split("|") for each in joined.split("; ")):
            values = scorers[name]
            for key, _, value in (field.partition(":") for field in fields):
                values[key][value] = None
    merged = (
        "|".join([name, *(f"{key}:{','.join(found)}" for key, found in values.items())])
        for name, values in scorers.items()
    )
    return f"{'; '.join(merged)}|seed:{seed}"


def unequal_limits(rows: pd.DataFrame) -> list[str]:
    """Longer summaries have higher recall, so rows under different limits are named."""
    alike = defaultdict(list)
    for name, own in rows.groupby("method", sort=False)["scorer"].unique().items():
        limits = dict.fromkeys(re.findall(r"limit:([^|]+)", "|".join(own)))
        alike["/".join(limits)].append(str(name))
    if len(alike) == 1:
        return []
    lengths = rows.groupby("method")["words"].mean()
    groups = (
        f"{limit} for {some(names)} ({lengths[names].mean():.0f} words on average)"
        for limit, names in alike.items()
    )
    return [f"The limit is {'; '.join(groups)}."]


def baseline_name(baseline: Any, names: Iterable[str]) -> str:
    name, names = baseline if isinstance(baseline, str) else label(baseline), list(names)
    if name not in names:
        raise unknown("baseline", name, names)
    return name


def table(
    rows: pd.DataFrame,
    scores: Mapping[str, pd.DataFrame],
    shown: Sequence[str],
    compare: str,
    baseline: Any,
    seed: int,
) -> Table:
    """`scores` are topics × methods, for each of the `shown` metrics and the one to `compare`."""
    compared, systems = scores[compare], rows.drop_duplicates("method").set_index("method")
    settings = systems["settings"].map(json.loads)
    found = Table(_varied_settings(list(settings)), index=compared.columns)
    # All metrics share one set of resamples, which takes the time.
    stacked = np.hstack([scores[metric].to_numpy(float) for metric in shown])
    bounds = np.split(bootstrap_interval(stacked, seed), len(shown), axis=1)
    for metric, (low, high) in zip(shown, bounds, strict=True):
        found[metric] = scores[metric].to_numpy(float).mean(axis=0)
        found[f"{metric} low"], found[f"{metric} high"] = low, high
    if baseline is not None:
        name = baseline_name(baseline, compared.columns)
        differences = {
            m: each.drop(columns=name).sub(each[name], axis=0) for m, each in scores.items()
        }
        p = _corrected_p(differences, seed)
        found["wins"] = (differences[compare] > 0).sum().astype("Int64")
        found["losses"] = (differences[compare] < 0).sum().astype("Int64")
        found["p"] = p[compare]
        found.attrs["baseline"] = name
        found.attrs["significant"] = {m: list(p.index[p[m] < SIGNIFICANT]) for m in shown}
    is_entrant, is_topline = systems["kind"] == ENTRANT, systems["kind"] == TOPLINE
    if is_entrant.any():
        means = compared.mean()
        ahead = means[is_entrant].to_numpy() > means.to_numpy()[:, None]
        found["rank"] = pd.Series(1 + ahead.sum(axis=1), found.index, "Int64").mask(is_topline)
    found["topics"] = len(compared)
    found["failed"] = (rows["error"] != "").groupby(rows["method"]).sum()
    is_oracle = settings.map(lambda each: each.get("method") == Oracle.name)
    found.attrs["saw references"] = list(systems.index[is_topline | is_oracle])
    return found


def _corrected_p(differences: Mapping[str, pd.DataFrame], seed: int) -> pd.DataFrame:
    """Methods × metrics, corrected for the number of methods."""
    first = next(iter(differences.values()))
    if len(first) < 2 or first.empty:
        return pd.DataFrame(np.nan, first.columns, list(differences))
    p = paired_p(np.hstack([each.to_numpy(float) for each in differences.values()]), seed)
    corrected = map(holm, np.split(p, len(differences)))
    return pd.DataFrame(dict(zip(differences, corrected, strict=True)), first.columns)


def _varied_settings(settings: list[dict[str, Any]]) -> dict[str, list[Any]]:
    """Where the rows are one method at several settings, a column for each that varies."""
    if any(each.keys() != settings[0].keys() for each in settings):
        return {}
    values = {name: [each[name] for each in settings] for name in settings[0]}
    varied = {name: found for name, found in values.items() if found.count(found[0]) < len(found)}
    return {} if "method" in varied or len(varied) > _MOST_VARIED_SETTINGS else varied
