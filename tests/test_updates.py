"""An update hides no news, and says what each change replaces. The texts are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser
from support import write

import lsalab
from lsalab import Document
from lsalab.text import edits
from lsalab.views import render

STEADY = "The visitor centre stays open from nine until five on every weekday."


def update(new, old, **options):
    return lsalab.summarize(text=new, known=Document("old", old), **options)


@pytest.mark.parametrize("method", ["coverage", "sutler"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The tap water is safe to drink.", "The tap water is unsafe to drink."),
        ("The water is not safe to drink.", "The water is safe to drink."),
        ("Visitors can park here.", "Visitors can't park here."),
        ("The rate is 2.5 percent.", "The rate is 5.2 percent."),
        ("The rate is 2.5 percent.", "The rate is 25 percent."),
        ("The low was -5 degrees.", "The low was 5 degrees."),
        ("The fee is $5.", "The fee is €5."),
        ("It left 3 dead and 12 injured.", "It left 12 dead and 3 injured."),
        ("Ana Vesk sued Tom Orla over the lease.", "Tom Orla sued Ana Vesk over the lease."),
        ("Trains run from Leeds to York.", "Trains run from York to Leeds."),
        ("Dr. Vesk will chair the inquiry.", "Dr. Orla will chair the inquiry."),
        ("The mayor may resign in June.", "The mayor will resign in June."),
        ("The minister denied that the dam had failed.", "The dam had failed."),
        ("The shop is open on Monday and Tuesday.", "The shop is open on Monday."),
        ("It is on.", "It is off."),
        ("Die Fähre fährt am Montag nicht.", "Die Fähre fährt am Montag."),
        ("Воду из крана можно пить.", "Воду из крана нельзя пить."),
        ("河里的水可以喝。", "河里的水不可以喝。"),
    ],
)
def test_an_edit_is_news_and_names_what_it_replaces(old, new, method):
    (pick,) = update(new, old, method=method).sentences
    assert (pick.text, pick.replaces.text) == (new, old)


words = st.lists(st.sampled_from(["dam", "gate", "not", "12", "3", "on", "fell"]), min_size=3)


@given(words, st.integers(0, 99), st.sampled_from(["never", "7", "crumbled", "under"]))
def test_a_word_that_the_known_text_lacks_is_always_news(old, place, word):
    new = [*old[: place % len(old)], word, *old[place % len(old) + 1 :]]
    texts = [" ".join(["Then", *each]) + "." for each in (new, old)]
    assert update(f"{STEADY} {texts[0]}", f"{STEADY} {texts[1]}", language="en").text == texts[0]


def test_each_edit_is_paired_with_its_own_older_version():
    summary = update(
        "The road is open. The school is shut.", "The road is shut. The school is open."
    )
    assert [p.replaces.text for p in summary.sentences] == [
        "The road is shut.",
        "The school is open.",
    ]


def test_news_that_opens_with_a_pronoun_is_not_held_back():
    summary = update(
        f"{STEADY} It has since burned down. Fares will rise in May this year.", STEADY
    )
    assert summary.text == "It has since burned down. Fares will rise in May this year."
    assert [pick.replaces for pick in summary.sentences] == [None, None]


def test_a_rewording_ranks_below_real_news():
    old = "Floods closed the coast road on Sunday and cut power to 900 homes."
    reworded = "Power to 900 homes was cut on Sunday, when floods closed the coast road."
    news = "Engineers have found a long crack in the sea wall."
    assert update([reworded, news], old).ranked[0].text == news


def test_in_a_new_version_a_changed_figure_outranks_a_changed_adjective():
    old = f"{STEADY} A ticket for the day costs 4 pounds. The walk to the pier is rather pleasant."
    new = old.replace("4", "9").replace("rather", "very")
    assert update(new, old, sentences=1).text == "A ticket for the day costs 9 pounds."


@pytest.mark.parametrize(
    ("other", "both"),
    [
        ("Sales in the north fell by 12 percent in the first quarter of the year.", True),
        ("Sales in the north rose by 21 percent in the first quarter of the year.", True),
        ("Sales in the north never rose by 12 percent in the first quarter of the year.", True),
        (
            "Sales in the north rose by 12 percent in the first quarter of the year, she said.",
            False,
        ),
        ("In the first quarter of the year, sales in the north rose by 12 percent.", False),
    ],
)
def test_statements_that_disagree_are_not_duplicates(other, both):
    first = "Sales in the north rose by 12 percent in the first quarter of the year."
    assert len(lsalab.summarize(text=[first, other]).sentences) == 1 + both


def test_every_view_marks_the_changed_words(run, tmp_path):
    old, new = "The <b> water is safe to drink.", "The <b> water is unsafe to drink."
    summary = update(new, old)
    for markup in (summary._repr_html_(), MarkdownIt().render(render.summary_markdown(summary))):
        page = LexborHTMLParser(markup)
        assert (page.css_first("ins").text(), page.css_first("del").text()) == ("unsafe", "safe")
        assert new in page.body.text()
        assert f"was: {old}" in page.body.text()
    assert "[+unsafe+] to drink.\n    was: The <b> water is [-safe-]" in render.report_text(summary)
    assert summary.to_frame()["replaces"].tolist() == [old]
    write(tmp_path, {"old.txt": old, "new.txt": new})
    out = run("summarize", tmp_path / "new.txt", "--known", tmp_path / "old.txt", "--format=json")[
        1
    ]
    assert json.loads(out)["sentences"][0]["replaces"]["text"] == old


def test_a_retelling_that_only_leaves_a_date_out_is_no_correction():
    old = "The dam failed on March 11 after its main gate jammed and water poured over the bank."
    assert not edits.corrects("The dam failed when the gate did jam and water poured over it.", old)
    assert edits.corrects(old.replace("11", "12"), old)


@pytest.mark.parametrize(
    ("day", "other_day", "may_disagree"),
    [("Tuesday", "March 11", False), ("Tuesday", "Friday", True), ("11 March", "12 March", True)],
)
def test_a_weekday_does_not_contradict_a_date(day, other_day, may_disagree):
    text = "The dam failed on {} after its main gate jammed."
    assert edits.may_disagree(text.format(day), text.format(other_day), True) is may_disagree


TERMS = "Orders ship within three days. We keep your address for one year. Prices include tax."
REFUND = "You may return any item for a full refund within thirty days."


@pytest.mark.parametrize("query", [None, "What about refunds?"])
def test_a_deleted_sentence_is_reported_in_every_view(query):
    summary = update(TERMS, f"{TERMS} {REFUND}", query=query)
    assert [each.text for each in summary.removed] == [REFUND]
    assert summary.to_dict()["removed"][0]["citation"] == summary.removed[0].citation
    assert "nothing is new" not in " ".join(summary.notices)
    for form in ("text", "report", "markdown", "html"):
        assert REFUND in render.export(summary, form)


def test_a_changed_sentence_or_an_earlier_report_is_not_removed(sample):
    assert update(f"{TERMS} {REFUND.replace('thirty', 'ten')}", f"{TERMS} {REFUND}").removed == ()
    assert update(TERMS, f"{TERMS} {REFUND}", query="How long is my address kept?").removed == ()
    later = lsalab.summarize(sample["dam-later"])
    assert (later.removed, {pick.replaces for pick in later.sentences}) == ((), {None})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The plant gives 5 mW at full load.", "The plant gives 5 MW at full load."),
        ("Each file may hold 8 Mb of data.", "Each file may hold 8 MB of data."),
        (
            "Refunds are paid in full, in cash, at any of our shops in the north.",
            "Refunds are paid.",
        ),
    ],
)
def test_a_small_difference_in_a_version_is_news(old, new):
    assert update(f"{TERMS} {new}", f"{TERMS} {old}").text == new


def versions(new, old, **options):
    return lsalab.summarize({"new.md": new.encode()}, known={"old.md": old.encode()}, **options)


@pytest.mark.parametrize("form", ["## {}", "{}:"])
def test_an_item_that_moves_to_another_list_is_news_and_a_renamed_list_is_not(form):
    def rules(allowed, forbidden, name="Forbidden"):
        lists = {"Allowed": allowed, name: forbidden}.items()
        parts = (
            form.format(title) + "\n\n" + "\n".join(f"- {x}" for x in xs) for title, xs in lists
        )
        return "\n\n".join([TERMS, *parts])

    old = rules(["Keeping hens", "Lighting fires"], ["Using a hose"])
    summary = versions(rules(["Keeping hens"], ["Lighting fires", "Using a hose"]), old)
    assert [pick.text.rstrip(":") for pick in summary.sentences] == ["Forbidden", "Lighting fires"]
    assert summary.notices == ()
    renamed = versions(old.replace("Forbidden", "Banned"), old)
    assert "Banned" in render.report_text(renamed)
    assert "nothing is new" not in render.report_text(renamed)


def test_a_changed_cell_is_pointed_out_and_can_be_included():
    old = f"{TERMS}\n\n| Fare | Price |\n|---|---|\n| Child | £40 |\n| Adult | £65 |\n"
    new = old.replace("£40", "£65")
    notices = versions(new, old).notices
    assert "table text has changed: now “Child; £65”; was “Child; £40”" in notices
    assert versions(new, old, include="table").text == "Child; £65"
    assert versions(old, old).notices[0].startswith("nothing is new")


def test_changes_that_do_not_fit_are_counted():
    summary = update(
        f"{TERMS} {REFUND} The shop shuts at noon. Parking is free.", TERMS, sentences=1
    )
    assert summary.notices[0].startswith("2 more changes are left out")


def test_a_new_date_outranks_a_long_rewording():
    old = f"{TERMS} Rates will stay low for a long time, the bank expects. Trade has grown a bit."
    dated = "Rates will stay low at least through June 2034, the bank expects."
    restyled = (
        "Trade, on balance and across most regions, appears to have expanded somewhat lately."
    )
    assert update(f"{TERMS} {dated} {restyled}", old, sentences=1).text == dated


def test_an_unchanged_answer_is_said_to_be_so():
    old = f"{TERMS} Mooring fees stay at nine pounds. The crane is out of order."
    summary = update(old.replace("is out of order", "works"), old, query="What about mooring fees?")
    assert (summary.text, summary.notices[0][:25]) == ("", "nothing is new about this")


def test_a_known_file_in_the_folder_is_known(tmp_path):
    write(tmp_path, {"old.txt": f"{TERMS} {REFUND}", "new.txt": "The shop is moving to Tarn."})
    summary = lsalab.summarize(tmp_path, known=tmp_path / "old.txt")
    assert (summary.text, summary.removed) == ("The shop is moving to Tarn.", ())
    assert summary.ranked[0].reason.startswith("covers")


@pytest.mark.parametrize("method", ["sutler", lambda t: lsalab.select(t, t.sentences.lengths)])
def test_any_method_that_repeats_what_is_known_says_so(method):
    summary = update(f"{TERMS} {REFUND}", TERMS, method=method)
    assert "3 of these sentences are already known" in summary.notices
