"""Figures that others have published, from `data/published.csv`, and ours beside them."""

import pandas as pd

from lsalab import bundled
from lsalab.evaluation.formatting import noted
from lsalab.evaluation.results import Results

_DECIMALS = 5


def published(dataset: str | None = None, experiment: str | None = None) -> pd.DataFrame:
    """A row for each figure, with its source."""
    figures = pd.read_csv(bundled.PUBLISHED)
    for column, wanted in (("dataset", dataset), ("experiment", experiment)):
        figures = figures if wanted is None else figures[figures[column] == wanted]
    return figures


def beside_published(results: Results, dataset: str) -> pd.DataFrame:
    """Each published figure for `dataset`, with the same figure from `results` where it has one.

    This gives Bell's Tables 3 and 4, and the ROUGE rows of SUTLER's Tables 1 and 2.
    """
    figures = published(dataset, "comparison")
    ours = [_ours(results, *row) for row in figures[["system", "metric", "measure"]].to_numpy()]
    table = figures.assign(lsalab=ours).rename(columns={"value": "published"}).set_index("system")
    return noted(table[["metric", "measure", "published", "lsalab", "source"]], results.origin)


def _ours(results: Results, system: str, metric: str, measure: str) -> float:
    if system == "best entrant" and results.entrants:
        return round(results.scores(metric, measure)[results.entrants].mean().max(), _DECIMALS)
    if system not in set(results.rows["method"]):
        return float("nan")
    if not measure.endswith("rank"):
        return round(results.scores(metric, measure)[system].mean(), _DECIMALS)
    table = (results.updates() if measure == "update rank" else results).table(metrics=[metric])
    return float(table["rank"][system]) if "rank" in table else float("nan")
