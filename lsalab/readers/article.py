"""Which pieces of a web page are its article.

The box with the most running prose is the core. No role is believed of a box that holds the core,
or of its twins, so a thread of comments or a page of several stories is read whole. The article is
then the box around the core that adds most prose and least furniture.
"""

import itertools
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator

from lsalab.document import BODY, HEADING, REFERENCE, TABLE, Passage
from lsalab.language.punctuation import has_end_mark
from lsalab.readers.html_roles import (
    COMMENT,
    CONSENT,
    FOOTER,
    FURNITURE,
    HIDDEN,
    NAVIGATION,
    TEASER,
)
from lsalab.readers.html_text import HEADINGS, Box, Page, Piece

SURROUNDINGS = "surroundings"

_SHORTEST_PROSE, _SURELY_PROSE = 25, 120  # characters, with an end mark and without
_SHORTEST_BRIEF, _SHORTEST_ARTICLE, _LONGEST_TEASER = 100, 300, 500  # characters of prose
_FURNITURE_COST = 20  # characters of prose that it takes to outweigh one piece of furniture
_MOSTLY, _WHOLLY = 0.5, 0.9  # of a piece's characters are in links
# What prose counts for, in a box that seems to be furniture.
_DOUBT, _DOUBTS = 0.2, {None: 1, CONSENT: 0.02, COMMENT: 0.05, FOOTER: 0.05, REFERENCE: 0.05}
_SHARES = (1, 0.5, 0.25)  # of a paragraph's weight go to the box that it is in, and those above
_PARAGRAPHS = ("p", "li", "dd", "ul", "ol", "dl", "blockquote")
_SELF_CONTAINED = ("article", "section")
_DEEPEST_LIST = 20
_FEWEST_OPENING = 2  # paragraphs; under a headline, one may be only a caption or a byline
_LINK_LISTS = ("external links", "further reading", "see also")


def find_article(page: Page, *, has_scripts: bool) -> Iterator[Passage]:
    """Every visible piece of `page`, with a kind that says why, if it is not in the article."""
    weights = [_weight(piece) for piece in page.pieces]
    prose = _Sums(weights)
    _clear_wrappers(page, prose)
    teasers = _teasers(page, prose)
    line = list(_upwards(_core(page, weights, has_scripts)))
    series = _series(page, line, prose)
    for box in _to_clear(page, line, series, teasers, prose):
        box.role = None
    kinds = list(_kinds(page))
    if sum(_body_weights(kinds, weights)) < _SHORTEST_BRIEF and COMMENT in kinds:
        kinds = list(_kinds(page, ignored=[COMMENT]))  # with no article, it is a thread
        line = line[-1:]
    opening = _opening(page, line[0], _body_weights(kinds, weights))
    article = _extent(page, line, series + opening, kinds)
    for place, (piece, kind) in enumerate(zip(page.pieces, kinds, strict=True)):
        is_outside = not article.start <= place < article.end and kind in (BODY, HEADING, TABLE)
        is_title = piece.box.tag == "h1" and kind == HEADING
        if kind != HIDDEN:
            kind = SURROUNDINGS if is_outside and not is_title else kind
            yield piece.passage(kind)


class _Sums:
    """The total, in any box, of a figure that each piece has."""

    def __init__(self, figures: Iterable[int]) -> None:
        self.before = [0, *itertools.accumulate(figures)]

    def __call__(self, box: Box) -> int:
        return self.before[box.end] - self.before[box.start]


def _weight(piece: Piece) -> int:
    """How many characters of running prose a piece has."""
    size = len(piece.text)
    if piece.kind != BODY or size < _SHORTEST_PROSE or piece.linked > _MOSTLY * size:
        return 0
    return size - piece.linked if size >= _SURELY_PROSE or has_end_mark(piece.text) else 0


def _is_link(piece: Piece) -> bool:
    return piece.linked >= _WHOLLY * (len(piece.text) - piece.text.count(" "))


def _upwards(box: Box | None) -> Iterator[Box]:
    while box:
        yield box
        box = box.parent


def _clear_wrappers(page: Page, prose: _Sums) -> None:
    """A box with `<main>` or the title in it, and an article's worth of prose, is no furniture."""
    for tag in ("main", "h1"):
        for box in _upwards(next((box for box in page.boxes if box.tag == tag), None)):
            if prose(box) >= _SHORTEST_ARTICLE and box.role not in (HIDDEN, CONSENT):
                box.role = None


def _teasers(page: Page, prose: _Sums) -> list[Box]:
    """Mark each headline that leads to another page, with its line or two, as a teaser."""
    headlines = _Sums(piece.box.tag in HEADINGS and _is_link(piece) for piece in page.pieces)
    found = [
        box
        for box in page.boxes[1:]
        if not box.role and headlines(box) == 1 and 0 < prose(box) < _LONGEST_TEASER
    ]
    for box in found:
        box.role = TEASER
    return found


def _core(page: Page, weights: list[int], has_scripts: bool) -> Box:
    trust: dict[Box | None, float] = {None: 1}
    hidden: set[Box | None] = set()
    for box in page.boxes:
        is_repeat = box.parent is not None and box.parent.role == box.role
        trust[box] = trust[box.parent] * (1 if is_repeat else _DOUBTS.get(box.role, _DOUBT))
        if box.role == HIDDEN or box.parent in hidden:
            hidden.add(box)
    scores: dict[Box, float] = defaultdict(float)
    for piece, weight in zip(page.pieces, weights, strict=True):
        if weight:
            above = itertools.islice(_upwards(piece.box), _DEEPEST_LIST)
            holders = (box for box in above if box.tag not in _PARAGRAPHS)
            for share, box in zip(_SHARES, holders, strict=False):
                if (box in hidden) == (piece.box in hidden):
                    scores[box] += share * weight * trust[piece.box]
    # Only a script can bring a hidden article into view.
    shown = (
        box
        for box, score in scores.items()
        if box not in hidden or (has_scripts and score >= _SHORTEST_ARTICLE * trust[box])
    )
    return max(shown, key=scores.__getitem__, default=page.boxes[0])


def _look(box: Box) -> tuple[str, ...]:
    return box.tag, *(name.rstrip("0123456789") for name in box.names.split()[:1])


def _series(page: Page, line: list[Box], prose: _Sums) -> list[Box]:
    """The other stories, posts or sections beside the one that holds the core."""
    headed = {box for box in page.boxes if prose(box) and _is_title(page.pieces[box.start])}
    beside = {box.parent: box for box in line}
    twins = defaultdict(list)
    for box in page.boxes[1:]:
        if (own := beside.get(box.parent)) and prose(box) and box.role != HIDDEN:
            is_alike = _look(box) == _look(own) and (box.names or box.tag != "div")
            if is_alike or (box in headed and own in headed and not box.role):
                twins[own].append(box)
    # Two boxes may look alike by chance, as two rows of a grid do, but then their contents differ.
    cores = {box.start for box in page.boxes if box.names and _look(box) == _look(line[0])}
    posts = _Sums(place in cores for place in range(len(page.pieces)))
    return [
        box
        for own, boxes in twins.items()
        for box in boxes
        if len(boxes) > 2 or (box is not own and (box.tag in _SELF_CONTAINED or posts(box)))
    ]


def _is_title(piece: Piece) -> bool:
    return piece.kind == HEADING and not _is_link(piece)


def _to_clear(
    page: Page, line: list[Box], series: list[Box], teasers: list[Box], prose: _Sums
) -> list[Box]:
    """The boxes whose role is not to be believed."""
    roles = {(_look(box), box.role) for box in line if box.role not in (None, HIDDEN)}
    cleared = line + [box for box in page.boxes if box.role and (_look(box), box.role) in roles]
    # Where linked headings make up most of the text they are its items, as in a list of ten books.
    inner = [box for box in teasers if line[0].start <= box.start < line[0].end]
    outermost = (box for box in inner if box.parent and box.parent.role != TEASER)
    is_list = sum(map(prose, outermost)) > _MOSTLY * prose(line[0])
    starts = {box.start for box in series}
    return cleared + [box for box in teasers if box.start in starts] + (inner if is_list else [])


def _kinds(page: Page, ignored: Container[str] = ()) -> Iterator[str]:
    roles, heading = page.roles(ignored), ""
    for piece in page.pieces:
        heading = piece.text.lower() if piece.kind == HEADING else heading
        if role := roles[piece.box]:
            yield role
        elif piece.kind == BODY and piece.linked and heading in _LINK_LISTS:
            yield REFERENCE if piece.box.tag == "li" else BODY
        elif piece.kind == BODY and _is_link(piece) and not has_end_mark(piece.text):
            yield NAVIGATION
        else:
            yield piece.kind


def _opening(page: Page, core: Box, prose: list[int]) -> list[Box]:
    """The title's box, if paragraphs follow it before the core, as a question's do its answer."""
    titles = [box for box in page.boxes if box.tag == "h1" and box.end <= core.start][-1:]
    between = range(titles[0].end, core.start) if titles else ()
    paragraphs = sum(prose[place] > 0 and page.pieces[place].box.tag == "p" for place in between)
    asks = paragraphs and page.pieces[titles[0].end - 1].text.endswith("?")
    return titles if asks or paragraphs >= _FEWEST_OPENING else []


def _body_weights(kinds: list[str], weights: list[int]) -> list[int]:
    return [weight if kind == BODY else 0 for kind, weight in zip(kinds, weights, strict=True)]


def _gain(piece: Piece, kind: str) -> int:
    if kind != BODY:
        return -_FURNITURE_COST if kind in FURNITURE else 0
    return len(piece.text) if piece.box.tag == "li" and not piece.linked else _weight(piece)


def _extent(page: Page, line: list[Box], parts: list[Box], kinds: list[str]) -> Box:
    """Of the boxes that hold the core and these other `parts`, the one that is worth most."""
    gains = list(map(_gain, page.pieces, kinds))
    if sum(gain for gain in gains if gain > 0) < _SHORTEST_ARTICLE:
        return line[-1]
    worth = _Sums(gains)
    start = min((box.start for box in parts), default=line[0].start)
    end = max((box.end for box in parts), default=line[0].end)
    return max((box for box in reversed(line) if box.start <= start and end <= box.end), key=worth)
