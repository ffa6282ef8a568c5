"""This checkout against release 0.2.0, which is taken from git's history and run beside it."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import lsalab
from benchmarks import inputs, waits
from benchmarks.inputs import QUERY
from benchmarks.timing import Row, process, race
from lsalab import bundled
from lsalab.datasets.locations import data_home

_COMMIT = "3bf3c5b"
_ONE_AT_A_TIME = """
import lsalab, pathlib, sys
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.pdf")) * 5:
    lsalab.read_topic(path)
    lsalab.cache.clear()
"""


def _jobs(scratch: Path) -> Iterator[tuple[str, list[object], int]]:
    """The work, its arguments to Python, and how often to run it."""
    (candidate,), references = inputs.summaries(1)
    texts = [lsalab.Document(str(n), text) for n, text in enumerate([candidate, *references])]
    files = sorted(inputs.write_folder(texts, scratch / "texts").iterdir())
    yield "lsalab rouge", ["-m", "lsalab", "rouge", *files], 7

    small, large = (inputs.write_folder(inputs.news(n), scratch / str(n)) for n in (700, 102_500))
    summarize = ["-m", "lsalab", "summarize", "--query", QUERY]
    yield "coverage, about 700 sentences", [*summarize, small], 7
    yield "coverage, about 100,000 sentences", [*summarize, large], 3
    yield "sutler, about 100,000 sentences", [*summarize, large, "--method", "sutler"], 1

    papers = data_home().resolve() / "field" / "papers"
    yield "reading 30 papers in PDF, one at a time", ["-c", _ONE_AT_A_TIME, papers], 3
    yield "a folder of 50 PDFs", [*summarize, waits.write_pdfs(scratch / "pdfs")], 3


def races() -> Iterator[Row]:
    archive = subprocess.check_output(["git", "-C", bundled.ROOT, "archive", _COMMIT, "lsalab"])
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        old = Path(scratch, "old")
        tar.extractall(old, filter="data")
        subprocess.check_call([sys.executable, "-m", "compileall", "-q", old])
        for work, arguments, runs in _jobs(Path(scratch)):
            # -P keeps the current folder, which holds this checkout, off the path.
            theirs = process("-P", *arguments, runs=runs, PYTHONPATH=str(old)).seconds
            ours = process("-P", *arguments, runs=runs, PYTHONPATH=str(bundled.ROOT)).seconds
            yield race(work, "0.2.0", ours, theirs, 0.9)
