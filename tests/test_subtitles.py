"""Subtitles, on model-written cues."""

import pytest

from lsalab import InputError
from lsalab.readers import subtitles
from lsalab.support import limits
from lsalab.text.segment import sentence_spans

TIMES = {
    ".srt": "{number}\n00:00:{start:02},000 --> 00:00:{end:02},000",
    ".vtt": "00:{start:02}.000 --> 00:{end:02}.000 align:start",
    ".sbv": "0:00:{start:02}.000,0:00:{end:02}.000",
}


def written(cues, suffix=".vtt"):
    times = (TIMES[suffix].format(number=n + 1, start=n, end=n + 1) for n in range(len(cues)))
    blocks = [f"{time}\n{cue}" for time, cue in zip(times, cues, strict=True)]
    return "\n\n".join(["WEBVTT", *blocks] if suffix == ".vtt" else blocks)


def said(text, suffix=".vtt"):
    document = subtitles.read_subtitles(text, suffix)
    spans = sentence_spans(document.text, "en", document.blocks)
    return [(b.speaker, document.text[start:end]) for start, end, b in spans if b.kind == "body"]


@pytest.mark.parametrize("suffix", TIMES)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_cues_are_joined_into_sentences(suffix, line_end):
    cues = [
        "{\\an8}<i>Salt &amp; yeast</i>\nwork...",
        "[Music]",
        "...below < 5 g. Keep",
        "them apart.",
    ]
    text = ("\n" + written(cues, suffix)).replace("\n", line_end)
    assert said(text, suffix) == [
        (None, "Salt & yeast work below < 5 g."),
        (None, "Keep them apart."),
    ]


@pytest.mark.parametrize(
    "cues",
    [
        ["<v Ana Ruy>We should</v>", "<v Ana Ruy>buy it.</v>\n<v.loud Jan>No.", "<v Ana Ruy>Fine."],
        ["Ana Ruy: We should", "Ana Ruy: buy it.", "Jan: No.", "Ana Ruy: Fine."],
        [">> Ana Ruy: We should", "buy it.", ">> Jan: No.", ">> Ana Ruy: Fine."],
    ],
)
def test_speakers(cues):
    talk = [("Ana Ruy", "We should buy it."), ("Jan", "No."), ("Ana Ruy", "Fine.")]
    assert said(written(cues)) == talk


def test_a_dash_starts_another_voice():
    assert said(written(["- Is it shut\n- Yes."])) == [(None, "Is it shut"), (None, "Yes.")]


@pytest.mark.parametrize(
    "cues",
    [
        [" \nwarm<00:00:00.500><c> the</c>", "warm the\n ", "warm the\nbowl", "bowl\nfirst"],
        ["warm", "warm the", "warm the bowl", "first"],
    ],
)
def test_rolling_captions_are_not_repeated(cues):
    assert said(written(cues)) == [(None, "warm the bowl first")]


def test_speech_without_end_marks_is_cut_between_cues():
    cues = [f"and then we add part {n} of it all" for n in range(12)]
    pieces = [text for _, text in said(written(cues))]
    assert (" ".join(pieces), len(pieces)) == (" ".join(cues), 4)


@pytest.mark.parametrize(
    ("text", "suffix", "cause"),
    [
        ("Only prose.", ".srt", "not a valid SRT file"),
        ("WEBVTT\n", ".vtt", "no WebVTT cue"),
        (written(["One.", "Two."], ".srt").replace("02,000", "2"), ".srt", "time on 1 of"),
    ],
)
def test_errors_name_the_cause(text, suffix, cause):
    with pytest.raises(InputError, match=cause):
        subtitles.read_subtitles(text, suffix)


def test_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "SUBTITLE_CHARACTERS", 10)
    with pytest.raises(InputError, match="past the limit"):
        subtitles.read_subtitles(written(["It is shut."]), ".vtt")


def test_a_dash_before_a_capital_is_still_a_new_voice():
    cues = ["We sail at -", "- No.", "The tide turns", "- and we go."]
    assert [text for _, text in said(written(cues))] == [
        *["We sail at -", "No."],
        "The tide turns and we go.",
    ]


def test_a_sound_in_brackets_is_no_speaker():
    cues = ["[Laughs] We sail.", "[Music] We row.", "[Laughs] We sink.", "[Music] We swim."]
    assert {speaker for speaker, _ in said(written(cues))} == {None}
