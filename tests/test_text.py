"""Layout, sentences, words and languages."""

import itertools
import random
import re
import textwrap

import pytest
import sentencex
from hypothesis import given
from hypothesis import strategies as st
from support import CORPORA, corpus, need, topic_of

import lsalab
from lsalab.language.chunks import number_chunks
from lsalab.language.languages import detect_language, language_code, stem
from lsalab.language.words import count_words, first_words, numbering, tokenize
from lsalab.text.segment import sentence_spans


def split(text, language="en"):
    return topic_of(text, language=language).sentences.texts


@pytest.mark.parametrize("width", [30, 38, 55, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapping_changes_no_sentence(sample, width, line_end):
    for document in (document for topic in sample for document in topic.documents):
        paragraphs = document.text.split("\n\n")[1:]
        wrapped = "\n\n".join(textwrap.fill(p, width, break_on_hyphens=False) for p in paragraphs)
        assert split(wrapped.replace("\n", line_end)) == split("\n\n".join(paragraphs))


def test_one_sentence_a_line(sample):
    for topic in sample:
        texts = topic.sentences.texts
        assert split("\n".join(texts)) == texts


@pytest.mark.parametrize(
    "parts",
    [
        ["Frost killed two colonies", "New queens arrive in spring", "Honey sold well"],
        ["Frost killed two colonies", "New queens arrive in spring", "Honey sold well."],
        ["Spring closure notice for the library", "Staff will move in May."],
        ["Note: we should buy it", "Warning: it may break", "Note: the shop is shut."],
        ["buy milk and eggs", "call the plumber", "book the hall for june"],
        ["the gate is shut.", "the key is lost.", "nobody came."],
        [
            "Spring closure notice for the town library",
            "The library will close for repairs in May.",
        ],
    ],
)
def test_lines_that_stand_alone(parts):
    assert split("\n".join(parts)) == parts


@pytest.mark.parametrize(
    ("language", "parts"),
    [
        ("en", ['A 5" nail fell.', "It hurt.", 'A 6" one fell too.']),
        ("en", ['"We will rebuild.', "Work starts soon."]),
        ("en", ["The U.S. Senate met at 3:00 p.m. GMT.", "It rained in the U.S.", "The end came."]),
        ("en", ["It weighs approx. five tonnes.", "NASA - America's space agency - agreed."]),
        ("en", ["It shut in May.", "Staff said no.", "See No. 5 on pens, etc.", "Prices rose."]),
        ("en", ["Vesk et al. [2011] agree.", "Orla et al. [7] do not.", "Ruy et al. (2016) do."]),
        ("pl", ["Targ zaczyna się 3. listopada w południe.", "Wstęp jest wolny."]),
        ("de", ["Im 19. Jahrhundert waren es 5.", "Dann kam der Krieg."]),
        ("fr", ["M. Dupont est venu hier.", "Il est parti ce matin."]),
        ("he", ["הנהר עלה בלילה.", 'צה"ל סגר את הגשר.', "האם הגיעה עזרה?"]),
        ("th", ["ฝนตกหนักตลอดทั้งคืนทำให้น้ำท่วมหมู่บ้าน", "ชาวบ้านย้ายข้าวของขึ้นไปบนภูเขาแล้ว"]),
    ],
)
def test_boundaries(language, parts):
    assert split(" ".join(parts), language) == parts


@pytest.mark.parametrize(
    "dateline",
    [
        "ORLA, S.D. (AP) -- ",
        "PORT VESK _ ",
        "ORLA, February 17 (Xinhua) -- ",
        "McVESK, Va. (AP) - ",
        "(Reuters) - ",
        "ORLA, Nev. — ",
    ],
)
def test_datelines_go(dateline):
    assert split(f"{dateline}Snow shut the pass.") == ["Snow shut the pass."]


def test_a_bare_place_is_a_dateline_if_the_story_is_set_there():
    story = ["Snow shut the pass.", "Nobody in Orla can leave."]
    assert split("ORLA — " + " ".join(story)) == story
    for kept in (
        ["NEW — A shop opened in New Orla."],
        ["ORLA - Sales fell in Orla.", "VESK - Up."],
    ):
        assert split("\n\n".join(kept)) == kept


@pytest.mark.parametrize(
    "label",
    ["FALSE - ", "CANCELLED — ", "ACME -- ", "MOSTLY TRUE – ", "SOLD (Friday) - ", "OFF, May 3 - "],
)
def test_a_label_is_not_a_dateline(label):
    sentence = f"{label}The fair opens in May 2031."
    assert split(sentence) == [sentence]


def test_an_indented_line_goes_on_with_its_list_item():
    text = "- Return all loans to\tthe desk\n  Before May\n- Collect books\nStaff will move."
    assert split(text) == [
        "Return all loans to the desk Before May",
        "Collect books",
        "Staff will move.",
    ]


def test_an_ordinal_is_not_a_list_marker():
    assert split("5. května se řeka vylila.", "cs") == ["5. května se řeka vylila."]
    assert split("1. Zavřete okna.\n2. Odejděte.", "cs") == ["Zavřete okna.", "Odejděte."]


def test_wrapped_chinese_is_rejoined_without_a_space():
    assert (
        split("河水在夜里涨了两米，村民把粮食搬到\n了山上。新的堤坝下个月完工。", "zh")[0]
        == "河水在夜里涨了两米，村民把粮食搬到了山上。"
    )


def test_one_enormous_line_keeps_its_sentences_and_a_run_on_is_cut_up(sample):
    texts = [text for text in sample[0].sentences.texts if text.endswith(".") and '"' not in text]
    assert split(" ".join(texts * 20)) == texts * 20
    pieces = split("and so on " * 5000)
    assert " ".join(pieces).split() == ["and", "so", "on"] * 5000
    assert max(len(piece.split()) for piece in pieces) <= 200


@given(st.text(st.sampled_from(list("aB .!?\"'\n\r\t-1)é河。\u0301\u200b\x00🎉")), max_size=80))
def test_no_letter_is_lost_and_spans_never_overlap(text):
    spans = [(start, end) for start, end, _ in sentence_spans(text, "en")]
    assert all(one[1] <= other[0] for one, other in itertools.pairwise(spans))
    kept = "".join(text[start:end] for start, end in spans)
    assert [kept.count(letter) for letter in "é河"] == [text.count(letter) for letter in "é河"]


@given(st.lists(st.text(st.characters(codec="ascii")), max_size=5))
def test_ascii_words_are_the_scripts_runs_of_letters_and_digits(texts):
    tokens = tokenize(texts)
    assert [tokens.spell(i) for i in range(len(tokens))] == [
        re.findall("[a-z0-9]+", t.lower()) for t in texts
    ]


def test_words_in_any_script():
    tokens = tokenize(["Café’s ﬁne—STRAßE", "🎉", "co\u00adoperate مَدْرَسَة", "𠮷田さんは東京へ"])
    assert tokens.spell(0) == ["café", "s", "fine", "strasse"]
    assert tokens.spell(1) == []
    assert tokens.spell(2) == ["cooperate", "مدرسة"]
    assert "東京" in tokens.spell(3)


def test_word_limits_without_spaces():
    text = "村民把粮食搬到了山上。"
    assert 4 <= count_words(text) <= 8
    assert first_words(text, 2) == "村民把"
    assert lsalab.summarize(text=text + "河水涨了。", words=4).text == "河水涨了。"


def test_the_word_model_keeps_the_typography():
    sentence = topic_of("“Well-known,” she said.").sentences[0]
    assert [sentence.text[start:end] for start, end in sentence.word_spans()] == [
        "Well",
        "known",
        "she",
        "said",
    ]


@pytest.mark.parametrize(
    ("code", "text", "query"),
    [
        (
            "de",
            "Der Fluss stieg in der Nacht. Die Brücken wurden gesperrt. Es regnet weiter.",
            "Brücke",
        ),
        (
            "fr",
            "La rivière a monté pendant la nuit. Les ponts sont fermés. Il pleut encore.",
            "le pont",
        ),
        (
            "nl",
            "De rivier is in de nacht gestegen. De bruggen zijn dicht. Het regent nog.",
            "bruggen",
        ),
        ("it", "Il fiume è salito nella notte. Il governo ha chiuso i ponti. Piove.", "il governo"),
        ("ru", "Река поднялась за ночь. Мосты были закрыты. Дождь продолжается.", "мост"),
        ("el", "Το ποτάμι ανέβηκε τη νύχτα. Οι γέφυρες έκλεισαν. Η βροχή συνεχίζεται.", "γέφυρα"),
        ("he", "הנהר עלה במהלך הלילה. המשטרה סגרה את הגשר. הגשם ממשיך לרדת.", "גשר"),
        ("ko", "밤사이 강물이 불었다. 경찰이 교량을 막았다. 비가 계속 내린다.", "교량"),
        ("ja", "川の水位が上がった。警察は道路を閉鎖した。雨は続いている。", "道路"),
        ("th", "ฝนตกหนักตลอดทั้งคืนทำให้น้ำท่วมหมู่บ้าน ตำรวจปิดสะพานข้ามแม่น้ำตั้งแต่เช้า", "สะพาน"),
    ],
)
def test_the_language_is_detected_and_followed(code, text, query):
    summary = lsalab.summarize(text=text, query=query)
    assert (summary.topic.language, summary.ranked[0].index) == (code, 1)


def test_language_names_and_stemmers():
    assert [language_code(each) for each in ("Czech", "pt_BR", "zh-Hans")] == ["cs", "pt", "zh"]
    stems = [stem(["generously", "dams", "s"], "en", s) for s in ("porter", "snowball", "plural")]
    assert stems == [["gener", "dam", "s"], ["generous", "dam", "s"], ["generously", "dam", "s"]]


@pytest.mark.parametrize("language", ["en", "cs", "ar", "hi"])
def test_every_multiling_article_is_identified(language):
    data = corpus("multiling2011", language=language)
    assert {detect_language([d.text]) for topic in data for d in topic.documents} == {language}


def test_boundary_f1_is_no_lower_than_the_librarys():
    path = CORPORA / "ud-english-ewt" / "en_ewt-ud-dev.conllu"
    need(path.is_file(), "the ud-english-ewt corpus under LSALAB_DATA")
    paragraphs = [re.findall("# text = (.*)", p) for p in path.read_text("utf-8").split("# newpar")]

    def f1(ends_of):
        right = total = 0
        for gold in filter(None, paragraphs):
            text = " ".join(gold)
            wanted = {end - 1 for end in itertools.accumulate(len(s) + 1 for s in gold[:-1])}
            found = set(ends_of(text)) - {len(text)}
            right, total = right + len(wanted & found), total + len(wanted) + len(found)
        return 2 * right / total

    ours = f1(lambda text: [end for _, end, _ in sentence_spans(text, "en")])
    boundaries = sentencex.get_sentence_boundaries
    library = f1(
        lambda t: [b["start_index"] + len(b["text"].rstrip()) for b in boundaries("en", t)]
    )
    print(f"boundary F1: lsalab {ours:.3f}, sentencex {library:.3f}")
    assert ours >= library > 0.8


chunk = st.sampled_from([b"a", b"dam", b"eightlet", b"eightlet" * 2, b"\xc5\x99"]) | st.just(b"s")


@given(
    st.lists(st.lists(chunk, min_size=1, max_size=3).map(b"".join), min_size=1), st.integers(0, 9)
)
def test_chunks_are_numbered_as_a_dict_would(some, seed):
    rare = [b"%x" % n for n in random.Random(seed).choices(range(3000), k=2000)]
    data = b"  ".join([*some, *rare, *some])
    numbers, plain = numbering(), numbering()
    starts, ids = number_chunks(data, numbers)
    assert ids.tolist() == [plain[each] for each in data.split()]
    assert (starts.tolist(), numbers) == ([m.start() for m in re.finditer(rb"\S+", data)], plain)


@pytest.mark.parametrize(
    "sentences",
    [
        ["Pass a sql.Tx or a testing.T to it.", "It runs on .NET too."],
        ["See Eqs. (2) and (3), Refs. 4 and 5 and Figs. S1 and S2.", "We ate figs.", "Few did."],
    ],
)
def test_dots_in_names_and_before_numbers(sentences):
    assert split(" ".join(sentences)) == sentences


def test_a_sentence_ends_though_its_space_was_lost():
    assert split("The vote ended.The hall emptied.") == ["The vote ended.", "The hall emptied."]
