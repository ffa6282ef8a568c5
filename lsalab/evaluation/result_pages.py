"""The Markdown pages of a results folder, made from the scores stored in it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pandas as pd

from lsalab.evaluation import experiments, reproduction, stored
from lsalab.evaluation.formatting import to_markdown
from lsalab.evaluation.published import beside_published
from lsalab.evaluation.results import Results
from lsalab.evaluation.systems import METHOD
from lsalab.support.output import opens_with

RANKING = "-entrants"
_OTHERS = ("answers", "benchmarks")
_GENERATED = "Written by `lsalab results`; do not edit."
_OPENING = f"{_GENERATED} Brackets hold 95% bootstrap intervals.\n"

is_page = opens_with(rf"# .*\n\n{_GENERATED}")


def dataset_tables(
    name: str, results: Results, found: pd.DataFrame | None, untuned: Iterable[str] = ()
) -> dict[str, pd.DataFrame]:
    """By title. `found` is what `experiments.run` gave, and `untuned` are topics' ids."""
    tables = {"Every method, against lead": results.table("lead")}
    if 0 < results.rows["update"].mean() < 1:
        tables["Update sets only"] = results.updates().table("lead")
    if untuned:
        rest = replace(results, rows=results.rows[results.rows["topic"].isin(untuned)])
        tables["Only the topics that nothing was tuned on"] = rest.table("lead")
    if len(beside := beside_published(results, name)):
        tables["Beside published figures"] = beside
    if found is not None:
        for key, view in found[["experiment", "view"]].drop_duplicates().to_numpy():
            title = experiments.EXPERIMENTS[key].title
            if view == "all":
                tables[title] = experiments.table(found, key)
            elif key not in experiments.BELL:
                tables[f"{title} (update sets only)"] = experiments.table(found, key, view)
    return tables


def dataset_page(name: str, origin: str, tables: dict[str, pd.DataFrame]) -> str:
    return "\n".join([f"# {name}\n", _OPENING, origin, *_sections(tables)])


def _sections(tables: dict[str, pd.DataFrame]) -> list[str]:
    return [f"## {title}\n\n{to_markdown(table)}" for title, table in tables.items() if len(table)]


def overview(folder: Path, figures: Iterable[str]) -> str:
    """The papers' own data comes first. A method that a stored run lacks has an empty cell."""
    own = (page.parent for page in folder.glob("*/README.md") if page.is_file() and is_page(page))
    present = sorted(each.name for each in own if (each / stored.SCORES).is_file())
    names = sorted(present, key=lambda name: name not in stored.PAPER_CORPORA)
    recall, standings = {}, {}
    for name in names:
        results = stored.scores(name, folder)
        table, kinds = results.table(), results.rows.groupby("method", sort=False)["kind"].first()
        cells = table.apply(lambda row: f"{row['rouge-2']:.4f} / {row['rouge-su4']:.4f}", axis=1)
        if not name.endswith(RANKING):
            recall[name] = cells[kinds == METHOD]
        if "rank" in table:
            best = table.loc[results.entrants, "rouge-2"].idxmax()
            standings[name] = {
                "coverage": cells["coverage"],
                "rank": f"{table['rank']['coverage']} of {len(results.entrants) + 1}",
                "best entrant": f"{best}: {cells[best]}",
            }
    methods = dict.fromkeys(m for each in reversed(recall.values()) for m in each.index)
    ablation = stored.across_corpora("coverage", folder=folder)[1:]
    tables = {}
    if set(stored.PAPER_CORPORA) <= set(stored.corpora(folder)):
        tables["The papers' figures beside lsalab's"] = reproduction.headline(folder)
        tables["The papers' findings"] = reproduction.findings(folder=folder)
    tables |= {
        "ROUGE-2 / ROUGE-SU4 recall": pd.DataFrame(recall, list(methods)),
        "coverage among the entrants, by ROUGE-2 recall": pd.DataFrame(standings).T,
        "Change in ROUGE-2 recall without each part of coverage": ablation.map(
            "{:+.1f}%".format, na_action="ignore"
        ),
    }
    for table in tables.values():
        table.attrs["notices"] = []
    parts = ["# Results\n", _OPENING, *(f"- {line}" for line in stored.origins(names, folder)), ""]
    parts += [*_sections(tables), "## Full tables\n"]
    parts += [f"- [{name}]({name}/README.md)" for name in names]
    parts += [f"- [{page}]({page}.md)" for page in _OTHERS if (folder / f"{page}.md").is_file()]
    parts += ["\n## Figures\n", *(f"![{name}](figures/{name}.png)\n" for name in figures)]
    return "\n".join(parts)
