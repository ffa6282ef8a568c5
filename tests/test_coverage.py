"""The default method reads well, answers the question, and gives only news."""

import re
from dataclasses import replace

import numpy as np
import pytest
from support import topic_of

import lsalab
from lsalab import Document, InputError
from lsalab.coverage import relevance
from lsalab.coverage.concepts import find_concepts
from lsalab.coverage.context import refers_back
from lsalab.matrix import content_matrix
from lsalab.text import changes


def test_concepts_are_each_sentences_distinct_pairs_and_content_stems(sample):
    matrix = content_matrix(sample[0].terms())
    body, concepts = matrix.terms.body, find_concepts(matrix)
    held = []
    for index in range(len(body)):
        ids, stops = body[index].tolist(), body.is_stop[body.owners == index].tolist()
        pairs = {(ids[i], ids[i + 1], stops[i] and stops[i + 1]) for i in range(len(ids) - 1)}
        held.append(pairs | {stem for stem, stop in zip(ids, stops, strict=True) if not stop})
        assert len(concepts.of_sentence(index)) == len(held[-1])
    shared = [[len(one & other) for other in held] for one in held]
    np.testing.assert_array_equal((concepts.holds.T @ concepts.held).toarray(), shared)


@pytest.mark.parametrize(
    ("notes", "query", "answer"),
    [
        (
            ["Lunch is at noon on Friday.", "The boiler is fixed.", "Lunch costs four pounds."],
            "Is the boiler fixed?",
            1,
        ),
        (
            ["wifi password is on the fridge", "bins go out on monday", "the cat eats at six"],
            "When does the cat eat?",
            2,
        ),
        (
            ["The car park is shut.", "It costs 40 pounds to hire the hall.", "The hall is big."],
            "hall hire cost",
            1,
        ),
        (
            ["Spare key is with Ana\nThe gate sticks in wet weather.\nMilk comes on Tuesdays."],
            "Where is the key?",
            0,
        ),
        (
            ["The fair is in May.", "The vote is in June.", "The dance is in July."],
            "What is on in May?",
            0,
        ),
    ],
)
def test_short_notes_still_give_the_answer(notes, query, answer):
    assert lsalab.summarize(text=notes, query=query, words=10).ranked[0].index == answer


def test_another_sentence_is_not_passed_off_when_the_answer_is_too_long():
    notes = ["The bats roost in the roof of the old depot by the canal.", "Trams run late."]
    with pytest.raises(InputError, match="the shortest that would do has 13 words"):
        lsalab.summarize(text=notes, query="bats", words=10)


def test_unrelated_documents_do_not_pad_an_answer():
    notes = ["Bats roost in the depot.", "Trams run late on Sundays.", "Buses are red."]
    assert lsalab.summarize(text=notes, query="bats").text == notes[0]


@pytest.mark.parametrize("query", ["Summarize these reports.", "What is the plot of the story?"])
def test_asking_for_an_overview_gives_one_and_says_so(sample, query):
    summary = lsalab.summarize(sample[0].documents, query)
    assert summary.text == lsalab.summarize(sample[0].documents).text
    assert "overview" in summary.notices[0]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("Summarize the volcano story", "volcano"),
        ("???", "only stop words"),
        ("spilway", "do mention spillway"),
    ],
)
def test_unusable_queries(sample, query, message):
    with pytest.raises(InputError, match=message):
        lsalab.summarize(sample[0].documents, query)


@pytest.mark.parametrize(
    ("text", "leans"),
    [
        ("However, the dam held.", True),
        ("As a result, the road shut.", True),
        ('"The dam is gone," she whispered.', True),
        ("If he had stayed, the gate would be open.", True),
        ("This week the dam held.", False),
        ('"The dam is gone," Vesk said.', False),
        ("Vesk said he had left.", False),
    ],
)
def test_back_references(text, leans):
    assert refers_back(topic_of(text, language="en").sentences, 0) == leans


def test_sample_summaries_read_well_and_are_in_date_order(sample):
    for topic in sample:
        topic = replace(topic, documents=topic.documents[::-1], words=200)
        picks = lsalab.summarize(topic).sentences
        assert picks == tuple(sorted(picks, key=lambda pick: (pick.document, pick.start)))
        assert len({pick.text for pick in picks}) == len(picks)
        for pick in picks:
            assert pick.text.rstrip('"').endswith(".")
            assert ") -- " not in pick.text
            if re.match(r"(He|She|It|They|His|Her|Their|But|However|That|These)\b", pick.text):
                assert pick.index - 1 in [each.index for each in picks]


KNOWN = "Floods in the valley closed the coast road on Sunday and killed 12 people, police said."


@pytest.mark.parametrize(
    ("later", "is_news"),
    [
        ("Floods closed the coast road.", False),
        ("No. Not at all. Floods!", False),
        (
            "On Sunday, police said, floods killed 12 people and closed the valley's coast road.",
            False,
        ),
        (KNOWN.replace("12", "40"), True),
        (KNOWN.replace("12", "forty"), True),
        (KNOWN.replace("closed", "have not closed"), True),
        ("Engineers found a crack in the sea wall.", True),
    ],
)
def test_an_update_gives_only_news(later, is_news):
    summary = lsalab.summarize(text=later, known=Document("old", KNOWN))
    assert summary.text == later * is_news
    assert bool(summary.notices) != is_news


def test_nothing_new_about_the_query():
    summary = lsalab.summarize(
        text=[KNOWN, "The fair opens on Monday."], query="floods", known=[Document("old", KNOWN)]
    )
    assert summary.notices == (
        "nothing is new about this question: the known documents already say it",
    )


def test_the_shortcuts_for_huge_input_come_close(sample, monkeypatch):
    topic = sample["dam-later"]
    matrix = content_matrix(topic.terms())
    space, overlap = relevance.main_dimensions(matrix, 3), changes.familiarity(topic).overlap
    monkeypatch.setattr(relevance, "_SAMPLE_SENTENCES", 40)
    monkeypatch.setattr(changes, "_COMPARISON_BUDGET", 3000)
    monkeypatch.setattr(changes, "_BLOCK_BUDGET", 200)
    lsalab.cache.clear()
    assert 0.7 < abs(relevance.main_dimensions(matrix, 3).Vt[0] @ space.Vt[0]) < 1.1
    rough = changes.familiarity(topic).overlap
    lsalab.cache.clear()
    assert (rough <= overlap + 1e-5).all()
    np.testing.assert_allclose(rough[overlap > 0.6], overlap[overlap > 0.6], atol=0.02)


def test_a_new_question_replaces_the_topics_title(sample):
    with pytest.raises(InputError, match="volcano"):
        lsalab.summarize(sample[0], "volcano")


def test_captions_and_stray_datelines_are_passed_over():
    story = "The river rose in the night and shut the road to the harbour."
    debris = [
        "(By Orla Vesk) The river rose over the road.",
        "Flood news PORTVESK, Orla -- The river rose.",
    ]
    assert lsalab.summarize(text=[*debris, story]).text == story


def test_a_topic_can_be_what_is_known(sample):
    earlier, later = sample["dam-earlier"], sample["dam-later"]
    update = lsalab.summarize(later.documents, known=earlier)
    assert update.topic.known == earlier.documents
    assert update.text != lsalab.summarize(later.documents).text
