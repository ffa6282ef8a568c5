"""This checkout against release 0.1.0, which is taken from git's history and run beside it."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

import lsalab
from benchmarks import inputs
from benchmarks.inputs import QUERY
from benchmarks.timing import Row, process, race
from lsalab import bundled
from lsalab.datasets.locations import data_home

_COMMIT = "d56c8cd"
_ONE_AT_A_TIME = """
import lsalab, pathlib, sys
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.pdf")) * 5:
    lsalab.read_topic(path)
"""


def _jobs(scratch: Path) -> Iterator[tuple[str, list[object], int, float]]:
    """The work, its arguments to Python, how often to run it, and the goal."""
    (candidate,), references = inputs.summaries(1)
    texts = [lsalab.Document(str(n), text) for n, text in enumerate([candidate, *references])]
    files = sorted(inputs.write_folder(texts, scratch / "texts").iterdir())
    yield "lsalab rouge", ["-m", "lsalab", "rouge", *files], 7, 3

    for size, method, runs, goal in (
        (700, "coverage", 7, 0.9),
        (102_500, "coverage", 3, 0.9),
        (102_500, "sutler", 1, 2),
    ):
        folder = scratch / str(size)
        if not folder.exists():
            inputs.write_folder(inputs.news(size), folder)
        command = ["-m", "lsalab", "summarize", folder, "--query", QUERY, "--method", method]
        yield (
            f"{method}, about {round(size, -2 if size < 1000 else -4):,} sentences",
            command,
            runs,
            goal,
        )

    papers = data_home().resolve() / "field" / "papers"
    if papers.is_dir():
        yield "reading 30 papers in PDF, one at a time", ["-c", _ONE_AT_A_TIME, papers], 3, 0.5
        (scratch / "papers").mkdir()
        for number, path in enumerate(sorted(papers.glob("*.pdf")) * 10):
            (scratch / "papers" / f"{number}.pdf").write_bytes(path.read_bytes())
        yield (
            "summarizing a folder of 60 papers",
            ["-m", "lsalab", "summarize", scratch / "papers"],
            3,
            1,
        )


def races() -> Iterator[Row]:
    archive = subprocess.check_output(["git", "-C", bundled.ROOT, "archive", _COMMIT, "lsalab"])
    with tempfile.TemporaryDirectory() as scratch, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        old = Path(scratch, "old")
        tar.extractall(old, filter="data")
        subprocess.check_call([sys.executable, "-m", "compileall", "-q", old])
        for work, arguments, runs, goal in _jobs(Path(scratch)):
            # -P keeps the current folder, which holds this checkout, off the path.
            theirs = process("-P", *arguments, runs=runs, PYTHONPATH=str(old)).seconds
            ours = process("-P", *arguments, runs=runs, PYTHONPATH=str(bundled.ROOT)).seconds
            yield race(work, "0.1.0", ours, theirs, goal)
