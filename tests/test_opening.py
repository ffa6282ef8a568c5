"""A notebook's DATASET can name anything, and what stands in for it is announced."""

import pytest
from support import write

import lsalab
from lsalab import bundled
from lsalab.views.opening import open_dataset, open_topic, open_update

SENTENCES = [f"Gate number {n % 8}0 was shut on day {n // 8}1 of the flood." for n in range(40)]
FILES = {
    "folder/a.txt": " ".join(SENTENCES[:15]),
    "folder/b.txt": " ".join(SENTENCES[15:]),
    "reviews.csv": "text,summary\n" + "".join(f"{text},Shut\n" for text in SENTENCES),
    "page.html": "".join(f"<p>{text}</p>" for text in SENTENCES),
}
each_source = pytest.mark.parametrize("name", ["folder", "reviews.csv", "page.html"])


@pytest.fixture(autouse=True)
def in_a_folder_of_files(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, FILES))


@each_source
def test_any_files_are_one_topic(name, capsys):
    assert open_topic(name).sentences.texts == SENTENCES
    assert not capsys.readouterr().out
    assert open_topic(name, most=20).sentences.texts == SENTENCES[:20]
    assert "first 20 of your 40 sentences" in capsys.readouterr().out


@each_source
def test_a_made_up_split_loses_nothing_and_says_so(name, capsys):
    topic = open_update(name)
    assert topic.known_sentences.texts + topic.sentences.texts == SENTENCES
    assert len(topic.known_sentences) == (15 if name == "folder" else 20)
    assert "makes up a split" in capsys.readouterr().out


def test_a_real_update_is_taken_as_it_is(sample, capsys):
    assert open_update("sample").id == sample[1].id
    assert open_update("folder/b.txt", "folder/a.txt").known_sentences.texts == SENTENCES[:15]
    assert not capsys.readouterr().out


def test_the_sample_stands_in_with_a_word(sample, tmp_path, capsys):
    assert open_dataset("folder").name == "sample"
    assert "the sample's" in capsys.readouterr().out
    for text in (SENTENCES[0], f"{SENTENCES[0]} " * 30):
        write(tmp_path, {"little.txt": text})
        assert open_topic("little.txt").id == sample[0].id
        assert "shows the sample instead" in capsys.readouterr().out


def test_of_several_text_columns_the_first_is_read_and_named(tmp_path, capsys):
    rows = "".join(f"{text},{text.replace('shut', 'open')}\n" for text in SENTENCES)
    write(tmp_path, {"stays.csv": f"pros,cons\n{rows}"})
    assert open_topic("stays.csv").sentences.texts == SENTENCES
    assert "text_column='cons'" in capsys.readouterr().out
    assert "open" in open_topic("stays.csv", text_column="cons").sentences.texts[0]


def test_a_dataset_of_ones_own_is_opened_as_one(tmp_path, capsys):
    write(tmp_path, {"own/t/documents/a.txt": FILES["folder/a.txt"], "own/t/references/r": "Shut."})
    assert open_dataset("own").references == {"t": ["Shut."]}
    assert open_topic("own").sentences.texts == SENTENCES[:15]
    assert not capsys.readouterr().out
    write(tmp_path, {"own/u/documents/a.txt": "Rain fell."})
    assert open_dataset("own").name == "sample"
    assert "needs a references/ folder" in capsys.readouterr().out


def test_a_quick_lesson_scores_only_some_of_many_long_topics_and_says_so(tmp_path, capsys):
    for name, copies in (("long", 300), ("short", 1)):
        for at in range(20):
            files = {
                "documents/a.txt": f"{FILES['folder/a.txt']} " * copies,
                "references/r": "Shut.",
            }
            write(tmp_path / name / f"t{at:02}", files)
    assert len(open_dataset("long")) == len(open_dataset("short", quick=True)) == 20
    assert not capsys.readouterr().out
    first, again = ([topic.id for topic in open_dataset("long", quick=True)] for _ in range(2))
    assert first == again == sorted(set(first))
    assert 6 <= len(first) < 20
    assert f"scores {len(first)} of the 20 topics" in capsys.readouterr().out


def test_a_missing_corpus_says_how_to_fetch_it_from_a_notebook(tmp_path, monkeypatch):
    monkeypatch.setenv("LSALAB_DATA", str(tmp_path))
    with pytest.raises(lsalab.InputError, match=r'load\("squality", download=True\)$'):
        open_topic("squality")


def test_the_readmes_paths_are_found_and_an_error_says_where_it_looked(sample, tmp_path):
    assert open_topic("data/sample/dam/earlier").sentences.texts == sample[0].sentences.texts
    with pytest.raises(lsalab.InputError) as error:
        open_topic("nowhere")
    assert f"in {tmp_path} or in {bundled.ROOT}" in str(error.value)


def test_blank_rows_can_be_kept_so_that_each_has_a_label(tmp_path):
    rows = "".join(f"{at},{text * (at % 10 > 0)}\n" for at, text in enumerate(SENTENCES))
    write(tmp_path, {"blanks.csv": f"id,text\n{rows}"})
    labels = lsalab.themes(open_topic("blanks.csv", most=None, keep_empty=True), 2).labels
    assert (labels < 0).tolist() == [at % 10 == 0 for at in range(40)]
