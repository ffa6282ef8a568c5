"""Every fitted decision is a weighted sum of named features. `make weights` fits the weights."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

Case = TypeVar("Case")
Columns = dict[str, Any]
Weights = Mapping[str, float]

PATH = Path(__file__).with_name("weights.json")
# By method, then by decision, then by feature.
WEIGHTS: dict[str, dict[str, Weights]] = json.loads(PATH.read_text("utf-8"))


def measure(features: Iterable[Callable[[Case], Any]], case: Case) -> Columns:
    """Each feature's value, under its function's name."""
    return {feature.__name__: feature(case) for feature in features}


def weighted_sum(columns: Columns, weights: Weights) -> Any:
    return sum(weights[name] * column for name, column in columns.items())


def softmax(scores: np.ndarray) -> np.ndarray:
    """The chance that each is the one."""
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


def logistic(score: float) -> float:
    """The chance of yes."""
    return float(1 + np.tanh(score / 2)) / 2


def baseline(_: object) -> float:
    """The intercept of a decision between yes and no."""
    return 1.0
