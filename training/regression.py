"""One fit for every decision: conditional logistic regression (McFadden, 1974)."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize

from lsalab.coverage.fitted import Columns, Weights

PENALTY = 1e-4
_DECIMALS = 2


class Choice(NamedTuple):
    """The features of some alternatives, and which of those are right."""

    set: str
    fold: int
    columns: Columns
    is_right: np.ndarray
    weight: float = 1  # of its set


def yes_or_no(set: str, fold: int, columns: Columns, is_yes: bool, weight: float = 1) -> Choice:
    """Logistic regression is a choice between the case and one whose features are all 0."""
    both = {name: np.array([value, 0]) for name, value in columns.items()}
    return Choice(set, fold, both, np.array([is_yes, not is_yes]), weight)


def fit(choices: Sequence[Choice], names: Sequence[str] | None = None) -> Weights:
    """The weights of the features, or of those `names`, with the lowest penalized `loss`."""
    names = list(choices[0].columns if names is None else names)
    objective = _Loss(choices, names)

    def penalized(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = objective(weights)
        return value + PENALTY * weights @ weights, gradient + 2 * PENALTY * weights

    found = optimize.minimize(penalized, np.zeros(len(names)), jac=True, method="BFGS")
    return dict(zip(names, found.x.round(_DECIMALS).tolist(), strict=True))


def loss(choices: Sequence[Choice], weights: Weights) -> float:
    """−log of the chance that is given to the right alternatives. A set counts by its weight,
    whatever its size."""
    return _Loss(choices, list(weights))(np.array(list(weights.values())))[0]


class _Loss:
    def __init__(self, choices: Sequence[Choice], names: list[str]) -> None:
        columns = [np.concatenate([each.columns[name] for each in choices]) for name in names]
        self.features = np.array(columns, float)
        self.is_right = np.concatenate([each.is_right for each in choices])
        self.sizes = np.array([len(each.is_right) for each in choices])
        self.starts = np.cumsum(self.sizes) - self.sizes
        counts = Counter(each.set for each in choices)
        self.shares = np.array([each.weight / counts[each.set] for each in choices])
        self.shares /= self.shares.sum()

    def __call__(self, weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = weights @ self.features
        odds = np.exp(scores - np.maximum.reduceat(scores, self.starts).repeat(self.sizes))
        right = odds * self.is_right
        of_all, of_right = (np.add.reduceat(each, self.starts) for each in (odds, right))
        slopes = odds * (self.shares / of_all).repeat(self.sizes)
        slopes -= right * (self.shares / of_right).repeat(self.sizes)
        return float(self.shares @ np.log(of_all / of_right)), self.features @ slopes
