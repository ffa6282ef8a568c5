"""`lsalab results`: rerun every table on the corpora at hand, and write them to a folder."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from lsalab.datasets import Dataset, load
from lsalab.datasets.locations import MissingCorpus
from lsalab.datasets.nist import LAYOUTS
from lsalab.errors import InputError
from lsalab.evaluation import experiments, stored
from lsalab.evaluation.formatting import to_markdown, to_text
from lsalab.evaluation.journal import Journal
from lsalab.evaluation.published import beside_published
from lsalab.evaluation.results import Results
from lsalab.evaluation.rouge import Rouge
from lsalab.evaluation.run import evaluate
from lsalab.evaluation.score_file import to_csv
from lsalab.methods import METHODS
from lsalab.output import write_atomically
from lsalab.views.figures import write_figures

_MULTILING_LANGUAGES = ("en", "cs", "ar", "hi", "fr", "el", "he")
_HALVED = ("tdqfs", "multiling2011", "timeline17")
_GENERATED = "Written by `lsalab results`; do not edit. Brackets hold 95% bootstrap intervals."


def write_results(folder: Path, nist: Path | None, **options: Any) -> Iterator[str]:
    """Yields lines to print. The tables of a corpus that is not at hand are left as they are."""
    wanted: list[tuple[str, str, dict[str, Any]]] = [
        (name, name, {}) for name in stored.OPEN_CORPORA
    ]
    wanted += [
        (f"multiling2011-{code}-entrants", "multiling2011", {"language": code})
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
    with Journal() as journal:
        for name, data in datasets.items():
            yield from _write_dataset(folder / name, data, resume=journal, **options)
    (folder / "figures").mkdir(parents=True, exist_ok=True)
    write_figures(folder)
    write_atomically(folder / "README.md", _overview(folder))


def _write_dataset(folder: Path, data: Dataset, **options: Any) -> Iterator[str]:
    """NIST's tables are jackknifed, and MultiLing's are unstemmed; ours follow each."""
    name, is_nist = folder.name, folder.name in LAYOUTS
    is_ranking = name.endswith("-entrants")
    scorer = Rouge(stem=not is_ranking, references="jackknife" if is_nist else "pooled")
    entrants = bool(data.entrants) and (is_ranking or is_nist)
    results = evaluate(list(METHODS), data, scorer=scorer, entrants=entrants, **options)
    tables = {"Every method, against lead": results.table("lead")}
    if 0 < results.rows["update"].mean() < 1:
        tables["Update sets only"] = results.updates().table("lead")
    if name in _HALVED:
        untuned = results.rows["topic"].isin([topic.id for topic in load(name, split="test")])
        tables["Only the topics that nothing was tuned on"] = Results(results.rows[untuned]).table(
            "lead"
        )
    if len(beside := beside_published(results, name)):
        tables["Beside published figures"] = beside

    folder.mkdir(parents=True, exist_ok=True)
    if not is_ranking:
        found = experiments.run(data, **options)
        write_atomically(folder / stored.EXPERIMENTS, to_csv(found.round(6)))
        for key, view in found[["experiment", "view"]].drop_duplicates().to_numpy():
            if view == "all" or key not in experiments.BELL:
                title = experiments.EXPERIMENTS[key].title + " (update sets only)" * (view != "all")
                tables[title] = experiments.table(found, key, view)
    rounded = dataclasses.replace(results, rows=results.rows.round(6))
    rounded.save(folder / stored.SCORES, summaries=False)
    sections = [f"## {title}\n\n{to_markdown(table)}" for title, table in tables.items()]
    write_atomically(folder / "README.md", "\n".join([f"# {name}\n\n{_GENERATED}\n", *sections]))
    for title, table in list(tables.items())[: None if is_nist else 1]:
        yield f"\n{name}: {title}\n{to_text(table)}"


def _overview(folder: Path) -> str:
    names = sorted(path.parent.name for path in folder.glob(f"*/{stored.SCORES}"))
    tables = {name: stored.scores(name, folder).table() for name in names}
    recall = {
        name: table.apply(lambda row: f"{row['rouge-2']:.4f} / {row['rouge-su4']:.4f}", axis=1)
        for name, table in tables.items()
    }
    ranked = [name for name in names if "rank" in tables[name]]
    main = pd.DataFrame({n: recall[n] for n in names if not n.endswith("-entrants")}, list(METHODS))
    ranks = pd.DataFrame([_standing(tables[name], recall[name]) for name in ranked], ranked)
    ablation = stored.across_corpora("coverage", folder=folder)[1:].map("{:+.1f}%".format)
    parts = [f"# Results\n\n{_GENERATED}\n", "## ROUGE-2 / ROUGE-SU4 recall\n", to_markdown(main)]
    parts += ["## coverage among the entrants, by ROUGE-2 recall\n", to_markdown(ranks)]
    parts += ["## Change in ROUGE-2 recall without each part of coverage\n", to_markdown(ablation)]
    parts += ["## Full tables\n", *(f"- [{name}]({name}/README.md)" for name in names)]
    figures = sorted((folder / "figures").glob("*.png"))
    parts += ["\n## Figures\n", *(f"![{path.stem}](figures/{path.name})\n" for path in figures)]
    return "\n".join(parts)


def _standing(table: pd.DataFrame, recall: pd.Series) -> dict[str, object]:
    entrants = table[~table.index.isin(list(METHODS)) & table["rank"].notna()]
    best = entrants["rouge-2"].idxmax()
    return {
        "coverage": recall["coverage"],
        "rank": f"{table['rank']['coverage']} of {len(entrants) + 1}",
        "best entrant": f"{best}: {recall[best]}",
    }
