"""How long a summary may be."""

import numbers
from dataclasses import dataclass
from typing import Literal

import numpy as np

from lsalab.errors import InputError


@dataclass(frozen=True)
class Budget:
    """A summary's limit, in words or in sentences. A method finds it as `topic.budget`.

    Parameters
    ----------
    size : int
    unit : {"words", "sentences"}

    Examples
    --------
    >>> topic = lsalab.read_topic(text="Rain fell all night. Roads shut.", sentences=1)
    >>> print(topic.budget, topic.budget.costs(topic.sentences.lengths))
    1 sentence [1 1]
    """

    size: int
    unit: Literal["words", "sentences"] = "words"

    def __post_init__(self) -> None:
        size = self.size
        if isinstance(size, bool) or not isinstance(size, numbers.Integral) or int(size) < 1:
            raise InputError(
                f"the {self.unit[:-1]} limit must be a whole number of 1 or more, not {size!r}"
            )

    def __str__(self) -> str:
        return f"{self.size} {self.unit[:-1] if self.size == 1 else self.unit}"

    def costs(self, lengths: np.ndarray) -> np.ndarray:
        """What sentences of these `lengths`, in words, would each use up."""
        return lengths if self.unit == "words" else np.ones_like(lengths)
