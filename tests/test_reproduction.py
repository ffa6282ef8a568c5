"""The stored DUC scores, and the verdicts on the papers' findings."""

import shutil

import pandas as pd
import pytest
from support import ROOT

from lsalab.evaluation import experiments, formatting, reproduction, stored
from lsalab.evaluation.published import beside_published


def test_the_origin_is_shown_wherever_the_figures_are():
    results = stored.scores("duc2007-update")
    for table in (
        results.table(),
        results.updates().table(),
        beside_published(results, "duc2007-update"),
        experiments.table(stored.experiments("duc2006"), "entities"),
        stored.across_corpora("coverage"),
        stored.bell_steps(),
        reproduction.findings(),
        reproduction.headline(),
    ):
        for shown in (repr(table), formatting.to_html(table)):
            assert "lsalab 0.2.0" in shown
            assert "no agreement with NIST" in shown


@pytest.mark.parametrize("name", stored.PAPER_CORPORA)
def test_every_experiment_displays_even_if_it_was_not_run(name):
    found = stored.experiments(name).query("experiment != 'unstated'")
    shown = {n: formatting.to_text(experiments.table(found, n)) for n in experiments.EXPERIMENTS}
    missing = {n for n, text in shown.items() if "has not been run" in text}
    assert missing == {"unstated"}
    assert name in stored.across_corpora("unstated")


@pytest.mark.parametrize("name", stored.PAPER_CORPORA)
def test_nists_own_scores_of_its_entrants_are_met(name):
    table = (
        beside_published(stored.scores(name), name).query("source.str.startswith('NIST')").dropna()
    )
    assert len(table) == 4
    assert table["lsalab"].tolist() == pytest.approx(table["published"].tolist(), abs=0.001)


@pytest.mark.parametrize(
    ("score", "p", "verdict"),
    [(0.1, 0.01, "held"), (0.05, 0.01, "did not hold"), (0.1, 0.06, "within noise")],
)
def test_a_verdict_follows_the_stored_scores(tmp_path, score, p, verdict):
    shutil.copytree(ROOT / "results" / "duc2006", tmp_path / "duc2006")
    found = pd.read_csv(tmp_path / "duc2006" / "experiments.csv")
    found.loc[found["variant"] == "one bag", ["rouge-2", "p"]] = score, p
    found.to_csv(tmp_path / "duc2006" / "experiments.csv", index=False)
    row = reproduction.findings("Bell", tmp_path).filter(like="§4.1:", axis=0).iloc[0]
    assert (row["verdict"], row["paper"]) == (verdict, "+2.8% / – / +2.5%")


@pytest.mark.parametrize(
    ("table", "page"),
    [(reproduction.headline, "docs/reproduction.md"), (reproduction.findings, "results/README.md")],
)
def test_the_docs_show_the_computed_tables(table, page):
    assert formatting.to_markdown(table()).split("\n\n")[0] in (ROOT / page).read_text("utf-8")
