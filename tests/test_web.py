"""Web pages and Markdown, on model-written samples."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lsalab import InputError
from lsalab.readers.markup import read_html, read_markdown
from lsalab.text.segment import sentence_spans

STORY = [
    f"The crew mended part {n} of the old sea wall before the winter storms came." for n in range(6)
]
PARAGRAPHS = "".join(f"<p>{sentence}</p>" for sentence in STORY)
ARTICLE = f"<article><h1>Sea wall</h1>{PARAGRAPHS}</article>"
ASIDE = "Somebody else wrote these words about another matter."


def kinds(document):
    spans = sentence_spans(document.text, "en", document.blocks)
    return {" ".join(document.text[start:end].split()): block.kind for start, end, block in spans}


def body(document):
    return [text for text, kind in kinds(document).items() if kind == "body"]


@pytest.mark.parametrize(
    ("kind", "markup"),
    [
        ("consent", '<div id="cookie-banner"><p>{}</p></div>'),
        ("comment", '<ol class="commentList"><li><p>{}</p></li></ol>'),
        ("comment", '<site-part class="comments"><p>{}</p></site-part>'),
        ("teaser", '<div><h3><a href="/next">Next story</a></h3><p>{}</p></div>'),
        ("promotion", '<div class="newsletter_box">{}</div>'),
        ("navigation", "<nav>{}</nav>"),
        ("sidebar", "<aside>{}</aside>"),
        ("footer", "<footer>{}</footer>"),
        ("byline", '<p class="author-bio">{}</p>'),
        ("caption", "<figure><figcaption>{}</figcaption></figure>"),
        ("reference", '<ol class="references"><li>{}</li></ol>'),
        ("footnote", '<section role="doc-endnotes"><p>{}</p></section>'),
        ("code", "<pre><code>{}</code></pre>"),
        ("surroundings", "<div><p>{}</p></div>" + '<div><a href="/">Home</a></div>' * 5),
    ],
)
def test_what_is_not_the_article_says_why(kind, markup):
    page = read_html(ARTICLE + markup.format(ASIDE))
    assert (body(page), kinds(page)[ASIDE]) == (STORY, kind)


@pytest.mark.parametrize(
    "page",
    [
        f"<main></main><main>{ARTICLE}</main>",
        f'<p>Loading</p><nav>Home</nav><div hidden id="S:0">{ARTICLE}</div><script></script>',
        f'<div class="content-sidebar-wrap">{ARTICLE}</div><footer>{ASIDE}</footer>',
        f"<form><table><tr><td>{PARAGRAPHS}</td></tr></table></form>",
        f'<?xml version="1.0"?><html><head><title/><script src="a"/></head>{ARTICLE}</html>',
        "<div>" + "<br><br>".join(STORY) + "</div>",
        "<pre>" + "\n".join(STORY) + "</pre>",
        "".join(f"<article><p>{text}</p><footer>Share</footer></article>" for text in STORY),
        "".join(f'<div><h2><a href="/a">Wall</a></h2><p>{text}</p></div>' for text in STORY),
        "".join(f'<div class="comment"><nav>Reply</nav><p>{text}</p></div>' for text in STORY),
        "".join(f"<h3><button>Why?</button></h3><p class=answer hidden>{x}</p>" for x in STORY),
        "".join(f'<section id="comments"><h2>Use</h2><p>{text}</p></section>' for text in STORY),
        "".join(f"<table><tr><th>Part</th><td>{text}</td></tr></table>" for text in STORY),
    ],
    ids=range(13),
)
def test_no_text_is_lost(page):
    assert [text for text in body(read_html(page)) if text != "Loading"] == STORY


LINKS = '<div><a href="/">Share</a></div>' * 4


@pytest.mark.parametrize(
    "page",
    [
        "<div class=post>{links}<div class=words>{short}</div></div>"
        "<div class=post>{links}<div class=words>{long}</div></div>",
        "<h1>Why?</h1><div>{short}{links}</div><div><div class=answer>{long}</div></div>",
        "<noscript><h1>Wall</h1><div>{short}</div><div>{long}</div></noscript>",
        "<article class=post-1><h2><a href=a>Pier</a></h2>{short}{links}</article>"
        "<article class=post-2><h2><a href=b>Wall</a></h2>{long}</article>",
        "<div class=a><h2>A</h2>{short}{links}</div><div class=b><h2>B</h2>{long}{links}</div>"
        "<div class=c><h2>C</h2>{short}{links}</div>",
    ],
    ids=["thread", "question", "noscript", "listing", "sections"],
)
def test_a_short_part_beside_a_long_one_is_kept(page):
    page = page.format(links=LINKS, short=f"<p>{ASIDE}</p>", long=PARAGRAPHS * 2)
    assert body(read_html(page)) == [ASIDE, *STORY]


def test_a_short_page_is_read_whole_and_a_longer_notice_is_not_its_article():
    page = f"<nav>Home</nav><div><p>{STORY[0]}</p></div><ul><li>Bring boots</li></ul>"
    notice = f'<div class="consent"><p>{ASIDE * 12}</p></div>'
    assert body(read_html(notice + page)) == [STORY[0], "Bring boots"]


def test_hidden_text_stays_hidden():
    assert list(kinds(read_html(f"<p>Shut.</p><div hidden>{ARTICLE}</div>"))) == ["Shut."]
    assert ASIDE not in read_html(f"{ARTICLE}<p hidden>{ASIDE}</p><script></script>").text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It is <del>5</del><ins>7</ins> or <s>8</s> 9.", "It is 7 or 9."),
        ('It is <span style="text-decoration: line-through">5</span>7.', "It is 7."),
        ("It is 10<sup>5</sup> or 10<sup>−3</sup> m<sup>2</sup>.", "It is 10⁵ or 10⁻³ m²."),
        ("It is 2<sup>1</sup>⁄<sub>2</sub> on the 3<sup>rd</sup>.", "It is 2 1⁄2 on the 3rd."),
        ("It is H<sub>2</sub>O and 101<sub>2</sub>.", "It is H2O and 101₂."),
        ('In 1911<sup><a href="#n">2</a></sup> it fell.<sup>3</sup>', "In 1911 it fell."),
        ('In 1911<a href="#n"><sup>2</sup></a> it fell<sup>[3]</sup>.', "In 1911 it fell."),
        ('<span class="author">Ana</span> <em>left</em>.', "Ana left."),
        (
            "So <math><semantics><mrow><mn>2</mn><msup><mi>x</mi><mn>3</mn></msup><mo>=</mo><mfrac>"
            "<mn>1</mn><mn>2</mn></mfrac></mrow><annotation>tex</annotation></semantics></math>.",
            "So 2x^3=1/2.",
        ),
    ],
)
def test_inline_markup_changes_no_number(markup, text):
    assert read_html(f"<p>{markup}</p>").text == text


@pytest.mark.parametrize(
    "stamp",
    [
        '<meta property="article:published_time" content="2031-03-14T09:30:00Z">',
        '<script type="application/ld+json">{"datePublished": "2031-03-14T09:30Z"}</script>',
    ],
)
def test_title_date_and_time(stamp):
    page = read_html(f"<title> Sea\nwall </title>{stamp}{ARTICLE}")
    moment = datetime.datetime(2031, 3, 14, 9, 30, tzinfo=datetime.UTC)
    assert (page.title, page.moment) == ("Sea wall", moment)


def test_deep_nesting_is_read_or_refused():
    assert read_html("<div>" * 5000 + "Shut.").text == "Shut."
    with pytest.raises(InputError, match="unclosed tags"):
        read_html("<div>" * 20_000)


TAGS = ["<p>", "<nav>", "</div>", "<div class=ad>", "<td>", "<table>", "<h1>", "<a href=x>", "<br>"]


@given(st.lists(st.sampled_from([*TAGS, "<li>", "<pre>", "<main>", "é", "é" * 130 + ". "])))
def test_all_visible_text_is_in_some_block(parts):
    assert read_html("".join(parts)).text.count("é") == "".join(parts).count("é")


@pytest.mark.parametrize(
    "sentence",
    [
        "Put the <script> tag last.",
        "<script> tags go last.",
        "<textarea> holds text.",
        "Wrap it in <style> and </style> tags.",
        "A <del> tag strikes out a List<String> too.",
        "<!-- opens a remark.",
    ],
)
def test_a_tag_that_markdown_names_swallows_nothing(sentence):
    text = f"{sentence}\n\n{ASIDE}"
    assert read_markdown(text).text == text


def test_markdown_may_hold_real_html():
    text = (
        "<!-- a\n\ndraft -->\n\n<div>\nIt is <b>shut</b>.\n</div>\n\n<script>\nx = 1\n</script>\n"
    )
    assert body(read_markdown(text + "\nIt is ~~5~~<sup></sup>7 <i>days</i>.")) == [
        "It is shut.",
        "It is 7 days.",
    ]


@pytest.mark.parametrize("opening", ["Note: it is late.", "Note: it is late.\n\nIt is shut."])
def test_prose_between_rules_is_not_front_matter(opening):
    assert "Note: it is late." in body(read_markdown(f"---\n{opening}\n\n---\n\n{ASIDE}"))


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 'Wall'\ntags:\n  - sea\n\ndate: 2031-03-14 09:30\n---",
        '+++\ntitle = "Wall"\ndate = 2031-03-14T09:30:00\n[extra]\n+++',
    ],
)
def test_front_matter(front):
    note = read_markdown(f"{front}\n{ASIDE}")
    assert (note.title, note.text, note.time) == ("Wall", ASIDE, datetime.time(9, 30))


def test_markdown_has_typed_blocks_and_no_furniture():
    text = "# Wall\n\nIt is\nshut.[^1]\n\n- [Map](a)\n\n| Cost |\n|-|\n| 5 |\n\n[^1]: Since May."
    assert kinds(read_markdown(text)) == {
        **{"Wall": "heading", "It is shut.": "body", "Map": "body"},
        **{"Cost": "table", "5": "table", "Since May.": "footnote"},
    }


def test_a_link_with_a_template_address_is_only_its_text():
    text = 'See [the fares]({{ site.url }}/a) or [us]({% page "b" %}), not `[a]({{ b }})`.'
    assert read_markdown(text).text == "See the fares or us, not [a]({{ b }})."


def test_headings_have_their_levels():
    assert [each.level for each in read_markdown("# A\n\n### B\n\nIt rained.").blocks] == [1, 3, 0]
    assert read_html(ARTICLE).blocks[0].level == 1
