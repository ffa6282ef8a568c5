"""Which language a text is in, and that language's stems and stop words."""

import functools
import re
from collections.abc import Sequence

import Stemmer

from lsalab.errors import InputError
from lsalab.language import english
from lsalab.language.words import tokenize

STEMMERS = ("porter", "snowball", "plural", "none")

_NAMED = """
    af:afrikaans am:amharic ar:arabic az:azerbaijani be:belarusian bg:bulgarian bn:bengali br:breton
    bs:bosnian ca:catalan cs:czech cy:welsh da:danish de:german el:greek en:english eo:esperanto
    es:spanish et:estonian eu:basque fa:persian fi:finnish fr:french ga:irish gl:galician
    gu:gujarati ha:hausa he:hebrew hi:hindi hr:croatian hu:hungarian hy:armenian id:indonesian
    is:icelandic it:italian ja:japanese ka:georgian kk:kazakh km:khmer kn:kannada ko:korean
    ku:kurdish la:latin lo:lao lt:lithuanian lv:latvian mk:macedonian ml:malayalam mn:mongolian
    mr:marathi ms:malay mt:maltese my:burmese ne:nepali nl:dutch no:norwegian pa:punjabi pl:polish
    ps:pashto pt:portuguese ro:romanian ru:russian si:sinhala sk:slovak sl:slovenian so:somali
    sq:albanian sr:serbian st:sesotho sv:swedish sw:swahili ta:tamil te:telugu th:thai tl:tagalog
    tr:turkish uk:ukrainian ur:urdu uz:uzbek vi:vietnamese yi:yiddish yo:yoruba zh:chinese zu:zulu
    und:other
"""
NAMES = dict(pair.split(":") for pair in _NAMED.split())
_CODES = {name: code for code, name in NAMES.items()} | {code: code for code in NAMES}
# Varieties that the detector tells apart, but that share stems and stop words.
_CODES |= {"wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "hbo": "he", "grc": "el"}
_CODES |= {"nb": "no", "nn": "no", "pcm": "en"}

_SAMPLE_CHARACTERS = 4000
_TELLTALE_SHARE, _LONG_WORD = 0.07, 10
# In log-likelihood. A few words say little about their language, so one gets a head start.
_PRIOR = 12

# Snowball has no stemmer for these two, whose particles are written as part of the word.
_AFFIXES = {
    "he": re.compile(r"^[והבלמשכ]+(?=\w{3})"),
    "ko": re.compile(r"(?<=\w)(?:에서|으로|에게|까지|부터|[은는이가을를의에와과도로])$"),
}
_PLURAL = re.compile(r"(?<=\w\w[^s])s$")


def language_code(language: str) -> str:
    """The ISO 639-1 code for a code, a locale such as `pt-BR`, or an English name."""
    code = _CODES.get(re.split("[-_]", str(language).strip().lower())[0])
    if code is None:
        raise InputError(
            f"unknown language {language!r}; give a code such as en, cs or zh, or 'other'"
        )
    return code


def detect_language(texts: Sequence[str], expected: str = "en") -> str:
    """The main language of `texts`, judged from the middles of up to ten of them."""
    spread = texts[:: len(texts) // 10 + 1]
    share = _SAMPLE_CHARACTERS // max(len(spread), 1)
    sample = " ".join(text[max(len(text) - share, 0) // 2 :][:share] for text in spread).lower()
    words = sample.split()
    # Plain English needs no model, which takes longer to load than a summary takes to make.
    telltales = sum(word in english.TELLTALES for word in words)
    if telltales >= _TELLTALE_SHARE * len(words) and len(sample) <= _LONG_WORD * (len(words) + 1):
        return "en"

    import py3langid

    scores = dict(py3langid.rank(sample))
    if expected in scores:
        scores[expected] += _PRIOR
    return _CODES.get(max(scores, key=scores.__getitem__), "und")


@functools.cache
def stop_words(language: str) -> frozenset[str]:
    """The function words of `language`; none where no list exists."""
    if language == "en":
        return english.STOP_WORDS

    import stopwordsiso

    listed = tokenize(sorted(stopwordsiso.stopwords(language)))
    # A listed phrase, or "aujourd'hui", does not make each of its parts a stop word.
    alone = listed.bounds[:-1][listed.lengths == 1]
    return frozenset(listed.words[word] for word in listed.ids[alone])


def stem(words: list[str], language: str, stemmer: str = "porter") -> list[str]:
    """Each word's stem. Outside English, every `stemmer` but "none" means the language's own."""
    if stemmer == "none":
        return words
    affix = _PLURAL if (language, stemmer) == ("en", "plural") else _AFFIXES.get(language)
    if affix:
        return [affix.sub("", word) for word in words]
    algorithm = "porter" if (language, stemmer) == ("en", "porter") else NAMES[language]
    if algorithm not in Stemmer.algorithms():
        return words
    # The words are distinct, so the stemmer's own cache would only cost time.
    stems = Stemmer.Stemmer(algorithm, 0).stemWords(words)
    return [stemmed or word for stemmed, word in zip(stems, words, strict=True)]
