"""The stored weights are what the corpora give, and hold up on folders that they have not seen."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from support import CORPORA, need, need_model

import lsalab
from training import regression, scoring
from training.ablation import feature_costs
from training.decisions import fit_weights
from training.questions import ASKED

# The questions are read once for all of these.
pytestmark = pytest.mark.xdist_group("weights")


@pytest.fixture
def held_out():
    need((CORPORA / "asked").is_dir(), "the question sets under LSALAB_DATA")
    return scoring.held_out(lsalab.Coverage)


def test_a_yes_or_no_fit_is_logistic_regression():
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 3))
    y = X @ [1, -2, 0] + random.logistic(size=300) > 0
    cases = [
        regression.yes_or_no("s", 0, dict(zip("abc", x, strict=True)), bool(yes))
        for x, yes in zip(X, y, strict=True)
    ]
    oracle = LogisticRegression(C=1 / (2 * regression.PENALTY * len(y)), fit_intercept=False).fit(
        X, y
    )
    assert list(regression.fit(cases).values()) == pytest.approx(oracle.coef_[0], abs=0.01)


@given(st.integers(0, 1000))
def test_the_loss_is_that_of_a_softmax_with_each_set_equal(seed):
    random, weights = np.random.default_rng(seed), {"a": 1.5, "b": -0.5}
    cases, losses = [], {"few": [], "many": []}
    for name in ["few", "many", "many", "many"]:
        a, b = random.normal(size=(2, random.integers(2, 6)))
        is_right = np.append(True, random.random(len(a) - 1) < 0.3)
        odds = np.exp(1.5 * a - 0.5 * b)
        losses[name].append(-np.log(odds[is_right].sum() / odds.sum()))
        cases.append(regression.Choice(name, 0, {"a": a, "b": b}, is_right))
    expected = np.mean([np.mean(each) for each in losses.values()])
    assert regression.loss(cases, weights) == pytest.approx(expected)


@pytest.mark.parametrize("kind", [lsalab.Coverage, lsalab.Semantic])
def test_every_feature_has_a_weight_and_no_weight_is_left_over(kind):
    names = {name: [each.__name__ for each in features] for name, features in kind.features.items()}
    assert names == {name: list(weights) for name, weights in kind.weights.items()}


# The quantized model's vectors differ a little from one processor to another.
@pytest.mark.parametrize(("kind", "slack"), [(lsalab.Coverage, 0.021), (lsalab.Semantic, 0.15)])
def test_the_stored_weights_are_what_make_weights_gives(kind, slack, held_out):
    if kind is lsalab.Semantic:
        need_model()
    for decision, weights in fit_weights(kind).items():
        assert weights == pytest.approx(kind.weights[decision], abs=slack), "run make weights"


def test_every_feature_earns_its_place(held_out):
    for costs in feature_costs(lsalab.Coverage).values():
        assert list(costs.index[costs.max(axis=1) < 0.005]) == []


def test_floors_on_questions_that_people_wrote(held_out):
    covid, tales, policy = found = [scoring.figures(name, held_out) for name in ASKED]
    assert covid["answered"] >= 0.77
    assert tales["answered"] >= 0.66
    assert policy["answered"] >= 0.21
    mean = {figure: np.mean([each[figure] for each in found]) for figure in covid}
    assert mean["sentences"] <= 4
    assert mean["confidence given"] >= 0.9
    assert mean["gap"] <= 0.1
    assert mean["AUC"] >= 0.76


@pytest.mark.parametrize(
    ("language", "floor"), [("en", 0.91), ("de", 0.87), ("zh", 0.88), ("ar", 0.85), ("th", 0.8)]
)
def test_floors_in_five_languages(language, floor, held_out):
    found = scoring.figures(f"xquad/{language}", held_out)
    assert found["answered"] >= floor
    assert found["absent-far flagged"] >= 0.9


def test_floor_on_meetings(held_out):
    assert scoring.rouge_2("questions/qmsum", held_out) >= 0.066


def test_floors_on_single_documents(held_out):
    found = scoring.main_points(held_out)
    assert found["main point"] >= 0.82
    assert found["first"] >= 0.65
    assert scoring.rouge_2("single/gum", held_out) >= 0.09
    assert scoring.rouge_2("single/scitldr", held_out) >= 0.13
