"""`themes` and `LSA` against their peers, for speed and for agreement with known groups.

`python -m benchmarks.meaning [FOLDER]` prints both tables. FOLDER holds CSV files with the columns
`text` and `label`; by default it is `themes` under LSALAB_DATA.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

import lsalab
from benchmarks import inputs
from benchmarks.timing import Row, at_best_threads, process, race, seconds, shown
from lsalab.datasets.locations import data_home

_COUNT, _DIMENSIONS = 8, 100


def scikit_learn_vectors(texts: list[str], min_texts: int = 1) -> Any:
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfVectorizer

    weights = TfidfVectorizer(stop_words="english", min_df=min_texts).fit_transform(texts)
    return TruncatedSVD(_DIMENSIONS, random_state=0).fit_transform(weights)


def scikit_learn_themes(path: Path, count: int, starts: int) -> Any:
    """It gives labels only: no words and no quotations."""
    from sklearn.cluster import KMeans
    from sklearn.preprocessing import normalize

    vectors = normalize(scikit_learn_vectors(list(pd.read_csv(path)["text"]), 2))
    return KMeans(count, n_init=starts, random_state=0).fit_predict(vectors)


def gensim_lsi(texts: list[str]) -> Any:
    from gensim.corpora import Dictionary
    from gensim.models import LsiModel, TfidfModel
    from gensim.parsing.preprocessing import STOPWORDS
    from gensim.utils import simple_preprocess

    words = [[word for word in simple_preprocess(text) if word not in STOPWORDS] for text in texts]
    dictionary = Dictionary(words)
    bags = [dictionary.doc2bow(each) for each in words]
    return LsiModel(TfidfModel(bags)[bags], _DIMENSIONS, dictionary, random_seed=0)


def _sentences(size: int) -> list[str]:
    return list(lsalab.Topic(inputs.news(size + size // 20)).sentences.texts[:size])


def fitting() -> Iterator[Row]:
    articles = [document.text for document in inputs.news(60_000)]
    for texts, unit in (
        (_sentences(1000), "sentences"),
        (_sentences(30_000), "sentences"),
        (articles, "articles"),
    ):
        work = f"LSA.fit, {_DIMENSIONS} dimensions, {len(texts):,} {unit}"
        ours = seconds(lambda t=texts: lsalab.LSA(_DIMENSIONS).fit(t))
        yield race(work, "gensim LsiModel", ours, at_best_threads(lambda t=texts: gensim_lsi(t)), 2)
        theirs = at_best_threads(lambda t=texts: scikit_learn_vectors(t))
        yield race(work, "TfidfVectorizer, TruncatedSVD", ours, theirs, 1)


def grouping() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "rows.csv")
        for size in (3000, 100_000):
            pd.DataFrame({"text": _sentences(size)}).to_csv(path, index=False)
            ours = seconds(lambda: lsalab.themes(path, _COUNT))
            work = f"themes, {size:,} rows, count given"
            for starts, peer in ((1, "one start"), (10, "ten starts")):
                theirs = at_best_threads(lambda s=starts: scikit_learn_themes(path, _COUNT, s))
                yield race(work, f"TF-IDF, TruncatedSVD, k-means with {peer}", ours, theirs, 2)
        usage = process("-m", "lsalab", "themes", path, runs=1)
        yield {
            "work": f"lsalab themes, {size:,} rows, count chosen, whole process",
            "against": "",
            "lsalab": f"{shown(usage.seconds)}, {usage.megabytes:.0f} MB",
            "peer": "",
            "ratio": "",
            "goal": "30 s, 2 GB",
        }


def races() -> Iterator[Row]:
    yield from fitting()
    yield from grouping()


def agreement(folder: Path | None = None) -> Iterator[Row]:
    """Normalized mutual information with each file's labels, and then the means."""
    from sklearn.metrics import normalized_mutual_info_score as nmi

    folder = folder or data_home() / "themes"
    scores = []
    for path in sorted(folder.glob("*.csv")):
        truth = pd.read_csv(path)["label"]
        count, chosen = truth.nunique(), lsalab.themes(path, text_column="text")
        labels = {
            "scikit-learn": scikit_learn_themes(path, count, 10),
            "q = 0": lsalab.themes(path, count, text_column="text", q=0).labels,
            "count given": lsalab.themes(path, count, text_column="text").labels,
            "count chosen": chosen.labels,
        }
        scores.append({name: nmi(truth, found) for name, found in labels.items()})
        sizes = {
            "set": path.stem,
            "rows": len(truth),
            "labels": count,
            "themes chosen": len(chosen),
        }
        yield sizes | {name: f"{score:.3f}" for name, score in scores[-1].items()}
    if scores:
        means = {name: f"{mean:.3f}" for name, mean in pd.DataFrame(scores).mean().items()}
        yield dict.fromkeys(sizes, "") | {"set": "mean"} | means


if __name__ == "__main__":
    for rows in (agreement(*map(Path, sys.argv[1:2])), races()):
        print(pd.DataFrame(rows).to_string(index=False), end="\n\n")
