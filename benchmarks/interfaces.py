"""Every method, reader, scorer, plot and slider, through the interface that users call."""

import itertools
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt

import lsalab
from benchmarks import files, inputs
from benchmarks.inputs import QUERY
from benchmarks.timing import Row, process, seconds, shown
from lsalab import bundled
from lsalab.registry import METHODS
from lsalab.views import plots
from lsalab.views.explorer import explore_map
from lsalab.views.live import Live, picture
from lsalab.views.workbench import Workbench


def methods() -> Iterator[Row]:
    small, large = inputs.news(700), inputs.news(5000)
    with tempfile.TemporaryDirectory() as scratch:
        folders = [inputs.write_folder(d, Path(scratch, str(len(d)))) for d in (small, large)]
        for name in (name for name in METHODS if name != "oracle"):
            row = {"method": name}
            for size, documents, folder in zip(
                ("700", "5,000"), (small, large), folders, strict=True
            ):
                api = seconds(
                    lambda d=documents, n=name: lsalab.summarize(d, QUERY, method=n), budget=1
                )
                command = ["-m", "lsalab", "summarize", folder, "--method", name]
                command += ["--query", QUERY] if METHODS[name].uses_query else []
                row |= {f"Python, {size}": shown(api)}
                row |= {
                    f"command, {size}": shown(process(*command, runs=1 if api > 1 else 3).seconds)
                }
            yield row


def readers() -> Iterator[Row]:
    small, large = (
        files.every_format(
            [p for d in inputs.news(size) for p in d.text.split("\n\n") if p.strip()]
        )
        for size in (700, 10_000)
    )
    with tempfile.TemporaryDirectory() as scratch:
        for kind in small:
            times = [
                seconds(
                    lambda k=kind, f=found: lsalab.read_topic({f"a.{k}": f[k]}).sentences, budget=1
                )
                for found in (small, large)
            ]
            (path := Path(scratch, f"a.{kind}")).write_bytes(small[kind])
            times.append(process("-m", "lsalab", "summarize", path, runs=3).seconds)
            columns = ("Python, 700", "Python, 10,000", "lsalab summarize, 700")
            yield {"format": kind} | dict(zip(columns, map(shown, times), strict=True))


def commands() -> Iterator[Row]:
    (candidate,), references = inputs.summaries(1)
    with tempfile.TemporaryDirectory() as scratch:
        documents = [
            lsalab.Document(str(n), text) for n, text in enumerate([candidate, *references])
        ]
        texts = sorted(inputs.write_folder(documents, Path(scratch, "texts")).iterdir())
        for words, paths in (
            ("--help", []),
            ("sentences", texts),
            ("rouge --no-stem", texts),
            ("rouge", texts),
            ("rouge --scorer rouge-score", texts),
            ("summarize --by document", texts),
            ("themes", [bundled.SAMPLE / "reviews.csv"]),
            ("evaluate sample", []),
            ("evaluate squality", []),
        ):
            usage = process("-m", "lsalab", *words.split(), *paths, runs=3)
            yield {"call": f"lsalab {words}", "time": shown(usage.seconds)}
    for scorer in ("rouge-1.5.5", "rouge-score"):
        taken = seconds(lambda s=scorer: lsalab.rouge(candidate, references, scorer=s))
        yield {"call": f"lsalab.rouge, one summary, {scorer}", "time": shown(taken)}


def _move(panel: Live, name: str, *values: Any) -> str:
    """From setting a control to having the new view, with the caches as a user would have them."""
    upcoming = itertools.cycle(values)

    def move() -> None:
        panel.controls[name].value = next(upcoming)

    return shown(seconds(move, cold=False, runs=len(values) - 1))


def _drawn(draw: Any) -> str:
    taken = seconds(lambda: picture(draw()), cold=False, runs=3)
    plt.close("all")
    return shown(taken)


def views() -> Iterator[Row]:
    documents = inputs.news(1400)
    topic = lsalab.Topic(inputs.news(700), query=QUERY, known=documents[len(inputs.news(700)) :])
    lsi, sutler = lsalab.QueryLSI(), lsalab.Sutler()

    sliders = [
        ("lsi", "fraction", (0.1, 0.3, 0.5, 0.7, 0.9)),
        ("lsi", "words", (100, 150, 200, 300)),
        ("lsi", "max_overlap", (0.2, 0.3, 0.4, 0.5)),
        ("lsi", "entity_boost", (0, 1, 2, 3)),
        ("sutler", "threshold", (0.85, 0.9, 0.95, 0.82)),
        ("sutler", "beta", (0, 1, 2, 4)),
        ("coverage", "dimensions", (5, 15, 20, 30)),
        ("coverage", "words", (100, 150, 200, 300)),
    ]
    for method, name, values in sliders:
        yield {
            "view": f"slider: {method} {name}",
            "time": _move(lsalab.explore(method, topic), name, *values),
        }
    old_and_new = lsalab.explore(sutler, topic, plot=plots.topic_similarity)
    dots = lsalab.explore(lsi, topic, plot=lambda m, t: plots.matrix_picture(m.matrix(t)))
    panels = {
        "sutler beta, with a plot": (old_and_new, "beta", 0.5, 1.5, 2.5, 3.5),
        "lsi entity_boost, with a plot": (dots, "entity_boost", 5, 6, 7, 8),
        "sentence map": (explore_map(lsi, topic), "x", 4, 5, 6, 7),
        "workbench words": (Workbench(topic), "words", 100, 150, 200, 300),
        "ROUGE table on the sample": (
            lsalab.explore(lsi, "sample"),
            "fraction",
            0.2,
            0.3,
            0.4,
            0.5,
        ),
    }
    for name, arguments in panels.items():
        yield {"view": f"slider: {name}", "time": _move(*arguments)}

    jump = lsalab.explore(sutler.set(beta=2.2), topic).controls["threshold"]
    started = time.perf_counter()
    jump.value = 0
    yield {
        "view": "slider: sutler threshold, in one jump to 0",
        "time": shown(time.perf_counter() - started),
    }

    space, matrix = lsi.space(topic, whole=True), lsi.matrix(topic)
    table = lsalab.sweep(lsi, "sample", fraction=[0.2, 0.6], power=[0, 1]).table()
    lsa = lsalab.LSA(20).fit(topic.sentences.texts)
    reviews = lsalab.themes(bundled.SAMPLE / "reviews.csv")
    drawings = {
        "evidence": (lsalab.Coverage().evidence(topic), lsalab.summarize(topic)),
        "term_map": (lsa.space_,),
        "theme_sizes theme_counts": (reviews,),
        "theme_shares": (reviews, "rating"),
        "pipeline dampeners": (),
        "sentence_statistics": (topic,),
        "entropy_weights matrix_picture": (matrix,),
        "singular_values cumulative reconstruction_error rank_rules": (space,),
        "loadings heat_map": (space, matrix),
        "sentence_map": (lsi.vectors(topic), lsi(topic)),
        "picks": (lsi(topic),),
        "irr_figure": (3,),
        "stopping_rules": (sutler.space(topic),),
        "topic_similarity novelty deflation": (sutler, topic),
        "intervals": (table,),
        "changes": (table[["rouge-1", "rouge-2"]],),
        "curve": (table, "fraction"),
        "grid": (table, "fraction", "power"),
    }
    for names, arguments in drawings.items():
        for name in names.split():
            yield {
                "view": f"plot: {name}",
                "time": _drawn(lambda n=name, a=arguments: getattr(plots, n)(*a)),
            }
