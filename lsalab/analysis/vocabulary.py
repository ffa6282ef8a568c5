"""A fixed list of terms, so that new text is counted on the same rows as the old."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lsalab.language.languages import STEMMERS, stem, stop_words
from lsalab.language.words import Tokens, is_telling, number, numbering, tokenize
from lsalab.matrix import count

TERM_STEMMERS = ("inflection", *STEMMERS)
_NO_ROW = -1
# All that inflection can change at the end of an English word: "cit-ies", "cit-y", "run-ning".
_INFLECTION = re.compile(r"(?:(?<=(\w))\1)?(?:ed|ing|[eiys]){0,6}$")
# English words that a query may well ask about, but that link texts on unrelated subjects.
_VAGUE_LISTING = """
    mr mrs ms dr us et al etc may won one two three four five six seven eight nine ten first second
    get gets got getting go goes going went gone come comes came make makes made take takes took
    give gives gave put see saw seen say know knew think thought want like seem seems seemed use
    used using asked replied told thing things lot bit way well really quite rather still always
    never something anything yes yeah oh okay ok um uh
"""
_VAGUE = frozenset(_VAGUE_LISTING.split())


def _stems(words: list[str], language: str, stemmer: str) -> list[str]:
    """Under "inflection", English words with one Snowball stem are one term only if they differ
    by no more than -s, -ed or -ing. So "experiment" is not "experience"."""
    stems = stem(words, language, "snowball" if stemmer == "inflection" else stemmer)
    if (language, stemmer) != ("en", "inflection"):
        return stems
    return [f"{own} {_INFLECTION.sub('', word)}" for word, own in zip(words, stems, strict=True)]


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Terms are stems. `labels` has each one's commonest spelling, in alphabetical order.

    `words` gives the row of each word that was seen, and `stems` is for those that were not.
    `is_content` is False for a stop word, a bare number and a lone letter.
    """

    labels: list[str]
    is_content: np.ndarray
    words: dict[str, int]
    stems: dict[str, int]
    language: str
    stemmer: str

    def __len__(self) -> int:
        return len(self.labels)

    def count(self, texts: Sequence[str]) -> sparse.csc_array:
        """Terms × texts. A word that is no form of any term is passed over."""
        tokens = tokenize(texts)
        stems, stops = _stems(tokens.words, self.language, self.stemmer), stop_words(self.language)
        rows = [
            self.words.get(word, _NO_ROW if word in stops else self.stems.get(own, _NO_ROW))
            for word, own in zip(tokens.words, stems, strict=True)
        ]
        return _count(tokens, np.array(rows, np.int32), len(self))

    def why_unweighted(self, word: str, min_texts: int) -> str:
        """Why `word`, as `tokenize` gives it, adds nothing to a text's vector."""
        if self.count([word]).nnz:
            return f"{word!r} is spread evenly over all the texts, so its weight is 0"
        if word in stop_words(self.language) or not is_telling(word):
            return f"{word!r} is a stop word, a number or a lone letter, which are left out"
        seen, bare = list(self.words), _unaccented(word)
        own, *stems = _stems([word, *seen], self.language, self.stemmer)
        if own in stems and min_texts > 1:
            return f"{word!r} is too rare: fewer than min_texts={min_texts} of the texts hold it"
        if own in stems:
            return f"{word!r} is a stop word in some of these texts, and is left out"
        own, *stems = _stems([bare, *map(_unaccented, seen)], self.language, self.stemmer)
        if own in stems:
            return f"{word!r} differs by an accent from these texts' {seen[stems.index(own)]!r}"
        return f"{word!r} is not in these texts"


def _count(tokens: Tokens, rows: np.ndarray, size: int) -> sparse.csc_array:
    found = rows.take(tokens.ids)
    kept = np.flatnonzero(found != _NO_ROW)
    return count(found.take(kept), tokens.owners.take(kept), (size, len(tokens)))


def _word_languages(tokens: Tokens, languages: Sequence[str]) -> dict[str, np.ndarray]:
    """For each language, commonest first, the words that its texts use more than any other's."""
    codes = [code for code, _ in Counter(languages).most_common()]
    if len(codes) == 1:
        return {codes[0]: np.arange(len(tokens.words))}
    of_token = number(languages, numbering(codes))[tokens.owners]
    uses = [
        np.bincount(tokens.ids[of_token == at], None, len(tokens.words)) for at in range(len(codes))
    ]
    most = np.argmax(uses, axis=0)
    return {code: np.flatnonzero(most == at) for at, code in enumerate(codes)}


def learn(
    texts: Sequence[str],
    languages: Sequence[str],
    *,
    stemmer: str = "porter",
    keep_stop_words: bool = False,
    keep_vague_words: bool = True,
    min_texts: int = 1,
) -> tuple[Vocabulary, sparse.csc_array]:
    """The terms that at least `min_texts` hold, and their counts (terms × texts)."""
    tokens, numbers = tokenize(texts), numbering()  # type: ignore[var-annotated]
    words, by_language = tokens.words, _word_languages(tokens, languages)
    stem_of, is_content = np.zeros(len(words), np.int32), np.zeros(len(words), bool)
    for language, own in by_language.items():
        spelled, stops = [words[at] for at in own.tolist()], stop_words(language)
        if language == "en" and not keep_vague_words:
            stops |= _VAGUE
        stem_of[own] = number(_stems(spelled, language, stemmer), numbers)
        is_content[own] = [word not in stops and is_telling(word) for word in spelled]
    counted = np.flatnonzero(is_content | keep_stop_words)
    rows = np.full(len(words), _NO_ROW, np.int32)
    rows[counted] = stem_of[counted]
    counts = _count(tokens, rows, len(numbers))

    # Alphabetical, so that nothing depends on the order of the texts.
    alphabetical = np.array(sorted(counted.tolist(), key=words.__getitem__), int)
    by_use = np.argsort(-np.bincount(tokens.ids)[alphabetical], kind="stable")
    _, firsts = np.unique(stem_of[alphabetical[by_use]], return_index=True)
    spellings = alphabetical[np.sort(by_use[firsts])]
    holders = np.bincount(counts.indices, minlength=len(numbers))
    spellings = spellings[holders[stem_of[spellings]] >= min_texts]

    row_of_stem = np.full(len(numbers), _NO_ROW)
    row_of_stem[stem_of[spellings]] = np.arange(len(spellings))
    rows[counted] = row_of_stem[stem_of[counted]]
    vocabulary = Vocabulary(
        [words[at] for at in spellings.tolist()],
        is_content[spellings],
        dict(zip(words, rows.tolist(), strict=True)),
        dict(zip(numbers, row_of_stem.tolist(), strict=True)),
        next(iter(by_language)),
        stemmer,
    )
    counts = counts[stem_of[spellings]]
    counts.sort_indices()
    return vocabulary, counts
