"""A researcher's own table, other systems' outputs, a scorer of one's own, tuning and LaTeX."""

import csv
import json
import pickle
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from support import write

import lsalab
from lsalab import InputError, Results

ARTICLES = [
    "Snow shut the pass on Friday. Ploughs came at dawn. Drivers slept in a hall. It reopened.",
    'The café sold out of bread. "We baked all night," the owner said. Queues formed. All ate.',
    "A ferry lost power near the quay. Tugs towed it in. Nobody was hurt. Sailings go on.",
]
GISTS = ["Snow shut the pass.", "The café ran out of bread.", "Tugs towed a ferry in."]
NEWS = pd.DataFrame({"id": ["a", "b", "c"], "article": ARTICLES, "highlights": GISTS})
WRITERS = {
    "a.csv": lambda table, path: table.to_csv(path),
    "excel.csv": lambda table, path: table.to_csv(path, sep=";", index=False, encoding="utf-8-sig"),
    "a.tsv": lambda table, path: table.to_csv(path, sep="\t", index=False),
    "a.jsonl": lambda table, path: table.to_json(path, orient="records", lines=True),
    "a.json": lambda table, path: table.to_json(path, orient="records", indent=2),
    "a.parquet": lambda table, path: table.to_parquet(path),
    "a.xlsx": lambda table, path: table.to_excel(path, index=False),
}


def saved(table, folder, name):
    if name.endswith(".parquet"):
        pytest.importorskip("pyarrow", reason="needs the parquet extra")
    WRITERS[name](table, folder / name)
    return folder / name


def texts(data):
    return {t.id: ([d.text for d in t.documents], data.references[t.id]) for t in data}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("columns", [("article", "highlights"), ("Document", "Summary")])
def test_a_table_in_any_format(tmp_path, name, columns):
    table = NEWS.set_axis(["id", *columns], axis=1).assign(source="The Courier", title="News")
    expected = {at: ([article], [gist]) for at, article, gist in NEWS.to_numpy()}
    for data in (lsalab.load(saved(table, tmp_path, name)), lsalab.load(table)):
        assert texts(data) == expected
        assert not any(topic.has_query for topic in data)


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet"])
def test_lists_in_cells(tmp_path, name):
    row = {"source": ["Snow fell.", "It's cold."], "target": ["It snowed.", "Cold."]}
    expected = {"1": (["Snow fell.\n\nIt's cold."], ["It snowed.", "Cold."])}
    assert texts(lsalab.load(saved(pd.DataFrame([row]), tmp_path, name))) == expected
    arrays = pd.DataFrame(
        [{"article": "One. ||||| Two.", "highlights": np.array(["A " * 40, "B"])}]
    )
    data = lsalab.load(saved(arrays, tmp_path, name))
    assert (len(data[0].documents), data.references["1"]) == (2, ["A " * 40 + "\nB"])


def test_columns_can_be_named(run, tmp_path):
    table = NEWS.set_axis(["key", "x", "y"], axis=1).assign(z="It happened.", ask="What shut?")
    data = lsalab.load(table, documents="X", references=["y", "z"], query="ask", id="key")
    assert (data["a"].query, data.references["a"]) == ("What shut?", [GISTS[0], "It happened."])
    options = "--document-column x --reference-column y --reference-column z --query-column ask"
    out = run("evaluate", saved(table, tmp_path, "a.csv"), *options.split(), "--method", "lead")[1]
    assert f"{lsalab.evaluate('lead', data).scores().mean().item():.4f}" in out


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (NEWS.assign(summary="x"), {}, "highlights or summary; name one with references="),
        (NEWS.rename(columns={"article": "x"}), {}, r"documents \(id, x, highlights\)"),
        (NEWS, {"documents": "body"}, "no column 'body'"),
        (NEWS.assign(highlights=["x", None, "z"]), {}, "row 2: the topic has no 'highlights'"),
        (NEWS.assign(article=["x", "y", " "]), {}, "row 3: the topic has no 'article'"),
        (NEWS.assign(split="dev"), {"split": "test"}, "choose from dev"),
        (NEWS[:0], {}, "no rows"),
        ("sample", {"documents": "x"}, "not a table"),
    ],
)
def test_a_bad_table_names_the_cause(table, options, cause):
    with pytest.raises(InputError, match=cause):
        lsalab.load(table, **options)


def test_a_split_column():
    data = lsalab.load(NEWS.assign(split=["train", "Test", "train"]), split="test")
    assert (data.name, list(texts(data))) == ("table-test", ["b"])


def test_lsalabs_own_form_wins_over_other_columns(tmp_path):
    record = {"id": 7, "documents": ["One.", "Two."], "references": "Both.", "title": "Count"}
    record |= {"text": "x", "summary": "y", "question": "z", "words": "40"}
    data = lsalab.load(write(tmp_path, {"a.data": json.dumps(record)}) / "a.data")
    assert texts(data) == {"7": (["One.", "Two."], ["Both."])}
    assert (data[0].title, data[0].query, data[0].words) == ("Count", "", 40)


def test_lead_3_is_the_first_three_sentences_whatever_the_limit():
    results = lsalab.evaluate(["lead-3", "lead"], NEWS, words=9)
    expected = [article.rsplit(". ", 1)[0] + "." for article in ARTICLES]
    assert results.summaries["text"][:3].tolist() == expected
    assert lsalab.evaluate("lead", NEWS, sentences=3).summaries["text"].tolist() == expected
    assert "The limit is 3-sentences for lead-3" in repr(results)


THEIRS = {"c": "Tugs came. It was late. All is well.", "a": "Snow, then ploughs.", "b": ""}
IN_ORDER = [THEIRS[at] for at in "abc"]
OUTPUT_FILES = {
    "bart.txt": "\r\n".join(IN_ORDER) + "\r\n\r\n",
    "by-id.json": json.dumps(THEIRS),
    "listed.json": json.dumps(IN_ORDER),
    "a.jsonl": "\n".join(json.dumps({"id": at, "summary": t}) for at, t in THEIRS.items()),
    "a.csv": NEWS.assign(summary="No.", prediction=IN_ORDER)[::-1].to_csv(index=False),
    "other.csv": pd.DataFrame({"id": list("abc"), "bart": IN_ORDER}).to_csv(index=False),
}


@pytest.mark.parametrize("name", [*OUTPUT_FILES, "folder", "dict", "list", "series"])
def test_another_systems_outputs_are_a_row_and_stay_whole(tmp_path, name):
    write(tmp_path, OUTPUT_FILES | {f"folder/{at}.txt": text for at, text in THEIRS.items()})
    values = {"dict": THEIRS, "list": IN_ORDER, "series": pd.Series(THEIRS)}
    data, given = lsalab.load(NEWS, sentences=1), values.get(name, str(tmp_path / name))
    results = lsalab.evaluate({"theirs": given}, data)
    assert results.summaries["text"].tolist() == IN_ORDER
    assert "|limit:none|" in results.signature
    assert results.scores().loc["a", "theirs"] == lsalab.rouge(IN_ORDER[0], GISTS[0])["rouge-2"][0]
    assert lsalab.evaluate({"theirs": given}, data[2:]).summaries["text"].tolist() == IN_ORDER[2:]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"a": "x", "c": "x"}, "no summary for b"),
        (THEIRS | {"d": "x"}, "has no topic d"),
        (["x", "y"], "2 summaries with no ids.*3 topics"),
        (pd.DataFrame({"id": list("abcc"), "summary": "x"}), "several summaries for c"),
        (THEIRS | {"a": 3}, "the summary for a is int"),
        ("absent.txt", "absent.txt: cannot be read"),
        ("A long text. " * 500, "unknown method"),
        ("covrage", "unknown method"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_outputs_that_do_not_fit_are_named(given, cause):
    with pytest.raises(InputError, match=cause):
        lsalab.evaluate({"theirs": given}, NEWS)


def test_outputs_need_no_name():
    assert lsalab.evaluate(THEIRS, NEWS).summaries["text"].tolist() == IN_ORDER


def test_outputs_on_the_command_line(run, refused, tmp_path):
    news = saved(NEWS, write(tmp_path, OUTPUT_FILES | {"short.txt": "x"}), "a.tsv")
    systems = ("--system", tmp_path / "bart.txt", "--system", f"t5={tmp_path / 'a.jsonl'}")
    out = run("evaluate", news, "--method=lead-3", *systems, "--baseline=bart", "--measure=f1")[1]
    assert [line.split()[0] for line in out.splitlines()[1:4]] == ["lead-3", "bart", "t5"]
    assert "a, f1." in out
    assert "short.txt" in refused("evaluate", news, "--system", tmp_path / "short.txt")


def test_a_scorer_of_ones_own(tmp_path):
    def Ratio(summary, references):
        return len(summary) / len(references[0])

    methods = {"theirs": THEIRS, "lead": "lead"}
    results = lsalab.evaluate(methods, NEWS, scorer=Ratio)
    expected = [len(text) / len(gist) for text, gist in zip(IN_ORDER, GISTS, strict=True)]
    assert results.table("lead").loc["theirs", "Ratio"] == pytest.approx(np.mean(expected))
    assert results.best().name == "lead"
    results.save(tmp_path / "a.csv")
    pd.testing.assert_frame_equal(Results.load(tmp_path / "a.csv").rows, results.rows)
    both = lsalab.evaluate(methods, NEWS, scorer=["rouge-1.5.5", lambda s, r: {"a": 1, "b": 2}])
    assert both.table().loc["lead", ["a", "b"]].tolist() == [1, 2]
    assert both.scores().equals(lsalab.evaluate(methods, NEWS).scores())
    for bad in (None, float("nan"), {"a": "high"}):
        with pytest.raises(InputError, match="must give a finite number"):
            lsalab.evaluate("lead", NEWS, scorer=lambda s, r, bad=bad: bad)


def test_a_sweep_gives_its_best_setting_as_a_method(sample, tmp_path):
    results = lsalab.sweep("random", sample[:4], seed=range(6))
    for measure in ("recall", "precision"):
        means = [
            lsalab.evaluate(lsalab.Random(seed=seed), sample[:4])
            .scores(measure=measure)
            .mean()
            .item()
            for seed in range(6)
        ]
        assert results.best(measure=measure) == lsalab.Random(seed=int(np.argmax(means)))
    results.save(tmp_path / "a.csv")
    assert Results.load(tmp_path / "a.csv").best() == results.best()
    unpicklable = lsalab.evaluate(lambda topic: "Snow.", sample[:1])
    assert pickle.loads(pickle.dumps(unpicklable)).rows.equals(unpicklable.rows)


def test_a_sweep_leaves_a_methods_own_sentences_setting_to_it():
    @dataclass(frozen=True)
    class Opening:
        sentences: int = 1

        def __call__(self, topic):
            return " ".join(topic.sentences.texts[: self.sentences])

    assert lsalab.sweep(Opening(), NEWS, sentences=[1, 2]).best() == Opening(2)


def test_latex_marks_the_best_and_each_significant_difference():
    table = pd.concat([NEWS] * 4, ignore_index=True).drop(columns="id")
    shuffled = [" ".join(gist.split()[::-1]) for gist in table["highlights"]]
    rows = {"base": ["Nothing."] * 12, "a_b": shuffled, "oracle": "oracle"}
    rows["half"] = [GISTS[0], *["Nothing."] * 11]
    lines = lsalab.evaluate(rows, table).to_latex("base", intervals=False).splitlines()
    cells = {row[0]: row[1:3] for row in (line.split(" & ") for line in lines)}
    assert cells[r"{}a\_b"] == [r"\textbf{1.0000}$^\dagger$", "0.0000"]
    assert cells["{}half"] == ["0.0833", r"\textbf{0.0833}"]
    assert "textbf" not in "".join(cells["{}oracle"])
    assert "Differs from base" in lines[-2]


def test_differences_list_the_topics_by_margin():
    results = lsalab.evaluate(["oracle", "lead"], "sample")
    found = results.differences("lead", "oracle", metric="rouge-1", measure="f1")
    scores = results.scores("rouge-1", "f1")
    assert found["margin"].to_dict() == (scores["lead"] - scores["oracle"]).to_dict()
    assert found["margin"].is_monotonic_decreasing
    for row in results.summaries.itertuples():
        side = "a" if row.method == "lead" else "b"
        assert found.loc[row.topic, f"summary_{side}"] == row.text
        assert found.loc[row.topic, f"score_{side}"] == scores.loc[row.topic, row.method]
        assert found.loc[row.topic, "query"] == row.query
    with pytest.raises(lsalab.InputError, match="oracle"):
        results.differences("lead", "orcale")


def test_a_scorer_with_a_topic_parameter_sees_the_source():
    def documents(summary, references, *, topic):
        return len(topic.documents)

    data = lsalab.load("sample")
    scores = lsalab.evaluate("lead", data, scorer=documents).scores()["lead"]
    assert scores.to_dict() == {topic.id: len(topic.documents) for topic in data}


def three_topics(**ids):
    texts = ["Snow shut the pass.", "Rain flooded the ford.", "Wind felled an oak."]
    return pd.DataFrame({"article": texts, "highlights": texts, **ids}), texts


@pytest.mark.parametrize("ids", [["a", "b", "c"], [30, 10, 20]])
@pytest.mark.parametrize("form", ["column", "index", "named index", "saved index"])
def test_outputs_are_matched_by_whatever_holds_the_ids(ids, form, tmp_path):
    table, texts = three_topics(id=ids)
    outputs = pd.DataFrame({"prediction": texts}, ids)[::-1]
    outputs.to_csv(tmp_path / "out.csv")
    given = {
        "column": outputs.rename_axis("key").reset_index(),
        "index": outputs,
        "named index": outputs.rename_axis("key"),
        "saved index": tmp_path / "out.csv",
    }
    assert lsalab.evaluate({"out": given[form]}, table).scores()["out"].tolist() == [1, 1, 1]


def test_ids_that_look_like_row_numbers_count_under_the_datasets_own_name():
    table, texts = three_topics(key=[3, 1, 2])
    outputs = pd.DataFrame({"key": [3, 1, 2], "prediction": texts}).sort_values("key")
    for data in (lsalab.load(table, id="key"), lsalab.load(table.set_index("key"))):
        assert lsalab.evaluate({"out": outputs}, data).scores()["out"].tolist() == [1, 1, 1]


def test_outputs_with_one_wrong_id_are_refused_and_those_with_none_are_pointed_out():
    table, texts = three_topics(id=["a", "b", "c"])
    with pytest.raises(lsalab.InputError, match="no summary for c"):
        lsalab.evaluate({"out": pd.DataFrame({"key": ["b", "a", "x"], "pred": texts})}, table)
    with pytest.warns(lsalab.Notice, match="matched in order"):
        results = lsalab.evaluate({"out": pd.DataFrame({"row": [0, 1, 2], "pred": texts})}, table)
    assert results.scores()["out"].tolist() == [1, 1, 1]


def test_an_added_column_is_kept_even_if_it_is_named_like_a_score(tmp_path):
    def length(summary, references):
        return len(summary)

    table, path = three_topics()[0], tmp_path / "scores.csv"
    results = lsalab.evaluate("lead", table, scorer=length)
    results.save(path)
    lsalab.evaluate("lead", table).save(path)
    results.save(path)
    added = pd.read_csv(path).assign(**{"fluency score": 4})
    added.to_csv(path, index=False, quoting=csv.QUOTE_NONNUMERIC)
    with pytest.raises(lsalab.InputError):
        results.save(path)
    lsalab.Results.load(path).save(path)
    assert pd.read_csv(path)["fluency score"].tolist() == [4, 4, 4]


def test_a_scorers_notice_is_given_once_for_all_topics():
    table, texts = three_topics()
    with pytest.warns(lsalab.Notice, match="sentence marks") as caught:
        lsalab.evaluate({"out": [f"<t> {text} </t>" for text in texts]}, table)
    assert len(caught) == 1
