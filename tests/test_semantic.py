"""The `semantic` method, its models and its cache. Most tests use a toy model."""

import contextlib
import json
import os
import pickle
import shutil
import sqlite3
import subprocess
import sys
import threading
import warnings
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import need, need_model, topic_of, write

import lsalab
from lsalab import InputError, Notice
from lsalab.coverage import Coverage
from lsalab.coverage.semantic import Semantic
from lsalab.embeddings import SentenceEncoder, files
from lsalab.embeddings import vectors as store
from lsalab.embeddings.adapters import GivenModel
from lsalab.embeddings.closeness import closeness
from lsalab.evaluation.systems import System, is_built_in
from lsalab.language import english
from lsalab.registry import METHODS, resolve
from lsalab.support import limits
from lsalab.views.explorer import explore_map

ANSWER = "The chief executive resigned after a dispute over salary."
NOTES = [
    f"{ANSWER} The board meets on Friday to name a successor.",
    "The summer fair opens in August with a parade. Stalls can be booked at the library.",
    "Engineers replaced the boiler in the east wing. Heating returns to classrooms next week.",
    "Bats have been found roosting under the old bridge. Repairs will wait until autumn.",
]
REWORDED = "Why did the boss quit?"
GERMAN = "Der Kessel im Ostflügel ist am Montag geplatzt, und die Schule bleibt bis Freitag zu."
SYNONYMS = {"boss": "chief", "quit": "resigned", "chef": "chief", "gekündigt": "resigned"}


class Toy:
    """A bag of words that knows a few synonyms, and remembers what it was asked."""

    def __init__(self, synonyms=SYNONYMS, shift=0):
        self.synonyms, self.shift, self.seen = synonyms, shift, []

    def encode(self, texts):
        self.seen += texts
        rows = np.zeros((len(texts), 4096))
        for row, text in zip(rows, texts, strict=True):
            for word in {word.strip(".,?") for word in text.lower().split()} - english.STOP_WORDS:
                row[zlib.crc32(self.synonyms.get(word, word).encode()) % 4095] = 1
            row /= np.linalg.norm(row) or 1
        rows[:, -1] = self.shift
        return rows


def ask(query, texts=NOTES, **options):
    return lsalab.summarize(text=texts, query=query, method="semantic", **options)


def in_a_process(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


@pytest.fixture(scope="module")
def encoder():
    return need_model()


@pytest.fixture
def copy(encoder, tmp_path):
    (tmp_path / "copy" / "onnx").mkdir(parents=True)
    shutil.copy(files.downloaded().tokenizer, tmp_path / "copy")
    shutil.copy(files.downloaded().weights, tmp_path / "copy" / "onnx")
    return tmp_path / "copy"


def test_it_answers_what_coverage_refuses():
    with pytest.raises(InputError, match="never mention boss, quit"):
        lsalab.summarize(text=NOTES, query=REWORDED)
    summary = ask(REWORDED, model=Toy())
    assert (summary.ranked[0].text, summary.match) == (ANSWER, "good")
    assert summary.notices[0].startswith("matched by meaning")
    assert "fair" not in summary.text
    assert ask(REWORDED, model=Toy(), sentences=1).text == ANSWER


def test_a_literal_question_has_no_notice():
    summary = ask("Who replaced the boiler?", model=Toy())
    assert summary.ranked[0].text.startswith("Engineers")
    assert (summary.match, summary.notices) == ("good", ())


@pytest.mark.parametrize("shift", [0, 2], ids=["plain", "all cosines above 0.8"])
def test_a_far_question_is_weak_on_any_scale(shift):
    far = ask("Which comets can be seen from orbit by telescope in August?", model=Toy(shift=shift))
    assert far.match == "weak"
    assert [notice[:10] for notice in far.notices] == ["weak match"]
    assert "semantic" not in far.notices[0]
    assert ask(REWORDED, model=Toy(shift=shift)).match == "good"


def test_a_name_that_is_never_mentioned_makes_it_weak():
    summary = ask("Why did boss Okafor quit?", model=Toy({**SYNONYMS, "okafor": "executive"}))
    assert summary.match == "weak"
    assert summary.notices[0].endswith("never mention Okafor")


@pytest.mark.parametrize("query", ["the of", "zebra"])
def test_a_query_with_nothing_to_go_on_is_refused(query):
    with pytest.raises(InputError, match="no query word is usable"):
        ask(query, model=Toy())


@pytest.mark.parametrize("query", ["", "What are the main points?"])
def test_without_a_subject_it_is_coverage_and_needs_no_model(query, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(SentenceEncoder, "load", None)
    topic = topic_of(*NOTES, GERMAN, query=query, words=30)
    summary, plain = Semantic()(topic), Coverage()(topic)
    assert (summary.sentences, summary.match) == (plain.sentences, plain.match)


def test_an_update_gives_only_news_about_the_question():
    known = [lsalab.Document("old", ANSWER)]
    news = "The chief has now resigned from the charity as well."
    assert ask(REWORDED, [ANSWER, news, *NOTES[1:]], known=known, model=Toy()).text == news
    nothing = ask(REWORDED, [ANSWER, *NOTES[1:]], known=known, model=Toy())
    assert not nothing.sentences
    assert nothing.notices[0].startswith("nothing is new")


def test_a_broad_summary_does_not_stray_to_the_commonest_names():
    wanted = [
        "The chief left in May, amid much rancour.",
        "A deputy resigned soon afterwards, and moved far away.",
    ]
    filler = [f"Harbour Trust Limited painted berth{n} and crane{n} last year." for n in range(30)]
    text = " ".join([*filler[:10], wanted[0], *filler[10:20], wanted[1], *filler[20:]])
    summary = ask("Describe how a boss quit.", text, model=Toy(), sentences=2, answer_first=False)
    assert [pick.text for pick in summary.sentences] == wanted


def test_each_group_is_judged_alone():
    each = ask(REWORDED, by="document", model=Toy())
    assert each.to_frame()["match"].tolist() == ["good", "weak", "weak", "weak"]
    assert ANSWER in each["text-1"].text


def test_meaning_is_more_columns_of_evidence():
    topic = topic_of(*NOTES, query="When has the chief resigned?")
    table = Semantic(model=Toy()).evidence(topic)
    assert {*table} > {"meaning", *Coverage().evidence(topic)}
    assert table["meaning"].idxmax() == 0


def test_closeness_agrees_with_its_definition():
    topic = topic_of("Ant bee. Bee cow. Cow dog.\n\nDog elk. Ant elk.", "Elk fox. Fox ant.")
    vectors, query = Toy().encode(topic.sentences.texts), Toy().encode(["ant dog"])[0]
    sides = [[1], [0, 2], [1, 3], [2, 4], [3], [6], [5]]
    paragraphs = [[0, 1, 2]] * 3 + [[3, 4]] * 2 + [[5, 6]] * 2
    expected = [
        np.mean([v @ query / np.linalg.norm(v) for v in (own, own, passage, vectors[whole].sum(0))])
        for own, beside, whole in zip(vectors, sides, paragraphs, strict=True)
        for passage in [own + vectors[beside].sum(0) / 2]
    ]
    found = closeness(GivenModel(Toy()), topic.sentences, "ant dog")
    assert found.of_each == pytest.approx(expected, abs=1e-3)


def test_a_reranker_orders_the_best_answers():
    class Judge:
        def predict(self, pairs):
            assert all(len(pair) == 2 for pair in pairs)
            return [-5 + ("charity" in text) for _, text in pairs]

    other = "A deputy chief resigned from the local animal charity during the long winter."
    assert ask(REWORDED, [*NOTES, other], model=Toy(), sentences=1).text != other
    assert ask(REWORDED, [*NOTES, other], model=Toy(), sentences=1, reranker=Judge()).text == other


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"model": 3}, "a folder, or an object with an encode"),
        ({"model": "no/such/folder"}, "a model is a folder with tokenizer.json"),
        ({"reranker": "name"}, "predict method"),
        ({"model": type("M", (), {"encode": lambda _, texts: [1, 2]})()}, "gave shape"),
        ({"model": type("M", (), {"encode": lambda _, t: [[np.nan]] * len(t)})()}, "not finite"),
        ({"model": Toy(), "reranker": type("R", (), {"predict": lambda *_: []})()}, "one number"),
    ],
)
def test_a_bad_model_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        ask(REWORDED, **settings)


def test_a_huge_input_is_refused_before_it_is_embedded(monkeypatch):
    monkeypatch.setattr(limits, "EMBEDDED_SENTENCES", 5)
    model = Toy()
    with pytest.raises(InputError, match="8 sentences is past the limit of 5"):
        ask(REWORDED, model=model)
    assert ANSWER not in model.seen


def test_the_built_in_model_refuses_other_languages_without_being_fetched(monkeypatch):
    monkeypatch.setattr(SentenceEncoder, "load", None)
    with pytest.raises(InputError, match="only English, and the text is in German"):
        ask("Was ist mit dem Kessel?", [GERMAN])
    with pytest.raises(InputError, match="only English, and the query is in German"):
        ask("Warum hat der Chef gekündigt?")
    with pytest.raises(InputError, match="only English, and the text is in German"):
        SentenceEncoder().encode([GERMAN])
    mixed = ask("Wann ist der Kessel geplatzt?", [*NOTES, GERMAN])
    assert (mixed.text, mixed.match) == (GERMAN, "good")
    assert "the query was matched by words alone" in mixed.notices[-1]


def test_a_model_of_the_users_reads_any_language():
    assert ask("Chef gekündigt?", [*NOTES, GERMAN], model=Toy()).ranked[0].text == ANSWER


def test_it_is_known_by_name_but_never_run_unasked(run):
    assert "semantic" not in METHODS
    assert resolve("semantic") == Semantic() == Semantic(model=SentenceEncoder())
    assert "\nsemantic " in run("methods")[1]
    assert files.BUILT_IN in run("methods", "semantic")[1]
    code = (
        "import sys, lsalab; lsalab.summarize(text='Rain fell.', query='rain'); lsalab.Semantic();"
        "print({'onnxruntime', 'tokenizers', 'huggingface_hub'} & set(sys.modules))"
    )
    assert in_a_process(code).stdout == "set()\n"


def test_scores_name_their_model_and_only_the_pinned_one_is_resumed():
    methods = [Semantic(), Semantic(model=Toy()), Semantic(model=Toy(shift=1))]
    names = [json.loads(System("", each).settings)["model"] for each in methods]
    assert names[0] == files.BUILT_IN
    assert len(set(names)) == 3
    assert [is_built_in(each) for each in methods] == [True, False, False]
    assert System("", pickle.loads(pickle.dumps(methods[1]))).settings.count(names[1]) == 1


def test_explore_takes_a_model_object():
    panel = lsalab.explore(Semantic(model=Toy()), topic_of(*NOTES, query=REWORDED))
    panel.controls["context"].value = 0.2
    assert "resigned" in panel.output.value


def test_a_second_question_embeds_no_sentence_again_until_the_model_changes():
    model = Toy()
    for query in (REWORDED, "Where do bats roost?"):
        ask(query, model=model)
    assert model.seen.count(ANSWER) == 1
    assert not list(Path(os.environ["LSALAB_CACHE"]).iterdir())
    model.shift = 1
    ask(REWORDED, model=model)
    assert model.seen.count(ANSWER) == 2


def stored():
    return Path(os.environ["LSALAB_CACHE"]) / "vectors" / "vectors.sqlite"


def test_vectors_are_kept_by_text_and_model_and_hold_no_text():
    models = [Toy(), Toy(), Toy()]
    for model, key in zip(models, ("one", "one", "two"), strict=True):
        model.cache_key = key
        assert ask(REWORDED, model=model).ranked[0].text == ANSWER
    assert [model.seen.count(ANSWER) for model in models] == [1, 0, 1]
    assert b"resigned" not in stored().read_bytes()
    assert os.name == "nt" or stored().parent.stat().st_mode & 0o077 == 0


@given(st.lists(st.text(max_size=8), min_size=1, max_size=6))
def test_the_cache_changes_no_vector(texts):
    plain = store.embed(Toy().encode, texts, None)
    for _ in range(2):
        assert np.array_equal(store.embed(Toy().encode, texts, "toy"), plain)
    assert plain == pytest.approx(Toy().encode(texts), abs=1e-3)


def test_the_cache_is_bounded_and_drops_the_oldest(monkeypatch):
    monkeypatch.setattr(store, "BUDGET_BYTES", 2**16)
    monkeypatch.setattr(store, "_STEP", 2)
    model, texts = Toy(), [f"word{n}" for n in range(100)]
    store.embed(model.encode, texts, "toy")
    assert stored().stat().st_size < 2 * store.BUDGET_BYTES
    store.embed(model.encode, [texts[0], texts[-1]], "toy")
    assert model.seen[len(texts) :] == [texts[0]]


@pytest.mark.parametrize("pragma", ["max_page_count = 1", "query_only = ON"], ids=["full", "fixed"])
def test_a_cache_that_cannot_be_written_is_still_read(pragma, monkeypatch):
    store.embed(Toy().encode, ["old"], "toy")
    connect, model = sqlite3.connect, Toy()

    def restricted(*arguments, **options):
        return connect(*arguments, **options).execute(f"PRAGMA {pragma}").connection

    monkeypatch.setattr(sqlite3, "connect", restricted)
    monkeypatch.setattr(store, "_STEP", 1)
    with pytest.warns(Notice, match="vectors are not kept") as said:
        assert len(store.embed(model.encode, ["old", "new", "newer"], "toy")) == 3
    assert (model.seen, len(said)) == (["new", "newer"], 1)


@pytest.mark.parametrize("damage", ["file", "vector", "layout"])
def test_a_damaged_cache_is_rebuilt(damage):
    model, whole = Toy(), store.embed(Toy().encode, ["rain"], "toy")
    if damage == "file":
        stored().write_text("rubbish " * 500)
    else:
        older = "ALTER TABLE entries RENAME TO vectors; PRAGMA user_version = 0"
        with contextlib.closing(sqlite3.connect(stored())) as database:
            database.executescript(older if damage == "layout" else "UPDATE entries SET value = 7")
    with warnings.catch_warnings(action="error"):
        for _ in range(2):
            assert np.array_equal(store.embed(model.encode, ["rain"], "toy"), whole)
    assert model.seen == ["rain"]


def test_a_cache_that_cannot_be_made_stops_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("LSALAB_CACHE", str(write(tmp_path, {"file": ""}) / "file"))
    with pytest.warns(Notice, match="LSALAB_CACHE"):
        assert store.embed(Toy().encode, ["rain"], "toy").any()


def test_two_processes_share_the_cache():
    code = (
        "from lsalab.embeddings.vectors import embed;"
        "found = embed(lambda b: [[1, int(t)] for t in b], list(map(str, range(5000))), 'm');"
        "assert abs(found[:9, 1] / found[:9, 0] - range(9)).max() < 0.1"
    )
    both = [subprocess.Popen([sys.executable, "-W", "error", "-c", code]) for _ in range(2)]
    assert [each.wait() for each in both] == [0, 0]
    assert len(store.embed(None, list(map(str, range(5000))), "m")) == 5000


def ask_on_the_command_line(folder, before="", **environment):
    write(folder, {"notes.txt": "\n\n".join(NOTES)})
    arguments = ["summarize", str(folder / "notes.txt"), "--method=semantic", f"--query={REWORDED}"]
    code = f"import sys; {before}from lsalab.cli import main; sys.exit(main({arguments}))"
    return in_a_process(code, **environment)


def test_without_the_extra_one_line_says_so(tmp_path):
    done = ask_on_the_command_line(tmp_path, "sys.modules['onnxruntime'] = None; ")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "semantic extra" in done.stderr


def test_an_evaluation_stops_at_once_if_the_model_cannot_be_had(monkeypatch):
    def refuse(_):
        raise lsalab.InputError("no model")

    monkeypatch.setattr(SentenceEncoder, "load", refuse)
    with pytest.raises(lsalab.InputError, match=r"^no model$"):
        lsalab.evaluate(["lead", "semantic"], "sample", jobs=1)


@pytest.fixture
def hub():
    """Settings that point the hub's client at a local server, which notes all and hangs up."""
    need(not in_a_process("import huggingface_hub, onnxruntime").returncode, "the semantic extra")
    asked = []

    class HangingUp(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append((self.path, str(self.headers)))
            self.close_connection = True

        do_GET = do_POST = do_HEAD

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), HangingUp) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        yield {"HF_ENDPOINT": address, "NO_PROXY": "127.0.0.1", "HF_HUB_OFFLINE": "0"}, asked
        server.shutdown()


@pytest.mark.parametrize("offline", ["0", "1"])
def test_without_the_hub_one_line_says_so_and_nothing_is_sent(hub, offline, tmp_path):
    settings, asked = hub
    settings |= {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": offline}
    done = ask_on_the_command_line(tmp_path, **settings, HF_TOKEN="made-up")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "could not be downloaded" in done.stderr
    pinned = f"/{files.REPOSITORY}/resolve/{files.REVISION}/tokenizer.json"
    assert {path for path, _ in asked} == ({pinned} if offline == "0" else set())
    assert not [each for _, each in asked if "made-up" in each or "boss" in each]


def test_a_cached_model_needs_no_network(encoder, hub, tmp_path):
    settings, asked = hub
    assert ANSWER in ask_on_the_command_line(tmp_path, **settings).stdout
    assert not asked


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        (REWORDED, "resigned"),
        ("When is the school warm again?", "Heating"),
        ("What wildlife is delaying the roadworks?", "Bats"),
    ],
)
def test_the_built_in_model_finds_other_wordings(encoder, query, answer):
    assert answer in ask(query, sentences=1).text


def test_the_built_in_model_tells_near_from_far(encoder):
    assert ask(REWORDED).match == "good"
    assert ask("How are neutron stars formed?").match == "weak"
    mixed = ask(REWORDED, [*NOTES, GERMAN])
    assert mixed.ranked[0].text == ANSWER
    assert "other languages were matched by words alone" in mixed.notices[-1]


def test_a_vector_does_not_depend_on_its_company(encoder):
    odd = ["", "a \ud800 b", "long " * 5000]
    assert np.array_equal(encoder.run([ANSWER])[0], encoder.run([*NOTES, ANSWER, *odd])[4])
    assert np.linalg.norm(encoder.encode(NOTES), axis=1) == pytest.approx(1, abs=1e-3)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == os.environ["HF_HUB_DISABLE_TELEMETRY"] == "1"


def test_a_documents_vectors_depend_neither_on_other_documents_nor_on_the_cache(encoder):
    gates = [f"Gate {number} was left open." for number in range(20)]
    first, second = [*gates[:10], ANSWER, *gates[10:]], [gates[3], "Door 4 was left open."]
    alone = encoder.embed_sentences(first, np.zeros(21))
    for _ in range(2):
        both = encoder.embed_sentences(second + first, np.repeat([0, 1], [2, 21]))
        assert np.array_equal(both[2:], alone)
        stored().unlink()
    assert (alone @ encoder.encode(first).T).argmax(axis=1).tolist() == list(range(21))


def test_a_folder_is_known_by_its_contents(copy, encoder):
    before = Semantic(model=copy)
    assert before.model == encoder
    assert before(topic_of(*NOTES, query=REWORDED)).ranked[0].text == ANSWER
    write(copy, {"1_Pooling/config.json": '{"pooling_mode_cls_token": true}'})
    assert System("", Semantic(model=copy)).settings != System("", before).settings
    assert not np.allclose(SentenceEncoder(copy).encode(NOTES), encoder.encode(NOTES), atol=0.01)
    write(copy, {"onnx/model_quantized.onnx": "rubbish"})
    with pytest.raises(InputError, match="cannot be run as a model"):
        ask(REWORDED, model=str(copy))


def test_workers_give_the_same_scores(encoder, sample):
    alone, shared = (lsalab.evaluate("semantic", sample, jobs=n, resume=False).rows for n in (1, 2))
    assert not alone["error"].any()
    assert alone.equals(shared)


def test_themes_and_the_map_take_the_encoder(encoder):
    texts = ["Dogs bark.", "Shares fell.", "Puppies yelp.", "Stocks dropped.", "Hounds howl."]
    labels = list(lsalab.themes(text=texts, count=2, model=encoder).labels)
    assert labels[0] == labels[2] == labels[4] != labels[1] == labels[3]
    vectors = encoder.encode(texts)
    points = explore_map(vectors, texts).points.vectors
    assert points.T @ points == pytest.approx(vectors @ vectors.T, abs=1e-3)


def empty_model(folder, settings):
    texts = {name: json.dumps(value) for name, value in settings.items()}
    write(folder, {"tokenizer.json": "{}", "model.onnx": "graph", **texts})
    return folder


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"1_Pooling/config.json": {"pooling_mode": "weightedmean"}}, "pooling by weightedmean"),
        ({"1_Pooling/config.json": {"pooling_mode": ["cls", "max"]}}, "pooling by cls and max"),
        ({"1_Pooling/config.json": ["cls"]}, "cannot be read"),
        ({"2_Dense/config.json": {}}, "a Dense layer"),
        ({"modules.json": [{"type": "models.Dense", "path": "last"}]}, "a Dense layer"),
        ({"config_sentence_transformers.json": {"prompts": {"query": "query: "}}}, "prompts"),
    ],
)
def test_a_folder_that_would_be_run_wrongly_is_refused(settings, message, tmp_path):
    with pytest.raises(InputError, match=message):
        SentenceEncoder(empty_model(tmp_path, settings))


@pytest.mark.parametrize(
    ("switch", "mode"),
    [("cls_token", "cls"), ("max_tokens", "max"), ("mean_tokens", "mean"), ("lasttoken",) * 2],
)
def test_both_forms_of_a_pooling_config_are_read(switch, mode, tmp_path):
    for config in ({f"pooling_mode_{switch}": True}, {"pooling_mode": mode}):
        settings = {
            "modules.json": [{"type": "models.Pooling", "path": "pool"}],
            "pool/config.json": config,
            "config_sentence_transformers.json": {"prompts": {"query": "", "document": ""}},
        }
        assert files.in_folder(empty_model(tmp_path, settings)).pooling == mode


def test_an_object_gets_its_queries_and_its_documents_apart():
    model, queries, documents = Toy(), Toy(), Toy()
    model.encode_query, model.encode_document = queries.encode, documents.encode
    assert ask(REWORDED, model=model).ranked[0].text == ANSWER
    assert set(queries.seen) == {REWORDED}
    assert ANSWER in documents.seen
