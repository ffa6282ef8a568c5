"""The groups that a table's column makes: their names, and their order."""

import math
from collections.abc import Sequence
from typing import Any

from lsalab.readers import as_text

NO_VALUE = "(blank)"


def group_name(cell: Any) -> str:
    return as_text(cell) or NO_VALUE


def group_values(names: Sequence[str], *, sort: bool) -> dict[str, Any]:
    """What each of a column's group names stands for. When they are sorted, blank comes last."""
    values = list(_as_numbers(names).items())
    return dict(sorted(values, key=lambda each: (each[1] == NO_VALUE, each[1])) if sort else values)


def _as_numbers(written: Sequence[str]) -> dict[Any, Any]:
    """Each value as a number if all of them are, so that 10 follows 9 and "5.0" is "5"."""
    as_written = {each: each for each in written}
    try:
        numbers = {each: float(each) for each in written if each != NO_VALUE}
    except ValueError:
        return as_written
    # "007" and a long account number are names.
    if any(not math.isfinite(n) or f"{n:.15g}" != _trimmed(each) for each, n in numbers.items()):
        return as_written
    return as_written | {each: int(n) if n.is_integer() else n for each, n in numbers.items()}


def _trimmed(number: str) -> str:
    return number.rstrip("0").rstrip(".") if "." in number else number
