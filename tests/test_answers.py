"""Questions get their answer, or a warning. The texts are model-written."""

import json
import math
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import write

import lsalab
from lsalab import Document, InputError, bundled
from lsalab.document import Passage
from lsalab.registry import METHODS
from lsalab.views import render

ASKING = [name for name, method in METHODS.items() if method.uses_query and name != "oracle"]
TOWN = [
    "The town council met in the hall to discuss the new car park.",
    "Traders told the council that the car park was too small.",
    "Bakers will hold their yearly fair on the green in August.",
    "The library is closing for repairs to its roof this winter.",
]


def test_an_answer_that_opens_with_a_pronoun_brings_the_sentence_before():
    answer = "Tom Orla was the pilot that night. He saw the beacon go dark at midnight."
    summary = lsalab.summarize(text=[*TOWN, answer], query="Who saw the beacon go dark?")
    assert summary.text == answer
    assert summary.ranked[0].text.startswith("He saw")
    short = lsalab.summarize(text=[*TOWN, answer], query="Who saw the beacon go dark?", words=9)
    assert short.text == "He saw the beacon go dark at midnight."


def test_a_list_that_the_answer_introduces_comes_with_it():
    notice = "Safety\n\nThe harbour has three rules:\n\n- Wear a life jacket.\n- Moor at both ends."
    summary = lsalab.summarize(text=[*TOWN, notice], query="What are the harbour's rules?")
    assert summary.text == "The harbour has three rules: Wear a life jacket. Moor at both ends."


def test_a_definition_comes_before_a_mention_or_a_signpost():
    texts = [
        "Table 2 shows how far each groyne on the north shore has moved.",
        "Crews painted one groyne on the north shore in the spring.",
        "A groyne is a low wall that keeps sand from drifting along a beach.",
    ]
    summary = lsalab.summarize(text=[*TOWN, *texts], query="What is a groyne?")
    assert [pick.text for pick in summary.ranked[:2]] == texts[:0:-1]


def test_the_last_words_are_not_filled_with_a_stray_sentence():
    summary = lsalab.summarize(bundled.SAMPLE / "dam/earlier", "Why did the dam fail?", words=30)
    assert "gate jammed" in summary.ranked[0].text
    assert "retired judge" not in summary.text


@pytest.mark.parametrize("method", ASKING)
@pytest.mark.parametrize(
    ("texts", "good", "weak", "absent"),
    [
        (TOWN, "When is the bakers' fair?", "Did the volcano erupt in August?", "volcano, erupt"),
        (
            ["Der Rat tagte im Saal.", "Die Bäcker feiern im August.", "Das Dach ist undicht."],
            "Wann feiern die Bäcker?",
            "Brach der Vulkan im August aus?",
            "brach, vulkan",
        ),
    ],
)
def test_every_method_says_when_its_match_is_weak(method, texts, good, weak, absent):
    assert lsalab.summarize(text=texts, method=method).match is None
    assert lsalab.summarize(text=texts, query=good, method=method).match == "good"
    with pytest.warns(lsalab.Notice, match=f"never mention {absent}. Try"):
        summary = lsalab.summarize(text=texts, query=weak, method=method)
    assert summary.match == summary.to_dict()["match"] == "weak"
    for view in (render.summary_html, render.summary_markdown, render.report_text):
        shown = view(summary)
        assert shown.index(absent) < shown.index(summary.sentences[0].text[:12])


@pytest.mark.parametrize(
    "query",
    [
        "What are the main findings?",
        "What changed?",
        "What are the main themes?",
        "Give me the key takeaways from these papers",
        "What is this document about?",
        "What do the authors conclude?",
    ],
)
def test_a_question_about_the_whole_is_not_searched_word_by_word(query):
    texts = [*TOWN, "Nobody could find the main key to the document room."]
    summary = lsalab.summarize(text=texts, query=query, words=30)
    assert (summary.text, summary.match) == (lsalab.summarize(text=texts, words=30).text, "good")
    assert "overview" in summary.notices[0]


@pytest.mark.parametrize(
    "query", ["Was sind die wichtigsten Ergebnisse?", "Worum geht es im Text?"]
)
def test_so_it_is_in_another_language(query):
    summary = lsalab.summarize(text="Der Rat tagte im Saal. Das Dach ist undicht.", query=query)
    assert "overview" in summary.notices[0]


@pytest.mark.parametrize("query", ["When is the meeting?", "meeting", "What is a meeting?"])
def test_the_same_words_can_be_a_subject(query):
    answer = "A meeting is held on Friday at noon."
    assert lsalab.summarize(text=[*TOWN, answer], query=query).ranked[0].text == answer


def test_a_word_that_is_only_in_a_table_is_pointed_to():
    parts = [Passage(TOWN[0]), Passage("Otters 12", "table")]
    with pytest.raises(InputError, match="to search that too, include table"):
        lsalab.summarize(Document.from_passages(parts, "a"), "otters")
    found = lsalab.summarize(Document.from_passages(parts, "a"), "otters", include="table")
    assert found.text == "Otters 12"


def numbered(subject, count):
    return " ".join(
        f"The {subject} crew logged item {n} in the usual {subject} book." for n in range(count)
    )


def test_a_lone_article_gives_its_opening(sample):
    articles = [document for topic in sample for document in topic.documents]
    opens = [
        any(summary.topic.sentences.positions[pick.index] == 0 for pick in summary.sentences)
        for summary in (lsalab.summarize(article, words=60) for article in articles)
    ]
    assert np.mean(opens) > 0.9


def test_a_paper_gives_its_abstract_and_conclusion(sample):
    abstract = "We show that the spillway gate of the dam had been unsound for years."
    conclusion = "Every owner of a dam in the Tavrin Valley should test each spillway gate."
    body = " ".join(s.text for topic in sample[:2] for s in topic.sentences if s.kind == "body")
    sections = {
        "Abstract": abstract,
        "Method": body,
        "6 Conclusions": conclusion,
    }
    parts = [
        p for name, text in sections.items() for p in (Passage(name, "heading"), Passage(text))
    ]
    summary = lsalab.summarize(Document.from_passages(parts, "paper"), sentences=4)
    assert summary.text.startswith(abstract)
    assert summary.text.endswith(conclusion)


def test_a_long_report_is_taken_part_by_part():
    subjects = {"harbour": 200, "ferry": 60, "bridge": 60, "canal": 60}
    parts = [
        p for s, n in subjects.items() for p in (Passage(s, "heading"), Passage(numbered(s, n)))
    ]
    summary = lsalab.summarize(Document.from_passages(parts, "report"), sentences=8)
    assert {pick.section for pick in summary.sentences} == set(subjects)


MEETING = """Ana Vesk: Okay, right, so, the budget.
Tom Orla: Yeah, um, hang on a second.
Ana Vesk: The budget for the pier is far too small to cover new piles.
Tom Orla: Mm, yeah, okay, sure.
Tom Orla: The budget for the pier leaves plenty over for new lamps.
Ana Vesk: Well, okay, fine, thanks.
"""


@pytest.mark.parametrize(("name", "said"), [("Ana Vesk", "too small"), ("Tom Orla", "plenty over")])
def test_a_named_speaker_is_favoured(name, said):
    summary = lsalab.summarize(text=MEETING, query=f"What did {name} say about the pier budget?")
    assert summary.ranked[0].speaker == name
    assert said in summary.ranked[0].text
    assert f"{name}: The budget" in render.summary_text(summary)


def test_filler_is_never_a_pick():
    summary = lsalab.summarize(text=MEETING)
    assert [pick.index for pick in summary.sentences] == [2, 4]


def test_bm25_is_the_textbook_formula(sample):
    topic = lsalab.read_topic(sample[0], query="spillway gate cracks")
    body = topic.terms().body
    bags = {at: Counter(body.spell(at)) for at in topic.sentences.used}
    mean = np.mean([bag.total() for bag in bags.values()])

    def score(bag):
        total = 0
        for stem in topic.terms().query.spell(0):
            n = sum(stem in other for other in bags.values())
            idf = math.log(1 + (len(bags) - n + 0.5) / (n + 0.5))
            total += idf * bag[stem] * 2.2 / (bag[stem] + 1.2 * (0.25 + 0.75 * bag.total() / mean))
        return total

    picks = lsalab.BM25()(topic).ranked
    assert [pick.score for pick in picks] == pytest.approx([score(bags[p.index]) for p in picks])
    assert picks[0].score == pytest.approx(max(map(score, bags.values())))


def test_relevance_falls_with_a_factor_that_counts_against_a_sentence(sample):
    topic = sample["dam-later"]
    table, plain = (lsalab.Coverage(personal_weight=w).evidence(topic) for w in (0.25, 1))
    assert table.index.tolist() == topic.sentences.used.tolist()
    assert set(table["voice"]) == {0.25, 1}
    np.testing.assert_allclose(table["relevance"], plain["relevance"] * table["voice"])
    assert "dam" in lsalab.Coverage().space(topic).words(8)[0]


def test_by_gives_a_summary_for_each_value_of_a_column(run, refused, tmp_path):
    rows = pd.DataFrame(
        {
            "Rating": [1, 5, 1, 3],
            "review": [
                "The battery died after two days of light use.",
                "The battery lasts me a whole week of hiking.",
                "The strap broke on the very first morning.",
                "The screen is hard to read in bright sun.",
            ],
        }
    )
    path = write(tmp_path, {"a.csv": rows.to_csv(index=False)}) / "a.csv"
    each = lsalab.summarize(path, "battery", by="rating")
    table = each.to_frame()
    assert table["text"].to_dict() == {"1": rows["review"][0], "5": rows["review"][1], "3": ""}
    assert table["match"].tolist() == ["good", "weak", "good"]
    assert table["citations"].tolist() == ["a.csv, row 2", "", "a.csv, row 3"]
    assert "never mention battery" in each._repr_html_()
    options = ("summarize", path, "--query", "battery", "--by")
    assert (
        json.loads(run(*options, "Rating", "--format=json")[1])["summaries"].keys() == each.keys()
    )
    assert run(*options, "document")[1].startswith(f"a.csv, row 2\t{rows['review'][0]}\n")
    assert "choose from document, section, rating" in refused(*options, "stars")


ISLAND = """\
The island has three harbours, and a ferry calls at each of them daily. Tarn is the capital of \
the island. Sheep outnumber people on the island by nine to one. The island was mapped in 1820.

Elections on the island are held every four years. A general election needs six weeks' notice.

The lighthouse was built in 1874. It burned whale oil until the first war. Storms close the \
coast road of the island most winters.
"""


def test_a_stated_fact_comes_without_its_unrelated_neighbours():
    summary = lsalab.summarize(text=ISLAND, query="What is the capital of the island?")
    assert summary.ranked[0].text == "Tarn is the capital of the island."
    assert len(summary.sentences) <= 2


def test_a_stem_that_is_one_letter_short_is_another_word():
    assert lsalab.summarize(text=ISLAND, query="How is electricity generated?").match == "weak"


def test_groups_of_a_column_come_in_order_with_blanks_last():
    table = "stars,text\n10,It is good.\n,It is here now.\n9,It is fair.\n9.0,It will do.\n"
    each = lsalab.summarize({"reviews.csv": table.encode()}, by="stars")
    assert list(each) == ["9", "10", "(blank)"]
    assert len(each[9].topic.documents) == 2


FOODS = ["liver", "lemons", "fish", "kale"]
VITAMINS = [f"Vitamin {x} is found in {y}." for x, y in zip("ACDK", FOODS, strict=True)]
TEAMS = [
    f"We need a {x} developer for the {y} team."
    for x, y in zip(["C", "C++", "C#"], FOODS, strict=False)
]


@pytest.mark.parametrize("method", ["coverage", "bm25"])
@pytest.mark.parametrize("case", [str, str.lower])
@pytest.mark.parametrize(
    ("texts", "query", "answer"),
    [(VITAMINS, f"Where is vitamin {x} found?", at) for at, x in enumerate("ACDK")]
    + [(TEAMS, f"Who needs a {x} developer?", at) for at, x in enumerate(["C", "C++", "C#"])],
)
def test_a_name_keeps_its_letter_or_sign(texts, query, answer, case, method):
    text = " ".join(["I'd buy a basket.", *texts])
    summary = lsalab.summarize(text=text, query=case(query), method=method, sentences=1)
    assert summary.text == texts[answer]


def test_a_fellow_of_the_name_is_no_mention_of_it():
    with pytest.raises(InputError, match=r"never mention f#.*Try the semantic method"):
        lsalab.summarize(text="We write F and C# here.", query="F#")
    assert lsalab.summarize(text=VITAMINS[:2], query="What has vitamin D?").match == "weak"


def test_an_irregular_form_is_the_same_word():
    text = [*TOWN, "Ana sold the mill.", "Ana bought the mill."]
    assert (
        "bought" in lsalab.summarize(text=text, query="When did Ana buy the mill?").ranked[0].text
    )


def test_every_view_has_the_first_pick_first_with_its_chance(sample):
    summary = lsalab.summarize(sample["dam-earlier"], "Who will lead the inquiry?")
    first, *others = summary.ranked
    assert summary.sentences[0] != first
    assert summary.to_dict()["confidence"] == summary.confidence > 0.5
    for view in (render.summary_html, render.summary_markdown, render.report_text):
        shown = view(summary)
        marks = ["the answer (about", first.text[:20], "Other candidates"]
        places = [shown.index(mark) for mark in marks]
        assert places == sorted(places)
        assert all(shown.index(pick.text[:20]) > places[-1] for pick in others)


def test_an_answer_that_others_repeat_is_no_less_sure():
    report = (
        "The pier closed because a storm had cracked its iron legs. Anglers moved to the beach."
    )
    retold = [report.replace("closed", f"closed {day}") for day in ("today", "early", "again")]
    others = [lsalab.Document("town", "The pier has a cafe. The town hall has a new roof.")]

    def confidence(texts):
        documents = [lsalab.Document(str(at), text) for at, text in enumerate(texts)]
        return lsalab.summarize(documents + others, "Why did the pier close?").confidence

    assert confidence([report, *retold]) > 0.7 * confidence([report])


def test_a_fact_in_a_short_story_gets_an_answer():
    story = " ".join(f"She walked on past milestone {number}." for number in range(450))
    summary = lsalab.summarize(
        text=f"{story} Old Bram opened the door.", query="Who opened the door?"
    )
    assert (summary.text, summary.confidence > 0.5) == ("Old Bram opened the door.", True)


def test_a_stop_word_is_not_offered_as_a_spelling(sample):
    (notice,) = lsalab.summarize(sample["dam-earlier"].documents, "How many people died?").notices
    assert "never mention died" in notice
    assert "such as" not in notice


@pytest.mark.parametrize(
    "query", [None, "Describe the flood.", "Who was killed? What was destroyed?"]
)
def test_only_a_narrow_question_has_a_confidence(sample, query):
    summary = lsalab.summarize(sample["dam-earlier"].documents, query)
    assert (summary.confidence, summary.words > 200) == (None, True)


@pytest.mark.parametrize("options", [{}, {"sentences": 12}, {"answer_first": False}])
@pytest.mark.parametrize(
    "query", ["Is the dam haunted?", "Who built the dam?", "Is the dam haunted? Who saw ghosts?"]
)
def test_a_weak_match_gets_four_sentences_at_most(sample, query, options):
    summary = lsalab.summarize(sample["dam-earlier"].documents, query, **options)
    assert summary.match == "weak"
    assert 1 <= len(summary.sentences) <= 4


def test_the_chances_are_a_softmax_of_the_weighted_evidence(sample):
    topic, method = (
        lsalab.read_topic(sample[0], query="When did the sirens sound?"),
        lsalab.Coverage(),
    )
    parts, table = method.contributions(topic), method.evidence(topic)
    weighted = table.loc[parts.index, parts.columns] * pd.Series(method.weights["answer"])
    pd.testing.assert_frame_equal(parts, weighted)
    odds = np.exp(parts.sum(axis=1))
    np.testing.assert_allclose(table["answer"][parts.index], odds / odds.sum())
    assert parts.index[0] == method(topic).ranked[0].index


@given(
    st.lists(
        st.lists(st.sampled_from(["Owls", "Bats", "Eels"]), min_size=1, max_size=6),
        min_size=1,
        max_size=3,
    )
)
def test_a_word_fades_with_distance_and_stays_in_its_document(documents):
    texts = [" ".join(f"{word} live here." for word in each) for each in [["Owls"], *documents]]
    topic = lsalab.read_topic(text=texts, query="owls", language="en")
    expected = [
        max((0.8 ** (at - before) for before in range(at + 1) if each[before] == "Owls"), default=0)
        for each in [["Owls"], *documents]
        for at in range(len(each))
    ]
    assert lsalab.Coverage().evidence(topic)["said_before"].tolist() == pytest.approx(expected)
