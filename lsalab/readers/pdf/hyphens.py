"""Words broken at the end of a line. The rest of the document shows whether the hyphen belongs."""

import itertools
import re
import string

from lsalab.readers.pdf.lines import BREAK

_BROKEN = re.compile(rf"{BREAK}(\w*)")
_LAST_WORD = re.compile(r"\w*$")
# Unless told to, these break a line only at a hyphen that the writer typed.
_UNHYPHENATING = re.compile("Skia|Word|Office|WeasyPrint|Google")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw"})
_PUNCTUATION = string.punctuation + "“”‘’„«»"
_LONGEST_WORD = 40
_FEW = 0.15  # of the broken words are found whole elsewhere, even if no program broke them


class Hyphens:
    def __init__(self, texts: list[str], producer: str) -> None:
        text = " ".join(texts).lower()
        broken = [_halves(found) for found in _BROKEN.finditer(text)]
        self.words = {word.strip(_PUNCTUATION) for word in set(text.split())} if broken else set()
        for parts in [word.split("-") for word in self.words if word.count("-") > 1]:
            self.words.update(map("-".join, itertools.pairwise(parts)))
        joined = sum(start + end in self.words for start, end in broken)
        compound = sum(f"{start}-{end}" in self.words for start, end in broken)
        is_likely = compound > max(joined, 1) or bool(_UNHYPHENATING.search(producer))
        self.are_typed = is_likely and joined <= _FEW * len(broken)

    def mend(self, text: str) -> str:
        return _BROKEN.sub(self._mended, text) if BREAK in text else text

    def _mended(self, found: re.Match[str]) -> str:
        start, end = _halves(found)
        first, second = start.lower(), end.lower()
        if first + second in self.words and end:
            return end
        if end in _CONJUNCTIONS and (self.are_typed or end != "or"):
            return "- " + end  # "pre- and post-war"
        is_compound = f"{first}-{second}" in self.words or {first, second} <= self.words
        is_one_word = start.isalpha() and (end.islower() or (start + end).isupper())
        return end if is_one_word and not (self.are_typed or is_compound) else "-" + end


def _halves(found: re.Match[str]) -> tuple[str, str]:
    before = found.string[max(found.start() - _LONGEST_WORD, 0) : found.start()]
    return _LAST_WORD.findall(before.rpartition(" ")[2])[0], found[1]
