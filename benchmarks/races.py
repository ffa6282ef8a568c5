"""lsalab against its peers."""

import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lsalab
from benchmarks import inputs, peers, web_pages
from benchmarks.inputs import QUERY
from benchmarks.timing import Row, at_best_threads, forget, process, race, seconds
from lsalab.latent import irr, readable_irr
from lsalab.matrix import unit_columns


def _leanest(texts: list[str], query: str) -> tuple[str, float]:
    scripts = {"TruncatedSVD(10)": peers.scikit_learn_script, "bm25s": peers.bm25s_script}
    times = {n: at_best_threads(lambda s=script: s(texts, query)) for n, script in scripts.items()}
    return min(times.items(), key=lambda item: item[1])


def scripts() -> Iterator[Row]:
    for size, goal in ((700, 1.5), (35_000, 2)):
        for name, (documents, queries) in inputs.corpora(size).items():
            texts, count = [each.text for each in documents], len(lsalab.Topic(documents).sentences)
            for kind, query in zip(("broad query", "narrow question"), queries, strict=True):
                ours = seconds(lambda d=documents, q=query: lsalab.summarize(d, q))
                peer, theirs = _leanest(texts, query)
                yield race(
                    f"coverage, {count:,} sentences of {name}, {kind}", peer, ours, theirs, goal
                )


def second_questions() -> Iterator[Row]:
    for name, (documents, queries) in inputs.corpora(35_000).items():
        for kind, query in zip(("broad query", "narrow question"), queries, strict=True):
            first = seconds(lambda d=documents, q=query: lsalab.summarize(d, q))
            # Other white space makes it another query, so nothing about it is cached.
            others = (" " * spaces + query for spaces in itertools.count(1))
            second = seconds(lambda d=documents, o=others: lsalab.summarize(d, next(o)), cold=False)
            yield race(f"a second {kind} on {name}", "the first", second, first, 15)


def long_summaries() -> Iterator[Row]:
    small, large = inputs.corpora(700), inputs.corpora(7000)
    for name in small:
        sets = (small[name][0], large[name][0])
        times = [seconds(lambda d=each: lsalab.summarize(d, words=10**7)) for each in sets]
        few, many = (len(lsalab.Topic(each).sentences) for each in sets)
        work = f"a limit above the input, {many:,} sentences of {name}"
        peer = f"{few:,} sentences × 1.5 × {many / few:.1f}"
        yield race(work, peer, times[1], times[0] * 1.5 * many / few, 1)


def summaries() -> Iterator[Row]:
    for name, (documents, (query, _)) in inputs.corpora(700).items():
        sumy = at_best_threads(lambda d=documents: peers.sumy_lsa([each.text for each in d]))
        for method, goal in (("coverage", 50), ("lsi", 15)):
            ours = seconds(lambda d=documents, q=query, m=method: lsalab.summarize(d, q, method=m))
            yield race(f"{method}, about 700 sentences of {name}", "sumy LSA", ours, sumy, goal)


def pages() -> Iterator[Row]:
    if saved := web_pages.saved_pages():
        yield race("reading a web page", "trafilatura", *web_pages.seconds_a_page(saved), 1)


def rescaling() -> Iterator[Row]:
    A = unit_columns(lsalab.Sutler().matrix(lsalab.Topic(inputs.news(700))).weights)
    ours, work = seconds(lambda: irr(A, 3, 15)), "IRR, 15 dimensions"
    theirs = at_best_threads(lambda: readable_irr(A.toarray(), 3, 15))
    yield race(work, "the pseudo-code", ours, theirs, 50)
    theirs = at_best_threads(lambda: peers.irr_by_svds(A, 3, 15))
    yield race(work, "dense residuals, svds", ours, theirs, 5)


def scorers() -> Iterator[Row]:
    batch = inputs.summaries(1000)
    with_su4 = lsalab.Rouge(metrics=("rouge-1", "rouge-2", "rouge-su4"))
    ours, theirs = (
        seconds(lambda: with_su4.score(*batch)),
        seconds(lambda: peers.rouge_score(*batch)),
    )
    yield race("ROUGE-1, -2, -SU4, 1,000 summaries", "rouge-score", ours, theirs, 100)
    ours = seconds(lambda: lsalab.Rouge(metrics=("rouge-1", "rouge-2")).score(*batch))
    theirs = min(
        seconds(lambda a=a: peers.rouge_score_rs(*batch, all_cores=a)) for a in (False, True)
    )
    yield race("ROUGE-1, -2, 1,000 summaries", "rouge-score-rs", ours, theirs, 1)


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
        yield race(f"sweep of 20 values of {setting}", "20 separate runs", ours, theirs, 5)


def cores() -> Iterator[Row]:
    script = "import lsalab; lsalab.sweep('lsi', 'tdqfs', entity_boost=range(4), jobs={})"
    one, two = (process("-c", script.format(jobs), runs=1).seconds for jobs in (1, 2))
    yield race("evaluate on two cores, whole process", "one core", two, one, 1.6)


def processes() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        topics = (lsalab.load("multiling2011")[7].documents, inputs.news(700))
        for place, documents in enumerate(topics):
            folder = inputs.write_folder(documents, Path(scratch, str(place)))
            ours = process("-m", "lsalab", "summarize", folder, "--query", QUERY).seconds
            threads = {"1", str(os.cpu_count())}
            theirs = min(
                process(peers.__file__, "sumy", folder, OPENBLAS_NUM_THREADS=n).seconds
                for n in threads
            )
            size = len(lsalab.Topic(documents).sentences)
            work = f"lsalab summarize, {size} sentences, whole process"
            yield race(work, "sumy LSA", ours, theirs, 2)


def defaults() -> Iterator[Row]:
    for group in (scripts, second_questions, long_summaries):
        yield from group()


def races() -> Iterator[Row]:
    for group in (summaries, pages, rescaling, scorers, sweeps, cores, processes):
        yield from group()
