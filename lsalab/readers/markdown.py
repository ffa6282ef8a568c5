"""Markdown as HTML in which only what the writer meant as a tag is one."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from lsalab.language.english import word_set

_FENCED = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_FIELD = re.compile(r"""(?m)^["']?([\w.-]+(?: \w+)?)["']? ?[:=](?:[ \t]+(.*)|$|(?<==)(.*))""")
_WITHIN_FIELD = (" ", "\t", "- ", "#", "[", "]", "}")
_USUAL_FIELDS = word_set("title date author authors tags")
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*|!--)")
_CLOSES_BLOCK = re.compile(r"</([A-Za-z][\w-]*)\s*>(?=[ \t]*(?:$|<))|--(?=>)", re.M)
# An address that a site's template fills in has spaces, so it would not be parsed as one.
_TEMPLATE_ADDRESS = re.compile(r"(`[^`]*`)|(?<=\]\()[^(){\n]*+\{[{%][^()\n]*+(?=\))")
_EMPTY = word_set("br wbr img hr source !--")
_STYLING = word_set("""
    a abbr b big cite code del em font i ins kbd mark q s samp small span strike strong sub sup tt
    u var p li ul ol div center details summary
""")


def split_front_matter(markdown: str) -> tuple[dict[str, str], str]:
    """The fields at the top, and the rest. Prose between two rules is not front matter."""
    if fenced := _FENCED.match(markdown):
        lines = [x for x in fenced[2].split("\n") if x.strip() and not x.startswith(_WITHIN_FIELD)]
        fields = [found for line in lines if (found := _FIELD.match(line))]
        is_keyed = any(each[1][0].islower() or each[1].lower() in _USUAL_FIELDS for each in fields)
        if is_keyed and len(fields) == len(lines) and fenced[2].partition("\n")[0].strip():
            values = {each[1].lower(): (each[2] or each[3] or "").strip("\"' ") for each in fields}
            return values, markdown[fenced.end() :]
    return {}, markdown


def render(markdown: str) -> str:
    closed = {name.lower() or "!--" for name in _CLOSES_BLOCK.findall(markdown)}

    def closed_html_block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        tag = _TAG.match(state.src, state.bMarks[line] + state.tShift[line])
        is_markup = tag and (tag[1] or tag[2].lower() in closed or tag[2] in _EMPTY - {"!--"})
        return bool(is_markup) and html_block(state, line, end, silent)

    # Line breaks are kept, so that the rules for plain text tell a wrap from a list of notes.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin)
    parser.block.ruler.at(
        "html_block", closed_html_block, {"alt": ["paragraph", "reference", "blockquote"]}
    )
    parser.core.ruler.push("named_tags", _spell_out_named_tags)
    parser.add_render_rule("footnote_anchor", lambda *_: "<hr>")
    return parser.render(_TEMPLATE_ADDRESS.sub(r"\1", markdown))


def _spell_out_named_tags(state: StateCore) -> None:
    for paragraph in state.tokens:
        for token in _named_tags(paragraph.children or ()):
            token.type = "text"


def _named_tags(tokens: Sequence[Token]) -> list[Token]:
    """The tags that a sentence speaks of: all but those that style some of its words."""
    tags = [(t, tag) for t in tokens if t.type == "html_inline" and (tag := _TAG.match(t.content))]
    opened, closed = ({tag[2].lower() for _, tag in tags if tag[1] == end} for end in ("", "/"))
    markup = _EMPTY | (_STYLING & opened & closed)
    return [token for token, tag in tags if tag[2].lower() not in markup]
