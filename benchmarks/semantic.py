"""`semantic` as a whole process: a first question, and a second on the same documents.

`python -m benchmarks.semantic [PATH]` prints the table. PATH is a folder or file of English text;
by default it is `field/papers` under LSALAB_DATA. The model is downloaded first, if need be.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

import lsalab
from benchmarks.timing import Row, process, shown
from lsalab.datasets.locations import data_home

_FIRST, _SECOND = "Why is it hard to change what people buy?", "How much work went into the data?"
_RUNS = 3


def questions(path: Path | None = None) -> Iterator[Row]:
    """Each row is the median of three runs, each from an empty cache of vectors."""
    path = path or data_home() / "field" / "papers"
    lsalab.SentenceEncoder().load()
    size = len(lsalab.read_topic(path).sentences.used)
    command = ("-W", "ignore", "-m", "lsalab", "summarize", path, "--words", 100)
    steps = {
        "semantic, first question": ("--method", "semantic", "--query", _FIRST),
        "semantic, second question": ("--method", "semantic", "--query", _SECOND),
        "coverage, any question": ("--query", _SECOND),
    }
    runs = []
    for _ in range(_RUNS):
        with tempfile.TemporaryDirectory() as cache:
            runs.append([process(*command, *s, runs=1, LSALAB_CACHE=cache) for s in steps.values()])
    medians = [sorted(usages)[_RUNS // 2] for usages in zip(*runs, strict=True)]
    for name, usage in zip(steps, medians, strict=True):
        yield {
            "work": f"{name}, {size:,} sentences",
            "time": shown(usage.seconds),
            "share of the first": f"{usage.seconds / medians[0].seconds:.2f}",
            "peak memory": f"{usage.megabytes:.0f} MB",
        }


if __name__ == "__main__":
    print(pd.DataFrame(questions(*map(Path, sys.argv[1:2]))).to_string(index=False))
