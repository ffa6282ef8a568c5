"""What an element's tag, role and class say that it is. `article` decides whether to believe it."""

import functools
import re
from collections.abc import Callable, Mapping

from lsalab.document import CAPTION, FOOTNOTE, REFERENCE, TABLE

NAVIGATION, SIDEBAR, FOOTER, BYLINE = "navigation", "sidebar", "footer", "byline"
COMMENT, CONSENT, TEASER, PROMOTION = "comment", "consent", "teaser", "promotion"
HIDDEN, NOSCRIPT = "hidden", "noscript"
FURNITURE = frozenset({NAVIGATION, SIDEBAR, FOOTER, BYLINE, COMMENT, CONSENT, TEASER, PROMOTION})

_BY_TAG = {
    **{"nav": NAVIGATION, "menu": NAVIGATION, "aside": SIDEBAR, "footer": FOOTER},
    **{"figcaption": CAPTION, "caption": CAPTION, "dialog": PROMOTION, "noscript": NOSCRIPT},
}
_BY_ROLE = {
    **dict.fromkeys(("navigation", "banner", "search", "menu", "toolbar", "doc-toc"), NAVIGATION),
    **dict.fromkeys(("doc-footnote", "doc-endnote", "doc-endnotes"), FOOTNOTE),
    **{"complementary": SIDEBAR, "contentinfo": FOOTER, "doc-bibliography": REFERENCE},
    **{"dialog": PROMOTION, "alertdialog": PROMOTION},
}
_NAMES = {
    CONSENT: r"consent|gdpr|onetrust|cookies?(?: ?(?:banner|notice|bar|law|popup|message|policy))",
    COMMENT: r"comments?|commentlist|disqus|respond",
    REFERENCE: r"references|reflist|refbegin|bibliography|ref list|citations",
    FOOTNOTE: r"footnotes?|endnotes?",
    CAPTION: r"(?:thumb|image|photo)?caption|credits?|gallery|slideshow",
    TABLE: r"infobox",
    TEASER: r"related\w*|recommend(?:ed|ations)|teasers?|trending|popular|recirc\w*|outbrain"
    r"|taboola|read (?:more|next|also)|more (?:stories|from|news)|most read",
    PROMOTION: r"ads?|advert\w*|sponsor(?:ed)?|promo|newsletter|subscribe|signup|sign up|popup"
    r"|modal|cta|donate",
    BYLINE: r"byline|author|bio|timestamp|meta|(?:post|entry|article) (?:date|info)",
    NAVIGATION: r"nav|navbar|navbox|navigation|menu|breadcrumbs?|toc|pagination|pager|share"
    r"|sharing|sharedaddy|social(?! (?:media )?embed)|tags|noprint|toolbar"
    r"|hatnote|sistersitebox|catlinks",
    SIDEBAR: r"(?:sphinx)?sidebar|rail",
    FOOTER: r"(?:print)?footer|copyright|disclaimer",
}
_NAMED = re.compile("|".join(rf"\b(?P<{kind}>{names})\b" for kind, names in _NAMES.items()))
# "has-sidebar" and "tag-cookies" tell of the page, not of the element.
_STATE = re.compile(r"(?:^|\s)(?:has|with|no|is|tag|category|topic|format)[-_]\S*")
_PROSE = re.compile(r"hentry|admonition|callout|^(?:note|tip|warning|topic)(?!\S)")
_WORD_BREAK = re.compile(r"[-_]+|(?<=[a-z])(?=[A-Z])")
_DIVISION = re.compile(r"section|sect\d|chapter|paragraph")
_HOLDS_ANCHOR = re.compile(r"h\d|dt|p|a|span")
_HIDDEN_STYLE = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_FOR_SCREEN_READERS = re.compile(r"sr-only|visually-?hidden|screen-reader-text")
_UNFOLDS = re.compile(r"(?i)accordion|collaps|answer|faq|tab-?pane|until-found")

Attributes = Mapping[str, str | None]
RoleOf = Callable[[str, Attributes], str | None]


def role_of(tag: str, attributes: Attributes) -> str | None:
    """The kind of text that an element seems to hold, unless that is the body."""
    if not attributes:
        return _BY_TAG.get(tag)
    if _is_hidden(attributes):
        return HIDDEN
    names = attributes.get("class") or ""
    if _PROSE.search(names):
        return None
    # A section's id is made from its heading, which may be "Comments" or "Sharing data".
    if not _DIVISION.search(tag + names) and not _HOLDS_ANCHOR.fullmatch(tag):
        names += " " + (attributes.get("id") or "")
    return _BY_ROLE.get(attributes.get("role") or "") or _named(names) or _BY_TAG.get(tag)


def _is_hidden(attributes: Attributes) -> bool:
    """Whether no reader sees it. A folded answer or a second tab is only a click away."""
    names, style = attributes.get("class") or "", attributes.get("style")
    if "hidden" in attributes or (style and _HIDDEN_STYLE.search(style)):
        return not _UNFOLDS.search(f"{names} {attributes.get('role')} {attributes.get('hidden')}")
    return bool(names and _FOR_SCREEN_READERS.search(names))


@functools.lru_cache(maxsize=4096)
def _named(names: str) -> str | None:
    found = _NAMED.search(_WORD_BREAK.sub(" ", _STATE.sub("", names)).lower())
    return found.lastgroup if found else None
