"""What the wording of a paragraph tells of its kind, in a paper, a report or a manual."""

import re

from lsalab.document import CAPTION, CONTENTS, IMPRINT
from lsalab.language import english
from lsalab.language.punctuation import has_end_mark
from lsalab.language.section_names import ABSTRACT
from lsalab.readers.plain.headings import SECTION_NUMBER, names_references

_TABLE_WORDS = (
    r"tab(?:le|elle|leau|la|ela|ella|el|ulka|ell)?|cuadro|таблица|πίνακας|表|표|جدول|טבלה"
)
_FIGURE_WORDS = (
    r"fig(?:ure|ura|uur|ur)?|abb(?:ildung)?|obr(?:ázek)?|rys(?:unek)?|рис(?:унок)?|σχήμα|图|圖|図"
    r"|그림|شكل|איור|chart|graph|gráfico|exhibit|illustration|listing|algorithm|scheme|photo|plate"
)
_CAPTION = re.compile(
    rf"(?i:(?:supplementary |appendix )?(?:(?P<table>{_TABLE_WORDS})|{_FIGURE_WORDS}))\.?\s?"
    r"(?:[A-Z][-.]?)?(?:\d+(?:[-.–‑]\d+)*[a-z]?|[IVX]+\b)"
    r"(?:(?:\s*[:：|—–]|\s+-\s|\.(?!\d))|\s*$|\s+(?P<next>[^\W\d]))"
)
_CONTENTS = re.compile(
    r"(?i)(?:table of )?contents|list of (?:figures|tables)|(?:subject |author )?index"
    r"|inhalt(?:sverzeichnis)?"
    r"|table des matières|sommaire|[ií]ndice|inhoud|obsah|содержание|оглавление|目 ?[录次]|차 ?례"
)
_ABSTRACT = re.compile(rf"(?i){ABSTRACT}|a b s t r a c t")
_RUN_IN = re.compile(
    rf"({SECTION_NUMBER}(?i:{ABSTRACT}|conclusions?))"
    r"(?:\s*[.:：—–]|\s+-|(?=\s+(?P<next>[A-Z]\w*)))\s*"
)
_SECTION = re.compile(
    rf"(?i){SECTION_NUMBER}(?:{ABSTRACT}|introduction|background|methods?|results|discussion"
    r"|conclusions?|acknowledge?ments?|(?:appendix|annex|anhang|annexe)"
    r"(?: \w{1,3}\b(?:\W+(?-i:[A-Z]).{0,60})?)?)"
)
_KEYWORDS = re.compile(
    r"(?i)(?:key ?words|index terms|ccs concepts|jel \w+|schlüsselwörter|mots[- ]clés"
    r"|palabras clave|ключевые слова|关键词|キーワード)\s*[:：—–.]"
)
_IMPRINT = re.compile(
    r"(?i)©|copyright (?:©|\(c\)|c ?©|\d{4})|c ?[©○⃝] ?\d{4}|all rights reserved|IS[BS]N[ :-]+\d"
    r"|doi:? ?10\.|https?://(?:dx\.)?doi\.org/"
    r"|(?:received|accepted):? [^.;]{0,20}\d{4}[;,/ ]+(?:rev|acc|pub)"
)
_LEADER = re.compile(r"(?:[.·…] ?){4}\s*(?:\d+|[ivxlc]+)$|(?:\. ){6}\.$")
_BLANK = "_____"
_WORD = re.compile(r"[^\W\d_]{2,}")
_PHRASE = re.compile(r"(?: [a-zà-ÿа-я]{2,20},?){3}\b")
_WIDE_LETTER = re.compile("[\u0e00-\u0eff\u3040-\u9fff]")
_INNER_END = re.compile(r"[^\W\d]{2}[.!?] [^\W\d]|[。！？]")
_LONGEST_NAME, _LONGEST_IMPRINT, _SAMPLE = 80, 400, 160  # characters
_LETTERS_A_WORD = 2  # in scripts without spaces
_FEWEST_WORDS, _MANY_WORDS = 3, 12


def word_count(text: str) -> int:
    """Roughly how many words open `text`. Numbers and symbols are not words."""
    text = text[:_SAMPLE]
    unspaced = 0 if text.isascii() else len(_WIDE_LETTER.findall(text)) // _LETTERS_A_WORD
    return max(len(_WORD.findall(text)), unspaced)


def is_prose(text: str) -> bool:
    """Whether `text` holds a sentence, or a good part of one."""
    words = word_count(text)
    if 2 * words <= text.count(" ", 0, _SAMPLE) and not has_phrase(text):
        return False
    if has_end_mark(text) or text.endswith((":", "：")):
        return words >= _FEWEST_WORDS
    return words >= _MANY_WORDS and (_INNER_END.search(text) is not None or not _is_names(text))


def has_phrase(text: str) -> bool:
    """Whether `text` has a few plain words in a row, as no formula or row of figures does."""
    return _PHRASE.search(text) is not None


def _is_names(text: str) -> bool:
    words = _WORD.findall(text[:_SAMPLE])
    return 2 * sum(word[0].isupper() for word in words) > len(words)


def kind_by_wording(text: str) -> str | None:
    if found := _CAPTION.match(text):
        # "Table 2 shows" opens a sentence, and "Table 2 Rainfall" a caption.
        word = found["next"]
        if not word or word.isupper() or not (word.islower() or has_end_mark(text)):
            return CONTENTS if has_leader(text) else CAPTION
    if _KEYWORDS.match(text):
        return "keywords"
    if len(text) < _LONGEST_IMPRINT and _IMPRINT.match(text):
        return IMPRINT
    if _BLANK in text and not (has_phrase(text) or has_end_mark(text)):
        return "form field"
    return CONTENTS if has_leader(text) else None


def has_leader(text: str) -> bool:
    """Whether `text` ends with dots that lead to a page number."""
    return _LEADER.search(text[-20:]) is not None


def names_table(caption: str) -> bool:
    return bool((found := _CAPTION.match(caption)) and found["table"])


def names_abstract(text: str) -> bool:
    return _ABSTRACT.fullmatch(text.rstrip(".:：")) is not None


def names_contents(text: str) -> bool:
    return _CONTENTS.fullmatch(text) is not None


def names_section(text: str) -> bool:
    """Whether `text` is a heading whatever its type, as "Abstract" and "Appendix B" are."""
    if len(text) > _LONGEST_NAME or (has_end_mark(text) and " " in text):
        return False
    return bool(_SECTION.fullmatch(text.rstrip(".:：")) or names_references(text))


def split_run_in(text: str) -> tuple[str, str]:
    """The label and the rest of a paragraph such as "Abstract—We show". The label may be empty."""
    found = _RUN_IN.match(text)
    if found and not text[0].islower() and is_prose(rest := text[found.end() :]):
        # With no mark after it, "Abstract We" is a label but "Abstract Expressionism" is not.
        word = found["next"]
        if (
            not word
            or word.lower() in english.STOP_WORDS
            or (found[1].isupper() and word.istitle())
        ):
            return found[1], rest
    return "", text
