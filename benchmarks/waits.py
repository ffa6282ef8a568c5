"""What a person waits for: answers from a folder of PDFs, and a notebook's Run All."""

import itertools
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import nbformat
import pypdfium2
from nbclient import NotebookClient

import lsalab
from benchmarks import peers
from benchmarks.timing import Row, process, race, seconds, shown
from lsalab import bundled
from lsalab.datasets.locations import data_home

_FILES, _RUNS = 50, 3
_FIRST, _SECOND = "Why is it hard to change what people buy?", "How much work went into the data?"
# `make bench` puts sentence-transformers here, since its pins are not lsalab's.
_PEERS_PYTHON = Path(sys.prefix, "peers", "bin", "python")


def write_pdfs(folder: Path) -> Path:
    """The real PDFs of `field` and `gist`. The longest is cut in two until there are 50."""
    paths = {p.name: p for name in ("field", "gist") for p in (data_home() / name).rglob("*.pdf")}
    english = [paths[name] for name in sorted(paths) if ".fr." not in name]
    parts = [(path, range(len(pypdfium2.PdfDocument(path)))) for path in english]
    while len(parts) < _FILES:
        parts.sort(key=lambda part: len(part[1]))
        path, pages = parts.pop()
        parts += [(path, pages[: len(pages) // 2]), (path, pages[len(pages) // 2 :])]
    folder.mkdir()
    for path, pages in parts:
        part = pypdfium2.PdfDocument.new()
        part.import_pages(pypdfium2.PdfDocument(path), list(pages))
        part.save(folder / f"{path.stem}-{pages[0] + 1}.pdf")
    return folder


def answers() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = write_pdfs(Path(scratch, "pdfs"))
        command = ("-W", "ignore", "-m", "lsalab", "summarize", folder, "--query")
        size = len(lsalab.read_topic(folder).sentences.used)

        ours = process(*command, _FIRST, runs=_RUNS).seconds
        theirs = process(peers.__file__, "bm25s", folder, _FIRST, runs=1).seconds
        yield race(f"a first answer from {size:,} sentences", "pypdf, bm25s", ours, theirs, 2)
        ours = process(*command, _SECOND, runs=_RUNS).seconds
        yield race("a second, as a new command", "pypdf, bm25s", ours, theirs, 2)

        # A session keeps what it has read, and the peer keeps its index.
        others = (" " * spaces + _SECOND for spaces in itertools.count(1))
        topic, search = lsalab.read_topic(folder), peers.bm25s_index(peers.pdf_texts(folder))
        ours = seconds(lambda: lsalab.summarize(topic, next(others)), cold=False)
        theirs = seconds(lambda: search(_SECOND), cold=False)
        yield race("a second, in Python", "bm25s, with its index made", ours, theirs, 2)

        lsalab.SentenceEncoder().load()
        semantic, cache = (*command, _FIRST, "--method", "semantic"), str(Path(scratch, "cache"))
        ours = process(*semantic, runs=1, LSALAB_CACHE=cache).seconds
        script = (peers.__file__, "sentence-transformers", folder, _FIRST)
        theirs = process(*script, runs=1, python=_PEERS_PYTHON).seconds
        yield race("a first `semantic` answer", "pypdf, sentence-transformers", ours, theirs, 2)


def run_all(path: Path, dataset: str) -> float:
    """From the kernel's start to its end, with `dataset` in place of the sample."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        cell.source = cell.source.replace('DATASET = "sample"', f"DATASET = {dataset!r}")
    started = time.perf_counter()
    NotebookClient(notebook).execute(stderr=subprocess.DEVNULL)
    return time.perf_counter() - started


def notebooks() -> Iterator[Row]:
    datasets = {"tdqfs": "tdqfs", "field/papers": str(data_home().resolve() / "field" / "papers")}
    for path in sorted(bundled.NOTEBOOKS.glob("*.ipynb")):
        times = {name: shown(run_all(path, dataset)) for name, dataset in datasets.items()}
        yield {"notebook": path.stem, **times}
