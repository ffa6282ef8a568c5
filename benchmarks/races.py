"""lsalab against its peers."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lsalab
from benchmarks import inputs, peers
from benchmarks.inputs import QUERY
from benchmarks.timing import Row, at_best_threads, forget, process, seconds, shown
from lsalab.latent import irr
from lsalab.matrix import unit_columns


def _row(work: str, peer: str, ours: float, theirs: float, goal: float) -> Row:
    ratio = theirs / ours
    verdict = f"{goal:g}×" + ", missed" * (ratio < goal)
    times = {"lsalab": shown(ours), "peer": shown(theirs)}
    return {"work": work, "against": peer, **times, "ratio": f"{ratio:.1f}×", "goal": verdict}


def summaries() -> Iterator[Row]:
    for size in (700, 30_000):
        documents = inputs.news(size)
        texts = [document.text for document in documents]
        work = f"{len(lsalab.Topic(documents).sentences):,} sentences"
        ours = seconds(lambda d=documents: lsalab.summarize(d, QUERY))
        script = at_best_threads(lambda t=texts: peers.scikit_learn_script(t, QUERY))
        yield _row(f"coverage, {work}", "scikit-learn script", ours, script, 2)
        if size == 700:
            sumy = at_best_threads(lambda t=texts: peers.sumy_lsa(t))
            yield _row(f"coverage, {work}", "sumy LSA", ours, sumy, 50)
            lsi = seconds(lambda d=documents: lsalab.summarize(d, QUERY, method="lsi"))
            yield _row(f"lsi, {work}", "sumy LSA", lsi, sumy, 15)


def rescaling() -> Iterator[Row]:
    A = unit_columns(lsalab.Sutler().matrix(lsalab.Topic(inputs.news(700))).weights)
    ours, work = seconds(lambda: irr(A, 3, 15)), "IRR, 15 dimensions"
    for peer, iterative, goal in (
        ("the pseudo-code", False, 50),
        ("dense residuals, svds", True, 5),
    ):
        theirs = at_best_threads(lambda i=iterative: peers.dense_irr(A, 3, 15, iterative=i))
        yield _row(work, peer, ours, theirs, goal)


def scorers() -> Iterator[Row]:
    batch = inputs.summaries(1000)
    with_su4 = lsalab.Rouge(metrics=("rouge-1", "rouge-2", "rouge-su4"))
    ours, theirs = (
        seconds(lambda: with_su4.score(*batch)),
        seconds(lambda: peers.rouge_score(*batch)),
    )
    yield _row("ROUGE-1, -2, -SU4, 1,000 summaries", "rouge-score", ours, theirs, 100)
    ours = seconds(lambda: lsalab.Rouge(metrics=("rouge-1", "rouge-2")).score(*batch))
    theirs = min(
        seconds(lambda a=a: peers.rouge_score_rs(*batch, all_cores=a)) for a in (False, True)
    )
    yield _row("ROUGE-1, -2, 1,000 summaries", "rouge-score-rs", ours, theirs, 1)


def sweeps() -> Iterator[Row]:
    data, options = lsalab.load("squality")[:20], {"jobs": 1, "progress": False}

    def separately(setting: str, values: np.ndarray) -> None:
        for value in values:
            forget()
            lsalab.evaluate(lsalab.QueryLSI(**{setting: value}), data, **options)

    for setting in ("fraction", "max_overlap"):
        values = np.linspace(0.05, 1, 20)
        ours = seconds(lambda s=setting, v=values: lsalab.sweep("lsi", data, **options, **{s: v}))
        theirs = seconds(lambda s=setting, v=values: separately(s, v))
        yield _row(f"sweep of 20 values of {setting}", "20 separate runs", ours, theirs, 5)


def cores() -> Iterator[Row]:
    script = "import lsalab; lsalab.sweep('lsi', 'tdqfs', entity_boost=range(4), jobs={})"
    one, two = (process("-c", script.format(jobs), runs=1).seconds for jobs in (1, 2))
    yield _row("evaluate on two cores, whole process", "one core", two, one, 1.6)


def processes() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        topics = (lsalab.load("multiling2011")[7].documents, inputs.news(700))
        for place, documents in enumerate(topics):
            folder = inputs.write_folder(documents, Path(scratch, str(place)))
            ours = process("-m", "lsalab", "summarize", folder, "--query", QUERY).seconds
            threads = {"1", str(os.cpu_count())}
            theirs = min(
                process(peers.__file__, folder, OPENBLAS_NUM_THREADS=n).seconds for n in threads
            )
            size = len(lsalab.Topic(documents).sentences)
            work = f"lsalab summarize, {size} sentences, whole process"
            yield _row(work, "sumy LSA", ours, theirs, 2)


def races() -> Iterator[Row]:
    for group in (summaries, rescaling, scorers, sweeps, cores, processes):
        yield from group()
