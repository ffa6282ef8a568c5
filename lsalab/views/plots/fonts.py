"""Fonts for labels in any script. Matplotlib's own covers few, and warns of each missing letter."""

import functools
from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

from lsalab.support.escaping import plot_label

_DEFAULT = "sans-serif"
_REGULAR = ("normal", 400, 500)
_BLANK = "□"
_NO_FONT = (
    f"No font here has the letters shown as {_BLANK}. Install one for them, such as Noto Sans."
)


@functools.cache
def _letters(file: str) -> frozenset[int]:
    return frozenset(get_font(file).get_charmap())


@functools.cache
def _fonts() -> list[tuple[str, str]]:
    """Each upright font of regular weight, as its family and its file. The default is first."""
    # The font of last resort claims every letter, and draws a box for each.
    installed = {
        (font.name, font.fname)
        for font in fontManager.ttflist
        if font.style == "normal" and font.weight in _REGULAR and "Last Resort" not in font.name
    }
    return [(_DEFAULT, findfont(FontProperties(family=[_DEFAULT]))), *sorted(installed)]


@functools.cache
def _family_with(letter: str) -> str | None:
    return next((family for family, file in _fonts() if ord(letter) in _letters(file)), None)


def legible(ax: Axes, texts: Iterable[str]) -> tuple[list[str], list[str]]:
    """The `texts` as labels, and the font families that they need.

    A letter that no font has becomes a box, and one line under the figure says so.
    """
    labels = [plot_label(text) for text in texts]
    families = {letter: _family_with(letter) for letter in set("".join(labels)) - {"\n"}}
    missing = {ord(letter): _BLANK for letter, family in families.items() if family is None}
    if missing:
        ax.figure.supxlabel(_NO_FONT, fontsize="small")
    others = sorted({family for family in families.values() if family} - {_DEFAULT})
    return [label.translate(missing) for label in labels], [_DEFAULT, *others]
