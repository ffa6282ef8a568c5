"""The groups that a table's column makes: their names, and their order."""

import math
import re
from collections.abc import Sequence
from typing import Any

from lsalab.readers import as_text

NO_VALUE = "(blank)"


def group_name(cell: Any) -> str:
    return as_text(cell) or NO_VALUE


def group_values(names: Sequence[str], *, sort: bool) -> dict[str, Any]:
    """What each of a column's group names stands for. When they are sorted, blank comes last."""
    numbers = _numbers(names)
    if sort:
        names = sorted(names, key=lambda name: (name == NO_VALUE, numbers.get(name, 0), name))
    # "5.0" is 5, but "3.10", "007" and a long account number are names.
    if all(f"{n:.15g}" == re.sub(r"\.0+$", "", name) for name, n in numbers.items()):
        exact = {name: int(n) if n.is_integer() else n for name, n in numbers.items()}
        return {name: exact.get(name, name) for name in names}
    return {name: name for name in names}


def _numbers(names: Sequence[str]) -> dict[str, float]:
    """Each name as a number if all of them are, so that 10 follows 9."""
    try:
        numbers = {name: float(name) for name in names if name != NO_VALUE}
    except ValueError:
        return {}
    return numbers if all(map(math.isfinite, numbers.values())) else {}
