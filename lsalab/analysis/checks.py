"""Checks of the settings that `LSA` and `themes` share."""

import numbers
from typing import Any

from lsalab.errors import InputError

_LARGEST_Q = 100


def check_whole_number(name: str, value: Any, most: int | None = None) -> None:
    is_whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    if not is_whole or value < 1 or (most is not None and value > most):
        span = "of at least 1" if most is None else f"from 1 to {most}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")


def check_q(q: Any) -> None:
    if not isinstance(q, numbers.Real) or not 0 <= float(q) <= _LARGEST_Q:
        raise InputError(f"q must be a number from 0 to {_LARGEST_Q}, not {q!r}")
