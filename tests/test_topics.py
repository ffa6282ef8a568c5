"""What a method is given: the body, each document's language, one budget, and nothing to spoil."""

import copy
import json
import pickle
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from support import SUMMARIZERS, write

import lsalab
from lsalab import Document, InputError
from lsalab.document import Passage
from lsalab.matrix import content_matrix
from lsalab.selection import loop
from lsalab.views import render

PROSE = ["Timber piers sway in winter storms.", "Steel piles halve that sway."]
PAPER = Document.from_passages(
    [
        Passage("Results", "heading", 3),
        Passage(PROSE[0], page=3),
        Passage("Figure 1: Sway of timber piers in winter storms.", "caption", 3),
        Passage(PROSE[1], page=4),
        Passage("Quill, A. Timber piers and steel piles.", "reference", 4),
    ],
    "piers.pdf",
)


@pytest.mark.parametrize("method", SUMMARIZERS)
def test_only_the_body_is_used_unless_more_is_asked_for(method):
    summary = lsalab.summarize(PAPER, method=method)
    assert [(pick.text, pick.citation) for pick in summary.sentences] == [
        (PROSE[0], "piers.pdf, p. 3, Results"),
        (PROSE[1], "piers.pdf, p. 4, Results"),
    ]
    more = lsalab.summarize(PAPER, method=method, include="reference")
    assert [pick.kind for pick in more.sentences] == ["body", "body", "reference"]


def test_what_is_set_aside_is_an_empty_column_and_is_listed(run, tmp_path):
    weights = content_matrix(lsalab.read_topic(PAPER).terms()).weights
    assert np.diff(weights.indptr).astype(bool).tolist() == [False, True, False, True, False]
    write(tmp_path, {"a.html": f"<nav>Home</nav><h1>Piers</h1><p>{PROSE[0]}</p>"})
    lines = run("sentences", tmp_path)[1].splitlines()
    assert [line.split("\t")[1] for line in lines] == [
        "[navigation] Home",
        "[heading] Piers",
        PROSE[0],
    ]


def test_a_document_with_no_body_gives_what_it_has():
    table = Document.from_passages([Passage("Fees", "heading"), Passage("Adults 4", "table")], "a")
    title = Document.from_passages([Passage("Closed today", "heading")], "b")
    summary = lsalab.summarize([table, title, PAPER], method="lead")
    assert [pick.text for pick in summary.sentences] == ["Adults 4", "Closed today", *PROSE]


HINDI = "नदी का पानी रात में बढ़ गया और पुल को बंद कर दिया गया है। गाँव के लोग पहाड़ी पर चले गए हैं।"
GERMAN = "Die Brücken der Stadt wurden am 3. März wegen des Hochwassers gesperrt. Es regnet weiter."


def test_each_document_has_its_own_language(sample):
    others = [Document(f"hi-{n}", HINDI) for n in range(3)] + [Document("de", GERMAN)]
    documents = [*others, *sample[0].documents]
    summary = lsalab.summarize(documents, words=60)
    assert summary.topic.languages == ("hi", "hi", "hi", "de", *["en"] * len(sample[0].documents))
    assert summary.topic.language == "en"
    assert "English (7), Hindi (3), German (1)" in summary.notices[0]
    assert "dam" in summary.ranked[0].text.lower()
    assert lsalab.summarize(documents, "Brücke").text.startswith(GERMAN.split(" Es")[0])
    terms = summary.topic.terms()
    assert not {"का", "die", "the"} & {
        terms.stems[s] for at in range(9) for s in terms.body.content(at)
    }
    assert set(lsalab.read_topic(summary.topic, language="en").languages) == {"en"}


@pytest.mark.parametrize("method", SUMMARIZERS)
def test_a_limit_in_sentences(sample, run, method):
    summary = lsalab.summarize(sample[0], sentences=3, method=method)
    assert len(summary.sentences) == 3
    assert "3 of 3 sentences" in summary._repr_html_()
    folder = lsalab.bundled.SAMPLE / "dam" / "earlier"
    assert run("summarize", folder, "--sentences", 2, "--method", method)[1].count("\n") == 2


def test_a_limit_is_in_words_or_in_sentences(sample):
    with pytest.raises(InputError, match="not both"):
        lsalab.summarize(sample[0], words=50, sentences=3)
    assert lsalab.summarize(lsalab.read_topic(sample[0], sentences=1), words=90).words > 60


def spoil_lengths(topic):
    lengths = topic.sentences.lengths
    lengths //= 2


@pytest.mark.parametrize(
    "spoil",
    [
        spoil_lengths,
        lambda topic: topic.sentences.positions.fill(0),
        lambda topic: topic.sentences.texts.reverse(),
        lambda topic: setattr(topic.sentences, "lengths", 0),
        lambda topic: topic.sentences.tokens.ids.sort(),
        lambda topic: topic.terms().body.is_stop.fill(True),
        lambda topic: content_matrix(topic.terms()).weights.data.fill(1),
        lambda topic: lsalab.QueryLSI().space(topic).Vt.fill(0),
        lambda topic: lsalab.Sutler().space(topic).U.fill(0),
    ],
)
def test_what_is_cached_cannot_be_changed(sample, spoil):
    with pytest.raises((ValueError, TypeError, AttributeError), match=r"read-only|cannot assign"):
        spoil(sample[0])


def test_giving_a_cached_matrix_new_values_changes_no_other_method(sample):
    before = lsalab.summarize(sample[0]).text
    A = content_matrix(sample[0].terms()).weights
    A.data = np.zeros_like(A.data)
    assert content_matrix(sample[0].terms()).weights.data.any()
    assert lsalab.summarize(sample[0]).text == before


def test_a_summary_can_be_pickled_and_copied(sample):
    summary = lsalab.summarize(sample[1])
    for other in (pickle.loads(pickle.dumps(summary)), copy.deepcopy(summary)):
        assert other == summary
        assert lsalab.summarize(other.topic).text == summary.text


def test_a_string_is_a_path_and_text_is_text(tmp_path):
    secret = write(tmp_path, {"secret.txt": "The code is 1234."}) / "secret.txt"
    assert lsalab.summarize(text=str(secret)).text == str(secret)
    with pytest.raises(InputError, match="text="):
        lsalab.summarize("The gate is shut, and nobody has the key.")
    with pytest.raises(InputError, match="not both"):
        lsalab.summarize(secret, text="The gate is shut.")


def test_a_saved_summary_keeps_its_question_and_notices(tmp_path):
    write(tmp_path, {"a.txt": PROSE[0], "b.txt": ""})
    summary = lsalab.Coverage()(lsalab.read_topic(tmp_path, query="Which piers sway?"))
    views = (render.report_text, render.summary_markdown, render.summary_page)
    for saved in (json.dumps(summary.to_dict()), *(view(summary) for view in views)):
        assert "Which piers sway?" in saved
        assert "b.txt: is empty" in saved


@pytest.mark.parametrize("method", ["coverage", "lead", "cosine"])
def test_a_long_summary_ranks_the_sentences_only_now_and_then(method, monkeypatch):
    lines = [
        f"Gate {n} of lock {n % 83} was greased on day {n % 29} by the crew." for n in range(3000)
    ]
    rankings, rank = [], loop.best_first
    monkeypatch.setattr(loop, "best_first", lambda *given: rankings.append(1) or rank(*given))
    settings = {"max_overlap": 1} if method == "cosine" else {}
    summary = lsalab.summarize(
        text=" ".join([*lines, *lines[::7]]), words=10**6, method=method, **settings
    )
    assert sorted(pick.text for pick in summary.sentences) == sorted(lines)
    assert len(rankings) < 300


def test_lexrank_keeps_a_dense_graph_small():
    n = 4000
    topic = lsalab.read_topic(
        text=" ".join(f"Disk {i % 5} on host {i % 2} is full." for i in range(n))
    )
    tracemalloc.start()
    lsalab.LexRank(threshold=0.01)(replace(topic, words=20))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * n * n
