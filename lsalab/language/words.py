"""Words in any script, as integer arrays. The summarizers and ROUGE share this tokenizer."""

import functools
import itertools
import re
import string
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import regex

from lsalab.language.chunks import number_chunks
from lsalab.support.readonly import frozen_property

Key = TypeVar("Key", bound=Hashable)

# Scripts written without spaces between words, with the kana length mark.
UNSPACED_SCRIPTS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー"
HAS_WORD = re.compile(r"[^\W_]")
WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad\u200c\u200d\u2060]*")
_UNSPACED = regex.compile(f"[{UNSPACED_SCRIPTS}][{UNSPACED_SCRIPTS}\\p{{M}}]{{0,999}}")
# An exponent or a note mark is no digit of the number or word before it.
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
# Soft hyphens, joiners, optional Hebrew and Arabic vowel points, the dot of a folded Turkish İ.
_UNWRITTEN = regex.compile(
    r"[\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\u0591-\u05c7\u064b-\u0652\u0640]|(?<=i)\u0307"
)

_TYPOGRAPHY = re.compile(b"\xe2\x80[\x90-\xa7]")  # U+2010 to U+2027 in UTF-8
_ALPHANUMERIC = (string.ascii_letters + string.digits).encode()
_LATIN = frozenset(["et", "al", "cf", "eg", "ie", "vs", "etc", "ibid"])
_BATCH = 8192


@functools.cache
def _folding(ascii_only: bool) -> bytes:
    """A byte table that lower-cases ASCII and turns all that separates words into spaces."""
    kept = _ALPHANUMERIC + (b"" if ascii_only else bytes(range(128, 256)))
    return bytes(byte if byte in kept else 32 for byte in range(256)).lower()


@dataclass(frozen=True, eq=False)
class Tokens:
    """Several texts as word numbers: text `i` is `ids[bounds[i]:bounds[i + 1]]`."""

    words: list[str]
    ids: np.ndarray
    bounds: np.ndarray

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> np.ndarray:
        return self.ids[self.bounds[index] : self.bounds[index + 1]]

    def count(self, words: Iterable[str]) -> np.ndarray:
        """For each text, how many of its tokens are among `words`."""
        is_listed = np.zeros(len(self.words), bool)
        is_listed[[self.numbers[word] for word in words if word in self.numbers]] = True
        return np.bincount(self.owners[is_listed[self.ids]], minlength=len(self))

    def spell(self, index: int) -> list[str]:
        """The words of text `index`."""
        return [self.words[word] for word in self[index].tolist()]

    @functools.cached_property
    def numbers(self) -> Mapping[str, int]:
        return dict(zip(self.words, itertools.count()))

    @frozen_property
    def lengths(self) -> np.ndarray:
        return np.diff(self.bounds)

    @frozen_property
    def owners(self) -> np.ndarray:
        """For each token, the number of its text."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)


def bigram_keys(tokens: Tokens, size: int) -> np.ndarray:
    """For each token, a key for it and the next together; -1 for the last token of a text."""
    keys = np.multiply(tokens.ids, size, dtype=np.int64)
    keys[:-1] += tokens.ids[1:]
    keys[tokens.bounds[1:][tokens.lengths > 0] - 1] = -1
    return keys


def numbering(known: Iterable[Key] = ()) -> defaultdict[Key, int]:
    """A dict that gives each new key the next number, after the distinct `known` keys."""
    numbers = itertools.count()
    return defaultdict(numbers.__next__, zip(known, numbers, strict=False))


def number(keys: Sequence[Key], numbers: defaultdict[Key, int]) -> np.ndarray:
    return np.fromiter(map(numbers.__getitem__, keys), np.int32, len(keys))


def runs(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The ranges of these `starts` and `sizes`, end to end."""
    places = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    return places + np.arange(len(places))


def tokenize(texts: Sequence[str], *, ascii_only: bool = False) -> Tokens:
    """The case-folded words of each text; with `ascii_only`, just its runs of `[a-z0-9]`.

    Texts are cut into chunks at ASCII punctuation as bytes, which is fast. Unicode rules then
    run once for each distinct chunk that needs them.
    """
    chunks: defaultdict[bytes, int] = numbering()
    batches = []
    for start in range(0, len(texts), _BATCH):
        encoded = [text.encode("utf-8", "replace") for text in texts[start : start + _BATCH]]
        joined = b" ".join(encoded).translate(_folding(ascii_only))
        starts, sequence = number_chunks(_without_typography(joined), chunks)
        ends = np.cumsum(np.fromiter(map(len, encoded), np.intp, len(encoded)) + 1)
        batches.append((sequence, starts.searchsorted(ends)))

    spelled = b" ".join(chunks).decode().split(" ")[: len(chunks)]
    plain = np.frombuffer(bytes(map(str.isascii, spelled)), bool)
    # Each chunk is a run of `pool`: one word if it is plain, any number if not.
    words, pool, sizes = spelled, np.arange(len(spelled), dtype=np.int32), plain.astype(np.int32)
    firsts = np.cumsum(sizes) - 1
    if not plain.all():
        numbers = numbering(itertools.compress(spelled, plain.tobytes()))
        more: list[int] = []
        for chunk in np.flatnonzero(~plain).tolist():
            found = [numbers[word] for word in _unicode_words(spelled[chunk])]
            firsts[chunk], sizes[chunk] = len(pool) + len(more), len(found)
            more += found
        words, pool = list(numbers), np.append(pool, np.array(more, np.int32))

    ids, bounds = [np.zeros(0, np.int32)], [np.zeros(1, int)]
    is_one_each = (sizes == 1).all()
    for sequence, ends in batches:
        if is_one_each:
            ids.append(pool[firsts].take(sequence))
        else:
            repeats = sizes.take(sequence)
            ids.append(pool.take(runs(firsts.take(sequence), repeats)))
            ends = np.append(0, np.cumsum(repeats))[ends]
        bounds.append(bounds[-1][-1] + ends)
    return Tokens(words, np.concatenate(ids), np.concatenate(bounds))


def _without_typography(data: bytes) -> bytes:
    """Curly quotes and dashes as spaces, so that most words of a Western text are plain ASCII."""
    return data if data.isascii() else _TYPOGRAPHY.sub(b"   ", data)


def _unicode_words(chunk: str) -> list[str]:
    found = WORD.findall(space_words(unicodedata.normalize("NFC", _RAISED.sub(r" \g<0> ", chunk))))
    folded = (_UNWRITTEN.sub("", unicodedata.normalize("NFKC", word).casefold()) for word in found)
    return [word for word in folded if word]


def is_telling(word: str) -> bool:
    """Whether `word` says something alone, as the "000" of "3,000" and the "u" of "U.S." do not."""
    return not word.isdigit() and word not in _LATIN and (len(word) > 1 or is_unspaced(word))


def is_unspaced(character: str) -> bool:
    """Whether `character` belongs to a script that puts no spaces between words."""
    return character >= "\u0e00" and _UNSPACED.match(character) is not None


def space_words(text: str) -> str:
    """`text` with a space before each word of a script that is written without them."""
    return text if text.isascii() else _UNSPACED.sub(_space_run, text)


def _space_run(run: regex.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    after = run.string[run.end() : run.end() + 1]
    return " " + " ".join(WordBreaker(run[0], "und")) + (" " if after.isalnum() else "")


def count_words(text: str) -> int:
    """Length for word limits: by white space, and by dictionary where a script has none."""
    return len(space_words(text).split())


def first_words(text: str, limit: int) -> str:
    """`text` cut to `limit` words, as `count_words` counts them."""
    words = space_words(text).split()
    if len(words) <= limit:
        return text
    end = 0
    for word in words[:limit]:
        end = text.index(word, end) + len(word)
    return text[:end]
