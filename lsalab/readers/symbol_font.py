"""Fonts that show other signs than the letters stored. In Symbol, "5 mg" is printed as 5 μg."""

import re

# Adobe's Symbol encoding, from 0x20 and from 0xA0.
_LOWER_HALF = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_UPPER_HALF = (
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓"
    "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭"
)
PRIVATE = 0xF000  # Office also stores each code this far up, in a private use area
_SYMBOL = {
    offset + code: sign
    for first, half in ((0x20, _LOWER_HALF), (0xA0, _UPPER_HALF))
    for code, sign in enumerate(half, first)
    for offset in (0, PRIVATE)
} | {0xA0: "\xa0"}  # a no-break space, far more often than a euro
_PICTURES = dict.fromkeys(_SYMBOL, " ")
_FONTS = {
    **dict.fromkeys(("symbol", "symbolmt", "symbol mt"), _SYMBOL),
    **dict.fromkeys(("wingdings", "wingdings 2", "wingdings 3", "webdings"), _PICTURES),
}
_FIELD = re.compile(r'\s*SYMBOL (\d{1,4}|6[01]\d{3}) +\\+f "?([\w ]+)')


def is_symbolic(font: str) -> bool:
    return font.lower() in _FONTS


def printed(text: str, font: str) -> str:
    """What `text` shows in `font`. A dingbat becomes a space.

    >>> printed("m ³ 2", "Symbol"), printed("m", "Arial")
    ('μ ≥ 2', 'm')
    """
    return text.translate(_FONTS[font.lower()]) if is_symbolic(font) else text


def field_result(instruction: str) -> str:
    """The sign that a SYMBOL field shows, which Word does not store; nothing for other fields."""
    found = _FIELD.match(instruction)
    return printed(chr(int(found[1])), found[2].strip()) if found else ""
