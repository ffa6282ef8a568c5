"""Every row of cases/EXPECTED.md."""

import json
import math
import re
import unicodedata

import numpy as np
import pandas as pd
import pytest
import scipy.stats
from support import CASES, SUMMARIZERS, sentences_of

import lsalab
from lsalab import InputError, Notice

ROWS = {
    cells[1].strip(" `"): cells[3]
    for line in (CASES / "EXPECTED.md").read_text("utf-8").splitlines()
    if line.startswith("| `") and (cells := re.split(r"(?<=[ ^])\|(?= )|^\|", line))
}


def expected(case, start, stop):
    """The texts that the case's row quotes."""
    return re.findall("`([^`]+)`", ROWS[case])[start:stop]


@pytest.mark.parametrize(
    ("path", "start", "stop"),
    [
        ("hard-wrap/lf.txt", 0, 3),
        ("hard-wrap/crlf.txt", 0, 3),
        ("all-caps/bulletin.txt", 0, 3),
        *((f"encodings/{name}.txt", 0, 3) for name in ("utf8", "utf8-bom", "utf16", "cp1252")),
        ("mixed-folder", 1, 3),
        ("cjk/zh.txt", 1, 5),
        ("cjk/ja.txt", 6, 9),
        ("czech/nfc.txt", 0, 3),
        ("czech/nfd.txt", 0, 3),
        ("emoji-symbols/post.txt", 0, 3),
        ("newswire-sgml/XYZ20010105.0001", 0, 3),
    ],
)
def test_exact_sentences(path, start, stop):
    found = [unicodedata.normalize("NFC", text) for text in sentences_of(CASES / path)]
    assert found == expected(path.split("/")[0], start, stop)


def test_abbreviations():
    *first, etc, last = expected("abbreviations", 0, 6)
    # The boundary after "etc." is one that the case leaves to the library.
    assert sentences_of(CASES / "abbreviations") in ([*first, etc, last], [*first, f"{etc} {last}"])


@pytest.mark.parametrize(("case", "whole"), [("headings-bullets", 6), ("markdown", 3), ("html", 4)])
def test_structure(case, whole):
    found = sentences_of(CASES / case)
    assert set(expected(case, 0, whole)) <= set(found)
    never = expected(case, whole, None)
    assert never
    prose = [each.text for each in lsalab.read_topic(CASES / case).sentences if each.kind != "code"]
    assert not [text for text in prose for debris in never if debris in text]


def test_a_heading_enters_a_summary_only_with_its_list():
    picks = lsalab.summarize(CASES / "headings-bullets").sentences
    assert [s.text for s in picks if s.kind == "body"] == expected("headings-bullets", 0, 6)
    assert [s.text for s in picks if s.kind != "body"] == ["WHAT TO DO"]


@pytest.mark.parametrize("name", ["empty.txt", "blank.txt", "marks.txt", ""])
def test_empty(refused, name):
    path = CASES / "empty" / name
    message = refused("summarize", path)
    assert f"{path}: " in message
    assert "holds no sentences" in message


@pytest.mark.parametrize("method", ["coverage", "lsi", "sutler", "gong-liu", "vector-length"])
def test_one_sentence(method):
    summary = lsalab.summarize(CASES / "one-sentence", words=100, method=method, dimensions=10)
    assert [summary.text] == expected("one-sentence", 0, 1)
    assert summary.dimensions <= 1
    assert math.isfinite(summary.sentences[0].score)


def test_duplicates():
    assert len(lsalab.summarize(CASES / "duplicates/all-same.txt", words=100).sentences) == 1
    text = lsalab.summarize(CASES / "duplicates/wire", words=100).text
    assert text.count("reservoir") == 1
    assert all(sentence in text for sentence in expected("duplicates", 3, 5))


def test_no_punctuation(refused):
    assert "30-word limit" in refused("summarize", CASES / "no-punctuation", "--words", 30)


def test_mixed_folder(run, refused):
    status, out, err = run("sentences", CASES / "mixed-folder", "--format", "json")
    assert status == 0
    assert [s["document"] for s in json.loads(out)["sentences"]] == ["choir.txt"] * 2
    assert "empty.txt: is empty" in err
    assert "scan.txt: is not text" in err
    assert "scan.txt: is not text" in refused("summarize", CASES / "mixed-folder/scan.txt")
    with pytest.warns(Notice, match="skipped"):
        assert len(lsalab.summarize(CASES / "mixed-folder").notices) == 2


@pytest.mark.parametrize(
    ("path", "query", "index", "count"),
    [
        ("cjk/zh.txt", "堤坝", 2, 4),
        ("arabic-hindi/ar.txt", "المدرسة", 2, 3),
        ("arabic-hindi/hi.txt", "बारिश", 1, 3),
        ("czech/nfc.txt", "čistírna", 1, 3),
        ("czech/nfd.txt", "čistírna", 1, 3),
        ("query/docs", "Where do the bats roost?", 5, 9),
        ("query/docs", "B52", 8, 9),
    ],
)
def test_the_answer_ranks_first(path, query, index, count):
    summary = lsalab.summarize(CASES / path, query)
    assert len(summary.topic.sentences) == count
    assert summary.ranked[0].index == index
    assert summary.ranked[0].score == max(s.score for s in summary.sentences)


def test_terms_in_other_scripts():
    composed, decomposed = (lsalab.read_topic(CASES / f"czech/{f}.txt") for f in ("nfc", "nfd"))
    assert composed.terms().stems == decomposed.terms().stems
    assert "बारिश" in lsalab.read_topic(CASES / "arabic-hindi/hi.txt").sentences.tokens.words


def test_sources():
    assert lsalab.summarize(CASES / "query/docs", "bats").ranked[0].document == "b.txt"
    assert lsalab.summarize(CASES / "newswire-sgml").sentences[0].document == "XYZ20010105.0001"


@pytest.mark.parametrize("method", ["coverage", "lsi", "sutler", "vector-length", "cosine"])
@pytest.mark.parametrize(
    ("query", "named"), [("volcano eruption", "volcano, eruption"), ("what is the", "what is the")]
)
def test_unusable_query(refused, method, query, named):
    message = refused("summarize", CASES / "query/docs", "--query", query, "--method", method)
    assert "no query word is usable" in message
    assert named in message


def test_symbols_show_literally():
    page = lsalab.summarize(CASES / "emoji-symbols")._repr_html_()
    assert "&lt;b&gt;raffle" in page
    assert "<span>$</span>2 and cakes cost <span>$</span>3" in page


def test_update(run):
    old = CASES / "update/old"
    text = lsalab.summarize(CASES / "update/new", known=old, words=20).text
    assert "sea wall" in text
    assert "coast road" not in text
    *news, edit = lsalab.summarize(CASES / "update/new", known=old).ranked
    assert [pick.replaces for pick in news] == [None, None]
    assert edit.text == edit.replaces.text.replace("Monday", "Monday morning")
    for method in ("coverage", "sutler"):
        status, out, err = run(
            "summarize", CASES / "update/nothing-new", "--known", old, "--method", method
        )
        assert (status, out) == (0, "")
        assert "nothing is new" in err


def test_length_limit(refused):
    path = CASES / "length-limit"
    summary = lsalab.summarize(path, words=12)
    assert {s.words for s in summary.sentences} == {5}
    assert "no sentence fits" in refused("summarize", path, "--words", 3)
    for words in (0, -5):
        assert f"word limit must be a whole number of 1 or more, not {words}" in refused(
            "summarize", path, "--words", words
        )


UNUSABLE = {
    *(f"empty/{name}.txt" for name in ("blank", "empty", "marks")),
    *(f"mixed-folder/{name}.txt" for name in ("empty", "scan")),
    "no-punctuation/transcript.txt",  # its one sentence is over the limit
}
INPUTS = [p for p in sorted(CASES.glob("*/*")) if not p.parent.name.startswith("rouge")]


@pytest.mark.parametrize("method", SUMMARIZERS)
def test_every_method_gets_through_every_input_twice_alike(run, method):
    refusals = set()
    for path in INPUTS:
        arguments = ("summarize", path, "--method", method, "--words", 40, "--format", "json")
        status, out, err = first = run(*arguments)
        lsalab.cache.clear()
        assert run(*arguments) == first
        if status == 0:
            assert 0 < json.loads(out, parse_constant=pytest.fail)["words"] <= 40
        else:
            assert (status, err.count("\n")) == (2, 1)
            refusals.add(path.relative_to(CASES).as_posix())
    assert refusals == UNUSABLE


def score(case, **settings):
    candidate = (CASES / case / "candidate.txt").read_text("utf-8")
    references = [path.read_text("utf-8") for path in sorted((CASES / case).glob("reference-*"))]
    return lsalab.rouge(candidate, references, stem=False, **settings)


@pytest.mark.parametrize(
    ("case", "settings", "metric", "recall", "precision"),
    [
        ("counts/clipping", {}, "1", 2 / 5, 2 / 4),
        ("counts/clipping", {}, "2", 0, 0),
        *(("counts/case-punctuation", {}, metric, 1, 1) for metric in ("1", "2", "su4")),
        ("multi-reference", {}, "1", 6 / 11, 6 / 10),
        ("multi-reference", {}, "2", 2 / 9, 2 / 8),
        ("multi-reference", {"references": "best"}, "1", 1, 3 / 5),
        ("su4/gap-4", {}, "su4", 2 / 20, 1),
        ("su4/gap-5", {}, "su4", 1 / 26, 1 / 2),
        ("su4/gap-4", {"last_unigram": True}, "su4", 3 / 21, 1),
        ("su4/gap-5", {"last_unigram": True}, "su4", 2 / 27, 2 / 3),
        *((f"non-latin/{s}-same", {}, m, 1, 1) for s in ("arabic", "chinese") for m in "12"),
        ("non-latin/czech-different", {}, "1", 0, 0),
        ("empty/empty-candidate", {}, "1", 0, 0),
        ("empty/dot-candidate", {}, "su4", 0, 0),
        ("length-limit", {}, "1", 1, 4 / 8),
        ("length-limit", {"words": 4}, "1", 0, 0),
    ],
)
def test_rouge(case, settings, metric, recall, precision):
    f1 = 2 * recall * precision / (recall + precision or 1)
    found = score(f"rouge-{case}", **settings)[f"rouge-{metric}"]
    assert found == pytest.approx((recall, precision, f1), abs=1e-5)


def test_rouge_says_what_it_did(refused):
    assert "references:pooled" in score("rouge-multi-reference").signature
    assert "references:best" in score("rouge-multi-reference", references="best").signature
    assert "su4-unigrams:all-but-last" in score("rouge-su4/gap-4").signature
    with pytest.warns(Notice, match="dropped"):
        assert score("rouge-non-latin/czech-different", ascii_only=True)["rouge-1"].f1 == 1
    folder = CASES / "rouge-empty/empty-reference"
    assert "reference-A.txt" in refused(
        "rouge", folder / "candidate.txt", folder / "reference-A.txt"
    )
    with pytest.raises(InputError, match="reference 1 holds no words"):
        score("rouge-empty/empty-reference")


def test_rouge_interval(sample):
    scores = pd.read_csv(CASES / "rouge-interval/scores.csv")
    rows = lsalab.evaluate("lead", sample[:1]).rows.iloc[[0] * 8]
    rows = rows.assign(
        topic=scores["topic"].to_numpy(), **{"rouge-2 recall": scores["score"].to_numpy()}
    )
    mean, low, high = (
        lsalab.Results(rows).table().loc["lead", ["rouge-2", "rouge-2 low", "rouge-2 high"]]
    )
    assert mean == pytest.approx(0.13)
    assert 0.05 <= low < mean < high <= 0.30
    theirs = scipy.stats.bootstrap([scores["score"]], np.mean, method="percentile", rng=0)
    assert [low, high] == pytest.approx(theirs.confidence_interval, abs=0.003)
    assert np.isnan(lsalab.Results(rows[:1]).table().loc["lead", "rouge-2 low"])
    assert "[" not in repr(lsalab.Results(rows[:1]))
