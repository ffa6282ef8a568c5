"""The algebra, against independent oracles."""

import dataclasses
import sys
import types

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse

import lsalab
from lsalab.latent import ResidualRescaling, auto_scale, irr, rank, readable_irr, svd
from lsalab.latent.example import two_steps, two_topics
from lsalab.latent.novelty import deflate, novelty, redundancy
from lsalab.latent.rescaling import stopping_point
from lsalab.latent.space import column_lengths, cosines
from lsalab.matrix import unit_columns
from lsalab.support import cache

SHAPES = [(40, 25), (25, 40), (400, 160), (160, 400)]
small_matrices = arrays(
    float, array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.sampled_from([0, 0, 1, 2])
)


def random_matrix(shape, seed=0):
    return unit_columns(sparse.random_array(shape, density=0.15, rng=seed, format="csc"))


def same_up_to_signs(rows, others, tolerance=1e-6):
    flips = np.sign(np.sum(rows * others, axis=1, keepdims=True))
    np.testing.assert_allclose(rows, flips * others, atol=tolerance)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("k", [None, 3])
def test_gram_route_equals_dense_svd(shape, k):
    A = random_matrix(shape)
    space = svd(A, k)
    U, S, Vt = np.linalg.svd(A.toarray(), full_matrices=False)
    assert len(space) == (k or np.linalg.matrix_rank(A.toarray()))
    np.testing.assert_allclose(space.S, S[: len(space)], rtol=1e-8)
    same_up_to_signs(space.Vt, Vt[: len(space)])
    same_up_to_signs(space.U.T, U.T[: len(space)])


def assert_is_the_top_of_the_svd(A, k):
    space, S = svd(A, k), np.linalg.svd(A.toarray(), compute_uv=False)[:k]
    np.testing.assert_allclose(space.S, S[1e-5 * S[0] < S], rtol=1e-6)
    np.testing.assert_allclose(space.Vt @ space.Vt.T, np.eye(len(space)), atol=1e-6)
    np.testing.assert_allclose(A.T @ space.U, space.coordinates().T, atol=1e-5 * S[0])


@pytest.mark.parametrize("k", [5, 10, 32])
def test_twenty_identical_blocks_repeat_each_singular_value(k):
    assert_is_the_top_of_the_svd(sparse.block_diag([random_matrix((30, 25))] * 20, "csc"), k)


@pytest.mark.parametrize("seed", range(40))
def test_repeats_are_found_among_other_singular_values(seed):
    rng = np.random.default_rng(seed)
    size, copies = rng.integers(1, 30), rng.choice([2, 3, 7])
    block = rng.random((size + 3, size)) * rng.choice([0.3, 1]) / np.sqrt(size)
    rest = sparse.random_array((200, 150), density=0.04, rng=rng) * rng.choice([0, 0.3, 1, 30])
    A = sparse.block_diag([*[block] * copies, rest], "csc")
    assert_is_the_top_of_the_svd(sparse.csc_array(A.T if seed % 2 else A), rng.integers(1, 18))


@pytest.mark.parametrize(
    "dense", [np.eye(300), np.ones((300, 200)), np.diag(0.5 ** np.arange(-0.0, 200))]
)
def test_flat_steep_and_low_rank_spectra(dense):
    assert_is_the_top_of_the_svd(sparse.csc_array(dense), 12)


def test_a_large_matrix_and_its_transpose_have_the_same_spectrum():
    A = random_matrix((500, 300))
    assert_is_the_top_of_the_svd(A, 10)
    assert_is_the_top_of_the_svd(sparse.csc_array(A.T), 10)


def test_irr_moves_between_blocks_that_share_no_term():
    A = sparse.block_diag([random_matrix((30, n), n) for n in (40, 30, 20, 10)], "csc")
    same_up_to_signs(irr(A, 3, 12).U.T, readable_irr(A.toarray(), 3, 12).T, 1e-5)


def test_columns_that_are_set_aside_change_nothing():
    A = random_matrix((40, 25))
    padded = sparse.hstack([sparse.csc_array((40, 9)), A], "csc")
    for part in (padded.data, padded.indices, padded.indptr):
        part.setflags(write=False)
    for factorize in (svd, lambda M: irr(M, 3, 6)):
        np.testing.assert_allclose(factorize(padded).Vt[:, 9:], factorize(A).Vt, atol=1e-5)
    axes = types.SimpleNamespace(in_use=np.arange(34) >= 9)
    assert dataclasses.replace(svd(padded), axes=axes).full_rank == 25
    assert auto_scale(padded, columns=25) == pytest.approx(auto_scale(A))


def test_a_space_is_read_only():
    A = random_matrix((40, 25))
    for space in (svd(A).truncate(3), irr(A, 3, 3)):
        for array in (space.S, space.Vt, space.U):
            with pytest.raises(ValueError, match="read-only"):
                array *= 2


def papers_pseudo_code(A, q, r):
    U = readable_irr(A, q, r)
    return U.T, U.T @ A, np.sum((A - U @ U.T @ A) ** 2)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("q", [0.5, 3])
def test_fast_irr_equals_the_pseudo_code(shape, q):
    A = random_matrix(shape)
    space, (Ut, B, left) = irr(A, q, 8), papers_pseudo_code(A.toarray(), q, 8)
    same_up_to_signs(space.U.T, Ut)
    same_up_to_signs(space.coordinates(), B)
    assert space.residuals()[-1] == pytest.approx(left)


@pytest.mark.parametrize("shape", SHAPES)
def test_irr_at_zero_is_the_svd_signs_included(shape):
    A = random_matrix(shape)
    np.testing.assert_allclose(irr(A, 0, 6).coordinates(), svd(A, 6).coordinates(), atol=1e-6)


@pytest.mark.parametrize(("rule", "first"), [("matrix", 0), ("first-residual", 1)])
def test_stopping_rules(rule, first):
    A = random_matrix((40, 25))
    left = [papers_pseudo_code(A.toarray(), 3, r)[2] for r in range(1, 15)]
    ratios = np.array(left) / (left[0] if first else np.sum(A.data**2))
    factorization = ResidualRescaling(A, 3)
    for threshold in (0.5, 0.9, 0.7):
        assert len(factorization.space(99, threshold, rule)) == 1 + np.argmax(ratios <= threshold)
        shares, stop = stopping_point(factorization.space(14), threshold, rule)
        np.testing.assert_allclose(shares, ratios, rtol=1e-5)
        assert stop == 1 + np.argmax(ratios <= threshold)
    assert stopping_point(factorization.space(2), 0.01, rule)[1] is None


def test_auto_scale_is_equation_5():
    A = random_matrix((40, 25))
    dense = A.toarray()
    assert auto_scale(A, 3.5, 1) == pytest.approx(
        3.5 * (np.linalg.norm(dense.T @ dense) / 25) ** 2 + 1
    )


def test_rescaling_finds_the_minor_topic():
    assert abs(irr(two_topics(), 0, 2).U[2, 1]) < 0.2
    assert abs(two_steps(3)[3][2]) > 0.95


def test_equation_9_picks_equal_pivoted_qr_and_then_start_again():
    F = original = np.random.default_rng(0).normal(size=(6, 30))
    picks = []
    for _ in range(6):
        picks.append(column_lengths(F).argmax())
        F = deflate(F, picks[-1], original)
    assert picks == list(scipy.linalg.qr(original, pivoting=True)[2][:6])
    assert F is original


def test_sutler_picks_equal_pivoted_qr(sample):
    method = lsalab.Sutler(query_boost=0, threshold=0, dimensions=5)
    topic = dataclasses.replace(sample["dam-later"], words=400)
    pivots = scipy.linalg.qr(method.novelty_matrix(topic), pivoting=True)[2][:5]
    assert [pick.text for pick in method(topic).ranked[:5]] == [
        topic.sentences.texts[i] for i in pivots
    ]


def test_redundancy_and_novelty_are_equations_7_and_8():
    new, old = irr(random_matrix((40, 25), 1), 3, 4), irr(random_matrix((40, 20), 2), 3, 5)
    red = [
        max(abs(u @ v) / np.linalg.norm(u) / np.linalg.norm(v) for v in old.U.T) for u in new.U.T
    ]
    np.testing.assert_allclose(redundancy(new, old), red)
    np.testing.assert_allclose(novelty(new, old), (1 - np.array(red)) * new.S)
    np.testing.assert_allclose(novelty(new, None), new.S)


def test_folding_in_a_column_gives_its_own_coordinates():
    A = random_matrix((40, 25))
    space = svd(A).truncate(7)
    np.testing.assert_allclose(space.fold_in(A[:, [3]])[:, 0], space.Vt[:, 3], atol=1e-9)


def test_rank_rules():
    space = svd(sparse.csc_array(np.diag([4.0, 3, 2, 1])))
    assert [rank.by_mass(space, share) for share in (0.4, 0.7, 0.85, 1)] == [1, 2, 3, 4]
    assert [rank.by_energy(space, share) for share in (0.5, 0.8, 0.85, 1)] == [1, 2, 3, 4]
    assert [rank.by_fraction(space, share) for share in (0.01, 0.6, 1)] == [1, 2, 4]


@pytest.mark.parametrize("method", ["coverage", "lsi", "sutler", "gong-liu", "vector-length"])
def test_flipping_signs_changes_no_summary(sample, monkeypatch, method):
    topic, rng, flips = sample["dam-later"], np.random.default_rng(0), []
    before = lsalab.summarize(topic, method=method).text

    def flip(Vt):
        flips.extend(drawn := rng.choice([-1.0, 1.0], len(Vt)))
        return drawn

    for module in ("singular", "rescaling"):
        monkeypatch.setattr(sys.modules[f"lsalab.latent.{module}"], "signs", flip)
    cache.clear()
    after = lsalab.summarize(topic, method=method).text
    cache.clear()
    assert -1 in flips
    assert after == before


@given(small_matrices, st.sampled_from([0, 0.5, 3, 10]))
def test_any_shape_or_rank_is_rebuilt_with_no_nan(dense, q):
    A = unit_columns(sparse.csc_array(dense))
    for space in (svd(A), irr(A, q, 20)):
        assert len(space) == np.linalg.matrix_rank(dense)
        np.testing.assert_allclose(space.U @ space.coordinates(), A.toarray(), atol=1e-5)
        assert np.isfinite(cosines(space.Vt, space.Vt)).all()
