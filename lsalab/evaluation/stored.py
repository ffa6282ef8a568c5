"""The score tables that `make results` left in `results/`."""

from pathlib import Path

import pandas as pd

from lsalab import bundled
from lsalab.errors import unknown
from lsalab.evaluation.published import published
from lsalab.evaluation.results import Results

SCORES, EXPERIMENTS = "scores.csv", "experiments.csv"
OPEN_CORPORA = ("squality", "tdqfs", "multiling2011", "timeline17")
_BELL_STEPS = {
    "rank": "k = 0.6d",
    "bagging": "one bag",
    "ngrams": "5 to 5",
    "entities": "x4",
    "dampening": "sqrt",
    "stemming": "porter",
    "stop-words": "kept",
    "margin": "12 words",
    "quotations": "refuse",
    "overlap": "60%",
    "pronouns": "refused",
}


def _file(dataset: str, name: str, folder: Path) -> Path:
    if not (folder / dataset / name).is_file():
        present = sorted(path.parent.name for path in folder.glob(f"*/{name}"))
        raise unknown("stored dataset", dataset, present)
    return folder / dataset / name


def scores(dataset: str, folder: Path = bundled.RESULTS) -> Results:
    """Every method on every topic."""
    return Results.load(_file(dataset, SCORES, folder))


def experiments(dataset: str, folder: Path = bundled.RESULTS) -> pd.DataFrame:
    """What `experiments.run` gave."""
    return pd.read_csv(_file(dataset, EXPERIMENTS, folder))


def corpora(folder: Path = bundled.RESULTS) -> list[str]:
    """The open corpora whose experiments are stored."""
    return [each for each in OPEN_CORPORA if (folder / each / EXPERIMENTS).is_file()]


def _column(frames: dict[str, pd.DataFrame], name: str, column: str) -> pd.DataFrame:
    chosen = {
        each: frame[(frame["experiment"] == name) & (frame["view"] == "all")].set_index("variant")[
            column
        ]
        for each, frame in frames.items()
    }
    return pd.DataFrame(chosen)


def across_corpora(
    name: str, column: str = "rouge-2 change", folder: Path = bundled.RESULTS
) -> pd.DataFrame:
    """One column of one experiment: variants × the open corpora."""
    return _column({each: experiments(each, folder) for each in corpora(folder)}, name, column)


def bell_steps(folder: Path = bundled.RESULTS) -> pd.DataFrame:
    """The change in ROUGE-2 from each step that Bell took, on the query-focused open corpora and
    as published."""
    figures = published().query("metric == 'rouge-2' and measure == 'change'")
    reported = figures.set_index("experiment")["value"]
    frames = {each: experiments(each, folder) for each in ("squality", "tdqfs")}
    rows = {}
    for name, variant in _BELL_STEPS.items():
        ours = _column(frames, name, "rouge-2 change").loc[variant]
        rows[f"{name}: {variant}"] = {**ours, "paper, DUC 2006": reported.get(name)}
    return pd.DataFrame(rows).T.astype(float)
