"""Elements that are not simply their text: raised figures, formulas, note marks and listings."""

import re

from selectolax.lexbor import LexborNode

from lsalab.readers.html_roles import HIDDEN
from lsalab.readers.marks import LEVEL, LOWERED, RAISED

_NOTE_MARK = re.compile(r"\[[^\[\]]{1,40}\]|[*†‡§¶#↩︎]+")
_NO_TEXT_CLASS = re.compile(r"katex-html|mw-editsection|headerlink|footnote-(?:ref|back)")
_SIGNS = {"msup": "^", "msub": "_", "mfrac": "/", "msubsup": "_^", "munderover": "_^"}
_DEEPEST_FORMULA = 40
_CODE_SIGN = re.compile(r"[{}\[\]<>=;_$#\\|/*]|\w\(|--\w")
_CHARACTERS_TO_A_SIGN = 40  # prose has fewer signs than that
_FEWEST_PROSE_WORDS = 4


def written(node: LexborNode, tag: str, role: str | None) -> str | None:
    """What to write for an inline element, which may hold marks; None for its own text."""
    if tag == "math":
        return _formula(node)
    if role == HIDDEN:
        # A formula may be hidden in favour of a picture of it.
        return _formula(math) if (math := node.css_first("math")) else ""
    if tag == "sub":
        return LOWERED + node.text() + LEVEL
    if tag == "sup":
        is_note_mark = node.css_first("a") or _NOTE_MARK.fullmatch(node.text().strip())
        return "" if is_note_mark else RAISED + node.text() + LEVEL
    attributes = node.attributes
    if _NO_TEXT_CLASS.search(attributes.get("class") or ""):
        return ""
    if "line-through" in (attributes.get("style") or ""):
        return ""
    if "#" in (attributes.get("href") or ""):
        is_raised = node.first_child is not None and node.first_child.tag == "sup"
        return "" if is_raised or _NOTE_MARK.fullmatch(node.text(strip=True)) else None
    return None


def _formula(node: LexborNode, depth: int = 0) -> str:
    """MathML as it would be typed on one line."""
    children = [child for child in node.iter() if not (child.tag or "-").startswith(("-", "annot"))]
    if not children or depth > _DEEPEST_FORMULA:
        return node.text(separator=" ", strip=True)
    parts = [_formula(child, depth + 1) for child in children]
    if node.tag == "msqrt":
        return "√" + _grouped("".join(parts))
    if signs := _SIGNS.get(node.tag or ""):
        rest = (sign + _grouped(part) for sign, part in zip(signs, parts[1:], strict=False))
        return (_grouped(parts[0]) if node.tag == "mfrac" else parts[0]) + "".join(rest)
    line = ""
    for part in parts:
        line += f" {part}" if line[-1:].isdigit() and part[:1].isdigit() else part
    return line


def _grouped(term: str) -> str:
    return term if len(term) < 2 or term.lstrip("-−").isalnum() else f"({term})"


def preformatted(node: LexborNode) -> tuple[str, bool]:
    """The text of a `<pre>`, and whether it is code rather than a mail or a poem."""
    for line_break in node.css("br"):
        line_break.replace_with("\n")
    text = node.text()
    signs = len(
        _CODE_SIGN.findall(re.sub(r"(?m)^[> ]+(?<!>>> )|https?://\S+|[-=_*]{4,}", "", text))
    )
    is_dense = signs * _CHARACTERS_TO_A_SIGN > len(text)
    is_marked = bool(node.css_first("code, span[class]"))
    return text, is_marked or is_dense or len(text.split()) < _FEWEST_PROSE_WORDS
