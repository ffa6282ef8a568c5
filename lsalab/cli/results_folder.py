"""Writes the folder of `lsalab results`: every table, rerun on the corpora at hand."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lsalab
from lsalab.datasets import Dataset, load
from lsalab.datasets.locations import MissingCorpus
from lsalab.datasets.nist import LAYOUTS
from lsalab.errors import InputError
from lsalab.evaluation import experiments, result_pages, stored
from lsalab.evaluation.formatting import to_text
from lsalab.evaluation.journal import Journal
from lsalab.evaluation.rouge import Rouge
from lsalab.evaluation.run import evaluate
from lsalab.evaluation.score_file import is_scores_file, to_csv
from lsalab.registry import METHODS
from lsalab.support.output import check_writable, opens_with, write_atomically
from lsalab.views import figures

_MULTILING_LANGUAGES = ("en", "cs", "ar", "hi", "fr", "el", "he")
_HALVED = ("tdqfs", "multiling2011", "timeline17")
# It would download a model, which only asking for it by name may do.
_NEEDS_A_MODEL = ("semantic",)
_DECIMALS = 6
_PAGE = "README.md"
_IS_OWN = {
    _PAGE: result_pages.is_page,
    stored.SCORES: is_scores_file,
    stored.EXPERIMENTS: opens_with('"experiment","view","variant","rouge-1",'),
    stored.ORIGIN: opens_with(r"Made by lsalab \d"),
}


def write_results(folder: Path, nist: Path | None, **options: Any) -> Iterator[str]:
    """Yields lines to print. The tables of a corpus that is not at hand are left as they are."""
    _check(folder / _PAGE)
    figures.check_figures(folder)
    wanted: list[tuple[str, str, dict[str, Any]]] = [(n, n, {}) for n in stored.OPEN_CORPORA]
    wanted += [
        (f"multiling2011-{code}{result_pages.RANKING}", "multiling2011", {"language": code})
        for code in _MULTILING_LANGUAGES
    ]
    wanted += [(name, name, {"path": nist}) for name in LAYOUTS]
    datasets = {}
    for name, corpus, arguments in wanted:
        try:
            datasets[name] = load(corpus, **arguments)
        except MissingCorpus as error:
            yield f"skipped {error}"
    if nist and not datasets.keys() & LAYOUTS.keys():
        raise InputError(f"{nist}: holds none of {', '.join(LAYOUTS)} in full")
    for name in datasets:
        for file in _IS_OWN:
            _check(folder / name / file)
    # The journal outlives a failed write, so the same command then has nothing left to compute.
    with Journal() as journal:
        for name, data in datasets.items():
            yield from _write_dataset(folder / name, data, resume=journal, **options)
        drawn = figures.write_figures(folder)
        _write(folder / _PAGE, result_pages.overview(folder, drawn))


def _check(path: Path) -> None:
    check_writable(path, _IS_OWN[path.name], make_folders=True)


def _write(path: Path, text: str) -> None:
    write_atomically(path, text, _IS_OWN[path.name], make_folders=True)


def _write_dataset(folder: Path, data: Dataset, **options: Any) -> Iterator[str]:
    """NIST's tables are jackknifed, and MultiLing's are unstemmed; ours follow each."""
    name, is_nist = folder.name, folder.name in LAYOUTS
    is_ranking = name.endswith(result_pages.RANKING)
    scorer = Rouge(stem=not is_ranking, references="jackknife" if is_nist else "pooled")
    entrants = bool(data.entrants) and (is_ranking or is_nist)
    methods = [each for each in METHODS if each not in _NEEDS_A_MODEL]
    results = evaluate(methods, data, scorer=scorer, entrants=entrants, **options)
    found = None if is_ranking else experiments.run(data, **options)
    untuned = [topic.id for topic in load(name, split="test")] if name in _HALVED else []
    tables = result_pages.dataset_tables(name, results, found, untuned)
    for title, table in list(tables.items())[: None if is_nist else 1]:
        yield f"\n{name}: {title}\n{to_text(table)}"

    origin = f"Made by lsalab {lsalab.__version__}.\n"
    _write(folder / _PAGE, result_pages.dataset_page(name, origin, tables))
    if found is not None:
        _write(folder / stored.EXPERIMENTS, to_csv(found.round(_DECIMALS)))
    rounded = dataclasses.replace(results, rows=results.rows.round(_DECIMALS))
    rounded.save(folder / stored.SCORES, summaries=False)
    _write(folder / stored.ORIGIN, origin)
