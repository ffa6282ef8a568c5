"""What it costs to leave each feature out, on cases that its weights were not fitted on."""

import pandas as pd

from lsalab.coverage import Coverage
from training.decisions import choices
from training.questions import FOLDS
from training.regression import Choice, fit, loss


def feature_costs(kind: type[Coverage]) -> dict[str, pd.DataFrame]:
    """For each decision, features × sets: the rise in log loss without that feature.

    Answers and confidence are fitted without the whole set. The others are fitted without a
    fifth of each set, since one set holds all the long questions on stories, or all the reports.
    """
    costs = {}
    for decision, cases in choices(kind, lambda _: True).items():
        names = [name for name in cases[0].columns if name != "baseline"]
        held_out = _loss_by_fold if decision in ("narrow", "main point") else _loss_by_set
        whole = held_out(cases, list(cases[0].columns))
        rest = ([each for each in cases[0].columns if each != name] for name in names)
        costs[decision] = pd.DataFrame([held_out(cases, kept) - whole for kept in rest], names)
    return costs


def _by_set(cases: list[Choice]) -> dict[str, list[Choice]]:
    sets = dict.fromkeys(each.set for each in cases)
    return {name: [each for each in cases if each.set == name] for name in sets}


def _loss_by_set(cases: list[Choice], names: list[str]) -> pd.Series:
    return pd.Series(
        {
            name: loss(own, fit([each for each in cases if each.set != name], names))
            for name, own in _by_set(cases).items()
        }
    )


def _loss_by_fold(cases: list[Choice], names: list[str]) -> pd.Series:
    totals = pd.Series(0.0, list(_by_set(cases)))
    for fold in range(FOLDS):
        weights = fit([each for each in cases if each.fold != fold], names)
        for name, own in _by_set([each for each in cases if each.fold == fold]).items():
            totals[name] += len(own) * loss(own, weights)
    return totals / pd.Series([each.set for each in cases]).value_counts()
