"""Users' text stays text, wherever it is shown."""

import html as _html
import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
_MARKDOWN = re.compile(r"[\\`*_<>|$~&]|\](?=[(\[:])|^(?:#|[+=-](?!\d))")
_LIST_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")
_LATEX = {char: "\\" + char for char in "&%$#_{}"}
_LATEX |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n", " ", "'")


def terminal(text: str) -> str:
    """Control characters are spelled out, so that a file cannot move the cursor or set colours."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return terminal(" ".join(text.split()))


def html(text: str) -> str:
    """Jupyter typesets what stands between $ signs or after a backslash within one run of text.
    An element around each of those breaks the run."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html_attribute(text))


def html_attribute(text: str) -> str:
    return _html.escape(terminal(text))


def html_block(markup: str) -> str:
    return (
        f'<div class="lsalab tex2jax_ignore mathjax_ignore" style="line-height:1.5">{markup}</div>'
    )


def html_table(head: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def element(text: str, tag: str) -> str:
        wrapping = ";white-space:nowrap" if len(text) < (26 if tag == "td" else 12) else ""
        return f'<{tag} style="text-align:left;padding:1px 6px{wrapping}">{html(text)}</{tag}>'

    def row(cells: Iterable[str], tag: str) -> str:
        return f"<tr>{''.join(element(text, tag) for text in cells)}</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    return f"<table><thead>{row(head, 'th')}</thead><tbody>{body}</tbody></table>"


def markdown(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", one_line(text)))


def latex(text: str) -> str:
    return one_line(text).translate(str.maketrans(_LATEX))


def plot_label(text: str) -> str:
    """Matplotlib reads what stands between two $ signs as a formula."""
    return terminal(text).replace("$", r"\$")


def cell(text: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe as text."""
    return "'" + text if text.startswith(_FORMULA_STARTS) else text


def uncell(text: str) -> str:
    return text[1:] if text.startswith("'") and text[1:].startswith(_FORMULA_STARTS) else text
