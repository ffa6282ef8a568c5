"""reStructuredText, by docutils' parser alone. A document cannot pull in other files."""

import re
import textwrap
from collections.abc import Iterator

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from lsalab.document import (
    BODY,
    CAPTION,
    CODE,
    FOOTNOTE,
    FORMULA,
    HEADING,
    REFERENCE,
    TABLE,
    Document,
    Passage,
)
from lsalab.errors import InputError
from lsalab.language.punctuation import has_end_mark
from lsalab.readers import marks
from lsalab.readers.read_options import Notify
from lsalab.readers.tables.cells import is_data_cell
from lsalab.support import limits

_SETTINGS = {
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "report_level": 5,  # print no message
    "halt_level": 5,  # and stop at none
    "syntax_highlight": "none",
    "trim_footnote_reference_space": True,
    "line_length_limit": limits.RST_CHARACTERS,
}
_KINDS = {
    **dict.fromkeys(("title", "rubric", "term"), HEADING),
    **dict.fromkeys(("literal_block", "doctest_block", "option_group"), CODE),
    **dict.fromkeys(("entry", "field", "classifier"), TABLE),
    **{"math_block": FORMULA, "caption": CAPTION, "footnote": FOOTNOTE, "citation": REFERENCE},
}
_UNSEEN = ("comment", "substitution_definition", "label", "footnote_reference", "image", "raw")
_ERROR = 3  # from this level up, the text that a message quotes is not in the tree
_MAIL_HEAD = re.compile(r"(?:[\w-]+:(?: .*)?\n(?:[ \t]+\S.*\n)*){3}")  # as a PEP has
_ROLE = re.compile(r":([\w:.+-]+):`(.*)`", re.S)
_TARGET = re.compile(r"(?<=\S) ?<[^<>]*>$")
_DIRECTIVE = re.compile(r"\s*\.\. +(?:\|[^|]+\| +)?([\w:.+-]+?) ?::(?!\S)(.*)")
_OPTIONS = re.compile(r"\A(?::[\w -]+:(?: .*)?(?:\n|\Z)(?: +\S.*\n)*)+")
_INSERTS = re.compile(r".*include|raw|csv-table|auto(?!summary).*")
_HOLDS_NO_PROSE = re.compile(
    r".*(?:code|literal|python|plot|graph|test|math|prompt|console|execute|toctree).*"
    r"|mermaid|uml|autosummary|index|productionlist|meta|(?:.*-)?table"
)
_NAMES_VERSION = re.compile(r"version.*|deprecated.*")


def read_rst(text: str, notify: Notify) -> Document:
    limits.check(len(text), limits.RST_CHARACTERS, "characters of reStructuredText")
    lines = text.splitlines()
    limits.check(max(map(len, lines), default=0), limits.RST_LINE, "characters in a line")
    reader, text = _Reader(), "\n".join(lines)
    try:
        passages = list(reader.read(text, Passage(""), bool(_MAIL_HEAD.match(text))))
    except RecursionError:
        raise InputError("is nested too deeply to be read as reStructuredText") from None
    if reader.left_out:
        notify(f"left out: {', '.join(reader.left_out)}")
    first_heading = next((each.text for each in passages if each.level), "")
    return Document.from_passages(passages, title=reader.title or first_heading)


class _Reader:
    """In each method, `around` has the kind, depth and level that the surroundings give."""

    def __init__(self) -> None:
        self.settings = frontend.get_default_settings(Parser)  # reads no configuration file
        vars(self.settings).update(_SETTINGS)
        self.substitutions: dict[str, str] = {}
        self.left_out: dict[str, None] = {}
        self.title, self.substituted = "", 0

    def read(self, text: str, around: Passage, has_head: bool = False) -> Iterator[Passage]:
        tree = utils.new_document("", self.settings)
        Parser(rfc2822=has_head).parse(text, tree)
        for name, definition in tree.substitution_defs.items():
            self.substitutions[name.lower()] = "".join(map(self.inline, definition.children))
        return self.passages(tree, around)

    def passages(self, node: nodes.Element, around: Passage) -> Iterator[Passage]:
        tag = node.tagname
        if tag in _KINDS and around.kind in (BODY, TABLE):
            around = around._replace(kind=_KINDS[tag])
        if tag == "row":
            around = around._replace(row=object())
        if tag == "system_message":
            quoted = next(node.findall(nodes.literal_block), None)
            if quoted is not None and (
                node["level"] >= _ERROR or quoted.astext().startswith(".. ")
            ):
                yield from self.rejected(quoted.astext(), around)
        elif tag in _UNSEEN:
            return
        elif isinstance(node, nodes.TextElement | nodes.line_block | nodes.option_group):
            yield self.passage(node, around)
        else:
            depth, level = around.depth + (tag == "list_item"), around.level + (tag == "section")
            for child in node.children:
                if isinstance(child, nodes.Element):
                    yield from self.passages(child, around._replace(depth=depth, level=level))
            if tag == "field" and not around.level and node[0].astext().lower() == "title":
                self.title = self.title or " ".join(node[1].astext().split())

    def passage(self, node: nodes.Element, around: Passage) -> Passage:
        text, kind = marks.unmarked(self.inline(node)), around.kind
        if isinstance(node, nodes.FixedTextElement | nodes.option_group):
            text = node.astext()
        elif node.tagname == "title" and isinstance(node.parent, nodes.table):
            kind = CAPTION
        elif kind == TABLE and has_end_mark(text) and not is_data_cell(text):
            kind = BODY
        elif node.tagname == "term" and kind == HEADING and text.endswith((".", ":", ",")):
            kind = BODY  # a line of prose above an indented one
        is_section = node.tagname == "title" and isinstance(node.parent, nodes.section)
        return around._replace(text=text, kind=kind, level=around.level if is_section else 0)

    def inline(self, node: nodes.Node) -> str:
        if not isinstance(node, nodes.Element):
            return node.astext().replace("\n", " ")
        tag = node.tagname
        if tag in _UNSEEN or tag == "system_message":
            return ""
        text = "".join(map(self.inline, node.children))
        if tag == "substitution_reference":
            text = self.substitutions.get(text.lower(), f"|{text}|")
            self.substituted += len(text)
            limits.check(self.substituted, limits.RST_CHARACTERS, "characters of substitutions")
        elif tag == "problematic" and (role := _ROLE.fullmatch(text)):
            text = _role_text(*role.groups())
        elif tag == "citation_reference":
            text = f"[{text}]"
        elif tag in marks.SHIFTS:
            text = marks.SHIFTS[tag] + text + marks.LEVEL
        return text + "\n" if tag == "line" else text

    def rejected(self, source: str, around: Passage) -> Iterator[Passage]:
        """What docutils did not parse: mostly Sphinx's directives, which may hold prose."""
        first, _, rest = source.partition("\n")
        if not (directive := _DIRECTIVE.fullmatch(first)):
            self.left_out["a malformed table or heading"] = None
            yield Passage(source, CODE)
            return
        name, argument = directive[1].lower(), directive[2].strip()
        content = _OPTIONS.sub("", textwrap.dedent(rest))
        if _INSERTS.fullmatch(name) or name.endswith("table"):
            self.left_out[f"the directive {name}"] = None
        if _HOLDS_NO_PROSE.fullmatch(name) or name == "raw":
            yield Passage(source, CODE)
            return
        if _NAMES_VERSION.fullmatch(name):
            version, _, argument = argument.partition(" ")
            yield Passage(f"{name} {version}", CODE)
        elif not has_end_mark(f"{argument}\n{content}".partition("\n\n")[0].strip()):
            yield Passage(argument, CODE)  # a signature or a label, and not the start of the prose
            argument = ""
        yield from self.read(f"{argument}\n{content}", around)


def _role_text(role: str, text: str) -> str:
    """What Sphinx shows for a role that docutils does not know."""
    if (titled := _TARGET.sub("", text)) != text and role not in ("samp", "file", "kbd"):
        return titled
    if text.startswith("~") and "/" not in text:
        return text[1:].rpartition(".")[2]
    return f"{role.upper()} {text}" if role in ("pep", "rfc") else text.removeprefix("!")
