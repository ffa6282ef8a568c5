"""The figures that `lsalab results` writes beside its tables."""

import io
from collections.abc import Callable
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from PIL import Image

from lsalab.evaluation import experiments, result_pages, stored
from lsalab.support.output import check_writable, write_atomically
from lsalab.views import plots

_DPI = 90
_SOFTWARE = "lsalab"


def _rescaling() -> Axes:
    for number, ax in enumerate(plots.panels(3, width=10, height=3.4), 1):
        plots.irr_figure(number, ax=ax)
    return ax


def _comparison(folder: Path, corpora: list[str]) -> Axes:
    for name, ax in zip(corpora, plots.panels(2, 2, height=6.4).flat, strict=False):
        plots.intervals(stored.scores(name, folder).table().drop("oracle"), name, ax=ax)
    return ax


def _grids(folder: Path, corpora: list[str]) -> Axes:
    for name, ax in zip(corpora, plots.panels(2, 2, height=5).flat, strict=False):
        table = experiments.table(stored.experiments(name, folder), "grid-25")
        plots.grid(table, "threshold", "beta", f"{name}: ROUGE-2", ax=ax)
    return ax


def _ablation(folder: Path, corpora: list[str]) -> Axes:
    changes = stored.across_corpora("coverage", folder=folder)[corpora][1:].dropna(how="all")
    return plots.changes(changes, "coverage without each part")


_FROM_PAPERS: dict[str, Callable[[], Axes]] = {
    "bell-figure-1": plots.pipeline,
    "sutler-figures-1-3": _rescaling,
}
_FROM_SCORES = {"comparison": _comparison, "sutler-grid": _grids, "coverage-ablation": _ablation}


def _path(folder: Path, name: str) -> Path:
    return folder / "figures" / f"{name}.png"


def _is_own(path: Path) -> bool:
    """Release 0.1.0 left its figures unsigned, so those go by their resolution and their page."""
    try:
        with Image.open(path) as image:
            info = image.info
    except OSError:
        return False
    if "Software" in info:
        return info["Software"] == _SOFTWARE
    page = path.parents[1] / "README.md"
    return round(info.get("dpi", [0])[0]) == _DPI and page.is_file() and result_pages.is_page(page)


def check_figures(folder: Path) -> None:
    for name in (*_FROM_PAPERS, *_FROM_SCORES):
        check_writable(_path(folder, name), _is_own, make_folders=True)


def write_figures(folder: Path) -> list[str]:
    """Gives their names."""
    drawn = {name: draw() for name, draw in _FROM_PAPERS.items()}
    if corpora := [each for each in stored.corpora(folder) if each in stored.OPEN_CORPORA]:
        drawn |= {name: draw(folder, corpora) for name, draw in _FROM_SCORES.items()}
    for name, ax in drawn.items():
        figure, png = ax.get_figure(root=True), io.BytesIO()
        assert figure is not None
        figure.savefig(png, format="png", dpi=_DPI, metadata={"Software": _SOFTWARE})
        plt.close(figure)
        write_atomically(_path(folder, name), png.getvalue(), _is_own, make_folders=True)
    return list(drawn)
