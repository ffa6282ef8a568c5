"""Corpus readers, on the real corpora and on model-written files in NIST's layouts."""

import datetime
import functools
import hashlib
import http.server
import io
import json
import shutil
import tarfile
import threading
import zipfile

import pytest
from nist_files import write_nist
from support import corpus, write

import lsalab
from lsalab import InputError
from lsalab.datasets import squality
from lsalab.document import Passage


def test_the_sample(sample):
    assert len(sample) == 6
    for earlier, later in zip(sample[::2], sample[1::2], strict=True):
        assert later.known == earlier.documents
        assert min(len(earlier.documents), len(later.documents)) >= 6
        assert max(d.date for d in earlier.documents) < min(d.date for d in later.documents)
        assert len(earlier.sentences) + len(later.sentences) >= 120
        assert earlier.title
        assert len(earlier.query_sentences) in (3, 4)
    assert {len(texts) for texts in sample.references.values()} == {3}


@pytest.mark.parametrize(
    ("name", "options", "topics", "references"),
    [
        ("squality", {}, 125, {4}),
        ("squality", {"split": "train"}, 250, {4}),
        ("tdqfs", {}, 40, {3, 4}),
        ("multiling2011", {"language": "czech"}, 10, {3}),
        ("timeline17", {}, 85, {3}),
    ],
)
def test_real_corpora(name, options, topics, references):
    data = corpus(name, **options)
    assert len(data) == topics
    assert {len(texts) for texts in data.references.values()} == references
    text = " ".join(document.text for document in {d for topic in data for d in topic.documents})
    assert not any(debris in text for debris in ("-LRB-", "\ufeff", "\x00", "â€™"))
    assert data.first_update().known


def test_multiling_articles_have_titles_and_dates():
    documents = [d for topic in corpus("multiling2011", language="hi") for d in topic.documents]
    assert all(document.title for document in documents)
    assert sum(document.date is not None for document in documents) >= 97


@pytest.fixture(scope="module")
def nist(tmp_path_factory):
    return write_nist(tmp_path_factory.mktemp("nist"))


@pytest.mark.parametrize(
    ("name", "ids", "known", "words"),
    [
        ("duc2006", ["D0601A", "D0602B"], [0, 0], 250),
        ("duc2007", ["D0701A", "D0702B"], [0, 0], 250),
        ("duc2007-update", ["D0703A-A", "D0703A-B", "D0703A-C"], [0, 2, 4], 100),
        ("tac2008", ["D0801A-A", "D0801A-B"], [0, 2], 100),
    ],
)
def test_nist_layouts(nist, name, ids, known, words):
    data = lsalab.load(name, path=nist)
    assert [(t.id, len(t.known), t.words) for t in data] == [
        (i, k, words) for i, k in zip(ids, known, strict=True)
    ]
    topic = data[0]
    assert (topic.title, topic.query) == (
        "snow & the pass",
        "Why was the pass shut? Who cleared it?",
    )
    assert topic.sentences.texts == [
        "Heavy snow shut the mountain pass on Friday -- the first time -- for a day.",
        '"We will dig," Plough & Daughters said.',
        "Two lorries cleared the pass.",
        "Traffic moved again on Sunday.",
    ]
    assert (topic.documents[0].title, topic.documents[0].date) == (
        "Snow shuts pass",
        datetime.date(1999, 7, 7),
    )
    for each in data:
        assert data.references[each.id] == [
            f"Snow shut the café on the pass, says {w}.\n" for w in "ABCD"
        ]
    assert list(data.entrants) == ["1", "2", "10"]


def packed(files, kind):
    """A zip or a gzipped tar of {name: bytes}."""
    data = io.BytesIO()
    if kind == "zip":
        with zipfile.ZipFile(data, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        with tarfile.open(fileobj=data, mode="w:gz") as archive:
            for name, content in files.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(content)
                archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def everything(data):
    topics = [
        (t.id, t.query, [(d.id, d.text, d.date) for d in t.documents + t.known]) for t in data
    ]
    return topics, data.references, data.entrants


@pytest.mark.parametrize("name", ["duc2006", "duc2007", "duc2007-update", "tac2008"])
def test_nist_archives_load_as_they_come(nist, tmp_path, name):
    inner = packed(contents(nist / "text"), "tar")
    files = {
        f"{file}.txt" if "xml" in file else file: c for file, c in contents(nist / "task").items()
    }
    files["documents.tgz"] = packed({"README": b"Hello.", "data/docs.tar.gz": inner}, "tar")
    files |= {"eval.zip": packed(contents(nist / "scores"), "zip"), "other.zip": b"damaged"}
    folder = write(tmp_path / "downloads", files)
    assert everything(lsalab.load(name, folder)) == everything(lsalab.load(name, nist))
    assert contents(folder) == files
    write(folder, {"documents.tgz": files["documents.tgz"][:-200]})
    with pytest.raises(InputError, match=r"not found.*unpack \S+documents.tgz yourself"):
        lsalab.load(name, folder)


def test_multilings_zip_of_zips(tmp_path, monkeypatch):
    article = b"Pass shut\nMarch 3, 2009\nSnow shut the pass."
    inner = {
        "SourceTexts.zip": {"M0000.english": article, "M0001.english": article},
        "models.zip": {"English/M000.A.250": b"It shut.", "Czech/M000.A.250": b"Ano."},
        "peers.zip": {"correctedSubmissions/ID1/English/M000": b"Snow.", "../M0002.english": b"x"},
    }
    zips = {f"Pilot/{name}": packed(files, "zip") for name, files in inner.items()}
    write(tmp_path, {"a/all.zip": packed(zips, "zip")})
    write(tmp_path / "b", zips | inner["models.zip"])
    monkeypatch.chdir(tmp_path / "b" / "English")
    for place in ("../../a/all.zip", tmp_path / "a", ".."):
        data = lsalab.load("multiling2011", place)
        assert [d.date for d in data["M000"].documents] == [datetime.date(2009, 3, 3)] * 2
        assert (data.references, data.entrants) == (
            {"M000": ["It shut."]},
            {"ID1": {"M000": "Snow."}},
        )


@pytest.mark.parametrize("cut", range(2, 6))
def test_a_made_up_update_says_so_and_keeps_blocks(cut):
    lines = [f"Plough number {n} went up the pass." for n in range(cut)]
    passages = [Passage("Snow", "heading", 1), Passage(" ".join(lines), page=1)]
    passages.append(Passage("Figure 1. A plough.", "caption", 2))
    topic = lsalab.Topic([lsalab.Document.from_passages(passages, "a")], id="pass")
    data = lsalab.Dataset("mine", [topic], {"pass": ["It snowed."]})
    update = data.first_update()
    assert not data.has_updates
    assert "taken as known" in " ".join(lsalab.summarize(update, method="lead").notices)
    halves = [list(update.known_sentences), list(update.sentences)]
    assert all(any(each.kind == "body" for each in half) for half in halves)
    assert [(s.text, s.kind, s.page) for half in halves for s in half] == [
        (s.text, s.kind, s.page) for s in topic.sentences
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "ORLA (AP) -- Alpha\n\n* beta\n\nFigure 1: gamma\n\nReferences\n\ndelta"),
        ("a.md", "# Alpha\n\n| beta | x |\n|-|-|\n| gamma | y |\n\n## References\n\n- delta\n"),
        (
            "a.html",
            "<h1>Alpha</h1><p>It is beta.</p><figure><figcaption>gamma</figcaption></figure>"
            "<h2>References</h2><ol><li>delta</li></ol>",
        ),
    ],
)
def test_a_reference_is_read_whole(tmp_path, name, content):
    write(tmp_path, {"documents/a.txt": "Snow shut the pass.", f"references/{name}": content})
    (references,) = lsalab.load(tmp_path).references.values()
    assert lsalab.rouge(references[0], "alpha beta gamma delta")["rouge-1"].recall == 1
    assert name != "a.txt" or references == [content]


def test_a_missing_nist_part_is_named(nist, tmp_path):
    shutil.copytree(
        nist, tmp_path / "copy", ignore=shutil.ignore_patterns("NISTeval", "*2006_topics*")
    )
    with pytest.raises(
        InputError, match=r"duc2006_topics.sgml and NISTeval/ROUGE/models not found.*NIST"
    ):
        lsalab.load("duc2006", tmp_path / "copy")


@pytest.mark.parametrize(
    ("name", "where"),
    [
        ("squality", "--download"),
        ("tdqfs", "--download"),
        ("multiling2011", "demokritos"),
        ("timeline17", "GitHub"),
    ],
)
def test_a_missing_corpus_says_where_to_get_it(tmp_path, refused, name, where):
    assert where in refused("evaluate", name, "--path", tmp_path)


def test_downloads_are_checked(tmp_path, monkeypatch):
    question = {
        "question_number": 1,
        "question_text": "Who fell?",
        "responses": [{"response_text": "Ana."}],
    }
    story = json.dumps(
        {"metadata": {"passage_id": "7"}, "document": "Ana fell.", "questions": [question]}
    )
    write(tmp_path, {"served/dev.jsonl": story})
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(squality, "ADDRESS", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("LSALAB_DATA", str(tmp_path))
        with pytest.raises(InputError, match="checksum"):
            lsalab.load("squality", download=True)
        assert not list((tmp_path / "squality").iterdir())
        monkeypatch.setitem(squality.CHECKSUMS, "dev", hashlib.sha256(story.encode()).hexdigest())
        assert lsalab.load("squality", download=True)[0].id == "7-1"
        server.shutdown()
    assert lsalab.load("squality")[0].query == "Who fell?"


RECORD = {
    "id": "pass",
    "documents": [{"id": "a.txt", "text": "Snow shut the café."}],
    "known": [{"id": "b.txt", "text": "Snow is due."}],
    "query": "snow",
    "references": ["It snowed."],
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_own_datasets_in_both_forms(tmp_path, encoding):
    files = {
        "documents/a.txt": "Snow shut the café.",
        "known/b.txt": "Snow is due.",
        "query.txt": "snow\r\n",
    }
    files["references/1.txt"] = "It snowed."
    write(
        tmp_path / "folders" / "pass", {name: text.encode(encoding) for name, text in files.items()}
    )
    write(
        tmp_path,
        {"lines.jsonl": f"\r\n{json.dumps(RECORD, ensure_ascii=False)}\r\n\r\n".encode(encoding)},
    )
    one, other = lsalab.load(tmp_path / "folders"), lsalab.load(tmp_path / "lines.jsonl")
    assert repr(one[0]) == repr(other[0])
    for data in (one, other):
        assert [(d.id, d.text) for d in data[0].documents + data[0].known] == [
            ("a.txt", "Snow shut the café."),
            ("b.txt", "Snow is due."),
        ]
    assert one.references == other.references == {"pass": ["It snowed."]}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "b", "references": []}, "line 2: the topic has no 'references'"),
        ({"id": "b", "references": [" "]}, "topic b has no reference, or an empty one"),
        ({"id": "b", "documents": [{"id": "x"}]}, "line 2: item 1 of 'documents' has no 'text'"),
        ({"id": "b", "words": "many"}, "line 2: the word limit"),
        ({}, "2 topics have the id 'pass'"),
    ],
)
def test_a_bad_dataset_names_the_cause(tmp_path, refused, change, cause):
    write(tmp_path, {"a.jsonl": f"{json.dumps(RECORD)}\n{json.dumps(RECORD | change)}"})
    assert cause in refused("evaluate", tmp_path / "a.jsonl")
