"""ROUGE against the Perl script, a plain count, and the `rouge-score` package."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from support import CASES, corpus, need, write

import lsalab
from lsalab import Rouge
from lsalab.evaluation.published import published
from lsalab.evaluation.stemmer import irregular_forms, porter, release_folder, rouge_stem

# The package's own wrapper leaves this database empty.
BUILD_DATABASE = """
tie my %forms, "DB_File", shift, O_CREAT|O_RDWR, 0640, $DB_HASH or die;
while (<>) { my @words = split; $forms{$words[0]} = $words[1] }
"""


def perl_scores(folder, pairs, flags):
    """{metric: pairs × (R, P, F)} from ROUGE-1.5.5."""
    check = ["perl", "-MXML::DOM", "-MDB_File", "-e1"]
    need(
        shutil.which("perl") and not subprocess.call(check, stderr=subprocess.DEVNULL),
        "Perl with XML::DOM",
    )
    data = release_folder() / "data"
    shutil.copy(data / "smart_common_words.txt", folder)
    lists = [data / "WordNet-2.0-Exceptions" / f"{p}.exc" for p in ("adj", "adv", "noun", "verb")]
    subprocess.check_call(
        ["perl", "-MDB_File", "-e", BUILD_DATABASE, folder / "WordNet-2.0.exc.db", *lists]
    )
    lines = []
    for number, (candidate, references) in enumerate(pairs):
        files = {f"{number}-{place}": text for place, text in enumerate([candidate, *references])}
        write(folder, files)
        lines.append(" ".join(files))
    write(folder, {"list": "\n".join(lines) + "\n"})
    options = f"-e . -n 4 -x -2 4 -u -c 95 -r 2 -p 0.5 -t 0 -d {flags} -z SPL list".split()
    output = subprocess.check_output(
        ["perl", release_folder() / "ROUGE-1.5.5.pl", *options], cwd=folder, text=True
    )
    scores = {}
    for metric, number, *values in re.findall(
        r"(ROUGE-\w+) Eval (\d+)\.\S+ R:(\S+) P:(\S+) F:(\S+)", output
    ):
        scores.setdefault(metric.lower(), np.full((len(pairs), 3), np.nan))[int(number) - 1] = (
            values
        )
    return scores


@pytest.fixture(scope="module")
def real_pairs():
    """100 entrants' summaries, 125 people's answers and 40 of lsalab's own."""
    news, stories, health = corpus("multiling2011"), corpus("squality"), corpus("tdqfs")
    pairs = [
        (text, news.references[at])
        for texts in news.entrants.values()
        for at, text in texts.items()
    ]
    pairs += [(texts[0], texts[1:]) for texts in stories.references.values()]
    return pairs + [(lsalab.summarize(topic).text, health.references[topic.id]) for topic in health]


@pytest.mark.parametrize(
    ("flags", "settings"),
    [("-m -f A", {}), ("-f A", {"stem": False}), ("-m -f B", {"references": "best"})],
)
def test_equal_to_the_perl_script_to_five_decimals(tmp_path, real_pairs, flags, settings):
    theirs = perl_scores(tmp_path, real_pairs, flags)
    scorer = Rouge(ascii_only=True, **settings)
    ours = [scorer.score([candidate], references) for candidate, references in real_pairs]
    assert len(ours) >= 200
    for metric in scorer.metrics:
        np.testing.assert_allclose(
            [each[metric][0] for each in ours], theirs[metric], rtol=0, atol=5.01e-6
        )


def test_multilings_published_english_scores_are_reproduced():
    table = lsalab.evaluate(
        [], corpus("multiling2011"), entrants=True, scorer=Rouge(stem=False)
    ).table()
    figures = published("multiling2011-en-entrants")
    assert len(figures) == 30
    # The official figures are means of bootstrap means.
    for system, metric, value in figures[["system", "metric", "value"]].to_numpy():
        assert table.loc[system, metric] == pytest.approx(value, abs=0.001)


def grams(words, metric):
    if metric == "rouge-su4":
        pairs = [(a, b) for i, a in enumerate(words) for b in words[i + 1 : i + 6]]
        return Counter(pairs + words[:-1])
    n = int(metric[-1])
    return Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1))


word_lists = st.lists(st.sampled_from("abcd"), min_size=1, max_size=14)


@given(st.lists(word_lists, min_size=1, max_size=4), st.lists(word_lists, min_size=1, max_size=3))
def test_batches_equal_a_plain_count(candidates, references):
    scores = Rouge(stem=False).score(
        [" ".join(c) for c in candidates], [" ".join(r) for r in references]
    )
    for metric, table in scores.items():
        theirs = [grams(words, metric) for words in references]
        for words, (recall, precision, _) in zip(candidates, table, strict=True):
            own = grams(words, metric)
            hits = sum((own & each).total() for each in theirs)
            assert recall == pytest.approx(hits / (sum(each.total() for each in theirs) or 1))
            assert precision == pytest.approx(hits / (len(theirs) * own.total() or 1))


def test_a_long_batch_equals_one_at_a_time(sample):
    texts, references = sample[0].sentences.texts, sample.references[sample[0].id]
    batch = Rouge().score(texts * 50, references)["rouge-su4"]
    single = [lsalab.rouge(text, references)["rouge-su4"] for text in texts]
    np.testing.assert_array_equal(batch, single * 50)


def test_jackknifing_is_the_mean_over_leaving_one_out(sample):
    text, references = lsalab.summarize(sample[0]), sample.references[sample[0].id]
    folds = [lsalab.rouge(text, references[:i] + references[i + 1 :])["rouge-2"] for i in range(3)]
    assert lsalab.rouge(text, references, references="jackknife")["rouge-2"] == pytest.approx(
        np.mean(folds, axis=0)
    )


def test_stems():
    assert [rouge_stem(word) for word in ("agreement", "was", "geese", "running")] == [
        "agreem",
        "was",
        "goose",
        "run",
    ]
    scores = lsalab.rouge("Мосты были закрыты", "Мост был закрыт")
    assert "stem:ru" in scores.signature
    assert scores["rouge-1"].recall > 0.6


def test_porters_steps_equal_the_scripts_own():
    need(shutil.which("perl"), "Perl")
    script = (release_folder() / "ROUGE-1.5.5.pl").read_text("latin-1")
    program = script[script.index("local %step2list") :]
    program += '; initialise(); while (<STDIN>) { chomp; print stem($_), "\\n" }'
    endings = "s ies sses ed eed ing y e ll ational izer logi bli ness ful ment ent sion ement ou"
    rng = np.random.default_rng(0)
    roots = ["".join(rng.choice(list("aeyybltswz1"), rng.integers(1, 7))) for _ in range(3000)]
    roots += [word for pair in irregular_forms().items() for word in pair if word.isalnum()]
    made_up = (root + "".join(rng.choice(endings.split(), n)) for root in roots for n in (0, 1, 2))
    words = sorted({word for word in made_up if len(word) > 3})
    theirs = subprocess.check_output(["perl", "-e", program], input="\n".join(words), text=True)
    assert [w for w, stem in zip(words, theirs.split(), strict=True) if porter(w) != stem] == []


def test_a_str_is_text_and_a_path_is_read(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"mine": "The bridge shut.", "a.txt": "A bridge shut."}))
    expected = lsalab.rouge("The bridge shut.", ["A bridge shut."])
    assert lsalab.rouge(tmp_path / "mine", tmp_path / "a.txt") == expected
    assert lsalab.rouge("The bridge shut.", tmp_path.glob("*.txt")) == expected
    for arguments in (("mine", "Shut."), ("Shut.", ["a.txt"]), ("mistyped.txt", "Shut.")):
        with pytest.raises(lsalab.InputError, match=r"names a file.*pathlib.Path"):
            lsalab.rouge(*arguments)
    assert lsalab.rouge("long \0" * 5000, "long")["rouge-1"].recall == 1


def test_the_command_imports_nothing_slow():
    files = sorted(map(str, (CASES / "rouge-multi-reference").iterdir()))
    code = f"import sys, lsalab.cli as c; c.main(['rouge', *{files}]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "rouge-su4" in loaded
    assert not {"nltk", "pandas", "scipy", "sklearn"} & set(loaded)


def test_the_second_scorer_is_the_rouge_score_package(sample):
    text, references = lsalab.summarize(sample[0]).text, sample.references[sample[0].id]
    theirs = RougeScorer(["rouge2", "rougeL"], use_stemmer=True).score_multi(references, text)
    ours = lsalab.rouge(text, references, scorer="rouge-score")
    assert (ours["rouge-2"].f1, ours["rouge-l"].recall) == (
        theirs["rouge2"].fmeasure,
        theirs["rougeL"].recall,
    )
    assert ours.signature.startswith("rouge-score-")


def test_the_command_line(run):
    files = sorted((CASES / "rouge-multi-reference").iterdir())
    scores = json.loads(run("rouge", *files, "--no-stem", "--words", 3, "--format", "json")[1])
    assert scores["rouge-1"] == pytest.approx(
        {"recall": 5 / 11, "precision": 5 / 6, "f1": 10 / 17}, abs=1e-5
    )
    assert "stem:no|references:pooled|limit:3" in scores["signature"]


@pytest.mark.parametrize("scorer", ["rouge-1.5.5", "rouge-score"])
@pytest.mark.parametrize("mark", ["<t>", "</t>", "<n>", "<q>"])
def test_sentence_marks_stay_words_and_are_pointed_out(mark, scorer):
    plain, marked = "The bridge shut. It rained.", f"The bridge shut. {mark} It rained."
    with pytest.warns(lsalab.Notice, match="in a candidate"):
        assert lsalab.rouge(marked, plain, scorer=scorer)["rouge-1"].precision == 5 / 6
    with pytest.warns(lsalab.Notice, match="in a reference"):
        assert lsalab.rouge(plain, marked, scorer=scorer)["rouge-1"].recall == 5 / 6


def test_a_gap_in_a_batch_is_refused():
    with pytest.raises(lsalab.InputError, match="candidate 2 is float"):
        lsalab.Rouge().score(["It rained.", float("nan")], ["It rained."])
