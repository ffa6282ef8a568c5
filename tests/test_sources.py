"""Paths, texts, declared encodings, and many files at once."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support import write

from lsalab import InputError
from lsalab.readers import parallel, read, read_texts
from lsalab.readers.inputs import Input
from lsalab.support import cache

A, B = "The gate was left open.", "Rain fell, and then snow."


@pytest.mark.parametrize(
    "typed",
    ["my reports/", A * 9000, f"{A}\n{B}", f"{A}\0", "Is it open?", "~nobody-here/a", " "],
    ids=range(7),
)
def test_a_str_that_names_no_file_gets_one_short_line(typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=r"no such file or folder in .*text=") as caught:
        read(typed)
    message = str(caught.value)
    assert str(Path.cwd()) in message
    assert message.isprintable()
    assert len(message) < 400 + len(str(tmp_path))


def test_an_empty_str_is_not_the_working_folder():
    with pytest.raises(InputError, match="the path is empty"):
        read("")


def test_a_pattern_is_expanded_as_a_shell_would(tmp_path, monkeypatch):
    names = ["2.txt", "10.txt", "[old]/a.txt"]
    monkeypatch.chdir(write(tmp_path, dict.fromkeys([*names, "b.md", ".c.txt", "~$d.txt"], A)))
    assert read("*.txt") == read(names[:2])
    assert read(Path("[old]/?.txt")) == read(names[2])
    assert read("**/*.txt") == read(names)
    with pytest.raises(InputError, match=r"\*\.pdf: no such file"):
        read("*.pdf")


@pytest.mark.parametrize("form", [list, iter, pd.Series, np.array])
def test_missing_texts_are_skipped_and_the_rest_keep_their_places(form):
    reading = read_texts(form([A, None, float("nan"), pd.NA, "None", 42]))
    found = [(document.id, document.text) for document in reading.documents]
    assert found == [("text-1", A), ("text-5", "None"), ("text-6", "42")]
    assert reading.notices == ["skipped 3 text(s) with no words"]


@pytest.mark.parametrize("wrong", [A.encode(), {"a": A}, pd.DataFrame({"a": [A]}), [Path("a")]])
def test_what_is_not_text_is_refused_as_text(wrong):
    with pytest.raises(InputError, match="not a str"):
        read_texts(wrong)


@pytest.mark.parametrize(
    ("declaration", "encoding", "text"),
    [
        ('<meta charset="iso-8859-15">', "iso8859-15", "The café charges 3 € now."),
        ("<META CHARSET=latin1>", "cp1252", "The café’s “best” cake."),
        ('<meta charset="iso-8859-15">', "utf-8-sig", "The café charges 3 € now."),
        ('<meta charset="iso-8859-15">', "utf-16", "The café charges 3 € now."),
        ('<meta charset="utf-8">', "cp1252", "The café’s roof fell on Monday."),
        ('<?xml version="1.0" encoding="iso-8859-13"?>', "iso8859-13", "Upė užliejo kelią."),
        (
            '<meta http-equiv="Content-Type" content="text/html; charset=windows-1250">',
            "cp1250",
            "The word is čaj.",
        ),
    ],
)
def test_a_pages_declared_charset_is_believed(declaration, encoding, text):
    page = f"{declaration}<html><p>{text}</p></html>".encode(encoding)
    assert read({"a.html": page}).documents[0].text == text


@pytest.mark.parametrize(
    ("name", "top", "point"), [("a.srt", "", ","), ("-", "", ","), ("-", "WEBVTT\n\n", ".")]
)
def test_subtitles_are_known_by_name_or_content(name, top, point):
    cues = f"{top}1\n00:00:01{point}000 --> 00:00:02{point}000\n{A}\n"
    assert read({name: cues.encode()}).documents[0].text == A


@pytest.fixture
def pages(tmp_path):
    files = {f"{n}.md": f"Gate {n} was left open." for n in range(12)}
    return write(tmp_path, files | {"3.md": "", "4.txt": B, "5.pdf": "%PDF-", "6.md": "..."})


@pytest.fixture
def helped(monkeypatch):
    """Helpers start at once, and the caller holds its first file until one has taken the next."""
    cache.clear()
    sent, send, read_here = threading.Event(), parallel._send, Input.read
    monkeypatch.setattr(parallel, "_cores", lambda: 3)
    monkeypatch.setattr(parallel, "_BYTES_PER_HELPER", 1)
    monkeypatch.setattr(parallel, "_send", lambda *message: (sent.set(), send(*message)))
    monkeypatch.setattr(Input, "read", lambda self: sent.wait(60) and read_here(self))
    return sent


def test_helpers_give_the_same_documents_and_notices_from_any_thread(pages, request):
    alone = read(pages)
    sent = request.getfixturevalue("helped")
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(read, [pages] * 2)) == [alone] * 2
    assert sent.is_set()
    assert len(alone.notices) == 3


def test_a_helper_that_dies_loses_no_file(pages, request, monkeypatch):
    alone = read(pages)
    sent = request.getfixturevalue("helped")
    dying = "import os, pickle; os.write(1, pickle.dumps(None)); os.read(0, 1)"
    monkeypatch.setattr(parallel, "_SERVE", dying)
    assert read(pages) == alone
    assert sent.is_set()


def test_an_unguarded_script_runs_once_and_its_folder_shadows_no_module(pages, tmp_path_factory):
    script = """if True:
        import sys, time
        from lsalab.readers import read, parallel
        parallel._cores, parallel._BYTES_PER_HELPER = lambda: 2, 1
        here, mine = parallel.Input.read, []
        def held(self):
            while not sent:
                time.sleep(0.01)
            return mine.append(self) or here(self)
        sent, send = [], parallel._send
        parallel._send = lambda *message: (sent.append(1), send(*message))
        parallel.Input.read = held
        print(len(read(sys.argv[1]).documents), len(mine) < 14)
    """
    folder = write(tmp_path_factory.mktemp("s"), {"bin/run.py": script, "pickle.py": "1 / 0"})
    command = [sys.executable, "bin/run.py", str(pages)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("11 True\n", "")


def test_a_file_is_read_again_only_if_it_changed_or_the_cache_was_cleared(tmp_path, monkeypatch):
    names, read_here = [], Input.read
    monkeypatch.setattr(Input, "read", lambda self: names.append(self.name) or read_here(self))
    first = read(write(tmp_path, {"a.md": "Gate 1 is open.", "b.md": B}))
    assert read(tmp_path) == first
    assert read(write(tmp_path, {"a.md": "Gate 2 is open."})).documents[0].text == "Gate 2 is open."
    assert names == ["a.md", "b.md", "a.md"]
    cache.clear()
    read(tmp_path)
    assert names[3:] == ["a.md", "b.md"]


def test_plain_text_starts_no_helper(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "_Team", None)
    assert len(read(write(tmp_path, {f"{n}.txt": A * 9000 for n in range(9)})).documents) == 9
