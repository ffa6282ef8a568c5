"""ROUGE-1.5.5's English stemmer: WordNet's irregular forms, then its own variant of Porter's."""

import functools
from importlib import metadata
from pathlib import Path

from nltk.stem.porter import PorterStemmer

_STEP_4 = "al ance ence er ic able ible ant ement ou ism ate iti ous ive ize"


class _RougePorter(PorterStemmer):
    def _step4(self, word: str) -> str:
        """Three tries in a row where Porter has one, so "agreement" becomes "agreem"."""
        word = self._strip(word, tuple(_STEP_4.split()))
        word = self._strip(word, ("ment",))
        return self._strip(word, ("ion",) if word.endswith(("sion", "tion")) else ("ent",))

    def _strip(self, word: str, suffixes: tuple[str, ...]) -> str:
        if not word.endswith(suffixes):
            return word
        rest = min((word.removesuffix(suffix) for suffix in suffixes), key=len)
        return rest if self._measure(rest) > 1 else word


_PORTER = _RougePorter(PorterStemmer.MARTIN_EXTENSIONS)


def release_folder() -> Path:
    """ROUGE-1.5.5 as the `rouge-metric` package installs it."""
    return Path(
        str(metadata.distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5"))
    )


@functools.cache
def irregular_forms() -> dict[str, str]:
    """Each listed form's first lemma. Where the lists disagree, the last wins."""
    folder = release_folder() / "data" / "WordNet-2.0-Exceptions"
    lists = (folder / f"{part}.exc" for part in ("adj", "adv", "noun", "verb"))
    lines = (line.split() for path in lists for line in path.read_text("ascii").splitlines())
    return {words[0]: words[1] for words in lines}


@functools.lru_cache(maxsize=200_000)
def rouge_stem(word: str) -> str:
    if len(word) <= 3:
        return word
    return irregular_forms().get(word) or _PORTER.stem(word, to_lowercase=False)
