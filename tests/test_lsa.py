"""`lsalab.LSA`: Deerwester's example, independent oracles, and scikit-learn's protocol."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

import lsalab
from lsalab import LSA, Document, InputError, bundled
from lsalab.document import Passage
from lsalab.latent import readable_irr

# Deerwester, Dumais, Furnas, Landauer and Harshman 1990.
TITLES = [
    "Human machine interface for Lab ABC computer applications",
    "A survey of user opinion of computer system response time",
    "The EPS user interface management system",
    "System and human system engineering testing of EPS",
    "Relation of user-perceived response time to error measurement",
    "The generation of random, binary, unordered trees",
    "The intersection graph of paths in trees",
    "Graph minors IV: Widths of trees and well-quasi-ordering",
    "Graph minors: A survey",
]
REVIEWS = pd.read_csv(bundled.SAMPLE / "reviews.csv")
TEXTS = list(REVIEWS["text"].dropna())


def test_deerwesters_singular_values():
    lsa = LSA(weighting="count", min_texts=2).fit(TITLES)
    assert lsa.space_.A.shape == (12, 9)
    published = [3.34, 2.54, 2.35, 1.64, 1.50, 1.31, 0.85, 0.56, 0.36]
    assert lsa.singular_values_.round(2).tolist() == published


@pytest.mark.parametrize("settings", [{}, {"weighting": "count", "min_texts": 2}, {"q": 2}])
def test_titles_are_found_that_share_no_word_with_the_query(settings):
    lsa = LSA(2, **settings).fit(TITLES)
    nearest = lsa.nearest_documents("human computer interaction", 5)
    assert {title for title, _ in nearest} == set(TITLES[:5])
    assert min(cosine for _, cosine in nearest) > 0.8
    assert not {"graph", "trees", "user"} & dict(lsa.nearest_terms("Users", 6)).keys()
    assert "graph" in lsa.words(3)[1]


def textbook_matrix(texts, terms, weighting):
    counter = CountVectorizer(vocabulary=terms, token_pattern=r"[a-z0-9]+")
    C = counter.transform(texts).toarray().T.astype(float)
    if weighting == "count":
        return C
    p, n = C / C.sum(axis=1, keepdims=True), np.count_nonzero(C.any(axis=0))
    entropy = 1 + np.sum(p * np.log(np.where(p > 0, p, 1)), axis=1) / np.log(n)
    idf = np.log((n + 1) / (np.count_nonzero(C, axis=1) + 0.5))
    A = np.log(1 + C) * (idf if weighting == "tf-idf" else entropy)[:, None]
    return A / np.maximum(np.linalg.norm(A, axis=0), 1e-300)


@pytest.mark.parametrize("weighting", ["count", "tf-idf", "log-entropy"])
@pytest.mark.parametrize("k", [10, 100])
def test_agrees_with_lapack(weighting, k):
    lsa = LSA(k, weighting=weighting, stemmer="none").fit(TEXTS)
    A = textbook_matrix(TEXTS, lsa.terms_, weighting)
    np.testing.assert_allclose(lsa.space_.A.toarray(), A, atol=1e-12)
    _, S, Vt = np.linalg.svd(A, full_matrices=False)
    np.testing.assert_allclose(lsa.singular_values_, S[:k], rtol=1e-9)
    np.testing.assert_allclose(abs(lsa.transform(TEXTS)[:, :8]), abs(Vt.T * S)[:, :8], atol=1e-5)


def test_irr_agrees_with_the_pseudo_code():
    lsa = LSA(5, q=4, stemmer="none").fit(TEXTS)
    U = readable_irr(textbook_matrix(TEXTS, lsa.terms_, "log-entropy"), 4, 5)
    np.testing.assert_allclose(abs(lsa.components_ @ U), np.eye(5), atol=1e-4)


def test_nearest_terms_are_cosines_between_rows_of_the_reduced_matrix():
    lsa = LSA(20).fit(TEXTS)
    U, S, Vt = np.linalg.svd(lsa.space_.A.toarray(), full_matrices=False)
    rows = dict(zip(lsa.terms_, U[:, :20] * S[:20] @ Vt[:20], strict=True))
    own = rows["battery"] / np.linalg.norm(rows["battery"])
    for term, cosine in lsa.nearest_terms("batteries", 5):
        assert cosine == pytest.approx(own @ rows[term] / np.linalg.norm(rows[term]), abs=1e-4)


@pytest.mark.parametrize(
    "name",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_no_attributes_set_in_init",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_mixin_order",
        "check_valid_tag_types",
        "check_do_not_raise_errors_in_init_or_set_params",
    ],
)
def test_scikit_learns_checks_that_need_no_numeric_input(name):
    getattr(estimator_checks, name)("LSA", LSA())


def test_in_a_pipeline_under_grid_search():
    reviews = REVIEWS[REVIEWS["subject"].isin(["battery", "cleaning", "delivery"])]
    grid = {"lsa__dimensions": [1, 10], "lsa__q": [0, 3]}
    search = GridSearchCV(make_pipeline(LSA(), LogisticRegression(C=100)), grid, cv=3)
    search.fit(reviews["text"], reviews["subject"])
    assert search.best_params_["lsa__dimensions"] == 10
    assert search.best_score_ > 0.85


def test_a_tables_column_with_gaps_gives_named_columns_and_keeps_its_rows():
    for column in ("text", ["text"]):
        steps = ColumnTransformer([("t", LSA(3), column)]).set_output(transform="pandas")
        vectors = steps.fit_transform(REVIEWS)
        assert list(vectors) == ["t__lsa0", "t__lsa1", "t__lsa2"]
        assert not vectors[REVIEWS["text"].isna()].to_numpy().any()


def test_pickles_and_clones():
    lsa = LSA(5).fit(TEXTS)
    copy = pickle.loads(pickle.dumps(lsa))
    np.testing.assert_array_equal(copy.transform(["hot plug"]), lsa.transform(["hot plug"]))
    assert copy.nearest_documents("hot plug") == lsa.nearest_documents("hot plug")
    with pytest.raises(NotFittedError):
        clone(lsa).nearest_terms("plug")


def test_new_text_is_stemmed_and_unknown_words_weigh_nothing():
    lsa = LSA(3).fit(iter(TITLES))
    unseen, seen, unknown, empty = lsa.transform(["Surveying zebras", "survey", "zebra", ""])
    np.testing.assert_allclose(unseen, seen)
    assert seen.any() and not unknown.any() and not empty.any()


def test_a_topic_leaves_out_what_is_set_aside_and_names_its_documents():
    passages = [Passage("Otters fish. Otters swim."), Passage("Zebra Press, 1990.", "reference")]
    documents = [Document.from_passages(passages, "a.pdf"), Document("b.txt", "Herons fish.")]
    for source in (documents, lsalab.Topic(documents)):
        lsa = LSA().fit(source)
        assert lsa.terms_ == ["fish", "herons", "otters", "swim"]
        assert lsa.nearest_documents("otter")[0].label == "a.pdf"
    by_sentence = LSA(unit="sentence")
    assert by_sentence.fit_transform(documents).shape == (2, 3)
    assert by_sentence.nearest_documents("swimming")[0].label == "Otters swim."


def test_each_text_is_read_in_its_own_language():
    german = "Die Häuser am Fluss sind alt, und das Haus an der Brücke ist noch älter als sie."
    lsa = LSA().fit([german, "The houses by the river are old, and the one by the bridge is not."])
    assert not {"und", "the"} & set(lsa.terms_)
    assert len({"haus", "häuser"} & set(lsa.terms_)) == 1


@given(st.lists(st.text("ab c.", max_size=12), max_size=6), st.sampled_from([0, 3]))
def test_fit_transform_equals_transform_on_any_small_input(texts, q):
    lsa, texts = LSA(4, q=q, language="en"), ["ab ab cab", *texts]
    np.testing.assert_allclose(lsa.fit_transform(texts), lsa.transform(texts), atol=1e-9)
    assert lsa.transform(texts).any()


@pytest.mark.parametrize(
    ("settings", "X", "message"),
    [
        ({}, "reports/", "read_topic"),
        ({}, [Path("a.txt")], "never paths"),
        ({}, [], "no texts"),
        ({}, ["the", "of 12"], "no words"),
        ({"min_texts": 2}, ["cats", "dogs"], "2 of them share"),
        ({}, REVIEWS, "one column"),
        ({}, [["cats"]], "item 1"),
        ({"dimensions": 0}, TITLES, "dimensions"),
        ({"dimensions": 2.5}, TITLES, "dimensions"),
        ({"q": float("nan")}, TITLES, "q must"),
        ({"weighting": "bm25"}, TITLES, "log-entropy"),
        ({"unit": "page"}, TITLES, "passage"),
    ],
)
def test_bad_input(settings, X, message):
    with pytest.raises(InputError, match=message):
        LSA(**settings).fit(X)


def test_an_unknown_query_says_so_and_a_text_stays_text():
    lsa = LSA(2).fit([*TITLES, "<b>trees</b>"])
    with pytest.raises(InputError, match="zebra"):
        lsa.nearest_terms("zebra")
    assert "&lt;b&gt;trees" in lsa.nearest_documents("trees")._repr_html_()


@pytest.mark.parametrize(
    ("words", "terms"),
    [
        ("universe university", 2),
        ("experiment experience animal animation news new organ organization", 8),
        ("city cities run running stop stopped stops box boxes", 4),
    ],
)
def test_only_a_words_inflections_are_one_term(words, terms):
    assert len(LSA().fit(words.split()).terms_) == terms


def test_similarity_is_the_cosine_of_the_vectors():
    lsa = LSA(3).fit(TITLES)
    V = lsa.transform(TITLES)
    V /= np.linalg.norm(V, axis=1, keepdims=True)
    assert lsa.similarity(TITLES[0], TITLES[6]) == pytest.approx(V[0] @ V[6])
    assert lsa.similarity(TITLES).to_numpy() == pytest.approx(V @ V.T)
    table = lsa.similarity(TITLES[0], TITLES[1:3])
    assert (list(table.index), list(table)) == (TITLES[:1], TITLES[1:3])
    with pytest.warns(lsalab.Notice, match="'zebra' is not in"):
        assert lsa.similarity(["graph", "zebra"], ["trees"])["trees"].isna().tolist() == [0, 1]
    with pytest.raises(InputError, match="two texts"):
        lsa.similarity("graph")


def test_coherence_is_the_mean_over_neighbouring_sentences():
    lsa = LSA(3).fit(TITLES)
    a, b, c = "The user likes the system.", "The interface is human.", "A graph has trees."
    expected = (lsa.similarity(a, b) + lsa.similarity(b, c)) / 2
    assert lsa.coherence(f"{a} {b} {c} Zebras graze there.") == pytest.approx(expected)
    with pytest.raises(InputError, match="two neighbouring"):
        lsa.coherence(a)


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("otters", "too rare"),
        ("cafe", "accent from these texts' 'café'"),
        ("rôles", "accent from these texts' 'role'"),
        ("the", "stop word"),
        ("town", "spread evenly"),
        ("zebra", "not in these texts"),
        ("?", "no word"),
    ],
)
def test_a_word_without_a_vector_is_told_the_cause(word, cause):
    texts = ["the town café", "town café otter", "town role", "a role in town"]
    with pytest.raises(InputError, match=cause):
        LSA(2, min_texts=2, language="en").fit(texts).nearest_terms(word)


def test_a_word_outside_the_kept_dimensions_has_no_neighbours():
    with pytest.raises(InputError, match="none of the 1 dimensions"):
        LSA(1).fit(["cats purr", "cats nap", "ships sail"]).nearest_documents("ship")
