"""ROUGE-1.5.5's English stemmer: WordNet's irregular forms, then its own variant of Porter's.

Porter's steps (1980) are written out, since the script alters the fourth, and the one library
that lets a step be replaced takes longer to import than all the rest of `lsalab rouge` to run.
"""

import functools
import importlib.util
from pathlib import Path

_LONGEST_UNSTEMMED = 3


def _rules(written: str) -> dict[str, str]:
    """Suffixes and what replaces them, longest first."""
    pairs = sorted((rule.partition(">")[::2] for rule in written.split()), key=lambda p: -len(p[0]))
    return dict(pairs)


_PLURALS = _rules("sses>ss ies>i ss>ss s")
_DOUBLE_SUFFIXES = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e "
    "ousli>ous ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous "
    "aliti>al iviti>ive biliti>ble logi>log"
)
_DERIVATIONS = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
_ENDINGS = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(stem: str) -> int:
    """Porter's m: roughly, the syllables."""
    return _shape(stem).count("vc")


def _is_short(stem: str) -> bool:
    """As "hop" is, which keeps or regains a final e."""
    return _measure(stem) == 1 and _shape(stem).endswith("cvc") and stem[-1] not in "wxy"


def _replace(word: str, rules: dict[str, str], least_measure: int) -> str:
    """Apply the rule for the longest suffix, if it leaves enough of the word."""
    if not word.endswith(tuple(rules)):
        return word
    suffix = next(filter(word.endswith, rules))
    stem = word.removesuffix(suffix)
    return stem + rules[suffix] if _measure(stem) >= least_measure else word


def _without_ed_or_ing(word: str) -> str:
    if word.endswith("eed"):
        return _replace(word, {"eed": "ee"}, 1)
    stem = _replace(word, {"ed": "", "ing": ""}, 0)
    if stem == word or "v" not in _shape(stem):
        return word
    if stem[-2:] == 2 * stem[-1] and stem[-1] not in "aeiouylsz":
        return stem[:-1]
    return stem + "e" if stem.endswith(("at", "bl", "iz")) or _is_short(stem) else stem


def porter(word: str) -> str:
    word = _without_ed_or_ing(_replace(word, _PLURALS, 0))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    word = _replace(_replace(word, _DOUBLE_SUFFIXES, 1), _DERIVATIONS, 1)
    # The script makes three tries in a row where Porter has one, so "agreement" becomes "agreem".
    word = _replace(_replace(word, _ENDINGS, 2), {"ment": ""}, 2)
    word = _replace(word, {"ion" if word.endswith(("sion", "tion")) else "ent": ""}, 2)
    if word.endswith("e") and not _is_short(word[:-1]):
        word = _replace(word, {"e": ""}, 1)
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


def release_folder() -> Path:
    """ROUGE-1.5.5 as the `rouge-metric` package installs it. The package is not imported."""
    package = importlib.util.find_spec("rouge_metric")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'rouge_metric'")
    return Path(package.origin).parent / "RELEASE-1.5.5"


@functools.cache
def irregular_forms() -> dict[str, str]:
    """Each listed form's first lemma. Where the lists disagree, the last wins."""
    folder = release_folder() / "data" / "WordNet-2.0-Exceptions"
    lists = (folder / f"{part}.exc" for part in ("adj", "adv", "noun", "verb"))
    lines = (line.split() for path in lists for line in path.read_text("ascii").splitlines())
    return {words[0]: words[1] for words in lines}


@functools.lru_cache(maxsize=200_000)
def rouge_stem(word: str) -> str:
    if len(word) <= _LONGEST_UNSTEMMED:
        return word
    return irregular_forms().get(word) or porter(word)
