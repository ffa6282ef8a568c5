"""The pieces of HTML that every view shares."""

from collections.abc import Sequence

from lsalab.support.escaping import html, html_block

FAINT = "opacity:.7;font-size:.88em"
_LONGEST_NAME = 42
_BORDERED = "border-left:4px solid {};padding:4px 10px;margin:4px 0;line-height:1.4"


class Html(str):
    """Markup that is already safe, for display in a notebook."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<HTML view>"


def shortened(text: str, length: int = _LONGEST_NAME) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def message_html(message: str, role: str = "status") -> Html:
    """An "alert" stands where a result should be."""
    style = _BORDERED.format("#d55e00" if role == "alert" else "#e69f00")
    return Html(html_block(f'<div role="{role}" style="{style}">{html(message)}</div>'))


def narrow_block(parts: list[str]) -> str:
    """The `parts` in one block, narrow enough to read."""
    return html_block(f'<div style="max-width:62em">{"".join(parts)}</div>')


def in_columns(parts: Sequence[str], narrowest: str = "0") -> Html:
    """Columns of equal width, however long a word is. Under the `narrowest`, they wrap."""
    style = f"flex:1 1 {narrowest};min-width:0;overflow-x:auto;overflow-wrap:anywhere"
    columns = "".join(f'<div class="lsalab-column" style="{style}">{part}</div>' for part in parts)
    return Html(html_block(f'<div style="display:flex;flex-wrap:wrap;gap:1.5em">{columns}</div>'))


def page(title: str, markup: str) -> str:
    """`markup` as a page of its own."""
    return (
        f'<!doctype html>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        '<body style="font-family:system-ui,sans-serif;margin:2em auto;max-width:50em">\n'
        f"{markup}\n</body>\n"
    )
