"""Clocks. Every timing starts from empty lsalab caches unless it says that they are warm."""

import gc
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from lsalab.evaluation import rouge, stemmer
from lsalab.support import cache

Row = dict[str, Any]
Work = Callable[[], Any]


def shown(time: float) -> str:
    return f"{time:.2f} s" if time >= 1 else f"{1000 * time:.{int(time < 0.1)}f} ms"


def race(work: str, peer: str, ours: float, theirs: float, goal: float) -> Row:
    ratio = theirs / ours
    verdict = f"{goal:g}×, missed" if ratio < goal else f"{goal:g}×"
    times = {"lsalab": shown(ours), "peer": shown(theirs)}
    return {"work": work, "against": peer, **times, "ratio": f"{ratio:.1f}×", "goal": verdict}


def forget() -> None:
    cache.clear()
    rouge._prepare.cache_clear()
    stemmer.rouge_stem.cache_clear()


def seconds(work: Work, *, cold: bool = True, runs: int = 9, budget: float = 4) -> float:
    """The median of up to `runs`, or of those that fit in `budget` seconds.

    The first run pays for imports, and is left out unless it is the only one.
    """
    times: list[float] = []
    while len(times) <= runs and (sum(times) < budget or (len(times) < 2 and times[0] < 20)):
        if cold:
            forget()
        gc.collect()
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times[1:] or times)


def at_best_threads(work: Work) -> float:
    times = []
    for threads in {1, os.cpu_count() or 1}:
        with threadpool_limits(threads):
            times.append(seconds(work))
    return min(times)


class Usage(NamedTuple):
    seconds: float
    megabytes: float


# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(
    *arguments: object, runs: int = 5, python: object = sys.executable, **environment: str
) -> Usage:
    """The median time and the peak memory of `python *arguments`."""
    command = [str(python), "-c", _MEASURE, *map(str, arguments)]
    outputs = (subprocess.check_output(command, env=os.environ | environment) for _ in range(runs))
    times, sizes = zip(*(map(float, output.split()) for output in outputs), strict=True)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Usage(statistics.median(times), max(sizes) / unit)
