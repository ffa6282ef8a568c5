"""The papers' methods and the baselines: each choice does what its section says."""

import importlib.util
import math
import re
import sys
import time
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SUMMARIZERS, need, topic_of
from tqdm import tqdm

import lsalab
from lsalab import InputError, QueryLSI
from lsalab.matrix import DAMPENERS, content_matrix
from lsalab.registry import METHODS
from lsalab.selection.method import parameters
from lsalab.support import cache, progress
from lsalab.text.entities import SPACY_MODEL, annotate
from lsalab.text.statistics import sentence_statistics

WORDS = ["dam", "river", "the", "of", "Orla Vesk", "flood", '"', "it", "42", "řeka", "河水", "🎉"]
sentences = st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join)
texts = st.lists(
    st.tuples(sentences, st.sampled_from([". ", "?\n", "\n\n", "\n- "])), min_size=1, max_size=8
)
texts = texts.map(lambda pairs: "".join(text.capitalize() + end for text, end in pairs))


@pytest.mark.parametrize("method", SUMMARIZERS)
@given(
    st.lists(texts, min_size=1, max_size=3),
    st.lists(texts, max_size=1),
    st.sampled_from(["", "dam flood"]),
    st.integers(1, 40),
)
def test_a_summary_fits_is_verbatim_and_has_no_nan(method, new, known, query, words):
    topic = topic_of(
        *new, known=topic_of(*known).documents, query=query, words=words, language="en"
    )
    try:
        summary = METHODS[method]()(topic)
    except InputError as error:
        assert any(cause in str(error) for cause in ("no sentence", "usable", "was refused"))
        return
    assert len(summary.text.split()) <= summary.words <= words
    assert summary.sentences or re.match(
        "nothing is new|no sentence was|the body has no", summary.notices[0]
    )
    sources = {document.id: document.text for document in topic.documents}
    for each in summary.sentences + summary.refused:
        assert "".join(sources[each.document][each.start : each.end].split()) == each.text.replace(
            " ", ""
        )
        assert math.isfinite(each.score)
        assert each.reason


@pytest.mark.parametrize("name", SUMMARIZERS)
def test_every_setting_works_at_the_ends_of_its_range(sample, name):
    topic, method = sample["dam-later"], METHODS[name]()
    for setting, each in parameters(method).items():
        ends = each.choices or (
            (True, False) if isinstance(each.default, bool) else (each.low, each.high)
        )
        for value in (value for value in ends if value != "spacy"):
            try:
                assert 0 < method.set(**{setting: value})(topic).words <= 100
            except InputError as error:
                assert setting in ("ngram_min", "min_length", "max_known"), error


def column(matrix, index, of="counts"):
    values = getattr(matrix, of)[:, [index]].toarray()[:, 0]
    return {label: value for label, value in zip(matrix.labels, values, strict=True) if value}


def test_bells_matrix_by_hand():
    topic = topic_of(
        "Rain broke the old dam wall, said Orla Vesk. The dam held the river.",
        query="Rain broke the old dam. Which dam?",
    )
    matrix = QueryLSI().matrix(topic)
    shared = {"rain": 1, "broke": 1, "the": 1, "old": 1, "dam": 1, "rain_broke_the_old_dam": 1}
    assert column(matrix, 0) == shared | {"[orla vesk]": 4}
    assert column(matrix, 1, "weights") == {"the": pytest.approx(2**0.5), "dam": 1}
    assert column(matrix, 0, "queries") == shared
    assert "the" not in QueryLSI(keep_stop_words=False).matrix(topic).labels
    assert "rain_broke" in QueryLSI(ngram_min=2).matrix(topic).labels


def test_dampeners_are_table_1():
    found = [dampen(np.array([1.0, 4.0])) for dampen in DAMPENERS.values()]
    logs = [1 + math.log(4, base) for base in (1.5, 2, 3, 10, 50)]
    np.testing.assert_allclose(found, [[1, value] for value in (1, 4, 2, *logs)])


@pytest.mark.parametrize("power", [0, 1])
@pytest.mark.parametrize("fold_in", [False, True])
def test_lsi_scores_equal_cosines_from_a_dense_svd(sample, power, fold_in):
    topic, method = sample[0], QueryLSI(power=power, fold_in=fold_in)
    matrix = method.matrix(topic)
    used_columns = topic.sentences.in_use
    A, q = matrix.weights.toarray()[:, used_columns], matrix.queries.toarray()
    U, S, Vt = np.linalg.svd(A if fold_in else np.hstack([A, q]), full_matrices=False)
    k = round(0.6 * len(S))
    V = np.hstack([Vt[:k], U[:, :k].T @ q / S[:k, None]]) if fold_in else Vt[:k]
    V = S[:k, None] ** power * V
    V /= np.linalg.norm(V, axis=0)
    scores, used = method.similarities(topic)
    assert used == k
    np.testing.assert_allclose(scores[0, used_columns], V[:, -1] @ V[:, :-1], atol=1e-7)


def test_all_dimensions_are_the_plain_cosine(sample):
    assert QueryLSI(fraction=1)(sample[0]).text == lsalab.Cosine()(sample[0]).text


def test_separate_queries_take_turns_and_order_the_summary():
    topic = topic_of(
        "Owls hunt mice. Bees make honey. Owls sleep by day. Bees sting.",
        query="Describe bees. Describe owls.",
    )
    summary = QueryLSI(bag_query=False, fraction=1, margin=0)(topic)
    assert [pick.text[:4] for pick in summary.ranked] == ["Bees", "Owls", "Bees", "Owls"]
    assert [pick.index for pick in summary.sentences] == [1, 3, 0, 2]


def test_bells_filters_and_their_record():
    topic = topic_of(
        "The dam broke at dawn on Monday. The dam broke at dawn on Tuesday. It was a bad dam. "
        'Vesk said "the dam is gone" today. Dam.',
        query="dam",
    )
    summary = QueryLSI(min_length=2, margin=0)(topic)
    assert summary.text == "The dam broke at dawn on Monday."
    assert {each.index: each.reason.split()[0] for each in summary.refused} == {
        1: "shares", 2: "opens", 3: "has", 4: "outside"
    }  # fmt: skip
    assert list(summary.to_frame(refused=True)["index"]) == [each.index for each in summary.refused]
    for quotations, said in (("only-before-svd", 1), ("only-after-svd", 2)):
        method = QueryLSI(quotations=quotations, min_count=1, entity_boost=0, margin=0)
        assert "the dam is gone" in [pick.text for pick in method(topic).sentences]
        assert len({"gone", "said"} & column(method.matrix(topic), 3).keys()) == said


def test_the_margin_ends_selection():
    topic = topic_of("One two three four. Five six seven. Eight nine.", words=9)
    assert [lsalab.Lead(margin=margin)(topic).words for margin in (0, 2, 5)] == [9, 7, 4]


@pytest.mark.parametrize(("form", "sign"), [("1-H", -1), ("1+H", 1)])
@pytest.mark.parametrize("scope", ["document", "collection"])
def test_entropy_weights_are_equation_3(sample, form, sign, scope):
    topic = sample[0]
    terms, document = topic.terms(), topic.sentences.document
    weights = lsalab.Sutler(entropy=form, scope=scope).matrix(topic).weights.toarray()
    counts = [Counter(terms.body[j].tolist()) for j in range(len(document))]
    for j in (1, 40):
        group = [
            c
            for c, d in zip(counts, document, strict=True)
            if c and (scope != "document" or d == document[j])
        ]
        for term in counts[j]:
            p = np.array([c[term] for c in group if c[term]]) / sum(c[term] for c in group)
            assert weights[term, j] == pytest.approx(
                1 - sign * np.sum(p * np.log(p)) / np.log(len(group))
            )


def test_classical_methods_against_a_dense_svd(sample):
    topic = replace(sample[0], words=300)
    _, _, Vt = np.linalg.svd(lsalab.GongLiu().matrix(topic).weights.toarray())
    free = ~topic.sentences.is_heading
    for pick, row in zip(lsalab.GongLiu()(topic).ranked[:3], Vt, strict=False):
        assert pick.score == pytest.approx(abs(row[pick.index])) == np.abs(row[free]).max()
        free &= np.array(topic.sentences.texts) != pick.text
    method = lsalab.VectorLength(dimensions=4)
    _, S, Vt = np.linalg.svd(method.matrix(topic).weights.toarray())
    assert method(topic).ranked[0].score == pytest.approx(
        np.linalg.norm(S[:4, None] * Vt[:4], axis=0).max()
    )
    plain = method.set(query_weight=1).matrix(topic)
    assert (
        column(method.matrix(topic), 1, "weights")["dam"] == 3 * column(plain, 1, "weights")["dam"]
    )


def test_sutlers_boost_counts_distinct_query_stems():
    topic = topic_of("Dams fail, and dams flood. Owls fail. The owls hunt.", query="the dam failed")
    np.testing.assert_allclose(lsalab.Sutler().boosts(topic), [1.6, 1.3, 1])


def test_lexrank_is_the_stationary_distribution(sample):
    A = content_matrix(sample[0].terms()).weights.toarray()
    links = A.T @ A > 0.1
    p = np.linalg.solve(
        np.eye(len(links)) - 0.85 * links / np.maximum(links.sum(axis=0), 1),
        np.full(len(links), 0.15),
    )
    for pick in lsalab.LexRank()(sample[0]).sentences:
        assert pick.score == pytest.approx(p[pick.index])


def test_lead_and_random(sample):
    topic = replace(sample[0], documents=sample[0].documents[::-1])
    first = lsalab.Lead()(topic).ranked[0]
    assert (first.document, first.index) == (topic.documents[0].id, 1)
    assert lsalab.Random()(topic) == lsalab.Random()(topic) != lsalab.Random(seed=1)(topic)
    assert "does not use the query" in lsalab.Lead()(topic).notices[0]


def test_the_oracle_needs_references_and_uses_them(sample):
    with pytest.raises(InputError, match="needs reference summaries"):
        lsalab.summarize(sample[0], method="oracle")
    wanted = sample[0].sentences.texts[5]
    assert lsalab.Oracle(references=(wanted,))(sample[0]).ranked[0].text == wanted


def test_a_slider_over_k_or_the_word_limit_does_not_factorize_again(sample, monkeypatch):
    cache.clear()
    QueryLSI()(replace(sample[0]))
    lsalab.Sutler(threshold=0.5)(sample[1])
    monkeypatch.setattr(np.linalg, "eigh", lambda *_: pytest.fail("factorized again"))
    summary = QueryLSI(fraction=0.2, max_overlap=0.3)(replace(sample[0], words=60))
    assert summary.dimensions == round(0.2 * (len(sample[0].sentences.used) + 1))
    assert lsalab.Sutler(threshold=0.9)(sample[1]).sentences


def test_the_cache_stays_within_its_budget():
    big = cache.stage(lambda n: np.broadcast_to(np.uint8(n), cache.BUDGET_BYTES // 3))
    first = big(0)
    assert big(0) is first
    for n in range(1, 4):
        big(n)
    assert big(0) is not first
    cache.clear()


def test_sentence_statistics():
    found = sentence_statistics(topic_of("Rain rain go away. Rain.").sentences)
    np.testing.assert_allclose(found.entropy, [1.5, 0])
    np.testing.assert_allclose(found.divergence, [0, 1], atol=1e-12)


def test_built_in_entities():
    topic = topic_of("The Harbour Board met Vesk. Vesk left. Later it rained. NO NAMES HERE.")
    assert annotate(topic.sentences).entities == [["Vesk", "Harbour Board"], ["Vesk"], [], []]


def test_spacy_tags_and_the_previous_person_rule(sample):
    need(importlib.util.find_spec(SPACY_MODEL), "spaCy and its English model")
    topic = topic_of("Mary Smith flew to London. She liked the food.", "Paris is large. He left.")
    found = annotate(topic.sentences, "spacy")
    assert found.entities == [["Mary Smith", "London"], ["Mary Smith"], ["Paris"], ["Paris"]]
    assert found.tags[1][:2] == [("She", "PRP"), ("liked", "VBD")]
    summary = QueryLSI(recognizer="spacy", margin=0)(topic)
    assert [each.index for each in summary.sentences] == [0, 2]
    assert QueryLSI(recognizer="spacy")(sample[0]).words > 80


@pytest.mark.parametrize("scores", [[1, 2], [1, np.nan, 2]])
def test_select_checks_a_users_scores(scores):
    with pytest.raises(InputError, match="3 numbers"):
        lsalab.select(topic_of("One fell. Two fell. Three fell."), scores)


def test_a_long_wait_shows_the_time_as_it_passes(monkeypatch, capsys):
    def slow(topic):
        time.sleep(0.2)
        return lsalab.Lead()(topic)

    monkeypatch.setattr("lsalab.api._QUICK_CHARACTERS", 0)
    monkeypatch.setattr(progress, "progress", lambda **options: tqdm(**options, file=sys.stdout))
    lsalab.summarize(text="Rain fell.", method=slow)
    assert capsys.readouterr().out == ""
    monkeypatch.setattr(progress, "_PATIENCE_SECONDS", 0)
    lsalab.summarize(text="Rain fell.", method=slow)
    assert "summarizing: 00:00" in capsys.readouterr().out
