"""What each experiment compares: those of both papers, and the ablation of `coverage`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from lsalab.coverage import Coverage
from lsalab.matrix import DAMPENERS
from lsalab.methods.classical import GongLiu, VectorLength
from lsalab.methods.lsi import QUOTATIONS, Cosine, QueryLSI
from lsalab.methods.sutler import Sutler, Sutler51
from lsalab.selection.method import Method


@dataclass(frozen=True)
class Experiment:
    """Each variant is compared with the first. Bell reports F; DUC, TAC and SUTLER, recall."""

    title: str
    finding: str
    variants: dict[str, Method]
    measure: str = "f1"
    axes: tuple[str, ...] = ()  # settings to give as columns, for plotting


def _vary(base: Method, setting: str, values: Iterable[Any], name: str = "{}") -> dict[str, Method]:
    return {name.format(value): base.set(**{setting: value}) for value in values}


FINAL = QueryLSI()
# The paper names what it improved on one section at a time; this undoes all of those but the
# margin, whose first value it does not give.
BASELINE = QueryLSI(
    bag_query=False,
    ngram_max=0,
    entity_boost=0,
    dampener="raw",
    stemmer="plural",
    keep_stop_words=False,
    rank_rule="mass",
    quotations="allow",
    refuse_pronouns=False,
    max_overlap=1,
)

BELL = {
    "final": Experiment(
        "Bell §1: from the baseline to the final system",
        "Gains of 11%, 33% and 19% in ROUGE-1, -2 and -SU4.",
        {"baseline": BASELINE, "final system": FINAL},
    ),
    "baseline-margin": Experiment(
        "Bell §1 and §4.6: a baseline without the tuned margin",
        "The baseline's margin is not given; 12 words was tuned later.",
        {
            "baseline, no margin": BASELINE.set(margin=0),
            "baseline": BASELINE,
            "final system": FINAL,
        },
    ),
    "rank": Experiment(
        "Bell §3.5: the rule for k",
        "85% of the mass gave k near 0.6d, and a fixed 0.6d did slightly better.",
        {
            "85% of mass": FINAL.set(rank_rule="mass"),
            "85% of energy": FINAL.set(rank_rule="energy"),
            "k = 0.6d": FINAL,
        },
    ),
    "fraction": Experiment(
        "Bell §3.5: k as a fraction of d",
        "0.6 was the best factor.",
        _vary(FINAL, "fraction", (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 1.0), "k = {}d"),
        axes=("fraction",),
    ),
    "vectors": Experiment(
        "Bell §2.2 and §3.5: which vectors are compared",
        "The text says V, and appends the query; neither choice was tested.",
        {
            "ΣV": FINAL,
            "V": FINAL.set(power=0),
            "ΣV, query folded in": FINAL.set(fold_in=True),
            "no SVD": Cosine(),
        },
    ),
    "bagging": Experiment(
        "Bell §4.1: query bagging",
        "One bag gained 2.8% in ROUGE-1 and 2.5% in ROUGE-SU4.",
        {"separate queries": FINAL.set(bag_query=False), "one bag": FINAL},
    ),
    "ngrams": Experiment(
        "Bell §4.2: query n-grams",
        "5-grams alone were best.",
        {"none": FINAL.set(ngram_max=0), **_vary(FINAL, "ngram_min", (2, 3, 4, 5), "{} to 5")},
    ),
    "entities": Experiment(
        "Bell §4.3, Table 2: entity boost",
        "×4 was best in ROUGE-1 and -SU4, and ×3 in ROUGE-2.",
        _vary(FINAL, "entity_boost", (1, 2, 3, 4, 5, 0), "x{}"),
    ),
    "dampening": Experiment(
        "Bell §4.4, Table 1: dampeners",
        "The square root was best, 0.26% above raw counts in ROUGE-2.",
        _vary(FINAL, "dampener", ["raw", *DAMPENERS]),
    ),
    "stemming": Experiment(
        "Bell §4.5: stemming",
        "Porter's stemmer gained 1.28% in ROUGE-2 over a simple one.",
        _vary(FINAL, "stemmer", ("plural", "porter", "snowball", "none")),
    ),
    "stop-words": Experiment(
        "Bell §4.5: stop words",
        "Keeping them gained 4.61% in ROUGE-2.",
        {"removed": FINAL.set(keep_stop_words=False), "kept": FINAL},
    ),
    "margin": Experiment(
        "Bell §4.6: word count margin",
        "Precision and recall met at 12 words.",
        _vary(FINAL, "margin", (0, 6, 12, 18, 24), "{} words"),
    ),
    "length": Experiment(
        "Bell §4.6: sentence length filter",
        "Aggressive limits lowered ROUGE-2, so none was used.",
        {
            "any length": FINAL,
            **_vary(FINAL, "min_length", (10, 20), "{} words or more"),
            **_vary(FINAL, "max_length", (20, 40), "{} words or fewer"),
        },
    ),
    "quotations": Experiment(
        "Bell §4.7: quotations, from the baseline system",
        "Refusing them raised ROUGE-1 from 0.35246 to 0.35802; keeping only quoted text did not.",
        _vary(BASELINE, "quotations", ["allow", *QUOTATIONS]),
    ),
    "overlap": Experiment(
        "Bell §4.8: trigram redundancy",
        "The peak was at 60 to 65%, over a range of 2.3% in ROUGE-2.",
        _vary(FINAL, "max_overlap", (1.0, 0.4, 0.5, 0.6, 0.65, 0.7, 0.8), "{:.0%}"),
    ),
    "pronouns": Experiment(
        "Bell §4.9: opening pronouns",
        "Refusing them gained 0.23% in ROUGE-2.",
        {"allowed": FINAL.set(refuse_pronouns=False), "refused": FINAL},
    ),
}

GRID_THRESHOLDS, GRID_QS = (0.7, 0.8, 0.9, 0.95), (0, 1, 2, 3, 5)


def _grid(base: Sutler) -> dict[str, Method]:
    return {
        f"threshold {threshold}, q = {q}": base.set(threshold=threshold, beta=q)
        for threshold in GRID_THRESHOLDS
        for q in GRID_QS
    }


SUTLER = {
    "classical": Experiment(
        "SUTLER §3.1: Gong and Liu against vector length",
        "Vector length was significantly better, on single documents.",
        {
            "gong-liu": GongLiu(),
            "vector-length": VectorLength(),
            "no query weight": VectorLength(query_weight=1),
        },
        "recall",
    ),
    "runs": Experiment(
        "SUTLER §5: runs 25 and 51, and other readings of run 25",
        "Run 25 ranked above run 51; the query boost was a slight improvement.",
        {
            "run 25": Sutler(),
            "run 51": Sutler51(),
            "no query boost": Sutler(query_boost=0),
            "eq. 3 as printed": Sutler(entropy="1+H"),
            "q = 0": Sutler(beta=0),
            "AUTO-SCALE": Sutler(alpha=3.5, beta=0),
            "no deflation": Sutler(deflation=False),
        },
        "recall",
    ),
    "unstated": Experiment(
        "SUTLER: run 25 without what lsalab adds to the paper",
        "Neither stemming nor a word count margin is mentioned.",
        {
            "run 25": Sutler(),
            "no stemming": Sutler(stemmer="none"),
            "no margin": Sutler(margin=0),
            "neither": Sutler(stemmer="none", margin=0),
        },
        "recall",
    ),
    "grid-25": Experiment(
        "SUTLER §5.1: threshold and q, against ‖A‖²",
        "ROUGE-2 was highest at 0.8 and q = 3.",
        _grid(Sutler()),
        "recall",
        ("threshold", "beta"),
    ),
    "grid-51": Experiment(
        "SUTLER §5.1: threshold and q, against ‖R⁽¹⁾‖²",
        "ROUGE-SU4 was highest at 0.9 and q = 3.",
        _grid(Sutler51()),
        "recall",
        ("threshold", "beta"),
    ),
}

_WITHOUT: dict[str, dict[str, Any]] = {
    "answers first": {"answer_first": False},
    "latent step": {"latent": 0},
    "sharpening": {"sharpening": 0},
    "neighbours": {"context": 0},
    "document relevance": {"document_focus": 0},
    "lead bonus": {"lead_bonus": 0},
    "personal discount": {"personal_weight": 1},
    "novelty discount": {"novelty": 0},
    "single words": {"word_weight": 0},
    "stop pair discount": {"stop_pair_weight": 1},
    "singleton discount": {"singleton_weight": 1},
    "decay": {"decay": 1},
    "readability": {"readable": False},
}
COVERAGE = Experiment(
    "What each part of coverage is worth",
    "",
    {"coverage": Coverage()} | {f"no {part}": Coverage(**s) for part, s in _WITHOUT.items()},
    "recall",
)
EXPERIMENTS = {**BELL, **SUTLER, "coverage": COVERAGE}
