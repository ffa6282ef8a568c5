"""One progress bar for everything, which appears only once the work has proved long."""

import sys
from collections.abc import Iterable
from typing import Any

_PATIENCE_SECONDS = 2


def progress(items: Iterable[Any] | None = None, **options: Any) -> Any:
    """A `tqdm` with these `options`. In a notebook it writes to standard output, since Jupyter
    shows standard error in red; elsewhere that is kept for the result."""
    from tqdm.std import tqdm

    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    # None keeps the bar out of a log file.
    shown = {"file": sys.stdout} if in_notebook else {"disable": None}
    return tqdm(items, **{"delay": _PATIENCE_SECONDS, "leave": False} | shown | options)
