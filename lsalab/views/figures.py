"""The figures that `lsalab results` writes beside its tables."""

from collections.abc import Iterator
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

from lsalab.evaluation import experiments, stored
from lsalab.views import plots


def _figures(folder: Path) -> Iterator[tuple[str, Axes]]:
    yield "bell-figure-1", plots.pipeline()
    for number, ax in enumerate(plots.panels(3, width=10, height=3.4), 1):
        plots.irr_figure(number, ax=ax)
    yield "sutler-figures-1-3", ax
    corpora = [each for each in stored.corpora(folder) if each in stored.OPEN_CORPORA]
    if not corpora:
        return
    for name, ax in zip(corpora, plots.panels(2, 2, height=6.4).flat, strict=False):
        plots.intervals(stored.scores(name, folder).table().drop("oracle"), name, ax=ax)
    yield "comparison", ax
    for name, ax in zip(corpora, plots.panels(2, 2, height=5).flat, strict=False):
        table = experiments.table(stored.experiments(name, folder), "grid-25")
        plots.grid(table, "threshold", "beta", f"{name}: ROUGE-2", ax=ax)
    yield "sutler-grid", ax
    ablation = stored.across_corpora("coverage", folder=folder)[1:]
    yield "coverage-ablation", plots.changes(ablation, "coverage without each part")


def write_figures(folder: Path) -> None:
    for name, ax in _figures(folder):
        figure = ax.get_figure(root=True)
        assert figure is not None
        figure.savefig(folder / "figures" / f"{name}.png", dpi=90, metadata={"Software": None})
        plt.close(figure)
