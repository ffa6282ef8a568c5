"""The score tables that `make results` left in `results/`."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from lsalab import bundled
from lsalab.errors import unknown
from lsalab.evaluation.formatting import noted
from lsalab.evaluation.published import published
from lsalab.evaluation.results import Results

SCORES, EXPERIMENTS, ORIGIN = "scores.csv", "experiments.csv", "origin.txt"
PAPER_CORPORA = ("duc2006", "duc2007-update")
OPEN_CORPORA = ("squality", "tdqfs", "multiling2011", "timeline17")
_QUERY_FOCUSED = ("duc2006", "squality", "tdqfs")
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


def origin(dataset: str, folder: Path = bundled.RESULTS) -> tuple[str, ...]:
    """Which release made a dataset's figures, and from what. It is shown under their tables."""
    path = folder / dataset / ORIGIN
    return tuple(path.read_text("utf-8").splitlines()) if path.is_file() else ()


def scores(dataset: str, folder: Path = bundled.RESULTS) -> Results:
    """Every method on every topic."""
    return Results(Results.load(_file(dataset, SCORES, folder)).rows, origin(dataset, folder))


def experiments(dataset: str, folder: Path = bundled.RESULTS) -> pd.DataFrame:
    """What `experiments.run` gave."""
    found = pd.read_csv(_file(dataset, EXPERIMENTS, folder))
    found.attrs["notices"] = list(origin(dataset, folder))
    return found


def corpora(folder: Path = bundled.RESULTS) -> list[str]:
    """The corpora whose experiments are stored: the papers' own, then the open ones."""
    wanted = (*PAPER_CORPORA, *OPEN_CORPORA)
    return [each for each in wanted if (folder / each / EXPERIMENTS).is_file()]


def origins(datasets: Iterable[str], folder: Path = bundled.RESULTS) -> list[str]:
    """Each dataset's origin, with one that several share said once."""
    sharing = defaultdict(list)
    for name in datasets:
        for note in origin(name, folder):
            sharing[note].append(name)
    return [f"{', '.join(names)}: {note}" for note, names in sharing.items()]


def across_corpora(
    name: str, column: str = "rouge-2 change", folder: Path = bundled.RESULTS
) -> pd.DataFrame:
    """One column of one experiment: variants × the corpora whose stored run has it."""
    frames = {each: experiments(each, folder) for each in corpora(folder)}
    table = _column(frames, name, column)
    return noted(table, origins(table.columns, folder))


def _column(frames: dict[str, pd.DataFrame], name: str, column: str) -> pd.DataFrame:
    found = {}
    for corpus, frame in frames.items():
        if len(rows := frame[(frame["experiment"] == name) & (frame["view"] == "all")]):
            found[corpus] = rows.set_index("variant")[column]
    variants = dict.fromkeys(v for each in reversed(found.values()) for v in each.index)
    return pd.DataFrame(found, pd.Index(variants, name="variant"))


def bell_steps(folder: Path = bundled.RESULTS) -> pd.DataFrame:
    """The change in ROUGE-2 from each step that Bell took: as published, then here on the same
    data and on the query-focused open corpora."""
    figures = published().query("metric == 'rouge-2' and measure == 'change'")
    reported = figures.set_index("experiment")["value"]
    present = [each for each in corpora(folder) if each in _QUERY_FOCUSED]
    frames = {each: experiments(each, folder) for each in present}
    rows = {}
    for name, variant in _BELL_STEPS.items():
        ours = _column(frames, name, "rouge-2 change").loc[variant]
        rows[f"{name}: {variant}"] = {"paper, DUC 2006": reported.get(name), **ours}
    return noted(pd.DataFrame(rows).T.astype(float), origins(present, folder))
