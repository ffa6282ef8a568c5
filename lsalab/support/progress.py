"""One progress bar for everything, which appears only once the work has proved long."""

import contextlib
import sys
import threading
from collections.abc import Iterable, Iterator
from typing import Any

_PATIENCE_SECONDS, _TICK_SECONDS = 2, 0.5


def progress(items: Iterable[Any] | None = None, **options: Any) -> Any:
    """A `tqdm` with these `options`. In a notebook it writes to standard output, since Jupyter
    shows standard error in red; elsewhere that is kept for the result."""
    from tqdm.std import tqdm

    in_notebook = type(sys.stdout).__module__.startswith("ipykernel")
    # None keeps the bar out of a log file.
    shown = {"file": sys.stdout} if in_notebook else {"disable": None}
    return tqdm(items, **{"delay": _PATIENCE_SECONDS, "leave": False} | shown | options)


@contextlib.contextmanager
def stopwatch(description: str) -> Iterator[None]:
    """For work that says nothing until it is done, such as an SVD: the time as it passes."""
    done = threading.Event()

    def tick() -> None:
        if done.wait(_PATIENCE_SECONDS):
            return
        with progress(desc=description, bar_format="{desc}: {elapsed}", delay=0, miniters=0) as bar:
            while not done.wait(_TICK_SECONDS):
                bar.update()

    ticker = threading.Thread(target=tick)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
