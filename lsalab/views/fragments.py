"""The pieces of HTML that every view shares."""

from lsalab.support import escaping
from lsalab.support.escaping import html

FAINT = "opacity:.7;font-size:.88em"


def message_html(message: str) -> str:
    style = "border-left:4px solid #e69f00;padding:4px 10px;margin:4px 0;line-height:1.4"
    return escaping.html_block(f'<div role="status" style="{style}">{html(message)}</div>')


def narrow_block(parts: list[str]) -> str:
    """The `parts` in one block, narrow enough to read."""
    return escaping.html_block(f'<div style="max-width:62em">{"".join(parts)}</div>')


def page(title: str, markup: str) -> str:
    """`markup` as a page of its own."""
    return (
        f'<!doctype html>\n<meta charset="utf-8">\n<title>{title}</title>\n'
        '<body style="font-family:system-ui,sans-serif;margin:2em auto;max-width:50em">\n'
        f"{markup}\n</body>\n"
    )
