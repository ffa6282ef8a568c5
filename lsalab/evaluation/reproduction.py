"""Both papers' findings beside lsalab's on the same data, judged from the stored scores.

docs/reproduction.md explains the verdicts.
"""

from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from lsalab import bundled
from lsalab.errors import unknown
from lsalab.evaluation import stored
from lsalab.evaluation.experiments import METRICS
from lsalab.evaluation.formatting import noted
from lsalab.evaluation.published import published
from lsalab.evaluation.significance import SIGNIFICANT, paired_p

HELD, FAILED, NOISE = "held", "did not hold", "within noise"
DATA = dict(zip(("Bell", "SUTLER"), stored.PAPER_CORPORA, strict=True))


class Claim(NamedTuple):
    """That in an `experiment` one variant does `better` than an `other`. One of the two is the
    experiment's first, against which each p was stored. `paper` is for a claim with no figures."""

    finding: str
    experiment: str
    better: str
    other: str
    paper: str = ""
    slight: bool = False  # the paper says that the gain is not significant


_BELL = (
    Claim("§1: the final system beats the baseline", "final", "final system", "baseline"),
    Claim("§3.5: k = 0.6d beats 85% of the mass", "rank", "k = 0.6d", "85% of mass"),
    # With every dimension kept, cosines are those of the raw columns.
    Claim(
        "§3.5: k = 0.6d beats keeping every dimension", "vectors", "ΣV", "no SVD", "0.6 was best"
    ),
    Claim("§4.1: one query bag beats separate queries", "bagging", "one bag", "separate queries"),
    Claim("§4.2: query 5-grams help", "ngrams", "5 to 5", "none", "a gain"),
    Claim("§4.3: entities ×4 beat ×1", "entities", "x4", "x1"),
    Claim("§4.4: square roots beat raw counts", "dampening", "sqrt", "raw"),
    Claim("§4.5: Porter's stemmer beats a simple one", "stemming", "porter", "plural"),
    Claim("§4.5: keeping stop words helps", "stop-words", "kept", "removed"),
    Claim(
        "§4.6: any length beats a 20-word cap",
        "length",
        "any length",
        "20 words or fewer",
        "a gain",
    ),
    Claim("§4.7: refusing quotations helps the baseline", "quotations", "refuse", "allow"),
    Claim("§4.8: refusing 60% trigram overlap helps", "overlap", "60%", "100%", "a gain"),
    Claim("§4.9: refusing opening pronouns helps", "pronouns", "refused", "allowed"),
)
_LOOSEST = "threshold 0.7, q = 0"
_SUTLER = (
    Claim(
        "§3.1: vector length beats Gong and Liu",
        *("classical", "no query weight", "gong-liu", "significant, on single documents"),
    ),
    Claim("§5.1: IRR with q = 3 beats the SVD", "runs", "run 25", "q = 0", "q = 3 was best"),
    Claim(
        "§5.1: run 25's setting beats 0.7 with q = 0",
        *("grid-25", "threshold 0.8, q = 3", _LOOSEST, "best in ROUGE-2"),
    ),
    Claim(
        "§5.1: run 51's setting beats 0.7 with q = 0",
        *("grid-51", "threshold 0.9, q = 3", _LOOSEST, "best in ROUGE-SU4"),
    ),
    Claim("§5.1: run 25 beats run 51 in ROUGE-2", "runs", "run 25", "run 51", "4th against 7th"),
    Claim(
        "footnote 6: the query boost helps only slightly",
        *("runs", "run 25", "no query boost", "not significant"),
        slight=True,
    ),
)
_CLAIMS = {"Bell": _BELL, "SUTLER": _SUTLER}
_FINDINGS_KEY = (
    "Changes are in ROUGE-1 / ROUGE-2 / ROUGE-SU4: F on DUC 2006 for Bell, and recall on the DUC "
    "2007 update task for SUTLER. p is for ROUGE-2, with Holm's correction within each experiment."
)
_HEADLINE_KEY = (
    "A score held if the paper's lies in lsalab's 95% interval. Another rank is within noise if "
    "the score of the entrant at the paper's rank does."
)


def findings(paper: str | None = None, folder: Path = bundled.RESULTS) -> pd.DataFrame:
    """A row for each finding of "Bell" or "SUTLER", or of both, with its `verdict`.

    Examples
    --------
    >>> findings("Bell").loc["Bell §4.4: square roots beat raw counts", "verdict"]
    'held'
    """
    if paper is not None and paper not in DATA:
        raise unknown("paper", paper, DATA)
    papers = [paper] if paper else list(DATA)
    rows: dict[str, Any] = {}
    for name in papers:
        found = stored.experiments(DATA[name], folder).query("view == 'all'")
        variants = found.set_index(["experiment", "variant"])
        own = {claim.finding: _judge(claim, variants) for claim in _CLAIMS[name]}
        if name == "Bell":
            own["§4.6: recall meets precision at a margin of 12"] = _margin(folder)
        for finding in sorted(own, key=lambda each: (each[0] != "§", each.partition(":")[0])):
            rows[f"{name} {finding}"] = own[finding]
    table = pd.DataFrame(list(rows.values()), pd.Index(rows, name="finding"))
    return noted(table, stored.origins([DATA[name] for name in papers], folder), _FINDINGS_KEY)


def _judge(claim: Claim, variants: pd.DataFrame) -> dict[str, Any]:
    better, other = (variants.loc[claim.experiment, name] for name in (claim.better, claim.other))
    ours = {metric: _change(better[metric], other[metric]) for metric in METRICS}
    p = other["p"] if pd.isna(better["p"]) else better["p"]
    if claim.slight:
        verdict = FAILED if p < SIGNIFICANT else HELD
    else:
        verdict = NOISE if not p < SIGNIFICANT else HELD if ours["rouge-2"] > 0 else FAILED
    theirs = claim.paper or _changes(_reported(claim))
    return {"paper": theirs, "lsalab": _changes(ours), "p": p, "verdict": verdict}


def _reported(claim: Claim) -> dict[str, float]:
    """The paper's changes, as it gives them or else from its scores."""
    figures = published(experiment=claim.experiment).set_index(["system", "measure", "metric"])
    values, changes = figures["value"].to_dict(), {}
    for metric in METRICS:
        if (claim.better, "change", metric) in values:
            changes[metric] = values[claim.better, "change", metric]
        elif (claim.better, "f1", metric) in values:
            scores = (values[name, "f1", metric] for name in (claim.better, claim.other))
            changes[metric] = _change(*scores)
    return changes


def _change(new: float, old: float) -> float:
    return 100 * (new / old - 1) if old else float("nan")


def _changes(by_metric: dict[str, float]) -> str:
    rounded = {metric: float(f"{change:.2g}") for metric, change in by_metric.items()}
    return " / ".join(f"{rounded[m]:+g}%" if m in rounded else "–" for m in METRICS)


def _margin(folder: Path) -> dict[str, Any]:
    """The final system has that margin, so its own recall and precision are compared."""
    results = stored.scores(DATA["Bell"], folder)
    measures = ["recall", "precision"]
    recall, precision = (results.scores("rouge-2", measure)["lsi"] for measure in measures)
    (p,) = paired_p((precision - recall).to_numpy()[:, None])
    figures = published(DATA["Bell"], "comparison").query("system == 'lsi' and metric == 'rouge-2'")
    shown = "ROUGE-2: {:.4f} and {:.4f}".format
    return {
        "paper": shown(*figures.set_index("measure")["value"][measures]),
        "lsalab": shown(recall.mean(), precision.mean()),
        "p": p,
        "verdict": FAILED if p < SIGNIFICANT else HELD,
    }


def headline(folder: Path = bundled.RESULTS) -> pd.DataFrame:
    """Bell's Table 3 in F, and both papers' ranks among NIST's entrants, beside lsalab's.

    Examples
    --------
    >>> headline().loc["lsi, ROUGE-2 F on duc2006", ["paper", "verdict"]].tolist()
    ['0.0859', 'held']
    """
    rows = {}
    for dataset in DATA.values():
        results = stored.scores(dataset, folder)
        figures = published(dataset, "comparison").query("measure in ('f1', 'rank')")
        for system, metric, measure, value in figures.loc[:, "system":"value"].to_numpy():
            table = results.table(metrics=[metric], measure="f1" if measure == "f1" else "recall")
            mean, low, high = table.loc[system, [metric, f"{metric} low", f"{metric} high"]]
            if measure == "f1":
                shown = "F", f"{value:.4f}", f"{mean:.4f} [{low:.3f}, {high:.3f}]"
                verdict = HELD if low <= value <= high else FAILED
            else:
                rank = table.loc[system, "rank"]
                shown = "rank", f"{value:.0f}", str(rank)
                rival = table.loc[results.entrants, metric].nlargest(int(value)).min()
                verdict = HELD if rank == value else NOISE if low <= rival <= high else FAILED
            name = f"{system}, {metric.upper()} {shown[0]} on {dataset}"
            rows[name] = {"paper": shown[1], "lsalab": shown[2], "verdict": verdict}
    table = pd.DataFrame(list(rows.values()), pd.Index(rows, name="figure"))
    return noted(table, stored.origins(DATA.values(), folder), _HEADLINE_KEY)
